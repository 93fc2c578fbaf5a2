//! The rules of one round of a versus. Nothing here knows how anything looks or sounds.

use super::{arena, seats::MAX_SEATS};
use crate::drill::{
    board::{Cell, center_of, random_junction},
    controls::Controls,
    event::{Event, Hit},
    field::{Driller, Field},
    tuning::DrillTuning,
};
use shortfuse::prelude::*;

/// Nothing appears nearer to a drill than this many cells.
const CLEARANCE: f32 = 3.0;
/// One key in this many comes in a safe.
const KEYS_PER_SAFE: u32 = 4;

#[derive(Clone)]
pub struct Round {
    pub field: Field,
    /// Ticks until it starts.
    pub countdown: u32,
    pub ticks_left: u32,
    /// Ticks for which each drill can't be driven.
    stuns: [u32; MAX_SEATS],
    ticks_to_key: u32,
    keys_dropped: u32,
    rng: Rng,
}

/// Keys decide, and points break a tie.
fn standing(driller: &Driller) -> (u32, u32) {
    (driller.keys, driller.score)
}

impl Round {
    pub fn new(seed: u64, seats: usize, tuning: DrillTuning) -> Self {
        Self {
            field: arena::lay_out(seed, seats, tuning),
            countdown: ticks(tuning.versus.countdown),
            ticks_left: ticks(tuning.versus.round_time),
            stuns: [0; _],
            ticks_to_key: ticks(tuning.versus.key_interval),
            keys_dropped: 0,
            rng: Rng::new(seed),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left == 0
    }

    pub fn is_running(&self) -> bool {
        self.countdown == 0 && !self.is_over()
    }

    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 / ticks(1.0) as f32
    }

    pub fn is_stunned(&self, seat: usize) -> bool {
        self.stuns[seat] > 0
    }

    /// A seat's place, from 0. Those that are level share one.
    pub fn place(&self, seat: usize) -> usize {
        let own = standing(&self.field.drillers[seat]);
        let drillers = self.field.drillers.iter();
        drillers.filter(|rival| standing(rival) > own).count()
    }

    /// The seat that is ahead of all the others.
    pub fn leader(&self) -> Option<usize> {
        let mut firsts = (0..self.field.drillers.len()).filter(|&seat| self.place(seat) == 0);
        let first = firsts.next();
        if firsts.next().is_some() { None } else { first }
    }

    pub fn step(&mut self, mut controls: [Controls; MAX_SEATS], run_tick: u64) {
        if !self.is_running() {
            self.countdown = self.countdown.saturating_sub(1);
            self.field.stand_still();
            return;
        }
        for (stun, controls) in self.stuns.iter_mut().zip(&mut controls) {
            if *stun > 0 {
                *stun -= 1;
                *controls = Controls::default();
            }
        }
        self.field.step(&controls, run_tick);
        self.ram_rivals();
        for event in &self.field.events {
            if let Event::Hurt { driller, .. } = *event {
                self.stuns[driller] = ticks(self.field.tuning.versus.stun_time);
            }
        }
        self.drop_key();
        self.regrow_box();
        self.ticks_left -= 1;
        if self.is_over() {
            self.field.events.push(Event::RoundOver);
        }
    }

    /// A dash stuns a rival and takes a key. Two that dash pass each other.
    fn ram_rivals(&mut self) {
        let field = &mut self.field;
        let count = field.drillers.len();
        for thief in 0..count {
            for victim in 0..count {
                let dasher = &field.drillers[thief].machine;
                let rival = &field.drillers[victim];
                let distance = dasher.center().distance(rival.machine.center());
                let is_exposed = rival.shield == 0 && !rival.machine.is_dashing();
                if !dasher.is_dashing() || !is_exposed || distance > field.tuning.hit.dash_reach {
                    continue;
                }
                field.hurt(victim, Hit::Bump);
                if field.drillers[victim].keys > 0 {
                    field.drillers[victim].keys -= 1;
                    field.drillers[thief].keys += 1;
                    field.events.push(Event::Stole { thief });
                }
            }
        }
    }

    fn has_room_at(&self, cell: IVec2) -> bool {
        let is_far =
            |driller: &Driller| driller.machine.center().distance(center_of(cell)) > CLEARANCE;
        matches!(self.field.board[cell], Cell::Floor | Cell::Box)
            && !arena::is_on_rail(cell)
            && self.field.drillers.iter().all(is_far)
    }

    /// Keeps up to a key for each drill on the board. A place with no room waits for the next tick.
    fn drop_key(&mut self) {
        self.ticks_to_key = self.ticks_to_key.saturating_sub(1);
        let keys_waiting = self.field.board.count(Cell::has_key);
        let is_due = self.ticks_to_key == 0 || keys_waiting == 0;
        if !is_due || keys_waiting as usize >= self.field.drillers.len() {
            return;
        }
        let cell = random_junction(&mut self.rng);
        if self.has_room_at(cell) {
            self.keys_dropped += 1;
            let is_in_safe = self.keys_dropped.is_multiple_of(KEYS_PER_SAFE);
            self.field
                .board
                .set(cell, if is_in_safe { Cell::Safe } else { Cell::Key });
            self.field.events.push(Event::KeyDropped { cell });
            self.ticks_to_key = ticks(self.field.tuning.versus.key_interval);
        }
    }

    fn regrow_box(&mut self) {
        if !self.rng.chance(self.field.tuning.versus.regrowth * DT) {
            return;
        }
        let step = ivec2(self.rng.int(0..2), self.rng.int(0..2));
        let cell = random_junction(&mut self.rng) + step;
        if self.field.board[cell] == Cell::Floor && self.has_room_at(cell) {
            self.field.board.set(cell, Cell::Box);
            self.field.events.push(Event::Regrew { cell });
        }
    }
}
