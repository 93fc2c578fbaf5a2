//! The real game in a real window, with real key presses.

use crate::support::{
    Folder, Running, assert_says, game::*, program, read_frames, run, screen::Screen, wait_until,
};
use shortfuse::prelude::*;
use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const SMALL: [&str; 2] = ["--window", "480x270"];

fn launched(args: &[&str], env: &[(&str, &str)]) -> Screen {
    let mut screen = Screen::new();
    screen.launch(&[&SMALL, args].concat(), env);
    screen
}

#[test]
fn keys_make_a_crater_that_shows_and_the_recording_replays_to_the_same_state() {
    let mut screen = launched(&["--mode", "bomb"], &[]);
    let before = screen.picture();
    screen.keys("b");
    screen.ticks(30);
    screen.keys("b");
    screen.ticks(120);
    // Under the grass, where the throw lands.
    let after = screen.picture();
    let changed = before
        .enumerate_pixels()
        .filter(|(x, y, pixel)| (100..220).contains(x) && *y > 150 && after[(*x, *y)] != **pixel)
        .count();
    assert!(changed > 500, "{changed} pixels");
    screen.xdo("keydown d sleep 0.8 key space keyup d");
    screen.ticks(0);
    screen.close();

    let live = screen.folder.json("state.json");
    assert_ne!(
        live["terrain"],
        start(&["--mode", "bomb"]).unwrap().get("terrain")
    );
    let (_, out, err) = run(program("bomb-massacre").args([
        "--headless",
        "--state",
        "-",
        "--replay",
        &screen.folder.path("run.replay"),
    ]));
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), live);
    assert_eq!(err, "");
}

#[test]
fn the_drill_plays_by_keyboard() {
    let mut screen = launched(&["--mode", "drill", "--seed", "1"], &[]);
    screen.xdo("keydown Right keydown e");
    screen.ticks(60);
    screen.xdo("keyup Right keydown s key Shift_L");
    screen.ticks(30);
    screen.close();
    let state = screen.folder.json("state.json");
    assert!(number(&state["score"]) >= 100.0, "{state}");
    assert!(place(&state["player"]).min_element() > 2.0, "{state}");
    assert!(screen.events().contains(&"+dash".into()), "{state}");
}

#[test]
fn settings_and_progress_are_kept_from_one_start_to_the_next() {
    let assets = Folder::with_assets();
    let level = write_level(&assets, &["S..E", "####"], "");
    let level = assets.read(&level).replace("tiles.png", "../tiles.png");
    assets.write("levels/first-spark.tmx", level);
    let folder = assets.path("");
    let args = [SMALL, ["--assets", &folder]].concat();
    let mut screen = Screen::new();
    screen.launch(&args, &[]);
    // Options: less volume, and `right` on L. Then level select, and the first level.
    screen.keys(
        "Down Return Left Up Up Up Up Up Up Up Return Down Return l Escape Escape Up Return Return Return",
    );
    screen.xdo("keydown l");
    wait_until("the win", || {
        screen
            .folder
            .read("data/progress.json")
            .contains("first-spark")
    });
    screen.xdo("keyup l");
    screen.ticks(60);
    // The next level, its pause menu, and back out to Quit.
    screen.keys("Return Escape Up Return Escape Escape Up");
    screen.xdo("key Return");
    screen.expect_success();

    screen.launch(&args, &[]);
    screen.keys("l Return Return");
    screen.close();
    let state = screen.folder.json("state.json");
    assert_eq!(state["focus"], 1);
    assert_eq!(state["progress"]["levels"]["first-spark"]["medal"], "gold");
    assert!(screen.events().contains(&"+right".into()));
    assert_says(&screen.folder.read("run.replay"), &["\"volume\":0.7"]);
}

#[test]
fn it_survives_a_hundred_quick_resizes_the_smallest_window_and_being_hidden() {
    let mut screen = launched(&[], &[]);
    let mut rng = Rng::new(1);
    let sizes: Vec<_> = (0..100)
        .map(|_| {
            format!(
                "windowsize WINDOW {} {} sleep 0.01",
                rng.int(1..900),
                rng.int(1..700)
            )
        })
        .collect();
    for step in [
        &sizes.join(" "),
        "windowsize WINDOW 1 1",
        "windowunmap WINDOW",
        "windowmap WINDOW windowsize WINDOW 960 540",
    ] {
        screen.xdo(step);
        screen.ticks(0);
    }
    wait_until("the picture", || screen.lit() == 960 * 540);
}

