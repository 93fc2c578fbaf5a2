//! A run's output files replace nothing before they are whole, and nothing that the run reads.

use crate::support::{Folder, assert_says, game::write_level, program, repo, run};
use shortfuse::prelude::*;

fn headless(args: &[&str]) -> (Option<i32>, String, String) {
    run(program("bomb-massacre")
        .args(["--headless", "--window", "64x36"])
        .args(args))
}

#[test]
fn a_run_that_fails_to_start_leaves_its_outputs_as_they_were() {
    let folder = Folder::new();
    let names = [
        "a.replay",
        "state.json",
        "profile/trace.json",
        "profile/summary.json",
    ];
    let [replay, state, ..] = names.map(|name| folder.write(name, "earlier"));
    let outputs = [
        "--record",
        &replay,
        "--state",
        &state,
        "--profile",
        &folder.path("profile"),
    ];
    // One has no end, and the other no such level.
    for cause in [&[][..], &["--ticks", "9", "--level", "99"]] {
        assert_eq!(headless(&[&outputs[..], cause].concat()).0, Some(1));
    }
    #[cfg(target_os = "linux")]
    {
        let mut game = program("bomb-massacre");
        game.args(outputs)
            .args(["--data-dir", &Folder::new().path("")])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        assert_eq!(run(&mut game).0, Some(1));
    }
    assert_eq!(names.map(|name| folder.read(name)), ["earlier"; 4]);
    assert_eq!(
        ["", "profile"].map(|name| std::fs::read_dir(folder.path(name)).unwrap().count()),
        [3, 2]
    );
}

#[test]
fn a_run_never_replaces_a_file_that_it_reads() {
    let folder = Folder::new();
    let replay = folder.write("a.replay", "1 +right\n200 end\n");
    let level = write_level(&folder, &["S..", "###"], "");
    folder.write("data/settings.json", r#"{ "version": 1, "data": {} }"#);
    let reads = [
        "--replay",
        &replay,
        "--level",
        &level,
        "--data-dir",
        &folder.path("data"),
        "--ticks",
        "100",
    ];
    for flag in ["--record", "--state", "--screenshot"] {
        for name in [
            "a.replay",
            "data/../test.tmx",
            "tiles.png",
            "data/settings.json",
        ] {
            let before = std::fs::read(folder.path(name)).unwrap();
            let (status, _, err) = headless(&[&reads[..], &[flag, &folder.path(name)]].concat());
            assert_eq!(
                (status, std::fs::read(folder.path(name)).unwrap()),
                (Some(1), before),
                "{flag} {name}"
            );
            assert_says(&err, &[flag, "reads it"]);
        }
    }
    let both = folder.path("both");
    assert_says(
        &headless(&["--ticks", "1", "--record", &both, "--state", &both]).2,
        &["--record and --state"],
    );
    let tiles = folder.path("tiles.png");
    assert_says(
        &run(program("shortfuse").args(["map", &level, "--png", &tiles])).2,
        &["reads it"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for flag in ["--screenshot", "--state", "--record"] {
        let (status, _, err) = headless(&["--ticks", "1", flag, "/dev/full"]);
        assert!(
            status == Some(1) && err.contains("No space"),
            "{flag}: {err}"
        );
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_sigterm_finish_a_capture_and_compare_refuses_one_that_was_killed() {
    use crate::support::{Running, wait_for};
    let folder = Folder::new();
    for signal in ["INT", "TERM", "KILL"] {
        let (profile, replay) = (folder.path("profile"), folder.path(signal));
        let args = [
            "--headless",
            "--window",
            "64x36",
            "--ticks",
            "99999999",
            "--profile",
            &profile,
            "--record",
            &replay,
        ];
        let mut game = Running::start(program("bomb-massacre").args(args));
        wait_for("some frames", || {
            folder.read(signal).contains("60 hash").then_some(())
        });
        run(std::process::Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", game.0.id())]));
        let status = wait_for("the end", || game.0.try_wait().unwrap());
        let (compared, _, err) = run(program("shortfuse").args(["compare", &profile, &profile]));
        assert!(folder.json("profile/trace.json").is_object());
        if signal == "KILL" {
            assert!(
                compared == Some(1) && err.contains("didn't finish"),
                "{err}"
            );
        } else {
            let frames = &folder.json("profile/summary.json")["frames"];
            assert!(
                status.success()
                    && compared == Some(0)
                    && folder.read(signal).ends_with(&format!("\n{frames} end\n"))
            );
        }
    }
}

#[test]
fn a_profile_names_the_games_build() {
    let folder = Folder::new();
    headless(&[
        "--ticks",
        "1",
        "--profile",
        &folder.path(""),
        "--replay",
        &repo("tests/replays/trapdoor.replay"),
    ]);
    assert_eq!(
        folder.json("summary.json")["build"],
        if cfg!(debug_assertions) {
            "debug"
        } else {
            "release"
        }
    );
}

#[derive(Default)]
struct Counter(Vec<String>);

const ODD_ACTIONS: [&str; 3] = ["Fire Left", "slot#1", "say \"hi\""];

impl Game for Counter {
    fn update(&mut self, ctx: &mut Context) {
        for action in ODD_ACTIONS
            .into_iter()
            .filter(|action| ctx.input.pressed(action))
        {
            self.0.push(format!(
                "{action} {:?} {:?}",
                ctx.flag("Level"),
                ctx.flag("my flag")
            ));
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn any_name_of_a_flag_or_action_replays() {
    let start = |args: &[&str]| {
        let mut app = App::new("Odd")
            .flag("Level", "N", "")
            .flag("my flag", "N", "")
            .args(args);
        for action in ODD_ACTIONS {
            app = app.action(action, &[]);
        }
        Harness::new(app, |_| Ok(Counter::default())).unwrap()
    };
    let folder = Folder::new();
    let mut live = start(&[
        "--record",
        &folder.path("a.replay"),
        "--Level",
        "3",
        "--my flag",
        "4",
    ]);
    for action in ODD_ACTIONS {
        live.tap(action).step(1);
    }
    live.finish().unwrap();
    let mut replayed = start(&["--replay", &folder.path("a.replay")]);
    assert_eq!(
        (replayed.step(99).game().0.len(), &replayed.game().0),
        (3, &live.game().0)
    );

    let mut older = start(&[
        "--replay",
        &folder.write("older.replay", "flag level 5\n0 +Fire Left\n1 -Fire Left"),
    ]);
    assert_eq!(older.step(9).game().0, ["Fire Left Some(\"5\") None"]);
}
