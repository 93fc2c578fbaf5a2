//! The drill mode's rules. Nothing here knows how anything looks or sounds.

use super::{
    board::{self, Board, Cell, EXIT},
    machine::{Machine, MachineEvent},
    tuning::DrillTuning,
};
use crate::common::{
    blast::{Blast, Blasts},
    state::{self, placed},
};
use shortfuse::prelude::*;

/// A chain's blasts cost time only once in this many seconds.
const HURT_PAUSE: f32 = 0.5;

/// What happened on the latest tick, for the view.
#[derive(Clone, Copy)]
pub enum Event {
    StartedDrilling,
    Dashed,
    Cracked {
        cell: IVec2,
    },
    Broke {
        cell: IVec2,
        was: Cell,
        points: u32,
        multiplier: u32,
    },
    Lit {
        cell: IVec2,
    },
    Blast {
        at: Vec2,
        radius: f32,
    },
    Hurt,
    ExitOpened,
    LevelUp,
    TimeUp,
}

/// Boxes broken in quick succession.
#[derive(Clone, Default)]
pub struct Combo {
    pub boxes: u32,
    /// Ticks that are left to add another.
    pub ticks_left: u32,
}

#[derive(Clone)]
pub struct Run {
    pub seed: u64,
    pub tuning: DrillTuning,
    pub level: u32,
    pub board: Board,
    pub machine: Machine,
    pub score: u32,
    /// Boxes broken on this level.
    pub broken: u32,
    pub ticks_left: u32,
    /// Ticks until a new level's clock starts.
    pub ready: u32,
    pub combo: Combo,
    pub events: Vec<Event>,
    pub blasts: Blasts<IVec2>,
    pub now: u64,
    pub hurt_until: u64,
}

impl Run {
    pub fn new(seed: u64, level: u32, tuning: DrillTuning) -> Self {
        Self {
            seed,
            tuning,
            level,
            board: Board::generate(seed, level, &tuning.board),
            machine: Machine::default(),
            score: 0,
            broken: 0,
            ticks_left: ticks(tuning.run.seconds(level)),
            ready: 0,
            combo: Combo::default(),
            events: Vec::new(),
            blasts: Blasts::default(),
            now: 0,
            hurt_until: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left == 0
    }

    pub fn quota(&self) -> u32 {
        self.tuning.run.quota(self.level)
    }

    pub fn is_exit_open(&self) -> bool {
        self.broken >= self.quota()
    }

    /// What the next box is multiplied by.
    pub fn multiplier(&self) -> u32 {
        let score = &self.tuning.score;
        (1.0 + self.combo.boxes as f32 / score.combo_step.max(1.0))
            .min(score.most_multiplier)
            .max(1.0) as u32
    }

    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 / ticks(1.0) as f32
    }

    pub fn step(&mut self, ctx: &Context) {
        self.events.clear();
        if self.is_over() {
            return;
        }
        if self.ready > 0 {
            self.ready -= 1;
            return;
        }
        self.ticks_left -= 1;
        if self.combo.ticks_left > 1 {
            self.combo.ticks_left -= 1;
        } else {
            self.combo = Combo::default();
        }
        self.set_off_blasts(ctx.tick);
        if self.is_over() {
            self.machine.previous = self.machine.center();
            self.events.push(Event::TimeUp);
            return;
        }
        self.drive(&ctx.input);
        let is_at_exit = self.machine.center().distance(EXIT.as_vec2() + 0.5) < 0.3;
        if is_at_exit && self.is_exit_open() {
            self.next_level();
        }
        self.now += 1;
    }

    /// A blast can take the last of the time, and then no more go off.
    fn set_off_blasts(&mut self, run_tick: u64) {
        while !self.is_over() {
            let Some(blast) = self.blasts.next_due(self.now, run_tick) else {
                break;
            };
            self.explode(&blast);
        }
    }

