//! What drives a joint, and what stops it.

use super::{JointId, Physics};
use crate::base::geometry::angle_of;
use glam::Vec2;
use rapier2d::prelude::{self as rapier, JointAxis};
use std::ops::RangeInclusive;

/// So high that only its strength holds a motor back.
const GRIP: f32 = 10_000.0;

/// What drives a hinge or a wheel, in radians clockwise, or a slider, in pixels.
///
/// `strength` is the most [torque](Physics::apply_torque) or [force](Physics::apply_force) that it
/// has. It can be `f32::INFINITY`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motor {
    /// Nothing: the joint runs free.
    Off,
    /// It keeps up a speed. At 0, that is a brake.
    Speed {
        /// Radians or pixels a second.
        speed: f32,
        /// The most that it has.
        strength: f32,
    },
    /// It goes to a [position](Physics::joint_position), and holds it.
    Servo {
        /// Radians or pixels.
        position: f32,
        /// The most that it has.
        strength: f32,
    },
}

fn slides(joint: &rapier::GenericJoint) -> bool {
    joint.locked_axes.contains(rapier::JointAxesMask::ANG_X)
}

impl Physics {
    fn joint_mut(&mut self, joint: JointId) -> Option<&mut rapier::GenericJoint> {
        Some(&mut self.world.impulse_joints.get_mut(joint.0, true)?.data)
    }

    /// Stops a hinge at these angles from how it was made, in radians clockwise.
    pub fn limit_hinge(&mut self, hinge: JointId, angles: RangeInclusive<f32>) {
        if let Some(joint) = self.joint_mut(hinge) {
            joint.set_limits(JointAxis::AngX, angles.into_inner().into());
        }
    }

    /// Stops a slider, or a wheel's spring, this many pixels from where it was made.
    pub fn limit_slider(&mut self, slider: JointId, pixels: RangeInclusive<f32>) {
        let limits = [pixels.start(), pixels.end()].map(|end| end / self.unit);
        if let Some(joint) = self.joint_mut(slider) {
            joint.set_limits(JointAxis::LinX, limits);
        }
    }

    /// Has a [`Motor`] that nothing can stop turn a hinge at this many radians a second.
    pub fn drive_hinge(&mut self, hinge: JointId, speed: f32) {
        self.set_motor(
            hinge,
            Motor::Speed {
                speed,
                strength: f32::INFINITY,
            },
        );
    }

    /// Drives a hinge, a wheel or a slider, until it is told otherwise.
    pub fn set_motor(&mut self, joint: JointId, motor: Motor) {
        /// A servo closes most of a gap in a tenth of a second, and doesn't overshoot.
        const SERVO_RATE: f32 = 20.0;
        let unit = self.unit;
        let Some(joint) = self.joint_mut(joint) else {
            return;
        };
        let axis = if slides(joint) {
            JointAxis::LinX
        } else {
            JointAxis::AngX
        };
        let scale = if slides(joint) { unit } else { 1.0 };
        let strength = match motor {
            Motor::Speed { speed, strength } if speed.is_finite() => {
                joint.set_motor(axis, 0.0, speed / scale, 0.0, GRIP);
                strength
            }
            Motor::Servo { position, strength } if position.is_finite() => {
                joint.set_motor(axis, position / scale, 0.0, SERVO_RATE * GRIP, GRIP);
                strength
            }
            _ => {
                joint.motor_axes.remove(axis.into());
                return;
            }
        };
        let strength = strength * scale / (unit * unit);
        joint.set_motor_max_force(
            axis,
            if strength >= 0.0 {
                strength.min(f32::MAX)
            } else {
                0.0
            },
        );
    }

    /// How far a slider has slid since it was made, in pixels, or else how far the joint has
    /// turned, in radians up to half a turn either way.
    pub fn joint_position(&self, joint: JointId) -> f32 {
        let Some(joint) = self.world.impulse_joints.get(joint.0) else {
            return 0.0;
        };
        let first = self.world.bodies[joint.body1()].position() * joint.data.local_frame1;
        let second = self.world.bodies[joint.body2()].position() * joint.data.local_frame2;
        let apart = first.inv_mul(&second);
        if slides(&joint.data) {
            apart.translation.x * self.unit
        } else {
            angle_of(apart.rotation * Vec2::X)
        }
    }
}
