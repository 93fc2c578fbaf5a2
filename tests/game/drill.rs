//! The drill mode's generator and rules.

use crate::support::{Folder, assert_near, game::*};
use shortfuse::prelude::*;
use std::collections::HashSet;

pub const BOARD: Area = Area {
    min: IVec2::ZERO,
    max: IVec2::splat(15),
};

pub fn drill(seed: u64, level: u32) -> Play {
    let seed = seed.to_string();
    let level = level.to_string();
    start(&["--mode", "drill", "--seed", &seed, "--level", &level]).unwrap()
}

/// Loads the game once, and gives the first state of any seed.
pub fn boards(level: u32) -> impl FnMut(u64) -> Value {
    let mut play = drill(0, level);
    move |seed| {
        play.context().seed = seed;
        *play.game_mut() = bomb_massacre::BombMassacre::load(play.context()).unwrap();
        play.state()
    }
}

pub fn special(state: &Value, at: IVec2) -> &str {
    list(&state["special"])
        .iter()
        .find(|cell| place(cell).as_ivec2() == at)
        .map_or("", |cell| cell["kind"].as_str().unwrap())
}

/// The cells of the special boxes of one kind.
pub fn cells_of(state: &Value, kind: &str) -> Vec<IVec2> {
    list(&state["special"])
        .iter()
        .filter(|cell| cell["kind"] == kind)
        .map(|cell| place(cell).as_ivec2())
        .collect()
}

fn time_boxes(state: &Value) -> usize {
    cells_of(state, "time").len()
}

/// A run whose top row, from x = 3, starts as this pattern: `+` box, `.` floor, and the first
/// letters of `charge`, `hard` and `time`.
pub fn with_top_row(level: u32, pattern: &str) -> Play {
    let mut board = boards(level);
    let letter = |state: &Value, x| {
        special(state, ivec2(x, 1))
            .chars()
            .next()
            .unwrap_or(cell(state, ivec2(x, 1)))
    };
    let seed = (0..20_000).find(|&seed| {
        let state = board(seed);
        (3..)
            .zip(pattern.chars())
            .all(|(x, wanted)| letter(&state, x) == wanted)
    });
    drill(seed.unwrap(), level)
}

/// The edits to the tuning that leave out the boxes, and the saws.
pub const NO_BOXES: (&str, &str) = ("box_share = 0.66667", "box_share = 0");
pub const NO_SAWS: (&str, &str) = ("most = 5.0", "most = 0");

/// A run under a tuning with these edits.
pub fn tuned(seed: u64, level: u32, edits: &[(&str, &str)]) -> Play {
    let folder = Folder::with_assets();
    for (from, to) in edits {
        folder.edit("tuning/drill.toml", from, to);
    }
    let seed = seed.to_string();
    let level = level.to_string();
    let assets = folder.path("");
    start(&[
        "--mode", "drill", "--seed", &seed, "--level", &level, "--assets", &assets,
    ])
    .unwrap()
}

/// A run with only its key in the way.
fn empty() -> Play {
    tuned(0, 1, &[NO_BOXES, NO_SAWS])
}

#[test]
fn a_thousand_seeds_keep_the_walls_the_clear_cells_and_nearly_two_thirds_boxes() {
    for level in [1, 4, 5, 6] {
        let mut board = boards(level);
        let mut layouts = HashSet::new();
        let mut boxes = 0.0;
        for seed in 0..1000 {
            let state = board(seed);
            for at in BOARD.cells() {
                let is_wall = at.min_element() == 0
                    || at.max_element() == 14
                    || (at.x % 2 == 0 && at.y % 2 == 0);
                assert_eq!(cell(&state, at) == '#', is_wall);
                if cell(&state, at) == '+' {
                    boxes += 1.0;
                }
            }
            let exit = place(&state["exit"]).as_ivec2();
            assert_eq!(
                [ivec2(1, 1), ivec2(2, 1), ivec2(1, 2), exit].map(|at| cell(&state, at)),
                ['.'; 4]
            );
            assert!(
                layouts.insert(state["terrain"].to_string()),
                "level {level}: seed {seed} repeats a layout"
            );
            if seed % 50 == 0 {
                assert_eq!(state, board(seed), "level {level}, seed {seed}");
            }
        }
        // The saws' rails take a few.
        assert_near(boxes / 1000.0 / 130.0, 0.62, 0.03);
    }
}

#[test]
fn layouts_are_pinned() {
    let rows = |seed, level| {
        let terrain = drill(seed, level).get("terrain");
        [1, 7, 13]
            .map(|row| terrain[row].as_str().unwrap())
            .join(" ")
    };
    assert_eq!(
        rows(0, 1),
        "#...++.++++..+# #++++++...+++.# #++.+++++++.++#"
    );
    assert_eq!(
        rows(1, 2),
        "#..+.+++.++++.# #...++..+.++++# #++++++.++..++#"
    );
    assert_eq!(
        rows(u64::MAX, 4),
        "#..+++...+++++# #++.+++++.....# #++++...++++..#"
    );
    assert_eq!(
        rows(7, 5),
        "#.....++.+...+# #.+++..++..+++# #++..++..+++++#"
    );
    assert_eq!(
        rows(7, 6),
        "#.....+++...++# #+++++++++++++# #..+++++++++.+#"
    );
}

