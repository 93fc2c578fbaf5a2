//! Remembers which surfaces of the terrain each body touches, by their normals.

use super::{Contact, Parting, Scene};
use crate::world::physics::{BodyId, ground::SAME_SURFACE};
use glam::Vec2;
use rapier2d::prelude::ColliderHandle;

#[derive(Clone, Default)]
pub(super) struct Surfaces {
    /// In order of their bodies.
    before: Vec<Touched>,
    now: Vec<Touched>,
}

/// A surface that a body touches.
#[derive(Clone)]
struct Touched {
    body: BodyId,
    normal: Vec2,
}

impl Surfaces {
    /// Adds a contact for each surface that a body touched in the latest step, and not in the one before.
    pub fn update(
        &mut self,
        scene: &Scene,
        ground: ColliderHandle,
        begun: &mut Vec<Contact>,
        ended: &mut Vec<Parting>,
    ) {
        let world = scene.world;
        for pair in world.contact_pairs_with(ground) {
            let other = if pair.collider1 == ground {
                pair.collider2
            } else {
                pair.collider1
            };
            let Some(handle) = world.colliders[other].parent() else {
                continue;
            };
            let body = BodyId::from(handle);
            let first_of_body = self.now.len();
            for contact in scene.contacts_in(pair, body) {
                let normal = contact.normal;
                let first_before = self.before.partition_point(|touched| touched.body < body);
                let earlier = self.before[first_before..]
                    .iter()
                    .take_while(|touched| touched.body == body);
                let mut known = earlier.chain(&self.now[first_of_body..]);
                if !known.any(|touched| touched.normal.dot(normal) > SAME_SURFACE) {
                    // A body that comes up through a platform passes its top without meeting it.
                    if contact.impulse <= 0.0 && world.bodies[handle].linvel().dot(normal) > 0.01 {
                        continue;
                    }
                    begun.push(contact);
                }
                self.now.push(Touched { body, normal });
            }
        }
        self.now.sort_unstable_by_key(|touched| touched.body);
        self.move_on(ended);
    }

    /// For when the terrain is replaced.
    pub fn leave_all(&mut self, ended: &mut Vec<Parting>) {
        self.move_on(ended);
    }

    /// Parts from the bodies that touch no surface now.
    fn move_on(&mut self, ended: &mut Vec<Parting>) {
        let mut still = self.now.iter().map(|touched| touched.body).peekable();
        for of_body in self.before.chunk_by(|a, b| a.body == b.body) {
            let body = of_body[0].body;
            while still.next_if(|&other| other < body).is_some() {}
            if still.peek() != Some(&body) {
                ended.push(Parting {
                    body,
                    other: BodyId::TERRAIN,
                });
            }
        }
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
    }
}
