//! A bot that plays the drill mode through its actions, no faster than a person can press them.

use super::drill::drill;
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

type Table<T> = [[T; 15]; 15];

/// What entering each cell costs in ticks, and whether it breaks a box.
fn costs(state: &Value) -> Table<Option<(u32, u32)>> {
    let plain = |x, y| {
        [('.', (9, 0)), ('+', (18, 1))]
            .into_iter()
            .find(|(letter, _)| *letter == cell(state, ivec2(x, y)))
            .map(|(_, cost)| cost)
    };
    let mut costs: Table<_> =
        std::array::from_fn(|y| std::array::from_fn(|x| plain(x as i32, y as i32)));
    for special in list(&state["special"]) {
        let extra = match special["kind"].as_str().unwrap() {
            "hard" => 9,
            "charge" | "lit" => 60,
            _ => 0,
        };
        costs[place(special).y as usize][place(special).x as usize]
            .as_mut()
            .unwrap()
            .0 += extra;
    }
    costs
}

/// For each cell, the cheapest way there: its cost, its boxes, and its first step.
fn ways_from(
    start: IVec2,
    facing: IVec2,
    costs: &Table<Option<(u32, u32)>>,
) -> Table<Option<(u32, u32, usize)>> {
    let (mut best, mut open): (Table<Option<_>>, _) = (
        Default::default(),
        BinaryHeap::from([Reverse((0, 0, None, start.to_array(), facing.to_array()))]),
    );
    while let Some(Reverse((cost, boxes, first, [x, y], facing))) = open.pop() {
        if best[y as usize][x as usize].is_none() {
            best[y as usize][x as usize] = Some((cost, boxes, first.unwrap_or(0)));
            for (index, (_, way)) in WAYS.into_iter().enumerate() {
                let (next, turn) = (ivec2(x, y) + way, 2 * u32::from(way.to_array() != facing));
                if let Some((step, breaks)) = costs[next.y as usize][next.x as usize] {
                    open.push(Reverse((
                        cost + step + turn,
                        boxes + breaks,
                        first.or(Some(index)),
                        next.to_array(),
                        way.to_array(),
                    )));
                }
            }
        }
    }
    best
}

/// Heads for the exit if the way there meets the quota, and else for a near box that is on the way.
fn best_way(state: &Value, from: IVec2, facing: IVec2) -> usize {
    let costs = costs(state);
    let (ways, needed) = (
        ways_from(from, facing, &costs),
        number(&state["quota"]) - number(&state["broken"]),
    );
    let (_, boxes, to_exit) = ways[13][13].unwrap();
    let boxes_left = Area::at(IVec2::ZERO, IVec2::splat(15))
        .cells()
        .filter(|&at| cell(state, at) == '+');
    let choices = boxes_left.map(|at| {
        (
            ways[at.y as usize][at.x as usize].unwrap(),
            26 - at.element_sum() as u32,
        )
    });
    let nearest = choices
        .min_by_key(|((cost, ..), from_exit)| cost + from_exit * 2)
        .map(|((.., first), _)| first);
    nearest
        .filter(|_| (boxes as f32) < needed)
        .unwrap_or(to_exit)
}

/// Plays until the run is over, and gives the level that it ended on.
fn play_out(play: &mut Play) -> u32 {
    let (mut held, mut since_press) = (None, 0);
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
            held.take_if(|old| *old != action)
                .into_iter()
                .for_each(|old| _ = play.release(old));
            if held.is_none() && since_press >= PACE && (way != -facing || at == ahead) {
                (held, since_press) = (Some(action), 0);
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
    assert!(play_out(&mut live) > 10);
    live.finish().unwrap();
    assert_eq!(
        start(&["--replay", &folder.path("a.replay")])
            .unwrap()
            .step(u64::MAX)
            .state(),
        live.state()
    );
}
