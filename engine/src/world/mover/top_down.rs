//! A ready-made character that is seen from above.

use super::{Mover, Obstacles, X, Y};
use crate::base::clock::DT;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How a [`TopDown`] moves, in pixels and seconds. It can be a [tuning](crate::Assets::tuning) table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TopDownFeel {
    /// Its full speed, in any direction.
    pub speed: f32,
    /// How fast it gains speed and turns.
    pub acceleration: f32,
    /// How fast it stops when nothing is asked.
    pub braking: f32,
    /// It slips round a corner that it hits by this much or less, as into a doorway.
    pub corner_nudge: f32,
}

impl TopDownFeel {
    /// For tiles of 16 pixels.
    pub const DEFAULT: Self = Self {
        speed: 90.0,
        acceleration: 900.0,
        braking: 1200.0,
        corner_nudge: 6.0,
    };
}

impl Default for TopDownFeel {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A character that walks in any direction, slides along walls and finds its way into doorways.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn update(hero: &mut TopDown, terrain: &Terrain, ctx: &Context) {
///     hero.step(terrain, ctx.input.movement(), &TopDownFeel::DEFAULT);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopDown {
    /// Its box. Set the velocity between steps for a dash or a knock.
    pub mover: Mover,
    /// The way that it last went, of length 1.
    pub facing: Vec2,
}

impl Default for TopDown {
    /// One of no size at the origin, so that a [`Save`](crate::Save) that holds it can derive its own.
    fn default() -> Self {
        Self::new(Vec2::ZERO, Vec2::ZERO)
    }
}

impl TopDown {
    /// One at rest, with its middle here. One-way cells don't stop it.
    pub fn new(center: Vec2, size: Vec2) -> Self {
        Self {
            mover: Mover {
                drops_through: true,
                ..Mover::new(center, size)
            },
            facing: Vec2::X,
        }
    }

    /// Advances by one tick. A `way` of length 1 or more asks for full speed.
    pub fn step<'o>(&mut self, obstacles: impl Into<Obstacles<'o>>, way: Vec2, feel: &TopDownFeel) {
        let obstacles = obstacles.into();
        let way = if way.is_finite() {
            way.clamp_length_max(1.0)
        } else {
            Vec2::ZERO
        };
        self.facing = way.normalize_or(self.facing);
        let grip = if way == Vec2::ZERO {
            feel.braking
        } else {
            feel.acceleration
        };
        let mover = &mut self.mover;
        mover.velocity = mover.velocity.move_towards(way * feel.speed, grip * DT);
        mover.previous = mover.center;
        // What lies to its south is a wall like any other, and no floor to ride on.
        mover.on_ground = false;
        mover.follow_platforms(obstacles);
        self.round_corner(obstacles, way, feel);
        self.mover.move_by_velocity(obstacles, DT);
    }

    /// Walks sideways at its own speed, where that soon frees the way ahead.
    fn round_corner(&mut self, obstacles: Obstacles, way: Vec2, feel: &TopDownFeel) {
        /// With more of a sideways push than this, the player is steering round it already.
        const STRAIGHT: f32 = 0.4;
        let axis = if way.x.abs() > way.y.abs() { X } else { Y };
        let forward = way * Vec2::AXES[axis];
        let side = Vec2::AXES[1 - axis];
        if way.dot(side).abs() >= STRAIGHT * forward.length() {
            return;
        }
        let step = forward * feel.speed * DT;
        if let Some(place) =
            self.mover
                .way_round(obstacles, step, &[side, -side], feel.corner_nudge)
        {
            self.mover.center = self.mover.center.move_towards(place, step.length());
        }
    }
}
