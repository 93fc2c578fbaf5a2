//! Rigid bodies, on rapier2d, in the game's own pixels with y down.

mod body;
mod contacts;
mod fast;
mod ground;
mod joints;
mod motion;
mod queries;

pub use body::{Body, BodyId, Motion, Shape};
pub use contacts::Contact;
pub use joints::{Joint, JointId};
pub use queries::Hit;

use crate::{base::messages::Messages, world::terrain::Terrain};
use body::{groups, with_friction};
use glam::Vec2;
use ground::Ground;
use rapier2d::prelude as rapier;

/// A world of rigid bodies. Queries see it as it was after the latest [`step`](Self::step).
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
    surfaces: contacts::Surfaces,
    fast_pairs: fast::FastPairs,
    collector: contacts::Collector,
    /// In order of their bodies.
    contacts: Vec<Contact>,
    /// By body index: where each was before the latest step.
    previous: Vec<rapier::Pose>,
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
            surfaces: Default::default(),
            fast_pairs: Default::default(),
            collector: contacts::Collector {
                unit,
                ground: None,
                contacts: Default::default(),
            },
            contacts: Vec::new(),
            previous: Vec::new(),
            anchor: None,
        };
        physics.world.narrow_phase = rapier::NarrowPhase::with_query_dispatcher(ground::Dispatcher);
        // With recycling, a fast body that was stopped just short of the terrain keeps its old lack
        // of a contact, and sinks in on the next step.
        physics.world.integration_parameters.contact_recycling = false;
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
        self.follow(terrain);
        for (handle, body) in self.world.bodies.iter() {
            remember_pose(&mut self.previous, handle.into(), *body.position());
        }
        self.world.integration_parameters.dt = dt;
        self.fast_pairs.prepare(&mut self.world);
        self.world.step_with_events(&(), &self.collector);
        self.fast_pairs.finish(&mut self.world);
        self.contacts.clear();
        if let Ok(collected) = self.collector.contacts.get_mut() {
            self.contacts.append(collected);
        }
        if let Some(ground) = &self.ground {
            self.surfaces
                .update(&self.world, ground.collider, self.unit, &mut self.contacts);
        }
        self.contacts.sort_by_key(|contact| contact.body);
    }

    fn follow(&mut self, terrain: Option<&Terrain>) {
        if let (Some(ground), Some(terrain)) = (&mut self.ground, terrain)
            && ground.follow(&mut self.world, terrain, self.unit)
        {
            return;
        }
        if let Some(old) = self.ground.take() {
            self.world.remove_collider(old.collider);
            self.surfaces = Default::default();
        }
        self.ground = terrain.map(|terrain| Ground::new(&mut self.world, terrain, self.unit));
        self.collector.ground = self.ground.as_ref().map(|ground| ground.collider);
    }

    /// The contacts that began in the latest step, each seen from both of its bodies.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Those of them that are seen from this body.
    pub fn contacts_of(&self, body: BodyId) -> impl Iterator<Item = &Contact> {
        let first = self.contacts.partition_point(|contact| contact.body < body);
        self.contacts[first..]
            .iter()
            .take_while(move |contact| contact.body == body)
    }

    /// Adds a body.
    pub fn add(&mut self, body: Body) -> BodyId {
        let kind = match body.motion {
            Motion::Kinematic if body.velocity != Vec2::ZERO => {
                rapier::RigidBodyType::KinematicVelocityBased
            }
            motion => motion.into(),
        };
        let mut rigid = rapier::RigidBodyBuilder::new(kind)
            .rotation(body.angle)
            .linvel(body.velocity / self.unit)
            .linear_damping(body.drag)
            .angular_damping(body.drag);
        if body.upright {
            rigid = rigid.lock_rotations();
        }
        // By default rapier overlooks pairs in which nothing is dynamic, as a hero and a trigger are.
        let pairs = if body.sensor {
            rapier::ActiveCollisionTypes::all() - rapier::ActiveCollisionTypes::FIXED_FIXED
        } else {
            Default::default()
        };
        let collider = with_friction(
            rapier::ColliderBuilder::new(body.shape.in_units(self.unit)),
            body.friction,
        )
        .sensor(body.sensor)
        .restitution(body.bounce)
        .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
        .density(body.density)
        .collision_groups(groups(body.layers, body.mask))
        .active_events(rapier::ActiveEvents::COLLISION_EVENTS)
        .active_collision_types(pairs);
        let (handle, _) = self.world.insert(rigid, collider);
        let id = BodyId::from(handle);
        remember_pose(&mut self.previous, id, rapier::Pose::IDENTITY);
        self.teleport(id, body.center);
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
        if let Some(collider) = self.read(body, |body| body.colliders().first().copied()) {
            self.world.colliders[collider].set_collision_groups(groups(layers, mask));
        }
    }

    /// Rapier's own world, whose lengths are pixels divided by `unit`. Ids convert with `into`.
    /// The terrain is one collider there, which answers rays, points, overlaps and shape casts.
    pub fn rapier(&mut self) -> &mut rapier::PhysicsWorld {
        &mut self.world
    }
}

fn remember_pose(poses: &mut Vec<rapier::Pose>, body: BodyId, pose: rapier::Pose) {
    if poses.len() <= body.index() {
        poses.resize(body.index() + 1, rapier::Pose::IDENTITY);
    }
    poses[body.index()] = pose;
}
