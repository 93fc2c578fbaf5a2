//! The menu kit and the options screen, by keyboard, mouse and gamepad.

use crate::support::{assert_says, error_of};
use Button::*;
use shortfuse::prelude::*;

/// What the rows have been set to.
#[derive(Default, Debug, PartialEq)]
struct Values {
    presses: u32,
    on: bool,
    level: f32,
    chosen: usize,
    text: String,
}

struct Form {
    menu: Menu,
    options: Option<OptionsScreen>,
    values: Values,
}

impl Game for Form {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(options) = &mut self.options {
            let is_done = options.update(ctx);
            if is_done {
                self.options = None;
            }
            return;
        }
        let values = &mut self.values;
        let mut ui = self.menu.update(ctx);
        if ui.button("Button") {
            values.presses += 1;
        }
        ui.toggle("Toggle", &mut values.on);
        ui.slider("Slider", &mut values.level, 0.0..=1.0, 0.25);
        ui.choice("Choice", &mut values.chosen, &["a", "b", "c"]);
        ui.entry("Entry", &mut values.text, 3, "ABC");
        ui.locked("Locked", "");
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }
}

fn form(with_options: bool) -> Harness<Form> {
    let app = App::new("Form")
        .action("jump", &[Space, PadSouth])
        .action("fire", &[X, PadWest]);
    let mut form = Harness::new(app, move |ctx| {
        let options = with_options.then(|| OptionsScreen::new(vec2(200.0, 0.0), 100.0, ctx));
        Ok(Form {
            menu: Menu::new(vec2(100.0, 0.0), 200.0),
            options,
            values: Values::default(),
        })
    })
    .unwrap();
    form.step(1);
    form
}

fn press(form: &mut Harness<Form>, buttons: &[Button]) {
    for &button in buttons {
        form.send(DeviceEvent::Down(button)).step(1);
        form.send(DeviceEvent::Up(button)).step(2);
    }
}

#[test]
fn every_row_works_by_keyboard() {
    let mut form = form(false);
    press(
        &mut form,
        &[
            Enter, ArrowDown, Space, S, ArrowRight, D, ArrowDown, ArrowLeft, ArrowDown, Enter,
        ],
    );
    form.send(DeviceEvent::Text("axb\u{8}cab".into()));
    press(&mut form, &[S, Enter, ArrowDown, Enter, ArrowDown, Enter]);
    let expected = Values {
        presses: 2,
        on: true,
        level: 0.5,
        chosen: 2,
        text: "ACA".into(),
    };
    assert_eq!(form.game().values, expected);
}

#[test]
fn every_row_works_by_gamepad() {
    let mut form = form(false);
    press(
        &mut form,
        &[
            PadSouth, PadDown, PadSouth, StickDown, PadRight, PadDown, PadRight, PadDown, PadSouth,
        ],
    );
    press(
        &mut form,
        &[PadUp, PadUp, PadRight, PadDown, PadRight, PadLeft, PadSouth],
    );
    let expected = Values {
        presses: 1,
        on: true,
        level: 0.25,
        chosen: 1,
        text: "BC".into(),
    };
    assert_eq!(form.game().values, expected);
}

#[test]
fn every_row_works_by_mouse_and_a_drag_keeps_its_slider() {
    let mut form = form(false);
    for y in [8.0, 24.0, 56.0, 300.0] {
        form.send(DeviceEvent::Pointer(vec2(50.0, y)));
        press(&mut form, &[MouseLeft]);
    }
    form.send(DeviceEvent::Pointer(vec2(132.0, 40.0)))
        .send(DeviceEvent::Down(MouseLeft))
        .step(1);
    assert_eq!(form.game().values.level, 0.5);
    form.send(DeviceEvent::Pointer(vec2(190.0, 8.0))).step(1);
    form.send(DeviceEvent::Up(MouseLeft)).step(1);
    let expected = Values {
        presses: 1,
        on: true,
        level: 1.0,
        chosen: 1,
        text: String::new(),
    };
    assert_eq!(form.game().values, expected);
}

#[test]
fn a_long_menu_scrolls_to_its_focus_and_a_held_key_repeats() {
    let mut form = form(false);
    form.game_mut().menu.most_rows = 2;
    form.send(DeviceEvent::Down(ArrowDown)).step(36);
    let menu = &form.game().menu;
    assert_eq!(menu.focus, 4);
    assert_eq!(menu.row_rect(2), None);
    assert_eq!(menu.row_rect(4).map(|rect| rect.min.y), Some(16.0));
}

