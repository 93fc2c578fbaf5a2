//! Rigid bodies, on rapier2d, in the game's own pixels with y down.

mod body;
mod collider;
mod contacts;
mod debug_view;
mod fast;
mod forces;
mod ground;
mod joints;
mod motion;
mod motors;
mod previous;
mod queries;

pub use body::{Body, BodyId, Motion, Shape};
pub use collider::Collider;
pub use contacts::{Contact, Parting};
pub use joints::{Joint, JointId};
pub use motors::Motor;
pub use queries::{Hit, ShapeHit};

use crate::{base::messages::Messages, world::terrain::Terrain};
use body::{groups, with_friction};
use contacts::Scene;
use glam::Vec2;
use ground::Ground;
use rapier2d::prelude as rapier;

/// A world of rigid bodies. Queries see it as it was after the latest [`step`](Self::step).
///
/// A clone has the same ids, and runs on exactly as the original would.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn drop_a_ball(ctx: &Context, terrain: &Terrain) {
///     let mut physics = Physics::new(16.0, vec2(0.0, 400.0));
///     let ball = physics.add(Body::new(Motion::Dynamic, Shape::Circle(4.0), vec2(40.0, 0.0)));
///     physics.step(ctx, terrain);
///     for contact in physics.contacts_of(ball) {
///         println!("landed at {}", contact.point);
///     }
/// }
/// ```
pub struct Physics {
    world: rapier::PhysicsWorld,
    unit: f32,
    /// What was wrong with the unit that it was given, until a step has said so.
    warning: Option<String>,
    ground: Option<Ground>,
    fast_pairs: fast::FastPairs,
    contacts: contacts::Contacts,
    previous: previous::Previous,
    /// The bodies that have forces on them for the next step.
    pushed: Vec<BodyId>,
    /// The fixed body that joints to the world hang on, once there is one.
    anchor: Option<BodyId>,
}

impl Physics {
    /// The layer that the terrain is on.
    pub const TERRAIN_LAYER: u32 = 1;

    /// An empty world. `unit` is the size of a tile or a typical body, which tolerances follow.
    /// If it isn't a positive number, 16 is used and the first step shows a message.
    pub fn new(unit: f32, gravity: Vec2) -> Self {
        const USUAL_UNIT: f32 = 16.0;
        if !(unit.is_normal() && unit > 0.0) {
            let warning = format!(
                "Physics::new: `unit` is {unit}, but must be a tile's size. {USUAL_UNIT} is used."
            );
            return Self {
                warning: Some(warning),
                ..Self::new(USUAL_UNIT, gravity)
            };
        }
        let mut physics = Self {
            world: rapier::PhysicsWorld::new(),
            unit,
            warning: None,
            ground: None,
            fast_pairs: Default::default(),
            contacts: Default::default(),
            previous: Default::default(),
            pushed: Vec::new(),
            anchor: None,
        };
        physics.world.narrow_phase = rapier::NarrowPhase::with_query_dispatcher(ground::Dispatcher);
        physics.set_gravity(gravity);
        physics
    }

