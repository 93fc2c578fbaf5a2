//! The GPU's copy of the atlas, and of the table that says where each sprite lies in it.

use super::{
    FORMAT,
    device::{Device, extent, texels},
};
use crate::draw::{
    Shader,
    atlas::{Atlas, Content, Piece, Region},
};
use glam::{UVec2, UVec3};
use image::RgbaImage;
use wgpu::TextureUsages as Usage;

/// Sprites to a row of the table, as `tiles.wgsl` reads it.
const TABLE_WIDTH: usize = 1024;
const MIN_PAGES_SIZE: UVec3 = UVec3::new(256, 256, 2);
const BYTES_PER_PIXEL: u32 = 4;

/// Where a sprite lies, as `tiles.wgsl` reads it.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct TableEntry {
    corner: u32,
    size_and_page: u32,
}

impl TableEntry {
    const Y_SHIFT: u32 = 16;
    const HEIGHT_SHIFT: u32 = 12;
    const PAGE_SHIFT: u32 = 24;

    fn of(region: &Region) -> Self {
        if region.page == Region::SPLIT {
            return Self::default();
        }
        let [x, y, width, height] = region.texels.map(u32::from);
        let page = u32::from(region.page);
        Self {
            corner: x | (y << Self::Y_SHIFT),
            size_and_page: width | (height << Self::HEIGHT_SHIFT) | (page << Self::PAGE_SHIFT),
        }
    }
}

/// An image that a shader has yet to paint.
pub(crate) struct Unpainted {
    pub image: usize,
    pub shader: Shader,
}

pub(crate) struct AtlasTextures {
    pub pages: wgpu::Texture,
    pub table: wgpu::Texture,
    revision: u64,
    regions_revision: u64,
    /// What `table` holds.
    entries: Vec<TableEntry>,
    pub to_generate: Vec<Unpainted>,
}

fn texture_size(texture: &wgpu::Texture) -> UVec3 {
    UVec3::new(
        texture.width(),
        texture.height(),
        texture.depth_or_array_layers(),
    )
}

/// GL takes one layer for a plain texture and a multiple of six for a cube map. A power of two
/// from 2 up is neither.
fn pages_size_for(atlas: &Atlas) -> UVec3 {
    let used = atlas.extent.as_uvec2().extend(atlas.page_count() as u32);
    used.max(MIN_PAGES_SIZE).map(u32::next_power_of_two)
}

fn new_pages(device: &Device, size: UVec3) -> wgpu::Texture {
    device.texture(
        "atlas pages",
        size,
        FORMAT,
        Usage::COPY_DST | Usage::COPY_SRC,
    )
}

fn new_table(device: &Device, atlas: &Atlas) -> wgpu::Texture {
    let rows = atlas.regions.len().div_ceil(TABLE_WIDTH);
    let size = UVec3::new(TABLE_WIDTH as u32, rows.next_power_of_two() as u32, 1);
    device.texture(
        "sprite table",
        size,
        wgpu::TextureFormat::Rg32Uint,
        Usage::COPY_DST,
    )
}

impl AtlasTextures {
    pub fn new(device: &Device, atlas: &Atlas) -> Self {
        Self {
            pages: new_pages(device, pages_size_for(atlas)),
            table: new_table(device, atlas),
            revision: 0,
            regions_revision: 0,
            entries: Vec::new(),
            to_generate: Vec::new(),
        }
    }

    /// Makes the textures large enough. True if either is a new one.
    pub fn grow(&mut self, device: &Device, atlas: &Atlas) -> bool {
        let needed_size = pages_size_for(atlas);
        let pages_differ = texture_size(&self.pages) != needed_size;
        if pages_differ {
            self.resize_pages(device, needed_size);
        }
        let table_capacity = texture_size(&self.table).element_product() as usize;
        let table_is_full = atlas.regions.len() > table_capacity;
        if table_is_full {
            self.table = new_table(device, atlas);
            self.entries.clear();
        }
        pages_differ || table_is_full
    }

    /// The pages are copied, since render targets exist nowhere else, and before any upload.
    fn resize_pages(&mut self, device: &Device, size: UVec3) {
        let old_size = texture_size(&self.pages);
        let pages = new_pages(device, size);
        let mut encoder = device.encoder("atlas growth");
        for page in 0..old_size.z {
            let corner = UVec3::new(0, 0, page);
            let from = texels(&self.pages, corner);
            let to = texels(&pages, corner);
            encoder.copy_texture_to_texture(from, to, extent(old_size.with_z(1)));
        }
        device.queue.submit([encoder.finish()]);
        self.pages = pages;
    }

    /// Uploads what changed, and gives the number of bytes.
    pub fn upload(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        let mut sent = 0;
        if self.revision != atlas.revision {
            sent += self.upload_images(device, atlas);
            self.revision = atlas.revision;
        }
        if self.regions_revision != atlas.regions_revision {
            sent += self.upload_table(device, atlas);
            self.regions_revision = atlas.regions_revision;
        }
        sent
    }

    fn upload_images(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        let mut sent = 0;
        for (index, image) in atlas.images.iter().enumerate() {
            if image.revision <= self.revision {
                continue;
            }
            match &image.content {
                Content::Pixels(pixels) => {
                    for piece in &image.pieces {
                        sent += self.upload_piece(device, pixels, piece);
                    }
                }
                Content::Generated(shader) => self.to_generate.push(Unpainted {
                    image: index,
                    shader: *shader,
                }),
                Content::Target => {}
            }
        }
        sent
    }

    fn upload_piece(&self, device: &Device, pixels: &RgbaImage, piece: &Piece) -> u64 {
        let stride = pixels.width() * BYTES_PER_PIXEL;
        let from = piece.source.min.as_uvec2();
        let first_byte = from.y * stride + from.x * BYTES_PER_PIXEL;
        let bytes = &pixels.as_raw()[first_byte as usize..];
        let to = piece.corner.as_uvec2().extend(piece.page);
        let size = piece.source.size().as_uvec2();
        device.upload(&self.pages, to, size, bytes, stride)
    }

    /// Of each row, uploads the stretch from the first entry that changed to the last.
    fn upload_table(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        self.entries
            .resize(atlas.regions.len(), TableEntry::default());
        let entry_rows = self.entries.chunks_mut(TABLE_WIDTH);
        let region_rows = atlas.regions.chunks(TABLE_WIDTH);
        let mut sent = 0;
        for (y, (entries, regions)) in entry_rows.zip(region_rows).enumerate() {
            let is_stale =
                |(entry, region): (&TableEntry, &Region)| *entry != TableEntry::of(region);
            let Some(first) = entries.iter().zip(regions).position(is_stale) else {
                continue;
            };
            let last = entries
                .iter()
                .zip(regions)
                .rposition(is_stale)
                .unwrap_or(first);
            let changed = &mut entries[first..=last];
            for (entry, region) in changed.iter_mut().zip(&regions[first..]) {
                *entry = TableEntry::of(region);
            }
            let to = UVec3::new(first as u32, y as u32, 0);
            let size = UVec2::new(changed.len() as u32, 1);
            let bytes: &[u8] = bytemuck::cast_slice(changed);
            sent += device.upload(&self.table, to, size, bytes, bytes.len() as u32);
        }
        sent
    }
}
