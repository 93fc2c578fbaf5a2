//! The game, played with no window.

use super::*;

#[path = "../support/seeking.rs"]
mod seeking;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/vector/play.replay");

/// A game just after the launch, with no rocks to get in the way.
fn flying() -> Result<Harness<Vector>> {
    let mut game = Harness::new(app(), Vector::load)?;
    game.tap("fire");
    let level = &mut game.game_mut().level;
    for rock in &level.rocks {
        level.physics.set_enabled(rock.body, false);
    }
    Ok(game)
}

/// Flies at the roof on a hull that can't take it.
fn crash(game: &mut Harness<Vector>) {
    game.game_mut().level.ship.as_mut().unwrap().hull = 10.0;
    game.send(DeviceEvent::RightTrigger(1.0));
    assert!(
        game.step_until(300, |game| game.level.ship.is_none())
            .is_some()
    );
}

struct Heard {
    peak: f32,
    cycles: usize,
}

fn listen(game: &mut Harness<Vector>) -> Heard {
    game.hear(15); // Lets changes settle.
    let samples = game.hear(15);
    Heard {
        peak: samples
            .iter()
            .map(|[left, _]| left.abs())
            .fold(0.0, f32::max),
        cycles: samples
            .windows(2)
            .filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0)
            .count(),
    }
}

#[test]
fn the_replay_clears_a_cave_and_lands() -> Result<()> {
    let mut game = Harness::new(app().args(["--replay", REPLAY]), Vector::load)?;
    game.run_to_end()?;
    assert_eq!(game.screen_name(), "landed");
    assert_eq!(game.state()["rocks"], 0);
    assert_eq!(game.messages(), Vec::<String>::new());
    Ok(())
}

#[test]
fn the_hum_follows_the_throttle_and_ends_at_a_crash() -> Result<()> {
    let mut game = flying()?;
    game.hear(30); // The first shot dies away.
    let idle = listen(&mut game);
    let half = listen(game.send(DeviceEvent::RightTrigger(0.6)));
    let full = listen(game.send(DeviceEvent::RightTrigger(0.0)).press("thrust"));
    assert!(0.0 < idle.peak && idle.peak < half.peak && half.peak < full.peak);
    assert!(idle.cycles < half.cycles && half.cycles < full.cycles);

    crash(&mut game);
    game.hear(120); // So does the explosion.
    assert!(listen(&mut game).peak < 0.001);
    Ok(())
}

#[test]
fn a_crash_rumbles_and_fire_starts_again() -> Result<()> {
    let mut game = flying()?;
    crash(&mut game);
    assert!(
        game.context()
            .input
            .rumbles()
            .iter()
            .any(|rumble| rumble.strength == 1.0)
    );
    assert_eq!(game.step(60).screen_name(), "lost");
    assert_eq!(game.tap("fire").state()["hull"], ship::FULL_HULL);
    Ok(())
}

#[test]
fn seeking_gives_what_playing_does() -> Result<()> {
    seeking::seeks_agree_with_the_straight_run(|| {
        Harness::new(app().args(["--replay", REPLAY]), Vector::load)
    })
}
