//! The game's menus can't do harm by accident.

use crate::support::{Folder, game::*};
use Button::*;
use shortfuse::prelude::*;

/// The order of the controls page.
const ACTIONS: [&str; 10] = [
    "left", "right", "up", "down", "jump", "bomb", "drill", "dash", "restart", "pause",
];
const TITLE_OPTIONS: Vec2 = vec2(240.0, 170.0);

/// The middle of a row of the options.
fn row(index: usize) -> Vec2 {
    vec2(250.0, 48.0 + 16.0 * index as f32)
}

fn press(play: &mut Play, button: Button) {
    play.send(DeviceEvent::Down(button)).step(2);
    play.send(DeviceEvent::Up(button)).step(3);
}

fn click(play: &mut Play, at: Vec2) {
    play.step(40).point(at);
    press(play, MouseLeft);
}

fn double_click(play: &mut Play, at: Vec2) {
    click(play, at);
    press(play, MouseLeft);
}

fn at_controls(device: Device) -> Play {
    let mut play = start(&[]).unwrap();
    click(&mut play, TITLE_OPTIONS);
    let controls = if device == Device::Keyboard { 10 } else { 11 };
    click(&mut play, row(controls));
    play
}

fn bind(play: &mut Play, action: &str, button: Button) {
    let index = ACTIONS.iter().position(|known| *known == action).unwrap();
    click(play, row(index));
    press(play, button);
}

fn buttons(play: &mut Play, action: &str) -> Vec<Button> {
    play.context().input.buttons(action).to_vec()
}

#[test]
fn with_jump_on_r_space_still_only_drills() {
    let mut play = at_controls(Device::Keyboard);
    bind(&mut play, "jump", R);
    assert_eq!(
        ["jump", "drill", "restart"].map(|action| buttons(&mut play, action)[0]),
        [R, Space, T]
    );
    assert_eq!(play.messages(), ["Restart has moved to T."]);
    bind(&mut play, "dash", B);
    assert_eq!(
        ["dash", "bomb"].map(|action| buttons(&mut play, action)[0]),
        [B, B],
        "they are of different modes"
    );
}

#[test]
fn after_any_rebinding_each_action_of_a_mode_has_buttons_of_its_own() {
    let keys = [W, A, S, D, Space, B, E, R, T, ShiftLeft, ArrowUp];
    let pad = [
        PadSouth,
        PadWest,
        PadNorth,
        PadEast,
        PadStart,
        PadUp,
        StickLeft,
        PadRightTrigger,
    ];
    for (device, choices) in [(Device::Keyboard, &keys[..]), (Device::Gamepad, &pad)] {
        let mut play = at_controls(device);
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let action = *rng.pick(&ACTIONS).unwrap();
            let button = *rng.pick(choices).unwrap();
            bind(&mut play, action, button);
            assert_eq!(buttons(&mut play, action)[0], button);
            for other_mode in [["drill", "dash"], ["jump", "bomb"]] {
                let mut taken = Vec::new();
                for action in ACTIONS {
                    if other_mode.contains(&action) {
                        continue;
                    }
                    let own = buttons(&mut play, action);
                    assert!(own.iter().any(|button| button.device() == device));
                    assert!(own.iter().all(|button| !taken.contains(button)));
                    taken.extend(own);
                }
            }
        }
    }
}

#[test]
fn a_double_click_opens_one_page() {
    let mut play = start(&[]).unwrap();
    play.context()
        .settings
        .bindings
        .insert("jump".into(), vec![K]);
    let before = play.context().settings.clone();
    for x in [220.0, 250.0, 280.0] {
        double_click(&mut play, TITLE_OPTIONS.with_x(x));
        // Gamepad controls, its reset and the answer no, an action, and back out.
        for index in [11, 10, 2, 4] {
            double_click(&mut play, row(index));
        }
        play.step(301);
        assert_eq!(play.get("screen"), "Options");
        double_click(&mut play, row(11));
        assert_eq!(play.get("screen"), "Options");
        // Back is below the players' gamepads.
        play.send(DeviceEvent::Wheel(-20.0)).step(1);
        double_click(&mut play, row(12));
        assert_eq!(play.get("screen"), "Title");
        assert_eq!(play.context().settings, before);
    }
}

#[test]
fn while_a_key_is_awaited_a_click_elsewhere_cancels_and_one_on_the_row_binds() {
    let mut play = at_controls(Device::Keyboard);
    double_click(&mut play, row(4));
    click(&mut play, row(11));
    press(&mut play, K);
    assert!(play.context().settings.bindings.is_empty());
    click(&mut play, row(4));
    click(&mut play, row(4));
    assert_eq!(buttons(&mut play, "jump"), [MouseLeft, PadSouth]);
}

#[test]
fn the_pictures_of_the_modes_and_the_levels_can_be_clicked() {
    let mut play = start(&[]).unwrap();
    play.step(1).choose("accept");
    click(&mut play, vec2(316.0, 100.0));
    assert_eq!(play.get("screen"), "Drill");
    play.choose("back");
    click(&mut play, vec2(164.0, 100.0));
    assert_eq!(play.get("screen"), "Bomb Massacre");
    click(&mut play, vec2(329.0, 64.0));
    play.step(30);
    assert_eq!(play.get("focus"), 1, "the second level is locked");
    click(&mut play, vec2(300.0, 64.0));
    play.step(30);
    assert_eq!(play.screen_name(), "play");
}

#[test]
fn trouble_with_a_save_is_told_in_plain_words_at_the_top() {
    let folder = Folder::new();
    let mut plain = start(&["--window", "480x270"]).unwrap();
    folder.write("progress.json", "{ \"version\": 1,");
    let mut troubled = start(&["--window", "480x270", "--data-dir", &folder.path("")]).unwrap();
    let plain_picture = plain.step(60).picture().unwrap();
    let picture = troubled.step(60).picture().unwrap();
    let changed = picture
        .enumerate_pixels()
        .filter(|(x, y, pixel)| plain_picture[(*x, *y)] != **pixel);
    let bounds = Rect::around(changed.map(|(x, y, _)| vec2(x as f32, y as f32))).unwrap();
    assert!(bounds.max.y < 32.0, "{bounds:?}");
    assert!(bounds.size().x > 300.0, "{bounds:?}");
    assert!(troubled.messages()[0].starts_with("Your saved progress could not be read."));
}
