//! A ready-made character that runs and jumps. It reads top to bottom, in the order in which things happen.

use super::{Mover, Obstacles};
use crate::{
    base::{
        clock::{DT, ticks},
        geometry::approach,
    },
    input::{PlayerInput, PressBuffer},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Ticks for which one-way platforms let it through, once it drops.
const DROP_TICKS: u32 = 5;
/// A short way, as a share of a cell.
const A_LITTLE: f32 = 0.1;

/// How a [`Platformer`] moves, in pixels and seconds. It can be a [tuning](crate::Assets::tuning) table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlatformerFeel {
    /// Its speed at a full run.
    pub run_speed: f32,
    /// How fast it gains and loses that speed on the ground.
    pub acceleration: f32,
    /// The same in the air.
    pub air_acceleration: f32,
    /// How fast it gains speed downwards.
    pub gravity: f32,
    /// The height of a jump that is held.
    pub jump_height: f32,
    /// How much further it rises at most once the button is let go.
    pub hop_height: f32,
    /// Below this vertical speed, a held jump is at its top.
    pub apex_speed: f32,
    /// The share of gravity there, which gives time to aim.
    pub apex_gravity: f32,
    /// It falls no faster than this.
    pub fall_speed: f32,
    /// A jump still works this long after it runs off a ledge.
    pub coyote_time: f32,
    /// A press this long before it lands still jumps.
    pub jump_buffer: f32,
    /// It slips this far round a ceiling's corner, or onto a ledge that it nearly made.
    pub corner_nudge: f32,
}

impl PlatformerFeel {
    /// For tiles of 16 pixels: a jump clears three of them.
    pub const DEFAULT: Self = Self {
        run_speed: 120.0,
        acceleration: 1400.0,
        air_acceleration: 900.0,
        gravity: 1000.0,
        jump_height: 54.0,
        hop_height: 10.0,
        apex_speed: 40.0,
        apex_gravity: 0.5,
        fall_speed: 340.0,
        coyote_time: 0.1,
        jump_buffer: 0.12,
        corner_nudge: 4.0,
    };

    fn speed_to_rise(&self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt()
    }
}

impl Default for PlatformerFeel {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a player or a bot asks of a [`Platformer`] on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformerInput {
    /// From -1, left, to 1, right.
    pub run: f32,
    /// Whether jump went down on this tick.
    pub jump_pressed: bool,
    /// Whether it is down.
    pub jump_held: bool,
    /// Whether to drop through a one-way platform.
    pub drop_pressed: bool,
}

impl PlatformerInput {
    /// From `left`, `right`, `down` and this action, of `&ctx.input` or of one player.
    #[track_caller]
    pub fn read<'i>(input: impl Into<PlayerInput<'i>>, jump: &str) -> Self {
        let input = input.into();
        Self {
            run: input.axis("left", "right"),
            jump_pressed: input.pressed(jump),
            jump_held: input.held(jump),
            drop_pressed: input.pressed("down") || (input.held("down") && input.pressed(jump)),
        }
    }
}

/// A character that runs and jumps, and forgives a press that is a little early or late.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn update(hero: &mut Platformer, terrain: &Terrain, ctx: &Context) {
///     hero.step(terrain, PlatformerInput::read(&ctx.input, "up"), &PlatformerFeel::DEFAULT);
///     if hero.jumped { /* play a sound */ }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platformer {
    /// Its box. Set the velocity between steps for a dash or a knock.
    pub mover: Mover,
    /// -1 for left, 1 for right.
    pub facing: f32,
    /// Whether it jumped on the latest step.
    pub jumped: bool,
    /// The speed at which it landed on the latest step.
    pub landed: Option<f32>,
    /// Ticks that are left in which it can jump, and in which it drops.
    coyote: u32,
    dropping: u32,
    early_jump: PressBuffer,
    /// Whether letting go of jump still cuts its rise short.
    can_cut: bool,
}

impl Default for Platformer {
    /// One of no size at the origin, so that a [`Save`](crate::Save) that holds it can derive its own.
    fn default() -> Self {
        Self::new(Vec2::ZERO, Vec2::ZERO)
    }
}

impl Platformer {
    /// One at rest, with its middle here.
    pub fn new(center: Vec2, size: Vec2) -> Self {
        Self {
            mover: Mover::new(center, size),
            facing: 1.0,
            jumped: false,
            landed: None,
            coyote: 0,
            dropping: 0,
            early_jump: PressBuffer::default(),
            can_cut: false,
        }
    }

