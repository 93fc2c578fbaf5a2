//! Questions about what lies where.

use super::{BodyId, Collider, Motion, Physics, Shape};
use glam::Vec2;
use rapier2d::{parry::query::ShapeCastOptions, prelude as rapier};

/// Where a ray met something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// What it met, which can be [`BodyId::TERRAIN`].
    pub body: BodyId,
    /// Where.
    pub point: Vec2,
    /// Out of the surface, of length 1; zero if the ray started inside.
    pub normal: Vec2,
}

/// Where a shape that was cast met something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeHit {
    /// What it met, which can be [`BodyId::TERRAIN`].
    pub body: BodyId,
    /// Where the shape's position had got to.
    pub center: Vec2,
    /// Where they touched.
    pub point: Vec2,
    /// Out of what it met, of length 1.
    pub normal: Vec2,
}

fn is_on(collider: &rapier::Collider, mask: u32) -> bool {
    collider.collision_groups().memberships.bits() & mask != 0
}

impl Physics {
    /// The first thing on a layer of the mask that lies between two points. Sensors don't count.
    pub fn raycast(&self, from: Vec2, to: Vec2, mask: u32) -> Option<Hit> {
        let _turn = self.turn();
        let ray = rapier::Ray::new(from / self.unit, (to - from) / self.unit);
        let on_mask = |_, collider: &rapier::Collider| is_on(collider, mask);
        let filter = rapier::QueryFilter::new()
            .exclude_sensors()
            .predicate(&on_mask);
        let (collider, hit) = self
            .world
            .cast_ray_and_get_normal(&ray, 1.0, true, filter)?;
        Some(Hit {
            body: BodyId::of(&self.world.colliders[collider]),
            point: from.lerp(to, hit.time_of_impact),
            normal: hit.normal,
        })
    }

    /// The same for a [`Shape`] or a [`Collider`] that moves, unturned, from one point to the
    /// other. What it touches at the start counts only if it moves further in.
    pub fn cast_shape(
        &self,
        shape: impl Into<Collider>,
        from: Vec2,
        to: Vec2,
        mask: u32,
    ) -> Option<ShapeHit> {
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let _turn = self.turn();
        let on_mask = |_, collider: &rapier::Collider| is_on(collider, mask);
        let filter = rapier::QueryFilter::new()
            .exclude_sensors()
            .predicate(&on_mask);
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let pose = rapier::Pose::from_translation(from / self.unit);
        let shape = self.as_probe(shape)?;
        let (collider, hit) =
            self.world
                .cast_shape(&pose, (to - from) / self.unit, &*shape, options, filter)?;
        Some(ShapeHit {
            body: BodyId::of(&self.world.colliders[collider]),
            center: from.lerp(to, hit.time_of_impact),
            point: hit.witness1 * self.unit,
            normal: hit.normal1,
        })
    }

    /// The outline of a dynamic body is always one shape.
    fn as_probe(&self, shape: impl Into<Collider>) -> Option<rapier::SharedShape> {
        shape.into().in_units(self.unit, Motion::Dynamic).pop()
    }

    /// Everything on a layer of the mask that overlaps a [`Shape`] or a [`Collider`], in order of their ids.
    pub fn overlapping(&self, shape: impl Into<Collider>, at: Vec2, mask: u32) -> Vec<BodyId> {
        let Some(shape) = self.as_probe(shape) else {
            return Vec::new();
        };
        let _turn = self.turn();
        let pose = rapier::Pose::from_translation(at / self.unit);
        let touched = self
            .world
            .intersect_shape(pose, &*shape, rapier::QueryFilter::new())
            .map(|(_, collider)| collider);
        let mut bodies: Vec<_> = touched
            .filter(|collider| is_on(collider, mask))
            .map(BodyId::of)
            .collect();
        bodies.sort();
        bodies.dedup();
        bodies
    }

    /// Every body that is in the world now and has a plain [`Shape`], with that shape.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Shape)> {
        self.world
            .colliders
            .iter_enabled()
            .filter(|(_, collider)| collider.parent().is_some())
            .filter_map(|(_, collider)| {
                let shape = if let Some(ball) = collider.shape().as_ball() {
                    Shape::Circle(ball.radius * self.unit)
                } else {
                    let cuboid = collider.shape().as_cuboid()?;
                    Shape::Box(cuboid.half_extents * 2.0 * self.unit)
                };
                Some((BodyId::of(collider), shape))
            })
    }
}
