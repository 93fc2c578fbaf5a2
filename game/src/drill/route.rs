//! Where a level's keys and its exit lie.

use super::board::{START, random_junction};
use shortfuse::prelude::*;
use std::ops::RangeInclusive;

/// No two of the start, the keys and the exit are fewer steps apart than this.
const MIN_SPACING: i32 = 6;
/// The best route is at least this many steps longer than the straight way to the exit. That makes
/// it turn back, which no held pair of directions can do.
const MIN_DETOUR: i32 = 8;

pub struct Route {
    pub keys: Vec<IVec2>,
    pub exit: IVec2,
}

/// A level's number of keys, and the steps that its best route may take. The limit leaves room in
/// the shortest timer.
fn demands(level: u32) -> (usize, RangeInclusive<i32>) {
    match level {
        ..=1 => (1, 22..=28),
        2..=5 => (2, 28..=34),
        _ => (3, 32..=38),
    }
}

/// No pillar lengthens the way from one junction to another.
pub fn steps_between(a: IVec2, b: IVec2) -> i32 {
    (a - b).abs().element_sum()
}

/// The steps to the exit by way of all these keys, in their best order.
fn fewest_steps(from: IVec2, keys: &[IVec2], exit: IVec2) -> i32 {
    let steps_by_way_of = |first: usize| {
        let mut others = keys.to_vec();
        let key = others.remove(first);
        steps_between(from, key) + fewest_steps(key, &others, exit)
    };
    let best = (0..keys.len()).map(steps_by_way_of).min();
    best.unwrap_or(steps_between(from, exit))
}

fn spaced_junctions(count: usize, rng: &mut Rng) -> Vec<IVec2> {
    let mut cells = Vec::new();
    while cells.len() < count {
        let cell = random_junction(rng);
        let is_apart = |other: &IVec2| steps_between(cell, *other) >= MIN_SPACING;
        if is_apart(&START) && cells.iter().all(is_apart) {
            cells.push(cell);
        }
    }
    cells
}

impl Route {
    pub fn generate(level: u32, rng: &mut Rng) -> Self {
        let (key_count, allowed_steps) = demands(level);
        loop {
            let mut keys = spaced_junctions(key_count + 1, rng);
            let exit = keys.remove(0);
            let steps = fewest_steps(START, &keys, exit);
            let detour = steps - steps_between(START, exit);
            if allowed_steps.contains(&steps) && detour >= MIN_DETOUR {
                return Self { keys, exit };
            }
        }
    }
}
