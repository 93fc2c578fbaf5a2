//! Ties between bodies.

use super::{BodyId, Physics};
use crate::base::geometry::{angle_of, direction};
use glam::Vec2;
use rapier2d::prelude as rapier;
use std::f32::consts::TAU;

/// How two bodies are tied together. Points are in the world, as the bodies lie now.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut physics = Physics::new(16.0, vec2(0.0, 400.0));
/// let plank = physics.add(Body::plank(Motion::Dynamic, vec2(0.0, 50.0), vec2(80.0, 50.0), 6.0));
/// let see_saw = physics.join(BodyId::TERRAIN, plank, Joint::Hinge(vec2(40.0, 50.0))).unwrap();
/// physics.limit_hinge(see_saw, -0.4..=0.4);
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Joint {
    /// They turn freely about this point.
    Hinge(Vec2),
    /// They move as one.
    Weld,
    /// These points, one on each, get no further apart than they are now.
    Rope(Vec2, Vec2),
    /// Two points spring back to their present distance.
    Spring {
        /// The point on the first body.
        from: Vec2,
        /// The point on the second.
        to: Vec2,
        /// Bounces a second, whatever the masses: 1 is floppy, and 10 stiff.
        hertz: f32,
        /// From 0, which bounces on and on, to 1, which doesn't bounce.
        damping: f32,
    },
    /// The second slides in this direction and back, and doesn't turn, as a piston does.
    Slider(Vec2),
    /// The second turns about its middle, on a spring that carries the first.
    Wheel {
        /// The direction in which the spring gives, usually down.
        axis: Vec2,
        /// Bounces a second, if this wheel alone carried the first body.
        hertz: f32,
        /// From 0, which bounces on and on, to 1, which doesn't bounce.
        damping: f32,
    },
}

impl Joint {
    /// `load` is the mass that a wheel carries.
    fn in_units(self, unit: f32, load: f32) -> rapier::GenericJoint {
        match self {
            Self::Hinge(_) => rapier::RevoluteJointBuilder::new()
                .contacts_enabled(false)
                .into(),
            Self::Weld => rapier::FixedJointBuilder::new()
                .contacts_enabled(false)
                .into(),
            Self::Slider(_) => rapier::PrismaticJointBuilder::new(Vec2::X)
                .contacts_enabled(false)
                .into(),
            Self::Wheel { hertz, damping, .. } => {
                let frequency = hertz * TAU;
                rapier::GenericJointBuilder::new(rapier::JointAxesMask::LIN_Y)
                    .motor_model(rapier::JointAxis::LinX, rapier::MotorModel::ForceBased)
                    .motor_position(
                        rapier::JointAxis::LinX,
                        0.0,
                        load * frequency * frequency,
                        load * 2.0 * damping * frequency,
                    )
                    .contacts_enabled(false)
                    .into()
            }
            Self::Rope(from, to) => rapier::RopeJointBuilder::new(from.distance(to) / unit).into(),
            Self::Spring {
                from,
                to,
                hertz,
                damping,
            } => {
                let length = from.distance(to) / unit;
                let frequency = hertz * TAU;
                let stiffness = frequency * frequency;
                rapier::SpringJointBuilder::new(length, stiffness, 2.0 * damping * frequency)
                    .spring_model(rapier::MotorModel::AccelerationBased)
                    .into()
            }
        }
    }
}

/// Names a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointId(pub(super) rapier::ImpulseJointHandle);

impl Physics {
    /// Ties two bodies together, unless one was removed. [`BodyId::TERRAIN`] is the fixed world.
    pub fn join(&mut self, a: BodyId, b: BodyId, joint: Joint) -> Option<JointId> {
        let a = self.body_to_join(a);
        let b = self.body_to_join(b);
        let into_a = self.world.bodies.get(a.into())?.position().inverse();
        let into_b = self.world.bodies.get(b.into())?.position().inverse();
        let [on_a, on_b] = match joint {
            Joint::Hinge(at) => [at, at],
            Joint::Weld | Joint::Slider(_) | Joint::Wheel { .. } => [self.center(b); 2],
            Joint::Rope(from, to) | Joint::Spring { from, to, .. } => [from, to],
        };
        let angle = match joint {
            Joint::Slider(axis) | Joint::Wheel { axis, .. } => angle_of(axis.normalize_or(Vec2::Y)),
            _ => 0.0,
        };
        let is_carried = self.read(a, rapier::RigidBody::is_dynamic);
        let mut data = joint.in_units(self.unit, self.mass(if is_carried { a } else { b }));
        data.set_local_frame1(into_a * rapier::Pose::new(on_a / self.unit, angle));
        data.set_local_frame2(into_b * rapier::Pose::new(on_b / self.unit, angle));
        let handle = self.world.insert_impulse_joint(a.into(), b.into(), data);
        Some(JointId(handle))
    }

    /// The terrain has no body of its own, so a fixed one stands in for it.
    fn body_to_join(&mut self, body: BodyId) -> BodyId {
        if body != BodyId::TERRAIN {
            return body;
        }
        *self.anchor.get_or_insert_with(|| {
            let fixed = rapier::RigidBodyBuilder::fixed();
            self.world.insert_body(fixed).into()
        })
    }

    /// Unties a joint.
    pub fn unjoin(&mut self, joint: JointId) {
        self.world.remove_impulse_joint(joint.0);
    }

    /// Where a joint's two points are, while it exists, between the two latest steps as for
    /// [`pose`](Self::pose).
    pub fn joint_ends(&self, joint: JointId, between: f32) -> Option<[Vec2; 2]> {
        let joint = self.world.impulse_joints.get(joint.0)?;
        let end = |body: rapier::RigidBodyHandle, local: Vec2| {
            let (center, angle) = self.pose(body.into(), between);
            center + direction(angle).rotate(local * self.unit)
        };
        Some([
            end(joint.body1(), joint.data.local_anchor1()),
            end(joint.body2(), joint.data.local_anchor2()),
        ])
    }
}
