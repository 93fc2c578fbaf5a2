//! The drill mode's generator and rules.

use crate::support::{Folder, assert_near, game::*};
use shortfuse::prelude::*;
use std::collections::HashSet;

const BOARD: Area = Area {
    min: IVec2::ZERO,
    max: IVec2::splat(15),
};

pub fn drill(seed: u64, level: u32) -> Play {
    start(&[
        "--mode",
        "drill",
        "--seed",
        &seed.to_string(),
        "--level",
        &level.to_string(),
    ])
    .unwrap()
}

/// Loads the game once, and gives the first state of any seed.
fn boards(level: u32) -> impl FnMut(u64) -> Value {
    let mut play = drill(0, level);
    move |seed| {
        play.context().seed = seed;
        *play.game_mut() = bomb_massacre::BombMassacre::load(play.context()).unwrap();
        play.state()
    }
}

fn special(state: &Value, at: IVec2) -> &str {
    list(&state["special"])
        .iter()
        .find(|cell| place(cell).as_ivec2() == at)
        .map_or("", |cell| cell["kind"].as_str().unwrap())
}

/// A run whose top row, from x = 3, starts as this pattern: `+` box, `.` floor, and the first
/// letters of `charge`, `hard` and `time`.
fn with_top_row(level: u32, pattern: &str) -> Play {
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

/// A run with no boxes.
fn empty() -> Play {
    let folder = Folder::with_assets();
    folder.edit("tuning/drill.toml", "box_share = 0.66667", "box_share = 0");
    start(&["--mode", "drill", "--assets", &folder.path("")]).unwrap()
}

#[test]
fn a_thousand_seeds_keep_the_walls_the_clear_cells_and_two_thirds_boxes() {
    for level in [1, 4, 5, 6] {
        let (mut board, mut layouts, mut boxes) = (boards(level), HashSet::new(), 0.0);
        for seed in 0..1000 {
            let state = board(seed);
            for at in BOARD.cells() {
                let is_wall = at.min_element() == 0
                    || at.max_element() == 14
                    || (at.x % 2 == 0 && at.y % 2 == 0);
                assert_eq!(cell(&state, at) == '#', is_wall);
                boxes += f32::from(cell(&state, at) == '+');
            }
            assert_eq!(
                [(1, 1), (2, 1), (1, 2), (13, 13)].map(|at| cell(&state, at.into())),
                ['.'; 4]
            );
            assert!(
                layouts.insert(state["terrain"].to_string()),
                "level {level}: seed {seed} repeats a layout"
            );
            assert!(seed % 50 != 0 || state == board(seed));
        }
        assert_near(boxes / 1000.0 / 129.0, 2.0 / 3.0, 0.005);
    }
}

#[test]
fn layouts_are_pinned() {
    let rows = |seed, level| {
        [1, 7, 13]
            .map(|row| {
                drill(seed, level).get("terrain")[row]
                    .as_str()
                    .unwrap()
                    .to_owned()
            })
            .join(" ")
    };
    assert_eq!(
        [
            rows(0, 1),
            rows(1, 2),
            rows(u64::MAX, 4),
            rows(7, 5),
            rows(7, 6)
        ],
        [
            "#...++.++++..+# #++++++...+++.# #++.+++++++.+.#",
            "#..+.+++.++++.# #...++..+.++++# #++++++.++..+.#",
            "#..+++....++++# #++.+++++..+++# #++++...++++..#",
            "#.....++.+...+# #.+++..++..+++# #+++.++..++++.#",
            "#.....+++...++# #+++++++++++++# #..+++++++++..#"
        ]
    );
}

#[test]
fn special_boxes_grow_in_number_from_level_two_and_patterns_clump_from_level_four() {
    let specials = [1, 2, 6, 13].map(|level| list(&drill(3, level).get("special")).len());
    assert!(
        specials[0] == 0 && specials.is_sorted_by(|a, b| a < b),
        "{specials:?}"
    );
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
    assert!(
        [4, 5, 6]
            .map(alike_neighbours)
            .iter()
            .all(|patterned| *patterned > alike_neighbours(3) * 5 / 4)
    );
}

#[test]
fn it_moves_at_seven_cells_a_second_and_stops_on_a_cell() {
    let mut play = empty();
    assert_near(play.press("right").step(60).player().x, 8.5, 0.01);
    assert_eq!(
        play.step(2).release("right").step(30).player(),
        vec2(9.5, 1.5)
    );
    assert_eq!(play.tap("left").step(30).player(), vec2(8.5, 1.5));
}

#[test]
fn turns_are_buffered_taken_late_and_slide_round_corners() {
    // Tapped early, tapped late, and held beside a pillar with nothing else held.
    assert_eq!(
        empty()
            .press("right")
            .step(12)
            .tap("down")
            .step(8)
            .release("right")
            .step(30)
            .player(),
        vec2(3.5, 2.5)
    );
    assert_eq!(
        empty()
            .press("right")
            .step(19)
            .release("right")
            .press("down")
            .step(8)
            .release("down")
            .step(30)
            .player(),
        vec2(3.5, 2.5)
    );
    assert_eq!(
        empty()
            .press("right")
            .step(5)
            .release("right")
            .press("down")
            .step(200)
            .player(),
        vec2(3.5, 13.5)
    );
}

#[test]
fn it_turns_on_the_spot_to_face_a_box() {
    let mut play = with_top_row(1, "+");
    play.tap("right").step(20).tap("up").step(20);
    assert_eq!(play.get("player")["facing"], json!([0, -1]));
    assert_eq!(
        (
            play.tap("right").step(20).player(),
            &play.get("player")["facing"]
        ),
        (vec2(2.5, 1.5), &json!([1, 0]))
    );
}

#[test]
fn no_mix_of_keys_puts_it_inside_a_pillar_or_a_box() {
    for seed in 0..20 {
        let (mut play, mut rng) = (drill(seed, 1 + seed as u32 % 6), Rng::new(seed));
        for _ in 0..2000 {
            let action = rng
                .pick(&[
                    "left", "right", "right", "up", "down", "down", "drill", "dash",
                ])
                .unwrap();
            let state = if rng.chance(0.15) {
                play.press(action)
            } else if rng.chance(0.2) {
                play.release(action)
            } else {
                &mut play
            }
            .step(1)
            .state();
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
    assert!(
        play.press("right")
            .step(20)
            .release("right")
            .tap("drill")
            .until(|state| state["score"] == 50)
            < 15
    );
    assert_eq!(
        (play.step(90).get("score"), cell(&play.state(), ivec2(3, 1))),
        (json!(50), '.')
    );
    play.press("right")
        .press("drill")
        .until(|state| state["broken"] == 6);
    assert_eq!(
        (play.get("score"), play.get("multiplier")),
        (json!(50 + 3 * 50 + 2 * 100), json!(2))
    );
    assert_eq!(play.release("drill").step(70).get("multiplier"), 1);
}

#[test]
fn dash_bursts_through_boxes_but_not_walls_and_then_cools_down() {
    let mut play = with_top_row(1, "++++++");
    assert_eq!(
        (play.tap("dash").step(9).player(), play.get("score")),
        (vec2(4.5, 1.5), json!(100))
    );
    assert_eq!(
        (
            play.step(30).tap("dash").step(30).player().x,
            &play.get("player")["dash_ready"]
        ),
        (4.5, &json!(false))
    );
    assert_eq!(play.step(60).tap("dash").step(9).player().x, 7.5);
    assert_eq!(
        empty()
            .tap("right")
            .step(20)
            .tap("left")
            .tap("dash")
            .step(30)
            .player()
            .x,
        1.5
    );
}

#[test]
fn a_hard_box_takes_two_hits_and_a_time_box_gives_seconds() {
    let mut play = with_top_row(13, "ht");
    play.press("right").step(20).tap("drill").step(15);
    assert_eq!(
        (special(&play.state(), ivec2(3, 1)), play.get("score")),
        ("cracked", json!(0))
    );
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
        play.press("right")
            .step(20)
            .release("right")
            .tap("drill")
            .until(|state| special(state, ivec2(3, 1)) == "lit");
        let lit = number(&play.get("tick")) - 1.0;
        if flees {
            play.tap("left");
        }
        let [first, second] = [play.next_blast(), play.next_blast()];
        assert_eq!(
            [&first, &second].map(|blast| (place(blast).x, number(&blast["tick"]) - lit)),
            [(3.5, 60.0), (4.5, 66.0)]
        );
        assert!(cell(&play.state(), ivec2(5, 1)) == '.' && number(&play.get("score")) >= 150.0);
        let gained = 3.0
            * (list(&drill(number(&play.get("seed")) as u64, 13).get("special"))
                .iter()
                .filter(|cell| cell["kind"] == "time")
                .count()
                - list(&play.get("special"))
                    .iter()
                    .filter(|cell| cell["kind"] == "time")
                    .count()) as f32;
        assert_near(
            number(&play.get("time_left")),
            15.0 + gained - number(&play.get("tick")) / 60.0 - if flees { 0.0 } else { 3.0 },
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
fn the_exit_stays_shut_until_the_quota_is_met() {
    let mut play = empty();
    play.press("right")
        .step(110)
        .release("right")
        .press("down")
        .step(120);
    assert_eq!(
        (play.player(), play.get("level"), play.get("exit")),
        (
            vec2(13.5, 13.5),
            json!(1),
            json!({ "x": 13.5, "y": 13.5, "open": false })
        )
    );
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
    assert_eq!(
        play.step(700).press("right").press("drill").get("over"),
        false
    );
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
        play.send(DeviceEvent::Down(button))
            .step(40)
            .send(DeviceEvent::Up(button));
    }
    over["tick"] = play.get("tick");
    assert_eq!(
        (play.state(), &over["time_left"]),
        (over.clone(), &json!(0.0))
    );
    assert_eq!(
        folder.json("scores.json")["data"]["runs"],
        json!([{ "score": over["score"], "level": 13, "seed": 0 }])
    );
    assert_eq!(
        (
            play.tap("restart").get("over"),
            play.get("score"),
            play.get("terrain")
        ),
        (json!(false), json!(0), fresh)
    );
}

#[test]
fn the_top_ten_keeps_the_best_ten_in_order() {
    let folder = Folder::new();
    let runs: Vec<_> = (0..10)
        .map(|place| json!({ "score": if place < 3 { 90_000 } else { 1 }, "level": 1, "seed": place }))
        .collect();
    folder.write(
        "scores.json",
        json!({ "version": 1, "data": { "runs": runs } }).to_string(),
    );
    start(&[
        "--mode",
        "drill",
        "--level",
        "13",
        "--seed",
        "55",
        "--data-dir",
        &folder.path(""),
    ])
    .unwrap()
    .press("right")
    .press("drill")
    .step(3000);
    let seeds: Vec<_> = list(&folder.json("scores.json")["data"]["runs"])
        .iter()
        .map(|run| number(&run["seed"]) as u32)
        .collect();
    assert_eq!(seeds, [0, 1, 2, 55, 3, 4, 5, 6, 7, 8]);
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
    assert!(daily(20_000) == daily(20_000) && daily(20_000) != daily(20_001));
    let mut play = at_menu(0);
    play.choose("down accept")
        .send(DeviceEvent::Text("4x2".into()))
        .step(1)
        .send(DeviceEvent::Down(Button::Enter))
        .step(20);
    assert_eq!(
        (play.get("seed"), play.get("terrain")),
        (json!(42), drill(42, 1).get("terrain"))
    );
}
