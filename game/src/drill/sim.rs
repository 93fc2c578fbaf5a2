//! The rules of a one-player run. Nothing here knows how anything looks or sounds.

use super::{
    board::{Cell, START, center_of},
    controls::Controls,
    event::Event,
    field::{Driller, Field},
    level::Level,
    tuning::DrillTuning,
};
use crate::common::state::placed;
use shortfuse::prelude::*;

/// A drill this near to the exit's centre is through it.
const EXIT_REACH: f32 = 0.3;

/// What an exit pays for the time that is left.
#[derive(Clone, Copy)]
pub struct Bonus {
    pub seconds: u32,
    pub multiplier: u32,
    pub points: u32,
}

#[derive(Clone)]
pub struct Run {
    pub seed: u64,
    pub level: u32,
    pub field: Field,
    pub exit: IVec2,
    pub keys_needed: u32,
    pub quota: u32,
    pub ticks_left: u32,
    /// Ticks until a new level's clock starts.
    pub ready: u32,
    /// What the level before this one paid.
    pub last_bonus: Option<Bonus>,
}

impl Run {
    pub fn new(seed: u64, level: u32, tuning: DrillTuning) -> Self {
        let layout = Level::generate(seed, level, &tuning);
        Self {
            seed,
            level,
            field: Field::new(
                layout.board,
                vec![Driller::at(START)],
                layout.hazards,
                tuning,
            ),
            exit: layout.exit,
            keys_needed: layout.keys,
            quota: layout.quota,
            ticks_left: ticks(tuning.run.seconds(level)),
            ready: 0,
            last_bonus: None,
        }
    }

    pub fn driller(&self) -> &Driller {
        &self.field.drillers[0]
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left == 0
    }

    pub fn is_exit_open(&self) -> bool {
        self.driller().broken >= self.quota && self.driller().keys >= self.keys_needed
    }

    /// What the next box is multiplied by.
    pub fn multiplier(&self) -> u32 {
        self.driller().combo.multiplier(&self.field.tuning.score)
    }

    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 / ticks(1.0) as f32
    }

    /// What the exit would pay now. It counts seconds as the clock shows them, rounded up.
    pub fn bonus(&self) -> Bonus {
        let seconds = self.ticks_left.div_ceil(ticks(1.0));
        let multiplier = self.multiplier();
        let points_per_second = self.field.tuning.score.second_points as u32 * multiplier;
        Bonus {
            seconds,
            multiplier,
            points: seconds.saturating_mul(points_per_second),
        }
    }

    /// Holds the clock, for a look at the board.
    pub fn get_ready(&mut self) {
        self.ready = ticks(self.field.tuning.run.ready_time);
    }

    pub fn step(&mut self, controls: Controls, run_tick: u64) {
        if self.is_over() || self.ready > 0 {
            self.ready = self.ready.saturating_sub(1);
            self.field.stand_still();
            return;
        }
        let was_exit_open = self.is_exit_open();
        self.field.step(&[controls], run_tick);
        self.run_clock();
        if self.is_over() {
            self.field.events.push(Event::TimeUp);
        } else if self.is_exit_open() && self.is_at_exit() {
            self.next_level();
        } else if self.is_exit_open() && !was_exit_open {
            self.field
                .events
                .push(Event::ExitOpened { cell: self.exit });
        }
    }

    fn is_at_exit(&self) -> bool {
        self.driller()
            .machine
            .center()
            .distance(center_of(self.exit))
            < EXIT_REACH
    }

    fn run_clock(&mut self) {
        let tuning = &self.field.tuning.run;
        let mut ticks_lost = 1;
        for event in &self.field.events {
            match event {
                Event::Broke {
                    was: Cell::Time, ..
                } => self.ticks_left += ticks(tuning.time_bonus),
                Event::Hurt { hit, .. } => ticks_lost += ticks(tuning.penalty(*hit)),
                _ => {}
            }
        }
        self.ticks_left = self.ticks_left.saturating_sub(ticks_lost);
    }

    fn next_level(&mut self) {
        let tuning = self.field.tuning;
        let bonus = self.bonus();
        let mut next = Self::new(self.seed, self.level + 1, tuning);
        let driller = &mut next.field.drillers[0];
        driller.score = self.driller().score.saturating_add(bonus.points);
        driller.combo = self.driller().combo.carried_over(&tuning.score);
        // The log of blasts goes on.
        next.field.blasts = std::mem::take(&mut self.field.blasts);
        next.field.blasts.cancel_all();
        next.field.events.push(Event::LevelUp);
        next.last_bonus = Some(bonus);
        next.get_ready();
        *self = next;
    }

    pub fn state(&self) -> Value {
        let driller = self.driller();
        let mut state = self.field.state();
        state["mode"] = json!("drill");
        state["player"] = driller.machine.state();
        state["score"] = json!(driller.score);
        state["level"] = json!(self.level);
        state["time_left"] = json!(self.seconds_left());
        state["exit"] = placed(center_of(self.exit), json!({ "open": self.is_exit_open() }));
        state["over"] = json!(self.is_over());
        state["seed"] = json!(self.seed);
        state["quota"] = json!(self.quota);
        state["broken"] = json!(driller.broken);
        state["keys_left"] = json!(self.keys_needed - driller.keys);
        state["multiplier"] = json!(self.multiplier());
        state
    }
}
