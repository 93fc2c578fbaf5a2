//! Textures that are made when a frame needs them and dropped when none has for a while.

use super::{Device, data, texture::Texture};
use crate::{
    base::{
        error::Result,
        geometry::Area,
        grid::{self, CHUNK, PAGE, Page},
    },
    draw::{
        Batch, Tile,
        atlas::{Atlas, Region},
        canvas::{layer::TileDraw, list::DrawList},
    },
};
use glam::{IVec2, UVec2};
use std::{
    rc::{Rc, Weak},
    sync::Arc,
};

/// Frames for which an unused texture is kept.
const KEPT_FOR: u64 = 120;
/// With more unused scratch textures than this, all of those are dropped at once. A window that
/// is being resized asks for a new size on every frame.
const MAX_IDLE_SCRATCHES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct TilePageKey {
    /// Which of the frame's stacks of tile layers the page is of.
    pub layer: usize,
    pub first_cell: IVec2,
}

/// How many layers lie under each other in a page's texture, as in `tiles.wgsl`. So it is at most 2048 high.
const LAYERS_TO_A_COLUMN: u32 = 4;

/// A page of a stack of tile layers, as an index texture.
pub(super) struct TilePage {
    key: TilePageKey,
    /// What the texture holds of each layer.
    shown: [Option<Arc<Page<Tile>>>; TileDraw::MAX_GRIDS],
    /// How many layers it has room for.
    layers: u32,
    /// The cells that it has room for: whole chunks, round all that the grids have on this page.
    pub cells: Area,
    pub texture: Texture,
    last_used: u64,
}

impl TilePage {
    fn new(device: &Device, key: TilePageKey, cells: Area, layers: u32) -> Self {
        let places = UVec2::new(
            layers.div_ceil(LAYERS_TO_A_COLUMN),
            layers.min(LAYERS_TO_A_COLUMN),
        );
        let size = (cells.size().as_uvec2() * places).extend(1);
        Self {
            key,
            shown: Default::default(),
            layers,
            cells,
            texture: Texture::new(device, "tile page", size, wgpu::TextureFormat::R32Uint, 1),
            last_used: 0,
        }
    }

    /// Makes the texture hold its page of these layers, and gives the bytes that were uploaded.
    pub fn show(&mut self, device: &Device, tiles: &TileDraw) -> u64 {
        const STRIDE: u32 = CHUNK as u32 * size_of::<Tile>() as u32;
        let first_cell = self.key.first_cell;
        let mut sent = 0;
        for ((layer, grid), shown) in (0..).zip(tiles.grids()).zip(&mut self.shown) {
            let place = UVec2::new(layer / LAYERS_TO_A_COLUMN, layer % LAYERS_TO_A_COLUMN);
            let corner = place * self.cells.size().as_uvec2();
            let page = grid.page(first_cell);
            grid::page_changes(first_cell, shown.as_ref(), page, |area, tiles| {
                let at = corner + (area.min - self.cells.min).as_uvec2();
                let to = self.texture.at(at.extend(0));
                let size = area.size().as_uvec2();
                sent += to.upload(device, size, bytemuck::cast_slice(tiles), STRIDE);
            });
            *shown = page.cloned();
        }
        sent
    }
}

/// A picture that is drawn into and then read.
struct Scratch {
    texture: Texture,
    last_used: u64,
    is_taken: bool,
}

/// A batch's instances, kept for as long as the game keeps the batch.
struct BatchData {
    list: Weak<DrawList>,
    texture: Texture,
    /// Where its sprites lay when it was uploaded.
    regions: Option<Vec<Region>>,
    regions_revision: u64,
}

#[derive(Default)]
pub(super) struct Caches {
    tile_pages: Vec<TilePage>,
    scratches: Vec<Scratch>,
    batches: Vec<BatchData>,
    frame: u64,
}

impl Caches {
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let tile_pages = self.tile_pages.iter().map(|page| &page.texture);
        let scratches = self.scratches.iter().map(|scratch| &scratch.texture);
        let batches = self.batches.iter().map(|batch| &batch.texture);
        tile_pages.chain(scratches).chain(batches)
    }

    pub fn begin_frame(&mut self) {
        let is_recent = |last_used: u64| last_used + KEPT_FOR > self.frame;
        self.tile_pages.retain(|page| is_recent(page.last_used));
        self.batches.retain(|batch| batch.list.strong_count() > 0);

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

    /// The texture for this page of so many grids, which lie within these bounds.
    pub fn tile_page(
        &mut self,
        device: &Device,
        key: TilePageKey,
        bounds: Area,
        layers: u32,
    ) -> &mut TilePage {
        let written = bounds.intersection(Area::at(key.first_cell, IVec2::splat(PAGE)));
        let side = IVec2::splat(CHUNK);
        let cells = Area {
            min: written.min.div_euclid(side) * side,
            max: (written.max + side - 1).div_euclid(side) * side,
        };
        let cached = self.tile_pages.iter().position(|page| page.key == key);
        let index = cached.unwrap_or(self.tile_pages.len());
        if cached.is_none() {
            self.tile_pages
                .push(TilePage::new(device, key, cells, layers));
        }
        let page = &mut self.tile_pages[index];
        if page.cells.union(cells) != page.cells || page.layers < layers {
            let layers = layers.max(page.layers);
            *page = TilePage::new(device, key, page.cells.union(cells), layers);
        }
        page.last_used = self.frame;
        page
    }

    /// A free scratch texture, which is now taken.
    pub fn take_scratch(
        &mut self,
        device: &Device,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Texture {
        let free = self.scratches.iter().position(|scratch| {
            !scratch.is_taken
                && scratch.texture.size() == size
                && scratch.texture.format() == format
        });
        let index = free.unwrap_or(self.scratches.len());
        if free.is_none() {
            self.scratches.push(Scratch {
                texture: Texture::drawable(device, "scratch", size, format),
                last_used: 0,
                is_taken: false,
            });
        }
        let scratch = &mut self.scratches[index];
        scratch.is_taken = true;
        scratch.last_used = self.frame;
        scratch.texture.clone()
    }

    /// Lets later passes draw into it.
    pub fn give_back(&mut self, texture: &Texture) {
        if let Some(scratch) = self
            .scratches
            .iter_mut()
            .find(|scratch| scratch.texture == *texture)
        {
            scratch.is_taken = false;
        }
    }

    /// A batch's instances, and the bytes that were uploaded for them.
    pub fn batch(
        &mut self,
        device: &Device,
        batch: &Batch,
        atlas: &Atlas,
    ) -> Result<(Texture, u64)> {
        let is_it = |data: &BatchData| data.list.as_ptr() == Rc::as_ptr(&batch.list);
        let cached = self.batches.iter().position(is_it);
        let index = cached.unwrap_or(self.batches.len());
        if cached.is_none() {
            self.batches.push(BatchData {
                list: Rc::downgrade(&batch.list),
                texture: data::data_texture(device, data::rows_for(device, &batch.list)?),
                regions: None,
                regions_revision: 0,
            });
        }
        let data = &mut self.batches[index];
        let mut sent = 0;
        if data.regions_revision != atlas.regions_revision {
            data.regions_revision = atlas.regions_revision;
            let regions = batch.regions(atlas);
            if data.regions.as_ref() != Some(&regions) {
                sent = data::upload_once(device, batch.texels(&regions), &data.texture);
                data.regions = Some(regions);
            }
        }
        Ok((data.texture.clone(), sent))
    }
}
