//! A board in play: its drills, boxes, blasts and hazards. Clocks and goals are left to the modes.

use super::{
    board::{self, Board, Cell, center_of},
    combo::Combo,
    controls::Controls,
    event::{Event, Hit},
    hazard::Hazard,
    machine::{Machine, MachineEvent},
    tuning::DrillTuning,
};
use crate::common::{
    blast::{Blast, Blasts},
    state::{self, placed},
};
use shortfuse::prelude::*;

/// A drill, and what it has earned.
#[derive(Clone)]
pub struct Driller {
    pub machine: Machine,
    pub combo: Combo,
    pub score: u32,
    /// Boxes broken on this board.
    pub broken: u32,
    pub keys: u32,
    /// Ticks in which it can't be hurt again.
    pub shield: u32,
}

impl Driller {
    pub fn at(cell: IVec2) -> Self {
        Self {
            machine: Machine::at(cell),
            combo: Combo::default(),
            score: 0,
            broken: 0,
            keys: 0,
            shield: 0,
        }
    }
}

/// A lit charge, and the driller who scores what it breaks.
#[derive(Clone, Copy)]
pub struct Charge {
    cell: IVec2,
    owner: usize,
}

#[derive(Clone)]
pub struct Field {
    pub tuning: DrillTuning,
    pub board: Board,
    pub drillers: Vec<Driller>,
    pub hazards: Vec<Hazard>,
    pub blasts: Blasts<Charge>,
    pub events: Vec<Event>,
    /// Ticks of play on this board.
    pub now: u64,
}

impl Field {
    pub fn new(
        board: Board,
        drillers: Vec<Driller>,
        hazards: Vec<Hazard>,
        tuning: DrillTuning,
    ) -> Self {
        Self {
            tuning,
            board,
            drillers,
            hazards,
            blasts: Blasts::default(),
            events: Vec::new(),
            now: 0,
        }
    }

    /// A tick on which nothing moves or happens.
    pub fn stand_still(&mut self) {
        self.events.clear();
        for driller in &mut self.drillers {
            driller.machine.previous = driller.machine.center();
        }
        for hazard in &mut self.hazards {
            hazard.previous = hazard.at;
        }
    }

    /// `controls` has an entry for each driller.
    pub fn step(&mut self, controls: &[Controls], run_tick: u64) {
        self.events.clear();
        for driller in &mut self.drillers {
            driller.combo.step(&self.tuning.score);
            driller.shield = driller.shield.saturating_sub(1);
        }
        while let Some(blast) = self.blasts.next_due(self.now, run_tick) {
            self.explode(&blast);
        }
        let prey = self.drillers[0].machine.center();
        for hazard in &mut self.hazards {
            hazard.step(prey);
        }
        // They take turns to go first, so that no seat wins every dead heat.
        let count = self.drillers.len();
        for turn in 0..count {
            let driller = (turn + self.now as usize) % count;
            self.drive(driller, &controls[driller]);
            self.meet_hazards(driller);
        }
        self.now += 1;
    }

    fn drive(&mut self, driller: usize, controls: &Controls) {
        let machine = &mut self.drillers[driller].machine;
        let events = machine.step(controls, &self.board, &self.tuning.drill);
        for event in events.iter() {
            match event {
                MachineEvent::StartedDrilling => {
                    self.events.push(Event::StartedDrilling { driller });
                }
                MachineEvent::StartedDash => self.events.push(Event::Dashed { driller }),
                MachineEvent::Drilled(cell) if self.board[cell] == Cell::Safe => {
                    self.events.push(Event::Glanced { cell });
                }
                MachineEvent::Drilled(cell) if self.board[cell] == Cell::Hard => {
                    self.board.set(cell, Cell::Cracked);
                    self.events.push(Event::Cracked { cell });
                }
                MachineEvent::Drilled(cell) | MachineEvent::Rammed(cell) => {
                    self.smash(driller, cell, self.tuning.charge.fuse);
                }
            }
        }
    }

