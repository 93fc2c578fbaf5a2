//! The menu kit and the options screen, by keyboard, mouse and gamepad.

use Button::*;
use shortfuse::prelude::*;

struct Form {
    menu: Menu,
    options: Option<OptionsScreen>,
    values: (u32, bool, f32, usize, String),
}

impl Game for Form {
    fn update(&mut self, ctx: &mut Context) {
        if self.options.is_some() {
            self.options.take_if(|options| options.update(ctx));
            return;
        }
        let (mut ui, (presses, on, level, chosen, text)) =
            (self.menu.update(ctx), &mut self.values);
        *presses += u32::from(ui.button("Button"));
        ui.toggle("Toggle", on);
        ui.slider("Slider", level, 0.0..=1.0, 0.25);
        ui.choice("Choice", chosen, &["a", "b", "c"]);
        ui.entry("Entry", text, 3, "ABC");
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
            values: Default::default(),
        })
    });
    form.as_mut().unwrap().step(1);
    form.unwrap()
}

fn press<'h>(form: &'h mut Harness<Form>, buttons: &[Button]) -> &'h mut Harness<Form> {
    buttons.iter().fold(form, |form, &button| {
        form.send(DeviceEvent::Down(button))
            .step(1)
            .send(DeviceEvent::Up(button))
            .step(2)
    })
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
    press(
        form.send(DeviceEvent::Text("axb\u{8}cab".into())),
        &[S, Enter, ArrowDown, Enter, ArrowDown, Enter],
    );
    assert_eq!(form.game().values, (2, true, 0.5, 2, "ACA".into()));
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
    assert_eq!(form.game().values, (1, true, 0.25, 1, "BC".into()));
}

#[test]
fn every_row_works_by_mouse_and_a_drag_keeps_its_slider() {
    let mut form = form(false);
    for y in [8.0, 24.0, 56.0, 300.0] {
        press(form.send(DeviceEvent::Pointer(vec2(50.0, y))), &[MouseLeft]);
    }
    form.send(DeviceEvent::Pointer(vec2(132.0, 40.0)))
        .send(DeviceEvent::Down(MouseLeft))
        .step(1);
    assert_eq!(form.game().values.2, 0.5);
    form.send(DeviceEvent::Pointer(vec2(190.0, 8.0)))
        .step(1)
        .send(DeviceEvent::Up(MouseLeft))
        .step(1);
    assert_eq!(form.game().values, (1, true, 1.0, 1, String::new()));
}

#[test]
fn a_long_menu_scrolls_to_its_focus_and_a_held_key_repeats() {
    let mut form = form(false);
    form.game_mut().menu.most_rows = 2;
    form.send(DeviceEvent::Down(ArrowDown)).step(36);
    let menu = &form.game().menu;
    assert_eq!(
        (
            menu.focus,
            menu.row_rect(2),
            menu.row_rect(4).map(|rect| rect.min.y)
        ),
        (4, None, Some(16.0))
    );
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
    assert_eq!(
        [input.buttons("jump"), input.buttons("fire")],
        [[X, PadSouth], [Space, PadWest]]
    );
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
        let (mut form, mut rng) = (form(true), Rng::new(seed));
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
            press(press(&mut form, &vec![ArrowDown; row]), &[Enter, button]).step(301);
            press(&mut form, &vec![ArrowUp; row]);
        }
        for (action, device) in ["left", "right", "up", "down", "jump", "fire"]
            .into_iter()
            .flat_map(|action| [(action, Device::Keyboard), (action, Device::Gamepad)])
        {
            assert!(
                form.context()
                    .input
                    .buttons(action)
                    .iter()
                    .any(|button| button.device() == device),
                "{action}"
            );
        }
        assert!(!form.context().settings.bindings.is_empty());
        assert!(
            press(&mut form, &[Escape, PadEast])
                .game()
                .options
                .is_none()
        );
    }
}

#[test]
fn a_touchpad_moves_a_row_for_each_whole_line_and_a_sliders_number_is_no_part_of_its_bar() {
    let mut form = form(false);
    for _ in 0..5 {
        form.send(DeviceEvent::Wheel(-0.05)).step(1);
    }
    assert_eq!(form.game().menu.focus, 0);
    assert_eq!(
        form.send(DeviceEvent::Wheel(-0.8))
            .step(1)
            .game()
            .menu
            .focus,
        1
    );
    press(form.point(vec2(185.0, 40.0)), &[MouseLeft]);
    assert_eq!((form.game().menu.focus, form.game().values.2), (2, 0.0));
}

#[test]
fn quick_clicks_on_one_button_all_count() {
    let mut form = form(false);
    assert_eq!(
        press(form.point(vec2(50.0, 8.0)), &[MouseLeft; 5])
            .game()
            .values
            .0,
        5
    );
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
    assert_eq!(
        (
            form.context().settings.volume,
            form.context().input.prompt("jump")
        ),
        (0.8, "K")
    );
}

#[test]
fn an_action_set_with_an_unknown_name_is_an_error() {
    let refused = Harness::new(App::new("Typo").action_set(&["left", "jmup"]), |_| Ok(()));
    crate::support::assert_says(
        &crate::support::error_of(refused),
        &["action_set", "`jmup`"],
    );
}
