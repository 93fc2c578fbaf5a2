//! Which cells can be seen from another.

use glam::IVec2;
use std::ops::RangeInclusive;

/// How far across a line of sight runs for each row that it goes out, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    out: i64,
}

impl Slope {
    /// Through the side of a cell that faces the lower columns.
    fn before(column: i64, depth: i64) -> Self {
        Self {
            across: 2 * column - 1,
            out: 2 * depth,
        }
    }
}

/// The part of a row that lies in view.
struct Row {
    depth: i64,
    first: Slope,
    last: Slope,
}

impl Row {
    /// Those of the cells that it reaches into.
    fn columns(&self) -> RangeInclusive<i64> {
        let nearest = |across: i64, out: i64| (2 * self.depth * across + out).div_euclid(2 * out);
        nearest(self.first.across, self.first.out)..=-nearest(-self.last.across, self.last.out)
    }

    fn holds_middle_of(&self, column: i64) -> bool {
        column * self.first.out >= self.depth * self.first.across
            && column * self.last.out <= self.depth * self.last.across
    }
}

/// The cells within a radius that can be seen from one, row by row, with that cell and with the
/// walls that bound the view. Between open cells sight is mutual: what you see sees you.
///
/// ```
/// # use shortfuse::prelude::*;
/// let seen = field_of_view(ivec2(0, 0), 5, |cell| cell.x == 2);
/// assert!(seen.contains(&ivec2(2, 1)) && !seen.contains(&ivec2(3, 1)));
/// ```
pub fn field_of_view(from: IVec2, radius: u16, is_wall: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
    let radius = i64::from(radius);
    let mut seen = vec![from];
    for out in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let mut rows = vec![Row {
            depth: 1,
            first: Slope { across: -1, out: 1 },
            last: Slope { across: 1, out: 1 },
        }];
        while let Some(mut row) = rows.pop() {
            let depth = row.depth;
            let mut follows_open = false;
            let mut follows_wall = false;
            for column in row.columns().filter(|_| depth <= radius) {
                let cell = from.wrapping_add(out * depth as i32 + out.perp() * column as i32);
                let is_wall = is_wall(cell);
                // Half a cell more makes a rounder circle.
                let is_near = depth * depth + column * column <= radius * (radius + 1);
                if is_near && (is_wall || row.holds_middle_of(column)) {
                    seen.push(cell);
                }
                if follows_wall && !is_wall {
                    row.first = Slope::before(column, depth);
                } else if follows_open && is_wall {
                    rows.push(Row {
                        depth: depth + 1,
                        first: row.first,
                        last: Slope::before(column, depth),
                    });
                }
                follows_wall = is_wall;
                follows_open = !is_wall;
            }
            if follows_open {
                rows.push(Row {
                    depth: depth + 1,
                    ..row
                });
            }
        }
    }
    // The diagonals belong to two quarters each.
    seen.sort_unstable_by_key(|cell| (cell.y, cell.x));
    seen.dedup();
    seen
}
