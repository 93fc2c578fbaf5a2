//! A bot that plays the drill mode through its actions, no faster than a person can press them.

use super::drill::{BOARD, drill};
use crate::support::{Folder, game::*};
use shortfuse::prelude::*;
use std::{cmp::Reverse, collections::BinaryHeap};

const WAYS: [(&str, IVec2); 4] = [
    ("right", IVec2::X),
    ("down", IVec2::Y),
    ("left", IVec2::NEG_X),
    ("up", IVec2::NEG_Y),
];
/// Ticks from one press to the next: six a second.
const PACE: u32 = 10;

const SIDE: usize = 15;
const EXIT: IVec2 = ivec2(13, 13);
/// What a change of direction costs, in ticks.
const TURN_TICKS: u32 = 2;

/// Something for each cell, row by row.
type Table<T> = [[T; SIDE]; SIDE];

fn look_up<T: Copy>(table: &Table<T>, at: IVec2) -> T {
    table[at.y as usize][at.x as usize]
}

/// Fewer ticks are cheaper, and then fewer boxes broken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    ticks: u32,
    boxes: u32,
}

/// A way to a cell. Routes sort by their fields in this order, which settles every tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    cost: Cost,
    /// An index into [`WAYS`], or none for the route that stays where it is.
    first_step: Option<usize>,
    end: [i32; 2],
    facing: [i32; 2],
}

/// What entering each cell costs. Walls have none.
fn costs(state: &Value) -> Table<Option<Cost>> {
    let mut costs: Table<Option<Cost>> = Default::default();
    for at in BOARD.cells() {
        costs[at.y as usize][at.x as usize] = match cell(state, at) {
            '.' => Some(Cost { ticks: 9, boxes: 0 }),
            '+' => Some(Cost {
                ticks: 18,
                boxes: 1,
            }),
            _ => None,
        };
    }
    for special in list(&state["special"]) {
        let at = place(special);
        let cost = costs[at.y as usize][at.x as usize].as_mut().unwrap();
        cost.ticks += match special["kind"].as_str().unwrap() {
            "hard" => 9,
            "charge" | "lit" => 60,
            _ => 0,
        };
    }
    costs
}

/// The cheapest route to each cell, by Dijkstra's algorithm.
fn routes_from(start: IVec2, facing: IVec2, costs: &Table<Option<Cost>>) -> Table<Option<Route>> {
    let mut best: Table<Option<Route>> = Default::default();
    let mut open = BinaryHeap::new();
    open.push(Reverse(Route {
        cost: Cost { ticks: 0, boxes: 0 },
        first_step: None,
        end: start.to_array(),
        facing: facing.to_array(),
    }));
    while let Some(Reverse(route)) = open.pop() {
        let at = IVec2::from(route.end);
        if look_up(&best, at).is_some() {
            continue;
        }
        best[at.y as usize][at.x as usize] = Some(route);
        for (index, (_, way)) in WAYS.into_iter().enumerate() {
            let next = at + way;
            let Some(step) = look_up(costs, next) else {
                continue;
            };
            let turn = if way.to_array() == route.facing {
                0
            } else {
                TURN_TICKS
            };
            open.push(Reverse(Route {
                cost: Cost {
                    ticks: route.cost.ticks + step.ticks + turn,
                    boxes: route.cost.boxes + step.boxes,
                },
                first_step: route.first_step.or(Some(index)),
                end: next.to_array(),
                facing: way.to_array(),
            }));
        }
    }
    best
}

/// Heads for the exit if the way there meets the quota, and else for a near box that is on the way.
fn best_way(state: &Value, from: IVec2, facing: IVec2) -> usize {
    let routes = routes_from(from, facing, &costs(state));
    let route_to = |at| look_up(&routes, at).unwrap();
    let best_box = BOARD
        .cells()
        .filter(|&at| cell(state, at) == '+')
        .min_by_key(|&at| {
            let cells_to_exit = (EXIT - at).element_sum() as u32;
            route_to(at).cost.ticks + cells_to_exit * 2
        });
    let boxes_needed = number(&state["quota"]) - number(&state["broken"]);
    let boxes_on_the_way = route_to(EXIT).cost.boxes as f32;
    let goal = match best_box {
        Some(at) if boxes_on_the_way < boxes_needed => at,
        _ => EXIT,
    };
    route_to(goal).first_step.unwrap_or(0)
}

/// Plays until the run is over, and gives the level that it ended on.
fn play_out(play: &mut Play) -> u32 {
    let mut held = None;
    let mut since_press = 0;
    play.press("drill");
    loop {
        let state = play.step(1).state();
        since_press += 1;
        if state["over"] == true {
            return number(&state["level"]) as u32;
        }
        let facing = ivec2(
            number(&state["player"]["facing"][0]) as i32,
            number(&state["player"]["facing"][1]) as i32,
        );
        let at = place(&state["player"]) - 0.5;
        // It steers for the cell that it is coming to, once it is too far on to turn at the last.
        let ahead = (at + facing.as_vec2() * 0.49).round();
        let is_drilling =
            at == ahead && held.is_some() && cell(&state, ahead.as_ivec2() + facing) == '+';
        if at.distance(ahead) < 0.55 && !is_drilling {
            let (action, way) = WAYS[best_way(&state, ahead.as_ivec2(), facing)];
            // Letting go stops it on that cell, until it may press again.
            if let Some(old) = held
                && old != action
            {
                play.release(old);
                held = None;
            }
            let would_turn_back_early = way == -facing && at != ahead;
            if held.is_none() && since_press >= PACE && !would_turn_back_early {
                held = Some(action);
                since_press = 0;
                play.press(action);
            }
        }
    }
}

/// `DRILL_SEEDS=200` gives the full number.
#[test]
fn a_bot_clears_thirteen_levels_and_the_quota_ends_its_run_later() {
    let seeds = std::env::var("DRILL_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    let ends: Vec<_> = (0..seeds)
        .map(|seed| play_out(&mut drill(seed, 1)))
        .collect();
    println!("runs ended on levels {ends:?}");
    assert!(
        ends.iter().all(|level| (14..80).contains(level)),
        "{ends:?}"
    );
}

#[test]
fn a_recorded_run_replays_to_the_same_score() {
    let folder = Folder::new();
    let mut live = start(&[
        "--mode",
        "drill",
        "--seed",
        "5",
        "--level",
        "10",
        "--record",
        &folder.path("a.replay"),
    ])
    .unwrap();
    let last_level = play_out(&mut live);
    assert!(last_level > 10);
    live.finish().unwrap();
    let mut replayed = start(&["--replay", &folder.path("a.replay")]).unwrap();
    replayed.step(u64::MAX);
    assert_eq!(replayed.state(), live.state());
}
