//! Outlines beyond circles and boxes.

use super::{Motion, Shape};
use crate::base::{
    error::{Error, Result},
    geometry::crossing,
};
use glam::Vec2;
use rapier2d::{
    parry::{
        shape::{Compound, CompoundFlags, PolylineFlags},
        transformation::hertel_mehlhorn,
    },
    prelude::{Polyline, Pose, SharedShape, TriMesh},
};

const MAX_POLYGON_POINTS: usize = 1024;
const MAX_CHAIN_POINTS: usize = 1 << 20;
/// A chain has no area, so on a dynamic body it is a wire of this radius, in rapier's units.
const WIRE_RADIUS: f32 = 1.0 / 32.0;

/// A body's outline about its position, of one part or several. It goes wherever a [`Shape`] does.
///
/// ```
/// # use shortfuse::prelude::*;
/// let hull = Collider::polygon(&[vec2(12.0, 0.0), vec2(-8.0, 7.0), vec2(-4.0, 0.0), vec2(-8.0, -7.0)])?;
/// let ship = hull.and(Collider::circle(vec2(4.0, 0.0), 4.0));
/// let mut physics = Physics::new(16.0, Vec2::ZERO);
/// physics.add(Body::new(Motion::Dynamic, &ship, vec2(80.0, 40.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Plain { center: Vec2, shape: Shape },
    Capsule { from: Vec2, to: Vec2, radius: f32 },
    Convex(Vec<Vec2>),
    Chain(Vec<Vec2>),
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::of(Part::Plain {
            center: Vec2::ZERO,
            shape,
        })
    }
}

impl From<&Collider> for Collider {
    fn from(collider: &Collider) -> Self {
        collider.clone()
    }
}

/// The points, without any that repeats the one before it.
fn distinct(points: &[Vec2], kind: &str, most: usize) -> Result<Vec<Vec2>> {
    if points.len() > most {
        return Err(Error::new(format!(
            "a {kind} can have {most} points, not {}",
            points.len()
        )));
    }
    if let Some(index) = points.iter().position(|point| !point.is_finite()) {
        return Err(Error::new(format!(
            "point {index} of a {kind} is {}",
            points[index]
        )));
    }
    let mut points = points.to_vec();
    points.dedup();
    Ok(points)
}

/// Where two sides meet that aren't neighbours.
fn self_crossing(corners: &[Vec2]) -> Option<Vec2> {
    let count = corners.len();
    let side = |index: usize| [corners[index], corners[(index + 1) % count]];
    (0..count).find_map(|first| {
        let end = if first == 0 { count - 1 } else { count };
        (first + 2..end).find_map(|second| crossing(side(first), side(second)))
    })
}

/// Takes out the corners that don't turn, which would give triangles with no area.
fn straighten(corners: &mut Vec<Vec2>) {
    const LEAST_TURN: f32 = 1e-4;
    let is_straight = |corners: &[Vec2], index: usize| {
        let count = corners.len();
        let before = corners[index] - corners[(index + count - 1) % count];
        let after = corners[(index + 1) % count] - corners[index];
        before.perp_dot(after).abs() <= LEAST_TURN * before.length() * after.length()
    };
    while let Some(index) = (0..corners.len()).find(|&index| is_straight(corners, index)) {
        corners.remove(index);
    }
}

impl Collider {
    fn of(part: Part) -> Self {
        Self { parts: vec![part] }
    }

