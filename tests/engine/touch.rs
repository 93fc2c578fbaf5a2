//! Fingers, and the stick and buttons on a touch screen.

use crate::support::Folder;
use DeviceEvent::*;
use shortfuse::prelude::*;

#[derive(Default)]
struct Phone {
    has_controls: bool,
    log: Vec<String>,
    at: Vec2,
    finger_travel: f32,
}

impl Game for Phone {
    fn update(&mut self, ctx: &mut Context) {
        if self.has_controls {
            ctx.input
                .touch_controls(&["jump", "fire"])
                .small(&["pause"]);
        }
        for action in ["click", "shoot", "jump", "fire", "pause"] {
            if ctx.input.pressed(action) {
                self.log.push(action.to_owned());
            }
        }
        self.at += ctx.input.movement();
        for finger in ctx.input.fingers() {
            self.finger_travel += finger.at.distance(finger.previous);
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn state(&self) -> Value {
        json!([self.log, self.at, self.finger_travel])
    }
}

fn phone(has_controls: bool, args: &[&str]) -> Harness<Phone> {
    let app = App::new("Phone")
        .resolution(320, 180)
        .action("shoot", &[Button::MouseLeft])
        .action("jump", &[Button::Space])
        .action("fire", &[Button::F])
        .action("pause", &[Button::P]);
    Harness::new(app.args(args), move |_| {
        Ok(Phone {
            has_controls,
            ..Phone::default()
        })
    })
    .unwrap()
}

#[test]
fn a_tap_is_a_click_and_further_fingers_are_only_fingers() {
    let mut game = phone(false, &[]);
    game.send(Touch(4, vec2(10.0, 150.0)))
        .send(Touch(9, vec2(50.0, 60.0)))
        .step(1);
    game.send(Touch(9, vec2(53.0, 64.0))).send(Lift(4)).step(1);
    assert_eq!(game.game().log, ["click", "shoot"]);
    assert_eq!(game.game().finger_travel, 5.0);
    let input = &game.context().input;
    assert_eq!(input.pointer(), vec2(10.0, 150.0));
    assert!(input.released("click") && input.is_touch());
    let [first, second] = input.fingers() else {
        panic!("{:?}", input.fingers())
    };
    assert!(first.released && !second.released);
    assert_eq!(second.start, vec2(50.0, 60.0));
    assert_eq!(game.step(1).context().input.fingers().len(), 1);
}

#[test]
fn a_tap_within_one_frame_is_down_for_a_tick() {
    let mut game = phone(false, &[]);
    game.send(Touch(0, Vec2::ONE)).send(Lift(0)).step(1);
    let finger = game.context().input.fingers()[0];
    assert!(finger.pressed && !finger.released);
    assert!(game.step(1).context().input.fingers()[0].released);
}

#[test]
fn one_thumb_steers_while_the_other_slides_between_buttons() {
    let mut game = phone(true, &[]);
    game.step(1);
    let [jump, fire] =
        ["jump", "fire"].map(|action| game.context().input.touch_button(action).unwrap());
    game.send(Touch(0, vec2(60.0, 130.0)))
        .send(Touch(0, vec2(200.0, 130.0)));
    game.send(Touch(1, jump))
        .step(2)
        .send(Touch(1, fire))
        .step(2);
    assert!(game.game().at.abs_diff_eq(vec2(4.0, 0.0), 1e-4));
    assert_eq!(game.game().log, ["jump", "fire"]);
    let input = &game.context().input;
    assert!(input.held("right") && input.held("fire") && !input.held("jump"));
    assert_eq!(
        [input.prompt("jump"), input.prompt("shoot")],
        ["Jump", "Tap"]
    );

    // The stick came along, so left is a short way back.
    game.send(Touch(0, vec2(155.0, 130.0))).step(1);
    assert!(game.context().input.held("left"));
    game.touch(vec2(160.0, 20.0));
    assert_eq!(game.game().log[2..], ["click", "shoot"]);

    game.send(Focus(false)).step(1);
    let input = &game.context().input;
    assert!(!input.held("fire") && input.movement() == Vec2::ZERO);
}

#[test]
fn no_two_buttons_overlap_or_leave_the_window() {
    const ACTIONS: [&str; 5] = ["a", "b", "c", "d", "e"];
    for window in ["800x360", "360x800", "500x500"] {
        let app = ACTIONS
            .iter()
            .fold(App::new("Many"), |app, action| app.action(action, &[]));
        let mut game = Harness::new(app.args(["--window", window]), |_| Ok(())).unwrap();
        let ctx = game.step(1).context();
        ctx.input.touch_controls(&ACTIONS);
        let centers = ACTIONS.map(|action| ctx.input.touch_button(action).unwrap());
        let radius = ctx.screen.min_element() / 10.0;
        for (index, center) in centers.iter().enumerate() {
            assert!(
                Rect::at(Vec2::ZERO, ctx.screen)
                    .grown(-radius)
                    .contains(*center),
                "{window}"
            );
            assert!(
                centers[..index]
                    .iter()
                    .all(|other| other.distance(*center) > 2.0 * radius),
                "{window}"
            );
        }
    }
}

#[test]
fn the_controls_show_only_after_a_touch_and_while_the_game_asks() {
    let mut game = phone(true, &["--window", "640x480"]);
    let is_blank = |game: &mut Harness<Phone>| {
        let picture = game.step(1).picture().unwrap();
        picture.pixels().all(|pixel| pixel.0[..3] == [0; 3])
    };
    assert!(is_blank(&mut game));
    assert!(!is_blank(game.touch(vec2(160.0, 20.0))));
    assert!(is_blank(game.send(Down(Button::F))));
    game.game_mut().has_controls = false;
    assert!(is_blank(game.touch(vec2(160.0, 20.0))));
}

#[test]
fn any_touching_replays_exactly_in_a_window_of_another_shape() {
    for seed in 0..20 {
        let folder = Folder::new();
        let file = folder.path("a.replay");
        let mut live = phone(true, &["--record", &file, "--window", "400x300"]);
        let mut rng = Rng::new(seed);
        for _ in 0..400 {
            let finger = rng.int(0..14) as u64;
            let at = vec2(rng.range(0.0..320.0), rng.range(-30.0..210.0));
            live.send(if rng.chance(0.6) {
                Touch(finger, at)
            } else {
                Lift(finger)
            });
            live.step(rng.int(0..2) as u64);
        }
        live.send(Focus(false)).step(30).finish().unwrap();
        assert!(live.context().input.fingers().is_empty(), "{seed}");
        assert!(live.game().finger_travel > 0.0, "{seed}");
        assert_eq!(
            phone(true, &["--replay", &file]).step(u64::MAX).state(),
            live.state(),
            "{seed}"
        );
    }
}
