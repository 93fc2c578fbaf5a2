//! Questions about what lies where.

use super::{BodyId, Physics, Shape};
use glam::Vec2;
use rapier2d::prelude as rapier;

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

impl Physics {
    /// The first thing on a layer of the mask that lies between two points. Sensors don't count.
    pub fn raycast(&self, from: Vec2, to: Vec2, mask: u32) -> Option<Hit> {
        let ray = rapier::Ray::new(from / self.unit, (to - from) / self.unit);
        let on_mask = |_, collider: &rapier::Collider| {
            collider.collision_groups().memberships.bits() & mask != 0
        };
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

    /// Everything on a layer of the mask that overlaps a shape, in order of their ids.
    pub fn overlapping(&self, shape: Shape, at: Vec2, mask: u32) -> Vec<BodyId> {
        let shape = shape.in_units(self.unit);
        let pose = rapier::Pose::from_translation(at / self.unit);
        let touched = self
            .world
            .intersect_shape(pose, &*shape, rapier::QueryFilter::new())
            .map(|(_, collider)| collider);
        let mut bodies: Vec<_> = touched
            .filter(|collider| collider.collision_groups().memberships.bits() & mask != 0)
            .map(BodyId::of)
            .collect();
        bodies.sort();
        bodies.dedup();
        bodies
    }

    /// Every body that is in the world now, with its shape, for debug views.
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
