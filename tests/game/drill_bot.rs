//! A bot that plays the drill mode through its actions, no faster than a person can press them.

use super::drill::{BOARD, cells_of, drill, special};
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
/// What a change of direction costs, in ticks.
const TURN_TICKS: u32 = 2;
/// What it would give to keep out of a cell that is near a hazard.
const HAZARD_TICKS: u32 = 25;
/// What a box is worth to it while the quota isn't met.
const QUOTA_TICKS: u32 = 11;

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

/// Where they are, with a cell's centre at its whole numbers.
fn active_hazards(state: &Value) -> impl Iterator<Item = Vec2> {
    list(&state["hazards"])
        .iter()
        .filter(|hazard| hazard["active"] == true)
        .map(|hazard| place(hazard) - 0.5)
}

fn boxes_needed(state: &Value) -> f32 {
    number(&state["quota"]) - number(&state["broken"])
}

/// What entering each cell costs. Walls have none.
fn costs(state: &Value) -> Table<Option<Cost>> {
    let mut costs: Table<Option<Cost>> = Default::default();
    let discount = if boxes_needed(state) > 0.0 {
        QUOTA_TICKS
    } else {
        0
    };
    for at in BOARD.cells() {
        costs[at.y as usize][at.x as usize] = match cell(state, at) {
            '.' => Some(Cost { ticks: 9, boxes: 0 }),
            '+' => Some(Cost {
                ticks: 18 - discount,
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
    for hazard in active_hazards(state) {
        for at in BOARD.cells() {
            if hazard.distance(at.as_vec2()) < 1.5
                && let Some(cost) = &mut costs[at.y as usize][at.x as usize]
            {
                cost.ticks += HAZARD_TICKS;
            }
        }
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

fn steps_between(a: IVec2, b: IVec2) -> u32 {
    (a - b).abs().element_sum() as u32
}

/// The steps from a cell to the exit by way of all the other keys, in their best order.
fn steps_home(from: IVec2, keys: &[IVec2], exit: IVec2) -> u32 {
    let others: Vec<_> = keys.iter().copied().filter(|&key| key != from).collect();
    let tours = others
        .iter()
        .map(|&key| steps_between(from, key) + steps_home(key, &others, exit));
    tours.min().unwrap_or(steps_between(from, exit))
}

/// Heads for the keys in their best order. Then for the exit if the way there meets the quota, and
/// else for a near box that is on the way.
fn best_way(state: &Value, from: IVec2, facing: IVec2) -> usize {
    let routes = routes_from(from, facing, &costs(state));
    let route_to = |at| look_up(&routes, at).unwrap();
    let exit = place(&state["exit"]).as_ivec2();
    let keys = [cells_of(state, "key"), cells_of(state, "safe")].concat();
    let best_key = keys
        .iter()
        .min_by_key(|&&key| steps_between(from, key) + steps_home(key, &keys, exit));
    let best_box = BOARD
        .cells()
        .filter(|&at| cell(state, at) == '+')
        .min_by_key(|&at| route_to(at).cost.ticks + steps_between(at, exit) * 2);
    let is_short_of_boxes = (route_to(exit).cost.boxes as f32) < boxes_needed(state);
    let goal = match (best_key, best_box) {
        (Some(&key), _) => key,
        (None, Some(at)) if is_short_of_boxes => at,
        _ => exit,
    };
    route_to(goal).first_step.unwrap_or(0)
}

/// How the bot's presses reach the game: it calls this with an action, and whether it is down.
pub type Hands = fn(&mut Play, &str, bool);

pub fn by_actions(play: &mut Play, action: &str, is_down: bool) {
    if is_down {
        play.press(action);
    } else {
        play.release(action);
    }
}

pub struct Bot {
    hands: Hands,
    /// Ticks from one press to the next.
    pace: u32,
    held: Option<&'static str>,
    since_press: u32,
}

impl Bot {
    pub fn new(play: &mut Play, hands: Hands) -> Self {
        hands(play, "drill", true);
        Self {
            hands,
            pace: PACE,
            held: None,
            since_press: 0,
        }
    }

    fn press(&mut self, play: &mut Play, action: &str) {
        self.since_press = 0;
        (self.hands)(play, action, true);
    }

    /// Plays one tick, and gives the state after it.
    pub fn step(&mut self, play: &mut Play) -> Value {
        let state = play.step(1).state();
        if self.since_press == 0 {
            (self.hands)(play, "dash", false);
        }
        self.since_press += 1;
        let facing = ivec2(
            number(&state["player"]["facing"][0]) as i32,
            number(&state["player"]["facing"][1]) as i32,
        );
        let at = place(&state["player"]) - 0.5;
        if self.since_press >= self.pace && wants_dash(&state, at, facing) {
            self.press(play, "dash");
        }
        self.steer(play, &state, at, facing);
        state
    }

    fn steer(&mut self, play: &mut Play, state: &Value, at: Vec2, facing: IVec2) {
        // It steers for the cell that it is coming to, once it is too far on to turn at the last.
        let ahead = (at + facing.as_vec2() * 0.49).round();
        let faced = ahead.as_ivec2() + facing;
        let is_drilling = at == ahead
            && self.held.is_some_and(|held| WAYS.contains(&(held, facing)))
            && cell(state, faced) == '+';
        if at.distance(ahead) >= 0.55 || is_drilling {
            return;
        }
        let (action, way) = WAYS[best_way(state, ahead.as_ivec2(), facing)];
        let must_wait = is_crossing_unsafe(state, ahead, way);
        // Letting go stops it on that cell, until it may press again.
        if let Some(old) = self.held
            && (old != action || must_wait)
        {
            self.held = None;
            (self.hands)(play, old, false);
        }
        let would_turn_back_early = way == -facing && at != ahead;
        let may_press = self.held.is_none() && self.since_press >= self.pace;
        if may_press && !would_turn_back_early && !must_wait {
            self.held = Some(action);
            self.press(play, action);
        }
    }

    /// Plays until the run is over or has come to this level, and gives the level that it is on.
    pub fn play_to(&mut self, play: &mut Play, goal: u32) -> u32 {
        loop {
            let state = self.step(play);
            let level = number(&state["level"]) as u32;
            if state["over"] == true || level == goal {
                return level;
            }
        }
    }
}

/// Whether a saw is about to pass the next cell, on a rail that doesn't lead to this one.
fn is_crossing_unsafe(state: &Value, from: Vec2, way: IVec2) -> bool {
    let way = way.as_vec2();
    let is_crossing = |saw: &Value| {
        let offset = place(saw) - 0.5 - (from + way);
        offset.dot(way) == 0.0 && offset.length() < 1.3
    };
    let mut hazards = list(&state["hazards"]).iter();
    hazards.any(|hazard| hazard["kind"] == "saw" && hazard["active"] == true && is_crossing(hazard))
}

/// It dashes at a safe or a hazard that is right before it, and to save drilling.
fn wants_dash(state: &Value, at: Vec2, facing: IVec2) -> bool {
    if state["player"]["dash_ready"] == false {
        return false;
    }
    let is_in_the_way = |hazard: Vec2| {
        let offset = hazard - at;
        (0.0..2.2).contains(&offset.dot(facing.as_vec2()))
            && offset.perp_dot(facing.as_vec2()).abs() < 0.8
    };
    let from = at.round().as_ivec2();
    special(state, from + facing) == "safe"
        || active_hazards(state).any(is_in_the_way)
        || (at == at.round() && is_shortcut(state, from, facing))
}

/// Whether the way goes straight on into a box, and no safe or hazard will need the dash soon.
fn is_shortcut(state: &Value, from: IVec2, facing: IVec2) -> bool {
    let is_near = |safe: &IVec2| steps_between(from, *safe) < 8;
    let goes_on = |step: i32| {
        let at = from + facing * step;
        cell(state, at + facing) != '#' && WAYS[best_way(state, at, facing)].1 == facing
    };
    cell(state, from + facing) == '+'
        && !cells_of(state, "safe").iter().any(is_near)
        && active_hazards(state).all(|hazard| hazard.distance(from.as_vec2()) > 4.0)
        && (0..3).all(goes_on)
}

fn play_to(play: &mut Play, goal: u32) -> u32 {
    Bot::new(play, by_actions).play_to(play, goal)
}

/// `DRILL_SEEDS=200` gives the full number.
fn seeds(usual_count: u64) -> std::ops::Range<u64> {
    0..std::env::var("DRILL_SEEDS").map_or(usual_count, |count| count.parse().unwrap())
}

#[test]
fn a_bot_clears_thirteen_levels() {
    let ends: Vec<_> = seeds(8)
        .map(|seed| play_to(&mut drill(seed, 1), 99))
        .collect();
    println!("runs ended on levels {ends:?}");
    let passes = ends.iter().filter(|&&level| level > 13).count();
    assert!(passes * 100 >= ends.len() * 95, "{ends:?}");
}

/// Whether the bot wins a level in one of several tries. Each has a pace of its own, and a later
/// start meets the hazards elsewhere.
fn can_be_won(seed: u64, level: u32) -> bool {
    for late_ticks in [0, 15, 30] {
        for pace in (1..=PACE).rev() {
            let mut play = drill(seed, level);
            let mut bot = Bot::new(play.step(late_ticks), by_actions);
            bot.pace = pace;
            if bot.play_to(&mut play, level + 1) > level {
                return true;
            }
        }
    }
    false
}

#[test]
fn the_hardest_levels_can_be_won() {
    let mut lost = Vec::new();
    for level in [53, 54, 9997] {
        for seed in seeds(10) {
            if !can_be_won(seed, level) {
                lost.push((level, seed));
            }
        }
    }
    assert_eq!(lost, []);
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
    let last_level = play_to(&mut live, 13);
    assert!(last_level > 10);
    live.finish().unwrap();
    let mut replayed = start(&["--replay", &folder.path("a.replay")]).unwrap();
    replayed.step(u64::MAX);
    assert_eq!(replayed.state(), live.state());
}
