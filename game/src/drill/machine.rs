//! How the drill moves. It travels from cell to cell, so it can't be inside a pillar.

use super::{
    board::{Board, START},
    tuning::MachineTuning,
};
use shortfuse::prelude::*;

const WAYS: [(&str, IVec2); 4] = [
    ("right", IVec2::X),
    ("down", IVec2::Y),
    ("left", IVec2::NEG_X),
    ("up", IVec2::NEG_Y),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Idle,
    /// On its way to the cell that it faces, this share of the way there.
    Moving(f32),
    /// For this many ticks so far.
    Drilling(u32),
    /// As `Moving`, with this many cells to go, that one included.
    Dashing(f32, u32),
}

/// What the drill did to a cell on this tick.
#[derive(Clone, Copy)]
pub enum Deed {
    StartedDrilling,
    Drilled(IVec2),
    StartedDash,
    Rammed(IVec2),
}

#[derive(Clone)]
pub struct Machine {
    /// The cell that it is in, or last left.
    pub cell: IVec2,
    pub facing: IVec2,
    pub action: Action,
    pub previous: Vec2,
    /// Ticks until it can dash again.
    pub cooldown: u32,
    /// The directions that are held, latest first.
    held: [Option<IVec2>; WAYS.len()],
    /// Presses that are remembered, with the ticks that they have left.
    turn: (IVec2, u32),
    drill: u32,
    dash: u32,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            cell: START,
            facing: IVec2::X,
            action: Action::Idle,
            previous: START.as_vec2() + 0.5,
            cooldown: 0,
            held: [None; _],
            turn: (IVec2::X, 0),
            drill: 0,
            dash: 0,
        }
    }
}

impl Machine {
    pub fn center(&self) -> Vec2 {
        let (Action::Moving(along) | Action::Dashing(along, _)) = self.action else {
            return self.cell.as_vec2() + 0.5;
        };
        self.cell.as_vec2() + 0.5 + self.facing.as_vec2() * along
    }

    /// Which of the four ways it faces, clockwise from the right.
    pub fn heading(&self) -> u32 {
        WAYS.iter()
            .position(|(_, way)| *way == self.facing)
            .unwrap_or(0) as u32
    }

    fn listen(&mut self, input: &Input, tuning: &MachineTuning) {
        let memory = ticks(tuning.turn_buffer).max(1);
        let remember = |left: u32, action| {
            if input.pressed(action) {
                memory
            } else {
                left.saturating_sub(1)
            }
        };
        (self.drill, self.dash) = (remember(self.drill, "drill"), remember(self.dash, "dash"));
        self.turn.1 = self.turn.1.saturating_sub(1);
        for (action, way) in WAYS {
            let slot = self.held.iter().position(|held| *held == Some(way));
            if let Some(slot) = slot.filter(|_| !input.held(action) || input.pressed(action)) {
                self.held[slot..].rotate_left(1);
                self.held[WAYS.len() - 1] = None;
            }
            if input.held(action) && !self.held.contains(&Some(way)) {
                self.held.rotate_right(1);
                (self.held[0], self.turn) = (Some(way), (way, memory));
            }
        }
    }

    /// The ways that the player asks for, the latest first.
    fn wishes(&self) -> impl Iterator<Item = IVec2> + use<> {
        (self.turn.1 > 0)
            .then_some(self.turn.0)
            .into_iter()
            .chain(self.held.into_iter().flatten())
    }

    fn face(&mut self, way: IVec2) {
        self.facing = way;
        self.turn.1 *= u32::from(self.turn.0 != way);
    }

    pub fn step(
        &mut self,
        input: &Input,
        board: &Board,
        tuning: &MachineTuning,
        mut did: impl FnMut(Deed),
    ) {
        self.previous = self.center();
        self.cooldown = self.cooldown.saturating_sub(1);
        self.listen(input, tuning);
        let wants_drill = self.drill > 0 || input.held("drill");
        if self.dash > 0 && self.cooldown == 0 {
            self.start_dash(board, tuning, &mut did);
        }
        match self.action {
            Action::Idle => self.choose(board, wants_drill, false, tuning.speed * DT, &mut did),
            Action::Moving(along) => self.travel(along, board, tuning, wants_drill, &mut did),
            Action::Drilling(_)
                if board[self.cell + self.facing].material() != Material::Breakable =>
            {
                self.action = Action::Idle
            }
            Action::Drilling(spent) if spent + 1 < ticks(tuning.drill_time) => {
                self.action = Action::Drilling(spent + 1)
            }
            Action::Drilling(_) => {
                did(Deed::Drilled(self.cell + self.facing));
                self.action = Action::Idle;
            }
            Action::Dashing(along, left) => self.hurtle(
                along + (tuning.dash_speed * DT).min(1.0),
                left,
                board,
                &mut did,
            ),
        }
    }

