//! What the GPU reads of each quad and of each vertex of a mesh.

use crate::{base::color::Color, draw::atlas::Region};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::f32::consts::TAU;

/// An instance's angle is counted in this many steps to a turn.
const TURNS: f32 = 65536.0;

/// The 16 bytes that the GPU fetches at a time.
pub(crate) type Texel = [u32; 4];

/// What an instance is, as `sprite.wgsl` numbers it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Picture,
    /// A picture that lies against others, so that a soft edge would leave a seam.
    Joined,
    /// Pixel art, which keeps its squares among smooth art.
    Crisp,
    /// `texels[0]` is its hole's share of the radius.
    Ring,
    Glow,
    /// Two triangles. The centre and the half size hold their four vertices' places in the
    /// frame's data, and the angle holds a [`Fill`].
    Mesh,
}

/// What a mesh's `uv` means.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    /// A place in the picture, from 0 to 1.
    Picture,
    /// The same, wrapping round.
    Repeated,
    /// `x` is the way from one colour to another. `texels` holds the two.
    Linear,
    /// Its length is that way.
    Radial,
}

/// One sprite, shape or glyph.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub center: Vec2,
    /// Negative where flipped.
    pub half: Vec2,
    pub texels: [u16; 4],
    pub color: Color,
    /// The angle in the low 16 bits, and the fields below.
    bits: u32,
}

impl Instance {
    const PAGE_SHIFT: u32 = 16;
    const MAX_PAGE: u32 = 127;
    const FLASH_SHIFT: u32 = 23;
    const MAX_FLASH: u32 = 31;
    const ADDITIVE: u32 = 1 << 28;
    const SHAPE_SHIFT: u32 = 29;
    const MAX_SHAPE: u32 = 7;

    #[inline(always)]
    pub fn of(region: Region) -> Self {
        let mut instance = Self {
            color: Color::WHITE,
            ..Self::zeroed()
        };
        instance.show(region);
        instance
    }

    /// Replaces one field of `bits`, which is at most `max`.
    #[inline(always)]
    fn set_field(&mut self, shift: u32, max: u32, value: u32) {
        self.bits = (self.bits & !(max << shift)) | (value << shift);
    }

    #[inline(always)]
    pub fn page(&self) -> u8 {
        ((self.bits >> Self::PAGE_SHIFT) & Self::MAX_PAGE) as u8
    }

    #[inline(always)]
    pub fn show(&mut self, region: Region) {
        self.texels = region.texels;
        self.set_field(Self::PAGE_SHIFT, Self::MAX_PAGE, region.page.into());
    }

    pub fn is(&self, shape: Shape) -> bool {
        self.bits >> Self::SHAPE_SHIFT == shape as u32
    }

    /// Whether `texels` is a place in a picture.
    pub fn has_picture(&self) -> bool {
        let is_gradient = self.is(Shape::Mesh) && self.bits as u16 >= Fill::Linear as u16;
        !is_gradient && !self.is_round()
    }

    pub fn is_round(&self) -> bool {
        self.is(Shape::Ring) || self.is(Shape::Glow)
    }

    #[inline(always)]
    pub fn set_shape(&mut self, shape: Shape) {
        self.set_field(Self::SHAPE_SHIFT, Self::MAX_SHAPE, shape as u32);
    }

    pub fn angle(&self) -> f32 {
        f32::from(self.bits as u16) * (TAU / TURNS)
    }

    #[inline(always)]
    pub fn set_angle(&mut self, angle: f32) {
        // Adding 1.5 * 2^52 leaves the rounded number in a double's low bits. A cast would pay
        // for range checks, and wouldn't wrap round.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let steps = (f64::from(angle) * f64::from(TURNS / TAU) + ROUNDER).to_bits() as u16;
        self.set_field(0, u16::MAX.into(), steps.into());
    }

    #[inline(always)]
    pub fn set_flash(&mut self, amount: f32) {
        let level = (amount * Self::MAX_FLASH as f32 + 0.5) as u32;
        self.set_field(
            Self::FLASH_SHIFT,
            Self::MAX_FLASH,
            level.min(Self::MAX_FLASH),
        );
    }

    #[inline(always)]
    pub fn make_additive(&mut self) {
        self.bits |= Self::ADDITIVE;
    }

    /// Whether it hides what is behind its picture's opaque pixels.
    pub fn is_opaque(&self) -> bool {
        self.color.a == u8::MAX && self.bits & Self::ADDITIVE == 0
    }

    pub fn make_mesh(&mut self, fill: Fill) {
        self.set_shape(Shape::Mesh);
        self.set_field(0, u16::MAX.into(), fill as u32);
    }

    /// The four numbers that lie where a sprite has its centre and size.
    pub fn places(&self) -> Texel {
        bytemuck::cast([self.center, self.half])
    }

    #[inline(always)]
    pub fn set_places(&mut self, places: Texel) {
        [self.center, self.half] = bytemuck::cast(places);
    }
}

/// A corner of a mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MeshVertex {
    pub at: Vec2,
    pub uv: Vec2,
    /// How many pixels it moves on the GPU, so that a soft edge is one pixel wide at any zoom.
    pub feather: Vec2,
    pub color: Color,
    /// 0 on the outside of a soft edge.
    pub coverage: f32,
}

impl MeshVertex {
    pub const TEXELS: u32 = (size_of::<Self>() / size_of::<Texel>()) as u32;

    pub fn new(at: Vec2, uv: Vec2, color: Color) -> Self {
        Self {
            at,
            uv,
            feather: Vec2::ZERO,
            color,
            coverage: 1.0,
        }
    }
}
