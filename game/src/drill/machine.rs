//! How the drill moves. It travels from cell to cell, so it can't be inside a pillar.

use super::{
    board::{Board, SIDE, center_of},
    controls::{Controls, WAYS},
    tuning::MachineTuning,
};
use crate::common::state::placed;
use shortfuse::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Idle,
    /// On its way to the cell that it faces, this share of the way there.
    Moving(f32),
    /// For this many ticks so far.
    Drilling(u32),
    /// `along` is as in `Moving`. `cells_left` includes the cell that it is on its way to.
    Dashing {
        along: f32,
        cells_left: u32,
    },
}

/// What the drill did to a cell on this tick.
#[derive(Clone, Copy)]
pub enum MachineEvent {
    StartedDrilling,
    Drilled(IVec2),
    StartedDash,
    Rammed(IVec2),
}

/// A tick holds at most the start of a dash and two cells of it.
const MAX_EVENTS: usize = 3;

/// One tick's events, in an array so that a tick allocates nothing.
#[derive(Clone, Default)]
pub struct MachineEvents {
    slots: [Option<MachineEvent>; MAX_EVENTS],
    count: usize,
}

impl MachineEvents {
    fn push(&mut self, event: MachineEvent) {
        self.slots[self.count] = Some(event);
        self.count += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = MachineEvent> {
        self.slots.into_iter().flatten()
    }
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
    /// The direction that was pressed last.
    turn: IVec2,
    turn_buffer: PressBuffer,
    drill_buffer: PressBuffer,
    dash_buffer: PressBuffer,
}

impl Machine {
    /// It faces the middle of its row.
    pub fn at(cell: IVec2) -> Self {
        let facing = if cell.x < SIDE / 2 {
            IVec2::X
        } else {
            IVec2::NEG_X
        };
        Self {
            cell,
            facing,
            action: Action::Idle,
            previous: center_of(cell),
            cooldown: 0,
            held: [None; _],
            turn: facing,
            turn_buffer: PressBuffer::default(),
            drill_buffer: PressBuffer::default(),
            dash_buffer: PressBuffer::default(),
        }
    }

    pub fn state(&self) -> Value {
        let more = json!({ "facing": self.facing, "dash_ready": self.cooldown == 0 });
        placed(self.center(), more)
    }

    pub fn is_dashing(&self) -> bool {
        matches!(self.action, Action::Dashing { .. })
    }

    /// How ready the dash is, up to 1.
    pub fn dash_charge(&self, tuning: &MachineTuning) -> f32 {
        1.0 - self.cooldown as f32 * DT / tuning.dash_cooldown.max(DT)
    }

    /// Makes the dash ready on the next tick.
    pub fn recharge(&mut self) {
        self.cooldown = self.cooldown.min(1);
    }

    pub fn center(&self) -> Vec2 {
        let middle = center_of(self.cell);
        match self.action {
            Action::Moving(along) | Action::Dashing { along, .. } => {
                middle + self.facing.as_vec2() * along
            }
            Action::Idle | Action::Drilling(_) => middle,
        }
    }

    pub fn cell_ahead(&self) -> IVec2 {
        self.cell + self.facing
    }

    /// Which of the four ways it faces, clockwise from the right.
    pub fn heading(&self) -> u32 {
        WAYS.iter()
            .position(|(_, way)| *way == self.facing)
            .unwrap_or(0) as u32
    }

    fn read_controls(&mut self, controls: &Controls, tuning: &MachineTuning) {
        // The tuning counts the tick of the press itself.
        let seconds = tuning.turn_buffer - DT;
        self.drill_buffer.update(controls.drill.pressed, seconds);
        self.dash_buffer.update(controls.dash.pressed, seconds);
        let mut has_turned = false;
        for (switch, (_, way)) in controls.ways.iter().zip(WAYS) {
            // A way that is pressed again goes to the front.
            if !switch.held || switch.pressed {
                self.forget_held(way);
            }
            if switch.held && !self.held.contains(&Some(way)) {
                self.held.rotate_right(1);
                self.held[0] = Some(way);
                self.turn = way;
                has_turned = true;
            }
        }
        self.turn_buffer.update(has_turned, seconds);
    }

    fn forget_held(&mut self, way: IVec2) {
        if let Some(slot) = self.held.iter().position(|held| *held == Some(way)) {
            self.held[slot] = None;
            self.held[slot..].rotate_left(1);
        }
    }

    fn buffered_turn(&self) -> Option<IVec2> {
        if self.turn_buffer.is_waiting() {
            Some(self.turn)
        } else {
            None
        }
    }

    /// The ways that the player asks for, the latest first.
    fn wanted_ways(&self) -> impl Iterator<Item = IVec2> + use<> {
        let held = self.held.into_iter().flatten();
        self.buffered_turn().into_iter().chain(held)
    }

    fn face(&mut self, way: IVec2) {
        self.facing = way;
        if self.turn == way {
            self.turn_buffer.take();
        }
    }

    pub fn step(
        &mut self,
        controls: &Controls,
        board: &Board,
        tuning: &MachineTuning,
    ) -> MachineEvents {
        let mut events = MachineEvents::default();
        self.previous = self.center();
        self.cooldown = self.cooldown.saturating_sub(1);
        self.read_controls(controls, tuning);
        let wants_drill = self.drill_buffer.is_waiting() || controls.drill.held;
        if self.dash_buffer.is_waiting() && self.cooldown == 0 {
            self.start_dash(board, tuning, &mut events);
        }
        match self.action {
            Action::Idle => self.choose_action(board, wants_drill, tuning.speed * DT, &mut events),
            Action::Moving(along) => self.travel(along, board, tuning, wants_drill, &mut events),
            Action::Drilling(spent) => self.drill(spent, board, tuning, &mut events),
            Action::Dashing { along, cells_left } => {
                self.dash(along, cells_left, board, tuning, &mut events);
            }
        }
        events
    }

