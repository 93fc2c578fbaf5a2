//! Plays the game with no window.

use shortfuse::prelude::*;

use super::{Horde, app, ghouls::HORDE_SIZE, plan};

#[path = "../../support/seeking.rs"]
mod seeking;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/horde/play.replay");

fn new_run() -> Result<Harness<Horde>> {
    let mut game = Harness::new(app().args(["--seed", "7"]), Horde::load)?;
    game.step(1).tap("menu_accept");
    assert_eq!(game.screen_name(), "playing");
    Ok(game)
}

fn blow_the_east_wall(game: &mut Harness<Horde>) {
    game.press("right")
        .step(20)
        .tap("bomb")
        .release("right")
        .step(40);
    assert!(game.game().run.bricks_blown > 0);
}

fn ghouls_in_the_chapel(game: &Horde) -> usize {
    let chapel = Rect::centered(plan::start(), vec2(11.0, 9.0) * plan::CELL_SIZE);
    game.run
        .ghouls
        .iter()
        .filter(|ghoul| chapel.contains(ghoul.at))
        .count()
}

#[test]
fn the_replay_breaks_out_and_survives() -> Result<()> {
    let mut game = Harness::new(app().args(["--replay", REPLAY]), Horde::load)?;
    game.run_to_end()?;
    assert_eq!(game.screen_name(), "playing");
    assert_eq!(game.state()["enemies"], HORDE_SIZE);
    assert!(game.game().run.bricks_blown > 10);
    assert!(game.game().run.gems_found() > 0);
    assert!(game.messages().is_empty(), "{:?}", game.messages());
    Ok(())
}

#[test]
fn a_resumed_run_goes_on_exactly() -> Result<()> {
    let mut unsaved = new_run()?;
    let mut resumed = new_run()?;
    for game in [&mut unsaved, &mut resumed] {
        game.step(300);
        blow_the_east_wall(game);
        // A bomb is in the air at the save.
        game.step(120).tap("bomb").step(5);
    }

    resumed
        .tap("pause")
        .step(1)
        .tap("menu_down")
        .tap("menu_accept")
        .step(2);
    assert_eq!(resumed.screen_name(), "title");
    resumed.tap("menu_accept");

    for game in [&mut unsaved, &mut resumed] {
        game.press("up")
            .step(30)
            .tap("bomb")
            .release("up")
            .step(200);
    }
    let mut expected = unsaved.state();
    expected["tick"] = resumed.state()["tick"].clone();
    assert_eq!(resumed.state(), expected);
    assert!(resumed.messages().is_empty(), "{:?}", resumed.messages());
    Ok(())
}

#[test]
fn ghouls_pour_through_a_blown_wall() -> Result<()> {
    let mut game = new_run()?;
    game.step(600);
    assert_eq!(ghouls_in_the_chapel(game.game()), 0);
    blow_the_east_wall(&mut game);
    game.press("left");
    assert!(
        game.step_until(600, |game| ghouls_in_the_chapel(game) >= 20)
            .is_some()
    );
    Ok(())
}

#[test]
fn standing_by_a_gap_loses() -> Result<()> {
    let mut game = new_run()?;
    blow_the_east_wall(&mut game);
    game.step_until(3600, |game| game.run.hearts == 0);
    assert_eq!(game.screen_name(), "lost");
    Ok(())
}

#[test]
fn the_last_gem_wins() -> Result<()> {
    let mut game = new_run()?;
    game.game_mut().run.gems = vec![plan::start()];
    assert_eq!(game.step(1).screen_name(), "won");
    Ok(())
}

#[test]
fn seeking_gives_what_playing_does() -> Result<()> {
    seeking::seeks_agree_with_the_straight_run(|| {
        Harness::new(app().args(["--replay", REPLAY]), Horde::load)
    })
}