    /// Throws it up this high, whatever is pressed, as a spring or a stomped enemy does.
    pub fn bounce(&mut self, height: f32, feel: &PlatformerFeel) {
        self.mover.velocity.y = -feel.speed_to_rise(height);
        self.can_cut = false;
        self.coyote = 0;
    }

    /// Advances by one tick.
    pub fn step<'o>(
        &mut self,
        obstacles: impl Into<Obstacles<'o>>,
        input: PlatformerInput,
        feel: &PlatformerFeel,
    ) {
        let obstacles = obstacles.into();
        let was_on_ground = self.mover.on_ground;
        self.mover.previous = self.mover.center;
        self.mover.follow_platforms(obstacles);
        self.run(input.run, feel);
        self.fall(input.jump_held, feel);
        self.count_down(input.jump_pressed, feel);
        self.drop_through(input.drop_pressed, obstacles);
        self.jump(feel);
        self.round_corners(obstacles, feel);
        let speed = self.mover.velocity.y;
        self.mover.move_by_velocity(obstacles, DT);
        self.landed = (self.mover.on_ground && !was_on_ground).then_some(speed);
    }

    fn run(&mut self, run: f32, feel: &PlatformerFeel) {
        let grip = if self.mover.on_ground {
            feel.acceleration
        } else {
            feel.air_acceleration
        };
        self.mover.velocity.x = approach(self.mover.velocity.x, run * feel.run_speed, grip * DT);
        if run != 0.0 {
            self.facing = run.signum();
        }
    }

    fn fall(&mut self, jump_held: bool, feel: &PlatformerFeel) {
        let velocity = &mut self.mover.velocity;
        if self.can_cut && !jump_held {
            velocity.y = velocity.y.max(-feel.speed_to_rise(feel.hop_height));
        }
        let is_at_apex = self.can_cut && jump_held && velocity.y.abs() < feel.apex_speed;
        let gravity = feel.gravity * if is_at_apex { feel.apex_gravity } else { 1.0 };
        velocity.y = (velocity.y + gravity * DT).min(feel.fall_speed);
    }

    /// Runs the timers that forgive a jump pressed a little late or a little early.
    fn count_down(&mut self, jump_pressed: bool, feel: &PlatformerFeel) {
        // One that was just thrown off the ground has no ledge to jump from.
        if self.mover.on_ground && self.mover.velocity.y >= 0.0 {
            self.can_cut = false;
            self.coyote = ticks(feel.coyote_time) + 1;
        } else {
            self.coyote = self.coyote.saturating_sub(1);
        }
        self.early_jump.update(jump_pressed, feel.jump_buffer);
        self.dropping = self.dropping.saturating_sub(1);
    }

    fn drop_through(&mut self, is_asked: bool, obstacles: Obstacles) {
        if self.mover.on_ground && is_asked {
            let mut probe = self.mover;
            probe.drops_through = true;
            let is_on_one_way =
                probe.shift_among(obstacles, Vec2::Y * A_LITTLE * probe.scale(obstacles));
            if is_on_one_way {
                // It must outrun a platform that is on its way down.
                let carried = self.mover.center.y - self.mover.previous.y;
                self.mover.velocity.y += carried.max(0.0) / DT;
                self.dropping = DROP_TICKS;
                self.coyote = 0;
                self.early_jump.take();
            }
        }
        self.mover.drops_through = self.dropping > 0;
    }

    fn jump(&mut self, feel: &PlatformerFeel) {
        self.jumped = self.coyote > 0 && self.early_jump.take();
        if self.jumped {
            self.bounce(feel.jump_height, feel);
            self.can_cut = true;
        }
    }

    /// Slips past a ceiling's corner on the way up, and onto a ledge that it nearly made.
    fn round_corners(&mut self, obstacles: Obstacles, feel: &PlatformerFeel) {
        let mover = &mut self.mover;
        let step = mover.velocity * DT;
        let is_rising_fast = step.y <= -A_LITTLE * mover.scale(obstacles);
        let mut nudge = |ahead, ways: &[Vec2]| {
            if let Some(place) = mover.way_round(obstacles, ahead, ways, feel.corner_nudge) {
                mover.center = place;
            }
        };
        if step.y < 0.0 {
            // Never against the way that it is running.
            let right = if step.x >= 0.0 { Vec2::X } else { Vec2::ZERO };
            let left = if step.x <= 0.0 {
                Vec2::NEG_X
            } else {
                Vec2::ZERO
            };
            nudge(step.with_x(0.0), &[right, left]);
        }
        if !is_rising_fast {
            nudge(step.with_y(0.0), &[Vec2::NEG_Y]);
        }
    }
}