#[test]
fn it_keeps_ticking_at_size_zero_and_draws_again_afterwards() {
    let mut screen = launched(&[], &[("SHORTFUSE_FAULTS", "zero")]);
    screen.ticks(150);
    let still = screen.picture();
    screen.ticks(0);
    assert!(
        screen.picture() == still,
        "the title moves, so nothing was drawn"
    );
    screen.xdo("windowsize WINDOW 960 540");
    wait_until("the picture", || screen.lit() == 960 * 540);
}

#[test]
fn the_mouse_is_exact_under_letterbox_at_any_scale_factor() {
    for factor in ["1", "1.5", "2"] {
        let mut screen = launched(
            &["--window", "1160x540"],
            &[("WINIT_X11_SCALE_FACTOR", factor)],
        );
        screen.xdo("mousemove --window WINDOW 580 342 click 1");
        screen.ticks(0);
        assert!(
            screen.events().contains(&"pointer 240 171".into()),
            "{:?}",
            screen.events()
        );
        screen.close();
        assert_eq!(screen.folder.json("state.json")["screen"], "Options");
    }
}

#[test]
fn f11_fills_the_monitor_and_is_remembered() {
    let mut screen = Screen::new();
    let _manager = Running::start(screen.on_display(Command::new("openbox").stderr(Stdio::null())));
    wait_until("the window manager", || {
        let (status, ..) = run(screen.on_display(Command::new("xdotool").arg("get_num_desktops")));
        status == Some(0)
    });
    screen.launch(&SMALL, &[]);
    screen.keys("F11");
    wait_until("fullscreen", || {
        let settings = screen.folder.read("data/settings.json");
        screen.lit() == 1280 * 720 && settings.contains("\"fullscreen\": true")
    });
    screen.launch(&SMALL, &[]);
    wait_until("fullscreen again", || {
        screen.xdo("getwindowgeometry WINDOW").contains("1280x720")
    });
    screen.keys("F11");
    wait_until("a window", || screen.lit() < 600 * 400);
}

#[test]
fn play_goes_on_after_a_bad_surface_and_a_lost_device_on_both_backends() {
    for backend in ["vulkan", "gl"] {
        let mut screen = launched(
            &["--mode", "bomb"],
            &[
                ("SHORTFUSE_FAULTS", "outdated,timeout,lost,device"),
                ("WGPU_BACKEND", backend),
            ],
        );
        wait_until("both losses", || {
            screen.folder.read("log").matches("opened again").count() == 2
        });
        screen.ticks(0);
        let before = screen.picture();
        screen.keys("Escape");
        assert_eq!(screen.lit(), 480 * 270);
        assert!(screen.picture() != before, "the pause menu is drawn");
    }
}

#[test]
fn focus_lost_with_a_key_held_lets_go_and_pauses_and_focus_back_presses_nothing() {
    let mut screen = launched(&["--mode", "bomb"], &[]);
    let root = screen.xdo("search --maxdepth 0 --name .*");
    for step in [
        "keydown Shift_L",
        &format!("windowfocus {}", root.trim()),
        "keydown Shift_R windowfocus WINDOW",
    ] {
        screen.xdo(step);
        screen.ticks(0);
    }
    let mut events = screen.events();
    events.retain(|event| !event.starts_with("pointer"));
    assert_eq!(events, ["+dash", "-dash", "interrupt"]);
}

#[test]
fn keys_are_places_on_a_french_keyboard_too() {
    let mut screen = Screen::new();
    // The server's first key press would put the layout back.
    screen.xdo("key Shift_L");
    let (status, ..) = run(screen.on_display(Command::new("setxkbmap").arg("fr")));
    assert_eq!(status, Some(0));
    screen.launch(&SMALL, &[]);
    screen.keys("z q");
    let mut presses = screen.events();
    presses.retain(|event| event.starts_with('+'));
    assert_eq!(presses, ["+up", "+left"]);

    screen.keys("comma");
    screen.close();
    let mut next_run = start(&["--data-dir", &screen.folder.path("data")]).unwrap();
    let input = &next_run.context().input;
    assert_eq!(input.prompt("up"), "Z");
    assert_eq!(input.prompt("left"), "Q");
    assert_eq!(input.label(Button::M), ",");
}

