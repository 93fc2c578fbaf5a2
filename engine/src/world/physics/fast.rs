//! Keeps fast bodies from passing through others that move.
//!
//! Rapier sweeps only against what is fixed, and its bullets pass through each other. So each pair
//! that is about to meet too fast is found here, and looks ahead for contacts during that one step.

use super::ground::UNSWEPT_DEPTH;
use glam::Vec2;
use rapier2d::{
    parry::{
        bounding_volume::BoundingVolume,
        query::{ShapeCastOptions, cast_shapes},
    },
    prelude::{
        ActiveHooks, Collider, ColliderHandle, PhysicsWorld, QueryFilter, RigidBody,
        RigidBodyHandle, RigidBodyType,
    },
};

/// Rapier keeps the old contacts of a pair that has hardly moved, unless one of them has a hook. This
/// one does nothing else. Without it, a fast body that was stopped just short of a wall would keep
/// its lack of a contact, and sink in.
const FRESH_CONTACTS: ActiveHooks = ActiveHooks::FILTER_INTERSECTION_PAIR;

#[derive(Default)]
pub(super) struct FastPairs {
    /// The colliders that are fast in this step.
    fast: Vec<ColliderHandle>,
    /// The colliders that look ahead in this step.
    solid: Vec<ColliderHandle>,
    /// The bodies that are swept in this step, so that a sensor notices them.
    sensed: Vec<RigidBodyHandle>,
}

/// How far a body will get in the next step, if nothing stops it.
fn travel(body: &RigidBody, dt: f32) -> Vec2 {
    let steered = body.next_position().translation - body.translation();
    if body.body_type() == RigidBodyType::KinematicPositionBased {
        steered
    } else {
        body.linvel() * dt
    }
}

fn meets_too_fast(collider: &Collider, way: Vec2, other: &Collider) -> bool {
    let thickness = collider.shape().ccd_thickness() + other.shape().ccd_thickness();
    if way.length() <= UNSWEPT_DEPTH * thickness
        || !collider.collision_groups().test(other.collision_groups())
    {
        return false;
    }
    let this_step = ShapeCastOptions {
        stop_at_penetration: false,
        ..ShapeCastOptions::with_max_time_of_impact(1.0)
    };
    let hit = cast_shapes(
        collider.position(),
        way,
        collider.shape(),
        other.position(),
        Vec2::ZERO,
        other.shape(),
        this_step,
    );
    hit.is_ok_and(|hit| hit.is_some())
}

impl FastPairs {
    /// Call it just before a step.
    pub fn prepare(&mut self, world: &mut PhysicsWorld) {
        let dt = world.integration_parameters.dt;
        for (handle, collider) in world.colliders.iter_enabled() {
            let Some(id) = collider.parent() else {
                continue;
            };
            let body = &world.bodies[id];
            let way = travel(body, dt);
            if !way.is_finite() || way.length() <= UNSWEPT_DEPTH * collider.shape().ccd_thickness()
            {
                continue;
            }
            self.fast.push(handle);
            // The faster of the two finds the other, which comes from at most as far away.
            let here = collider.shape().compute_aabb(body.position());
            let region = here.merged(&here.translated(way)).loosened(way.length());
            let others = QueryFilter::new().exclude_rigid_body(id);
            for (other_handle, other) in world.intersect_aabb_conservative(region, others) {
                let Some(other_body) = other.parent().and_then(|other| world.bodies.get(other))
                else {
                    continue;
                };
                let can_meet =
                    !other_body.is_fixed() && (body.is_dynamic() || other_body.is_dynamic());
                if !can_meet || !meets_too_fast(collider, way - travel(other_body, dt), other) {
                    continue;
                }
                if !(collider.is_sensor() || other.is_sensor()) {
                    self.solid.extend([handle, other_handle]);
                } else if !body.is_ccd_enabled() {
                    self.sensed.push(id);
                }
            }
        }
        self.set_look_ahead(world, true);
    }

    /// Call it just after the step.
    pub fn finish(&mut self, world: &mut PhysicsWorld) {
        self.set_look_ahead(world, false);
        self.fast.clear();
        self.solid.clear();
        self.sensed.clear();
    }

    fn set_look_ahead(&self, world: &mut PhysicsWorld, on: bool) {
        let dt = world.integration_parameters.dt;
        for &handle in &self.fast {
            let collider = &mut world.colliders[handle];
            let mut hooks = collider.active_hooks();
            hooks.set(FRESH_CONTACTS, on);
            collider.set_active_hooks(hooks);
        }
        for &handle in &self.solid {
            let collider = &mut world.colliders[handle];
            if let Some(body) = collider
                .parent()
                .and_then(|body| world.bodies.get_mut(body))
            {
                // Twice the way leaves room for what gravity adds.
                let prediction = if on {
                    2.0 * travel(body, dt).length()
                } else {
                    0.0
                };
                body.set_soft_ccd_prediction(prediction);
                // Only a collider that has moved gets a new box in the broad phase.
                collider.set_position(*collider.position());
            }
        }
        for &body in &self.sensed {
            world.bodies[body].enable_ccd(on);
        }
    }
}
