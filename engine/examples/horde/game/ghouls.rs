//! The horde: it rises from the floor, follows the flow field, and keeps its elbows out.

use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;

use super::{
    crypt::Crypt,
    plan::{self, AREA, Cell, Plan},
};

pub const HORDE_SIZE: usize = 5000;
/// Ghouls nearer than this push each other apart.
pub const SPACING: f32 = 10.0;
pub const RISING_TICKS: u8 = 30;
const RADIUS: f32 = 4.0;
const GREEN_SPEED: f32 = 30.0;
const RED_SPEED: f32 = 52.0;
const RED_CHANCE: f32 = 0.12;
const PUSH_SPEED: f32 = 70.0;
/// How soon one slows behind another. If none did, the rear would crush the front into a heap.
const PATIENCE: f32 = 3.0;
/// Caps the work for one ghoul, however tight the crush.
const MAX_NEIGHBORS: usize = 12;
/// None rises nearer to the hero than this, which keeps them out of the chapel.
const RISING_DISTANCE: f32 = 220.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ghoul {
    pub at: Vec2,
    pub previous: Vec2,
    pub is_red: bool,
    pub is_slain: bool,
    /// Ticks since it rose, up to `RISING_TICKS`.
    pub age: u8,
}

impl Ghoul {
    pub fn new(at: Vec2, is_red: bool) -> Self {
        Self {
            at,
            previous: at,
            is_red,
            is_slain: false,
            age: 0,
        }
    }

    pub fn rise(plan: &Plan, hero: Vec2, rng: &mut Rng) -> Self {
        loop {
            let cell = ivec2(rng.int(0..AREA.max.x), rng.int(0..AREA.max.y));
            let at = plan::center_of(cell) + rng.direction() * rng.range(0.0..RADIUS);
            if plan.get(cell) == Cell::Floor && at.distance(hero) > RISING_DISTANCE {
                return Self::new(at, rng.chance(RED_CHANCE));
            }
        }
    }

    pub fn step(&mut self, crypt: &Crypt, hero: Vec2) {
        self.previous = self.at;
        self.age = RISING_TICKS.min(self.age + 1);
        let stride = self.velocity(crypt, hero) * DT;
        self.at = crypt.paths.slide(self.at, stride, RADIUS);
    }

    fn velocity(&self, crypt: &Crypt, hero: Vec2) -> Vec2 {
        let mut way = crypt.paths.direction(self.at);
        if way == Vec2::ZERO {
            // It shares the hero's cell, or is walled off and goes to claw at the bricks.
            way = (hero - self.at).normalize_or_zero();
        }

        let mut push = Vec2::ZERO;
        let mut blockage = 0.0_f32;
        for (_, other) in crypt.crowd.within(self.at, SPACING).take(MAX_NEIGHBORS) {
            let away = self.at - other;
            let distance = away.length();
            if distance > 0.0 {
                let shove = away * (1.0 / distance - 1.0 / SPACING);
                push += shove;
                blockage = blockage.max(-shove.dot(way));
            }
        }

        let full_speed = if self.is_red { RED_SPEED } else { GREEN_SPEED };
        let speed = full_speed * (1.0 - blockage * PATIENCE).max(0.0);
        way * speed + push.clamp_length_max(1.0) * PUSH_SPEED
    }
}

/// One number that changes when any ghoul is anywhere else.
pub fn checksum(ghouls: &[Ghoul]) -> u32 {
    let mut sum = 0_u32;
    for ghoul in ghouls {
        sum = sum.wrapping_mul(31).wrapping_add(ghoul.at.x.to_bits());
        sum = sum.wrapping_mul(31).wrapping_add(ghoul.at.y.to_bits());
    }
    sum
}
