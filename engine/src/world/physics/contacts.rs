//! Collects the contacts that begin during a step.

use super::{BodyId, ground::SAME_SURFACE};
use glam::Vec2;
use rapier2d::prelude as rapier;
use std::sync::Mutex;

/// Two bodies that began to touch, or a body that entered a sensor. With the terrain, one begins
/// at each new surface: a floor, and then a wall.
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
    pub ground: Option<rapier::ColliderHandle>,
    pub contacts: Mutex<Vec<Contact>>,
}

/// Where two colliders touch, in rapier's units.
struct Meeting {
    on_a: Vec2,
    on_b: Vec2,
    toward_b: Vec2,
}

impl Meeting {
    fn of(a: &rapier::Collider, b: &rapier::Collider, pair: Option<&rapier::ContactPair>) -> Self {
        let Some((manifold, contact)) = pair.and_then(|pair| pair.find_deepest_contact()) else {
            // A sensor has no points of contact, so each is told where it was itself.
            return Self {
                on_a: b.translation(),
                on_b: a.translation(),
                toward_b: Vec2::ZERO,
            };
        };
        let pose = |collider: &rapier::Collider, part: Option<&rapier::Pose>| {
            part.map_or(*collider.position(), |part| collider.position() * part)
        };
        let pose_a = pose(a, manifold.subshape_pos1());
        let pose_b = pose(b, manifold.subshape_pos2());
        Self {
            on_a: pose_a * contact.local_p1,
            on_b: pose_b * contact.local_p2,
            toward_b: pose_a.rotation * manifold.local_n1,
        }
    }
}

impl rapier::EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        colliders: &rapier::ColliderSet,
        event: rapier::CollisionEvent,
        pair: Option<&rapier::ContactPair>,
    ) {
        let handles = pair.map_or([event.collider1(), event.collider2()], |pair| {
            [pair.collider1, pair.collider2]
        });
        // Rapier reports the terrain once, however many surfaces follow. `Surfaces` sees each.
        if !event.sensor() && self.ground.is_some_and(|ground| handles.contains(&ground)) {
            return;
        }
        if !event.started() {
            return;
        }
        let [Some(a), Some(b)] = handles.map(|handle| colliders.get(handle)) else {
            return;
        };
        // The solver moves bodies on after this, so the place is taken now.
        let Meeting {
            on_a,
            on_b,
            toward_b,
        } = Meeting::of(a, b, pair);
        let a = BodyId::of(a);
        let b = BodyId::of(b);
        let both = [
            Contact {
                body: a,
                other: b,
                point: on_b * self.unit,
                normal: -toward_b,
            },
            Contact {
                body: b,
                other: a,
                point: on_a * self.unit,
                normal: toward_b,
            },
        ];
        if let Ok(mut contacts) = self.contacts.lock() {
            contacts.extend(
                both.into_iter()
                    .filter(|contact| contact.body != BodyId::TERRAIN),
            );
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

/// Remembers which surfaces of the terrain each body touches, by their normals.
#[derive(Default)]
pub(super) struct Surfaces {
    /// In order of their bodies.
    before: Vec<Touched>,
    now: Vec<Touched>,
}

/// A surface that a body touches.
struct Touched {
    body: BodyId,
    normal: Vec2,
}

impl Surfaces {
    /// Adds a contact for each surface that a body touched in the latest step, and not in the one before.
    pub fn update(
        &mut self,
        world: &rapier::PhysicsWorld,
        ground: rapier::ColliderHandle,
        unit: f32,
        contacts: &mut Vec<Contact>,
    ) {
        self.now.clear();
        for pair in world.contact_pairs_with(ground) {
            let ground_is_first = pair.collider1 == ground;
            let other = if ground_is_first {
                pair.collider2
            } else {
                pair.collider1
            };
            let Some(handle) = world.colliders[other].parent() else {
                continue;
            };
            let body = BodyId::from(handle);
            let first_of_body = self.now.len();
            for manifold in pair.manifolds() {
                if manifold.data.solver_contacts.is_empty() {
                    continue;
                }
                let Some(deepest) = manifold.find_deepest_contact() else {
                    continue;
                };
                let normal = if ground_is_first {
                    manifold.local_n1
                } else {
                    manifold.local_n2
                };
                let point = if ground_is_first {
                    deepest.local_p1
                } else {
                    deepest.local_p2
                };
                let first_before = self.before.partition_point(|touched| touched.body < body);
                let earlier = self.before[first_before..]
                    .iter()
                    .take_while(|touched| touched.body == body);
                let mut known = earlier.chain(&self.now[first_of_body..]);
                if !known.any(|touched| touched.normal.dot(normal) > SAME_SURFACE) {
                    // A body that comes up through a platform passes its top without meeting it.
                    let was_pushed = manifold.points.iter().any(|point| point.data.impulse > 0.0);
                    if !was_pushed && world.bodies[handle].linvel().dot(normal) > 0.01 {
                        continue;
                    }
                    contacts.push(Contact {
                        body,
                        other: BodyId::TERRAIN,
                        point: point * unit,
                        normal,
                    });
                }
                self.now.push(Touched { body, normal });
            }
        }
        self.now.sort_unstable_by_key(|touched| touched.body);
        std::mem::swap(&mut self.before, &mut self.now);
    }
}
