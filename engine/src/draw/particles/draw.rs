//! Draws particles, and their trails.

use super::{Burst, Group, Particle, Particles, within};
use crate::{
    base::color::Color,
    draw::{Canvas, Sheet, Sprite, Vertex},
};
use glam::Vec2;

/// A trail is a strip of this many rows of three vertices: one on its way, and one to either side.
const TRAIL_ROWS: usize = 7;
const TRAIL_INDICES: [u32; (TRAIL_ROWS - 1) * 12] = {
    let between_two_rows = [0, 1, 3, 3, 1, 4, 1, 2, 4, 4, 2, 5];
    let mut indices = [0; _];
    let mut index = 0;
    while index < indices.len() {
        indices[index] = between_two_rows[index % 12] + index as u32 / 12 * 3;
        index += 1;
    }
    indices
};

impl Canvas<'_> {
    /// Draws particles in the ordinary order, each burst `layer` layers above this canvas's.
    pub fn particles(&mut self, particles: &Particles) {
        let behind = (1.0 - self.between()) * particles.last_dt;
        for group in &particles.groups {
            let age = (group.age - behind).max(0.0);
            let members = &particles.particles[group.range()];
            let canvas = self.layer(self.current_layer().saturating_add(group.burst.layer));
            if group.is_swarm() {
                draw_swarm(canvas, group, age);
            } else if is_plain(group) {
                draw_plain(canvas, &group.burst, members, age);
            } else {
                draw_any(canvas, group, members.iter().copied(), age);
            }
        }
    }
}

fn draw_swarm(mut canvas: Canvas, group: &Group, age: f32) {
    let burst = &group.burst;
    let frames = Frames::of(burst);
    if !canvas.can_swarm(frames.sheet) {
        return draw_any(canvas, group, group.swarm(), age);
    }
    let widths = burst.widths();
    let (width, ..) = widths.around(age / burst.life.start.max(burst.life.end));
    let area_of_each = (frames.shape * width).element_product();
    canvas.swarm(
        &group.recipe(age),
        frames.sheet,
        burst.additive,
        burst.count,
        area_of_each,
    );
}

fn is_plain(Group { burst, spread, .. }: &Group) -> bool {
    let turns = burst.faces_travel || burst.angle != (0.0..0.0) || burst.spin != (0.0..0.0);
    let has_ramps = burst.size_ramp.is_some() || burst.color_ramp.is_some();
    *spread == 0.0 && burst.trail == 0.0 && !turns && !has_ramps
}

/// How far a burst's particles have come at some age.
#[derive(Clone, Copy)]
struct Progress {
    /// In seconds at their first speed.
    travel: f32,
    fall: Vec2,
}

impl Progress {
    fn at(burst: &Burst, age: f32) -> Self {
        Self {
            travel: age / (1.0 + burst.drag * age),
            fall: burst.gravity * (0.5 * age * age),
        }
    }

    fn place(self, particle: &Particle) -> Vec2 {
        particle.origin + particle.velocity * self.travel + self.fall
    }
}

fn velocity_at(burst: &Burst, particle: &Particle, age: f32) -> Vec2 {
    particle.velocity / (1.0 + burst.drag * age).powi(2) + burst.gravity * age
}

/// A burst's frames, and their size at a width of 1.
#[derive(Clone, Copy)]
pub(super) struct Frames {
    pub sheet: Sheet,
    pub shape: Vec2,
}

impl Frames {
    pub fn of(burst: &Burst) -> Self {
        let sheet = burst.sheet.unwrap_or(Sheet::from(Sprite::WHITE));
        let size = sheet.frame(0).size();
        Self {
            sheet,
            shape: size / size.x,
        }
    }

    fn at(self, spent: f32) -> Sprite {
        self.sheet.frame((spent * self.sheet.count() as f32) as u32)
    }
}

/// Most bursts need only this, which works their progress out once for all.
fn draw_plain(mut canvas: Canvas, burst: &Burst, particles: &[Particle], age: f32) {
    let progress = Progress::at(burst, age);
    let [first_width, last_width] = burst.size;
    let [first_color, last_color] = burst.color;
    let frames = Frames::of(burst);
    for particle in particles {
        let spent = age * particle.pace;
        if spent < 1.0 {
            let width = first_width + (last_width - first_width) * spent;
            let mut draw = canvas.sprite(frames.at(spent), progress.place(particle));
            draw.size(frames.shape * width)
                .tint(first_color.lerp(last_color, spent));
            if burst.additive {
                draw.additive();
            }
        }
    }
}

/// A particle's angle at birth and its spin. They are made from its index, and so take no memory.
fn angle_and_spin(group: &Group, index: usize) -> (f32, f32) {
    // Steps of these shares of the whole spread any number of particles evenly over both ranges.
    const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];
    let number = group.made_before.wrapping_add(index as u32);
    let [angle, spin] = STEPS.map(|step| number.wrapping_mul(step) as f32 / u32::MAX as f32);
    (
        within(&group.burst.angle, angle),
        within(&group.burst.spin, spin),
    )
}

fn draw_any(
    mut canvas: Canvas,
    group: &Group,
    particles: impl Iterator<Item = Particle>,
    group_age: f32,
) {
    let burst = &group.burst;
    let widths = burst.widths();
    let colors = burst.colors();
    let frames = Frames::of(burst);
    for (index, particle) in particles.enumerate() {
        let particle = &particle;
        let age = group_age - group.delay_of(index);
        let spent = age * particle.pace;
        if !(0.0..1.0).contains(&spent) {
            continue;
        }
        let (earlier, later, share) = widths.around(spent);
        let width = earlier + (later - earlier) * share;
        let (earlier, later, share) = colors.around(spent);
        let color = earlier.lerp(later, share);
        if burst.trail > 0.0 {
            draw_trail(&mut canvas, burst, particle, age, width, color);
        }
        let (first_angle, spin) = angle_and_spin(group, index);
        let mut angle = first_angle + spin * age;
        if burst.faces_travel {
            angle += velocity_at(burst, particle, age).to_angle();
        }
        let mut draw = canvas.sprite(frames.at(spent), Progress::at(burst, age).place(particle));
        draw.size(frames.shape * width).rotate(angle).tint(color);
        if burst.additive {
            draw.additive();
        }
    }
}

/// It narrows and fades to nothing. Smooth, it is twice as wide and fades to its sides too.
fn draw_trail(
    canvas: &mut Canvas,
    burst: &Burst,
    particle: &Particle,
    age: f32,
    width: f32,
    color: Color,
) {
    let is_soft = canvas.has_soft_edges();
    let mut rows = [[Vertex::default(); 3]; TRAIL_ROWS];
    for (number, row) in rows.iter_mut().enumerate() {
        let back = number as f32 / (TRAIL_ROWS - 1) as f32;
        let age = age - burst.trail.min(age) * back;
        let middle = Vertex::colored(
            Progress::at(burst, age).place(particle),
            color.faded(1.0 - back),
        );
        let (reach, edge) = if is_soft {
            (width, Color::CLEAR)
        } else {
            (width / 2.0, middle.color)
        };
        let aside =
            velocity_at(burst, particle, age).normalize_or_zero().perp() * reach * (1.0 - back);
        *row = [
            Vertex::colored(middle.at - aside, edge),
            middle,
            Vertex::colored(middle.at + aside, edge),
        ];
    }
    let mut trail = canvas.mesh(rows.as_flattened(), &TRAIL_INDICES);
    if burst.additive {
        trail.additive();
    }
}
