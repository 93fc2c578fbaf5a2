//! The ghost of the fastest win of each level.
//!
//! It is kept as places, not as input, so it runs the same way whatever becomes of the rules.

use super::World;
use crate::common::{
    campaign::{CAMPAIGN, Source},
    kit::TILE,
};
use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;
use std::{collections::BTreeMap, fmt::Write, rc::Rc};

const TICKS_PER_PLACE: u64 = 4;
/// A run of over ten minutes leaves no ghost.
const MAX_TICKS: u64 = 10 * 60 * 60;

#[derive(Clone, Serialize, Deserialize)]
struct SavedGhost {
    ticks: u64,
    /// Pixels from each place to the next, as `x,y x,y`. The first is from the map's origin.
    moves: String,
}

/// By the name of each level.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Ghosts {
    levels: BTreeMap<String, SavedGhost>,
}

impl Save for Ghosts {
    const NAME: &str = "ghosts";

    fn merge(&mut self, other: Self) {
        for (level, ghost) in other.levels {
            self.keep_if_faster(&level, ghost);
        }
    }
}

impl Ghosts {
    fn keep_if_faster(&mut self, level: &str, ghost: SavedGhost) {
        if self
            .levels
            .get(level)
            .is_none_or(|old| ghost.ticks < old.ticks)
        {
            self.levels.insert(level.to_owned(), ghost);
        }
    }
}

fn name_of(source: &Source) -> Option<&'static str> {
    match *source {
        Source::Campaign(level) => Some(CAMPAIGN[level].file),
        Source::File(_) => None,
    }
}

fn parse_move(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(ivec2(x.parse().ok()?, y.parse().ok()?).as_vec2())
}

/// Where the ghost is on a tick, and how fast it moves. Both are in tiles.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec2,
    pub velocity: Vec2,
}

/// The best run so far, and this one, which may take its place.
#[derive(Clone)]
pub struct Race {
    best: Rc<[Vec2]>,
    /// In pixels.
    own: Vec<IVec2>,
}

impl Race {
    pub fn new(source: &Source, ctx: &mut Context) -> Self {
        let mut best = Vec::new();
        if let Some(name) = name_of(source)
            && let Some(ghost) = ctx.saves.load::<Ghosts>().levels.get(name)
        {
            let mut at = Vec2::ZERO;
            for step in ghost.moves.split_whitespace().map_while(parse_move) {
                at += step;
                best.push(at / TILE);
            }
        }
        Self {
            best: best.into(),
            own: Vec::with_capacity((MAX_TICKS / TICKS_PER_PLACE) as usize + 1),
        }
    }

    /// Call it before each step of the world.
    pub fn follow(&mut self, world: &World) {
        if world.now.is_multiple_of(TICKS_PER_PLACE) && world.now <= MAX_TICKS {
            self.own
                .push((world.hero.center() * TILE).round().as_ivec2());
        }
    }

    /// None once the ghost has gone through the exit.
    pub fn ghost(&self, now: u64) -> Option<Pose> {
        let index = (now / TICKS_PER_PLACE) as usize;
        let &[from, to] = self.best.get(index..)?.first_chunk()?;
        let share = (now % TICKS_PER_PLACE) as f32 / TICKS_PER_PLACE as f32;
        Some(Pose {
            at: from.lerp(to, share),
            velocity: (to - from) / (TICKS_PER_PLACE as f32 * DT),
        })
    }

    /// Saves a run that was won, if it is the fastest.
    pub fn finish(&self, world: &World, ctx: &mut Context) {
        let Some(name) = name_of(&world.level.source).filter(|_| world.now <= MAX_TICKS) else {
            return;
        };
        let mut moves = String::new();
        let mut before = IVec2::ZERO;
        for &place in &self.own {
            let step = place - before;
            before = place;
            let _ = write!(moves, "{},{} ", step.x, step.y);
        }
        let ticks = world.now;
        let mut ghosts: Ghosts = ctx.saves.load();
        ghosts.keep_if_faster(name, SavedGhost { ticks, moves });
        ctx.saves.store(&ghosts);
    }
}
