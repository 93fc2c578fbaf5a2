//! Particles. Each one's place is a formula of its age, so they cost nothing between frames.

use super::{Canvas, Sheet, Sprite};
use crate::base::{color::Color, rng::Rng};
use glam::Vec2;
use std::{f32::consts::PI, ops::Range};

/// How a burst of particles looks and moves. Start from [`Burst::DEFAULT`].
#[derive(Clone, Debug)]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// Frames that each plays through once. Without any, they are squares.
    pub sheet: Option<Sheet>,
    /// They start within this many pixels of the point.
    pub radius: f32,
    /// Which way they fly, in radians clockwise from the right.
    pub direction: f32,
    /// How far off that they can be, either way. Pi is all round.
    pub spread: f32,
    /// Pixels a second.
    pub speed: Range<f32>,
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
    /// Whether they glow.
    pub additive: bool,
    /// How many layers above the canvas's own they are drawn.
    pub layer: i32,
}

impl Burst {
    /// White sparks in all directions.
    pub const DEFAULT: Self = Self {
        count: 12,
        sheet: None,
        radius: 0.0,
        direction: -PI / 2.0,
        spread: PI,
        speed: 30.0..90.0,
        life: 0.3..0.6,
        gravity: Vec2::ZERO,
        drag: 0.0,
        size: [3.0, 1.0],
        color: [Color::WHITE; 2],
        additive: false,
        layer: 0,
    };
}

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
        let velocity = heading * rng.range(burst.speed.clone());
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
}

impl Group {
    fn range(&self) -> Range<usize> {
        self.first..self.first + self.burst.count as usize
    }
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
}

impl Particles {
    /// Starts a burst at a point.
    pub fn emit(&mut self, burst: &Burst, at: Vec2) {
        self.groups.push(Group {
            burst: burst.clone(),
            age: 0.0,
            first: self.particles.len(),
        });
        let rng = &mut self.rng;
        self.particles
            .extend((0..burst.count).map(|_| Particle::random(burst, at, rng)));
    }

    /// Lets time pass.
    pub fn update(&mut self, dt: f32) {
        self.last_dt = dt;
        self.groups.retain_mut(|group| {
            group.age += dt;
            group.age < group.burst.life.end.max(group.burst.life.start)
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
            let members = self.particles[group.range()].iter();
            alive += members.filter(|one| group.age * one.pace < 1.0).count();
        }
        alive
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.groups.clear();
        self.particles.clear();
    }
}

impl Canvas<'_> {
    /// Draws particles, each burst on its own layer and in the ordinary order.
    pub fn particles(&mut self, particles: &Particles) {
        let behind = (1.0 - self.between()) * particles.last_dt;
        for group in &particles.groups {
            let age = (group.age - behind).max(0.0);
            let members = &particles.particles[group.range()];
            draw_burst(
                self.layer(self.current_layer().saturating_add(group.burst.layer)),
                &group.burst,
                members,
                age,
            );
        }
    }
}

fn draw_burst(mut canvas: Canvas, burst: &Burst, particles: &[Particle], age: f32) {
    let travel = age / (1.0 + burst.drag * age);
    let fall = burst.gravity * (0.5 * age * age);
    let [first_width, last_width] = burst.size;
    let [first_color, last_color] = burst.color;
    let sheet = burst.sheet.unwrap_or(Sheet::from(Sprite::WHITE));
    let frame_size = sheet.frame(0).size();
    let shape = frame_size / frame_size.x;
    for particle in particles {
        let spent = age * particle.pace;
        if spent < 1.0 {
            let frame = sheet.frame((spent * sheet.count() as f32) as u32);
            let at = particle.origin + particle.velocity * travel + fall;
            let width = first_width + (last_width - first_width) * spent;
            let mut draw = canvas.sprite(frame, at);
            draw.size(shape * width)
                .tint(first_color.lerp(last_color, spent));
            if burst.additive {
                draw.additive();
            }
        }
    }
}
