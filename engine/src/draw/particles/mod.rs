//! Particles. Each one's place is a formula of its age, so they cost nothing between frames.

mod burst;
mod draw;

pub(crate) use burst::MAX_KEYS;
pub use burst::{Burst, Ramp};

use crate::base::rng::Rng;
use glam::Vec2;
use std::ops::Range;

/// One call makes no more particles than this.
pub(crate) const MAX_AT_ONCE: u32 = 1_000_000;

#[derive(Clone, Copy)]
struct Particle {
    origin: Vec2,
    velocity: Vec2,
    /// One over its life.
    pace: f32,
}

impl Particle {
    fn random(burst: &Burst, at: Vec2, rng: &mut Rng) -> Self {
        let heading = Vec2::from_angle(rng.jitter(burst.direction, burst.spread));
        let mut origin = at;
        if burst.radius > 0.0 {
            origin += rng.direction() * rng.unit().sqrt() * burst.radius;
        }
        if burst.area != Vec2::ZERO {
            origin += (Vec2::new(rng.unit(), rng.unit()) - 0.5) * burst.area;
        }
        let velocity = burst.base_velocity + heading * rng.range(burst.speed.clone());
        let pace = 1.0 / rng.range(burst.life.clone());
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
    /// How many particles were made before its own.
    made_before: u32,
}

impl Group {
    fn range(&self) -> Range<usize> {
        self.first..self.first + self.burst.count as usize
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
        self.add(burst, burst.count, 0.0, |_| at);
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
        let count = due.floor();
        self.add(burst, count as u32, dt, |index| {
            from.lerp(at, (index as f32 + 0.5) / count)
        });
    }

    fn add(&mut self, burst: &Burst, count: u32, spread: f32, place_of: impl Fn(u32) -> Vec2) {
        let count = count.min(MAX_AT_ONCE);
        if count == 0 {
            return;
        }
        self.groups.push(Group {
            burst: Burst {
                count,
                ..burst.clone()
            },
            age: 0.0,
            first: self.particles.len(),
            spread,
            made_before: self.made,
        });
        self.made = self.made.wrapping_add(count);
        let rng = &mut self.rng;
        self.particles
            .extend((0..count).map(|index| Particle::random(burst, place_of(index), rng)));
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

    /// How many are alive.
    pub fn count(&self) -> usize {
        let mut alive = 0;
        for group in &self.groups {
            for (index, particle) in self.particles[group.range()].iter().enumerate() {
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
