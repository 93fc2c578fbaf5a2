//! The data of the scenes that draw nothing. `love/physics.lua` has the bodies' part in Lua.

use super::{Rng, TILE};

pub const GRAVITY: f32 = 400.0;
/// Bodies are circles of this radius and squares of this side in turn.
pub const RADIUS: f32 = 6.0;
pub const SIDE: f32 = 11.0;
pub const FRICTION: f32 = 0.5;
/// On each step, one body in a hundred gets this much more speed upwards.
pub const KICK: f32 = 100.0;
/// The steps before any is timed.
pub const SETTLING: usize = 120;
/// The floor's row of cells.
pub const FLOOR: i32 = 38;

/// A pit between two walls, with bodies in rows.
pub struct Pit {
    /// In cells, with the walls.
    pub width: i32,
    pub is_bumpy: bool,
    rng: Rng,
}

impl Pit {
    /// In `heap` they lie about twenty deep on a flat floor, and in `terrain` two deep on bumps.
    pub fn new(scene: &str, bodies: usize) -> Self {
        let is_bumpy = scene == "terrain";
        let rows = if is_bumpy { 2 } else { 20 };
        Self {
            width: (bodies / rows) as i32 + 2,
            is_bumpy,
            rng: Rng(777),
        }
    }

    /// The highest solid row of a column.
    pub fn top(&self, column: i32) -> i32 {
        if column == 0 || column == self.width - 1 {
            0
        } else {
            FLOOR - i32::from(self.is_bumpy && column % 9 == 0)
        }
    }

    /// The corners of the surface from left to right, in cells.
    pub fn outline(&self) -> Vec<[f32; 2]> {
        let steps = (1..self.width).filter(|&x| self.top(x) != self.top(x - 1));
        let corners = steps.flat_map(|x| [[x, self.top(x - 1)], [x, self.top(x)]]);
        corners.map(|corner| corner.map(|at| at as f32)).collect()
    }

    /// Left, top, width and height of a heap's floor and walls.
    pub fn slabs(&self) -> [[f32; 4]; 3] {
        [
            [0, FLOOR, self.width, 2],
            [0, 0, 1, FLOOR],
            [self.width - 1, 0, 1, FLOOR],
        ]
        .map(|slab| slab.map(|cells| cells as f32 * TILE))
    }

    pub fn start_of(&mut self, body: usize) -> [f32; 2] {
        let columns = self.width as usize - 2;
        let x = (body % columns) as f32 * TILE + 22.0 + self.rng.next() * 4.0;
        [x, 560.0 - (body / columns) as f32 * TILE]
    }

    pub fn kicked(&mut self, bodies: usize) -> impl Iterator<Item = usize> {
        (0..bodies / 100).map(move |_| (self.rng.next() * bodies as f32) as usize)
    }
}

/// In `flow`, a quarter of the cells are rock. The goal is the middle cell.
pub fn rocks(side: usize) -> Vec<bool> {
    let mut rng = Rng(12345);
    let lumps: Vec<bool> = (0..side * side).map(|_| rng.next() < 0.25).collect();
    let is_rock = |x: usize, y: usize| {
        lumps[y / 4 * side + x / 4] && x.abs_diff(side / 2).max(y.abs_diff(side / 2)) > 8
    };
    (0..side * side)
        .map(|cell| is_rock(cell % side, cell / side))
        .collect()
}

/// The cells that open and close in turn.
pub fn crater() -> impl Iterator<Item = (usize, usize)> {
    (20..28).flat_map(|x| (20..28).map(move |y| (x, y)))
}

pub const REACH: f32 = 8.0;

/// In `neighbors`, each has about four others within reach.
pub fn crowd(count: usize) -> Vec<[f32; 2]> {
    let mut rng = Rng(12345);
    let side = (count as f32 * 50.0).sqrt();
    (0..count)
        .map(|_| [rng.next() * side, rng.next() * side])
        .collect()
}
