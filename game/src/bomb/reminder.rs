//! Notices a player who is getting nowhere.

use super::sim::{Event, World};
use shortfuse::prelude::*;

/// Seconds with no progress. A fight with the boss goes slowly by nature.
const PATIENCE: f32 = 10.0;
const PATIENCE_WITH_BOSS: f32 = 40.0;
/// The side of the squares that count as new ground, in tiles.
const SQUARE: f32 = 4.0;

#[derive(Clone, Default)]
pub struct Reminder {
    /// Since the latest spawn.
    visited: Grid<bool>,
    score: u32,
    ticks_without_progress: u32,
}

impl Reminder {
    /// Progress is standing on new ground, or scoring.
    pub fn update(&mut self, world: &World) {
        if world
            .events
            .iter()
            .any(|event| matches!(event, Event::Spawned))
        {
            *self = Self::default();
        }
        let square = (world.hero.center() / SQUARE).floor().as_ivec2();
        let is_new = world.hero.body.mover.on_ground && !self.visited.get(square);
        if is_new {
            self.visited.set(square, true);
        }
        self.ticks_without_progress += 1;
        if is_new || world.stage.score != self.score {
            self.ticks_without_progress = 0;
        }
        self.score = world.stage.score;
    }

    pub fn is_due(&self, world: &World) -> bool {
        let seconds = match world.stage.actors.boss {
            Some(_) => PATIENCE_WITH_BOSS,
            None => PATIENCE,
        };
        self.ticks_without_progress >= ticks(seconds) && world.hero.is_alive && !world.is_won
    }
}
