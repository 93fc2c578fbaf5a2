//! `tests/stranger.rs` in a real window.

use crate::support::{Running, assert_says, program, run, screen::Screen, wait_until};
use shortfuse::json;

const STRANGER: &str = "examples/stranger";
const TITLE: &str = "^[?]{3}$";

fn green_pixels(screen: &Screen) -> usize {
    screen
        .picture()
        .pixels()
        .filter(|pixel| pixel.0 == [0, 255, 0])
        .count()
}

#[test]
fn a_game_is_as_large_on_a_screen_of_any_scale() {
    for (factor, size) in [
        ("1", "300x200"),
        ("1.0833", "300x200"),
        ("1.5", "450x300"),
        ("2", "600x400"),
        ("4", "900x600"),
    ] {
        let mut screen = Screen::new();
        screen.launch_program(STRANGER, TITLE, &[], &[("WINIT_X11_SCALE_FACTOR", factor)]);
        assert_says(&screen.xdo("getwindowgeometry WINDOW"), &[size]);
        let width: u32 = size.split('x').next().unwrap().parse().unwrap();
        screen.xdo(&format!("mousemove --window WINDOW {} 0", width / 2));
        screen.ticks(0);
        screen.close();
        let state = screen.folder.json("state.json");
        assert_eq!(state["screen"], json!([300.0, 200.0]), "{factor}");
        assert_eq!(state["pointer"], json!([150.0, 0.0]), "{factor}");
    }
}

#[test]
fn a_target_that_is_painted_in_a_skipped_frame_keeps_its_picture() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[("SHORTFUSE_FAULTS", "zero")]);
    screen.ticks(240);
    assert_eq!(green_pixels(&screen), 0);
    screen.xdo("windowsize WINDOW 320 220");
    wait_until("the target", || green_pixels(&screen) == 400);
}

#[test]
fn a_title_with_no_letters_gets_a_folder_of_its_own_and_a_panic_a_log_there() {
    let screen = Screen::new();
    screen
        .folder
        .write("home/starts.json", r#"{ "version": 1, "data": 5 }"#);
    let mut game = program(STRANGER);
    game.args(["--panic", "now", "--ticks", "60"])
        .env("XDG_DATA_HOME", screen.folder.path("home"));
    let (status, ..) = run(screen.on_display(&mut game));
    assert_eq!(status, Some(101));
    let home = std::fs::read_dir(screen.folder.path("home")).unwrap();
    let own_folder = home.flatten().find(|entry| entry.path().is_dir()).unwrap();
    let own = own_folder.file_name().into_string().unwrap();
    assert_eq!(
        screen.folder.json(&format!("home/{own}/starts.json"))["data"],
        6,
        "the first release's save comes along"
    );
    assert_says(
        &screen.folder.read(&format!("home/{own}/failure.log")),
        &["the stranger gave up", "stranger.rs"],
    );
}

#[test]
fn a_shortcut_types_nothing() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[]);
    screen.keys("a ctrl+v shift+b");
    screen.close();
    assert_eq!(screen.folder.json("state.json")["typed"], "aB");
}

#[test]
fn a_game_sets_its_title_icon_and_size() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[]);
    screen.keys("w");
    assert_says(&screen.xdo("getwindowname WINDOW"), &["Dressed"]);
    assert_says(&screen.xdo("getwindowgeometry WINDOW"), &["400x240"]);
    let mut xprop = std::process::Command::new("xprop");
    xprop.args(["-id", &screen.window, "32c", " $0 $1 $2", "_NET_WM_ICON"]);
    let (_, icon, _) = run(screen.on_display(&mut xprop));
    assert_says(&icon, &[&format!("6 4 {}", 0xffff_0000_u32)]);
    screen.close();
    assert_eq!(
        screen.folder.json("state.json")["screen"],
        json!([400.0, 240.0])
    );
}