#[test]
fn a_ten_second_stall_is_not_caught_up() {
    let mut screen = Screen::new();
    let profile = screen.folder.path("profile");
    screen.launch(&[&SMALL[..], &["--profile", &profile]].concat(), &[]);
    let id = screen.game.as_ref().unwrap().0.id();
    let stall = format!("kill -STOP {id}; sleep 10; kill -CONT {id}");
    let (status, ..) = run(Command::new("sh").args(["-c", &stall]));
    assert_eq!(status, Some(0));
    screen.ticks(30);
    screen.close();
    let frames = read_frames(&screen.folder);
    let stalled = frames.iter().position(|frame| frame.ms > 9000.0).unwrap();
    let later = &frames[stalled + 1..];
    assert_eq!(later[0].ticks, 1);
    let ms: f64 = later.iter().map(|frame| frame.ms).sum();
    let ticks: u32 = later.iter().map(|frame| frame.ticks).sum();
    assert!(
        f64::from(ticks) <= ms * 0.06 + 2.0,
        "{ticks} ticks in {ms} ms"
    );
}

#[test]
fn a_saved_image_shows_in_the_running_game() {
    let assets = Folder::with_assets();
    let screen = launched(&["--assets", &assets.path("")], &[]);
    assets.image("sprites/logo.png", 50, 40, |_, _| Color::hex(0x01fe02));
    wait_until("the new logo", || {
        let picture = screen.picture();
        let logo = picture.pixels().filter(|pixel| pixel.0 == [1, 254, 2]);
        logo.count() == 2000
    });
}

#[test]
fn a_window_that_is_put_away_draws_nothing_and_a_signal_ends_it_cleanly() {
    let mut screen = Screen::new();
    let profile = screen.folder.path("profile");
    screen.launch(&[&SMALL[..], &["--profile", &profile]].concat(), &[]);
    screen.xdo("windowunmap --sync WINDOW");
    screen.ticks(90);
    let id = screen.game.as_ref().unwrap().0.id();
    run(Command::new("sh").args(["-c", &format!("kill -TERM {id}")]));
    screen.expect_success();
    let frames = read_frames(&screen.folder);
    assert_ne!(frames[1].draw_calls, 0);
    for frame in frames.iter().rev().take(20) {
        assert_eq!(frame.draw_calls, 0, "{frames:?}");
    }
}

#[test]
fn a_player_with_no_console_gets_a_message_box_and_a_log() {
    use std::os::unix::fs::PermissionsExt;
    let screen = Screen::new();
    let folder = &screen.folder;
    let zenity = folder.write(
        "bin/zenity",
        format!(
            "#!/bin/sh\necho 3.44.0\necho \"$@\" >>{}",
            folder.path("box")
        ),
    );
    std::fs::set_permissions(zenity, PermissionsExt::from_mode(0o755)).unwrap();
    let exit_status = |args: &[&str]| {
        let mut game = program("bomb-massacre");
        game.args(args)
            .env("PATH", folder.path("bin"))
            .env("XDG_DATA_HOME", folder.path(""))
            .env("WGPU_BACKEND", "metal");
        let (status, ..) = run(screen.on_display(&mut game));
        status
    };
    assert_eq!(exit_status(&["--ticks", "1"]), Some(1));
    assert_eq!(folder.read("box"), "", "a script gets no box");
    assert_eq!(exit_status(&[]), Some(1));
    assert_says(
        &folder.read("box"),
        &["--error", "no graphics adapter", "failure.log"],
    );
    assert_says(
        &folder.read("bomb-massacre/failure.log"),
        &["Bomb Massacre", "no graphics adapter"],
    );
}

#[test]
fn a_paused_game_draws_next_to_nothing_and_wakes_at_a_key() {
    let mut screen = launched(&["--mode", "bomb"], &[]);
    screen.keys("Escape");
    screen.ticks(60);
    let paused = screen.picture();
    let start = Instant::now();
    for _ in 0..3 {
        screen.spoil();
        wait_until("a frame", || screen.picture() == paused);
    }
    assert!(
        start.elapsed() > Duration::from_millis(1500),
        "it draws more than once a second"
    );
    screen.keys("Down");
    wait_until("the next row", || screen.picture() != paused);
    screen.keys("Up");
    wait_until("the first row", || screen.picture() == paused);
}
