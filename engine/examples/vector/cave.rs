//! The cave: one closed chain of wall, with a flat pad at the bottom.

use shortfuse::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

pub const MIDDLE: Vec2 = vec2(640.0, 380.0);
pub const PAD: Vec2 = vec2(640.0, 660.0);
pub const PAD_HALF_WIDTH: f32 = 70.0;
pub const PAD_COLOR: Color = Color::hex(0x50ff9a);
const HALF_SIZE: Vec2 = vec2(620.0, 315.0);
const CORNERS: u32 = 56;
/// The angle to each side of straight down that is left to the pad.
const PAD_GAP: f32 = 0.2;
const SPIKE_CHANCE_PER_CAVE: f32 = 0.09;
const ECHOES: u32 = 7;
const COLORS: [Color; 3] = [
    Color::hex(0x3c7dff),
    Color::hex(0xb050ff),
    Color::hex(0xff4060),
];

#[derive(Clone)]
pub struct Cave {
    /// Ends on its first point.
    pub wall: Vec<Vec2>,
    color: Color,
}

impl Cave {
    pub fn new(number: u32, rng: &mut Rng) -> Self {
        let mut wall = vec![
            PAD + Vec2::X * PAD_HALF_WIDTH,
            PAD - Vec2::X * PAD_HALF_WIDTH,
        ];
        for corner in 0..=CORNERS {
            let share = corner as f32 / CORNERS as f32;
            let round = direction(FRAC_PI_2 + PAD_GAP + share * (TAU - 2.0 * PAD_GAP));
            // Halfway from a circle to a square, to use the screen's corners.
            let outward = round / round.abs().max_element().sqrt();
            let is_spike =
                corner % 2 == 1 && rng.chance(SPIKE_CHANCE_PER_CAVE * (number + 1) as f32);
            let reach = rng.range(if is_spike { 0.68..0.8 } else { 0.9..1.0 });
            wall.push(MIDDLE + outward * HALF_SIZE * reach);
        }
        wall.push(wall[0]);
        let color = COLORS[(number as usize - 1) % COLORS.len()];
        Self { wall, color }
    }

    pub fn draw(&self, canvas: &mut Canvas, is_pad_open: bool) {
        let dim = self.color.lerp(Color::BLACK, 0.85);
        canvas
            .polygon(&self.wall, Color::hex(0x030310))
            .radial_gradient(MIDDLE, 800.0, dim);
        // Fading copies of the wall make it a tunnel.
        for echo in 1..=ECHOES {
            let scale = 1.0 + 0.035 * echo as f32;
            let mut outer = canvas.transformed(MIDDLE * (1.0 - scale), scale);
            outer
                .polyline(&self.wall, 1.2, self.color.faded(0.6 / echo as f32))
                .join(Join::Round);
        }
        canvas
            .polyline(&self.wall, 2.5, self.color)
            .join(Join::Round);

        canvas.line(self.wall[0], self.wall[1], 4.0, PAD_COLOR);
        if is_pad_open {
            for chevron in 0..4 {
                let fallen = (canvas.time() * 0.5 + chevron as f32 / 4.0).fract();
                let tip = PAD - Vec2::Y * (150.0 - 130.0 * fallen);
                let points = [tip + vec2(-30.0, -16.0), tip, tip + vec2(30.0, -16.0)];
                canvas.polyline(&points, 2.0, PAD_COLOR.faded(fallen));
            }
        }
    }
}
