//! Lines of points, as the tessellators take them.

use super::TOLERANCE;
use glam::Vec2;
use lyon_tessellation::{
    math::Point,
    path::{PathEvent, iterator::FromPolyline},
};
use std::{f32::consts::TAU, ops::Range};

/// Points that are nearer than this many pixels are one.
const SAME_POINT: f32 = 0.01;
const MAX_ARC_STEPS: f32 = 1024.0;

pub(super) fn point(at: Vec2) -> Point {
    Point::new(at.x, at.y)
}

pub(super) fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

struct Contour {
    points: Range<usize>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Contours {
    pub points: Vec<Point>,
    ended: Vec<Contour>,
}

impl Contours {
    pub fn clear(&mut self) {
        self.points.clear();
        self.ended.clear();
    }

    /// Where the one that is being added starts.
    fn start(&self) -> usize {
        self.ended.last().map_or(0, |contour| contour.points.end)
    }

    fn ends_at(&self, at: Vec2) -> bool {
        let last = self.points[self.start()..].last();
        last.is_some_and(|last| vector(*last).abs_diff_eq(at, SAME_POINT))
    }

    pub fn add(&mut self, at: Vec2) {
        if !self.ends_at(at) {
            self.points.push(point(at));
        }
    }

    /// Adds a part of an ellipse, with its ends.
    pub fn add_arc(&mut self, center: Vec2, radii: Vec2, from: f32, sweep: f32) {
        let sweep = sweep.clamp(-TAU, TAU);
        // A chord over the angle `a` strays from its arc by about `r * a * a / 8`.
        let longest_step = (8.0 * TOLERANCE / radii.max_element())
            .sqrt()
            .min(TAU / 8.0);
        let steps = (sweep.abs() / longest_step)
            .ceil()
            .clamp(1.0, MAX_ARC_STEPS);
        let turn = Vec2::from_angle(sweep / steps);
        let mut heading = Vec2::from_angle(from);
        for _ in 0..steps as u32 {
            self.add(center + heading * radii);
            heading = turn.rotate(heading);
        }
        self.add(center + Vec2::from_angle(from + sweep) * radii);
    }

    pub fn end(&mut self, is_closed: bool) {
        let start = self.start();
        if is_closed && self.points.len() > start + 1 && self.ends_at(vector(self.points[start])) {
            self.points.pop();
        }
        if !is_closed && self.points.len() == start + 1 {
            // A line of no length is a dot, if it has caps.
            self.points.push(self.points[start]);
        }
        if self.points.len() > start {
            self.ended.push(Contour {
                points: start..self.points.len(),
                is_closed,
            });
        }
    }

    pub fn events(&self) -> impl Iterator<Item = PathEvent> {
        self.ended.iter().flat_map(|contour| {
            let points = self.points[contour.points.clone()].iter().copied();
            FromPolyline::new(contour.is_closed, points)
        })
    }

    pub fn is_single(&self) -> bool {
        self.ended.len() == 1
    }

    pub fn is_one_open_line(&self) -> bool {
        self.is_single() && !self.ended[0].is_closed
    }

    /// Whether it is one contour that turns one way, once round.
    pub fn is_convex(&self) -> bool {
        let [.., before, last] = self.points[..] else {
            return false;
        };
        let mut previous = last;
        let mut heading = last - before;
        let mut turns_left = false;
        let mut turns_right = false;
        let mut reversals = 0;
        for &next in &self.points {
            let onward = next - previous;
            turns_left |= heading.cross(onward) < 0.0;
            turns_right |= heading.cross(onward) > 0.0;
            reversals += u32::from((heading.x < 0.0) != (onward.x < 0.0));
            previous = next;
            heading = onward;
        }
        self.is_single() && turns_left != turns_right && reversals <= 2
    }
}
