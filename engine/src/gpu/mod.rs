//! The renderer: one upload and one submission a frame, on raw wgpu.

pub(crate) mod adapters;
mod atlas;
mod bindings;
mod caches;
mod census;
mod data;
mod device;
mod display;
mod download;
mod encode;
pub(crate) mod graphics;
mod offscreen;
mod own_textures;
mod pipelines;
mod plan;
mod planner;
mod program;
mod raw;
mod renderer;
mod shader_files;
mod sprite_table;
mod stillness;
mod texture;
mod timer;
mod upload;
mod wgsl;

pub(crate) use device::{AdapterInfo, Device};
pub(crate) use download::Download;
pub(crate) use offscreen::Offscreen;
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
            view: texture::view_of("output", texture),
            format: texture.format(),
            size: UVec2::new(texture.width(), texture.height()),
        }
    }
}
