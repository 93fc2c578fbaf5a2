//! A convex part of a body, and how it meets one edge of the terrain.

use super::edge::Edge;
use crate::base::geometry::Rect;
use glam::Vec2;
use rapier2d::{
    parry::query::{details::clip_segment_segment_with_normal, sweep_toi::ToiProxy},
    prelude::{Pose, Shape},
};

/// An edge's own normal is taken unless another is better by this much, so that it doesn't flicker.
const PREFER_FACE: f32 = 0.001;
/// A step this low is one that a body may be lifted over.
const SLIP: f32 = 0.05;
/// A part's core as a share of its thickness: a little more than the core that rapier sweeps.
const CORE: f32 = 0.4;
/// Rapier sweeps a body that travels more than this share of its thickness in a step. A slower one
/// can be that deep before its first contact.
pub const UNSWEPT_DEPTH: f32 = 0.5;

/// The hull of some points, grown by a radius: a circle has one point, and a box four.
pub struct Part<'s> {
    pub hull: ToiProxy<'s>,
    /// In the terrain's space.
    pub pose: Pose,
    /// The middle of its points, in its own space.
    pub local_center: Vec2,
    /// Half its smallest width.
    pub thickness: f32,
}

/// One point of a [`Touch`].
#[derive(Clone, Copy)]
pub struct Point {
    pub on_ground: Vec2,
    /// Along the normal. It is negative where they overlap.
    pub gap: f32,
    /// Tells it from the touch's other point, from one step to the next.
    pub id: u32,
}

pub struct Touch {
    /// Out of the ground.
    pub normal: Vec2,
    pub points: [Option<Point>; 2],
}

impl Touch {
    fn is_deeper_than(&self, depth: f32) -> bool {
        self.points.iter().flatten().any(|point| point.gap < -depth)
    }
}

/// Calls `visit` with each convex part of a shape.
pub fn each_part(shape: &dyn Shape, pose: &Pose, visit: &mut dyn FnMut(Part)) {
    if let Some(hull) = ToiProxy::from_shape(shape) {
        let local_center = hull.points().iter().sum::<Vec2>() / hull.points().len() as f32;
        visit(Part {
            hull,
            pose: *pose,
            local_center,
            thickness: shape.ccd_thickness(),
        });
    } else if let Some(composite) = shape.as_composite_shape() {
        for index in composite.bvh().leaves(|_| true) {
            composite.map_part_at(index, &mut |offset, part, _| {
                each_part(part, &offset.map_or(*pose, |offset| pose * offset), visit);
            });
        }
    }
}

