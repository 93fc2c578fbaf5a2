//! Large groups of particles, which are formulas of their numbers and take no memory.

use super::{Group, MAX_KEYS, Particle, draw::Frames};
use crate::draw::canvas::instance::Texel;
use bytemuck::cast;

/// A particle takes at most this many random numbers.
const ROLLS: u32 = 8;

/// From 0 to 1, as `roll` in `swarm.wgsl` gives it.
fn roll(number: u32) -> f32 {
    let mut bits = number.wrapping_add(0x9e37_79b9);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
}

impl Group {
    /// Its particles, if they aren't stored.
    pub(super) fn swarm(&self) -> impl Iterator<Item = Particle> {
        let count = if self.is_swarm() { self.burst.count } else { 0 };
        (0..count).map(|index| {
            let mut number = self.made_before.wrapping_add(index).wrapping_mul(ROLLS);
            Particle::random(&self.burst, self.place_of(index), || {
                number = number.wrapping_add(1);
                roll(number)
            })
        })
    }

    /// What `swarm.wgsl` reads.
    pub(super) fn recipe(&self, age: f32) -> [Texel; 12] {
        let burst = &self.burst;
        let widths = burst.widths();
        let colors = burst.colors();
        let frames = Frames::of(burst);
        let [first_widths, last_widths] = cast::<[f32; MAX_KEYS], _>(widths.keys);
        let [first_colors, last_colors] = cast(colors.keys);
        [
            cast([
                age,
                self.spread,
                burst.count as f32,
                frames.sheet.count() as f32,
            ]),
            [
                self.made_before,
                burst.faces_travel.into(),
                widths.count as u32,
                colors.count as u32,
            ],
            cast(self.way),
            cast([burst.direction, burst.spread, burst.radius, burst.drag]),
            cast([burst.area, burst.base_velocity]),
            cast([
                burst.speed.start,
                burst.speed.end,
                burst.life.start,
                burst.life.end,
            ]),
            cast([burst.gravity, frames.shape]),
            cast([
                burst.angle.start,
                burst.angle.end,
                burst.spin.start,
                burst.spin.end,
            ]),
            first_widths,
            last_widths,
            first_colors,
            last_colors,
        ]
    }
}
