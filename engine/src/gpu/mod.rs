//! The renderer: one upload and one submission a frame, on raw wgpu.

pub(crate) mod adapters;
mod atlas;
mod caches;
mod device;
mod display;
mod encode;
pub(crate) mod graphics;
mod offscreen;
mod pipelines;
mod plan;
mod raw;
mod renderer;
mod shader_files;
mod timer;

pub(crate) use device::{AdapterInfo, Device};
pub(crate) use offscreen::Offscreen;
pub(crate) use plan::letterbox;
pub use raw::RawPass;
pub(crate) use renderer::Renderer;

use glam::UVec2;

/// Not sRGB: colours blend as they do in Tiled and in paint programs.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Where a frame ends up.
pub(crate) struct Output {
    view: wgpu::TextureView,
    format: wgpu::TextureFormat,
    size: UVec2,
}

impl Output {
    fn of(texture: &wgpu::Texture) -> Self {
        Self {
            view: device::view_of("output", texture),
            format: texture.format(),
            size: UVec2::new(texture.width(), texture.height()),
        }
    }
}
