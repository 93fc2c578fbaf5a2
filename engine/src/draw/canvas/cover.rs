//! The parts of a surface that something opaque will be drawn over.

use crate::base::geometry::Area;
use glam::{DVec2, IVec2};
use std::ops::Range;

/// A row of patches, with a bit for each.
pub(super) type Row = u128;

/// Where the cells of a tile layer or the blocks of a picture lie, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub origin: DVec2,
    /// Negative where it is mirrored.
    pub step: DVec2,
}

fn area_round(a: DVec2, b: DVec2) -> Area {
    Area {
        min: a.min(b).floor().as_ivec2(),
        max: a.max(b).ceil().as_ivec2(),
    }
}

impl Lattice {
    /// All pixels that these cells touch.
    pub fn pixels_of(self, cells: Area) -> Area {
        let [a, b] = [cells.min, cells.max].map(|at| self.origin + at.as_dvec2() * self.step);
        area_round(a, b)
    }

    pub fn cells_under(self, pixels: Area) -> Area {
        let [a, b] = [pixels.min, pixels.max].map(|at| (at.as_dvec2() - self.origin) / self.step);
        area_round(a, b).intersection(Area::ALL)
    }
}

/// A surface in square patches, each of which is either hidden whole or not known to be.
#[derive(Default)]
pub(super) struct Cover {
    area: Area,
    /// Pixels along a patch's side.
    side: i32,
    hidden: Vec<Row>,
    /// What `add` is working out.
    added: Vec<Row>,
    /// For each column of the latest lattice, the patches that it touches.
    columns: Vec<Row>,
}

fn bits(columns: Range<usize>) -> Row {
    let ones = Row::MAX.unbounded_shr(Row::BITS - columns.len() as u32);
    ones.unbounded_shl(columns.start as u32)
}

impl Cover {
    /// Nothing is hidden after this.
    pub fn begin(&mut self, area: Area) {
        self.area = area;
        let size = area.size().as_uvec2();
        let side = size.x.div_ceil(Row::BITS).max(1);
        self.side = side as i32;
        self.hidden.clear();
        self.hidden.resize(size.y.div_ceil(side) as usize, 0);
    }

    /// The columns or rows of the patches that these pixels touch.
    fn touched(&self, pixels: Area, axis: usize) -> Range<usize> {
        let first = self.area.min[axis];
        let [min, max] =
            [pixels.min, pixels.max].map(|at| at[axis].clamp(first, self.area.max[axis]) - first);
        if min >= max {
            return 0..0;
        }
        (min / self.side) as usize..((max + self.side - 1) / self.side) as usize
    }

    /// Has the calls that follow be about these cells of a lattice.
    pub fn look_at(&mut self, lattice: Lattice, cells: Area) {
        self.columns.clear();
        for x in cells.min.x..cells.max.x {
            let column = Area::at(cells.min.with_x(x), IVec2::ONE);
            let patches = self.touched(lattice.pixels_of(column), 0);
            self.columns.push(bits(patches));
        }
    }

    fn rows_of(&self, lattice: Lattice, y: i32) -> Range<usize> {
        self.touched(lattice.pixels_of(Area::at(IVec2::new(0, y), IVec2::ONE)), 1)
    }

    /// For each of the cells in a row, whether all of it is hidden.
    pub fn hides(&self, lattice: Lattice, y: i32) -> impl Iterator<Item = bool> {
        let rows = self.hidden[self.rows_of(lattice, y)].iter();
        let hidden = rows.fold(Row::MAX, |all, row| all & row);
        self.columns.iter().map(move |column| column & !hidden == 0)
    }

    /// Hides what lies behind the opaque ones of the cells, which reach at least as far as `shown`.
    pub fn add(
        &mut self,
        lattice: Lattice,
        cells: Area,
        shown: Area,
        is_opaque: impl Fn(IVec2) -> bool,
    ) {
        self.added.clear();
        self.added.resize(self.hidden.len(), Row::MAX);
        let Area { min, max } = self.area;
        let beside = [
            Area {
                min,
                max: max.with_x(shown.min.x),
            },
            Area {
                min: min.with_x(shown.max.x),
                max,
            },
            Area {
                min,
                max: max.with_y(shown.min.y),
            },
            Area {
                min: min.with_y(shown.max.y),
                max,
            },
        ];
        for part in beside {
            self.leave_open(self.touched(part, 1), bits(self.touched(part, 0)));
        }
        for y in cells.min.y..cells.max.y {
            let mut open = 0;
            for (x, column) in (cells.min.x..).zip(&self.columns) {
                if !is_opaque(IVec2::new(x, y)) {
                    open |= column;
                }
            }
            self.leave_open(self.rows_of(lattice, y), open);
        }
        for (hidden, added) in self.hidden.iter_mut().zip(&self.added) {
            *hidden |= added;
        }
    }

    fn leave_open(&mut self, rows: Range<usize>, columns: Row) {
        for row in &mut self.added[rows] {
            *row &= !columns;
        }
    }
}