#[test]
fn rebinding_takes_effect_at_once_and_swaps_where_it_would_steal() {
    let mut form = form(true);
    press(&mut form, &[ArrowUp, ArrowUp, ArrowUp, Enter]);
    press(
        &mut form,
        &[
            ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter, Escape, Enter, PadNorth, X,
        ],
    );
    let input = &form.context().input;
    assert_eq!(input.buttons("jump"), [X, PadSouth]);
    assert_eq!(input.buttons("fire"), [Space, PadWest]);
    press(&mut form, &[ArrowDown, ArrowDown, Enter, Enter]);
    assert_eq!(
        form.context().input.buttons("jump"),
        [X, PadSouth],
        "a reset asks, and the first answer is no"
    );
    press(&mut form, &[Enter, ArrowDown, Enter]);
    assert_eq!(form.context().input.buttons("jump"), [Space, PadSouth]);
}

#[test]
fn no_rebinding_leaves_an_action_unbound_or_the_menus_out_of_reach() {
    for seed in 0..30 {
        let mut form = form(true);
        let mut rng = Rng::new(seed);
        press(
            &mut form,
            &[
                ArrowUp,
                ArrowUp,
                if seed % 2 == 0 { ArrowUp } else { Q },
                Enter,
            ],
        );
        for _ in 0..25 {
            let button = *rng
                .pick(&[
                    Enter, Space, ArrowUp, ArrowDown, W, S, X, MouseLeft, PadSouth, PadEast,
                    PadWest, PadDown, StickUp,
                ])
                .unwrap();
            let row = rng.int(0..6) as usize;
            press(&mut form, &vec![ArrowDown; row]);
            press(&mut form, &[Enter, button]);
            form.step(301);
            press(&mut form, &vec![ArrowUp; row]);
        }
        for action in ["left", "right", "up", "down", "jump", "fire"] {
            let buttons = form.context().input.buttons(action);
            for device in [Device::Keyboard, Device::Gamepad] {
                assert!(
                    buttons.iter().any(|button| button.device() == device),
                    "{action}"
                );
            }
        }
        assert!(!form.context().settings.bindings.is_empty());
        press(&mut form, &[Escape, PadEast]);
        assert!(form.game().options.is_none());
    }
}

#[test]
fn a_touchpad_moves_a_row_for_each_whole_line_and_a_sliders_number_is_no_part_of_its_bar() {
    let mut form = form(false);
    for _ in 0..5 {
        form.send(DeviceEvent::Wheel(-0.05)).step(1);
    }
    assert_eq!(form.game().menu.focus, 0);
    form.send(DeviceEvent::Wheel(-0.8)).step(1);
    assert_eq!(form.game().menu.focus, 1);
    press(form.point(vec2(185.0, 40.0)), &[MouseLeft]);
    assert_eq!(form.game().menu.focus, 2);
    assert_eq!(form.game().values.level, 0.0);
}

#[test]
fn quick_clicks_on_one_button_all_count() {
    let mut form = form(false);
    press(form.point(vec2(50.0, 8.0)), &[MouseLeft; 5]);
    assert_eq!(form.game().values.presses, 5);
}

#[test]
fn the_options_go_back_to_their_defaults_after_a_question() {
    let mut form = form(true);
    form.context()
        .settings
        .bindings
        .insert("jump".into(), vec![K]);
    press(
        &mut form,
        &[ArrowLeft, ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter, Escape],
    );
    assert_eq!(form.context().settings.volume, 0.7);
    press(&mut form, &[Enter, ArrowDown, Enter]);
    assert_eq!(form.context().settings.volume, 0.8);
    assert_eq!(form.context().input.prompt("jump"), "K");
}

#[test]
fn an_action_set_with_an_unknown_name_is_an_error() {
    let refused = Harness::new(App::new("Typo").action_set(&["left", "jmup"]), |_| Ok(()));
    assert_says(&error_of(refused), &["action_set", "`jmup`"]);
}

#[test]
fn a_finger_chooses_as_it_lifts_and_scrolls_without_choosing() {
    struct Long {
        menu: Menu,
        chosen: Vec<usize>,
    }
    impl Game for Long {
        fn update(&mut self, ctx: &mut Context) {
            let mut ui = self.menu.update(ctx);
            self.chosen.extend((0..40).filter(|row| ui.button(row)));
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let load = |_: &mut Context| {
        Ok(Long {
            menu: Menu::new(vec2(100.0, 0.0), 200.0),
            chosen: Vec::new(),
        })
    };
    let mut long = Harness::new(App::new("Long").resolution(320, 240), load).unwrap();
    long.step(1)
        .send(DeviceEvent::Touch(1, vec2(50.0, 24.0)))
        .step(5);
    assert!(long.game().chosen.is_empty());
    long.send(DeviceEvent::Lift(1)).step(1);
    for y in [180.0, 150.0, 100.0] {
        long.send(DeviceEvent::Touch(1, vec2(50.0, y))).step(1);
    }
    long.send(DeviceEvent::Lift(1))
        .step(1)
        .touch(vec2(50.0, 8.0));
    assert_eq!(long.game().chosen, [1, 5]);
}
