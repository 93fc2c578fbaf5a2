//! Values that glide from one to another.

use super::color::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The shape of a glide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Overshoots and settles.
    Back,
}

impl Ease {
    /// How far along the glide is when a share `t` of its time has passed.
    pub fn at(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        let left = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::In => t * t * t,
            Self::Out => 1.0 - left * left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
        }
    }
}

/// What a [`Tween`] can glide: numbers, vectors, colours, and types of your own.
pub trait Tweened: Copy {
    /// What lies this share of the way to another. It can be a little past 1.
    fn partway(self, to: Self, share: f32) -> Self;
}

impl Tweened for f32 {
    fn partway(self, to: Self, share: f32) -> Self {
        self + (to - self) * share
    }
}

impl Tweened for Vec2 {
    fn partway(self, to: Self, share: f32) -> Self {
        self + (to - self) * share
    }
}

impl Tweened for Color {
    fn partway(self, to: Self, share: f32) -> Self {
        self.lerp(to, share)
    }
}

/// A number, vector or colour on its way from one value to another. The default rests at 0.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut fade = Tween::new(0.0, 10.0, 2.0, Ease::Linear);
/// fade.update(0.5);
/// assert_eq!(fade.value(), 2.5);
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tween<T = f32> {
    from: T,
    to: T,
    seconds: f32,
    age: f32,
    ease: Ease,
}

// Only for numbers, so that `Tween::default()` needs no type beside it.
impl Default for Tween {
    fn default() -> Self {
        Self::new(0.0, 0.0, 0.0, Ease::Linear)
    }
}

impl<T: Tweened> Tween<T> {
    /// A glide that starts now and takes this many seconds.
    pub fn new(from: T, to: T, seconds: f32, ease: Ease) -> Self {
        Self {
            from,
            to,
            seconds,
            age: 0.0,
            ease,
        }
    }

    /// Lets time pass.
    pub fn update(&mut self, dt: f32) {
        self.age = (self.age + dt).min(self.seconds);
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        if self.is_done() {
            self.to
        } else {
            self.from
                .partway(self.to, self.ease.at(self.age / self.seconds))
        }
    }

    /// Whether it has arrived.
    pub fn is_done(&self) -> bool {
        self.age >= self.seconds
    }
}
