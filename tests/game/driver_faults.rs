//! The Vulkan driver itself fails, under `tests/vulkan-fault.py`, and play goes on.

use crate::support::{program, read_frames, repo, run, screen::Screen};
use std::process::Command;

/// Plays for two seconds, and gives the backend that it ended on, with its messages.
fn play_through(screen: &Screen, fault: &str, after: u32) -> (String, String) {
    let folder = &screen.folder;
    let game = program("bomb-massacre");
    let mut gdb = Command::new("gdb");
    gdb.args([
        "-q",
        "-batch",
        "-x",
        &repo("tests/vulkan-fault.py"),
        "--args",
    ])
    .arg(game.get_program());
    gdb.args([
        "--window",
        "320x180",
        "--ticks",
        "120",
        "--data-dir",
        &folder.path("data"),
    ]);
    gdb.args([
        "--profile",
        &folder.path("profile"),
        "--screenshot",
        &folder.path("end.png"),
    ]);
    gdb.env("FAULT", fault)
        .env("AFTER", after.to_string())
        .env("ALSA_CONFIG_PATH", folder.write("silent.conf", ""));
    let (_, out, err) = run(screen.on_display(&mut gdb));
    let report = format!("{fault} after {after}: {out}{err}");
    assert!(out.contains("exit status 0"), "{report}");
    assert!(!err.contains("panicked"), "{report}");

    let draw_calls = read_frames(folder).last().unwrap().draw_calls;
    let picture = image::open(folder.path("end.png")).unwrap().into_rgb8();
    let lit = picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count();
    assert_ne!(draw_calls, 0);
    assert!(lit > 50_000, "{lit} pixels are lit");
    let summary = folder.json("profile/summary.json");
    let backend = summary["backend"].as_str().unwrap();
    (backend.to_owned(), err)
}

/// `LOSSES=50` tries each of the first 50 submits.
#[test]
fn a_device_that_is_lost_at_any_submit_is_opened_again() {
    let screen = Screen::new();
    let submits = match std::env::var("LOSSES") {
        Ok(count) => (0..count.parse().unwrap()).collect(),
        Err(_) => vec![0, 1, 2, 21],
    };
    for after in submits {
        let (backend, messages) = play_through(&screen, "lost", after);
        assert_eq!(backend, "vulkan", "after {after}: {backend}: {messages}");
        assert!(
            messages.contains("device was lost"),
            "after {after}: {backend}: {messages}"
        );
    }
}

#[test]
fn opengl_takes_over_from_a_driver_with_no_device_or_no_swap_chain() {
    let screen = Screen::new();
    for fault in ["no-device", "no-swapchain"] {
        let (backend, _) = play_through(&screen, fault, 0);
        assert_eq!(backend, "gl", "{fault}");
    }
}
