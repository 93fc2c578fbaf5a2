//! The enemies that close in, shoot and knock bombs back. Each warns first.

use crate::support::{assert_near, game::*};
use shortfuse::prelude::*;

/// A person needs about this long to see a warning and move.
const FAIR_WARNING: u32 = 20;

fn mood(state: &Value) -> &str {
    state["enemies"][0]["mood"].as_str().unwrap()
}

#[test]
fn each_warns_and_stands_still_before_it_acts() {
    for letter in ['r', 'g', 't'] {
        let mut play = bomb_field(&[&format!("S..............{letter}."), "#"]);
        assert_eq!(mood(&play.step(200).state()), "calm", "{letter}");
        play.press("right").until(|state| mood(state) == "warning");
        let warned_from = place(&play.release("right").get("enemies")[0]);
        let ticks = play.until(|state| mood(state) != "warning");
        assert!(ticks >= FAIR_WARNING, "{letter}: {ticks}");
        assert_near(place(&play.get("enemies")[0]).x, warned_from.x, 0.01);
        assert_eq!(play.get("deaths"), 0, "{letter}");
    }
}

#[test]
fn a_charger_and_a_gunner_kill_a_hero_who_stands_and_cooks_unless_there_is_cover() {
    for letter in ['r', 'g'] {
        for (between, deaths) in [('.', 1), ('#', 0), ('+', 0), ('B', 0), ('c', 0)] {
            let mut play = bomb_field(&[&format!("S..{between}...{letter}."), "#"]);
            play.step(140);
            assert_eq!(play.get("deaths"), deaths, "{letter} behind {between}");
        }
    }
}

#[test]
fn a_charger_is_outrun_and_can_be_lured_into_a_pit() {
    let mut play = bomb_field(&["..............................S.....r.", "#"]);
    play.until(|state| mood(state) == "acting");
    play.press("left").until(|state| mood(state) == "resting");
    assert_eq!(play.get("deaths"), 0);
    assert!(place(&play.get("enemies")[0]).x < 26.0);

    let mut play = bomb_field(&["S.......r.", "##....#", "##....#"]);
    play.until(|state| list(&state["enemies"]).is_empty());
    assert_eq!([play.get("deaths"), play.get("score")], [0, 100]);
}

#[test]
fn a_shot_flies_to_where_the_hero_was_and_can_be_jumped() {
    let mut play = bomb_field(&["..S.......g.", "#"]);
    play.until(|state| state["shots"][0]["x"].as_f64().is_some_and(|x| x < 5.0));
    play.press("jump")
        .until(|state| list(&state["shots"]).is_empty());
    assert_eq!(play.get("deaths"), 0);
}

#[test]
fn a_batter_sends_a_bomb_back_to_the_hero_who_has_time_to_run() {
    for (runs, deaths) in [(false, 1), (true, 0)] {
        let mut play = bomb_field(&["............S.....t.", "#"]);
        let stood_at = play.player();
        play.cook_and_throw(130)
            .until(|state| mood(state) == "resting");
        if runs {
            play.step(FAIR_WARNING.into()).press("left");
        }
        let blast = play.next_blast();
        assert_near(place(&blast).x, stood_at.x, 0.5);
        assert_eq!(play.get("deaths"), deaths);
        assert_eq!(list(&play.get("enemies")).len(), 1);
    }
}

#[test]
fn a_batter_falls_to_a_big_blast_that_lands_short_or_to_a_second_bomb() {
    let mut play = bomb_field(&["S........t.", "#"]);
    play.cook_and_throw(130).next_blast();
    assert_eq!(play.get("enemies"), json!([]));

    let mut play = bomb_field(&["............S.....t.", "#"]);
    play.step(30).cook_and_throw(2).step(25).cook_and_throw(2);
    play.press("left").step(60);
    assert_eq!(play.get("enemies"), json!([]));
}