impl Part<'_> {
    pub fn center(&self) -> Vec2 {
        self.pose * self.local_center
    }

    /// A point of its hull from its position. Small numbers keep their precision far out in a map.
    fn point(&self, index: usize) -> Vec2 {
        let points = self.hull.points();
        self.pose.rotation * points[index % points.len()]
    }

    /// How far it reaches from its position in a direction.
    pub fn reach(&self, direction: Vec2) -> f32 {
        let farthest = self.hull.support(self.pose.rotation.inverse() * direction);
        self.point(farthest as usize).dot(direction) + self.hull.radius
    }

    /// The outward normal of the side that starts at this point.
    fn side_normal(&self, index: usize) -> Option<Vec2> {
        let normal = (self.point(index + 1) - self.point(index))
            .try_normalize()?
            .perp();
        let from_center = self.point(index) - self.pose.rotation * self.local_center;
        let points_inward = self.hull.points().len() > 2 && normal.dot(from_center) < 0.0;
        Some(if points_inward { -normal } else { normal })
    }

    /// Whether it is over a platform, and no deeper in it than this.
    pub fn is_over(&self, slab: Rect, depth: f32) -> bool {
        let is_too_deep = || {
            self.touch(&Edge::platform(slab), 0.0)
                .is_some_and(|touch| touch.is_deeper_than(depth))
        };
        self.center().y < slab.min.y && !is_too_deep()
    }

    /// How deep a fall can leave it in a floor.
    pub fn fall_depth(&self) -> f32 {
        UNSWEPT_DEPTH * self.thickness + 0.02
    }

    /// How it meets an edge, if it is within `margin` of it and that edge is the one to push it.
    pub fn touch(&self, edge: &Edge, margin: f32) -> Option<Touch> {
        if edge.height_of(self.center()) < 0.0 {
            return None;
        }
        let ends = [edge.from, edge.to].map(|end| end - self.pose.translation);
        let gap_along =
            |normal: Vec2| -self.reach(-normal) - ends[0].dot(normal).max(ends[1].dot(normal));

        // The axis that parts them best: the edge's normal, one of the part's, or from an end of
        // the edge to a round corner.
        let mut normal = edge.normal;
        let mut gap = gap_along(normal) + PREFER_FACE;
        for index in 0..self.hull.points().len() {
            let from_end = |end: Vec2| {
                if self.hull.radius > 0.0 {
                    (self.point(index) - end).try_normalize()
                } else {
                    None
                }
            };
            let into_side = self.side_normal(index).map(|side| -side);
            let axes = [into_side, from_end(ends[0]), from_end(ends[1])];
            for axis in axes.into_iter().flatten() {
                let gap_there = gap_along(axis);
                if gap_there > gap {
                    normal = axis;
                    gap = gap_there;
                }
            }
        }
        if gap > margin + PREFER_FACE {
            return None;
        }
        let touch_along = |normal| Touch {
            normal,
            points: self.points(edge, normal, ends),
        };
        if normal == edge.normal {
            return Some(touch_along(normal));
        }

        // Only an outer corner pushes sideways, and no further round than its other surface faces.
        // This is why nothing catches where two edges meet.
        if let Some(corner) = edge.corner_towards(normal) {
            if corner.can_push {
                return Some(touch_along(normal));
            }
            let is_before_other = (self.center() - corner.at).dot(corner.other_normal) >= 0.0;
            if is_before_other && gap_along(corner.other_normal) > gap_along(edge.normal) {
                return None;
            }
        }
        // Where two shapes meet in a point, a body can graze the end of an edge on their far side.
        // That edge would drag it through.
        let touch = touch_along(edge.normal);
        if touch.is_deeper_than(SLIP - 2.0 * gap.min(0.0)) {
            return None;
        }
        Some(touch)
    }

    /// How its core meets an edge, if that is so deep in it. The solver lets a fast body spin about
    /// a corner further than it can turn in a step, and it would sink in but for this.
    pub fn core_touch(&self, edge: &Edge) -> Option<Touch> {
        let on_ground = edge.nearest_point(self.center());
        let gap = self.center().distance(on_ground) - CORE * self.thickness;
        let normal = (self.center() - on_ground).normalize_or(edge.normal);
        let point = Point {
            on_ground,
            gap,
            id: 0,
        };
        (gap < 0.0 && edge.height_of(self.center()) >= 0.0).then_some(Touch {
            normal,
            points: [Some(point), None],
        })
    }

    /// Where it meets an edge along a normal. `ends` are the edge's, from the part's position.
    fn points(&self, edge: &Edge, normal: Vec2, ends: [Vec2; 2]) -> [Option<Point>; 2] {
        let point = |on_edge: Vec2, on_hull: Vec2, id: usize| {
            let gap = (on_hull - on_edge).dot(normal) - self.hull.radius;
            Some(Point {
                on_ground: self.pose.translation + on_edge,
                gap,
                id: id as u32,
            })
        };
        let count = self.hull.points().len();
        let sides =
            (0..count).filter_map(|index| Some((index, self.side_normal(index)?.dot(normal))));
        if let Some((index, _)) = sides.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
            let side = (self.point(index), self.point(index + 1));
            if let Some((first, second)) =
                clip_segment_segment_with_normal(ends.into(), side, normal)
            {
                // Each is a corner of the part, or else an end of the edge.
                return [first, second].map(|(on_edge, on_hull, edge_feature, side_feature)| {
                    match side_feature {
                        0 => point(on_edge, on_hull, index),
                        2 => point(on_edge, on_hull, (index + 1) % count),
                        _ => point(on_edge, on_hull, count + edge_feature),
                    }
                });
            }
        }
        let nearest =
            self.point(self.hull.support(self.pose.rotation.inverse() * -normal) as usize);
        if normal != edge.normal {
            let end = if normal.dot(edge.direction()) < 0.0 {
                ends[0]
            } else {
                ends[1]
            };
            return [point(end, nearest, 0), None];
        }
        let foot = nearest - normal * (nearest - ends[0]).dot(normal);
        // Just past an end, the edge's own normal is still the preferred one.
        let slack = (2.0 * PREFER_FACE * self.hull.radius).sqrt() + PREFER_FACE;
        let is_over_it = (foot - ends[0]).dot(edge.direction()) >= -slack
            && (foot - ends[1]).dot(edge.direction()) <= slack;
        if is_over_it {
            [point(foot, nearest, 0), None]
        } else {
            [None, None]
        }
    }
}
