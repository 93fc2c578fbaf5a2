//! Finds the things near a point, among thousands.

use crate::base::geometry::Rect;
use glam::{UVec2, Vec2};

/// There are never more cells than this for each point, however far apart those lie.
const CELLS_PER_POINT: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    at: Vec2,
    index: u32,
}

/// Points that are sorted into cells, so that those near one are found without looking at the rest.
/// Fill it anew on each tick.
///
/// ```
/// # use shortfuse::prelude::*;
/// let enemies = [vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(90.0, 0.0)];
/// let mut neighbors = Neighbors::new(8.0);
/// neighbors.fill(enemies);
/// assert_eq!(neighbors.within(vec2(2.0, 0.0), 8.0).count(), 2);
/// assert_eq!(neighbors.nearest(vec2(70.0, 0.0), 50.0), Some((2, enemies[2])));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Neighbors {
    usual_radius: f32,
    corner: Vec2,
    cells_per_unit: f32,
    last_cell: UVec2,
    /// Where in `sorted` each cell starts, row by row, and then where the last one ends.
    starts: Vec<u32>,
    sorted: Vec<Entry>,
    given: Vec<Entry>,
}

impl Neighbors {
    /// An empty one that is quickest for searches of about this radius. Any radius works.
    pub fn new(usual_radius: f32) -> Self {
        Self {
            usual_radius,
            ..Self::default()
        }
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> UVec2 {
        ((point - self.corner) * self.cells_per_unit)
            .as_uvec2()
            .min(self.last_cell)
    }

    #[inline]
    fn index_of(&self, cell: UVec2) -> usize {
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    /// Replaces its points. Each is known by its place among these. One that is no number is never found.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.given.clear();
        let entries = (0..).zip(points).map(|(index, at)| Entry { at, index });
        self.given
            .extend(entries.filter(|entry| entry.at.is_finite()));
        let bounds = Rect::around(self.given.iter().map(|entry| entry.at)).unwrap_or_default();
        let size = bounds.size();
        let most_cells = self.given.len() as f32 * CELLS_PER_POINT + 1.0;
        let smallest_side = (size.element_product() / most_cells)
            .sqrt()
            .max(size.max_element() / most_cells);
        self.corner = bounds.min;
        self.cells_per_unit = self
            .usual_radius
            .max(smallest_side)
            .max(f32::MIN_POSITIVE)
            .recip();
        self.last_cell = (size * self.cells_per_unit).as_uvec2();

        // A counting sort. Each cell's entry holds its count, then its end, and at last its start.
        self.starts.clear();
        self.starts.resize(self.index_of(self.last_cell) + 2, 0);
        for entry in &self.given {
            let cell = self.index_of(self.cell_at(entry.at));
            self.starts[cell] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.sorted.resize(self.given.len(), Entry::default());
        for entry in self.given.iter().rev() {
            let cell = self.index_of(self.cell_at(entry.at));
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = *entry;
        }
    }

    /// The points within a radius of this one, each with its index, in an order that every run repeats.
    #[inline]
    pub fn within(&self, center: Vec2, radius: f32) -> impl Iterator<Item = (usize, Vec2)> {
        let first = self.cell_at(center - radius);
        let last = self.cell_at(center + radius);
        let can_have_any = radius >= 0.0 && center.is_finite() && !self.sorted.is_empty();
        let rows = if can_have_any {
            first.y..last.y + 1
        } else {
            0..0
        };
        // The cells of a row lie together.
        let near = rows.flat_map(move |y| {
            let start = self.starts[self.index_of(first.with_y(y))];
            let end = self.starts[self.index_of(last.with_y(y)) + 1];
            &self.sorted[start as usize..end as usize]
        });
        near.filter(move |entry| entry.at.distance_squared(center) <= radius * radius)
            .map(|entry| (entry.index as usize, entry.at))
    }

    /// The nearest of those.
    pub fn nearest(&self, center: Vec2, radius: f32) -> Option<(usize, Vec2)> {
        let distance = |&(_, at): &(usize, Vec2)| at.distance_squared(center);
        let mut reach = self.cells_per_unit.recip();
        loop {
            let found = self.within(center, if reach < radius { reach } else { radius });
            let nearest = found.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let has_more_room = reach < radius && !self.sorted.is_empty();
            if nearest.is_some() || !has_more_room {
                return nearest;
            }
            reach *= 2.0;
        }
    }
}
