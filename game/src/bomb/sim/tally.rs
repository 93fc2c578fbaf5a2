//! What a kill is worth: more for a hot bomb, and more in a chain.

use crate::bomb::tuning::Scores;
use shortfuse::prelude::*;

/// Kills in a row that make a chain.
const CHAIN_FROM: u32 = 3;
/// The bonus stops growing after this many steps.
const MAX_CHAIN_STEPS: u32 = 4;
/// Seconds that a chain waits for its next kill.
const CHAIN_GAP: f32 = 1.5;
/// Seconds for which falls, spikes, sand and lava count as the work of a blast.
const TRAP_TIME: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    kills_in_a_row: u32,
    chain_ends: u64,
    blast_multiplier: u32,
    blast_credit_ends: u64,
}

impl Tally {
    pub fn note_blast(&mut self, multiplier: u32, now: u64) {
        // A quick bomb doesn't spoil the work of a hot one.
        if multiplier >= self.multiplier_of_traps(now) {
            self.blast_multiplier = multiplier;
            self.blast_credit_ends = now + u64::from(ticks(TRAP_TIME));
        }
    }

    pub fn multiplier_of_traps(&self, now: u64) -> u32 {
        if now < self.blast_credit_ends {
            self.blast_multiplier
        } else {
            1
        }
    }

    /// Counts a kill, and gives its points.
    pub fn kill(&mut self, multiplier: u32, now: u64, scores: &Scores) -> u32 {
        if now >= self.chain_ends {
            self.kills_in_a_row = 0;
        }
        self.kills_in_a_row += 1;
        self.chain_ends = now + u64::from(ticks(CHAIN_GAP));
        let steps = (self.kills_in_a_row + 1).saturating_sub(CHAIN_FROM);
        u32::from(scores.kill) * multiplier + u32::from(scores.chain) * steps.min(MAX_CHAIN_STEPS)
    }

    /// The length of the chain that is going on.
    pub fn chain(&self, now: u64) -> Option<u32> {
        (now < self.chain_ends && self.kills_in_a_row >= CHAIN_FROM).then_some(self.kills_in_a_row)
    }
}
