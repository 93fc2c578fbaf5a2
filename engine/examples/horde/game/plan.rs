//! The crypt's floor plan, made from a seed: rooms, doorways, and tombs with gems in them.

use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;

pub const CELL_SIZE: f32 = 16.0;
pub const GEM_COUNT: usize = 7;
const ROOMS: IVec2 = ivec2(7, 7);
/// From one wall to the next, in cells.
const ROOM_SIZE: IVec2 = ivec2(12, 10);
/// The hero starts in this room, which has no doorway.
const CHAPEL: IVec2 = ivec2(3, 3);
const DOORWAY_CHANCE: f32 = 0.75;
const DOORWAY_WIDTH: i32 = 3;
const GRAVES_PER_ROOM: usize = 3;
pub const AREA: Area = Area {
    min: IVec2::ZERO,
    max: ivec2(ROOMS.x * ROOM_SIZE.x + 1, ROOMS.y * ROOM_SIZE.y + 1),
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    #[default]
    Floor,
    Brick,
    Bedrock,
    Rubble,
    Brazier,
    Grave,
    Tomb,
}

pub type Plan = Grid<Cell>;

pub fn center_of(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL_SIZE
}

pub fn start() -> Vec2 {
    center_of(middle_of(CHAPEL))
}

fn middle_of(room: IVec2) -> IVec2 {
    room * ROOM_SIZE + ROOM_SIZE / 2
}

pub fn generate(rng: &mut Rng) -> Plan {
    let mut plan = Plan::default();
    plan.fill(AREA, bare_cell);
    let mut rooms: Vec<IVec2> = Area::at(IVec2::ZERO, ROOMS).cells().collect();
    for &room in &rooms {
        open_doorway(&mut plan, rng, room, IVec2::X);
        open_doorway(&mut plan, rng, room, IVec2::Y);
        furnish(&mut plan, rng, room);
    }
    rooms.retain(|&room| room != CHAPEL);
    rng.shuffle(&mut rooms);
    for &room in &rooms[..GEM_COUNT] {
        let tomb = middle_of(room);
        plan.fill(Area::at(tomb - 1, IVec2::splat(3)), |_| Cell::Brick);
        plan.set(tomb, Cell::Tomb);
    }
    plan
}

fn bare_cell(cell: IVec2) -> Cell {
    let within_room = cell % ROOM_SIZE;
    let is_border = cell.min_element() == 0 || (AREA.max - cell).min_element() == 1;
    if is_border || within_room == IVec2::ZERO {
        Cell::Bedrock
    } else if within_room.min_element() == 0 {
        Cell::Brick
    } else {
        Cell::Floor
    }
}

/// May open the wall that runs from a room's top-left corner along this axis.
fn open_doorway(plan: &mut Plan, rng: &mut Rng, room: IVec2, along: IVec2) {
    let neighbor = room - (IVec2::ONE - along);
    let stays_shut = neighbor.min_element() < 0 || room == CHAPEL || neighbor == CHAPEL;
    if stays_shut || !rng.chance(DOORWAY_CHANCE) {
        return;
    }
    let first = rng.int(2..ROOM_SIZE.dot(along) - DOORWAY_WIDTH);
    for step in first..first + DOORWAY_WIDTH {
        plan.set(room * ROOM_SIZE + along * step, Cell::Floor);
    }
}

fn furnish(plan: &mut Plan, rng: &mut Rng, room: IVec2) {
    let middle = middle_of(room);
    for _ in 0..GRAVES_PER_ROOM {
        plan.set(middle + ivec2(rng.int(-4..5), rng.int(-3..4)), Cell::Grave);
    }
    let mut corners = [ivec2(-3, -2), ivec2(3, -2), ivec2(-3, 2), ivec2(3, 2)];
    rng.shuffle(&mut corners);
    plan.set(middle + corners[0], Cell::Brazier);
    // Pillars, for the lamps to throw shadows from.
    plan.set(middle + corners[1], Cell::Bedrock);
    plan.set(middle + corners[2], Cell::Bedrock);
}
