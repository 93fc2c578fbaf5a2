//! The GPU's copy of the atlas, and of the table that says where each sprite lies in it.

use super::{
    FORMAT,
    device::{Device, extent},
};
use crate::draw::{
    Shader,
    atlas::{Atlas, Content, Region},
};
use glam::{UVec2, UVec3};
use wgpu::TextureUsages as Usage;

/// Sprites to a row of the table, as `tiles.wgsl` reads it.
const TABLE_WIDTH: usize = 1024;

pub(crate) struct AtlasTextures {
    pub pages: wgpu::Texture,
    pub table: wgpu::Texture,
    revision: u64,
    regions_revision: u64,
    /// What `table` holds.
    entries: Vec<[u32; 2]>,
    /// Images that a shader has yet to paint.
    pub to_generate: Vec<(usize, Shader)>,
}

fn size_of(texture: &wgpu::Texture) -> UVec3 {
    UVec3::new(
        texture.width(),
        texture.height(),
        texture.depth_or_array_layers(),
    )
}

/// GL takes one layer for a plain texture and a multiple of six for a cube map. A power of two
/// from 2 up is neither.
fn pages_for(atlas: &Atlas) -> UVec3 {
    atlas
        .extent
        .as_uvec2()
        .extend(atlas.page_count() as u32)
        .max(UVec3::new(256, 256, 2))
        .map(u32::next_power_of_two)
}

fn new_pages(device: &Device, size: UVec3) -> wgpu::Texture {
    device.texture(size, FORMAT, Usage::COPY_DST | Usage::COPY_SRC)
}

fn new_table(device: &Device, atlas: &Atlas) -> wgpu::Texture {
    let rows = atlas
        .regions
        .len()
        .div_ceil(TABLE_WIDTH)
        .next_power_of_two();
    device.texture(
        UVec3::new(TABLE_WIDTH as u32, rows as u32, 1),
        wgpu::TextureFormat::Rg32Uint,
        Usage::COPY_DST,
    )
}

fn entry(region: &Region) -> [u32; 2] {
    let [x, y, width, height] = region.texels.map(u32::from);
    if region.page == Region::SPLIT {
        [0, 0]
    } else {
        [
            x | y << 16,
            width | height << 12 | u32::from(region.page) << 24,
        ]
    }
}

impl AtlasTextures {
    pub fn new(device: &Device, atlas: &Atlas) -> Self {
        let (pages, table) = (
            new_pages(device, pages_for(atlas)),
            new_table(device, atlas),
        );
        Self {
            pages,
            table,
            revision: 0,
            regions_revision: 0,
            entries: Vec::new(),
            to_generate: Vec::new(),
        }
    }

    /// Makes the textures large enough. True if either is a new one.
    pub fn grow(&mut self, device: &Device, atlas: &Atlas) -> bool {
        let (has, needs) = (size_of(&self.pages), pages_for(atlas));
        if has != needs {
            // Copied, since render targets exist nowhere else, and submitted before any upload.
            let old = std::mem::replace(&mut self.pages, new_pages(device, needs));
            let mut encoder = device.device.create_command_encoder(&Default::default());
            for page in (0..has.z).map(|page| UVec3::Z * page) {
                let [from, to] =
                    [&old, &self.pages].map(|texture| super::device::texels(texture, page));
                encoder.copy_texture_to_texture(from, to, extent(has.with_z(1)));
            }
            device.queue.submit([encoder.finish()]);
        }
        let table_is_full = atlas.regions.len() > size_of(&self.table).element_product() as usize;
        if table_is_full {
            self.table = new_table(device, atlas);
            self.entries.clear();
        }
        has != needs || table_is_full
    }

    /// Uploads what changed, and gives the number of bytes.
    pub fn upload(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        let mut sent = 0;
        let seen = std::mem::replace(&mut self.revision, atlas.revision);
        let images = if seen == atlas.revision {
            &[]
        } else {
            atlas.images.as_slice()
        };
        for (index, image) in images
            .iter()
            .enumerate()
            .filter(|(_, image)| image.revision > seen)
        {
            match &image.content {
                Content::Pixels(pixels) => {
                    for piece in &image.pieces {
                        let (from, stride) = (piece.source.min.as_uvec2(), pixels.width() * 4);
                        let bytes = &pixels.as_raw()[(from.y * stride + from.x * 4) as usize..];
                        let at = piece.corner.as_uvec2().extend(piece.page);
                        sent += device.upload(
                            &self.pages,
                            at,
                            piece.source.size().as_uvec2(),
                            bytes,
                            stride,
                        );
                    }
                }
                Content::Generated(shader) => self.to_generate.push((index, *shader)),
                Content::Target => {}
            }
        }
        if std::mem::replace(&mut self.regions_revision, atlas.regions_revision)
            != atlas.regions_revision
        {
            sent += self.upload_table(device, atlas);
        }
        sent
    }

    fn upload_table(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        self.entries.resize(atlas.regions.len(), [0; 2]);
        let rows = self
            .entries
            .chunks_mut(TABLE_WIDTH)
            .zip(atlas.regions.chunks(TABLE_WIDTH));
        let upload_row = |(y, (entries, regions)): (u32, (&mut [[u32; 2]], &[Region]))| {
            let differs = || {
                entries
                    .iter()
                    .zip(regions)
                    .map(|(has, region)| *has != entry(region))
            };
            let changed = differs().position(|is| is)?..=differs().rposition(|is| is)?;
            changed
                .clone()
                .for_each(|index| entries[index] = entry(&regions[index]));
            let (at, entries) = (UVec3::new(*changed.start() as u32, y, 0), &entries[changed]);
            let size = UVec2::new(entries.len() as u32, 1);
            Some(device.upload(
                &self.table,
                at,
                size,
                bytemuck::cast_slice(entries),
                size.x * 8,
            ))
        };
        (0..).zip(rows).filter_map(upload_row).sum()
    }
}
