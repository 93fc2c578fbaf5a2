//! Plays the recorded game, and checks two rules.

use super::*;

#[path = "../support/seeking.rs"]
mod seeking;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cards/play.replay");

/// The first fight, with a hand of five of this card.
fn fight_with(card: Card) -> Result<Harness<Cards>> {
    let mut test = Harness::new(app(), Cards::load)?;
    let game = test.game_mut();
    let fight = Fight::new(vec![card; 5], WITCH_HEALTH, NIGHTS[0].pests, Rng::new(0));
    game.table = Table::new(fight);
    game.table.fight.start_turn();
    game.enter(Screen::Fight);
    test.step(5);
    Ok(test)
}

#[test]
fn the_replay_wins_the_first_night_by_touch() -> Result<()> {
    let mut test = Harness::new(app().args(["--replay", REPLAY]), Cards::load)?;
    test.run_to_end()?;
    assert_eq!(test.state()["name"], "Bramble");
    assert_eq!(test.state()["night"], 1);
    assert_eq!(test.game().deck.len(), 11);
    assert_eq!(test.messages(), Vec::<String>::new());
    Ok(())
}

#[test]
fn a_hedge_goes_only_on_the_witch_and_blocks_blows() -> Result<()> {
    let mut test = fight_with(Card::Hedge)?;
    for target in [1, WITCH] {
        let from = test.game().table.slot(0);
        let to = test.game().table.fighter_at(target);
        test.drag(from, to).step(2);
    }
    assert_eq!(test.game().table.fight.sun, 2);
    test.touch(table::END_TURN.center()).step(120);
    let witch = &test.game().table.fight.fighters[WITCH];
    // The slug's 5 and the crow's 3, less the hedge's 6.
    assert_eq!(witch.health, WITCH_HEALTH - 2);
    Ok(())
}

#[test]
fn a_pad_plays_bees_which_sting_every_pest() -> Result<()> {
    let mut test = fight_with(Card::Bees)?;
    // One press picks the card up, and the next puts it down.
    for _ in 0..2 {
        test.send(DeviceEvent::Down(Button::PadSouth)).step(2);
        test.send(DeviceEvent::Up(Button::PadSouth)).step(2);
    }
    let fighters = &test.game().table.fight.fighters;
    let health: Vec<i32> = fighters.iter().map(|fighter| fighter.health).collect();
    assert_eq!(health, [WITCH_HEALTH, 11, 7]);
    Ok(())
}

#[test]
fn seeking_gives_what_playing_does() -> Result<()> {
    seeking::seeks_agree_with_the_straight_run(|| {
        Harness::new(app().args(["--replay", REPLAY]), Cards::load)
    })
}
