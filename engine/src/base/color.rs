//! Colours.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A colour as paint programs show it: 8-bit sRGB with straight alpha.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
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

    /// Gray.
    pub const GRAY: Self = Self::hex(0x808080);
    /// Red.
    pub const RED: Self = Self::hex(0xff0000);
    /// Orange.
    pub const ORANGE: Self = Self::hex(0xff8000);
    /// Yellow.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// Green.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// Cyan.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// Blue.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// Purple.
    pub const PURPLE: Self = Self::hex(0x8000ff);
    /// Magenta.
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// Pink.
    pub const PINK: Self = Self::hex(0xff80c0);
    /// Brown.
    pub const BROWN: Self = Self::hex(0x804000);

    /// An opaque colour from its red, green and blue.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// The same with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    ///
    /// A larger number is read as `0xRRGGBBAA`. One of those with no red isn't larger, so for
    /// eight digits use [`hex_rgba`](Self::hex_rgba).
    pub const fn hex(rgb: u32) -> Self {
        match rgb.to_be_bytes() {
            [0, r, g, b] => Self::rgb(r, g, b),
            _ => Self::hex_rgba(rgb),
        }
    }

    /// A colour from `0xRRGGBBAA`.
    pub const fn hex_rgba(rgba: u32) -> Self {
        let [r, g, b, a] = rgba.to_be_bytes();
        Self { r, g, b, a }
    }

    /// An opaque colour from its hue in degrees, where 0 is red, 120 green and 240 blue, and its
    /// saturation and value from 0 to 1.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let saturation = saturation.clamp(0.0, 1.0);
        let value = value.clamp(0.0, 1.0);
        // A channel is full within 60 degrees of its own hue, and gone from 120 on.
        let level = |own_hue: f32| {
            let degrees_away = ((hue - own_hue + 180.0).rem_euclid(360.0) - 180.0).abs();
            let gone = (degrees_away / 60.0 - 1.0).clamp(0.0, 1.0);
            value * (1.0 - saturation * gone)
        };
        Self::from([level(0.0), level(120.0), level(240.0), 1.0])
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
        // Each particle pays for this, so it mixes two channels with one multiplication: each in
        // 16 bits of a word.
        const LANES: u32 = 0x00ff_00ff;
        let share = ((t * 256.0) as u32).min(256);
        let [from, to]: [u32; 2] = bytemuck::cast([self, other]);
        let mix =
            |a: u32, b: u32| (((a & LANES) * (256 - share) + (b & LANES) * share) >> 8) & LANES;
        let red_and_blue = mix(from, to);
        let green_and_alpha = mix(from >> 8, to >> 8);
        bytemuck::cast(red_and_blue | (green_and_alpha << 8))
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
        let divided = |level: u8| ((u32::from(level) * 255 + alpha / 2) / alpha).min(255) as u8;
        Self::rgba(divided(self.r), divided(self.g), divided(self.b), self.a)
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
