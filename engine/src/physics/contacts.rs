//! Collects the contacts that begin during a step, and lets bodies through one-way platforms.

use super::BodyId;
use glam::Vec2;
use rapier2d::prelude as rapier;
use std::sync::Mutex;

/// Two bodies that began to touch, or a body that entered a sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The body that this is seen from.
    pub body: BodyId,
    /// What it touched, which can be [`BodyId::TERRAIN`].
    pub other: BodyId,
    /// Where, on the other's surface. With a sensor, where the body itself was.
    pub point: Vec2,
    /// From the other towards the body, of length 1. With a sensor, zero.
    pub normal: Vec2,
}

pub(super) struct Collector {
    pub unit: f32,
    pub contacts: Mutex<Vec<Contact>>,
}

impl rapier::EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        colliders: &rapier::ColliderSet,
        event: rapier::CollisionEvent,
        pair: Option<&rapier::ContactPair>,
    ) {
        let handles = pair.map_or([event.collider1(), event.collider2()], |pair| [pair.collider1, pair.collider2]);
        let (true, Some(a), Some(b)) = (event.started(), colliders.get(handles[0]), colliders.get(handles[1])) else {
            return;
        };
        // The solver moves bodies on after this, so the place is taken now.
        let (on_a, on_b, toward_b) = match pair.and_then(|pair| pair.find_deepest_contact()) {
            Some((manifold, contact)) => {
                let pose = |collider: &rapier::Collider, part: Option<&rapier::Pose>| {
                    part.map_or(*collider.position(), |part| collider.position() * part)
                };
                let (a, b) = (pose(a, manifold.subshape_pos1()), pose(b, manifold.subshape_pos2()));
                (a * contact.local_p1, b * contact.local_p2, a.rotation * manifold.local_n1)
            }
            None => (b.translation(), a.translation(), Vec2::ZERO),
        };
        let (a, b) = (BodyId::of(a), BodyId::of(b));
        let both = [
            Contact { body: a, other: b, point: on_b * self.unit, normal: -toward_b },
            Contact { body: b, other: a, point: on_a * self.unit, normal: toward_b },
        ];
        if let Ok(mut contacts) = self.contacts.lock() {
            contacts.extend(both.into_iter().filter(|contact| contact.body != BodyId::TERRAIN));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: &rapier::ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &rapier::SoftBodySet, _: &rapier::SoftBodyTearEvent) {}
}

/// Only one-way platforms ask for this hook. It is a filter on pairs because continuous collision
/// consults no other.
pub(super) struct OneWay;

impl rapier::PhysicsHooks for OneWay {
    fn filter_contact_pair(&self, context: &rapier::PairFilterContext) -> Option<rapier::SolverFlags> {
        let (platform, body) = match context.rigid_body1 {
            Some(body) => (context.collider2, body),
            None => (context.collider1, context.rigid_body2?),
        };
        let (top, body) = (context.colliders.get(platform)?.compute_aabb().mins.y, context.bodies.get(body)?);
        let half_height = context.colliders.get(*body.colliders().first()?)?.compute_aabb().half_extents().y;
        let is_above = body.translation().y + half_height * 0.2 < top;
        let is_rising = body.linvel().y < -1.0;
        (is_above && !is_rising).then(rapier::SolverFlags::default)
    }
}
