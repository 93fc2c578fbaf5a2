//! How the hero moves, and each way in which it forgives.

use crate::support::{assert_near, game::*};

fn flat() -> Play {
    bomb_field(&["..S.", "#"])
}

/// How far it rises when jump is held for this many ticks.
fn rise(play: &mut Play, held: u32) -> f32 {
    let floor = play.press("jump").player().y;
    let mut highest = 0.0_f32;
    for tick in 1..60 {
        play.step(1);
        if tick == held {
            play.release("jump");
        }
        highest = highest.max(floor - play.player().y);
    }
    highest
}

fn speed(play: &Play, axis: &str) -> f32 {
    number(&play.get("player")[axis])
}

#[test]
fn it_reaches_seven_tiles_a_second_within_a_tenth_of_a_second() {
    let mut play = flat();
    let from = play.press("right").step(6).player().x;
    play.step(60);
    assert_near(play.player().x - from, 7.0, 0.001);
    play.release("right").step(6);
    assert_eq!(speed(&play, "vx"), 0.0);
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_about_one() {
    assert_near(rise(&mut flat(), 59), 3.25, 0.2);
    assert_near(rise(&mut flat(), 1), 1.0, 0.15);
    for (height, climbs) in [(3, true), (4, false)] {
        let mut play = bomb_field(&[vec!["....#"; height - 1], vec!["...S#", "#"]].concat());
        play.press("right").press("jump").step(60);
        assert_eq!(play.player().x > 5.0, climbs);
    }
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_a_ledge() {
    for (late, jumps) in [(5, true), (6, false)] {
        let mut play = bomb_field(&["S.", "##.", ".", ".", "."]);
        play.press("right")
            .until(|state| state["player"]["on_ground"] == false);
        play.step(late).tap("jump");
        assert_eq!(speed(&play, "vy") < 0.0, jumps);
    }
}

#[test]
fn a_jump_pressed_a_tenth_of_a_second_before_landing_works() {
    let falling = || bomb_field(&["S.", ".", ".", ".", ".", "#"]);
    let landing = falling().until(|state| state["player"]["on_ground"] == true);
    let landing = u64::from(landing);
    for (early, jumps) in [(6, true), (7, false)] {
        let mut play = falling();
        play.step(landing - early).tap("jump").step(early);
        assert_eq!(speed(&play, "vy") < 0.0, jumps);
    }
}

#[test]
fn it_slips_past_the_corner_of_a_ceiling() {
    // The body reaches 0.34 from its middle, and the ceiling starts at x = 3.
    for (x, slips) in [(2.9, true), (3.1, false)] {
        let spawn = format!(r#"<object type="spawn" x="{}" y="52"/>"#, x * 8.0);
        let mut play = bomb_with(&[".", ".", ".", ".", "...###", ".", ".", "######"], &spawn);
        assert_eq!(rise(&mut play, 59) > 3.0, slips);
    }
}

#[test]
fn it_is_lighter_at_the_apex_and_its_fall_is_capped() {
    let mut play = flat();
    play.press("jump").step(1);
    play.until(|state| number(&state["player"]["vy"]) > -2.0);
    let before = speed(&play, "vy");
    play.step(1);
    assert_near((speed(&play, "vy") - before) * 60.0, 24.0, 0.01);
    let before = speed(&play, "vy");
    play.release("jump").step(1);
    assert_near((speed(&play, "vy") - before) * 60.0, 48.0, 0.01);

    let mut play = bomb(&[vec!["S"], vec!["."; 60]].concat());
    play.step(100);
    assert_eq!(speed(&play, "vy"), 18.0);
}

#[test]
fn it_jumps_up_through_a_platform_and_drops_down_through_it() {
    let mut play = bomb_field(&["-", ".", "S.", "#"]);
    let floor = play.player().y;
    play.press("jump").step(70).release("jump");
    assert_near(play.player().y, floor - 3.0, 0.001);
    // With a bomb in hand down only aims, and it takes jump as well to drop.
    play.tap("bomb").press("down").step(30);
    assert_near(play.player().y, floor - 3.0, 0.001);
    play.tap("jump").step(40);
    assert_near(play.player().y, floor, 0.001);
    let mut play = bomb_field(&["S.", "-", ".", "#"]);
    let top = play.player().y;
    play.tap("down").step(40);
    assert_near(play.player().y, top + 2.0, 0.001);
}

#[test]
fn its_hurt_box_is_smaller_than_its_body() {
    // Its body reaches 0.34 from its middle, an enemy's 0.4, and its hurt box 0.22.
    for (apart, deaths) in [(0.7, 0), (0.55, 1)] {
        let enemy = format!(
            r#"<object type="enemy" x="{}" y="4.8"/>"#,
            (1.5 + apart) * 8.0
        );
        let mut play = bomb_with(&[".S...", "#####"], &enemy);
        play.step(10);
        assert_eq!(play.get("deaths"), deaths);
    }
}
