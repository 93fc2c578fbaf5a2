//! How particles look and move.

use crate::{base::color::Color, draw::Sheet};
use glam::Vec2;
use std::{f32::consts::PI, ops::Range};

/// Up to eight values that a particle passes through, evenly spaced over its life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp<T> {
    pub(super) keys: [T; MAX_KEYS],
    pub(super) count: usize,
}

pub(crate) const MAX_KEYS: usize = 8;

impl<T: Copy> Ramp<T> {
    /// From birth to death. With none, or more than eight, the program doesn't compile.
    pub const fn new<const N: usize>(values: [T; N]) -> Self {
        const { assert!(N >= 1 && N <= MAX_KEYS, "a ramp has from 1 to 8 values") };
        Self::of(&values)
    }

    pub(crate) const fn of(values: &[T]) -> Self {
        let mut keys = [values[0]; MAX_KEYS];
        keys.split_at_mut(values.len()).0.copy_from_slice(values);
        Self {
            keys,
            count: values.len(),
        }
    }

    /// The two values that lie round this share of a life, and the share of the way between them.
    pub(super) fn around(&self, spent: f32) -> (T, T, f32) {
        let last = self.count - 1;
        let place = spent * last as f32;
        let index = (place as usize).min(last);
        (
            self.keys[index],
            self.keys[(index + 1).min(last)],
            place - index as f32,
        )
    }
}

/// How a burst of particles looks and moves. Start from [`Burst::DEFAULT`].
#[derive(Clone, Debug)]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// How many an [`Emitter`](crate::Emitter) makes a second.
    pub rate: f32,
    /// Frames that each plays through once. Without any, they are squares.
    pub sheet: Option<Sheet>,
    /// They start within this many pixels of the point.
    pub radius: f32,
    /// And within a rectangle of this size round it, as for rain.
    pub area: Vec2,
    /// Which way they fly, in radians clockwise from the right.
    pub direction: f32,
    /// How far off that they can be, either way. Pi is all round.
    pub spread: f32,
    /// Pixels a second.
    pub speed: Range<f32>,
    /// Added to the velocity of each, as that of the ship that they come from.
    pub base_velocity: Vec2,
    /// Seconds.
    pub life: Range<f32>,
    /// Pixels a second, each second.
    pub gravity: Vec2,
    /// How quickly they slow: after `1 / drag` seconds they have come half of their whole way.
    pub drag: f32,
    /// Their width in pixels at birth and at death.
    pub size: [f32; 2],
    /// Their colour at birth and at death.
    pub color: [Color; 2],
    /// Their width over their life, in place of `size`.
    pub size_ramp: Option<Ramp<f32>>,
    /// Their colour over their life, in place of `color`.
    pub color_ramp: Option<Ramp<Color>>,
    /// How far they are turned at birth, in radians clockwise.
    pub angle: Range<f32>,
    /// Radians a second.
    pub spin: Range<f32>,
    /// Whether they also turn with their way, so that their right side leads.
    pub faces_travel: bool,
    /// Each has a tail over its way of the last so many seconds.
    pub trail: f32,
    /// Whether they glow.
    pub additive: bool,
    /// How many layers above the canvas's own they are drawn.
    pub layer: i32,
}

impl Burst {
    pub(super) fn widths(&self) -> Ramp<f32> {
        self.size_ramp.unwrap_or(Ramp::new(self.size))
    }

    pub(super) fn colors(&self) -> Ramp<Color> {
        self.color_ramp.unwrap_or(Ramp::new(self.color))
    }

    /// White sparks in all directions.
    pub const DEFAULT: Self = Self {
        count: 12,
        rate: 60.0,
        sheet: None,
        radius: 0.0,
        area: Vec2::ZERO,
        direction: -PI / 2.0,
        spread: PI,
        speed: 30.0..90.0,
        base_velocity: Vec2::ZERO,
        life: 0.3..0.6,
        gravity: Vec2::ZERO,
        drag: 0.0,
        size: [3.0, 1.0],
        color: [Color::WHITE; 2],
        size_ramp: None,
        color_ramp: None,
        angle: 0.0..0.0,
        spin: 0.0..0.0,
        faces_travel: false,
        trail: 0.0,
        additive: false,
        layer: 0,
    };
}
