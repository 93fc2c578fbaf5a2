//! Notes what rapier reports during a step.

use super::scene::Meeting;
use rapier2d::prelude as rapier;
use std::sync::{Mutex, PoisonError};

/// Colliders are in the order of their handles.
pub(super) enum Change {
    Began {
        colliders: [rapier::ColliderHandle; 2],
        meeting: Meeting,
    },
    Ended([rapier::ColliderHandle; 2]),
}

#[derive(Default)]
pub struct Collector {
    pub(super) ground: Option<rapier::ColliderHandle>,
    changes: Mutex<Vec<Change>>,
}

impl Collector {
    pub(super) fn changes(&mut self) -> &mut Vec<Change> {
        self.changes
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Collector {
    /// Between two steps it holds no changes.
    fn clone(&self) -> Self {
        Self {
            ground: self.ground,
            changes: Mutex::default(),
        }
    }
}

impl rapier::EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        all: &rapier::ColliderSet,
        event: rapier::CollisionEvent,
        pair: Option<&rapier::ContactPair>,
    ) {
        let mut colliders = [event.collider1(), event.collider2()];
        colliders.sort_by_key(|handle| handle.into_raw_parts());
        // Rapier reports the terrain once, however many surfaces follow. `Surfaces` sees each.
        if !event.sensor()
            && self
                .ground
                .is_some_and(|ground| colliders.contains(&ground))
        {
            return;
        }
        let change = if event.started() {
            let handles = pair.map_or([event.collider1(), event.collider2()], |pair| {
                [pair.collider1, pair.collider2]
            });
            let [Some(first), Some(second)] = handles.map(|handle| all.get(handle)) else {
                return;
            };
            // The solver moves bodies on after this, so the place is taken now.
            let meeting = match pair.and_then(|pair| pair.find_deepest_contact()) {
                Some((manifold, point)) => Meeting::at(first, second, manifold, point),
                None => Meeting::in_sensor(first, second),
            };
            Change::Began { colliders, meeting }
        } else {
            Change::Ended(colliders)
        };
        if let Ok(mut changes) = self.changes.lock() {
            changes.push(change);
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