#[test]
fn special_boxes_grow_in_number_from_level_two_and_patterns_clump_from_level_four() {
    let specials = [1, 2, 6, 13].map(|level| list(&drill(3, level).get("special")).len());
    assert_eq!(specials[0], 1, "only the key");
    assert!(specials.is_sorted_by(|a, b| a < b), "{specials:?}");
    let alike_neighbours = |level| {
        let states = (0..40).map(boards(level));
        let alike = |state: Value| {
            BOARD
                .cells()
                .filter(|&at| cell(&state, at) == '.' && cell(&state, at + IVec2::X) == '.')
                .count()
        };
        states.map(alike).sum::<usize>()
    };
    let unpatterned = alike_neighbours(3);
    for level in [4, 5, 6] {
        assert!(
            alike_neighbours(level) > unpatterned * 5 / 4,
            "level {level}"
        );
    }
}

#[test]
fn it_moves_at_seven_cells_a_second_and_stops_on_a_cell() {
    let mut play = empty();
    play.press("right").step(60);
    assert_near(play.player().x, 8.5, 0.01);
    play.step(2).release("right").step(30);
    assert_eq!(play.player(), vec2(9.5, 1.5));
    play.tap("left").step(30);
    assert_eq!(play.player(), vec2(8.5, 1.5));
}

#[test]
fn turns_are_buffered_taken_late_and_slide_round_corners() {
    let mut early = empty();
    early.press("right").step(12).tap("down").step(8);
    early.release("right").step(30);
    assert_eq!(early.player(), vec2(3.5, 2.5));

    let mut late = empty();
    late.press("right").step(19).release("right");
    late.press("down").step(8).release("down").step(30);
    assert_eq!(late.player(), vec2(3.5, 2.5));

    let mut beside_a_pillar = empty();
    beside_a_pillar.press("right").step(5).release("right");
    beside_a_pillar.press("down").step(200);
    assert_eq!(beside_a_pillar.player(), vec2(3.5, 13.5));
}

#[test]
fn it_turns_on_the_spot_to_face_a_box() {
    let mut play = with_top_row(1, "+");
    play.tap("right").step(20).tap("up").step(20);
    assert_eq!(play.get("player")["facing"], json!([0, -1]));
    play.tap("right").step(20);
    assert_eq!(play.player(), vec2(2.5, 1.5));
    assert_eq!(play.get("player")["facing"], json!([1, 0]));
}

#[test]
fn no_mix_of_keys_puts_it_inside_a_pillar_or_a_box() {
    for seed in 0..20 {
        let mut play = drill(seed, 1 + seed as u32 % 6);
        let mut rng = Rng::new(seed);
        for _ in 0..2000 {
            let action = rng
                .pick(&[
                    "left", "right", "right", "up", "down", "down", "drill", "dash",
                ])
                .unwrap();
            if rng.chance(0.15) {
                play.press(action);
            } else if rng.chance(0.2) {
                play.release(action);
            }
            let state = play.step(1).state();
            let body = Rect::centered(place(&state["player"]), Vec2::splat(0.99));
            assert!(
                Area::covering(body, Vec2::ONE)
                    .cells()
                    .all(|at| cell(&state, at) == '.'),
                "seed {seed}: {state}"
            );
        }
    }
}

#[test]
fn drill_pressed_or_held_breaks_boxes_and_quick_breaks_multiply() {
    let mut play = with_top_row(1, "+++++++");
    play.press("right").step(20).release("right").tap("drill");
    let ticks_to_break = play.until(|state| state["score"] == 50);
    assert!(ticks_to_break < 15);
    play.step(90);
    assert_eq!(play.get("score"), 50);
    assert_eq!(cell(&play.state(), ivec2(3, 1)), '.');
    play.press("right")
        .press("drill")
        .until(|state| state["broken"] == 6);
    assert_eq!(play.get("score"), 50 + 3 * 50 + 2 * 100);
    assert_eq!(play.get("multiplier"), 2);
    play.release("drill").step(70);
    assert_eq!(play.get("multiplier"), 1);
}

#[test]
fn dash_bursts_through_boxes_but_not_walls_and_then_cools_down() {
    let mut play = with_top_row(1, "++++++");
    play.tap("dash").step(9);
    assert_eq!(play.player(), vec2(4.5, 1.5));
    assert_eq!(play.get("score"), 100);
    play.step(30).tap("dash").step(30);
    assert_eq!(play.player().x, 4.5);
    assert_eq!(play.get("player")["dash_ready"], false);
    play.step(60).tap("dash").step(9);
    assert_eq!(play.player().x, 7.5);

    let mut play = empty();
    play.tap("right").step(20).tap("left").tap("dash").step(30);
    assert_eq!(play.player().x, 1.5);
}