    fn drive(&mut self, input: &Input) {
        let events = self.machine.step(input, &self.board, &self.tuning.drill);
        for event in events.iter() {
            match event {
                MachineEvent::StartedDrilling => self.events.push(Event::StartedDrilling),
                MachineEvent::StartedDash => self.events.push(Event::Dashed),
                MachineEvent::Drilled(cell) if self.board[cell] == Cell::Hard => {
                    self.board.set(cell, Cell::Cracked);
                    self.events.push(Event::Cracked { cell });
                }
                MachineEvent::Drilled(cell) | MachineEvent::Rammed(cell) => {
                    self.smash(cell, self.tuning.charge.fuse);
                }
            }
        }
    }

    /// Breaks and scores a box. A charge is only marked, and goes off after `fuse` seconds.
    fn smash(&mut self, cell: IVec2, fuse: f32) {
        let was = self.board[cell];
        if was.material() != Material::Breakable {
            return;
        }
        self.board.set(cell, Cell::Floor);
        if was == Cell::Charge {
            let blast = Blast {
                at: cell.as_vec2() + 0.5,
                radius: self.tuning.charge.radius,
                source: cell,
            };
            let queued = self.blasts.queue(self.now, ticks(fuse), blast);
            self.board.set(cell, Cell::Lit(queued));
            self.events.push(Event::Lit { cell });
        } else if was == Cell::Time {
            self.ticks_left += ticks(self.tuning.run.time_bonus);
        }
        let multiplier = self.multiplier();
        let points = self.tuning.score.points as u32 * multiplier;
        self.score = self.score.saturating_add(points);
        self.broken += 1;
        self.combo.boxes += 1;
        self.combo.ticks_left = ticks(self.tuning.score.combo_window);
        self.events.push(Event::Broke {
            cell,
            was,
            points,
            multiplier,
        });
        if self.broken == self.quota() {
            self.events.push(Event::ExitOpened);
        }
    }

    fn explode(&mut self, blast: &Blast<IVec2>) {
        self.board.set(blast.source, Cell::Floor);
        self.events.push(Event::Blast {
            at: blast.at,
            radius: blast.radius,
        });
        let delay = self.tuning.charge.chain_delay;
        for cell in board::ALL.cells() {
            if !blast.reaches(cell.as_vec2() + 0.5) {
                continue;
            }
            match self.board[cell] {
                Cell::Lit(queued) => self.blasts.hasten(queued, self.now, ticks(delay)),
                _ => self.smash(cell, delay),
            }
        }
        if blast.reaches(self.machine.center()) && self.now >= self.hurt_until {
            let penalty = ticks(self.tuning.run.blast_penalty);
            self.ticks_left = self.ticks_left.saturating_sub(penalty);
            self.combo = Combo::default();
            self.hurt_until = self.now + u64::from(ticks(HURT_PAUSE));
            self.events.push(Event::Hurt);
        }
    }

    fn next_level(&mut self) {
        let mut blasts = std::mem::take(&mut self.blasts);
        blasts.cancel_all();
        let fresh = Self::new(self.seed, self.level + 1, self.tuning);
        *self = Self {
            score: self.score,
            now: self.now,
            ready: ticks(self.tuning.run.ready_time),
            events: vec![Event::LevelUp],
            blasts,
            ..fresh
        };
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
                Cell::Floor | Cell::Wall | Cell::Box => continue,
            };
            boxes.push(placed(cell.as_vec2() + 0.5, json!({ "kind": kind })));
        }
        boxes
    }

    pub fn state(&self) -> Value {
        let player =
            json!({ "facing": self.machine.facing, "dash_ready": self.machine.cooldown == 0 });
        json!({
            "mode": "drill",
            "player": placed(self.machine.center(), player),
            "terrain": state::terrain(board::ALL, |cell| self.board[cell].material()),
            "score": self.score,
            "blasts": self.blasts.state(),
            "level": self.level,
            "time_left": self.seconds_left(),
            "exit": placed(EXIT.as_vec2() + 0.5, json!({ "open": self.is_exit_open() })),
            "over": self.is_over(),
            "seed": self.seed,
            "quota": self.quota(),
            "broken": self.broken,
            "multiplier": self.multiplier(),
            "special": self.special_boxes_state(),
        })
    }
}