    fn meet_hazards(&mut self, driller: usize) {
        let tuning = self.tuning.hit;
        for index in 0..self.hazards.len() {
            let hazard = &mut self.hazards[index];
            if hazard.rest > 0 {
                continue;
            }
            let machine = &mut self.drillers[driller].machine;
            let at = hazard.at;
            let distance = at.distance(machine.center());
            if machine.is_dashing() && distance < tuning.dash_reach {
                hazard.knock_out(tuning.knock_out_time);
                machine.recharge();
                let points = self.award(driller, self.tuning.score.hazard_points);
                self.events.push(Event::KnockedOut { at, points });
            } else if distance < tuning.hazard_reach {
                // One that stayed would bite again and again.
                if hazard.is_bat() {
                    hazard.knock_out(tuning.knock_out_time);
                }
                self.hurt(driller, Hit::Bump);
            }
        }
    }

    /// Scores these points times the multiplier, and builds the combo. Gives what was scored.
    fn award(&mut self, driller: usize, points: f32) -> u32 {
        let driller = &mut self.drillers[driller];
        let points = points as u32 * driller.combo.multiplier(&self.tuning.score);
        driller.score = driller.score.saturating_add(points);
        driller.combo.add_box(&self.tuning.score);
        points
    }

    /// Breaks and scores a box. A charge is only marked, and goes off after `fuse` seconds.
    fn smash(&mut self, driller: usize, cell: IVec2, fuse: f32) {
        let was = self.board[cell];
        if was.material() != Material::Breakable {
            return;
        }
        self.board.set(cell, Cell::Floor);
        if was == Cell::Charge {
            let blast = Blast {
                at: center_of(cell),
                radius: self.tuning.charge.radius,
                source: Charge {
                    cell,
                    owner: driller,
                },
            };
            let queued = self.blasts.queue(self.now, ticks(fuse), blast);
            self.board.set(cell, Cell::Lit(queued));
            self.events.push(Event::Lit { cell });
        } else if was.has_key() {
            self.drillers[driller].keys += 1;
        }
        self.drillers[driller].broken += 1;
        let multiplier = self.drillers[driller].combo.multiplier(&self.tuning.score);
        let points = self.award(driller, self.tuning.score.points);
        self.events.push(Event::Broke {
            cell,
            was,
            points,
            multiplier,
        });
    }

    fn explode(&mut self, blast: &Blast<Charge>) {
        self.board.set(blast.source.cell, Cell::Floor);
        self.events.push(Event::Blast {
            at: blast.at,
            radius: blast.radius,
        });
        let delay = self.tuning.charge.chain_delay;
        for cell in board::ALL.cells() {
            if !blast.reaches(center_of(cell)) {
                continue;
            }
            match self.board[cell] {
                Cell::Lit(queued) => self.blasts.hasten(queued, self.now, ticks(delay)),
                _ => self.smash(blast.source.owner, cell, delay),
            }
        }
        for driller in 0..self.drillers.len() {
            if blast.reaches(self.drillers[driller].machine.center()) {
                self.hurt(driller, Hit::Blast);
            }
        }
    }

    /// Takes a driller's multiplier, unless it was only just hurt. The mode adds its own penalty.
    pub fn hurt(&mut self, driller: usize, hit: Hit) {
        let victim = &mut self.drillers[driller];
        if victim.shield == 0 {
            victim.shield = ticks(self.tuning.hit.shield_time);
            victim.combo = Combo::default();
            self.events.push(Event::Hurt { driller, hit });
        }
    }

    fn special_boxes_state(&self) -> Vec<Value> {
        let mut boxes = Vec::new();
        for cell in board::ALL.cells() {
            let kind = match self.board[cell] {
                Cell::Hard => "hard",
                Cell::Cracked => "cracked",
                Cell::Charge => "charge",
                Cell::Lit(_) => "lit",
                Cell::Time => "time",
                Cell::Key => "key",
                Cell::Safe => "safe",
                Cell::Floor | Cell::Wall | Cell::Box => continue,
            };
            boxes.push(placed(center_of(cell), json!({ "kind": kind })));
        }
        boxes
    }

    /// The keys of `--state` that a run and a versus share.
    pub fn state(&self) -> Value {
        let hazard_state = |hazard: &Hazard| {
            let kind = if hazard.is_bat() { "bat" } else { "saw" };
            placed(
                hazard.at,
                json!({ "kind": kind, "active": hazard.rest == 0 }),
            )
        };
        json!({
            "terrain": state::terrain(board::ALL, |cell| self.board[cell].material()),
            "blasts": self.blasts.state(),
            "special": self.special_boxes_state(),
            "hazards": self.hazards.iter().map(hazard_state).collect::<Value>(),
        })
    }
}
