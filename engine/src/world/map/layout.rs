//! Where cells lie in each of Tiled's orientations, and in which order they are drawn.

use crate::base::geometry::{Area, Rect};
use glam::{BVec2, IVec2, Vec2, Vec2Swizzles};

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// In rows and columns.
    #[default]
    Orthogonal,
    /// As diamonds, with x down to the right and y down to the left.
    Isometric,
    /// As diamonds, with every other row or column shifted.
    Staggered,
    /// As hexagons.
    Hexagonal,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub orientation: Orientation,
    pub cell: Vec2,
    /// The map's height in cells, which moves an isometric map to the right.
    pub rows: i32,
    /// Whether columns are shifted, and not rows.
    pub staggers_columns: bool,
    pub staggers_even: bool,
    pub hexagon_side: f32,
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub reversed: BVec2,
    pub parallax_origin: Vec2,
}

/// How the cells of a staggered or hexagonal map are spaced.
struct Stagger {
    /// From one column and row to the next.
    step: Vec2,
    /// How far every other column or row is moved.
    shift: Vec2,
}

impl Layout {
    fn is_shifted(&self, index: i32) -> bool {
        (index & 1 == 1) != self.staggers_even
    }

    /// Tiled works in whole pixels here.
    fn stagger(&self) -> Stagger {
        let along = if self.staggers_columns {
            Vec2::X
        } else {
            Vec2::Y
        };
        let even = (self.cell / 2.0).floor() * 2.0;
        let side = along * self.hexagon_side;
        let half = ((even - side) / 2.0).trunc() + side;
        let across = Vec2::ONE - along;
        Stagger {
            step: half * along + even * across,
            shift: half * across,
        }
    }

    /// The top left of the rectangle round a cell.
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        let at = cell.as_vec2();
        match self.orientation {
            Orientation::Orthogonal => at * self.cell,
            Orientation::Isometric => self.project(at * self.cell.y) - Vec2::X * self.cell.x / 2.0,
            Orientation::Staggered | Orientation::Hexagonal => {
                let Stagger { step, shift } = self.stagger();
                let index = if self.staggers_columns {
                    cell.x
                } else {
                    cell.y
                };
                if self.is_shifted(index) {
                    at * step + shift
                } else {
                    at * step
                }
            }
        }
    }

    /// From the coordinates that objects are saved in to pixels. They differ only when isometric.
    pub fn project(&self, point: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return point;
        }
        let at = point / self.cell.y;
        Vec2::new(at.x - at.y, at.x + at.y) * self.cell / 2.0 + Vec2::X * self.isometric_origin()
    }

    fn isometric_origin(&self) -> f32 {
        (self.rows as f32 * self.cell.x / 2.0).floor()
    }

    fn in_isometric_cells(&self, point: Vec2) -> Vec2 {
        let at = (point - Vec2::X * self.isometric_origin()) / self.cell;
        Vec2::new(at.y + at.x, at.y - at.x)
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal => (point / self.cell).floor().as_ivec2(),
            Orientation::Isometric => self.in_isometric_cells(point).floor().as_ivec2(),
            Orientation::Staggered | Orientation::Hexagonal => {
                let step = self.stagger().step.max(Vec2::ONE);
                let last = (point / step)
                    .floor()
                    .as_ivec2()
                    .clamp(Area::ALL.min, Area::ALL.max);
                let near = Area::at(last - 1, IVec2::splat(2)).cells();
                let reach = |cell: &IVec2| self.reach_to(*cell, point);
                near.min_by(|a, b| reach(a).total_cmp(&reach(b)))
                    .unwrap_or(last)
            }
        }
    }

    /// How many times as large a cell's hexagon must be to hold a point. A diamond is one with no side.
    fn reach_to(&self, cell: IVec2, point: Vec2) -> f32 {
        let mut half = self.cell / 2.0;
        let mut away = (point - self.corner(cell) - half).abs();
        if self.staggers_columns {
            half = half.yx();
            away = away.yx();
        }
        let across = away.x / half.x;
        let tip = half.y - self.hexagon_side / 2.0;
        across.max((away.y + tip * across) / half.y)
    }

    /// An area that holds every cell that touches the rectangle.
    pub fn cells_in(&self, rect: Rect) -> Area {
        let rect = rect.grown(self.cell.max_element());
        match self.orientation {
            Orientation::Orthogonal => Area::covering(rect, self.cell),
            Orientation::Isometric => {
                let unproject = |point: Vec2| self.in_isometric_cells(point);
                Area::covering(
                    Rect::around(rect.corners().map(unproject)).unwrap_or_default(),
                    Vec2::ONE,
                )
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                Area::covering(rect, self.stagger().step.max(Vec2::ONE))
            }
        }
    }

    /// Cells are drawn in the order of this key.
    pub fn order(&self, cell: IVec2) -> [i32; 3] {
        match self.orientation {
            Orientation::Orthogonal => {
                let cell = IVec2::select(self.reversed, -cell, cell);
                [cell.y, 0, cell.x]
            }
            Orientation::Isometric => [cell.x + cell.y, 0, cell.x],
            Orientation::Staggered | Orientation::Hexagonal => {
                // In each row, the columns that are shifted down lie in front.
                let is_in_front = self.staggers_columns && self.is_shifted(cell.x);
                [cell.y, i32::from(is_in_front), cell.x]
            }
        }
    }
}