    fn travel(
        &mut self,
        mut along: f32,
        board: &Board,
        tuning: &MachineTuning,
        wants_drill: bool,
        did: &mut impl FnMut(Deed),
    ) {
        if let Some(way) = self.wishes().next() {
            let is_late_turn = way.dot(self.facing) == 0
                && along < tuning.late_turn
                && self.turn == (way, ticks(tuning.turn_buffer).max(1));
            if way == -self.facing
                || (is_late_turn && board[self.cell + way].material() == Material::Empty)
            {
                (self.cell, along) = (self.cell + self.facing, 1.0 - along);
                self.face(-self.facing);
            }
        }
        along += (tuning.speed * DT).min(1.0);
        self.action = Action::Moving(along);
        if along >= 1.0 {
            self.cell += self.facing;
            self.choose(board, wants_drill, true, along - 1.0, did);
        }
    }

    /// In the middle of a cell: drills, sets off, or turns on the spot.
    fn choose(
        &mut self,
        board: &Board,
        wants_drill: bool,
        was_moving: bool,
        head_start: f32,
        did: &mut impl FnMut(Deed),
    ) {
        let cell = self.cell;
        let material = |way: IVec2| board[cell + way].material();
        let is_passable = |way: &IVec2| {
            material(*way) == Material::Empty
                || (wants_drill && material(*way) == Material::Breakable)
        };
        // Holding a way that a pillar blocks carries it on round the corner.
        let slides = |way: IVec2| {
            was_moving
                && material(way) == Material::Solid
                && material(way + self.facing) != Material::Solid
        };
        let chosen = self.wishes().find(is_passable);
        let onward = self.held[0]
            .filter(|way| way.dot(self.facing) == 0 && slides(*way))
            .map(|_| self.facing)
            .filter(is_passable);
        let way = chosen.or(onward);
        let facing = way.or(self.wishes().next()).unwrap_or(self.facing);
        self.face(facing);
        self.action = match material(facing) {
            Material::Breakable if wants_drill => {
                self.drill = 0;
                did(Deed::StartedDrilling);
                Action::Drilling(0)
            }
            Material::Empty if way.is_some() => Action::Moving(head_start),
            _ => Action::Idle,
        };
    }

    fn start_dash(&mut self, board: &Board, tuning: &MachineTuning, did: &mut impl FnMut(Deed)) {
        let along = match self.action {
            Action::Dashing(..) => return,
            // A turn that waits comes first, and the dash then goes that way.
            Action::Moving(_) if self.turn.1 > 0 && self.turn.0 != self.facing => return,
            Action::Moving(along) => along,
            _ => {
                let way = self
                    .wishes()
                    .find(|way| board[self.cell + *way].material() != Material::Solid);
                self.face(way.unwrap_or(self.facing));
                self.action = if way.is_some() {
                    Action::Idle
                } else {
                    self.action
                };
                0.0
            }
        };
        if board[self.cell + self.facing].material() != Material::Solid {
            self.action =
                Action::Dashing(along, (tuning.dash_cells + along).round().max(1.0) as u32);
            (self.dash, self.cooldown) = (0, ticks(tuning.dash_cooldown));
            did(Deed::StartedDash);
            did(Deed::Rammed(self.cell + self.facing));
        }
    }

    fn hurtle(&mut self, along: f32, left: u32, board: &Board, did: &mut impl FnMut(Deed)) {
        self.action = Action::Dashing(along, left);
        if along >= 1.0 {
            self.cell += self.facing;
            self.action = Action::Idle;
            if left > 1 && board[self.cell + self.facing].material() != Material::Solid {
                self.action = Action::Dashing(along - 1.0, left - 1);
                did(Deed::Rammed(self.cell + self.facing));
            }
        }
    }
}