    fn drill(
        &mut self,
        spent: u32,
        board: &Board,
        tuning: &MachineTuning,
        events: &mut MachineEvents,
    ) {
        if board[self.cell_ahead()].material() != Material::Breakable {
            self.action = Action::Idle;
        } else if spent + 1 < ticks(tuning.drill_time) {
            self.action = Action::Drilling(spent + 1);
        } else {
            events.push(MachineEvent::Drilled(self.cell_ahead()));
            self.action = Action::Idle;
        }
    }

    fn travel(
        &mut self,
        mut along: f32,
        board: &Board,
        tuning: &MachineTuning,
        wants_drill: bool,
        events: &mut MachineEvents,
    ) {
        if self.wants_to_reverse(along, board, tuning) {
            self.cell += self.facing;
            along = 1.0 - along;
            self.face(-self.facing);
        }
        along += (tuning.speed * DT).min(1.0);
        self.action = Action::Moving(along);
        if along >= 1.0 {
            self.cell += self.facing;
            self.choose_action(board, wants_drill, along - 1.0, events);
        }
    }

    /// It goes back when asked to, and for a turning that it has only just missed.
    fn wants_to_reverse(&self, along: f32, board: &Board, tuning: &MachineTuning) -> bool {
        let Some(way) = self.wanted_ways().next() else {
            return false;
        };
        let is_just_pressed = self.turn == way && self.turn_buffer.is_fresh();
        let is_late_turn = is_just_pressed && way.dot(self.facing) == 0 && along < tuning.late_turn;
        let is_open = board[self.cell + way].material() == Material::Empty;
        way == -self.facing || (is_late_turn && is_open)
    }

    /// In the middle of a cell: drills, sets off, or turns on the spot.
    fn choose_action(
        &mut self,
        board: &Board,
        wants_drill: bool,
        head_start: f32,
        events: &mut MachineEvents,
    ) {
        let way = self.way_to_go(board, wants_drill);
        let facing = way.or(self.wanted_ways().next()).unwrap_or(self.facing);
        self.face(facing);
        self.action = match board[self.cell_ahead()].material() {
            Material::Breakable if wants_drill => {
                self.drill_buffer.take();
                events.push(MachineEvent::StartedDrilling);
                Action::Drilling(0)
            }
            Material::Empty if way.is_some() => Action::Moving(head_start),
            _ => Action::Idle,
        };
    }

    fn way_to_go(&self, board: &Board, wants_drill: bool) -> Option<IVec2> {
        let material = |way: IVec2| board[self.cell + way].material();
        let is_passable = |way: IVec2| {
            material(way) == Material::Empty
                || (wants_drill && material(way) == Material::Breakable)
        };
        if let Some(way) = self.wanted_ways().find(|&way| is_passable(way)) {
            return Some(way);
        }
        // Holding a way that a pillar blocks carries it on round the corner.
        let held = self.held[0]?;
        let is_moving = matches!(self.action, Action::Moving(_));
        let is_beside_pillar = held.dot(self.facing) == 0
            && material(held) == Material::Solid
            && material(held + self.facing) != Material::Solid;
        if is_moving && is_beside_pillar && is_passable(self.facing) {
            Some(self.facing)
        } else {
            None
        }
    }

    fn start_dash(&mut self, board: &Board, tuning: &MachineTuning, events: &mut MachineEvents) {
        let is_turn_waiting = self.buffered_turn().is_some_and(|way| way != self.facing);
        let along = match self.action {
            Action::Dashing { .. } => return,
            // A turn that waits comes first, and the dash then goes that way.
            Action::Moving(_) if is_turn_waiting => return,
            Action::Moving(along) => along,
            Action::Idle | Action::Drilling(_) => {
                self.aim_dash(board);
                0.0
            }
        };
        if board[self.cell_ahead()].material() != Material::Solid {
            let cells_left = (tuning.dash_cells + along).round().max(1.0) as u32;
            self.action = Action::Dashing { along, cells_left };
            self.dash_buffer.take();
            self.cooldown = ticks(tuning.dash_cooldown);
            events.push(MachineEvent::StartedDash);
            events.push(MachineEvent::Rammed(self.cell_ahead()));
        }
    }

    /// From a standstill, a dash takes the first wanted way that no wall blocks.
    fn aim_dash(&mut self, board: &Board) {
        let way = self
            .wanted_ways()
            .find(|&way| board[self.cell + way].material() != Material::Solid);
        self.face(way.unwrap_or(self.facing));
        if way.is_some() {
            self.action = Action::Idle;
        }
    }

    fn dash(
        &mut self,
        mut along: f32,
        cells_left: u32,
        board: &Board,
        tuning: &MachineTuning,
        events: &mut MachineEvents,
    ) {
        along += (tuning.dash_speed * DT).min(1.0);
        if along < 1.0 {
            self.action = Action::Dashing { along, cells_left };
            return;
        }
        self.cell += self.facing;
        if cells_left > 1 && board[self.cell_ahead()].material() != Material::Solid {
            self.action = Action::Dashing {
                along: along - 1.0,
                cells_left: cells_left - 1,
            };
            events.push(MachineEvent::Rammed(self.cell_ahead()));
        } else {
            self.action = Action::Idle;
        }
    }
}