#[test]
fn a_grabbed_mouse_stays_in_the_window_and_its_motion_has_no_end() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[]);
    let is_inside = |screen: &Screen| {
        screen
            .xdo("getmouselocation")
            .contains(&format!("window:{}", screen.window))
    };
    screen.xdo("mousemove --window WINDOW 100 100");
    screen.keys("g");
    for _ in 0..3 {
        screen.xdo("mousemove_relative 200 0");
    }
    screen.ticks(0);
    assert!(is_inside(&screen));
    screen.keys("f");
    screen.xdo("mousemove_relative 200 0");
    assert!(!is_inside(&screen));
    screen.close();
    assert_eq!(
        screen.folder.json("state.json")["motion"],
        json!([600.0, 0.0])
    );
    assert!(
        screen
            .events()
            .iter()
            .any(|event| event.starts_with("motion"))
    );
}

#[test]
fn a_text_field_has_the_editing_keys_and_the_clipboard() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &["--field", "yes"], &[]);
    let mut xclip = std::process::Command::new("xclip");
    xclip
        .args(["-quiet", "-selection", "clipboard"])
        .arg(screen.folder.write("clip", "Zoë\r\nof Ur\r\n"));
    let _owner = Running::start(
        screen
            .on_display(&mut xclip)
            .stderr(std::process::Stdio::null()),
    );
    let clipboard = |screen: &Screen| {
        let mut xclip = std::process::Command::new("xclip");
        let (_, text, _) = run(screen.on_display(xclip.args(["-o", "-selection", "clipboard"])));
        text
    };
    wait_until("the clipboard", || !clipboard(&screen).is_empty());

    screen.keys(
        "Return a c Left b End space ctrl+v ctrl+BackSpace Home Delete ctrl+shift+Right ctrl+x",
    );
    assert_eq!(clipboard(&screen), "bc");
    screen.keys("End ctrl+v dead_acute e Return");
    screen.close();
    assert_eq!(screen.folder.json("state.json")["typed"], " Zoë of bcé");
}

#[test]
fn a_panic_shows_in_the_window_which_can_rewind_or_start_again() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[]);
    let shows_crash = |screen: &Screen| {
        screen
            .picture()
            .pixels()
            .any(|pixel| pixel.0 == [0xf0, 0x60, 0x6c])
    };
    for leave in ["F2 Return", "Return"] {
        screen.xdo("key a exclam");
        wait_until("the crash screen", || shows_crash(&screen));
        screen.xdo(&format!("key {leave}"));
        wait_until("the game", || !shows_crash(&screen));
        wait_until("live input", || {
            screen.xdo("key F9");
            let saved = std::fs::read_dir(screen.folder.path("data/replays"))
                .into_iter()
                .flatten()
                .flatten();
            let latest = saved
                .map(|entry| entry.path())
                .filter(|file| file.extension().is_some_and(|end| end == "replay"))
                .max();
            latest.is_some_and(|file| !std::fs::read_to_string(file).unwrap().contains('!'))
        });
    }
    screen.xdo("key z");
    wait_until("a last crash", || {
        screen.xdo("key exclam");
        shows_crash(&screen)
    });
    assert_says(
        &screen.folder.read("data/crashes/crash-0003.replay"),
        &["text \"!\""],
    );
}

#[test]
fn a_fatal_error_leaves_its_replay_and_its_cause() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &[], &[]);
    screen.xdo("key numbersign");
    let Running(game) = screen.game.as_mut().unwrap();
    wait_until("the game's end", || game.try_wait().unwrap().is_some());
    assert_eq!(game.wait().unwrap().code(), Some(1));
    let read = |name: &str| screen.folder.read(&format!("data/crashes/{name}"));
    assert_says(&read("crash-0001.txt"), &["the GPU", "99999"]);
    assert_says(&read("crash-0001.replay"), &["text \"#\""]);
}

#[test]
fn a_key_saves_a_profile_whose_pictures_are_made_even_if_the_window_closes() {
    let mut screen = Screen::new();
    screen.launch_program(STRANGER, TITLE, &["--nap", "5"], &[]);
    screen.keys("a F10");
    screen.close();
    let file = |name: &str| format!("data/profiles/profile-0001/{name}");
    let summary = screen.folder.json(&file("summary.json"));
    assert_eq!(summary["present_mode"], "Fifo");
    assert!(summary["pacing"]["inputs"].as_u64() > Some(0));
    assert_says(
        &screen.folder.read(&file("report.html")),
        &["\"nap\"", "\"png\":"],
    );
    assert_says(&screen.folder.read(&file("run.replay")), &["text \"a\""]);
}
