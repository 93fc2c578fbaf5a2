//! Actions, devices, and the replay format.

use crate::support::{Folder, as_people_save, assert_says, error_of};
use DeviceEvent::*;
use shortfuse::prelude::*;
use std::time::Duration;

/// Notes all that it is given, with the tick.
#[derive(Default)]
struct Probe {
    log: Vec<String>,
    held: u32,
    listens: bool,
}

impl Game for Probe {
    fn update(&mut self, ctx: &mut Context) {
        let input = &mut ctx.input;
        let mut note = |happened: bool, what: String| {
            if happened {
                self.log.push(format!("{} {what}", ctx.tick));
            }
        };
        for action in ["jump", "left"] {
            note(input.pressed(action), format!("+{action}"));
            note(input.released(action), format!("-{action}"));
        }
        note(input.interrupted(), "interrupt".into());
        note(input.pointer_moved(), format!("{}", input.pointer()));
        note(input.wheel() != 0.0, format!("wheel {}", input.wheel()));
        note(
            input.right_stick() != Vec2::ZERO,
            format!("stick {}", input.right_stick()),
        );
        note(!input.typed().is_empty(), input.typed().into());
        note(input.button().is_some(), format!("{:?}", input.button()));
        if input.held("jump") {
            self.held += 1;
        }
        if self.listens {
            input.listen();
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn state(&self) -> Value {
        json!({ "log": self.log })
    }
}

fn probe(args: &[&str]) -> Result<Harness<Probe>> {
    let app = App::new("Probe").action(
        "jump",
        &[Button::Space, Button::MouseLeft, Button::PadSouth],
    );
    Harness::new(app.args(args), |_| Ok(Probe::default()))
}

fn replayed(text: &str) -> Result<Value> {
    let mut game = probe(&["--replay", &Folder::new().write("test.replay", text)])?;
    game.run_to_end()?;
    Ok(game.state())
}

#[test]
fn a_tap_shorter_than_a_frame_is_seen_by_exactly_one_tick() {
    for frame_ms in [1, 7, 16, 33, 80] {
        let mut game = probe(&[]).unwrap();
        game.send(Down(Button::Space)).send(Up(Button::Space));
        for _ in 0..100 {
            game.frame(Duration::from_millis(frame_ms));
        }
        assert_eq!(game.state()["log"], json!(["0 +jump", "1 -jump"]));
        assert_eq!(game.game().held, 1);
    }
}

#[test]
fn two_taps_in_one_frame_are_two_presses() {
    let mut game = probe(&[]).unwrap();
    for _ in 0..2 {
        game.send(Down(Button::Space)).send(Up(Button::Space));
    }
    game.step(4);
    assert_eq!(
        game.game().log,
        ["0 +jump", "1 +jump", "1 -jump", "2 -jump"]
    );
}

#[test]
fn an_action_is_held_until_its_last_button_is_let_go() {
    let mut game = probe(&[]).unwrap();
    game.send(Down(Button::Space)).step(1);
    game.send(Down(Button::MouseLeft))
        .send(Up(Button::Space))
        .step(2);
    game.send(Up(Button::MouseLeft)).step(1);
    assert_eq!(game.game().log, ["0 +jump", "3 -jump"]);
}

#[test]
fn losing_focus_lets_go_and_interrupts_but_not_at_launch() {
    let mut game = probe(&[]).unwrap();
    game.send(Focus(false)).step(1);
    game.send(Focus(true)).send(Down(Button::A)).step(1);
    game.send(Focus(false)).step(1);
    game.send(Up(Button::A)).step(1);
    assert_eq!(game.game().log, ["1 +left", "2 -left", "2 interrupt"]);
}

#[test]
fn a_pad_that_is_unplugged_lets_go_and_works_again_when_it_is_back() {
    let mut game = probe(&[]).unwrap();
    game.send(Down(Button::PadSouth))
        .send(LeftStick(vec2(-0.9, 0.0)))
        .step(1);
    game.send(LeftStick(vec2(-0.4, 0.0))).step(1);
    assert_eq!(game.context().input.prompt("jump"), "A");
    game.send(Unplugged).step(1);
    game.send(Down(Button::PadSouth)).step(1);
    assert_eq!(
        game.game().log,
        [
            "0 +jump",
            "0 +left",
            "2 -jump",
            "2 -left",
            "2 interrupt",
            "3 +jump"
        ]
    );
    game.send(Down(Button::Q));
    assert_eq!(game.context().input.prompt("jump"), "Space");
}

#[test]
fn a_recording_carries_every_kind_of_input() {
    let folder = Folder::new();
    let mut live = probe(&["--record", &folder.path("a.replay")]).unwrap();
    live.send(Focus(true))
        .send(Down(Button::Space))
        .send(Pointer(vec2(0.1, -7.25)))
        .send(Wheel(2.0))
        .step(3);
    live.send(RightStick(vec2(0.3, 1.0 / 3.0))).step(1);
    live.send(Unplugged);
    live.game_mut().listens = true;
    live.step(1);
    live.send(Text("é \"#\n".into()))
        .send(Down(Button::Q))
        .step(40);
    live.finish().unwrap();
    assert_eq!(live.game().log.len(), 7);
    assert_eq!(replayed(&folder.read("a.replay")).unwrap(), live.state());
}

#[test]
fn a_replay_takes_no_live_input_and_ticks_may_run_past_its_end() {
    let folder = Folder::new();
    let replay = folder.write("a.replay", "# only a comment");
    let mut game = probe(&["--replay", &replay, "--ticks", "9"]).unwrap();
    game.send(Focus(true))
        .send(Down(Button::Space))
        .send(Focus(false))
        .run_to_end()
        .unwrap();
    assert_eq!(game.state(), json!({ "log": [], "tick": 9 }));
}

#[test]
fn a_replay_as_people_save_it_is_the_same_replay() {
    let clean = "# jump\n2 +jump\n5 -jump\n7 pointer 1 2\n";
    let expected = json!({ "log": ["2 +jump", "5 -jump", "7 [1, 2]"], "tick": 8 });
    let typed = "\t7  POINTER 1.0\t2 # last\n002 +Jump\n  5 -JUMP  ".to_owned();
    let mut texts = as_people_save(clean).to_vec();
    texts.push(typed);
    texts.push(clean.replace('\n', "\r"));
    for text in texts {
        assert_eq!(replayed(&text).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn a_bad_replay_names_its_file_line_and_cause() {
    let faults = [
        ("1 +jmup", "jmup"),
        ("ten +jump", "ten"),
        ("-3 +jump", "-3"),
        ("4 jump", "+action"),
        ("4", "+action"),
        ("4 pointer 1", "number"),
        ("4 pointer NaN 1", "finite"),
        ("shortfuse-replay 99", "newer"),
        ("4 text \"open", "quoted"),
    ];
    for (line, cause) in faults {
        assert_says(
            &error_of(replayed(&format!("# fine\n{line}\n"))),
            &["test.replay:2:", cause],
        );
    }
}

#[test]
fn bad_flags_are_refused_by_name() {
    for args in [
        &["--sede", "1"][..],
        &["--seed", "x"],
        &["--ticks"],
        &["--window", "0x5"],
    ] {
        assert_says(&error_of(probe(args)), &[args[0]]);
    }
    assert_says(&error_of(probe(&[]).unwrap().run_to_end()), &["--ticks"]);
}

#[test]
fn a_stick_has_a_round_dead_zone_and_pads_do_nothing_in_the_background() {
    let mut game = Harness::new(App::new("Pad"), |_| Ok(())).unwrap();
    let mut read = |tilt| {
        game.send(LeftStick(tilt)).step(1);
        game.context().input.left_stick()
    };
    assert_eq!(read(vec2(0.14, -0.14)), Vec2::ZERO);
    assert_eq!(read(vec2(0.9, 0.1)), vec2(0.9, 0.1));
    assert!(read(vec2(0.0, 0.3)).abs_diff_eq(vec2(0.0, 0.2), 1e-6));

    game.send(Focus(true))
        .send(Focus(false))
        .send(Down(Button::PadSouth))
        .send(LeftStick(Vec2::X))
        .step(1);
    let input = &game.context().input;
    assert!(!input.held("menu_accept"));
    assert!(!input.held("right"));
    assert_eq!(input.left_stick(), Vec2::ZERO);
    game.send(Up(Button::PadSouth))
        .send(Focus(true))
        .send(Down(Button::PadSouth))
        .step(1);
    assert!(game.context().input.pressed("menu_accept"));
}

#[test]
fn an_interruption_waits_to_be_asked_about_until_the_next_press() {
    let mut game = Harness::new(App::new("Wait"), |_| Ok(())).unwrap();
    game.send(Unplugged).step(20);
    assert!(game.context().input.interrupted());
    game.step(1);
    assert!(!game.context().input.interrupted());
    game.send(Unplugged).step(20).tap("left");
    assert!(!game.context().input.interrupted());
}
