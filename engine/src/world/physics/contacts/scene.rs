//! Reads contacts off rapier's world.

use super::Contact;
use crate::world::physics::{BodyId, ground::SAME_SURFACE, previous::Previous};
use glam::Vec2;
use rapier2d::prelude as rapier;

/// Where two bodies touch, in rapier's units, as the first of them sees it.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub bodies: [BodyId; 2],
    /// On the surface of each.
    points: [Vec2; 2],
    /// Towards the first.
    normal: Vec2,
}

impl Meeting {
    pub fn at(
        first: &rapier::Collider,
        second: &rapier::Collider,
        manifold: &rapier::ContactManifold,
        point: &rapier::Contact,
    ) -> Self {
        let pose = |collider: &rapier::Collider, part: Option<&rapier::Pose>| {
            part.map_or(*collider.position(), |part| collider.position() * part)
        };
        let first_pose = pose(first, manifold.subshape_pos1());
        let second_pose = pose(second, manifold.subshape_pos2());
        // What has no body is the terrain, which hasn't turned since.
        let normal = if second.parent().is_none() {
            manifold.local_n2
        } else {
            -(first_pose.rotation * manifold.local_n1)
        };
        Self {
            bodies: [first, second].map(BodyId::of),
            points: [first_pose * point.local_p1, second_pose * point.local_p2],
            normal,
        }
    }

    /// A sensor has no points of contact, so each is told where it was itself.
    pub fn in_sensor(first: &rapier::Collider, second: &rapier::Collider) -> Self {
        Self {
            bodies: [first, second].map(BodyId::of),
            points: [second.translation(), first.translation()],
            normal: Vec2::ZERO,
        }
    }

    /// As the second sees it.
    pub fn reversed(mut self) -> Self {
        self.bodies.reverse();
        self.points.reverse();
        self.normal = -self.normal;
        self
    }

    fn seen_from(self, body: BodyId) -> Self {
        if self.bodies[0] == body {
            self
        } else {
            self.reversed()
        }
    }
}

/// The world after a step.
pub struct Scene<'p> {
    pub world: &'p rapier::PhysicsWorld,
    pub(in crate::world::physics) previous: &'p Previous,
    pub unit: f32,
}

impl Scene<'_> {
    /// `impulse` is in rapier's units.
    pub(super) fn contact(&self, meeting: &Meeting, impulse: f32) -> Contact {
        let [body, other] = meeting.bodies;
        let point = meeting.points[1];
        let velocity = |id: BodyId| {
            let body = self.world.bodies.get(id.into());
            body.map_or(Vec2::ZERO, |body| {
                self.previous.velocity_at(id, body, point)
            })
        };
        let closing = velocity(other) - velocity(body);
        let speed = if meeting.normal == Vec2::ZERO {
            closing.length()
        } else {
            closing.dot(meeting.normal).max(0.0)
        };
        Contact {
            body,
            other,
            point: point * self.unit,
            normal: meeting.normal,
            speed: speed * self.unit,
            impulse: impulse * self.unit,
        }
    }

    pub(super) fn impulse(&self, [first, second]: [rapier::ColliderHandle; 2]) -> f32 {
        self.world
            .contact_pair(first, second)
            .map_or(0.0, rapier::ContactPair::total_impulse_magnitude)
    }

    pub(super) fn are_touching(&self, [first, second]: [rapier::ColliderHandle; 2]) -> bool {
        self.world.intersection_pair(first, second) == Some(true)
            || self
                .world
                .contact_pair(first, second)
                .is_some_and(rapier::ContactPair::has_any_active_contact)
    }

    /// One contact for each place where two colliders push each other, seen from this body.
    pub(super) fn contacts_in(
        &self,
        pair: &rapier::ContactPair,
        body: BodyId,
    ) -> impl Iterator<Item = Contact> {
        let first = self.world.colliders.get(pair.collider1);
        let second = self.world.colliders.get(pair.collider2);
        let active = pair
            .manifolds()
            .iter()
            .filter(|manifold| !manifold.data.solver_contacts.is_empty());
        active.filter_map(move |manifold| {
            let meeting = Meeting::at(first?, second?, manifold, manifold.find_deepest_contact()?);
            let impulse = manifold.points.iter().map(|point| point.data.impulse).sum();
            Some(self.contact(&meeting.seen_from(body), impulse))
        })
    }

    pub(super) fn touching(&self, body: BodyId) -> Vec<Contact> {
        let mut contacts: Vec<Contact> = Vec::new();
        let mut add = |new: Contact| {
            let is_same = |known: &&mut Contact| {
                known.other == new.other
                    && (known.normal == new.normal || known.normal.dot(new.normal) > SAME_SURFACE)
            };
            match contacts.iter_mut().find(is_same) {
                Some(known) => known.impulse += new.impulse,
                None => contacts.push(new),
            }
        };
        let colliders = self
            .world
            .bodies
            .get(body.into())
            .map_or(&[][..], rapier::RigidBody::colliders);
        for &collider in colliders {
            for pair in self.world.contact_pairs_with(collider) {
                for contact in self.contacts_in(pair, body) {
                    add(contact);
                }
            }
            for (_, first, _, second, is_inside) in self.world.intersection_pairs_with(collider) {
                if is_inside {
                    add(self.contact(&Meeting::in_sensor(first, second).seen_from(body), 0.0));
                }
            }
        }
        contacts
    }
}
