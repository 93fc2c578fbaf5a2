//! The monkey and `--verify` find what was planted for them.

use crate::support::{Folder, assert_says, error_of, program, run};
use shortfuse::prelude::*;
use std::{
    cell::Cell,
    collections::HashSet,
    time::{Instant, SystemTime},
};

/// Panics at a jump while the door is open, which takes two knocks.
#[derive(Default)]
struct Door {
    knocks: u32,
    steps: i32,
}

impl Game for Door {
    fn update(&mut self, ctx: &mut Context) {
        self.knocks += u32::from(ctx.input.pressed("knock"));
        self.steps += ctx.input.axis("left", "right") as i32;
        if ctx.input.pressed("menu_back") {
            ctx.quit();
        }
        let is_armed = ctx.flag("armed") == Some("update");
        assert!(
            !(is_armed && self.knocks >= 2 && ctx.input.key_pressed(Button::J)),
            "jumped through the door"
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        assert!(
            canvas.size().x != 99.0 || self.knocks < 3,
            "no picture of that"
        );
    }
}

fn door(app: App) -> Harness<Door> {
    Harness::new(
        app.action("knock", &[Button::K]).flag("armed", "WHERE", ""),
        |_| Ok(Door::default()),
    )
    .unwrap()
}

fn replay_in(error: &str) -> &str {
    error.split_once("leads there:\n").unwrap().1
}

fn input_in(error: &str) -> Vec<&str> {
    replay_in(error)
        .lines()
        .filter(|line| line.starts_with(|sign: char| sign.is_ascii_digit()))
        .collect()
}

#[test]
fn the_monkey_shrinks_a_panic_to_the_presses_that_it_takes() {
    for seed in ["1", "2", "3"] {
        let app = App::new("Door").args(["--armed", "update", "--seed", seed]);
        let error = error_of(door(app).monkey(10, 3600, |_| {}));
        assert_says(&error, &["monkey.rs", "jumped through the door"]);
        let input = input_in(&error);
        assert!(input.len() <= 5, "{error}");
        assert!(
            input.last().is_some_and(|end| end.len() == "4 end".len()),
            "{error}"
        );

        let folder = Folder::new();
        let replay = folder.write("a.replay", replay_in(&error));
        let again = std::panic::catch_unwind(|| {
            door(App::new("Door").args(["--replay", &replay])).run_to_end()
        });
        assert!(again.is_err());
    }
}

#[test]
fn it_holds_a_game_to_its_own_rules_draws_it_and_passes_one_that_is_sound() {
    let error = error_of(door(App::new("Door")).monkey(10, 3600, |door| assert!(door.steps < 20)));
    assert_eq!(input_in(&error), ["0 +right", "20 end"]);
    let error = error_of(door(App::new("Door").resolution(99, 99)).monkey(10, 3600, |_| {}));
    assert_says(&error, &["in `draw`", "no picture of that"]);

    // Though it quits again and again, it gets all of its ticks.
    let ticks = Cell::new(0);
    door(App::new("Door"))
        .monkey(3, 1000, |_| ticks.set(ticks.get() + 1))
        .unwrap();
    assert_eq!(ticks.get(), 3000);
}

#[test]
fn the_flags_write_what_they_find_and_exit_with_1() {
    let folder = Folder::new();
    let file = folder.path("found.replay");
    let stranger = |args: &[&str]| run(program("examples/stranger").args(args));
    let (status, _, messages) = stranger(&["--monkey", "2", "--panic", "yes", "--record", &file]);
    assert_eq!(status, Some(1));
    assert_says(
        &messages,
        &["on tick 0", "the stranger gave up", "found.replay"],
    );
    assert_eq!(stranger(&["--headless", "--replay", &file]).0, Some(101));

    let (status, out, _) = stranger(&[
        "--verify",
        "--replay",
        &folder.write("calm.replay", "50 end"),
    ]);
    assert_eq!(status, Some(0));
    assert_says(&out, &["agree on all 50 ticks"]);
}

#[test]
fn verify_names_the_tick_and_the_key_of_each_thing_that_does_not_repeat() {
    struct Fickle {
        read: fn(&Self) -> Value,
        born: Instant,
        draws: Cell<u32>,
        seen: Value,
    }
    impl Game for Fickle {
        fn update(&mut self, ctx: &mut Context) {
            if ctx.tick == 41 {
                self.seen = (self.read)(self);
            }
        }
        fn draw(&self, _: &mut Canvas) {
            self.draws.set(self.draws.get() + 1);
        }
        fn state(&self) -> Value {
            json!({ "calm": 1, "world": { "seen": self.seen } })
        }
    }
    type Reading = fn(&Fickle) -> Value;
    let faults: [(Reading, &str); 4] = [
        (|_| json!((0..50).collect::<HashSet<u32>>()), "`world.seen["),
        (
            |fickle| json!(fickle.born.elapsed().as_secs()),
            "`world.seen` is",
        ),
        (
            |_| json!(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()),
            "`world.seen` is",
        ),
        (|fickle| json!(fickle.draws.get()), "`world.seen` is"),
    ];
    let folder = Folder::new();
    let replay = folder.write("a.replay", "100 end");
    for (read, key) in faults {
        let load = move |_: &mut Context| {
            Ok(Fickle {
                read,
                born: Instant::now(),
                draws: Cell::new(0),
                seen: Value::Null,
            })
        };
        let error = error_of(Harness::verify(
            App::new("Fickle").args(["--replay", &replay]),
            load,
        ));
        assert_says(&error, &["tick 42", key]);
    }
    let error = error_of(Harness::verify(
        App::new("Blank").args(["--replay", &replay]),
        |_| Ok(()),
    ));
    assert_says(&error, &["nothing to compare"]);
}
