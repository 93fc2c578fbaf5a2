//! Seeded random numbers that are the same on every platform and in every release.

use crate::base::geometry::direction;
use glam::Vec2;
use rand_pcg::{Pcg32, rand_core::Rng as _};
use serde::{Deserialize, Serialize};
use std::{f32::consts::TAU, ops::Range};

/// A seeded random generator.
///
/// Give the simulation and the effects one each, so that effects never change a run.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut rng = Rng::new(7);
/// assert!((1..7).contains(&rng.int(1..7)));
/// assert_eq!(Rng::new(7).unit(), Rng::new(7).unit());
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Default for Rng {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Rng {
    /// A generator that starts from this seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated generators for a seed, such as one a level.
    pub fn stream(seed: u64, stream: u64) -> Self {
        // PCG's streams are correlated when their states are, so scramble the state as well.
        let state = Pcg32::new(seed, 0).next_u64() ^ Pcg32::new(stream, 1).next_u64();
        Self(Pcg32::new(state, stream))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        // As many bits as an `f32` holds exactly.
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.bits() >> (u32::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// A number between the ends of the range.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// A whole number in the range, or its start if it is empty.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(0) as u128;
        // The random bits are a fraction of 2^64, and this is that share of the count.
        let offset = (u128::from(self.0.next_u64()) * count) >> u64::BITS;
        range.start.wrapping_add(offset as i32)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// `value`, off by at most `spread` either way.
    pub fn jitter(&mut self, value: f32, spread: f32) -> f32 {
        self.range(value - spread..value + spread)
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        direction(self.unit() * TAU)
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.int(0..items.len() as i32) as usize)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.int(0..last as i32 + 1) as usize);
        }
    }
}