    /// Pixels a second, each second.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        self.world.gravity = gravity / self.unit;
    }

    pub(crate) fn advance(&mut self, dt: f32, terrain: Option<&Terrain>, messages: &Messages) {
        if let Some(warning) = self.warning.take() {
            messages.say(warning);
        }
        self.contacts.begin_step();
        self.follow(terrain);
        let _turn = self.ground.as_ref().map(Ground::take_turn);
        for (handle, body) in self.world.bodies.iter() {
            self.previous.remember(handle.into(), body);
        }
        self.world.integration_parameters.dt = dt;
        // Keeping the contacts of bodies that have hardly moved saves a third in a heap. On terrain it
        // saves nothing, and lets bodies push each other into the ground.
        self.world.integration_parameters.contact_recycling = terrain.is_none();
        self.fast_pairs.prepare(&mut self.world);
        self.world.step_with_events(&(), &self.contacts.collector);
        self.fast_pairs.finish(&mut self.world);
        forces::end(&mut self.world, &mut self.pushed);
        self.contacts.finish_step(&Scene {
            world: &self.world,
            previous: &self.previous,
            unit: self.unit,
        });
    }

    fn follow(&mut self, terrain: Option<&Terrain>) {
        if let (Some(ground), Some(terrain)) = (&mut self.ground, terrain)
            && ground.follow(&mut self.world, terrain, self.unit)
        {
            return;
        }
        if let Some(old) = self.ground.take() {
            self.world.remove_collider(old.collider);
        }
        self.ground = terrain.map(|terrain| Ground::new(&mut self.world, terrain, self.unit));
        self.contacts
            .change_ground(self.ground.as_ref().map(|ground| ground.collider));
    }

    /// Adds a body.
    pub fn add(&mut self, body: Body<impl Into<Collider>>) -> BodyId {
        let kind = match body.motion {
            Motion::Kinematic if body.velocity != Vec2::ZERO || body.spin != 0.0 => {
                rapier::RigidBodyType::KinematicVelocityBased
            }
            motion => motion.into(),
        };
        let mut rigid = rapier::RigidBodyBuilder::new(kind)
            .rotation(body.angle)
            .linvel(body.velocity / self.unit)
            .angvel(body.spin)
            .gravity_scale(body.gravity_scale)
            .linear_damping(body.drag)
            .angular_damping(body.drag);
        if body.upright {
            rigid = rigid.lock_rotations();
        }
        let handle = self.world.insert_body(rigid);
        // By default rapier overlooks pairs in which nothing is dynamic, as a hero and a trigger are.
        let pairs = if body.sensor {
            rapier::ActiveCollisionTypes::all() - rapier::ActiveCollisionTypes::FIXED_FIXED
        } else {
            Default::default()
        };
        for shape in body.shape.into().in_units(self.unit, body.motion) {
            let collider = with_friction(rapier::ColliderBuilder::new(shape), body.friction)
                .sensor(body.sensor)
                .restitution(body.bounce)
                .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
                .density(body.density)
                .collision_groups(groups(body.layers, body.mask))
                .active_events(rapier::ActiveEvents::COLLISION_EVENTS)
                .active_collision_types(pairs);
            self.world.insert_collider(collider, Some(handle));
        }
        let id = BodyId::from(handle);
        self.previous.remember(id, &self.world.bodies[handle]);
        self.teleport(id, body.center);
        if let Some(mass) = body.mass {
            self.set_mass(id, mass);
        }
        id
    }

    /// Removes a body with its joints.
    pub fn remove(&mut self, body: BodyId) {
        self.world.remove_body(body.into());
    }

    /// Changes what moves it.
    pub fn set_motion(&mut self, body: BodyId, motion: Motion) {
        if let Some(body) = self.world.bodies.get_mut(body.into()) {
            body.set_body_type(motion.into(), true);
        }
    }

    /// Takes it out of the world, or puts it back, keeping its id. For pools.
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) {
        if let Some(body) = self.world.bodies.get_mut(body.into()) {
            body.set_enabled(enabled);
        }
    }

    /// Changes its [`layers`](Body::layers) and [`mask`](Body::mask).
    pub fn set_layers(&mut self, body: BodyId, layers: u32, mask: u32) {
        let Some(body) = self.world.bodies.get(body.into()) else {
            return;
        };
        for &collider in body.colliders() {
            self.world.colliders[collider].set_collision_groups(groups(layers, mask));
        }
    }

    /// Rapier's own world, whose lengths are pixels divided by `unit`. Ids convert with `into`.
    /// The terrain is one collider there, which answers rays, points, overlaps and shape casts.
    pub fn rapier(&mut self) -> &mut rapier::PhysicsWorld {
        drop(self.turn());
        &mut self.world
    }

    /// Hold it while rapier is asked anything about the terrain.
    fn turn(&self) -> Option<ground::Turn<'_>> {
        self.ground.as_ref().map(Ground::take_turn)
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = &self.world;
        Self {
            world: rapier::PhysicsWorld {
                gravity: world.gravity,
                integration_parameters: world.integration_parameters,
                // These two hold only memory to work in.
                physics_pipeline: Default::default(),
                collision_pipeline: Default::default(),
                islands: world.islands.clone(),
                broad_phase: world.broad_phase.clone(),
                narrow_phase: world.narrow_phase.clone(),
                bodies: world.bodies.clone(),
                colliders: world.colliders.clone(),
                impulse_joints: world.impulse_joints.clone(),
                multibody_joints: world.multibody_joints.clone(),
                soft_bodies: world.soft_bodies.clone(),
                ccd_solver: world.ccd_solver.clone(),
            },
            unit: self.unit,
            warning: self.warning.clone(),
            ground: self.ground.clone(),
            fast_pairs: Default::default(),
            contacts: self.contacts.clone(),
            previous: self.previous.clone(),
            pushed: self.pushed.clone(),
            anchor: self.anchor,
        }
    }
}
