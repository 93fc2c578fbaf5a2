//! What a drill level asks for, what it pays, and how it explains itself.

use super::{
    drill::*,
    drill_bot::{Bot, by_actions},
};
use crate::support::game::*;
use shortfuse::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Dash {
    Unused,
    Held,
    Mashed,
}

/// The level on which a run ends that only holds drill and these two directions.
fn lazy_end(seed: u64, ways: [&str; 2], dash: Dash) -> u32 {
    let mut play = drill(seed, 1);
    play.press("drill").press(ways[0]).press(ways[1]);
    loop {
        for _ in 0..20 {
            match dash {
                Dash::Unused => play.step(10),
                Dash::Held => play.press("dash").step(10),
                Dash::Mashed => play.tap("dash").step(9),
            };
        }
        if play.get("over") == true {
            return number(&play.get("level")) as u32;
        }
    }
}

/// `DRILL_FIRST_SEED=1000` tries another twenty seeds.
#[test]
fn no_lazy_hold_gets_past_level_two() {
    let first = std::env::var("DRILL_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let diagonals = [
        ["right", "down"],
        ["right", "up"],
        ["left", "down"],
        ["left", "up"],
    ];
    for ways in diagonals {
        for dash in [Dash::Unused, Dash::Held, Dash::Mashed] {
            let seeds = first..first + 20;
            let ends: Vec<_> = seeds.map(|seed| lazy_end(seed, ways, dash)).collect();
            println!("{ways:?}, dash {dash:?}: {ends:?}");
            assert!(ends.iter().all(|&level| level <= 2), "{ways:?}, {dash:?}");
        }
    }
}

#[test]
fn every_level_has_its_keys_and_far_more_boxes_than_its_quota() {
    let levels = [
        (1, 1, 0),
        (2, 2, 0),
        (3, 1, 1),
        (6, 2, 1),
        (9, 1, 2),
        (53, 1, 2),
        (9999, 1, 2),
    ];
    for (level, keys, safes) in levels {
        for state in (0..300).map(boards(level)) {
            assert_eq!(cells_of(&state, "key").len(), keys, "{state}");
            assert_eq!(cells_of(&state, "safe").len(), safes, "{state}");
            assert_eq!(state["keys_left"], keys + safes);
            let boxes = BOARD.cells().filter(|&at| cell(&state, at) == '+').count();
            assert!(boxes as f32 > number(&state["quota"]) * 1.5, "{state}");
        }
    }
}

#[test]
fn no_tuning_gives_a_quota_above_the_boxes_that_there_are() {
    assert_eq!(tuned(0, 1, &[NO_BOXES]).get("quota"), 1);
}

#[test]
fn the_exit_opens_only_with_both_the_quota_and_the_keys() {
    let mut seen = std::collections::BTreeSet::new();
    for first_quota in ["first_quota = 2.0", "first_quota = 30.0"] {
        let mut play = tuned(0, 1, &[("first_quota = 10.0", first_quota)]);
        let mut bot = Bot::new(&mut play, by_actions);
        while play.get("level") == 1 && play.get("over") == false {
            let state = bot.step(&mut play);
            let has_quota = number(&state["broken"]) >= number(&state["quota"]);
            let has_keys = state["keys_left"] == 0;
            assert_eq!(state["exit"]["open"], has_quota && has_keys);
            seen.insert((has_quota, has_keys));
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn a_shut_exit_is_only_floor() {
    let on_top_row = |state: &Value| state["exit"]["y"] == 1.5 && state["exit"]["x"] != 13.5;
    let seed = (0..999).map(boards(1)).position(|state| on_top_row(&state));
    let mut play = tuned(seed.unwrap() as u64, 1, &[NO_BOXES]);
    let exit = place(&play.get("exit"));
    play.press("right").step(120);
    assert!(play.player().x > exit.x);
    assert_eq!(play.get("level"), 1);
}

/// A run on the first tick of level 2, and its state on the tick before.
fn through_the_first_exit() -> (Play, Value) {
    let mut play = drill(1, 1);
    let mut bot = Bot::new(&mut play, by_actions);
    let mut before = play.state();
    loop {
        let state = bot.step(&mut play);
        assert_eq!(state["over"], false);
        if state["level"] == 2 {
            for action in ["left", "right", "up", "down", "drill"] {
                play.release(action);
            }
            return (play, before);
        }
        before = state;
    }
}

#[test]
fn the_exit_pays_a_hundred_for_each_spare_second_times_the_multiplier() {
    let (play, before) = through_the_first_exit();
    let paid = number(&play.get("score")) - number(&before["score"]);
    let seconds = number(&before["time_left"]).ceil();
    assert_eq!(paid, seconds * 100.0 * number(&before["multiplier"]));
    assert_eq!(play.get("time_left"), 70.0);
}

#[test]
fn the_multiplier_survives_the_exit_and_then_falls_by_one_a_second() {
    let (mut play, before) = through_the_first_exit();
    let multiplier = number(&before["multiplier"]);
    assert!(multiplier >= 3.0);
    play.until(|state| number(&state["time_left"]) < 68.1);
    assert_eq!(number(&play.get("multiplier")), multiplier);
    assert_eq!(number(&play.step(10).get("multiplier")), multiplier - 1.0);
    assert_eq!(number(&play.step(60).get("multiplier")), multiplier - 2.0);
}

#[test]
fn a_level_is_the_same_however_it_is_reached() {
    let (reached, _) = through_the_first_exit();
    for key in ["terrain", "special", "hazards", "exit", "quota"] {
        assert_eq!(reached.get(key), drill(1, 2).get(key), "{key}");
    }
}

#[test]
fn each_thing_is_explained_once_on_the_level_where_it_first_appears() {
    let mut play = drill(2, 1);
    let mut bot = Bot::new(&mut play, by_actions);
    let mut lessons = vec![play.get("lessons")["new"].take()];
    for level in 2..=6 {
        assert_eq!(bot.play_to(&mut play, level), level);
        let new = play.get("lessons")["new"].take();
        assert_eq!(play.get("lessons")["card"], new != json!([]));
        lessons.push(new);
    }
    let expected = json!([
        ["Key", "Exit", "Saw"],
        ["Hard box", "Charge", "Hourglass"],
        ["Safe"],
        [],
        ["Bat"],
        []
    ]);
    assert_eq!(json!(lessons), expected);
}

#[test]
fn a_card_holds_the_clock_until_a_press_that_was_meant_for_it() {
    let (mut play, _) = through_the_first_exit();
    play.step(5).tap("drill").step(300);
    assert_eq!(play.get("lessons")["card"], true);
    assert_eq!(play.get("time_left"), 70.0);
    play.tap("drill").step(120);
    assert_eq!(play.get("lessons")["card"], false);
    assert!(number(&play.get("time_left")) < 70.0);
}

#[test]
fn a_run_from_the_menus_opens_with_a_card_and_one_from_the_flags_does_not() {
    let mut play = start(&[]).unwrap();
    play.step(1).choose("accept down accept accept");
    assert_eq!(play.get("lessons")["card"], true);
    assert_eq!(drill(0, 1).step(60).get("time_left"), 74.0);
}
