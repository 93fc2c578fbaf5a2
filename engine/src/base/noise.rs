//! Smooth random hills and valleys.

use crate::base::rng::Rng;
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const MAX_OCTAVES: u8 = 16;

/// Noise for maps, clouds and wobble. A seed gives the same on every platform.
///
/// ```
/// # use shortfuse::prelude::*;
/// let caves = Noise::new(7, 12.0).octaves(3);
/// let is_rock = |cell: IVec2| caves.at(cell.as_vec2()) > 0.1;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    seed: i32,
    size: f32,
    octaves: u8,
}

impl Noise {
    /// Noise whose hills lie about this far apart.
    pub fn new(seed: u64, size: f32) -> Self {
        Self {
            // Each octave adds one to it, so seeds in a row must not stay in a row.
            seed: Rng::new(seed).bits().cast_signed() / 2,
            size,
            octaves: 1,
        }
    }

    /// With this many layers, from 1 to 16, each half as large and as strong as the one before.
    pub fn octaves(self, octaves: u8) -> Self {
        Self { octaves, ..self }
    }

    /// Its height at a point, from -1 to 1. For noise over time, keep y as it is.
    pub fn at(&self, point: Vec2) -> f32 {
        let mut noise = FastNoiseLite::with_seed(self.seed);
        noise.set_frequency(Some(self.size.recip()));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(self.octaves.clamp(1, MAX_OCTAVES).into()));
        noise.get_noise_2d(point.x, point.y).clamp(-1.0, 1.0)
    }
}
