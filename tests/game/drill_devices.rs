//! The drill mode from the title to its end, by gamepad and by touch.

use super::drill_bot::Bot;
use crate::support::game::*;
use Button::*;
use DeviceEvent::*;
use shortfuse::prelude::*;

/// Where a thumb lands for the stick.
const THUMB: Vec2 = vec2(60.0, 200.0);

fn tilt_for(action: &str) -> Option<Vec2> {
    match action {
        "left" => Some(Vec2::NEG_X),
        "right" => Some(Vec2::X),
        "up" => Some(Vec2::NEG_Y),
        "down" => Some(Vec2::Y),
        _ => None,
    }
}

pub fn by_pad(play: &mut Play, action: &str, is_down: bool) {
    let button = if action == "drill" { PadSouth } else { PadWest };
    play.send(match (tilt_for(action), is_down) {
        (Some(tilt), true) => LeftStick(tilt),
        (Some(_), false) => LeftStick(Vec2::ZERO),
        (None, true) => Down(button),
        (None, false) => Up(button),
    });
}

pub fn by_touch(play: &mut Play, action: &str, is_down: bool) {
    let finger = ["drill", "dash"]
        .iter()
        .position(|button| *button == action);
    let finger = finger.unwrap_or(2) as u64;
    if !is_down {
        play.send(Lift(finger));
    } else if let Some(tilt) = tilt_for(action) {
        play.send(Touch(finger, THUMB));
        play.send(Touch(finger, THUMB + tilt * 35.0));
    } else {
        let button = play.context().input.touch_button(action).unwrap();
        play.send(Touch(finger, button));
    }
}

/// Presses and lets go of each button, with time for a wipe after each.
pub fn push(play: &mut Play, buttons: &[Button]) {
    for &button in buttons {
        play.send(Down(button)).step(2).send(Up(button)).step(30);
    }
}

pub fn tap_button(play: &mut Play, action: &str) {
    let button = play.context().input.touch_button(action).unwrap();
    play.touch(button).step(30);
}

/// From the title to the Drill page.
pub fn tap_to_the_drill_page(play: &mut Play) {
    play.step(40).touch(vec2(240.0, 154.0)).step(40);
    play.touch(vec2(316.0, 100.0)).step(40);
    assert_eq!(play.get("screen"), "Drill");
}

#[test]
fn a_pad_plays_from_the_title_past_the_first_safe_and_back() {
    let mut play = start(&["--seed", "3"]).unwrap();
    push(
        play.step(1),
        &[PadSouth, PadDown, PadSouth, PadSouth, PadSouth],
    );
    assert_eq!(play.get("lessons")["card"], false);
    assert_eq!(Bot::new(&mut play, by_pad).play_to(&mut play, 4), 4);
    play.send(Up(PadSouth)).send(LeftStick(Vec2::ZERO));
    play.until(|state| state["over"] == true);
    push(&mut play, &[PadNorth]);
    assert_eq!(play.get("level"), 1);
    push(&mut play, &[PadStart, PadUp, PadSouth]);
    assert_eq!(play.get("scores")["runs"][0]["level"], 4);
}

#[test]
fn fingers_play_from_the_title_past_the_first_safe_and_back() {
    let mut play = start(&["--seed", "3"]).unwrap();
    tap_to_the_drill_page(&mut play);
    play.touch(vec2(136.0, 74.0)).step(40);
    play.touch(vec2(240.0, 135.0)).step(2);
    assert_eq!(play.get("lessons")["card"], false);
    assert_eq!(Bot::new(&mut play, by_touch).play_to(&mut play, 4), 4);
    play.send(Lift(0)).send(Lift(2));
    play.until(|state| state["over"] == true);
    tap_button(play.step(1), "restart");
    assert_eq!(play.get("level"), 1);
    tap_button(&mut play, "pause");
    assert_eq!(play.get("paused"), true);
}
