//! The driver of an empty seat. It has only the controls that a person has.

use crate::drill::{
    board::{self, Board, Cell, SIDE},
    controls::{Controls, WAYS},
    field::Field,
    machine::{Action, Machine},
};
use shortfuse::prelude::*;

/// How far ahead, in cells, a rival or a saw is worth a dash.
const DASH_RANGE: f32 = 2.5;

#[derive(Clone, Copy)]
pub struct Skill {
    pub name: &'static str,
    /// Seconds for which it stops before each turn, on average.
    hesitation: f32,
    /// The chance on each tick that it takes an opening for a dash.
    alertness: f32,
}

pub const SKILLS: [Skill; 3] = [
    Skill {
        name: "Easy",
        hesitation: 0.9,
        alertness: 0.02,
    },
    Skill {
        name: "Fair",
        hesitation: 0.4,
        alertness: 0.06,
    },
    Skill {
        name: "Hard",
        hesitation: 0.08,
        alertness: 0.3,
    },
];

/// For each cell, about how many ticks it takes to enter it and go on to the nearest key.
struct Distances([[u32; SIDE as usize]; SIDE as usize]);

fn ticks_to_enter(cell: Cell) -> Option<u32> {
    match cell {
        Cell::Wall => None,
        Cell::Floor | Cell::Key => Some(9),
        Cell::Box | Cell::Cracked | Cell::Time => Some(18),
        Cell::Hard | Cell::Safe => Some(27),
        Cell::Charge | Cell::Lit(_) => Some(40),
    }
}

impl Distances {
    const FAR: u32 = 1_000_000;

    fn to_keys(board: &Board) -> Self {
        let mut distances = Self([[Self::FAR; _]; _]);
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for cell in board::ALL.cells() {
                let Some(entry) = ticks_to_enter(board[cell]) else {
                    continue;
                };
                let onward = if board[cell].has_key() {
                    0
                } else {
                    distances.at(cell + distances.best_way(cell, IVec2::X))
                };
                if entry + onward < distances.at(cell) {
                    distances.0[cell.y as usize][cell.x as usize] = entry + onward;
                    has_changed = true;
                }
            }
        }
        distances
    }

    fn at(&self, cell: IVec2) -> u32 {
        self.0[cell.y as usize][cell.x as usize]
    }

    /// Of ways that are as good, it keeps to `facing`.
    fn best_way(&self, from: IVec2, facing: IVec2) -> IVec2 {
        let mut best = facing;
        for (_, way) in WAYS {
            if self.at(from + way) < self.at(from + best) {
                best = way;
            }
        }
        best
    }
}

#[derive(Clone, Default)]
pub struct Bot {
    way: Option<IVec2>,
    /// Ticks until it sets off that way.
    wait: u32,
}

/// The cell in which a drill can turn next, unless it is too early or too late to say.
fn next_stop(machine: &Machine) -> Option<IVec2> {
    match machine.action {
        Action::Idle => Some(machine.cell),
        Action::Moving(along) if along > 0.8 => Some(machine.cell_ahead()),
        _ => None,
    }
}

fn has_dash_target(field: &Field, seat: usize) -> bool {
    let machine = &field.drillers[seat].machine;
    let ahead = machine.facing.as_vec2();
    let is_ahead = |at: Vec2| {
        let offset = at - machine.center();
        let distance = offset.dot(ahead);
        distance > 0.0 && distance < DASH_RANGE && offset.perp_dot(ahead).abs() < 0.5
    };
    let mut drillers = field.drillers.iter();
    let mut hazards = field.hazards.iter();
    field.board[machine.cell_ahead()] == Cell::Safe
        || drillers
            .any(|rival| rival.keys > 0 && rival.shield == 0 && is_ahead(rival.machine.center()))
        || hazards.any(|hazard| hazard.rest == 0 && is_ahead(hazard.at))
}

impl Bot {
    pub fn drive(&mut self, field: &Field, seat: usize, skill: Skill, rng: &mut Rng) -> Controls {
        let machine = &field.drillers[seat].machine;
        if self.wait > 0 {
            self.wait -= 1;
        } else if let Some(stop) = next_stop(machine) {
            let distances = Distances::to_keys(&field.board);
            let way = distances.best_way(stop, machine.facing);
            let way = (distances.at(stop + way) < Distances::FAR).then_some(way);
            if way != self.way {
                self.way = way;
                self.wait = ticks(skill.hesitation * rng.range(0.5..1.5));
            }
        }
        let mut controls = Controls::default();
        for (switch, (_, way)) in controls.ways.iter_mut().zip(WAYS) {
            switch.held = self.wait == 0 && self.way == Some(way);
        }
        controls.drill.held = self.wait == 0;
        controls.dash.pressed = has_dash_target(field, seat) && rng.chance(skill.alertness);
        controls
    }
}
