//! The table that tells tile layers where each sprite lies in the atlas.

use super::{Device, texture::Texture};
use crate::draw::atlas::{Atlas, Region};
use glam::{UVec2, UVec3};

/// Sprites to a row, as `tiles.wgsl` reads it.
const WIDTH: usize = 1024;

/// Where a sprite lies, as `tiles.wgsl` reads it.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct TableEntry {
    corner_and_generation: u32,
    size_and_page: u32,
}

impl TableEntry {
    fn of(region: &Region) -> Self {
        if region.page == Region::OWN_TEXTURE {
            return Self::default();
        }
        let pack = |first: u16, second: u16, byte: u8| {
            u32::from(first) | (u32::from(second) << 12) | (u32::from(byte) << 24)
        };
        let [x, y, width, height] = region.texels;
        Self {
            corner_and_generation: pack(x, y, region.generation),
            size_and_page: pack(width, height, region.page),
        }
    }
}

pub(super) struct SpriteTable {
    pub texture: Texture,
    revision: u64,
    /// What the texture holds.
    entries: Vec<TableEntry>,
}

impl SpriteTable {
    pub fn new(device: &Device, atlas: &Atlas) -> Self {
        let rows = atlas.regions.len().div_ceil(WIDTH);
        let size = UVec3::new(WIDTH as u32, rows.next_power_of_two() as u32, 1);
        Self {
            texture: Texture::new(
                device,
                "sprite table",
                size,
                wgpu::TextureFormat::Rg32Uint,
                1,
            ),
            revision: 0,
            entries: Vec::new(),
        }
    }

    /// Of each row, uploads the stretch from the first entry that changed to the last. Gives the bytes sent.
    pub fn update(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        if self.revision == atlas.regions_revision {
            return 0;
        }
        if atlas.regions.len() > self.texture.size().element_product() as usize {
            *self = Self::new(device, atlas);
        }
        self.revision = atlas.regions_revision;
        self.entries
            .resize(atlas.regions.len(), TableEntry::default());
        let entry_rows = self.entries.chunks_mut(WIDTH);
        let region_rows = atlas.regions.chunks(WIDTH);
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
            let to = self.texture.at(UVec3::new(first as u32, y as u32, 0));
            let size = UVec2::new(changed.len() as u32, 1);
            let bytes: &[u8] = bytemuck::cast_slice(changed);
            sent += to.upload(device, size, bytes, bytes.len() as u32);
        }
        sent
    }
}
