//! Several players: joining, their own devices and bindings, and replays of them.

use crate::support::{Folder, assert_says, error_of};
use Button::*;
use DeviceEvent::*;
use shortfuse::{Rumble, prelude::*};

/// Notes what each player does.
#[derive(Default)]
struct Couch {
    log: Vec<String>,
    travel: [Vec2; 4],
    is_full: bool,
    options: Option<OptionsScreen>,
}

impl Game for Couch {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(options) = &mut self.options {
            options.update(ctx);
        }
        if !self.is_full {
            ctx.input.allow_joining();
        }
        let mut leaver = None;
        for player in ctx.input.players() {
            let number = player.number();
            if player.just_joined() {
                self.log.push(format!("{number} joins"));
            }
            if player.pressed("jump") {
                self.log.push(format!("{number} jumps"));
            }
            if player.pressed("leave") {
                leaver = Some(number);
            }
            self.travel[number] += player.movement() + Vec2::Y * player.right_trigger();
            if player.is_unplugged() {
                self.travel[number].y -= 1.0;
            }
        }
        if let Some(number) = leaver {
            ctx.input.remove_player(number);
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn state(&self) -> Value {
        json!({ "log": self.log, "travel": self.travel })
    }
}

fn app() -> App {
    App::new("Couch")
        .action("jump", &[Space, PadSouth])
        .action("leave", &[Q, PadSelect])
        .players(4)
        .keyboard_part(&[("left", A), ("right", D), ("jump", W)])
        .keyboard_part(&[
            ("left", ArrowLeft),
            ("right", ArrowRight),
            ("jump", ArrowUp),
        ])
}

fn couch(args: &[&str]) -> Harness<Couch> {
    Harness::new(app().args(args), |_| Ok(Couch::default())).unwrap()
}

fn tap(game: &mut Harness<Couch>, pad: usize, button: Button) {
    game.step(1)
        .send_from(pad, Down(button))
        .send_from(pad, Up(button))
        .step(2);
}

#[test]
fn pads_and_parts_of_the_keyboard_join_in_turn_and_keep_apart() {
    let mut game = couch(&[]);
    for (pad, button) in [
        (7, PadSouth),
        (0, ArrowUp),
        (0, Space),
        (0, W),
        (3, PadEast),
        (3, PadSouth),
        (9, PadSouth),
    ] {
        tap(&mut game, pad, button);
    }
    assert_eq!(
        game.game().log,
        ["0 joins", "1 joins", "2 joins", "3 joins"]
    );

    game.send(Down(A)).send(Down(ArrowRight));
    game.send_from(7, LeftStick(vec2(0.0, 0.5)))
        .send_from(3, RightTrigger(0.25))
        .send_from(9, LeftStick(Vec2::X));
    game.step(4);
    assert_eq!(
        game.game().travel,
        [
            vec2(0.0, 2.0),
            vec2(4.0, 0.0),
            vec2(-4.0, 0.0),
            vec2(0.0, 1.0)
        ]
    );
    let input = &game.context().input;
    assert!(
        input.held("left") && input.held("right"),
        "anyone's input has all of theirs"
    );
    assert_eq!(
        [0, 1, 2].map(|number| input.player(number).prompt("jump")),
        ["A", "↑", "W"]
    );
    assert_eq!(input.player(2).prompt("leave"), "Q");
}

#[test]
fn a_pad_comes_back_to_its_player_or_another_takes_its_place() {
    let mut game = couch(&[]);
    tap(&mut game, 1, PadSouth);
    tap(&mut game, 2, PadSouth);
    game.game_mut().is_full = true;
    game.send_from(1, Down(PadLeft))
        .send_from(2, Down(PadLeft))
        .step(1);
    game.send_from(1, Unplugged).step(1);
    let input = &game.context().input;
    assert!(input.player(0).is_unplugged() && !input.player(0).held("left"));
    assert!(input.player(1).held("left") && input.interrupted());

    game.send_from(2, Unplugged).send_from(2, Plugged).step(1);
    assert!(!game.context().input.player(1).is_unplugged());
    for pad in [5, 5, 2, 6] {
        tap(&mut game, pad, PadSouth);
    }
    assert_eq!(game.game().log[2..], ["0 jumps", "1 jumps"]);

    game.context().input.rumble_player(0, 2.0, 0.25);
    game.context().input.rumble_player(3, 1.0, 0.25);
    assert_eq!(
        game.context().input.rumbles(),
        [Rumble {
            pad: 5,
            strength: 1.0,
            seconds: 0.25
        }]
    );
}

#[test]
fn a_number_that_was_freed_goes_to_the_next_who_joins_with_nothing_held() {
    let mut game = couch(&[]);
    tap(&mut game, 1, PadSouth);
    game.send_from(1, Down(PadLeft))
        .send_from(1, LeftStick(Vec2::Y));
    tap(&mut game, 1, PadSelect);
    tap(&mut game, 2, PadSouth);
    assert_eq!(game.context().input.player(0).movement(), Vec2::ZERO);
    game.send_from(2, Down(PadLeft))
        .send_from(1, Up(PadLeft))
        .step(2);
    assert!(game.context().input.player(0).held("left"));
}

#[test]
fn an_idle_pad_releases_nothing_that_another_holds() {
    let mut game = Harness::new(App::new("Solo"), |_| Ok(())).unwrap();
    game.send_from(0, LeftStick(Vec2::X))
        .send_from(1, LeftStick(Vec2::splat(0.03)));
    game.send_from(0, Down(PadSouth))
        .send_from(1, Down(PadSouth))
        .send_from(1, Up(PadSouth))
        .step(3);
    let input = &game.context().input;
    assert_eq!(input.left_stick(), Vec2::X);
    assert!(input.held("right") && input.held("menu_accept") && input.key_held(PadSouth));
}

#[test]
fn a_trigger_is_a_button_past_three_tenths_until_it_is_back_at_two() {
    let mut game = Harness::new(App::new("Car"), |_| Ok(())).unwrap();
    for (pull, is_down) in [(0.25, false), (0.5, true), (0.25, true), (0.1, false)] {
        let input = &game.send(LeftTrigger(pull)).step(2).context().input;
        assert_eq!(input.left_trigger(), pull);
        assert_eq!(input.key_held(PadLeftTrigger), is_down);
    }
    assert_eq!(
        game.send(LeftTrigger(f32::NAN))
            .step(1)
            .context()
            .input
            .left_trigger(),
        0.0
    );
}

#[test]
fn any_play_by_many_hands_replays_exactly() {
    let buttons = [
        A, D, W, ArrowLeft, ArrowUp, Space, PadSouth, PadLeft, PadSelect,
    ];
    for seed in 0..20 {
        let folder = Folder::new();
        let file = folder.path("a.replay");
        let mut live = couch(&["--record", &file]);
        let mut rng = Rng::new(seed);
        for _ in 0..600 {
            let button = buttons[rng.int(0..buttons.len() as i32) as usize];
            let event = match rng.int(0..20) {
                0 => Unplugged,
                1 => Plugged,
                2 => Focus(rng.chance(0.8)),
                3..6 => LeftStick(rng.direction() * rng.range(0.0..1.0)),
                6 => RightTrigger(rng.range(0.0..1.0)),
                7..13 => Down(button),
                _ => Up(button),
            };
            live.send_from(rng.int(0..5) as usize, event)
                .step(rng.int(0..2) as u64);
        }
        live.send(Focus(false)).step(30).finish().unwrap();
        assert!(live.game().log.len() > 4, "{seed}");
        assert!(!live.context().input.held("left"), "{seed}");
        assert_eq!(
            couch(&["--replay", &file]).step(u64::MAX).state(),
            live.state(),
            "{seed}"
        );
    }
}

#[test]
fn a_written_replay_and_a_test_can_act_as_a_player() {
    let file = |folder: &Folder, text| folder.write("a.replay", text);
    let folder = Folder::new();
    let mut game = couch(&[
        "--replay",
        &file(&folder, "0 player 1 join\n2 PLAYER 3 +jump -jump # quick"),
    ]);
    game.step(u64::MAX);
    let mut by_hand = couch(&[]);
    by_hand.join(1).step(2).press_as(3, "jump").step(1);
    assert_eq!(game.game().log, ["1 joins", "3 joins", "3 jumps"]);
    assert_eq!(game.state(), by_hand.state());

    let too_many = app().args(["--replay", &file(&folder, "0 player 4 join")]);
    assert_says(
        &error_of(Harness::new(too_many, |_| Ok(()))),
        &["a.replay:1", "room for 4"],
    );
    let recorded = couch(&[
        "--replay",
        &file(&folder, "shortfuse-replay 2\ngame Couch\n0 player 6 +jump"),
    ]);
    assert_says(&recorded.messages()[0], &["player 6"]);
}

#[test]
fn a_mistake_in_the_seating_is_named() {
    let faults = [
        (app().players(9), "limit of 8"),
        (app().keyboard_part(&[("jmup", J)]), "jmup"),
        (app().keyboard_part(&[("jump", W)]), "two parts have W"),
        (app().keyboard_part(&[("jump", PadSouth)]), "no key"),
        (app().players(0), "App::players"),
        (app().label("jmup", "Jump"), "App::label"),
    ];
    for (app, cause) in faults {
        assert_says(&error_of(Harness::new(app, |_| Ok(()))), &[cause]);
    }
}

#[test]
fn the_options_rebind_one_part_or_one_player_and_leave_the_others() {
    let rebind_jump = |rows_from_the_end: usize, button| {
        let mut game = couch(&[]);
        tap(&mut game, 1, PadSouth);
        tap(&mut game, 2, PadSouth);
        game.game_mut().options = Some(OptionsScreen::new(vec2(200.0, 0.0), 400.0, game.context()));
        game.step(1);
        for _ in 0..rows_from_the_end {
            game.tap("menu_up").step(1);
        }
        game.tap("menu_accept").step(1);
        for _ in 0..4 {
            game.tap("menu_down").step(1);
        }
        game.tap("menu_accept");
        tap(&mut game, 2, button);
        game
    };
    let mut game = rebind_jump(4, PadNorth);
    assert_eq!(
        game.context().settings.bindings["player 2/jump"],
        [PadNorth, Space]
    );
    let input = &game.context().input;
    assert_eq!(
        [0, 1].map(|number| input.player(number).prompt("jump")),
        ["A", "Y"]
    );

    assert_eq!(
        rebind_jump(6, K).context().settings.bindings["keyboard 2/jump"],
        [K]
    );
    let mut game = rebind_jump(6, W);
    assert!(game.context().settings.bindings.is_empty());
    assert_says(&game.messages()[0], &["Part 1", "W"]);
}

#[test]
fn an_action_has_a_label() {
    let app = app().label("jump", "Springen").action("fire_laser", &[F]);
    let mut game = Harness::new(app, |_| Ok(())).unwrap();
    let input = &game.context().input;
    assert_eq!(
        ["jump", "fire_laser"].map(|action| input.action_label(action)),
        ["Springen", "Fire laser"]
    );
}

#[test]
fn a_buffered_press_lasts_its_time_and_is_used_once() {
    for ticks_later in 0..9 {
        let mut buffer = PressBuffer::default();
        buffer.update(true, 0.1);
        for _ in 0..ticks_later {
            buffer.update(false, 0.1);
        }
        assert_eq!(buffer.is_fresh(), ticks_later == 0);
        assert_eq!(buffer.take(), ticks_later <= 6);
        assert!(!buffer.take());
    }
}
