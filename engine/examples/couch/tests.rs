//! The recorded race, and the rules one at a time.

use super::race::COUNTDOWN_TICKS;
use super::*;

#[path = "../support/seeking.rs"]
mod seeking;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/couch/play.replay");

/// Two pads join and get ready, and the countdown runs out.
fn two_pads_racing() -> Result<Harness<Couch>> {
    let mut test = Harness::new(app(), Couch::load)?;
    for pad in [0, 1, 0, 1] {
        test.step(1)
            .send_from(pad, DeviceEvent::Down(Button::PadSouth));
        test.step(1)
            .send_from(pad, DeviceEvent::Up(Button::PadSouth));
    }
    test.step(COUNTDOWN_TICKS.into());
    assert_eq!(test.screen_name(), "race");
    Ok(test)
}

fn place(test: &mut Harness<Couch>, racer: usize, at: Vec2) {
    test.game_mut().race.racers[racer].body = Platformer::new(at, racer::SIZE);
}

#[test]
fn the_replay_ends_in_a_win() -> Result<()> {
    let mut test = Harness::new(app().args(["--replay", REPLAY]), Couch::load)?;
    test.run_to_end()?;
    assert_eq!(test.screen_name(), "podium");
    assert_eq!(test.state()["winner"], 2);
    assert!(
        test.game()
            .race
            .racers
            .iter()
            .all(|racer| racer.finish_bonus.is_some())
    );
    assert_eq!(test.messages(), Vec::<String>::new());
    Ok(())
}

#[test]
fn an_unplugged_pad_holds_the_race_until_it_is_back() -> Result<()> {
    let mut test = two_pads_racing()?;
    test.send_from(1, DeviceEvent::Unplugged)
        .step(2)
        .tap("pause");
    assert_eq!(test.screen_name(), "pause");
    test.send_from(1, DeviceEvent::Plugged)
        .step(2)
        .tap("pause")
        .step(2);
    assert_eq!(test.screen_name(), "race");
    Ok(())
}

#[test]
fn a_crusher_costs_gems() -> Result<()> {
    let mut test = two_pads_racing()?;
    let race = &mut test.game_mut().race;
    race.racers[0].gems = 5;
    race.racers[0].has_taken.fill(true);
    let crusher = race
        .course
        .machines
        .iter()
        .find(|machine| machine.is_crusher)
        .unwrap();
    let floor = crusher.home + Vec2::Y * 2.5 * art::TILE;
    place(&mut test, 0, floor);
    assert!(
        test.step_until(200, |game| game.race.racers[0].body.mover.is_crushed)
            .is_some()
    );
    assert_eq!(
        test.game().race.racers[0].gems,
        5 - racer::GEMS_LOST_IN_A_WIPEOUT
    );
    Ok(())
}

#[test]
fn landing_on_a_rival_steals_a_gem() -> Result<()> {
    let mut test = two_pads_racing()?;
    test.game_mut().race.racers[1].gems = 3;
    let overhead = test.game().race.racers[1].center() - Vec2::Y * 30.0;
    place(&mut test, 0, overhead);
    test.step(20);
    assert_eq!(test.state()["racers"][0]["gems"], 1);
    assert_eq!(test.state()["racers"][1]["gems"], 2);
    Ok(())
}

#[test]
fn a_rematch_starts_afresh() -> Result<()> {
    let mut test = two_pads_racing()?;
    let goal = test.game().race.course.goal;
    place(&mut test, 1, goal);
    assert!(test.step_until(1000, |game| game.race.is_over()).is_some());
    assert_eq!(test.state()["winner"], 1);
    test.step(u64::from(ticks(PODIUM_SECONDS)) + 2)
        .tap("menu_accept");
    assert_eq!(test.screen_name(), "race");
    assert_eq!(test.game().race.racers[1].score(), 0);
    Ok(())
}

#[test]
fn seeking_gives_what_playing_does() -> Result<()> {
    seeking::seeks_agree_with_the_straight_run(|| {
        Harness::new(app().args(["--replay", REPLAY]), Couch::load)
    })
}
