//! The frames and colours, and the drawing that every screen shares.

use super::MAX_PLAYERS;
use shortfuse::prelude::*;
use std::{fmt::Display, ops::Range};

pub const SCREEN: Vec2 = vec2(480.0, 270.0);
pub const TILE: f32 = 16.0;

pub const INK: Color = Color::hex(0x2b2344);
pub const GOLD: Color = Color::hex(0xffe27a);
pub const PLAYER_NAMES: [&str; MAX_PLAYERS] = ["Cherry", "Sky", "Lemon", "Mint"];
pub const PLAYER_COLORS: [Color; MAX_PLAYERS] = [
    Color::hex(0xff7585),
    Color::hex(0x6fc0ff),
    Color::hex(0xffd84f),
    Color::hex(0x7df0a0),
];
const ZENITH: Color = Color::hex(0x5a74d6);
const HORIZON: Color = Color::hex(0xffd0b8);

pub const IDLE: Range<u32> = 0..2;
pub const RUN: Range<u32> = 2..6;
pub const JUMP: u32 = 6;
pub const FALL: u32 = 7;
pub const GRASS: u32 = 8;
pub const EARTH: u32 = 9;
pub const LEFT_END: u32 = 10;
pub const RIGHT_END: u32 = 11;
pub const ROOTS: u32 = 12;
pub const PLANK: u32 = 13;
pub const METAL: u32 = 14;
pub const SPIKES: u32 = 15;
pub const GEM: Range<u32> = 16..20;
pub const FLAG: Range<u32> = 20..22;
pub const CLOUD: u32 = 23;
pub const CRUSHER: u32 = 24;
pub const SPRING: u32 = 25;
pub const CROWN: u32 = 26;
pub const SIGN: u32 = 31;
/// No mushroom, which would pass for a spring.
pub const PLANTS: [u32; 6] = [22, 27, 27, 29, 30, 30];

const CLOUD_COUNT: u32 = 14;

#[derive(Clone)]
pub struct Art {
    pub sheet: Sheet,
}

impl Art {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let sheet = ctx.assets.sheet("art.png", 16, 16)?;
        Ok(Self { sheet })
    }

    pub fn frame(&self, index: u32) -> Sprite {
        self.sheet.frame(index)
    }

    /// The frame that a loop has reached, at `rate` frames a second.
    pub fn looped(&self, frames: Range<u32>, rate: f32, seconds: f32) -> Sprite {
        self.frame(frames.start + (seconds * rate) as u32 % frames.len() as u32)
    }

    /// Fills the canvas with sky, as seen by a camera that is this far along and turned this much.
    pub fn draw_sky(&self, canvas: &mut Canvas, scroll: f32, angle: f32) {
        let size = canvas.size();
        let drift = scroll + canvas.time() * 20.0;
        canvas
            .rounded_rect(Rect::at(Vec2::ZERO, size), 0.0, ZENITH)
            .gradient(Vec2::ZERO, vec2(0.0, size.y), HORIZON);
        let mut sky = canvas.turned(size / 2.0, -angle);
        // The same seed gives the same clouds on every frame.
        let mut rng = Rng::new(3);
        let span = SCREEN.x + 8.0 * TILE;
        for cloud in 0..CLOUD_COUNT {
            let nearness = 2.0 + (cloud % 3) as f32;
            let start = span * cloud as f32 / CLOUD_COUNT as f32;
            let x = (start - drift * nearness * 0.08).rem_euclid(span) - span / 2.0;
            let y = rng.range(-0.45..0.5) * size.y;
            sky.sprite(self.frame(CLOUD), vec2(x, y))
                .scale(nearness)
                .opacity(nearness * 0.12);
        }
    }

    /// A meadow along the bottom of the screen, from this height down.
    pub fn draw_meadow(&self, canvas: &mut Canvas, top: f32) {
        let mut meadow = canvas.transformed(vec2(0.0, top), 2.0);
        let width = SCREEN.x / 2.0;
        meadow.repeat(self.frame(GRASS), Rect::new(0.0, 0.0, width, TILE));
        meadow.repeat(self.frame(EARTH), Rect::new(0.0, TILE, width, TILE));
    }
}

/// Outlined text, with the middle of its top edge at a point.
pub fn label(canvas: &mut Canvas, words: impl Display, top: Vec2, scale: f32, color: Color) {
    canvas
        .transformed(top, scale)
        .text(words, Vec2::ZERO)
        .align(Align::Center)
        .outline(INK)
        .tint(color);
}
