//! Checkpoints, restarts, pauses, results, the menus and the debug view.

use crate::support::{Folder, assert_near, assert_says, game::*, repo};
use shortfuse::prelude::*;
use std::time::Duration;

const KEPT: [&str; 7] = [
    "terrain", "blocks", "enemies", "tokens", "score", "crates", "barrels",
];

/// What a checkpoint keeps, with places to a twentieth of a cell.
fn kept(play: &Play) -> Value {
    let rounded = |value: Value| match value {
        Value::Array(items) if items.first().is_some_and(Value::is_object) => items
            .iter()
            .map(|item| json!([(place(item) * 20.0).round(), item["hp"]]))
            .collect(),
        other => other,
    };
    KEPT.into_iter().map(|key| rounded(play.get(key))).collect()
}

#[test]
fn death_and_restart_put_back_the_world_as_it_was_at_the_checkpoint() {
    for dies in [true, false] {
        let mut play = bomb_field(&["S.o.C.o....wB.c......b.", "########+", "########+", "#"]);
        play.press("right").until(|state| state["checkpoints"] == 1);
        let saved = kept(&play);
        play.step(18);
        play.release("right").step(9);
        play.cook_and_throw(120).next_blast();
        // All but the barrels have changed since.
        for (index, key) in KEPT[..6].iter().enumerate() {
            play.step(5);
            assert_ne!(kept(&play)[index], saved[index], "{key}: {}", play.state());
        }
        // Passing the checkpoint again saves nothing.
        play.press("left").step(40).release("left");
        play.press("up").cook_and_throw(2).release("up").step(1);
        play.tap("bomb");
        if dies {
            play.until(|state| state["deaths"] == 1);
            let ticks_to_respawn = play.until(|state| state["player"]["alive"] == true);
            assert!(ticks_to_respawn <= 60);
        } else {
            play.tap("restart");
        }
        // Enemies and crates start over from where the level has them, just off the floor.
        assert_eq!(kept(play.step(10)), saved);
        assert_eq!(play.get("pool"), 3);
        assert_eq!(play.get("bombs"), json!([]));
        assert_eq!(play.get("deaths"), if dies { 1 } else { 0 });
        assert_near(play.player().x, 4.5, 0.001);
        play.press("right").step(3);
        assert!(play.player().x > 4.55);
    }
}

#[test]
fn the_pause_menu_stops_the_world_and_restarts_the_whole_level() {
    let folder = Folder::new();
    let level = write_level(
        &folder,
        &[
            ".",
            ".",
            ".",
            "S.o.C.........",
            "######++++++++",
            "##############",
        ],
        "",
    );
    let mut play = start(&["--level", &level]).unwrap();
    let fresh = kept(&play);
    play.press("right").step(45);
    play.release("right").cook_and_throw(2).next_blast();
    let before = play.cook_and_throw(2).step(5).state();
    let paused = play.tap("pause").step(100).state();
    assert_eq!(paused["bombs"], before["bombs"]);
    assert_eq!(paused["time"], before["time"]);
    assert_eq!(paused["paused"], true);
    play.tap("pause").step(2);
    assert_ne!(play.get("bombs"), before["bombs"]);
    play.tap("pause").choose("down accept");
    assert_eq!(kept(&play), fresh);
    assert_eq!(play.get("checkpoints"), 0);
    assert_eq!(play.get("blasts"), json!([]));
    assert_eq!(play.player().x, 0.5);
}

#[test]
fn losing_focus_or_a_pad_pauses_both_modes_but_not_at_launch() {
    for (mode, event) in [
        ("bomb", DeviceEvent::Focus(false)),
        ("drill", DeviceEvent::Unplugged),
    ] {
        let mut play = start(&["--mode", mode]).unwrap();
        play.send(DeviceEvent::Focus(false)).step(2);
        assert_eq!(play.get("paused"), false);
        play.send(DeviceEvent::Focus(true)).send(event).step(2);
        assert_eq!(play.get("paused"), true);
    }
}

#[test]
fn a_win_is_saved_with_its_medal_opens_the_next_level_and_plays_again_clean() {
    let folder = Folder::new();
    let recorded = std::fs::read_to_string(repo("tests/replays/first-spark.replay")).unwrap();
    let presses: Vec<_> = recorded
        .lines()
        .filter(|line| line.contains(" +") || line.contains(" -"))
        .collect();
    let (last_tick, _) = presses.last().unwrap().split_once(' ').unwrap();
    let end: u64 = last_tick.parse().unwrap();
    let replay = folder.write(
        "a.replay",
        format!(
            "{}\n{} +menu_down\n{} +menu_accept",
            presses.join("\n"),
            end + 100,
            end + 110
        ),
    );
    let data = folder.path("data");
    let mut play = start(&[
        "--mode",
        "bomb",
        "--replay",
        &replay,
        "--ticks",
        "99999",
        "--data-dir",
        &data,
    ])
    .unwrap();
    let fresh = play.get("terrain");
    play.step(end + 90);
    assert_eq!(play.get("won"), true);
    play.step(60);
    assert_eq!(play.get("won"), false);
    assert_eq!(play.get("terrain"), fresh);
    assert_eq!(play.get("score"), 0);
    assert_eq!(
        folder.json("data/progress.json")["data"]["levels"]["first-spark"]["medal"],
        "gold"
    );

    let mut play = start(&["--data-dir", &data]).unwrap();
    play.step(1);
    assert_eq!(play.screen_name(), "title");
    play.choose("accept accept");
    assert_eq!(play.get("focus"), 1);
    play.choose("down accept");
    assert_eq!(
        play.screen_name(),
        "menu",
        "the third level is still locked"
    );
    play.choose("up accept");
    assert_eq!(play.screen_name(), "play");
    assert_ne!(play.get("terrain"), fresh);
}

