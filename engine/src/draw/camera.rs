//! A view into the world that follows, keeps to bounds, zooms, turns and shakes.

use crate::base::{
    clock::DT,
    geometry::{Rect, direction},
    rng::Rng,
};
use glam::{BVec2, Vec2};
use std::{
    f32::consts::{PI, TAU},
    sync::OnceLock,
};

/// How much of a shake is left after a tick.
const SHAKE_DECAY: f32 = 0.86;
/// A shake of fewer pixels is over.
const MIN_SHAKE: f32 = 0.3;

/// It keeps pace with its target while their speeds differ by less than this share.
const PACE_TOLERANCE: f32 = 0.1;

/// What a frame shows of a camera.
pub(super) struct Shown {
    pub center: Vec2,
    pub angle: f32,
    /// What it follows.
    pub target: Vec2,
    /// The axes on which it moves as that does.
    pub keeps_pace: BVec2,
}

/// A view into the world. Call [`follow`](Self::follow) once a tick, and draw through
/// [`Canvas::camera`](crate::Canvas::camera).
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut camera = Camera::new(vec2(320.0, 180.0));
/// camera.bounds = Some(Rect::new(0.0, 0.0, 1000.0, 1000.0));
/// camera.jump_to(Vec2::ZERO);
/// assert_eq!(camera.to_world(Vec2::ZERO), Vec2::ZERO);
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// The screen's size in pixels. Keep it at `ctx.screen` if the game has no logical resolution.
    pub screen: Vec2,
    /// Screen pixels for each pixel of the world.
    pub zoom: f32,
    /// How far it is turned, in radians clockwise. The world seems to turn the other way.
    pub angle: f32,
    /// The view stays inside this. A smaller world is centred.
    pub bounds: Option<Rect>,
    /// About how many seconds it trails its target by, on each axis.
    pub lag: Vec2,
    /// The target moves this far from the middle before the camera does.
    pub slack: Vec2,
    center: Vec2,
    previous: Vec2,
    /// What it followed on the tick before the latest, and on the latest.
    targets: [Vec2; 2],
    /// Its angle at those two calls of `follow`.
    angles: [f32; 2],
    shake: f32,
    shake_offset: Vec2,
    /// Whether `follow` is playing the shake out.
    is_followed: bool,
    /// The tick at which it was first drawn after the latest `follow` or `shake`.
    drawn_at: OnceLock<u64>,
    rng: Rng,
}

impl Camera {
    /// A camera for a screen of this size, with the world's origin at the top left.
    pub fn new(screen: Vec2) -> Self {
        Self {
            screen,
            zoom: 1.0,
            angle: 0.0,
            targets: [Vec2::ZERO; 2],
            angles: [0.0; 2],
            bounds: None,
            lag: Vec2::splat(0.12),
            slack: Vec2::ZERO,
            center: screen / 2.0,
            previous: screen / 2.0,
            shake: 0.0,
            shake_offset: Vec2::ZERO,
            is_followed: false,
            drawn_at: OnceLock::new(),
            rng: Rng::default(),
        }
    }

    /// Moves towards the target by one tick's worth, and lets a shake die down.
    pub fn follow(&mut self, target: Vec2) {
        let away = target - self.center;
        let beyond_slack = away - away.min(self.slack).max(-self.slack);
        let share = self.lag.map(|lag| 1.0 - libm::expf(-DT / lag.max(0.0)));
        self.previous = self.center;
        self.targets = [self.targets[1], target];
        self.angles = [self.angles[1], self.angle];
        self.move_to(self.center + beyond_slack * share);
        self.shake = if self.shake > MIN_SHAKE {
            self.shake * SHAKE_DECAY
        } else {
            0.0
        };
        self.shake_offset = self.rng.direction() * self.shake;
        self.is_followed = true;
        self.drawn_at = OnceLock::new();
    }

    /// Looks at a point at once.
    pub fn jump_to(&mut self, center: Vec2) {
        self.move_to(center);
        self.previous = self.center;
        self.angles = [self.angle; 2];
    }

    fn move_to(&mut self, center: Vec2) {
        if !center.is_finite() {
            return;
        }
        self.center = center;
        if let Some(bounds) = self.bounds {
            let play = (bounds.size() - self.extent()).max(Vec2::ZERO) / 2.0;
            self.center = center
                .max(bounds.center() - play)
                .min(bounds.center() + play);
        }
    }

    /// Shakes the picture by this many screen pixels at first, times the player's shake setting.
    /// It dies down by itself, and is never larger than the screen.
    pub fn shake(&mut self, pixels: f32) {
        if pixels.is_nan() {
            return;
        }
        if self.drawn_at.take().is_some() {
            // An earlier shake that only drawing has played out is no longer as strong as this says.
            if !self.is_followed {
                self.shake = 0.0;
            }
            self.is_followed = false;
        }
        self.shake = self.shake.max(pixels.min(self.screen.max_element()));
    }

    /// The point of the world in the middle of the screen. Shaking doesn't change it.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// A rectangle that holds the part of the world that is on screen.
    pub fn visible(&self) -> Rect {
        Rect::centered(self.center, self.extent())
    }

    fn extent(&self) -> Vec2 {
        let heading = direction(self.angle).abs();
        (heading * self.screen.x + heading.perp().abs() * self.screen.y) / self.zoom
    }

    /// The point of the world under a point of the screen, such as the pointer.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.center + direction(self.angle).rotate(on_screen - self.screen / 2.0) / self.zoom
    }

    /// The point of the screen over a point of the world.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        direction(-self.angle).rotate(in_world - self.center) * self.zoom + self.screen / 2.0
    }

    pub(super) fn shown(&self, between: f32, tick: u64, shake_strength: f32) -> Shown {
        let step = self.center - self.previous;
        let [previous_target, target] = self.targets;
        let target_step = target - previous_target;
        let shake = self.shake_offset_at(tick) * shake_strength / self.zoom;
        Shown {
            center: self.previous + step * between + shake,
            angle: self.angle_at(between),
            target: previous_target + target_step * between,
            keeps_pace: (target_step - step)
                .abs()
                .cmplt(step.abs() * PACE_TOLERANCE),
        }
    }

    /// Between two ticks it has made only a part of its latest turn, the short way round.
    fn angle_at(&self, between: f32) -> f32 {
        let [earlier, latest] = self.angles;
        let turn = (latest - earlier + PI).rem_euclid(TAU) - PI;
        if earlier == latest {
            self.angle
        } else {
            self.angle - turn * (1.0 - between)
        }
    }

    /// A camera that isn't followed is told of no ticks, so then drawing counts them.
    fn shake_offset_at(&self, tick: u64) -> Vec2 {
        let ticks_alone = tick.saturating_sub(*self.drawn_at.get_or_init(|| tick));
        if self.is_followed && ticks_alone == 0 {
            return self.shake_offset;
        }
        let pixels = self.shake * SHAKE_DECAY.powf(ticks_alone as f32);
        if pixels > MIN_SHAKE {
            Rng::new(tick).direction() * pixels
        } else {
            Vec2::ZERO
        }
    }
}
