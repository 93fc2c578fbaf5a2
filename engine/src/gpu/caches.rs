//! Textures that are made when a frame needs them and dropped when none has for a while.

use super::{FORMAT, device::Device, pipelines::Pipelines};
use crate::{
    base::grid::{self, CHUNK, PAGE, Page},
    draw::Tile,
};
use glam::{IVec2, UVec2};
use std::sync::Arc;
use wgpu::TextureUsages as Usage;

/// Frames for which an unused texture is kept.
const KEPT_FOR: u64 = 120;

/// A page of a tile layer, as an index texture.
pub(crate) struct TilePage {
    /// Which of the frame's tile layers it serves, and its first cell.
    key: (usize, IVec2),
    /// What the texture holds.
    shown: Option<Arc<Page<Tile>>>,
    texture: wgpu::Texture,
    pub binding: wgpu::BindGroup,
    used: u64,
}

/// A picture that is drawn into and then read.
pub(crate) struct Scratch {
    size: UVec2,
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    used: u64,
    pub is_taken: bool,
}

#[derive(Default)]
pub(crate) struct Caches {
    pub tile_pages: Vec<TilePage>,
    pub scratches: Vec<Scratch>,
    frame: u64,
}

impl Caches {
    pub fn begin_frame(&mut self) {
        self.tile_pages
            .retain(|page| page.used + KEPT_FOR > self.frame);
        // A window that is being resized asks for a new size on every frame.
        let in_use = |scratch: &Scratch| scratch.used == self.frame;
        let few = self
            .scratches
            .iter()
            .filter(|scratch| !in_use(scratch))
            .count()
            <= 4;
        self.scratches
            .retain(|scratch| in_use(scratch) || (few && scratch.used + KEPT_FOR > self.frame));
        self.scratches
            .iter_mut()
            .for_each(|scratch| scratch.is_taken = false);
        self.frame += 1;
    }

    /// The index of a texture that holds this page, and the bytes uploaded to make it so.
    pub fn tile_page(
        &mut self,
        device: &Device,
        pipelines: &Pipelines,
        key: (usize, IVec2),
        page: &Arc<Page<Tile>>,
    ) -> (usize, u64) {
        let index = self
            .tile_pages
            .iter()
            .position(|cached| cached.key == key)
            .unwrap_or_else(|| {
                let texture = device.texture(
                    UVec2::splat(PAGE as u32).extend(1),
                    wgpu::TextureFormat::R32Uint,
                    Usage::COPY_DST,
                );
                self.tile_pages.push(TilePage {
                    key,
                    shown: None,
                    binding: pipelines.bind_cells(&texture),
                    texture,
                    used: 0,
                });
                self.tile_pages.len() - 1
            });
        let (cached, mut sent) = (&mut self.tile_pages[index], 0);
        grid::page_changes(
            IVec2::ZERO,
            cached.shown.as_ref(),
            Some(page),
            |area, tiles| {
                let (at, size) = (area.min.as_uvec2().extend(0), area.size().as_uvec2());
                sent += device.upload(
                    &cached.texture,
                    at,
                    size,
                    bytemuck::cast_slice(tiles),
                    CHUNK as u32 * 4,
                );
            },
        );
        (cached.shown, cached.used) = (Some(page.clone()), self.frame);
        (index, sent)
    }

    /// The index of a free scratch texture of this size, which is now taken.
    pub fn take_scratch(&mut self, device: &Device, pipelines: &Pipelines, size: UVec2) -> usize {
        let free = self
            .scratches
            .iter()
            .position(|scratch| scratch.size == size && !scratch.is_taken);
        let index = free.unwrap_or_else(|| {
            let texture = device.texture(
                size.extend(1),
                FORMAT,
                Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
            );
            let view = texture.create_view(&Default::default());
            self.scratches.push(Scratch {
                size,
                binding: pipelines.bind_scene(&view),
                texture,
                view,
                used: 0,
                is_taken: false,
            });
            self.scratches.len() - 1
        });
        (self.scratches[index].is_taken, self.scratches[index].used) = (true, self.frame);
        index
    }
}
