//! Colours.

use bytemuck::{Pod, Zeroable};

/// A colour as paint programs show it: 8-bit sRGB with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Fully transparent.
    pub const CLEAR: Self = Self {
        r: 0,
        g: 0,
        b: 0,
        a: 0,
    };

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// With its opacity multiplied by a factor from 0 to 1.
    #[inline]
    pub const fn faded(self, opacity: f32) -> Self {
        Self {
            a: (self.a as f32 * opacity + 0.5) as u8,
            ..self
        }
    }

    /// The colour that lies a share `t`, from 0 to 1, of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        // Two channels at a time, each in 16 bits of a word.
        const LANES: u32 = 0x00ff_00ff;
        let share = ((t * 256.0) as u32).min(256);
        let [from, to]: [u32; 2] = bytemuck::cast([self, other]);
        let mix = |a: u32, b: u32| ((a & LANES) * (256 - share) + (b & LANES) * share) >> 8 & LANES;
        bytemuck::cast(mix(from, to) | mix(from >> 8, to >> 8) << 8)
    }

    /// Each channel multiplied by the other colour's.
    pub fn tinted(self, by: Self) -> Self {
        let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        Self {
            r: times(self.r, by.r),
            g: times(self.g, by.g),
            b: times(self.b, by.b),
            a: times(self.a, by.a),
        }
    }

    /// With red, green and blue multiplied by alpha, as the GPU blends them.
    pub(crate) fn premultiplied(self) -> Self {
        self.tinted(Self {
            r: self.a,
            g: self.a,
            b: self.a,
            a: 255,
        })
    }

    /// The inverse of `premultiplied`.
    pub(crate) fn straight(self) -> Self {
        let alpha = u32::from(self.a.max(1));
        let [r, g, b] = [self.r, self.g, self.b]
            .map(|level| ((u32::from(level) * 255 + alpha / 2) / alpha).min(255) as u8);
        Self { r, g, b, a: self.a }
    }
}

impl From<[f32; 4]> for Color {
    #[inline]
    fn from(rgba: [f32; 4]) -> Self {
        bytemuck::cast(rgba.map(|channel| (channel * 255.0 + 0.5) as u8))
    }
}

impl From<Color> for [f32; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a].map(|channel| f32::from(channel) / 255.0)
    }
}
