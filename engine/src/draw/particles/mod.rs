//! Particles. Each one's place is a formula of its age, so they cost nothing between frames.

mod burst;
mod draw;
mod swarm;

pub(crate) use burst::MAX_KEYS;
pub use burst::{Burst, Ramp};

use crate::base::{geometry::direction, rng::Rng};
use glam::Vec2;
use std::{f32::consts::TAU, ops::Range};

/// One call makes no more particles than this.
pub(crate) const MAX_AT_ONCE: u32 = 1_000_000;
/// So many that are made at once aren't stored: each is worked out from its number, on the GPU.
/// Fewer cost the CPU less than a draw call of their own would.
const MIN_SWARM: u32 = 1000;

#[derive(Clone, Copy)]
struct Particle {
    origin: Vec2,
    velocity: Vec2,
    /// One over its life.
    pace: f32,
}

fn within(range: &Range<f32>, share: f32) -> f32 {
    range.start + (range.end - range.start) * share
}

impl Particle {
    /// `unit` gives random numbers from 0 to 1. `swarm.wgsl` takes them in the same order.
    fn random(burst: &Burst, at: Vec2, mut unit: impl FnMut() -> f32) -> Self {
        let heading = burst.direction - burst.spread..burst.direction + burst.spread;
        let heading = Vec2::from_angle(within(&heading, unit()));
        let mut origin = at;
        if burst.radius > 0.0 {
            origin += direction(unit() * TAU) * unit().sqrt() * burst.radius;
        }
        if burst.area != Vec2::ZERO {
            origin += (Vec2::new(unit(), unit()) - 0.5) * burst.area;
        }
        let velocity = burst.base_velocity + heading * within(&burst.speed, unit());
        let pace = 1.0 / within(&burst.life, unit());
        Self {
            origin,
            velocity,
            pace,
        }
    }
}

#[derive(Clone)]
struct Group {
    burst: Burst,
    age: f32,
    /// Its particles start here, in `particles`.
    first: usize,
    /// Its particles are born one after another over this many seconds.
    spread: f32,
    /// They start along the way from the one point to the other.
    way: [Vec2; 2],
    /// How many particles were made before its own.
    made_before: u32,
}

impl Group {
    fn is_swarm(&self) -> bool {
        self.burst.count >= MIN_SWARM && self.burst.trail == 0.0
    }

    /// Its stored particles.
    fn range(&self) -> Range<usize> {
        let count = if self.is_swarm() { 0 } else { self.burst.count };
        self.first..self.first + count as usize
    }

    fn place_of(&self, index: u32) -> Vec2 {
        let [from, to] = self.way;
        from + (to - from) * ((index as f32 + 0.5) / self.burst.count as f32)
    }

    /// How long after the group the particle with this index in it is born.
    fn delay_of(&self, index: usize) -> f32 {
        self.spread * (index as f32 + 0.5) / self.burst.count as f32
    }
}

/// Makes particles all the time, with [`Particles::stream`]. When it moves, they are spread evenly
/// along its way.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut particles = Particles::default();
/// let mut exhaust = Emitter::default();
/// for tick in 0..6 {
///     let ship = vec2(tick as f32 * 4.0, 50.0);
///     particles.stream(&mut exhaust, &Burst { rate: 105.0, ..Burst::DEFAULT }, ship, DT);
///     particles.update(DT);
/// }
/// assert_eq!(particles.count(), 10);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Emitter {
    /// Where it last was, and after how many updates of the particles.
    latest: Option<(Vec2, u64)>,
    /// The part of a particle that was due, and not made.
    owed: f32,
}

/// Live particles, with a random generator of their own, so that they never change a run.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut particles = Particles::default();
/// particles.emit(&Burst { count: 40, additive: true, ..Burst::DEFAULT }, vec2(80.0, 60.0));
/// particles.update(1.0 / 60.0);
/// assert_eq!(particles.count(), 40);
/// ```
#[derive(Clone, Default)]
pub struct Particles {
    groups: Vec<Group>,
    particles: Vec<Particle>,
    rng: Rng,
    last_dt: f32,
    updates: u64,
    made: u32,
}

impl Particles {
    /// Starts a burst at a point, of a million particles at most.
    pub fn emit(&mut self, burst: &Burst, at: Vec2) {
        self.add(burst, burst.count, 0.0, [at; 2]);
    }

    /// Makes as many particles as the burst's `rate` gives in this time. Call it on each tick on
    /// which the emitter runs, before [`update`](Self::update).
    pub fn stream(&mut self, emitter: &mut Emitter, burst: &Burst, at: Vec2, dt: f32) {
        // After a pause it starts where it is now.
        let is_running = |&(_, updates): &(Vec2, u64)| updates + 1 >= self.updates;
        let (from, _) = emitter.latest.filter(is_running).unwrap_or((at, 0));
        emitter.latest = Some((at, self.updates));
        let due = emitter.owed + (burst.rate * dt).max(0.0).min(MAX_AT_ONCE as f32);
        emitter.owed = due.fract();
        self.add(burst, due as u32, dt, [from, at]);
    }

    fn add(&mut self, burst: &Burst, count: u32, spread: f32, way: [Vec2; 2]) {
        let count = count.min(MAX_AT_ONCE);
        if count == 0 {
            return;
        }
        let group = Group {
            burst: Burst {
                count,
                ..burst.clone()
            },
            age: 0.0,
            first: self.particles.len(),
            spread,
            way,
            made_before: self.made,
        };
        self.made = self.made.wrapping_add(count);
        if !group.is_swarm() {
            let born = |index| Particle::random(burst, group.place_of(index), || self.rng.unit());
            self.particles.extend((0..count).map(born));
        }
        self.groups.push(group);
    }

    /// Lets time pass.
    pub fn update(&mut self, dt: f32) {
        self.last_dt = dt;
        self.updates += 1;
        self.groups.retain_mut(|group| {
            group.age += dt;
            group.age - group.spread < group.burst.life.end.max(group.burst.life.start)
        });
        // Close the gaps only once they are half of the room, so that it costs little a tick.
        let in_use: usize = self.groups.iter().map(|group| group.range().len()).sum();
        if in_use * 2 <= self.particles.len() {
            let mut end = 0;
            for group in &mut self.groups {
                self.particles.copy_within(group.range(), end);
                group.first = end;
                end = group.range().end;
            }
            self.particles.truncate(end);
        }
    }

    /// How many are alive. It looks at each of them.
    pub fn count(&self) -> usize {
        let mut alive = 0;
        for group in &self.groups {
            let stored = self.particles[group.range()].iter().copied();
            for (index, particle) in stored.chain(group.swarm()).enumerate() {
                alive += usize::from((group.age - group.delay_of(index)) * particle.pace < 1.0);
            }
        }
        alive
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.groups.clear();
        self.particles.clear();
    }
}
