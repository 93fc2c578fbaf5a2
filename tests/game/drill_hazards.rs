//! Saws, bats and safes, and what the dash does to them.

use super::drill::*;
use crate::support::{assert_near, game::*};
use shortfuse::prelude::*;

fn hazard(play: &Play) -> Value {
    play.get("hazards")[0].take()
}

/// Seconds that hits have cost, on a level that began with this many.
fn seconds_lost(play: &Play, seconds_at_start: f32) -> f32 {
    seconds_at_start - number(&play.get("tick")) / 60.0 - number(&play.get("time_left"))
}

/// A bare level 1 whose saw runs down the fourth column from (3, 3), with the drill at (3, 2).
fn above_a_saw() -> Play {
    let has_that_saw = |&seed: &u64| {
        let mut play = drill(seed, 1);
        let from = place(&hazard(&play));
        from == vec2(3.5, 3.5) && place(&hazard(play.step(1))).y > from.y
    };
    let mut play = tuned((0..999).find(has_that_saw).unwrap(), 1, &[NO_BOXES]);
    play.press("right").step(12).release("right").step(20);
    play.tap("down").step(20);
    assert_eq!(play.player(), vec2(3.5, 2.5));
    play
}

#[test]
fn saws_run_to_and_fro_on_open_ground() {
    for seed in 0..10 {
        let mut play = drill(seed, 6);
        let first = place(&hazard(&play));
        let mut furthest: f32 = 0.0;
        let mut has_come_back = false;
        for _ in 0..300 {
            let state = play.step(1).state();
            for saw in &list(&state["hazards"])[..2] {
                assert_eq!(cell(&state, place(saw).as_ivec2()), '.');
            }
            let distance = place(&state["hazards"][0]).distance(first);
            furthest = furthest.max(distance);
            has_come_back |= furthest > 3.9 && distance < 0.1;
        }
        assert!(has_come_back, "seed {seed}");
    }
}

#[test]
fn hazards_grow_in_number_up_to_a_limit() {
    let counts = [1, 4, 5, 13, 9999].map(|level| list(&drill(0, level).get("hazards")).len());
    assert_eq!(counts, [1, 1, 3, 6, 8]);
}

#[test]
fn a_saw_costs_two_seconds_once_for_each_pass() {
    let mut play = above_a_saw();
    play.until(|state| place(&state["hazards"][0]).y < 3.6);
    play.step(30);
    assert_near(seconds_lost(&play, 75.0), 0.0, 0.001);
    play.tap("down")
        .until(|state| place(&state["hazards"][0]).y < 3.6);
    play.step(40);
    assert_near(seconds_lost(&play, 75.0), 2.0, 0.001);
}

#[test]
fn a_dash_knocks_a_saw_out_for_six_seconds_scores_and_is_ready_again() {
    let mut play = above_a_saw();
    play.until(|state| place(&state["hazards"][0]).y < 4.5);
    play.tap("dash")
        .until(|state| state["hazards"][0]["active"] == false);
    assert_eq!(play.get("score"), 200);
    assert_eq!(play.step(1).get("player")["dash_ready"], true);
    assert_eq!(
        play.until(|state| state["hazards"][0]["active"] == true),
        359
    );
    assert_near(seconds_lost(&play, 75.0), 0.0, 0.001);
}

#[test]
fn a_bat_flies_over_the_boxes_bites_once_and_goes_home() {
    let mut play = tuned(0, 5, &[NO_SAWS]);
    let roost = place(&hazard(&play));
    play.until(|state| state["hazards"][0]["active"] == true);
    play.until(|state| place(&state["hazards"][0]).distance(vec2(1.5, 1.5)) < 1.0);
    play.step(120);
    assert_near(seconds_lost(&play, 55.0), 2.0, 0.001);
    assert_eq!(place(&hazard(&play)), roost);
}

#[test]
fn a_hit_takes_the_whole_multiplier() {
    let mut play = tuned(
        1,
        5,
        &[NO_SAWS, ("combo_window = 1.0", "combo_window = 99")],
    );
    play.press("drill")
        .press("right")
        .step(200)
        .press("down")
        .step(30);
    play.release("right").release("down");
    assert!(number(&play.get("multiplier")) > 2.0);
    play.until(|state| state["hazards"][0]["active"] == false);
    assert_eq!(play.get("multiplier"), 1);
}

#[test]
fn no_drilling_opens_a_safe_and_one_dash_does() {
    let mut play = with_top_row(3, "....s");
    play.press("right").press("drill").step(300);
    assert_eq!(special(&play.state(), ivec2(7, 1)), "safe");
    assert_eq!(play.get("keys_left"), 2);
    play.tap("dash");
    assert_eq!(play.get("keys_left"), 1);
}
