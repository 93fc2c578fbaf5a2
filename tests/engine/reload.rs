//! A file that is saved shows in the running game, and a broken one leaves the last good one.

use super::bad_files::{aseprite, wav};
use crate::support::{Folder, assert_says, error_of, game::*, scene::*};
use shortfuse::prelude::*;

#[test]
fn an_image_reloads_at_any_size_and_a_broken_one_shows_its_error() {
    let mut stage = Stage::new(300, 60);
    stage.folder.image("a.png", 4, 4, |_, _| RED);
    let sprite = stage.assets().sprite("a.png").unwrap();
    assert_eq!(
        count(
            &stage.picture(move |canvas| _ = canvas.sprite(sprite, vec2(8.0, 8.0))),
            RED
        ),
        16
    );
    stage.folder.write("a.png", "broken");
    let picture = stage.harness.reload().picture().unwrap();
    assert_says(&stage.harness.messages()[0], &["a.png"]);
    assert!(count(&picture, RED) == 16 && count(&picture, Color::WHITE) > 100);
    stage.folder.image("a.png", 6, 6, |_, _| GREEN);
    let picture = stage.harness.reload().picture().unwrap();
    assert_eq!(
        (
            count(&picture, GREEN),
            count(&picture, Color::WHITE),
            stage.harness.messages().len()
        ),
        (36, 0, 0)
    );
}

#[test]
fn a_shader_and_a_sound_reload() {
    let mut stage = Stage::new(300, 60);
    stage.folder.write(
        "a.wgsl",
        "fn effect(at: vec2f) -> vec4f { return vec4f(1, 0, 0, 1); }",
    );
    stage.folder.write("a.wav", wav());
    let (shader, _) = (
        stage.assets().shader("a.wgsl").unwrap(),
        stage.assets().sound("a.wav").unwrap(),
    );
    assert_pixel(
        &stage.picture(move |canvas| canvas.effect(shader, &[])),
        0,
        0,
        RED,
    );
    stage.folder.edit("a.wgsl", "1, 0, 0", "0,  1, 0");
    assert_pixel(&stage.harness.reload().picture().unwrap(), 0, 0, GREEN);
    stage.folder.edit("a.wgsl", "return", "retur");
    stage.folder.write("a.wav", "broken");
    assert_pixel(&stage.harness.reload().picture().unwrap(), 0, 0, GREEN);
    assert_says(&stage.harness.messages().join("\n"), &["a.wav", "a.wgsl:1"]);
}

#[test]
fn aseprite_tags_are_clips_and_reload() {
    let folder = Folder::new();
    folder.write("a.aseprite", aseprite(&[RED, GREEN, BLUE]));
    let mut harness = folder.harness();
    let file = harness.context().assets.aseprite("a.aseprite").unwrap();
    let walk = file.clip("walk").unwrap();
    let colors = |harness: &mut Harness<()>| {
        [0.05, 0.25, 0.55, 0.75, 0.85].map(|time| {
            harness
                .context()
                .assets
                .pixel(walk.at(time), IVec2::X)
                .unwrap()
        })
    };
    assert_eq!(colors(&mut harness), [RED, GREEN, BLUE, GREEN, RED]);
    assert_says(
        &error_of(file.clip("run")),
        &["a.aseprite", "`run`", "walk"],
    );
    folder.write("a.aseprite", aseprite(&[BLUE, RED, GREEN, GREEN]));
    assert_eq!(colors(harness.reload()), [BLUE, RED, GREEN, RED, BLUE]);
}

#[test]
fn both_modes_tuning_tables_reload_and_that_ends_a_recording() {
    for (mode, from, to, speed) in [
        ("bomb", "run_speed = 7.0", "run_speed = 2.25", 2.25),
        ("drill", "speed = 7.0", "speed = 1.25", 1.25),
    ] {
        let (folder, file) = (Folder::with_assets(), format!("tuning/{mode}.toml"));
        let mut play = start(&[
            "--mode",
            mode,
            "--assets",
            &folder.path(""),
            "--record",
            &folder.path("a.replay"),
        ])
        .unwrap();
        folder.edit(&file, from, to);
        assert_says(
            &play.step(5).reload().messages()[0],
            &["a.replay", "tick 5", "reloaded"],
        );
        folder.edit(&file, to, &from.replace("7.0", "-1"));
        assert_says(&play.reload().messages()[1], &[&format!("{file}:"), "-1"]);
        let from = play.press("right").step(10).player().x;
        crate::support::assert_near(play.step(12).player().x - from, speed / 5.0, 0.01);
        assert!(folder.read("a.replay").ends_with("5 end\n"));
    }
}

#[test]
fn a_level_reloads_with_the_hero_where_it_was() {
    let folder = Folder::new();
    let mut play = start(&[
        "--level",
        &write_level(&folder, &["S.......", "########"], ""),
    ])
    .unwrap();
    let before = play
        .press("right")
        .step(30)
        .release("right")
        .step(30)
        .player();
    folder.write("test.tmx", "<map");
    assert_says(&play.reload().step(1).messages()[0], &["test.tmx:1"]);
    write_level(&folder, &["S......++", "#########"], "");
    assert_eq!(
        (
            play.reload().step(2).get("terrain"),
            play.player(),
            play.messages().len()
        ),
        (json!([".......++", "#########"]), before, 0)
    );
}
