//! The board, and how each level's is generated from the run's seed and the level's number.

use super::tuning::BoardTuning;
use shortfuse::prelude::*;

pub const SIDE: i32 = 15;
pub const ALL: Area = Area {
    min: IVec2::ZERO,
    max: IVec2::splat(SIDE),
};
pub const START: IVec2 = ivec2(1, 1);
pub const EXIT: IVec2 = ivec2(13, 13);
const KEPT_CLEAR: [IVec2; 4] = [START, ivec2(2, 1), ivec2(1, 2), EXIT];
const FIRST_PATTERNED_LEVEL: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Floor,
    Wall,
    Box,
    /// Takes two hits: it is `Cracked` after the first.
    Hard,
    Cracked,
    Charge,
    /// A charge that was hit, with its queued blast. It no longer blocks.
    Lit(EventId),
    Time,
}

impl Cell {
    pub fn material(self) -> Material {
        match self {
            Self::Floor | Self::Lit(_) => Material::Empty,
            Self::Wall => Material::Solid,
            _ => Material::Breakable,
        }
    }
}

#[derive(Clone)]
pub struct Board([[Cell; SIDE as usize]; SIDE as usize]);

impl std::ops::Index<IVec2> for Board {
    type Output = Cell;

    fn index(&self, cell: IVec2) -> &Cell {
        if ALL.contains(cell) {
            &self.0[cell.y as usize][cell.x as usize]
        } else {
            &Cell::Wall
        }
    }
}

pub fn is_border(cell: IVec2) -> bool {
    cell.min_element() == 0 || cell.max_element() == SIDE - 1
}

/// How strongly each cell wants a box, on the levels that have a pattern.
fn pattern(level: u32, rng: &mut Rng) -> impl Fn(IVec2) -> f32 + use<> {
    let noise: [[f32; SIDE as usize]; SIDE as usize] =
        std::array::from_fn(|_| std::array::from_fn(|_| rng.unit()));
    let (heading, phase, middle) = (
        rng.direction(),
        rng.unit() * 6.3,
        vec2(rng.jitter(7.0, 1.5), rng.jitter(7.0, 1.5)),
    );
    let mirrors_rows = rng.chance(0.5);
    move |cell| {
        let (at, noise_at) = (cell.as_vec2(), |cell: IVec2| {
            noise[cell.y as usize][cell.x as usize]
        });
        // Mostly faint, but now and then enough to flip a cell, so that no two boards are alike.
        let stray = (0..9).fold(1.6, |power, _| power * (noise_at(cell) * 2.0 - 1.0));
        match (level - FIRST_PATTERNED_LEVEL) % 3 {
            0 => {
                let meander = direction(at.dot(heading.perp()) * 0.45 + phase).y;
                direction(at.dot(heading) * 1.05 + meander + phase).x + stray
            }
            1 => direction(at.distance(middle) * 1.5).x + stray,
            _ => {
                let half = cell.min(SIDE - 1 - cell);
                // Coarse noise as well makes clumps, in which the symmetry is easy to see.
                let folded = if mirrors_rows {
                    cell.with_y(half.y)
                } else {
                    cell.with_x(half.x)
                };
                noise_at(folded / 3) + noise_at(folded) * 0.5
            }
        }
    }
}

impl Board {
    pub fn generate(seed: u64, level: u32, tuning: &BoardTuning) -> Self {
        let mut rng = Rng::stream(seed, level.into());
        let is_wall = |cell: &IVec2| is_border(*cell) || (cell.x % 2 == 0 && cell.y % 2 == 0);
        let mut board = Self([[Cell::Floor; _]; _]);
        ALL.cells()
            .filter(is_wall)
            .for_each(|cell| board.set(cell, Cell::Wall));

        let mut boxes: Vec<_> = ALL
            .cells()
            .filter(|cell| !is_wall(cell) && !KEPT_CLEAR.contains(cell))
            .collect();
        if level < FIRST_PATTERNED_LEVEL {
            boxes.retain(|_| rng.chance(tuning.box_share));
        } else {
            let wants = pattern(level, &mut rng);
            boxes.sort_by(|a, b| wants(*b).total_cmp(&wants(*a)));
            boxes.truncate((boxes.len() as f32 * tuning.box_share + 0.5) as usize);
        }

        let special = if level < 2 {
            0.0
        } else {
            (tuning.special_share + tuning.special_growth * (level - 2) as f32)
                .min(tuning.most_special)
        };
        let specials = (boxes.len() as f32 * special).ceil();
        rng.shuffle(&mut boxes);
        for (index, cell) in boxes.into_iter().enumerate() {
            let kind = match (index as f32 + 0.5) / specials {
                share if share < tuning.charge_share => Cell::Charge,
                share if share < tuning.charge_share + tuning.hard_share => Cell::Hard,
                share if share < 1.0 => Cell::Time,
                _ => Cell::Box,
            };
            board.set(cell, kind);
        }
        board
    }

    pub fn set(&mut self, cell: IVec2, to: Cell) {
        self.0[cell.y as usize][cell.x as usize] = to;
    }
}
