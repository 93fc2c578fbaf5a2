//! How a body is described before it is added.

use glam::Vec2;
use rapier2d::prelude as rapier;

/// Names a body. Once that is removed, reading through its id gives zeros and writing does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    index: u32,
    generation: u32,
}

impl BodyId {
    /// Stands for the terrain in contacts and queries, and for the fixed world in joints.
    pub const TERRAIN: Self = Self {
        index: u32::MAX,
        generation: u32::MAX,
    };

    pub(super) fn of(collider: &rapier::Collider) -> Self {
        collider.parent().map_or(Self::TERRAIN, Self::from)
    }

    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

impl From<rapier::RigidBodyHandle> for BodyId {
    fn from(handle: rapier::RigidBodyHandle) -> Self {
        let (index, generation) = handle.into_raw_parts();
        Self { index, generation }
    }
}

impl From<BodyId> for rapier::RigidBodyHandle {
    fn from(id: BodyId) -> Self {
        Self::from_raw_parts(id.index, id.generation)
    }
}

/// A body's outline, about its position. [`Collider`](super::Collider) has more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A circle of this radius.
    Circle(f32),
    /// A box of this width and height.
    Box(Vec2),
}

impl Shape {
    pub(super) fn in_units(self, unit: f32) -> rapier::SharedShape {
        match self {
            Self::Circle(radius) => rapier::SharedShape::ball(radius / unit),
            Self::Box(size) => {
                rapier::SharedShape::cuboid(size.x / unit / 2.0, size.y / unit / 2.0)
            }
        }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Gravity and collisions.
    Dynamic,
    /// The game, with [`Physics::move_to`](super::Physics::move_to) or by giving it a velocity.
    Kinematic,
    /// Nothing.
    Fixed,
}

impl From<Motion> for rapier::RigidBodyType {
    fn from(motion: Motion) -> Self {
        match motion {
            Motion::Dynamic => Self::Dynamic,
            Motion::Kinematic => Self::KinematicPositionBased,
            Motion::Fixed => Self::Fixed,
        }
    }
}

/// A body to [add](super::Physics::add). Start from [`Body::new`], and set the fields you need.
#[derive(Clone, Copy, Debug)]
pub struct Body<Outline = Shape> {
    /// What moves it.
    pub motion: Motion,
    /// Its outline: a [`Shape`] or a [`Collider`](super::Collider).
    pub shape: Outline,
    /// Its middle.
    pub center: Vec2,
    /// Radians clockwise.
    pub angle: f32,
    /// Pixels a second.
    pub velocity: Vec2,
    /// Radians a second, clockwise.
    pub spin: f32,
    /// The layers that it is on, as bits. The terrain is on bit 0, and the default is bit 1.
    pub layers: u32,
    /// The layers that it meets. Two bodies meet if each is on a layer in the other's mask.
    pub mask: u32,
    /// Whether it only reports overlaps, and pushes nothing.
    pub sensor: bool,
    /// Whether it never turns.
    pub upright: bool,
    /// How much of its speed a bounce keeps, from the default of 0 to 1.
    pub bounce: f32,
    /// How much it grips the terrain and ordinary bodies, from 0 up. The default is 0.6. Another
    /// body with half of that halves the grip.
    pub friction: f32,
    /// The mass of a square whose side is the world's `unit`. The default is 1.
    pub density: f32,
    /// Its mass, in place of what its density would give.
    pub mass: Option<f32>,
    /// Multiplies gravity for it: 0 floats, and less rises.
    pub gravity_scale: f32,
    /// The share of its speed and spin that it loses in a second, roughly. The default is 0.
    pub drag: f32,
}

pub(super) const USUAL_FRICTION: f32 = 0.6;

impl Body {
    /// A box of this thickness from one point to another.
    pub fn plank(motion: Motion, from: Vec2, to: Vec2, thickness: f32) -> Self {
        let shape = Shape::Box(Vec2::new(from.distance(to), thickness));
        Self {
            angle: crate::base::geometry::angle_of(to - from),
            ..Self::new(motion, shape, from.midpoint(to))
        }
    }
}

impl<Outline> Body<Outline> {
    /// A body at rest that meets everything.
    pub fn new(motion: Motion, shape: Outline, center: Vec2) -> Self {
        Self {
            motion,
            shape,
            center,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            layers: 1 << 1,
            mask: u32::MAX,
            sensor: false,
            upright: false,
            bounce: 0.0,
            friction: USUAL_FRICTION,
            density: 1.0,
            mass: None,
            gravity_scale: 1.0,
            drag: 0.0,
        }
    }
}

pub(super) fn groups(layers: u32, mask: u32) -> rapier::InteractionGroups {
    let layers = rapier::Group::from_bits_retain(layers);
    let mask = rapier::Group::from_bits_retain(mask);
    rapier::InteractionGroups::new(layers, mask, rapier::InteractionTestMode::And)
}

/// Rapier multiplies the two frictions. Scaled so, a body has its own on anything ordinary.
pub(super) fn with_friction(
    collider: rapier::ColliderBuilder,
    friction: f32,
) -> rapier::ColliderBuilder {
    collider
        .friction(friction / USUAL_FRICTION.sqrt())
        .friction_combine_rule(rapier::CoefficientCombineRule::Multiply)
}
