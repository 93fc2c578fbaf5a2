//! The terrain as one collider, which reads its shape from the tile layers wherever a body is.
//!
//! Nothing is built ahead, so there are no chunks or seams, and a crater costs only waking the
//! bodies beside it.

mod dispatcher;
mod edge;
mod manifolds;
mod outline;
mod part;
mod shape;

pub(super) use dispatcher::Dispatcher;
pub(super) use manifolds::SAME_SURFACE;
pub(super) use part::UNSWEPT_DEPTH;

use super::{
    Physics,
    body::{Body, groups, with_friction},
};
use crate::{base::geometry::Rect, world::terrain::Terrain};
use rapier2d::prelude::{
    Aabb, ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, SharedShape,
};
use shape::GroundShape;

pub(super) struct Ground {
    pub collider: ColliderHandle,
    shape: GroundShape,
    /// Where the terrain was edited since the latest step.
    edits: Vec<Rect>,
}

impl Ground {
    pub fn new(world: &mut PhysicsWorld, terrain: &Terrain, unit: f32) -> Self {
        let shape = GroundShape::new(terrain.colliding_part(unit));
        let collider = ColliderBuilder::new(SharedShape::new(shape.clone()));
        let collider = with_friction(collider, Body::FRICTION)
            .collision_groups(groups(Physics::TERRAIN_LAYER, u32::MAX));
        Self {
            collider: world.insert_collider(collider, None),
            shape,
            edits: Vec::new(),
        }
    }

    /// Takes over the terrain's edits, and wakes the bodies beside them. False if it is another
    /// terrain altogether.
    pub fn follow(&mut self, world: &mut PhysicsWorld, terrain: &Terrain, unit: f32) -> bool {
        let is_same = self
            .shape
            .outline()
            .terrain
            .catch_up(terrain, unit, |edit| self.edits.push(edit));
        if !is_same {
            return false;
        }
        for edit in self.edits.drain(..) {
            let near = world
                .intersect_aabb_conservative(Aabb::new(edit.min, edit.max), QueryFilter::new());
            let bodies: Vec<_> = near.filter_map(|(_, collider)| collider.parent()).collect();
            for body in bodies {
                world.wake_up(body, true);
            }
        }
        true
    }
}
