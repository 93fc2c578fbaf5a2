//! Checkpoints, restarts, pauses, results, the menus and the debug view.

use crate::support::{Folder, assert_near, assert_says, game::*, repo};
use shortfuse::prelude::*;
use std::time::Duration;

const KEPT: [&str; 7] = [
    "terrain", "blocks", "enemies", "tokens", "score", "crates", "barrels",
];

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
        play.press("up")
            .cook_and_throw(2)
            .release("up")
            .step(100)
            .press("right")
            .until(|state| state["checkpoints"] == 1);
        let saved = kept(&play);
        play.step(18)
            .release("right")
            .step(9)
            .cook_and_throw(120)
            .next_blast();
        assert!(
            KEPT[..6]
                .iter()
                .enumerate()
                .all(|(index, _)| kept(play.step(5))[index] != saved[index]),
            "{}",
            play.state()
        );
        // Passing the checkpoint again saves nothing.
        play.press("left")
            .step(40)
            .release("left")
            .press("up")
            .cook_and_throw(2)
            .release("up")
            .step(1)
            .tap("bomb");
        if dies {
            play.until(|state| state["deaths"] == 1);
            assert!(play.until(|state| state["player"]["alive"] == true) <= 60);
        } else {
            play.tap("restart");
        }
        assert_eq!(
            (
                kept(&play),
                play.get("pool"),
                play.get("bombs"),
                play.get("deaths")
            ),
            (saved, json!(3), json!([]), json!(u32::from(dies)))
        );
        assert_near(play.player().x, 4.5, 0.001);
        assert!(play.press("right").step(3).player().x > 4.55);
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
    play.press("right")
        .step(45)
        .release("right")
        .cook_and_throw(2)
        .next_blast();
    let before = play.cook_and_throw(2).step(5).state();
    let paused = play.tap("pause").step(100).state();
    assert_eq!(
        (&paused["bombs"], &paused["time"], &paused["paused"]),
        (&before["bombs"], &before["time"], &json!(true))
    );
    assert_ne!(play.tap("pause").step(2).get("bombs"), before["bombs"]);
    play.tap("pause").choose("down accept");
    assert_eq!(
        (
            kept(&play),
            play.get("checkpoints"),
            play.get("blasts"),
            play.player().x
        ),
        (fresh, json!(0), json!([]), 0.5)
    );
}

#[test]
fn losing_focus_or_a_pad_pauses_both_modes_but_not_at_launch() {
    for (mode, event) in [
        ("bomb", DeviceEvent::Focus(false)),
        ("drill", DeviceEvent::Unplugged),
    ] {
        let mut play = start(&["--mode", mode]).unwrap();
        assert_eq!(
            play.send(DeviceEvent::Focus(false)).step(2).get("paused"),
            false
        );
        assert_eq!(
            play.send(DeviceEvent::Focus(true))
                .send(event)
                .step(2)
                .get("paused"),
            true
        );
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
    let end: u64 = presses
        .last()
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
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
    assert_eq!(play.step(end + 90).get("won"), true);
    assert_eq!(
        (
            play.step(60).get("won"),
            play.get("terrain"),
            play.get("score")
        ),
        (json!(false), fresh.clone(), json!(0))
    );
    assert_eq!(
        folder.json("data/progress.json")["data"]["levels"]["first-spark"]["medal"],
        "gold"
    );

    let mut play = start(&["--data-dir", &data]).unwrap();
    assert_eq!(play.step(1).screen_name(), "title");
    assert_eq!(play.choose("accept accept").get("focus"), 1);
    assert_eq!(
        play.choose("down accept").screen_name(),
        "menu",
        "the third level is still locked"
    );
    assert_eq!(play.choose("up accept").screen_name(), "play");
    assert_ne!(play.get("terrain"), fresh);
}

#[test]
fn a_level_that_fails_to_load_from_the_menus_is_shown_and_the_game_goes_on() {
    let folder = Folder::with_assets();
    folder.write("levels/first-spark.tmx", "<map");
    let mut play = start(&["--assets", &folder.path("")]).unwrap();
    assert_says(
        &play.step(1).choose("accept accept accept").messages()[0],
        &["first-spark.tmx:1"],
    );
    assert_eq!(play.choose("back down accept accept").get("mode"), "drill");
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
    let click = |play: &mut Play, x: f32, y: f32, action| {
        play.send(DeviceEvent::Pointer(vec2(x, y) * 16.0))
            .tap(action)
            .step(1)
            .state()
    };
    assert_eq!(click(&mut play, 5.5, 12.5, "click")["blocks"][0]["hp"], 2);
    let plain = play.picture().unwrap();
    let time = number(&play.tap("debug").tap("debug_freeze").step(30).get("time"));
    assert_near(
        number(&play.tap("debug_step").step(30).get("time")),
        time + DT,
        1e-5,
    );
    assert_ne!(play.picture().unwrap(), plain);
    assert_eq!(click(&mut play, 5.5, 12.5, "click")["blocks"][0]["hp"], 1);
    assert_eq!(click(&mut play, 5.5, 12.5, "click")["blocks"], json!([]));
    assert_eq!(
        click(&mut play, 5.5, 12.5, "debug_reset")["blocks"][0]["hp"],
        2
    );
    assert_eq!(
        cell(&click(&mut play, 7.5, 13.5, "click"), ivec2(7, 14)),
        '.'
    );
    assert_says(&play.messages()[0], &["a.replay", "debug"]);
}

#[test]
fn a_steady_frame_allocates_nothing_but_what_rapier_does() {
    let rapiers = |moving: usize| {
        let mut physics = Physics::new(1.0, Vec2::ZERO);
        let bodies: Vec<_> = (0..moving)
            .map(|_| physics.add(Body::new(Motion::Kinematic, Shape::Circle(1.0), Vec2::ZERO)))
            .collect();
        let world = physics.rapier();
        let mut step = || {
            bodies.iter().for_each(|&body| {
                world
                    .bodies
                    .get_mut(body.into())
                    .unwrap()
                    .set_next_kinematic_translation(Vec2::X)
            });
            world.step();
        };
        (0..5).for_each(|_| step());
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
            (0..count).for_each(|_| _ = play.frame(Duration::from_nanos(16_666_667)))
        };
        // The profiler's history and every buffer grow to their size first.
        frames(&mut play, 300);
        frames(play.tap(action), 200);
        let used = allocation_counter::measure(|| frames(&mut play, 30));
        let moving = || 1 + list(&play.get("enemies")).len() + list(&play.get("bombs")).len();
        assert_eq!(
            used.count_total,
            if play.get("mode") == "bomb" {
                30 * rapiers(moving())
            } else {
                0
            },
            "{args:?}: {used:?}"
        );
    }
}

#[test]
fn focus_lost_during_a_wipe_pauses_the_level_that_it_leads_to() {
    let mut play = start(&[]).unwrap();
    play.send(DeviceEvent::Focus(true))
        .step(1)
        .choose("accept accept")
        .tap("menu_accept")
        .step(3);
    assert_eq!(
        play.send(DeviceEvent::Focus(false)).step(60).get("paused"),
        true
    );
}
