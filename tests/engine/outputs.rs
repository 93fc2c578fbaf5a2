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
        let (status, ..) = headless(&[&outputs[..], cause].concat());
        assert_eq!(status, Some(1));
    }
    #[cfg(target_os = "linux")]
    {
        let mut game = program("bomb-massacre");
        game.args(outputs)
            .args(["--data-dir", &Folder::new().path("")])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        let (status, ..) = run(&mut game);
        assert_eq!(status, Some(1));
    }
    assert_eq!(names.map(|name| folder.read(name)), ["earlier"; 4]);
    let entries_in = |name| std::fs::read_dir(folder.path(name)).unwrap().count();
    assert_eq!(entries_in(""), 3);
    assert_eq!(entries_in("profile"), 2);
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
            assert_eq!(status, Some(1), "{flag} {name}");
            assert_eq!(
                std::fs::read(folder.path(name)).unwrap(),
                before,
                "{flag} {name}"
            );
            assert_says(&err, &[flag, "reads it"]);
        }
    }
    let both = folder.path("both");
    let (_, _, err) = headless(&["--ticks", "1", "--record", &both, "--state", &both]);
    assert_says(&err, &["--record and --state"]);
    let tiles = folder.path("tiles.png");
    let (_, _, err) = run(program("shortfuse").args(["map", &level, "--png", &tiles]));
    assert_says(&err, &["reads it"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for flag in ["--screenshot", "--state", "--record"] {
        let (status, _, err) = headless(&["--ticks", "1", flag, "/dev/full"]);
        assert_eq!(status, Some(1), "{flag}: {err}");
        assert!(err.contains("No space"), "{flag}: {err}");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_sigterm_finish_a_capture_and_compare_refuses_one_that_was_killed() {
    use crate::support::{Running, wait_for, wait_until};
    let folder = Folder::new();
    for signal in ["INT", "TERM", "KILL"] {
        let profile = folder.path("profile");
        let replay = folder.path(signal);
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
        wait_until("some frames", || folder.read(signal).contains("60 hash"));
        let kill = format!("kill -{signal} {}", game.0.id());
        run(std::process::Command::new("sh").args(["-c", &kill]));
        let status = wait_for("the end", || game.0.try_wait().unwrap());
        let (compared, _, err) = run(program("shortfuse").args(["compare", &profile, &profile]));
        assert!(folder.json("profile/trace.json").is_object());
        if signal == "KILL" {
            assert_eq!(compared, Some(1), "{err}");
            assert!(err.contains("didn't finish"), "{err}");
        } else {
            let frames = &folder.json("profile/summary.json")["frames"];
            assert!(status.success());
            assert_eq!(compared, Some(0));
            assert!(folder.read(signal).ends_with(&format!("\n{frames} end\n")));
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
    let build = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    assert_eq!(folder.json("summary.json")["build"], build);
}

#[derive(Default)]
struct PressLog {
    presses: Vec<String>,
}

const ODD_ACTIONS: [&str; 3] = ["Fire Left", "slot#1", "say \"hi\""];

impl Game for PressLog {
    fn update(&mut self, ctx: &mut Context) {
        for action in ODD_ACTIONS {
            if ctx.input.pressed(action) {
                let level = ctx.flag("Level");
                let my_flag = ctx.flag("my flag");
                self.presses.push(format!("{action} {level:?} {my_flag:?}"));
            }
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
        Harness::new(app, |_| Ok(PressLog::default())).unwrap()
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
    replayed.step(99);
    assert_eq!(replayed.game().presses.len(), 3);
    assert_eq!(replayed.game().presses, live.game().presses);

    let mut older = start(&[
        "--replay",
        &folder.write("older.replay", "flag level 5\n0 +Fire Left\n1 -Fire Left"),
    ]);
    older.step(9);
    assert_eq!(older.game().presses, ["Fire Left Some(\"5\") None"]);
}
