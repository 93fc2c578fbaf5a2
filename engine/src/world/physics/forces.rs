//! Mass, and the pushes that take it into account.

use super::{BodyId, Physics};
use glam::Vec2;
use rapier2d::prelude as rapier;

impl Physics {
    /// Its mass. By default, a square whose side is the world's `unit` has 1.
    pub fn mass(&self, body: BodyId) -> f32 {
        self.read(body, |body| body.mass_properties().local_mprops.mass())
    }

    /// The torque that speeds its turning up by one radian a second, each second.
    pub fn inertia(&self, body: BodyId) -> f32 {
        self.read(body, |body| {
            body.mass_properties().local_mprops.principal_inertia()
        }) * self.unit
            * self.unit
    }

    /// Gives it another mass, which must be more than 0.
    pub fn set_mass(&mut self, body: BodyId, mass: f32) {
        let Some(body) = self.world.bodies.get_mut(body.into()) else {
            return;
        };
        let colliders = &mut self.world.colliders;
        let area: f32 = body
            .colliders()
            .iter()
            .map(|&collider| colliders[collider].volume())
            .sum();
        let density = mass / area;
        if density.is_normal() && density > 0.0 {
            for &collider in body.colliders() {
                colliders[collider].set_density(density);
            }
            body.recompute_mass_properties_from_colliders(colliders);
            body.wake_up(true);
        }
    }

    /// Changes its [`gravity_scale`](super::Body::gravity_scale).
    pub fn set_gravity_scale(&mut self, body: BodyId, scale: f32) {
        self.write_number(body, scale, |body| body.set_gravity_scale(scale, true));
    }

    /// Pushes it during the next step: call it on every tick of thrust. A force is a mass times
    /// pixels a second, each second.
    pub fn apply_force(&mut self, body: BodyId, force: Vec2) {
        self.write(body, force, |body, force| body.add_force(force, true));
        self.pushed.push(body);
    }

    /// The same at a point of the world, which also turns it.
    pub fn apply_force_at(&mut self, body: BodyId, force: Vec2, at: Vec2) {
        self.apply_force(body, force);
        self.apply_torque(body, self.lever(body, at).perp_dot(force));
    }

    /// Turns it clockwise during the next step. A torque is a force times its lever in pixels.
    pub fn apply_torque(&mut self, body: BodyId, torque: f32) {
        let torque = torque / (self.unit * self.unit);
        self.write_number(body, torque, |body| body.add_torque(torque, true));
        self.pushed.push(body);
    }

    /// Kicks it at once. An impulse is a mass times pixels a second.
    pub fn apply_impulse(&mut self, body: BodyId, impulse: Vec2) {
        self.write(body, impulse, |body, impulse| {
            body.apply_impulse(impulse, true);
        });
    }

    /// The same at a point of the world, which also spins it.
    pub fn apply_impulse_at(&mut self, body: BodyId, impulse: Vec2, at: Vec2) {
        self.apply_impulse(body, impulse);
        let twist = self.lever(body, at).perp_dot(impulse) / (self.unit * self.unit);
        self.write_number(body, twist, |body| body.apply_torque_impulse(twist, true));
    }

    /// From its centre of mass to a point. Rapier's own centre lags behind a teleport.
    fn lever(&self, body: BodyId, to: Vec2) -> Vec2 {
        to - self.read(body, |body| body.position() * body.local_center_of_mass()) * self.unit
    }
}

/// Rapier would keep the forces up for ever.
pub(super) fn end(world: &mut rapier::PhysicsWorld, pushed: &mut Vec<BodyId>) {
    for body in pushed.drain(..) {
        if let Some(body) = world.bodies.get_mut(body.into()) {
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }
}