#[test]
fn a_hard_box_takes_two_hits_and_a_time_box_gives_seconds() {
    let mut play = with_top_row(13, "ht");
    play.press("right").step(20).tap("drill").step(15);
    assert_eq!(special(&play.state(), ivec2(3, 1)), "cracked");
    assert_eq!(play.get("score"), 0);
    play.press("drill").until(|state| state["broken"] == 2);
    assert_near(
        number(&play.get("time_left")),
        18.0 - number(&play.get("tick")) / 60.0,
        0.001,
    );
}

#[test]
fn charges_go_off_later_chain_score_and_cost_a_caught_drill_seconds() {
    for flees in [true, false] {
        let mut play = with_top_row(13, "cc+");
        play.press("right").step(20);
        play.release("right")
            .tap("drill")
            .until(|state| special(state, ivec2(3, 1)) == "lit");
        let lit = number(&play.get("tick")) - 1.0;
        if flees {
            play.tap("left");
        }
        let first = play.next_blast();
        let second = play.next_blast();
        assert_eq!(place(&first).x, 3.5);
        assert_eq!(number(&first["tick"]) - lit, 60.0);
        assert_eq!(place(&second).x, 4.5);
        assert_eq!(number(&second["tick"]) - lit, 66.0);
        assert_eq!(cell(&play.state(), ivec2(5, 1)), '.');
        assert!(number(&play.get("score")) >= 150.0);

        let untouched = drill(number(&play.get("seed")) as u64, 13);
        let time_boxes_broken = time_boxes(&untouched.state()) - time_boxes(&play.state());
        let gained = 3.0 * time_boxes_broken as f32;
        let elapsed = number(&play.get("tick")) / 60.0;
        let penalty = if flees { 0.0 } else { 3.0 };
        assert_near(
            number(&play.get("time_left")),
            15.0 + gained - elapsed - penalty,
            0.001,
        );
    }
}

#[test]
fn each_level_has_five_seconds_less_down_to_fifteen_and_a_higher_quota() {
    let states: Vec<_> = (1..=15).map(|level| drill(0, level).state()).collect();
    let times: Vec<_> = states
        .iter()
        .map(|state| number(&state["time_left"]) as u32)
        .collect();
    assert_eq!(
        times,
        [75, 70, 65, 60, 55, 50, 45, 40, 35, 30, 25, 20, 15, 15, 15]
    );
    assert!(states.is_sorted_by(|a, b| number(&a["quota"]) < number(&b["quota"])));
}

#[test]
fn at_zero_the_run_is_over_and_only_restart_goes_again() {
    let folder = Folder::new();
    let mut play = start(&[
        "--mode",
        "drill",
        "--level",
        "13",
        "--data-dir",
        &folder.path(""),
    ])
    .unwrap();
    let fresh = play.get("terrain");
    play.step(300).press("right").press("drill");
    assert_eq!(play.get("over"), false);
    play.until(|state| state["over"] == true);
    let mut over = play.state();
    for button in [
        Button::Space,
        Button::E,
        Button::ShiftLeft,
        Button::S,
        Button::ArrowLeft,
        Button::PadSouth,
    ] {
        play.send(DeviceEvent::Down(button)).step(40);
        play.send(DeviceEvent::Up(button));
    }
    over["tick"] = play.get("tick");
    assert_eq!(play.state(), over);
    assert_eq!(over["time_left"], json!(0.0));
    assert_eq!(
        folder.json("scores.json")["data"]["runs"],
        json!([{ "score": over["score"], "level": 13, "seed": 0 }])
    );
    play.tap("restart");
    assert_eq!(play.get("over"), false);
    assert_eq!(play.get("score"), 0);
    assert_eq!(play.get("terrain"), fresh);
}

#[test]
fn a_seed_can_be_typed_and_the_daily_one_follows_the_day() {
    let at_menu = |day| {
        let mut play = start(&[]).unwrap();
        play.context().day = day;
        play.step(1).choose("accept down accept down");
        play
    };
    let daily = |day| at_menu(day).choose("accept").get("seed");
    assert_eq!(daily(20_000), daily(20_000));
    assert_ne!(daily(20_000), daily(20_001));
    let mut play = at_menu(0);
    play.choose("down accept")
        .send(DeviceEvent::Text("4x2".into()))
        .step(1);
    play.send(DeviceEvent::Down(Button::Enter)).step(20);
    assert_eq!(play.get("seed"), 42);
    assert_eq!(play.get("terrain"), drill(42, 1).get("terrain"));
}
