//! Lays out the board of a versus, which is the same from every corner.

use super::seats::MAX_SEATS;
use crate::drill::{
    board::{self, Board, Cell, SIDE},
    field::{Driller, Field},
    hazard::{Hazard, Rail},
    tuning::DrillTuning,
};
use shortfuse::prelude::*;

/// Where each seat starts. Two drills are in opposite corners.
const CORNERS: [IVec2; MAX_SEATS] = [ivec2(1, 1), ivec2(13, 13), ivec2(13, 1), ivec2(1, 13)];
const CENTER: IVec2 = IVec2::splat(SIDE / 2);
/// Its boxes are strewn as on this level of a run: a few special ones, and no pattern.
const LIKE_LEVEL: u32 = 3;
/// They run along the sides of a square round the centre.
const RAILS: [Rail; 4] = [
    Rail {
        from: ivec2(5, 3),
        way: IVec2::X,
        steps: 4,
    },
    Rail {
        from: ivec2(11, 5),
        way: IVec2::Y,
        steps: 4,
    },
    Rail {
        from: ivec2(9, 11),
        way: IVec2::NEG_X,
        steps: 4,
    },
    Rail {
        from: ivec2(3, 9),
        way: IVec2::NEG_Y,
        steps: 4,
    },
];

/// The cell of the top left quarter that comes to this one by quarter turns about the centre.
fn in_first_quarter(mut cell: IVec2) -> IVec2 {
    while cell != CENTER && (cell.x > CENTER.x || cell.y >= CENTER.y) {
        cell = CENTER + (cell - CENTER).perp();
    }
    cell
}

pub fn is_on_rail(cell: IVec2) -> bool {
    RAILS.iter().any(|rail| rail.cells().any(|own| own == cell))
}

pub fn lay_out(seed: u64, seats: usize, tuning: DrillTuning) -> Field {
    let pattern = Board::generate(seed, LIKE_LEVEL, &tuning.board);
    let mut board = pattern.clone();
    for cell in board::ALL.cells() {
        let kind = match pattern[in_first_quarter(cell)] {
            _ if is_on_rail(cell) => Cell::Floor,
            // Nothing moves the clock of a versus.
            Cell::Time => Cell::Box,
            kind => kind,
        };
        board.set(cell, kind);
    }
    board.set(CENTER, Cell::Key);
    let drillers = CORNERS[..seats].iter().map(|&corner| Driller::at(corner));
    let saws = RAILS.map(|rail| Hazard::saw(rail, tuning.saw.first_speed));
    Field::new(board, drillers.collect(), saws.to_vec(), tuning)
}
