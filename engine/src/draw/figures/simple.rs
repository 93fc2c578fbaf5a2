//! Cuts the usual polygons and lines into triangles in one walk round them, where lyon would sweep.
//!
//! Each adds the figure's edge in order, so that no search is needed for that either.

use super::{
    Cap, Join, MAX_MITER, Stroke,
    contours::{point, vector},
};
use glam::Vec2;
use lyon_tessellation::{VertexBuffers, math::Point};

pub(super) type Mesh = VertexBuffers<Point, u32>;

/// A polygon all of whose edge can be seen from its middle, as a star's or an asteroid's can.
/// That middle is the last vertex.
pub(super) fn fan(points: &[Point], mesh: &mut Mesh) -> bool {
    let [_, _, .., last] = *points else {
        return false;
    };
    let sum: Vec2 = points.iter().copied().map(vector).sum();
    let middle = sum / points.len() as f32;
    let mut previous = vector(last) - middle;
    let mut least = f32::INFINITY;
    let mut most = f32::NEG_INFINITY;
    let mut crossings = 0;
    for &next in points {
        let next = vector(next) - middle;
        least = least.min(previous.perp_dot(next));
        most = most.max(previous.perp_dot(next));
        crossings += u32::from((previous.y < 0.0) != (next.y < 0.0));
        previous = next;
    }
    let goes_once_round = (least > 0.0 || most < 0.0) && crossings == 2;
    if goes_once_round {
        let count = points.len() as u32;
        mesh.vertices.extend(points);
        mesh.vertices.push(point(middle));
        for index in 1..count {
            mesh.indices.extend([index - 1, index, count]);
        }
        mesh.indices.extend([count - 1, 0, count]);
    }
    goes_once_round
}

/// An open line with straight ends and mitres, whose pieces are long enough for those.
pub(super) fn strip(points: &[Point], stroke: Stroke, mesh: &mut Mesh) -> bool {
    if stroke.join != Join::Miter || stroke.cap == Cap::Round || points.len() < 2 {
        return false;
    }
    let half = stroke.width / 2.0;
    let cap = if stroke.cap == Cap::Square { half } else { 0.0 };
    // Out along one side, and back along the other.
    let last = 2 * points.len() - 1;
    mesh.vertices.resize(last + 1, Point::zero());
    let mut put = |index: usize, at: Vec2, aside: Vec2| {
        mesh.vertices[index] = point(at - aside);
        mesh.vertices[last - index] = point(at + aside);
    };
    let mut heading = Vec2::ZERO;
    // How much of the latest piece is left beside the mitre at its start.
    let mut room = 0.0;
    for (index, &[from, to]) in points.array_windows().enumerate() {
        let length = (to - from).length();
        let onward = (vector(to) - vector(from)) / length;
        let mut taken = 0.0;
        if index == 0 {
            put(0, vector(from) - onward * cap, onward.perp() * half);
        } else {
            let miter = (heading + onward) / (1.0 + heading.dot(onward));
            taken = miter.perp_dot(onward).abs() * half;
            let fits = miter.length_squared() <= MAX_MITER * MAX_MITER && taken < room;
            if !fits {
                mesh.clear();
                return false;
            }
            put(index, vector(from), miter.perp() * half);
        }
        heading = onward;
        room = length - taken;
    }
    let end = points.len() - 1;
    put(
        end,
        vector(points[end]) + heading * cap,
        heading.perp() * half,
    );
    // Also for a line of no length.
    if room <= 0.0 {
        mesh.clear();
        return false;
    }
    let last = last as u32;
    for index in 0..end as u32 {
        let [a, b, c, d] = [index, index + 1, last - index, last - index - 1];
        mesh.indices.extend([a, b, c, c, b, d]);
    }
    true
}
