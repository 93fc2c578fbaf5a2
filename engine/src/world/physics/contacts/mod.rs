//! Contacts that begin, last and end.

mod collector;
mod scene;
mod surfaces;

pub(super) use scene::Scene;

use super::{BodyId, Physics};
use collector::{Change, Collector};
use glam::Vec2;
use rapier2d::prelude::ColliderHandle;
use rustc_hash::FxHashMap;
use surfaces::Surfaces;

/// Two bodies that touch, or a body that is in a sensor. With the terrain, there is one for each
/// surface: a floor, and then a wall.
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
    /// How fast they closed in along the normal, in pixels a second: the strength of a crash.
    /// With a sensor, how fast one passed the other.
    pub speed: f32,
    /// How hard they pushed each other in the latest step, as a mass times pixels a second.
    pub impulse: f32,
}

/// Two bodies that no longer touch, or a body that has left a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The body that this is seen from. It may have been removed.
    pub body: BodyId,
    /// What it no longer touches, which can be [`BodyId::TERRAIN`].
    pub other: BodyId,
}

#[derive(Clone, Default)]
pub(super) struct Contacts {
    pub collector: Collector,
    surfaces: Surfaces,
    /// The bodies of each two colliders that touch, since a collider that is removed can't say.
    owners: FxHashMap<[ColliderHandle; 2], [BodyId; 2]>,
    /// How many pairs of their colliders touch.
    touches: FxHashMap<[BodyId; 2], u32>,
    /// Both are in order of their bodies.
    begun: Vec<Contact>,
    ended: Vec<Parting>,
}

impl Contacts {
    pub fn begin_step(&mut self) {
        self.begun.clear();
        self.ended.clear();
    }

    pub fn change_ground(&mut self, ground: Option<ColliderHandle>) {
        self.collector.ground = ground;
        self.surfaces.leave_all(&mut self.ended);
    }

    pub fn finish_step(&mut self, scene: &Scene) {
        let mut changes = std::mem::take(self.collector.changes());
        // Beginnings first, so that a body that passes from one part of another to the next stays in touch.
        for change in &changes {
            if let Change::Began { colliders, meeting } = change
                && self.owners.insert(*colliders, meeting.bodies).is_none()
            {
                let touches = self.touches.entry(in_order(meeting.bodies)).or_default();
                *touches += 1;
                if *touches == 1 {
                    let views = [*meeting, meeting.reversed()]
                        .map(|view| scene.contact(&view, scene.impulse(*colliders)));
                    self.begun.extend(
                        views
                            .into_iter()
                            .filter(|view| view.body != BodyId::TERRAIN),
                    );
                }
            }
        }
        for change in changes.drain(..) {
            if let Change::Ended(colliders) = change {
                self.end(colliders, scene);
            }
        }
        *self.collector.changes() = changes;
        if let Some(ground) = self.collector.ground {
            self.surfaces
                .update(scene, ground, &mut self.begun, &mut self.ended);
        }
        self.begun.sort_by_key(|contact| contact.body);
        self.ended.sort_by_key(|parting| parting.body);
    }

    fn end(&mut self, colliders: [ColliderHandle; 2], scene: &Scene) {
        if scene.are_touching(colliders) {
            return;
        }
        let Some(bodies) = self.owners.remove(&colliders).map(in_order) else {
            return;
        };
        let touches = self.touches.entry(bodies).or_insert(1);
        *touches -= 1;
        if *touches == 0 {
            self.touches.remove(&bodies);
            let [first, second] = bodies;
            let views = [
                Parting {
                    body: first,
                    other: second,
                },
                Parting {
                    body: second,
                    other: first,
                },
            ];
            self.ended.extend(
                views
                    .into_iter()
                    .filter(|view| view.body != BodyId::TERRAIN),
            );
        }
    }
}

fn in_order(mut bodies: [BodyId; 2]) -> [BodyId; 2] {
    bodies.sort();
    bodies
}

impl Physics {
    /// The contacts that began in the latest step, each seen from both of its bodies.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts.begun
    }

    /// Those of them that are seen from this body.
    pub fn contacts_of(&self, body: BodyId) -> impl Iterator<Item = &Contact> {
        let first = self
            .contacts()
            .partition_point(|contact| contact.body < body);
        self.contacts()[first..]
            .iter()
            .take_while(move |contact| contact.body == body)
    }

    /// All that a body touches now, however long it has, seen from that body.
    pub fn touching(&self, body: BodyId) -> Vec<Contact> {
        let scene = Scene {
            world: &self.world,
            previous: &self.previous,
            unit: self.unit,
        };
        scene.touching(body)
    }

    /// The contacts that ended in the latest step, each seen from both of its bodies. That with the
    /// terrain ends when the body touches none of it. Removing a body ends its contacts too.
    pub fn partings(&self) -> &[Parting] {
        &self.contacts.ended
    }
}
