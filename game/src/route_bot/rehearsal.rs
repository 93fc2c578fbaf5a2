//! Tries keys out on a copy of the game, under its real rules.

use super::keys::Keys;
use crate::bomb::World;
use shortfuse::prelude::*;

/// Ticks that an escape must get the hero through, and the most that it may then take to land.
const SAFE_TICKS: usize = 60;
const LANDING_TICKS: usize = 90;

#[derive(Clone)]
pub struct Rehearsal {
    pub world: World,
    pub keys: Keys,
}

/// Standing still, and then short runs and jumps, the least first.
fn escapes() -> Vec<Vec<Keys>> {
    let mut escapes = vec![Vec::new()];
    for length in [12, 28, 56] {
        for delay in [0, 12, 26] {
            for (run, jump) in [
                (-1.0, false),
                (1.0, false),
                (0.0, true),
                (-1.0, true),
                (1.0, true),
            ] {
                let mut keys = vec![Keys::NONE; delay];
                keys.resize(delay + length, Keys::running(run, jump));
                escapes.push(keys);
            }
        }
    }
    escapes
}

impl Rehearsal {
    pub fn new(world: World, keys: Keys) -> Self {
        Self { world, keys }
    }

    /// Says whether the hero lives.
    pub fn step(&mut self, keys: Keys, ctx: &Context) -> bool {
        self.world.events.clear();
        self.world.step(keys.after(self.keys), ctx);
        self.keys = keys;
        self.world.hero.is_alive
    }

    fn survives(&self, escape: &[Keys], ctx: &Context) -> bool {
        let mut future = self.clone();
        let length = SAFE_TICKS.max(escape.len());
        for tick in 0..length + LANDING_TICKS {
            if !future.step(escape.get(tick).copied().unwrap_or_default(), ctx) {
                return false;
            }
            let is_down = tick >= length && future.world.hero.body.mover.on_ground;
            if is_down || future.world.is_won {
                break;
            }
        }
        true
    }

    /// Keys that keep the hero alive for the next second. None are needed where it is safe.
    pub fn escape(&self, ctx: &Context) -> Option<Vec<Keys>> {
        escapes()
            .into_iter()
            .find(|escape| self.survives(escape, ctx))
    }
}
