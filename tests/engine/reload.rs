//! A file that is saved shows in the running game, and a broken one leaves the last good one.

use super::bad_files::{aseprite, wav};
use crate::support::{Folder, assert_near, assert_says, error_of, game::*, scene::*};
use shortfuse::prelude::*;

#[test]
fn an_image_reloads_at_any_size_and_a_broken_one_shows_its_error() {
    let mut stage = Stage::new(300, 60);
    stage.folder.image("a.png", 4, 4, |_, _| RED);
    let sprite = stage.assets().sprite("a.png").unwrap();
    let picture = stage.picture(move |canvas| {
        canvas.sprite(sprite, vec2(8.0, 8.0));
    });
    assert_eq!(count(&picture, RED), 16);
    stage.folder.write("a.png", "broken");
    let picture = stage.harness.reload().picture().unwrap();
    assert_says(&stage.harness.messages()[0], &["a.png"]);
    assert_eq!(count(&picture, RED), 16);
    assert!(count(&picture, Color::WHITE) > 100);
    stage.folder.image("a.png", 6, 6, |_, _| GREEN);
    let picture = stage.harness.reload().picture().unwrap();
    assert_eq!(count(&picture, GREEN), 36);
    assert_eq!(count(&picture, Color::WHITE), 0);
    assert_eq!(stage.harness.messages().len(), 0);
}

#[test]
fn a_shader_and_a_sound_reload() {
    let mut stage = Stage::new(300, 60);
    stage.folder.write(
        "a.wgsl",
        "fn effect(at: vec2f) -> vec4f { return vec4f(1, 0, 0, 1); }",
    );
    stage.folder.write("a.wav", wav());
    let shader = stage.assets().shader("a.wgsl").unwrap();
    stage.assets().sound("a.wav").unwrap();
    let picture = stage.picture(move |canvas| canvas.effect(shader, &[]));
    assert_pixel(&picture, 0, 0, RED);
    stage.folder.edit("a.wgsl", "1, 0, 0", "0,  1, 0");
    stage.harness.reload();
    assert_pixel(&stage.harness.picture().unwrap(), 0, 0, GREEN);
    stage.folder.edit("a.wgsl", "return", "retur");
    stage.folder.write("a.wav", "broken");
    stage.harness.reload();
    assert_pixel(&stage.harness.picture().unwrap(), 0, 0, GREEN);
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
        let assets = &harness.context().assets;
        [0.05, 0.25, 0.55, 0.75, 0.85].map(|time| assets.pixel(walk.at(time), IVec2::X).unwrap())
    };
    assert_eq!(colors(&mut harness), [RED, GREEN, BLUE, GREEN, RED]);
    assert_says(
        &error_of(file.clip("run")),
        &["a.aseprite", "`run`", "walk"],
    );
    folder.write("a.aseprite", aseprite(&[BLUE, RED, GREEN, GREEN]));
    harness.reload();
    assert_eq!(colors(&mut harness), [BLUE, RED, GREEN, RED, BLUE]);
}

#[test]
fn both_modes_tuning_tables_reload_and_that_ends_a_recording() {
    for (mode, from, to, speed) in [
        ("bomb", "run_speed = 7.0", "run_speed = 2.25", 2.25),
        ("drill", "speed = 7.0", "speed = 1.25", 1.25),
    ] {
        let folder = Folder::with_assets();
        let file = format!("tuning/{mode}.toml");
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
        play.step(5).reload();
        assert_says(&play.messages()[0], &["a.replay", "tick 5", "reloaded"]);
        folder.edit(&file, to, &from.replace("7.0", "-1"));
        play.reload();
        assert_says(&play.messages()[1], &[&format!("{file}:"), "-1"]);
        let start_x = play.press("right").step(10).player().x;
        play.step(12);
        assert_near(play.player().x - start_x, speed / 5.0, 0.01);
        assert!(folder.read("a.replay").ends_with("5 end\n"));
    }
}

#[test]
fn a_level_reloads_with_the_hero_where_it_was() {
    let folder = Folder::new();
    let level = write_level(&folder, &["S.......", "########"], "");
    let mut play = start(&["--level", &level]).unwrap();
    play.press("right").step(30).release("right").step(30);
    let before = play.player();
    folder.write("test.tmx", "<map");
    play.reload().step(1);
    assert_says(&play.messages()[0], &["test.tmx:1"]);
    write_level(&folder, &["S......++", "#########"], "");
    play.reload().step(2);
    assert_eq!(play.get("terrain"), json!([".......++", "#########"]));
    assert_eq!(play.player(), before);
    assert_eq!(play.messages().len(), 0);
}
