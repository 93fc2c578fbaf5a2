//! Textures, and places in them.

use super::Device;
use glam::{UVec2, UVec3};
use wgpu::TextureUsages as Usage;

pub(super) const BYTES_PER_PIXEL: u32 = 4;

/// A texture with its one view. Clones share them.
#[derive(Clone, PartialEq)]
pub(super) struct Texture {
    raw: wgpu::Texture,
    pub view: wgpu::TextureView,
}

/// A texel of a texture.
#[derive(Clone)]
pub(super) struct Place {
    texture: wgpu::Texture,
    /// Its `z` is the page.
    corner: UVec3,
    level: u32,
}

pub(super) fn view_of(label: &str, texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some(label),
        ..Default::default()
    })
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}

pub(super) fn rows(offset: u64, stride: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout {
        offset,
        bytes_per_row: Some(stride),
        rows_per_image: None,
    }
}

impl Texture {
    /// One that is uploaded or copied to. The size's `z` counts its pages.
    pub fn new(
        device: &Device,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        levels: u32,
    ) -> Self {
        Self::with_usage(device, label, size, format, levels, Usage::empty())
    }

    /// One that is drawn into.
    pub fn drawable(
        device: &Device,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self::with_usage(
            device,
            label,
            size.extend(1),
            format,
            1,
            Usage::RENDER_ATTACHMENT,
        )
    }

    fn with_usage(
        device: &Device,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        levels: u32,
        usage: Usage,
    ) -> Self {
        let raw = device.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                depth_or_array_layers: size.z,
                ..extent(size.truncate())
            },
            mip_level_count: levels.min(size.x.max(size.y).ilog2() + 1),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | Usage::TEXTURE_BINDING | Usage::COPY_DST | Usage::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self {
            view: view_of(label, &raw),
            raw,
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.raw.width(), self.raw.height())
    }

    pub fn pages(&self) -> u32 {
        self.raw.depth_or_array_layers()
    }

    pub fn levels(&self) -> u32 {
        self.raw.mip_level_count()
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.raw.format()
    }

    pub fn bytes(&self) -> u64 {
        let first_level = self.size().extend(self.pages()).to_array().map(u64::from);
        let texels: u64 = first_level.iter().product();
        let all_levels: u64 = (0..self.levels()).map(|level| texels >> (2 * level)).sum();
        all_levels * bytes_per_texel(&self.raw)
    }

    pub fn at(&self, corner: UVec3) -> Place {
        Place {
            texture: self.raw.clone(),
            corner,
            level: 0,
        }
    }

    pub fn start(&self) -> Place {
        self.at(UVec3::ZERO)
    }
}

fn bytes_per_texel(texture: &wgpu::Texture) -> u64 {
    texture.format().block_copy_size(None).unwrap_or(0).into()
}

impl Place {
    pub fn moved(&self, by: UVec2) -> Self {
        Self {
            corner: self.corner + by.extend(0),
            ..self.clone()
        }
    }

    /// The same place on the next level of the mipmap, if there is one.
    pub fn smaller(&self) -> Option<Self> {
        (self.level + 1 < self.texture.mip_level_count()).then(|| Self {
            texture: self.texture.clone(),
            corner: (self.corner.truncate() / 2).extend(self.corner.z),
            level: self.level + 1,
        })
    }

    /// How many texels there are from here to the right and bottom edges.
    pub fn room(&self) -> UVec2 {
        let size = UVec2::new(self.texture.width(), self.texture.height()) >> self.level;
        size.max(UVec2::ONE).saturating_sub(self.corner.truncate())
    }

    pub fn info(&self) -> wgpu::TexelCopyTextureInfo<'_> {
        let UVec3 { x, y, z } = self.corner;
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z },
            mip_level: self.level,
            ..self.texture.as_image_copy()
        }
    }

    /// Uploads as much as fits of a rectangle whose rows lie `stride` bytes apart. Gives the bytes sent.
    pub fn upload(&self, device: &Device, size: UVec2, bytes: &[u8], stride: u32) -> u64 {
        let size = size.min(self.room());
        if size.min_element() > 0 {
            device
                .queue
                .write_texture(self.info(), bytes, rows(0, stride), extent(size));
        }
        u64::from(size.element_product()) * bytes_per_texel(&self.texture)
    }

    /// Copies as much as both have room for.
    pub fn copy_to(&self, to: &Self, size: UVec2, encoder: &mut wgpu::CommandEncoder) {
        let size = size.min(self.room()).min(to.room());
        if size.min_element() > 0 {
            encoder.copy_texture_to_texture(self.info(), to.info(), extent(size));
        }
    }
}
