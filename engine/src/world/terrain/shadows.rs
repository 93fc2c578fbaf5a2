//! The edges of terrain, for the shadows that it casts.

use super::Terrain;
use crate::{
    base::geometry::{Area, Rect},
    draw::{Occluder, clockwise_edges},
};
use glam::{IVec2, Vec2};
use std::ops::Range;

/// Cells are looked at in blocks of this side, so that a row with a cell at each end fits in a word.
const BLOCK: i32 = 62;
/// A shape's point is on its cell's side if it is this near, as a share of the cell.
const ON_SIDE: f32 = 0.001;
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Open,
    Full,
    /// Its tile has collision shapes, as a slope does.
    Shaped,
}

/// A block's rows or its columns, with a border of one cell, as a bit for each cell.
struct Lines {
    full: [u64; 64],
    open: [u64; 64],
}

impl Lines {
    const EMPTY: Self = Self {
        full: [0; _],
        open: [0; _],
    };

    fn set(&mut self, line: i32, place: i32, cell: Cell) {
        self.full[line as usize] |= u64::from(cell == Cell::Full) << place;
        self.open[line as usize] |= u64::from(cell == Cell::Open) << place;
    }

    /// The stretches of a line's full cells that have open ones in another, without the border.
    fn exposed(&self, line: i32, other: i32, length: i32) -> impl Iterator<Item = Range<i32>> {
        let inside = ((1 << length) - 1) << 1;
        let mut bits = self.full[line as usize] & self.open[other as usize] & inside;
        std::iter::from_fn(move || {
            let start = (bits != 0).then(|| bits.trailing_zeros())?;
            let end = start + (bits >> start).trailing_ones();
            bits &= u64::MAX << end;
            Some(start as i32..end as i32)
        })
    }
}

/// One side of a cell, from its start to its end as they lie clockwise round the cell.
#[derive(Clone, Copy)]
struct Side([Vec2; 2]);

impl Side {
    /// How far along it a point is, if the point is on it.
    fn share_of(self, point: Vec2) -> Option<f32> {
        let [start, end] = self.0;
        let along = (end - start) / start.distance_squared(end);
        (along.perp_dot(point - start).abs() < ON_SIDE).then(|| along.dot(point - start))
    }

    fn stretch_of(self, [from, to]: [Vec2; 2]) -> Option<Range<f32>> {
        let from = self.share_of(from)?;
        let to = self.share_of(to)?;
        Some(from.min(to)..from.max(to))
    }

    /// What is left of a stretch of it, beside one that is covered.
    fn uncovered(
        self,
        stretch: Range<f32>,
        covered: Range<f32>,
    ) -> impl Iterator<Item = [Vec2; 2]> {
        let [start, end] = self.0;
        let before = [stretch.start, stretch.end.min(covered.start)];
        let after = [stretch.start.max(covered.end), stretch.end];
        let left = [before, after]
            .into_iter()
            .filter(|[from, to]| to - from > ON_SIDE);
        left.map(move |ends| ends.map(|share| start.lerp(end, share)))
    }
}

impl Terrain {
    fn shadow_cell(&self, cell: IVec2) -> Cell {
        let (material, tile) = self.top(cell);
        if !material.blocks() {
            Cell::Open
        } else if self.shapes(cell, tile).len() == 0 {
            Cell::Full
        } else {
            Cell::Shaped
        }
    }

    fn shape_edges(&self, cell: IVec2) -> impl Iterator<Item = [Vec2; 2]> {
        let (_, tile) = self.top(cell);
        self.shapes(cell, tile).flat_map(clockwise_edges)
    }

    /// The stretch of a side that a cell on either hand of it is solid along.
    fn cover(&self, cell: IVec2, side: Side) -> Range<f32> {
        let none = 0.0..0.0;
        match self.shadow_cell(cell) {
            Cell::Open => none,
            Cell::Full => 0.0..1.0,
            Cell::Shaped => {
                let stretches = self
                    .shape_edges(cell)
                    .filter_map(|ends| side.stretch_of(ends));
                stretches
                    .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
                    .unwrap_or(none)
            }
        }
    }

    /// The edges of a shaped cell, and of the full cells round it, but for where the two touch:
    /// there they would cast shadows inside the ground.
    fn shaped_cell_edges(&self, cell: IVec2, edge: &mut dyn FnMut(Vec2, Vec2)) {
        let corners = self.cell_rect(cell).corners();
        let sides = [0, 1, 2, 3].map(|index| {
            (
                Side([corners[index], corners[(index + 1) % 4]]),
                cell + SIDES[index],
            )
        });
        for ends in self.shape_edges(cell) {
            let on_side = sides
                .iter()
                .find_map(|&(side, beyond)| Some((side, beyond, side.stretch_of(ends)?)));
            match on_side {
                None => edge(ends[0], ends[1]),
                Some((side, beyond, stretch)) => {
                    for [from, to] in side.uncovered(stretch, self.cover(beyond, side)) {
                        edge(from, to);
                    }
                }
            }
        }
        for (side, beyond) in sides {
            if self.shadow_cell(beyond) == Cell::Full {
                for [from, to] in side.uncovered(0.0..1.0, self.cover(cell, side)) {
                    edge(to, from);
                }
            }
        }
    }

    fn block_edges(&self, block: Area, edge: &mut dyn FnMut(Vec2, Vec2)) {
        let corner = block.min - 1;
        let size = block.size();
        let mut rows = Lines::EMPTY;
        let mut columns = Lines::EMPTY;
        for at in Area::at(IVec2::ZERO, size + 2).cells() {
            let cell = self.shadow_cell(corner + at);
            rows.set(at.y, at.x, cell);
            columns.set(at.x, at.y, cell);
            if cell == Cell::Shaped && block.contains(corner + at) {
                self.shaped_cell_edges(corner + at, edge);
            }
        }
        let point = |x: i32, y: i32| (corner + IVec2::new(x, y)).as_vec2() * self.cell_size;
        for y in 1..=size.y {
            for top in rows.exposed(y, y - 1, size.x) {
                edge(point(top.start, y), point(top.end, y));
            }
            for bottom in rows.exposed(y, y + 1, size.x) {
                edge(point(bottom.end, y + 1), point(bottom.start, y + 1));
            }
        }
        for x in 1..=size.x {
            for left in columns.exposed(x, x - 1, size.y) {
                edge(point(x, left.end), point(x, left.start));
            }
            for right in columns.exposed(x, x + 1, size.y) {
                edge(point(x + 1, right.start), point(x + 1, right.end));
            }
        }
    }
}

/// What [blocks](crate::Material::blocks) casts shadows, in the shape that it collides with.
impl Occluder for Terrain {
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        let cells = self.cells_near(near);
        for block in Area::at(IVec2::ZERO, (cells.size() + BLOCK - 1) / BLOCK).cells() {
            let block = Area::at(cells.min + block * BLOCK, IVec2::splat(BLOCK));
            self.block_edges(block.intersection(cells), edge);
        }
    }
}