#[test]
fn a_level_that_fails_to_load_from_the_menus_is_shown_and_the_game_goes_on() {
    let folder = Folder::with_assets();
    folder.write("levels/first-spark.tmx", "<map");
    let mut play = start(&["--assets", &folder.path("")]).unwrap();
    play.step(1).choose("accept accept accept");
    assert_says(&play.messages()[0], &["first-spark.tmx:1"]);
    play.choose("back down accept accept");
    assert_eq!(play.get("mode"), "drill");
}

#[test]
fn the_debug_view_freezes_steps_and_edits_under_the_cursor() {
    let folder = Folder::new();
    // As large as the screen, so that the camera can't move.
    let rows = [
        vec!["."; 12],
        vec![
            "S....B",
            "#####+++++++++++++++++++++++++",
            "+++++++++",
            ".",
            ".",
        ],
    ]
    .concat();
    let mut play = start(&[
        "--level",
        &write_level(&folder, &rows, ""),
        "--record",
        &folder.path("a.replay"),
    ])
    .unwrap();
    let tap_at = |play: &mut Play, cells: Vec2, action| {
        play.send(DeviceEvent::Pointer(cells * 16.0));
        play.tap(action).step(1);
    };
    let on_the_block = vec2(5.5, 12.5);
    tap_at(&mut play, on_the_block, "click");
    assert_eq!(play.get("blocks")[0]["hp"], 2);
    let plain = play.picture().unwrap();
    play.tap("debug").tap("debug_freeze").step(30);
    let time = number(&play.get("time"));
    play.tap("debug_step").step(30);
    assert_near(number(&play.get("time")), time + DT, 1e-5);
    assert_ne!(play.picture().unwrap(), plain);
    tap_at(&mut play, on_the_block, "click");
    assert_eq!(play.get("blocks")[0]["hp"], 1);
    tap_at(&mut play, on_the_block, "click");
    assert_eq!(play.get("blocks"), json!([]));
    tap_at(&mut play, on_the_block, "debug_reset");
    assert_eq!(play.get("blocks")[0]["hp"], 2);
    tap_at(&mut play, vec2(7.5, 13.5), "click");
    assert_eq!(cell(&play.state(), ivec2(7, 14)), '.');
    assert_says(&play.messages()[0], &["a.replay", "debug"]);
}

#[test]
fn a_steady_frame_allocates_nothing_but_what_rapier_does() {
    let allocations_of_a_rapier_step = |moving: usize| {
        let mut physics = Physics::new(1.0, Vec2::ZERO);
        let bodies: Vec<_> = (0..moving)
            .map(|_| physics.add(Body::new(Motion::Kinematic, Shape::Circle(1.0), Vec2::ZERO)))
            .collect();
        let world = physics.rapier();
        let mut step = || {
            for &id in &bodies {
                let body = world.bodies.get_mut(id.into()).unwrap();
                body.set_next_kinematic_translation(Vec2::X);
            }
            world.step();
        };
        for _ in 0..5 {
            step();
        }
        allocation_counter::measure(step).count_total
    };
    for (args, action) in [
        (&[][..], "menu_down"),
        (&["--mode", "bomb"], "bomb"),
        (&["--level", "3"], "jump"),
        (&["--mode", "drill"], "right"),
    ] {
        let mut play = start(args).unwrap();
        play.send(DeviceEvent::Down(Button::F3));
        let frames = |play: &mut Play, count| {
            for _ in 0..count {
                play.frame(Duration::from_nanos(16_666_667));
            }
        };
        // The profiler's history and every buffer grow to their size first.
        frames(&mut play, 300);
        play.tap(action);
        frames(&mut play, 200);
        let used = allocation_counter::measure(|| frames(&mut play, 30));
        let expected = if play.get("mode") == "bomb" {
            let moving = 1 + list(&play.get("enemies")).len() + list(&play.get("bombs")).len();
            30 * allocations_of_a_rapier_step(moving)
        } else {
            0
        };
        assert_eq!(used.count_total, expected, "{args:?}: {used:?}");
    }
}

#[test]
fn focus_lost_during_a_wipe_pauses_the_level_that_it_leads_to() {
    let mut play = start(&[]).unwrap();
    play.send(DeviceEvent::Focus(true)).step(1);
    play.choose("accept accept").tap("menu_accept").step(3);
    play.send(DeviceEvent::Focus(false)).step(60);
    assert_eq!(play.get("paused"), true);
}
