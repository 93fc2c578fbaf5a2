//! Textures that are made when a frame needs them and dropped when none has for a while.

use super::{
    FORMAT,
    device::{Device, view_of},
    pipelines::Pipelines,
};
use crate::{
    base::grid::{self, CHUNK, PAGE, Page},
    draw::Tile,
};
use glam::{IVec2, UVec2};
use std::sync::Arc;
use wgpu::TextureUsages as Usage;

/// Frames for which an unused texture is kept.
const KEPT_FOR: u64 = 120;
/// With more unused scratch textures than this, all of those are dropped at once. A window that
/// is being resized asks for a new size on every frame.
const MAX_IDLE_SCRATCHES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TilePageKey {
    /// Which of the frame's tile layers the page is of.
    pub layer: usize,
    pub first_cell: IVec2,
}

/// A page of a tile layer, as an index texture.
pub(crate) struct TilePage {
    key: TilePageKey,
    /// What the texture holds.
    shown: Option<Arc<Page<Tile>>>,
    texture: wgpu::Texture,
    pub binding: wgpu::BindGroup,
    last_used: u64,
}

impl TilePage {
    fn new(device: &Device, pipelines: &Pipelines, key: TilePageKey) -> Self {
        let size = UVec2::splat(PAGE as u32).extend(1);
        let texture = device.texture(
            "tile page",
            size,
            wgpu::TextureFormat::R32Uint,
            Usage::COPY_DST,
        );
        Self {
            key,
            shown: None,
            binding: pipelines.bind_cells(&texture),
            texture,
            last_used: 0,
        }
    }

    /// Makes the texture hold this page, and gives the bytes that were uploaded.
    pub fn show(&mut self, device: &Device, page: &Arc<Page<Tile>>) -> u64 {
        const STRIDE: u32 = CHUNK as u32 * size_of::<Tile>() as u32;
        let mut sent = 0;
        let shown = self.shown.as_ref();
        grid::page_changes(IVec2::ZERO, shown, Some(page), |area, tiles| {
            let to = area.min.as_uvec2().extend(0);
            let size = area.size().as_uvec2();
            sent += device.upload(&self.texture, to, size, bytemuck::cast_slice(tiles), STRIDE);
        });
        self.shown = Some(page.clone());
        sent
    }
}

/// A picture that is drawn into and then read.
pub(crate) struct Scratch {
    size: UVec2,
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    last_used: u64,
    pub is_taken: bool,
}

impl Scratch {
    fn new(device: &Device, pipelines: &Pipelines, size: UVec2) -> Self {
        let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC;
        let texture = device.texture("scratch", size.extend(1), FORMAT, usage);
        let view = view_of("scratch", &texture);
        Self {
            size,
            binding: pipelines.bind_scene(&view),
            texture,
            view,
            last_used: 0,
            is_taken: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Caches {
    pub tile_pages: Vec<TilePage>,
    pub scratches: Vec<Scratch>,
    frame: u64,
}

impl Caches {
    pub fn begin_frame(&mut self) {
        let is_recent = |last_used: u64| last_used + KEPT_FOR > self.frame;
        self.tile_pages.retain(|page| is_recent(page.last_used));

        let is_idle = |scratch: &Scratch| scratch.last_used != self.frame;
        let idle = self.scratches.iter().filter(|scratch| is_idle(scratch));
        if idle.count() > MAX_IDLE_SCRATCHES {
            self.scratches.retain(|scratch| !is_idle(scratch));
        } else {
            self.scratches
                .retain(|scratch| is_recent(scratch.last_used));
        }
        for scratch in &mut self.scratches {
            scratch.is_taken = false;
        }
        self.frame += 1;
    }

    /// The index of the texture for this page.
    pub fn tile_page(&mut self, device: &Device, pipelines: &Pipelines, key: TilePageKey) -> usize {
        let cached = self.tile_pages.iter().position(|page| page.key == key);
        let index = cached.unwrap_or(self.tile_pages.len());
        if cached.is_none() {
            self.tile_pages.push(TilePage::new(device, pipelines, key));
        }
        self.tile_pages[index].last_used = self.frame;
        index
    }

    /// The index of a free scratch texture of this size, which is now taken.
    pub fn take_scratch(&mut self, device: &Device, pipelines: &Pipelines, size: UVec2) -> usize {
        let free = self
            .scratches
            .iter()
            .position(|scratch| scratch.size == size && !scratch.is_taken);
        let index = free.unwrap_or(self.scratches.len());
        if free.is_none() {
            self.scratches.push(Scratch::new(device, pipelines, size));
        }
        self.scratches[index].is_taken = true;
        self.scratches[index].last_used = self.frame;
        index
    }
}
