//! How each body was before the latest step.

use super::BodyId;
use glam::Vec2;
use rapier2d::prelude as rapier;

#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub pose: rapier::Pose,
    velocity: Vec2,
    spin: f32,
}

/// By the bodies' indices.
#[derive(Clone, Default)]
pub(super) struct Previous(Vec<Moment>);

impl Previous {
    pub fn remember(&mut self, id: BodyId, body: &rapier::RigidBody) {
        if self.0.len() <= id.index() {
            self.0.resize(id.index() + 1, Moment::default());
        }
        self.0[id.index()] = Moment {
            pose: *body.position(),
            velocity: body.linvel(),
            spin: body.angvel(),
        };
    }

    pub fn turn(&mut self, id: BodyId, rotation: rapier::Rotation) {
        if let Some(moment) = self.0.get_mut(id.index()) {
            moment.pose.rotation = rotation;
        }
    }

    pub fn of(&self, id: BodyId) -> Option<&Moment> {
        self.0.get(id.index())
    }

    /// How fast a point of a body went as the latest step began.
    pub fn velocity_at(&self, id: BodyId, body: &rapier::RigidBody, point: Vec2) -> Vec2 {
        // A kinematic body gets its velocity during the step, and nothing slows it.
        match self.of(id) {
            Some(then) if body.is_dynamic() => {
                let center = then.pose * body.local_center_of_mass();
                then.velocity + (point - center).perp() * then.spin
            }
            _ => body.velocity_at_point(point),
        }
    }
}
