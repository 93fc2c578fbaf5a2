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
    body::{USUAL_FRICTION, groups, with_friction},
};
use crate::{
    base::geometry::{Area, Rect},
    world::terrain::Terrain,
};
use glam::{IVec2, Vec2};
use rapier2d::prelude::{
    Aabb, ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, SharedShape,
};
use shape::GroundShape;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Its address tells one state of a terrain from every other.
type Stamp = Arc<()>;

/// While it is held, the shape has the terrain of the world that holds it.
pub(super) type Turn<'g> = MutexGuard<'g, Stamp>;

/// Clones of a world share the shape, since giving one of them another would wake its bodies and
/// lose their contacts. So each has a terrain of its own, and they take turns with the shape.
#[derive(Clone)]
pub(super) struct Ground {
    pub collider: ColliderHandle,
    shape: GroundShape,
    /// Of the terrain that the shape has now.
    shape_stamp: Arc<Mutex<Stamp>>,
    /// In rapier's units.
    terrain: Terrain,
    stamp: Stamp,
    /// Where the terrain was edited since the latest step.
    edits: Vec<Rect>,
}

impl Ground {
    pub fn new(world: &mut PhysicsWorld, terrain: &Terrain, unit: f32) -> Self {
        let terrain = terrain.colliding_part(unit);
        let stamp = Stamp::default();
        let shape = GroundShape::new(terrain.clone());
        let collider = ColliderBuilder::new(SharedShape::new(shape.clone()));
        let collider = with_friction(collider, USUAL_FRICTION)
            .collision_groups(groups(Physics::TERRAIN_LAYER, u32::MAX));
        Self {
            collider: world.insert_collider(collider, None),
            shape,
            shape_stamp: Arc::new(Mutex::new(stamp.clone())),
            terrain,
            stamp,
            edits: Vec::new(),
        }
    }

    pub fn take_turn(&self) -> Turn<'_> {
        let mut turn = self
            .shape_stamp
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !Arc::ptr_eq(&turn, &self.stamp) {
            self.shape
                .outline()
                .terrain
                .catch_up(&self.terrain, 1.0, |_| {});
            *turn = self.stamp.clone();
        }
        turn
    }

    /// Calls `visit` with the ends of each stretch of the surface in a region.
    pub fn each_edge(&self, region: Rect, mut visit: impl FnMut(Vec2, Vec2)) {
        /// Tracing slows down with the square of the cells that it takes at once.
        const PATCH: f32 = 4.0;
        let _turn = self.take_turn();
        let mut outline = self.shape.outline();
        let reach = self.terrain.reach();
        let region = Rect {
            min: reach.clamp(region.min),
            max: reach.clamp(region.max),
        };
        let patch_size = self.terrain.cell_size() * PATCH;
        for patch in Area::covering(region, patch_size).cells() {
            let patch = Area::at(patch, IVec2::ONE).rect(patch_size).grown(0.01);
            for edge in outline.trace(patch, |_| outline::Platform::Slab) {
                if let Some(inside) =
                    Aabb::new(patch.min, patch.max).clip_segment(edge.from, edge.to)
                {
                    visit(inside.a, inside.b);
                }
            }
        }
    }

    /// Takes over the terrain's edits, and wakes the bodies beside them. False if it is another
    /// terrain altogether.
    pub fn follow(&mut self, world: &mut PhysicsWorld, terrain: &Terrain, unit: f32) -> bool {
        let is_same = self
            .terrain
            .catch_up(terrain, unit, |edit| self.edits.push(edit));
        if !is_same {
            return false;
        }
        if !self.edits.is_empty() {
            self.stamp = Stamp::default();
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
