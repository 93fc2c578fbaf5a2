//! Where a body is and how it moves, to read and to set.

use super::{BodyId, Motion, Physics};
use crate::base::geometry::angle_of;
use glam::Vec2;
use rapier2d::prelude as rapier;

impl Physics {
    pub(super) fn read<T: Default>(
        &self,
        body: BodyId,
        read: impl FnOnce(&rapier::RigidBody) -> T,
    ) -> T {
        self.world
            .bodies
            .get(body.into())
            .map(read)
            .unwrap_or_default()
    }

    /// Hands `write` the value in rapier's units. Does nothing with a value that isn't finite, which
    /// would disable the body.
    pub(super) fn write(
        &mut self,
        body: BodyId,
        value: Vec2,
        write: impl FnOnce(&mut rapier::RigidBody, Vec2),
    ) {
        if value.is_finite()
            && let Some(body) = self.world.bodies.get_mut(body.into())
        {
            write(body, value / self.unit);
        }
    }

    /// The same for a single number, whose unit is the caller's business.
    pub(super) fn write_number(
        &mut self,
        body: BodyId,
        value: f32,
        write: impl FnOnce(&mut rapier::RigidBody),
    ) {
        if value.is_finite()
            && let Some(body) = self.world.bodies.get_mut(body.into())
        {
            write(body);
        }
    }

    /// A body's middle.
    pub fn center(&self, body: BodyId) -> Vec2 {
        self.read(body, |body| body.translation()) * self.unit
    }

    /// Its angle in radians clockwise.
    pub fn angle(&self, body: BodyId) -> f32 {
        let (_, angle) = self.pose(body, 1.0);
        angle
    }

    /// Its position and angle between the two latest steps: pass [`Canvas::between`](crate::Canvas::between).
    pub fn pose(&self, body: BodyId, between: f32) -> (Vec2, f32) {
        self.read(body, |rigid| {
            let to = rigid.position();
            let from = self.previous.of(body).map_or(to, |then| &then.pose);
            let heading = (from.rotation * Vec2::X).lerp(to.rotation * Vec2::X, between);
            let center = from.translation.lerp(to.translation, between) * self.unit;
            (center, angle_of(heading))
        })
    }

    /// Its velocity in pixels a second.
    pub fn velocity(&self, body: BodyId) -> Vec2 {
        self.read(body, |body| body.linvel()) * self.unit
    }

    /// How fast it turns, in radians a second.
    pub fn spin(&self, body: BodyId) -> f32 {
        self.read(body, rapier::RigidBody::angvel)
    }

    /// Whether it has come to rest, and costs nothing until something disturbs it.
    pub fn is_asleep(&self, body: BodyId) -> bool {
        self.read(body, rapier::RigidBody::is_sleeping)
    }

    /// Gives it a new velocity. A kinematic body keeps that until it is given another, or a place to
    /// [`move_to`](Self::move_to).
    pub fn set_velocity(&mut self, body: BodyId, velocity: Vec2) {
        self.write(body, velocity, |body, velocity| {
            if velocity != Vec2::ZERO {
                drive_by_velocity(body);
            }
            body.set_linvel(velocity, true);
        });
    }

    /// Adds to its velocity, whatever its mass.
    pub fn add_velocity(&mut self, body: BodyId, velocity: Vec2) {
        self.set_velocity(body, self.velocity(body) + velocity);
    }

    /// Makes it turn at this many radians a second.
    pub fn set_spin(&mut self, body: BodyId, spin: f32) {
        self.write_number(body, spin, |body| {
            if spin != 0.0 {
                drive_by_velocity(body);
            }
            body.set_angvel(spin, true);
        });
    }

    /// Has a kinematic body travel here during the next step, pushing what is in its way.
    pub fn move_to(&mut self, body: BodyId, at: Vec2) {
        self.write(body, at, |body, at| {
            if body.is_kinematic() {
                body.set_body_type(Motion::Kinematic.into(), true);
                body.set_next_kinematic_translation(at);
            }
        });
    }

    /// Has a kinematic body turn to this angle during the next step, as a flipper does.
    pub fn turn_to(&mut self, body: BodyId, angle: f32) {
        self.write_number(body, angle, |body| {
            if body.is_kinematic() {
                body.set_body_type(Motion::Kinematic.into(), true);
                body.set_next_kinematic_rotation(rapier::Rotation::new(angle));
            }
        });
    }

    /// Puts it here at once.
    pub fn teleport(&mut self, body: BodyId, at: Vec2) {
        self.write(body, at, |body, at| body.set_translation(at, true));
        // So that it isn't drawn on its way from where it was.
        if let Some(rigid) = self.world.bodies.get(body.into()) {
            self.previous.remember(body, rigid);
        }
    }

    /// Turns it to this angle at once.
    pub fn set_angle(&mut self, body: BodyId, angle: f32) {
        self.write_number(body, angle, |body| {
            body.set_rotation(rapier::Rotation::new(angle), true);
        });
        if let Some(rigid) = self.world.bodies.get(body.into()) {
            self.previous.turn(body, *rigid.rotation());
        }
    }
}

/// Rapier has one kind of kinematic body that is given places, and another that is given velocities.
fn drive_by_velocity(body: &mut rapier::RigidBody) {
    if body.body_type() == rapier::RigidBodyType::KinematicPositionBased {
        body.set_body_type(rapier::RigidBodyType::KinematicVelocityBased, true);
        body.set_vels(rapier::RigidBodyVelocity::zero(), true);
    }
}
