//! The Vulkan driver itself fails, under `tests/vulkan-fault.py`, and play goes on.

use crate::support::{program, repo, run, screen::Screen};
use std::process::Command;

/// Plays for two seconds, and gives the backend that it ended on, with its messages.
fn play_through(screen: &Screen, fault: &str, after: u32) -> (String, String) {
    let (folder, game) = (&screen.folder, program("bomb-massacre"));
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
    assert!(
        out.contains("exit status 0") && !err.contains("panicked"),
        "{fault} after {after}: {out}{err}"
    );

    let frames = folder.read("profile/frames.csv");
    let draw_calls = frames.lines().last().unwrap().split(',').nth(10).unwrap();
    let picture = image::open(folder.path("end.png")).unwrap().into_rgb8();
    assert!(
        draw_calls != "0" && picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count() > 50_000
    );
    (
        folder.json("profile/summary.json")["backend"]
            .as_str()
            .unwrap()
            .to_owned(),
        err,
    )
}

/// `LOSSES=50` tries each of the first 50 submits.
#[test]
fn a_device_that_is_lost_at_any_submit_is_opened_again() {
    let screen = Screen::new();
    let submits = std::env::var("LOSSES").map_or(vec![0, 1, 2, 21], |count| {
        (0..count.parse().unwrap()).collect()
    });
    for after in submits {
        let (backend, messages) = play_through(&screen, "lost", after);
        assert!(
            backend == "vulkan" && messages.contains("device was lost"),
            "after {after}: {backend}: {messages}"
        );
    }
}

#[test]
fn opengl_takes_over_from_a_driver_with_no_device_or_no_swap_chain() {
    let screen = Screen::new();
    for fault in ["no-device", "no-swapchain"] {
        assert_eq!(play_through(&screen, fault, 0).0, "gl", "{fault}");
    }
}
