//! Lava. A pool that has somewhere lower to go pours there, a cell at a time, and none is lost on the way.

use super::{Event, World};
use shortfuse::prelude::*;

/// It spreads a little more slowly than the hero runs.
const TICKS_PER_CELL: u64 = 11;
/// The top of a cell of lava is harmless by this much.
const LEEWAY: f32 = 0.3;

#[derive(Clone)]
pub struct Lava {
    pub cells: Grid<bool>,
    is_still: bool,
}

impl Lava {
    pub fn new(cells: Grid<bool>) -> Self {
        Self {
            is_still: cells.bounds().is_empty(),
            cells,
        }
    }

    /// Has it look for a way out, after the terrain has changed.
    pub fn disturb(&mut self) {
        self.is_still = self.cells.bounds().is_empty();
    }

    pub fn burns(&self, mut body: Rect) -> bool {
        body.max.y = (body.max.y - LEEWAY).max(body.min.y + 0.01);
        let touched = Area::covering(body, Vec2::ONE).intersection(self.cells.bounds());
        touched.cells().any(|cell| self.cells.get(cell))
    }
}

/// Takes the cells that are joined to this one out of the grid. The nearest to it come first.
fn take_pool(cells: &mut Grid<bool>, first: IVec2) -> Vec<IVec2> {
    cells.set(first, false);
    let mut pool = vec![first];
    let mut done = 0;
    while let Some(&cell) = pool.get(done) {
        done += 1;
        for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            // A stream stays joined to its pool round the lip of a hole.
            for neighbor in [cell + step, cell + step + step.perp()] {
                if cells.get(neighbor) {
                    cells.set(neighbor, false);
                    pool.push(neighbor);
                }
            }
        }
    }
    pool
}

impl World {
    pub(super) fn move_lava(&mut self) {
        if self.stage.lava.is_still || !self.now.is_multiple_of(TICKS_PER_CELL) {
            return;
        }
        self.stage.lava.is_still = true;
        let before = self.stage.lava.cells.clone();
        let mut unvisited = before.clone();
        for (cell, _) in before.filled(before.bounds()) {
            if unvisited.get(cell) {
                self.pour(&take_pool(&mut unvisited, cell));
            }
        }
    }

    /// Where lava that is in this cell could go next.
    fn outlets(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let is_free = |cell| self.is_open(cell) && !self.stage.lava.cells.get(cell);
        let rests = !is_free(cell + IVec2::Y);
        let sideways = [IVec2::NEG_X, IVec2::X].map(|side| {
            let beside = cell + side;
            let over_the_edge = beside + IVec2::Y;
            if !rests || !is_free(beside) {
                None
            } else if is_free(over_the_edge) {
                Some(over_the_edge)
            } else {
                Some(beside)
            }
        });
        let down = (!rests).then_some(cell + IVec2::Y);
        down.into_iter().chain(sideways.into_iter().flatten())
    }

    /// Moves a cell from the pool's surface to the lowest place that it can reach.
    fn pour(&mut self, pool: &[IVec2]) {
        let outlets = pool.iter().flat_map(|&cell| self.outlets(cell));
        let Some(to) = outlets.max_by_key(|cell| cell.y) else {
            return;
        };
        let highest_then_furthest = |cell: &&IVec2| (-cell.y, (cell.x - to.x).abs());
        let Some(&from) = pool.iter().max_by_key(highest_then_furthest) else {
            return;
        };
        if to.y <= from.y {
            return;
        }
        let at = to.as_vec2() + 0.5;
        let is_lost = self.is_in_pit(at);
        let lava = &mut self.stage.lava;
        lava.cells.set(from, false);
        lava.cells.set(to, !is_lost);
        lava.is_still = false;
        self.events.push(Event::Poured { at });
    }
}
