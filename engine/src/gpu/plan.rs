//! A frame as passes, draw calls and copies, ready to be encoded.

use super::{
    program::Program,
    raw::RawDraw,
    texture::{Place, Texture},
};
use crate::{
    base::{color::Color, geometry::Area},
    draw::{Filter, shading::MAX_PARAMS},
};
use glam::{IVec2, UVec2, Vec2};
use std::ops::Range;

/// `Draw` in `common.wgsl`, padded to the alignment that every adapter accepts.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Uniform {
    pub target_size: Vec2,
    pub origin: Vec2,
    pub values: [f32; MAX_PARAMS],
    pub tint: [f32; 4],
    pub across: Vec2,
    pub down: Vec2,
    pub offset: Vec2,
    pub texel_size: Vec2,
    pub texels_per_unit: Vec2,
    pub mask_origin: Vec2,
    pub surface_size: Vec2,
    pub density: f32,
    pub margin: f32,
    pub first_record: u32,
    pub last_level: f32,
    pub layer_size: IVec2,
    pub tile_layers: u32,
    pub padding: [f32; 23],
}

#[derive(Hash)]
pub(super) struct DrawCall {
    pub program: Program,
    pub filter: Filter,
    /// Indices into the plan's uniforms: the engine's, and the shader's own.
    pub uniforms: [usize; 2],
    pub reads: wgpu::BindGroup,
    pub quads: Range<u32>,
}

pub(super) enum Work {
    Draw(DrawCall),
    Raw(RawDraw),
}

pub(super) struct Call {
    pub work: Work,
    /// The pixels of the pass that it may touch.
    pub clip: Area,
    /// Why it isn't a part of the call before it.
    pub reason: &'static str,
    /// How many pixels it shades.
    pub pixels: f32,
}

/// The role of the passes that draw the game's screen.
pub(super) const SCREEN: &str = "screen";

pub(super) struct Pass {
    /// None for the output.
    pub onto: Option<Texture>,
    /// None to keep what is there.
    pub clear: Option<Color>,
    /// Its calls start here and end where the next pass's start.
    pub first_call: usize,
    /// What it draws, for the profiler, and how many pixels that has.
    pub role: &'static str,
    pub area: f32,
}

pub(super) struct Transfer {
    pub passes_before: usize,
    pub from: Place,
    pub to: Place,
    pub size: UVec2,
}

#[derive(Default)]
pub(super) struct Plan {
    pub passes: Vec<Pass>,
    pub calls: Vec<Call>,
    /// In the order of the passes.
    pub transfers: Vec<Transfer>,
    pub uniforms: Vec<Uniform>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.passes.clear();
        self.calls.clear();
        self.transfers.clear();
        self.uniforms.clear();
    }

    /// Of the texture that the screen's first pass draws into, unless that is the output.
    pub fn screen_format(&self) -> Option<wgpu::TextureFormat> {
        let pass = self.passes.iter().find(|pass| pass.role == SCREEN)?;
        pass.onto.as_ref().map(Texture::format)
    }

    /// The calls of the pass with this index.
    pub fn calls_of(&self, pass: usize) -> &[Call] {
        let first = self.passes[pass].first_call;
        match self.passes.get(pass + 1) {
            Some(next) => &self.calls[first..next.first_call],
            None => &self.calls[first..],
        }
    }

    /// How many quads the index buffer must have.
    pub fn quads(&self) -> u32 {
        let ends = self.calls.iter().map(|call| match &call.work {
            Work::Draw(call) => call.quads.end,
            Work::Raw(_) => 0,
        });
        ends.max().unwrap_or(0)
    }
}
