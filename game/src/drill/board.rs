//! The board, and how its boxes are strewn.

use super::tuning::BoardTuning;
use shortfuse::prelude::*;

pub const SIDE: i32 = 15;
pub const ALL: Area = Area {
    min: IVec2::ZERO,
    max: IVec2::splat(SIDE),
};
pub const START: IVec2 = ivec2(1, 1);
const KEPT_CLEAR: [IVec2; 3] = [START, ivec2(2, 1), ivec2(1, 2)];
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
    Key,
    /// A key that only a dash or a blast frees.
    Safe,
}

impl Cell {
    pub fn is_box(self) -> bool {
        self.material() == Material::Breakable
    }

    pub fn has_key(self) -> bool {
        matches!(self, Self::Key | Self::Safe)
    }

    pub fn material(self) -> Material {
        match self {
            Self::Floor | Self::Lit(_) => Material::Empty,
            Self::Wall => Material::Solid,
            _ => Material::Breakable,
        }
    }
}

#[derive(Clone)]
pub struct Board {
    rows: [[Cell; SIDE as usize]; SIDE as usize],
}

impl std::ops::Index<IVec2> for Board {
    type Output = Cell;

    fn index(&self, cell: IVec2) -> &Cell {
        if ALL.contains(cell) {
            &self.rows[cell.y as usize][cell.x as usize]
        } else {
            &Cell::Wall
        }
    }
}

pub fn center_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// A cell where a row and a column without pillars cross.
pub fn random_junction(rng: &mut Rng) -> IVec2 {
    ivec2(rng.int(0..SIDE / 2), rng.int(0..SIDE / 2)) * 2 + 1
}

pub fn is_border(cell: IVec2) -> bool {
    cell.min_element() == 0 || cell.max_element() == SIDE - 1
}

pub fn is_wall(cell: IVec2) -> bool {
    let is_pillar = cell.x % 2 == 0 && cell.y % 2 == 0;
    is_border(cell) || is_pillar
}

/// The random numbers behind a level whose boxes make a pattern.
#[derive(Clone)]
struct Pattern {
    /// From 0 to 1, for each cell.
    noise: [[f32; SIDE as usize]; SIDE as usize],
    heading: Vec2,
    phase: f32,
    middle: Vec2,
    mirrors_rows: bool,
}

impl Pattern {
    fn new(rng: &mut Rng) -> Self {
        Self {
            noise: std::array::from_fn(|_| std::array::from_fn(|_| rng.unit())),
            heading: rng.direction(),
            phase: rng.unit() * 6.3,
            middle: vec2(rng.jitter(7.0, 1.5), rng.jitter(7.0, 1.5)),
            mirrors_rows: rng.chance(0.5),
        }
    }

    /// How strongly a cell wants a box.
    fn weight(&self, level: u32, cell: IVec2) -> f32 {
        match (level - FIRST_PATTERNED_LEVEL) % 3 {
            0 => self.stripes(cell) + self.speckle(cell),
            1 => self.rings(cell) + self.speckle(cell),
            _ => self.mirrored(cell),
        }
    }

    fn noise_at(&self, cell: IVec2) -> f32 {
        self.noise[cell.y as usize][cell.x as usize]
    }

    /// Mostly faint, but now and then enough to flip a cell, so that no two boards are alike.
    fn speckle(&self, cell: IVec2) -> f32 {
        let noise = self.noise_at(cell) * 2.0 - 1.0;
        // Not `powi`, whose result may differ between platforms.
        let mut speckle = 1.6;
        for _ in 0..9 {
            speckle *= noise;
        }
        speckle
    }

    fn stripes(&self, cell: IVec2) -> f32 {
        let at = cell.as_vec2();
        let meander = direction(at.dot(self.heading.perp()) * 0.45 + self.phase).y;
        direction(at.dot(self.heading) * 1.05 + meander + self.phase).x
    }

    fn rings(&self, cell: IVec2) -> f32 {
        direction(cell.as_vec2().distance(self.middle) * 1.5).x
    }

    fn mirrored(&self, cell: IVec2) -> f32 {
        let half = cell.min(SIDE - 1 - cell);
        let folded = if self.mirrors_rows {
            cell.with_y(half.y)
        } else {
            cell.with_x(half.x)
        };
        // Coarse noise as well makes clumps, in which the symmetry is easy to see.
        self.noise_at(folded / 3) + self.noise_at(folded) * 0.5
    }
}

fn choose_box_cells(level: u32, tuning: &BoardTuning, rng: &mut Rng) -> Vec<IVec2> {
    let mut cells: Vec<_> = ALL
        .cells()
        .filter(|&cell| !is_wall(cell) && !KEPT_CLEAR.contains(&cell))
        .collect();
    if level < FIRST_PATTERNED_LEVEL {
        cells.retain(|_| rng.chance(tuning.box_share));
    } else {
        let pattern = Pattern::new(rng);
        let weight = |cell: &IVec2| pattern.weight(level, *cell);
        cells.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        cells.truncate((cells.len() as f32 * tuning.box_share + 0.5) as usize);
    }
    cells
}

/// The share of a level's boxes that aren't plain.
fn special_share(level: u32, tuning: &BoardTuning) -> f32 {
    if level < 2 {
        return 0.0;
    }
    (tuning.special_share + tuning.special_growth * (level - 2) as f32).min(tuning.most_special)
}

impl Board {
    pub fn generate(seed: u64, level: u32, tuning: &BoardTuning) -> Self {
        let mut board = Self {
            rows: [[Cell::Floor; _]; _],
        };
        for cell in ALL.cells() {
            if is_wall(cell) {
                board.set(cell, Cell::Wall);
            }
        }

        let mut rng = Rng::stream(seed, level.into());
        let mut boxes = choose_box_cells(level, tuning, &mut rng);
        let specials = (boxes.len() as f32 * special_share(level, tuning)).ceil();
        rng.shuffle(&mut boxes);
        for (index, cell) in boxes.into_iter().enumerate() {
            // With no specials this is infinite, so every box is plain.
            let share = (index as f32 + 0.5) / specials;
            let kind = if share < tuning.charge_share {
                Cell::Charge
            } else if share < tuning.charge_share + tuning.hard_share {
                Cell::Hard
            } else if share < 1.0 {
                Cell::Time
            } else {
                Cell::Box
            };
            board.set(cell, kind);
        }
        board
    }

    pub fn has(&self, kind: Cell) -> bool {
        self.rows.as_flattened().contains(&kind)
    }

    pub fn count(&self, is_counted: impl Fn(Cell) -> bool) -> u32 {
        let cells = self.rows.as_flattened().iter();
        cells.filter(|&&cell| is_counted(cell)).count() as u32
    }

    pub fn clear(&mut self, cells: impl IntoIterator<Item = IVec2>) {
        for cell in cells {
            self.set(cell, Cell::Floor);
        }
    }

    pub fn set(&mut self, cell: IVec2, to: Cell) {
        self.rows[cell.y as usize][cell.x as usize] = to;
    }
}
