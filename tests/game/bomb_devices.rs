//! The bomb mode from the title to a medal, by gamepad and by touch.

use crate::support::{game::*, repo};
use Button::*;
use DeviceEvent::*;
use shortfuse::prelude::*;

/// Where a thumb lands for the stick.
const THUMB: Vec2 = vec2(60.0, 200.0);

/// What a player's hands do on one tick.
#[derive(Clone, Copy, Default)]
struct Hands {
    tilt: Vec2,
    jump: bool,
    bomb: bool,
}

fn winning_hands() -> Vec<Hands> {
    let mut play = start(&["--replay", &repo("tests/replays/first-spark.replay")]).unwrap();
    let mut hands = Vec::new();
    while !play.is_done() {
        let input = &play.step(1).context().input;
        hands.push(Hands {
            tilt: vec2(input.axis("left", "right"), input.axis("up", "down")).normalize_or_zero(),
            jump: input.held("jump"),
            bomb: input.held("bomb"),
        });
    }
    hands
}

/// From the choice of level 1 on. `send` is given what the hands did before, and do now.
fn win(play: &mut Play, send: impl Fn(&mut Play, Hands, Hands)) {
    play.until(|state| state["mode"] == "bomb");
    let mut before = Hands::default();
    // The level's first tick is over.
    for &hands in &winning_hands()[1..] {
        send(play, before, hands);
        play.step(1);
        before = hands;
    }
    send(play, before, Hands::default());
    assert_eq!(play.step(90).get("medal"), "gold");
}

fn push(play: &mut Play, button: Button) {
    play.step(30).send(Down(button)).step(2).send(Up(button));
}

#[test]
fn a_pad_wins_the_first_level_and_goes_back_to_a_checkpoint_in_the_next() {
    let mut play = start(&[]).unwrap();
    for _ in 0..3 {
        push(&mut play, PadSouth);
    }
    win(&mut play, |play, before, now| {
        play.send(LeftStick(now.tilt));
        for (button, was_down, is_down) in [
            (PadSouth, before.jump, now.jump),
            (PadWest, before.bomb, now.bomb),
        ] {
            if was_down != is_down {
                play.send(if is_down { Down(button) } else { Up(button) });
            }
        }
    });
    push(&mut play, PadSouth);
    let spawn = play.step(60).player();
    for buttons in [&[PadNorth][..], &[PadStart, PadDown, PadDown, PadSouth]] {
        play.send(LeftStick(Vec2::X))
            .step(15)
            .send(LeftStick(Vec2::ZERO));
        assert_ne!(play.player(), spawn);
        for &button in buttons {
            push(&mut play, button);
        }
        assert_eq!(play.step(30).player(), spawn);
    }
}

#[test]
fn fingers_win_the_first_level_and_watch_its_replay() {
    let mut play = start(&[]).unwrap();
    for at in [vec2(240.0, 154.0), vec2(164.0, 100.0), vec2(300.0, 64.0)] {
        play.step(40).touch(at);
    }
    win(&mut play, |play, before, now| {
        if before.tilt != now.tilt {
            play.send(Touch(2, THUMB))
                .send(Touch(2, THUMB + now.tilt * 20.0));
        }
        for (finger, action, was_down, is_down) in [
            (0, "jump", before.jump, now.jump),
            (1, "bomb", before.bomb, now.bomb),
        ] {
            if is_down && !was_down {
                let button = play.context().input.touch_button(action).unwrap();
                play.send(Touch(finger, button));
            } else if was_down && !is_down {
                play.send(Lift(finger));
            }
        }
    });
    play.send(Lift(2))
        .step(5)
        .touch(vec2(240.0, 220.0))
        .step(40);
    assert_eq!(play.screen_name(), "replay");
    play.touch(vec2(240.0, 100.0)).step(5);
    assert_eq!(play.screen_name(), "menu");
}
