//! The multiplier, which boxes broken in quick succession build.

use super::tuning::ScoreTuning;
use shortfuse::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Combo {
    boxes: u32,
    /// Ticks until the multiplier falls by one.
    pub ticks_left: u32,
}

fn boxes_per_step(tuning: &ScoreTuning) -> u32 {
    (tuning.combo_step as u32).max(1)
}

impl Combo {
    /// What the next box is multiplied by.
    pub fn multiplier(&self, tuning: &ScoreTuning) -> u32 {
        let earned = 1 + self.boxes / boxes_per_step(tuning);
        earned.min(tuning.most_multiplier as u32).max(1)
    }

    pub fn add_box(&mut self, tuning: &ScoreTuning) {
        self.boxes += 1;
        self.ticks_left = ticks(tuning.combo_window);
    }

    pub fn step(&mut self, tuning: &ScoreTuning) {
        if self.ticks_left > 1 {
            self.ticks_left -= 1;
            return;
        }
        let steps_kept = self.multiplier(tuning).saturating_sub(2);
        self.boxes = steps_kept * boxes_per_step(tuning);
        self.ticks_left = if steps_kept > 0 {
            ticks(tuning.combo_window)
        } else {
            0
        };
    }

    /// The same combo on a new level, with time to reach the first box.
    pub fn carried_over(mut self, tuning: &ScoreTuning) -> Self {
        if self.boxes > 0 {
            self.ticks_left = ticks(tuning.carry_time);
        }
        self
    }
}
