//! What casts shadows.

use crate::base::geometry::Rect;
use glam::Vec2;

/// Something that [blocks a lamp](crate::Lamp::blocked_by): a polygon's points, a [`Rect`], a list
/// of rectangles, or a [`Terrain`](crate::Terrain).
pub trait Occluder {
    /// Tells `edge` the start and end of each of its edges, at least of those that reach into `near`.
    /// They run clockwise round what is solid.
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2));
}

/// The edges of a polygon, clockwise whichever way its points run.
pub(crate) fn clockwise_edges(
    points: impl Iterator<Item = Vec2> + Clone,
) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    let first = points.clone().next().unwrap_or_default();
    let edges = points.clone().zip(points.skip(1).chain([first]));
    let area: f32 = edges
        .clone()
        .map(|(from, to)| (from - first).perp_dot(to - first))
        .sum();
    edges.map(move |(from, to)| if area < 0.0 { [to, from] } else { [from, to] })
}

/// A polygon. Two points are a wall.
impl Occluder for [Vec2] {
    fn edges(&self, _: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        for [from, to] in clockwise_edges(self.iter().copied()) {
            edge(from, to);
        }
    }
}

impl Occluder for Rect {
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        if self.overlaps(near) {
            self.corners().edges(near, edge);
        }
    }
}

impl Occluder for [Rect] {
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        for rect in self {
            rect.edges(near, edge);
        }
    }
}

impl<T, const N: usize> Occluder for [T; N]
where
    [T]: Occluder,
{
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        self.as_slice().edges(near, edge);
    }
}

impl<T> Occluder for Vec<T>
where
    [T]: Occluder,
{
    fn edges(&self, near: Rect, edge: &mut dyn FnMut(Vec2, Vec2)) {
        self.as_slice().edges(near, edge);
    }
}
