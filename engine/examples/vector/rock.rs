//! Jagged rocks that drift, bounce and split.

use super::cave;
use shortfuse::prelude::*;
use std::f32::consts::TAU;

#[derive(Clone)]
pub struct Size {
    pub radius: f32,
    pub points: u32,
    pub color: Color,
}

/// From the largest down. Each splits into two of the next.
pub const SIZES: [Size; 3] = [
    Size {
        radius: 56.0,
        points: 20,
        color: Color::hex(0xff4fa8),
    },
    Size {
        radius: 34.0,
        points: 50,
        color: Color::hex(0xff8a3c),
    },
    Size {
        radius: 20.0,
        points: 100,
        color: Color::hex(0xffe050),
    },
];
const CORNERS: u32 = 12;
const PULL_PER_PIXEL: f32 = 0.09;

#[derive(Clone)]
pub struct Rock {
    pub body: BodyId,
    /// An index into [`SIZES`].
    pub size: usize,
    outline: Vec<Vec2>,
}

impl Rock {
    pub fn new(
        physics: &mut Physics,
        rng: &mut Rng,
        size: usize,
        at: Vec2,
        velocity: Vec2,
    ) -> Result<Self> {
        let mut outline = Vec::new();
        for corner in 0..CORNERS {
            let is_dent = corner % 3 == 0 && rng.chance(0.7);
            let reach = rng.range(if is_dent { 0.5..0.7 } else { 0.85..1.05 });
            let angle = rng.jitter(corner as f32, 0.3) * TAU / CORNERS as f32;
            outline.push(direction(angle) * reach * SIZES[size].radius);
        }
        let body = physics.add(Body {
            velocity,
            spin: rng.jitter(0.0, 1.2),
            bounce: 1.0,
            friction: 0.0,
            density: 0.3,
            gravity_scale: 0.0,
            ..Body::new(Motion::Dynamic, Collider::polygon(&outline)?, at)
        });
        Ok(Self {
            body,
            size,
            outline,
        })
    }

    /// A weak pull to the middle, so that no rock hides behind a spike for long.
    pub fn drift(&self, physics: &mut Physics) {
        let inward = cave::MIDDLE - physics.center(self.body);
        physics.apply_force(self.body, inward * PULL_PER_PIXEL * physics.mass(self.body));
    }

    pub fn draw(&self, canvas: &mut Canvas, physics: &Physics) {
        let color = SIZES[self.size].color;
        let (at, angle) = physics.pose(self.body, canvas.between());
        let mut local = canvas.turned(at, angle);
        local.polygon(&self.outline, color.lerp(Color::BLACK, 0.88));
        let peak = self.outline[1] * 0.3;
        for &corner in self.outline.iter().step_by(3) {
            local.line(peak, corner, 1.0, color.faded(0.4));
        }
        local
            .polygon(&self.outline, color)
            .outline(2.2)
            .join(Join::Round);
    }
}