    /// A circle with its middle here.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::of(Part::Plain {
            center,
            shape: Shape::Circle(radius),
        })
    }

    /// A box with its middle here.
    pub fn rect(center: Vec2, size: Vec2) -> Self {
        Self::of(Part::Plain {
            center,
            shape: Shape::Box(size),
        })
    }

    /// All that is within the radius of a line.
    pub fn capsule(from: Vec2, to: Vec2, radius: f32) -> Self {
        if from == to {
            return Self::circle(from, radius);
        }
        Self::of(Part::Capsule { from, to, radius })
    }

    /// A filled polygon of up to 1,024 corners, either way round. It can have dents, but its
    /// sides can't cross.
    pub fn polygon(corners: &[Vec2]) -> Result<Self> {
        let mut corners = distinct(corners, "polygon", MAX_POLYGON_POINTS)?;
        straighten(&mut corners);
        if corners.len() < 3 {
            return Err(Error::new(
                "a polygon needs three corners that aren't in one line",
            ));
        }
        if let Some(at) = self_crossing(&corners) {
            return Err(Error::new(format!("a polygon's sides cross at {at}")));
        }
        let from_first = |side: &[Vec2]| (side[0] - corners[0]).perp_dot(side[1] - corners[0]);
        if corners.windows(2).map(from_first).sum::<f32>() < 0.0 {
            corners.reverse();
        }
        let triangles = TriMesh::from_polygon(corners)
            .ok_or_else(|| Error::new("a polygon's sides touch each other"))?;
        let pieces = hertel_mehlhorn(triangles.vertices(), triangles.indices());
        Ok(Self {
            parts: pieces.into_iter().map(Part::Convex).collect(),
        })
    }

    /// A line through these points that is solid from both sides, as for hills or a track. Nothing
    /// catches at its points. End on the first point to close it.
    pub fn chain(points: &[Vec2]) -> Result<Self> {
        let points = distinct(points, "chain", MAX_CHAIN_POINTS)?;
        if points.len() < 2 {
            return Err(Error::new("a chain needs two points that differ"));
        }
        Ok(Self::of(Part::Chain(points)))
    }

    /// Both as one outline. Where they overlap, both count towards the mass.
    pub fn and(mut self, other: impl Into<Collider>) -> Self {
        self.parts.extend(other.into().parts);
        self
    }

    /// One shape for all the filled parts, and two for each chain.
    pub(super) fn in_units(&self, unit: f32, motion: Motion) -> Vec<SharedShape> {
        let scaled = |points: &[Vec2]| points.iter().map(|point| point / unit).collect::<Vec<_>>();
        let mut filled = Vec::new();
        let mut shapes = Vec::new();
        for part in &self.parts {
            match part {
                Part::Plain { center, shape } => {
                    filled.push((Pose::from_translation(center / unit), shape.in_units(unit)));
                }
                Part::Capsule { from, to, radius } => filled.push((
                    Pose::IDENTITY,
                    SharedShape::capsule(from / unit, to / unit, radius / unit),
                )),
                Part::Convex(corners) => filled.extend(
                    SharedShape::convex_polyline(scaled(corners))
                        .map(|shape| (Pose::IDENTITY, shape)),
                ),
                Part::Chain(points) if motion == Motion::Dynamic => {
                    for link in scaled(points).windows(2) {
                        filled.push((
                            Pose::IDENTITY,
                            SharedShape::capsule(link[0], link[1], WIRE_RADIUS),
                        ));
                    }
                }
                Part::Chain(points) => {
                    let mut points = scaled(points);
                    shapes.push(one_side_of(points.clone()));
                    points.reverse();
                    shapes.push(one_side_of(points));
                }
            }
        }
        match filled.as_slice() {
            [] => {}
            [(pose, only)] if *pose == Pose::IDENTITY => shapes.push(only.clone()),
            _ => shapes.push(SharedShape::new(Compound::with_flags(
                filled,
                CompoundFlags::FIX_INTERNAL_EDGES,
                None,
            ))),
        }
        shapes
    }
}

/// Rapier smooths the joins only of a line that has one side.
fn one_side_of(mut points: Vec<Vec2>) -> SharedShape {
    let links = points.len() as u32 - 1;
    if points.first() == points.last() {
        points.pop();
    }
    let count = points.len() as u32;
    let indices = (0..links).map(|link| [link, (link + 1) % count]).collect();
    SharedShape::new(Polyline::with_flags(
        points,
        Some(indices),
        PolylineFlags::ORIENTED,
    ))
}
