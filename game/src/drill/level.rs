//! Lays a level out from the run's seed and the level's number, and from nothing else.

use super::{
    board::{Board, Cell, SIDE, is_wall, random_junction},
    hazard::{Hazard, Rail},
    route::Route,
    tuning::DrillTuning,
};
use shortfuse::prelude::*;

/// Added to a level's number, so that its route and its boxes draw on different chance.
const ROUTE_STREAM: u64 = 1 << 32;
/// The first key is in a safe from the first of these levels on, and the second from the second.
const SAFE_LEVELS: [u32; 2] = [3, 9];
/// A crowded board goes without a rail that this many tries can't place.
const RAIL_TRIES: u32 = 100;
/// The corners other than the start's.
const ROOSTS: [IVec2; 3] = [
    ivec2(SIDE - 2, SIDE - 2),
    ivec2(SIDE - 2, 1),
    ivec2(1, SIDE - 2),
];

pub struct Level {
    pub board: Board,
    pub hazards: Vec<Hazard>,
    pub exit: IVec2,
    pub keys: u32,
    pub quota: u32,
}

/// A rail that has none of these cells. It keeps off the start's row and column.
fn find_rail(taken: &[IVec2], rng: &mut Rng) -> Option<Rail> {
    for _ in 0..RAIL_TRIES {
        let rail = Rail {
            from: random_junction(rng),
            way: if rng.chance(0.5) { IVec2::X } else { IVec2::Y },
            steps: if rng.chance(0.5) { 4 } else { 6 },
        };
        let is_free = |cell: IVec2| !is_wall(cell) && !taken.contains(&cell);
        if rail.from.min_element() > 1 && rail.cells().all(is_free) {
            return Some(rail);
        }
    }
    None
}

impl Level {
    pub fn generate(seed: u64, number: u32, tuning: &DrillTuning) -> Self {
        let mut board = Board::generate(seed, number, &tuning.board);
        let mut rng = Rng::stream(seed, ROUTE_STREAM + u64::from(number));
        let route = Route::generate(number, &mut rng);
        // The exit's sign would hide a box above it.
        let under_sign = [route.exit, route.exit - IVec2::Y];
        board.clear(under_sign.into_iter().filter(|&cell| !is_wall(cell)));
        for (index, &key) in route.keys.iter().enumerate() {
            let is_in_safe = SAFE_LEVELS.get(index).is_some_and(|&first| number >= first);
            board.set(key, if is_in_safe { Cell::Safe } else { Cell::Key });
        }

        let mut hazards = Vec::new();
        let mut taken = route.keys.clone();
        taken.push(route.exit);
        for _ in 0..tuning.saw.count(number) {
            let Some(rail) = find_rail(&taken, &mut rng) else {
                break;
            };
            board.clear(rail.cells());
            taken.extend(rail.cells());
            hazards.push(Hazard::saw(rail, tuning.saw.speed(number)));
        }
        for bat in 0..tuning.bat.count(number) {
            let roost = ROOSTS[bat % ROOSTS.len()];
            hazards.push(Hazard::bat(roost, tuning.bat.speed(number), bat));
        }

        Self {
            quota: tuning.run.quota(number).min(board.count(Cell::is_box)),
            keys: route.keys.len() as u32,
            exit: route.exit,
            board,
            hazards,
        }
    }
}
