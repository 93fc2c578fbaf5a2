//! Cuts a rectangle into a row or a column.

use crate::base::geometry::Rect;

/// Hands out the places of a row or a column, one after another. Each can be cut up again.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut page = Flow::column(Rect::new(0.0, 0.0, 320.0, 180.0), 4.0);
/// let title = page.take(20.0);
/// let buttons: Vec<Rect> = Flow::row(page.take_last(16.0), 4.0).split(3).collect();
/// assert_eq!(buttons[2], Rect::new(216.0, 164.0, 104.0, 16.0));
/// assert_eq!(page.rest(), Rect::new(0.0, 24.0, 320.0, 136.0));
/// ```
#[derive(Clone, Debug)]
pub struct Flow {
    rest: Rect,
    axis: usize,
    gap: f32,
}

impl Flow {
    /// From left to right, with this gap between places.
    pub fn row(within: Rect, gap: f32) -> Self {
        Self {
            rest: within,
            axis: 0,
            gap,
        }
    }

    /// From top to bottom.
    pub fn column(within: Rect, gap: f32) -> Self {
        Self {
            rest: within,
            axis: 1,
            gap,
        }
    }

    /// The next place, of this length. It can run past the end, as in a list.
    pub fn take(&mut self, length: f32) -> Rect {
        let mut place = self.rest;
        place.max[self.axis] = place.min[self.axis] + length;
        self.rest.min[self.axis] += length + self.gap;
        place
    }

    /// A place at the far end.
    pub fn take_last(&mut self, length: f32) -> Rect {
        let mut place = self.rest;
        place.min[self.axis] = place.max[self.axis] - length;
        self.rest.max[self.axis] -= length + self.gap;
        place
    }

    /// All that is left.
    pub fn rest(&self) -> Rect {
        Rect {
            max: self.rest.max.max(self.rest.min),
            ..self.rest
        }
    }

    /// What is left, as this many equal places.
    pub fn split(mut self, count: usize) -> impl Iterator<Item = Rect> {
        let length = (self.rest().size()[self.axis] + self.gap) / count as f32 - self.gap;
        (0..count).map(move |_| self.take(length.max(0.0)))
    }

    /// Where the latest place that was taken ends.
    pub(super) fn reached(&self) -> f32 {
        self.rest.min[self.axis] - self.gap
    }
}
