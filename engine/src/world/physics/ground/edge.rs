//! A straight stretch of the terrain's surface.

use crate::base::geometry::Rect;
use glam::Vec2;

/// It runs clockwise round the ground, so a floor runs to the right.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Vec2,
    pub to: Vec2,
    /// Out of the ground, of length 1.
    pub normal: Vec2,
    /// Where `from` is an outer corner: the normal of the surface that comes before it.
    pub corner_before: Option<Vec2>,
    /// Where `to` is an outer corner: the normal of the surface that comes after it.
    pub corner_after: Option<Vec2>,
}

pub struct Corner {
    pub at: Vec2,
    /// The normal of its other surface.
    pub other_normal: Vec2,
    /// Whether the direction that was asked about lies between its two normals.
    pub can_push: bool,
}

impl Edge {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        let normal = -(to - from).normalize_or_zero().perp();
        Self {
            from,
            to,
            normal,
            corner_before: None,
            corner_after: None,
        }
    }

    /// The top of a one-way platform. A body can roll off its ends, but not bump into them.
    pub fn platform(slab: Rect) -> Self {
        /// 75 degrees from straight up.
        const STEEPEST: Vec2 = Vec2::new(0.966, -0.259);
        Self {
            corner_before: Some(STEEPEST.with_x(-STEEPEST.x)),
            corner_after: Some(STEEPEST),
            ..Self::new(slab.min, slab.min.with_x(slab.max.x))
        }
    }

    /// From `from` to `to`, of length 1.
    pub fn direction(&self) -> Vec2 {
        self.normal.perp()
    }

    /// How far a point is in front of its line. Behind it, that is negative.
    pub fn height_of(&self, point: Vec2) -> f32 {
        (point - self.from).dot(self.normal)
    }

    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        let along = (point - self.from).dot(self.direction());
        self.from + self.direction() * along.clamp(0.0, self.from.distance(self.to))
    }

    /// The outer corner at the end that a direction leans to, if that end is one.
    pub fn corner_towards(&self, direction: Vec2) -> Option<Corner> {
        const EPSILON: f32 = 1e-4;
        if direction.dot(self.direction()) < 0.0 {
            let other_normal = self.corner_before?;
            Some(Corner {
                at: self.from,
                other_normal,
                can_push: other_normal.perp_dot(direction) > EPSILON,
            })
        } else {
            let other_normal = self.corner_after?;
            Some(Corner {
                at: self.to,
                other_normal,
                can_push: direction.perp_dot(other_normal) > EPSILON,
            })
        }
    }

    /// The two as one edge, if they lie on one line and touch or overlap.
    pub fn joined(&self, other: &Self, tolerance: f32) -> Option<Self> {
        let is_in_line = self.normal.dot(other.normal) > 0.0
            && self.height_of(other.from).abs() <= tolerance
            && self.height_of(other.to).abs() <= tolerance;
        let along = |point: Vec2| (point - self.from).dot(self.direction());
        if !is_in_line
            || along(other.from) > along(self.to) + tolerance
            || along(other.to) < -tolerance
        {
            return None;
        }
        let first = if along(other.from) < 0.0 { other } else { self };
        let last = if along(other.to) > along(self.to) {
            other
        } else {
            self
        };
        Some(Self {
            from: first.from,
            corner_before: first.corner_before,
            to: last.to,
            corner_after: last.corner_after,
            normal: self.normal,
        })
    }
}

/// Each side of a polygon.
pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..polygon.len()).map(|index| [polygon[index], polygon[(index + 1) % polygon.len()]])
}
