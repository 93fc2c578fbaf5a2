//! The textures that vertices read their instances from, and the index buffer over them.

use super::{
    Device,
    texture::{Texture, extent, rows},
};
use crate::{
    base::error::{Error, Result},
    draw::canvas::{
        instance::{Instance, Texel},
        list::DrawList,
    },
};
use glam::{UVec2, UVec3};
use wgpu::{BufferSize, BufferUsages, util::StagingBelt};

/// Texels to a row, as `records.wgsl` reads it.
const WIDTH: usize = 2048;
const ROW_BYTES: usize = WIDTH * size_of::<Texel>();
/// With more, the index buffer would be past the size that every device allows.
const MAX_ROWS: u32 = 8192;
/// Staging memory comes in chunks of this size, which every frame reuses however it grows.
pub(super) const STAGING_CHUNK: usize = 32 * ROW_BYTES;
const COPY_ALIGNMENT: BufferSize = BufferSize::new(256).unwrap();

/// A quad's two triangles.
pub(super) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

fn bytes_of(list: &DrawList) -> usize {
    size_of_val(list.data.as_slice()) + list.instance_count() * size_of::<Instance>()
}

/// How many rows a list needs.
pub(super) fn rows_for(device: &Device, list: &DrawList) -> Result<u32> {
    let max_rows = device.max_side().min(MAX_ROWS) as usize;
    let rows = bytes_of(list).div_ceil(ROW_BYTES);
    if rows > max_rows {
        return Err(Error::new(format!(
            "More than the limit of {} sprites, shapes, letters and vertices were drawn at once, \
            so none of them shows.",
            max_rows * ROW_BYTES / size_of::<Instance>()
        )));
    }
    Ok(rows.max(1) as u32)
}

pub(super) fn data_texture(device: &Device, rows: u32) -> Texture {
    let size = UVec3::new(WIDTH as u32, rows.min(device.max_side()), 1);
    Texture::new(
        device,
        "instances",
        size,
        wgpu::TextureFormat::Rgba32Uint,
        1,
    )
}

/// Uploads a list's data and then its instances, and gives the number of bytes.
pub(super) fn upload_list(
    belt: &mut StagingBelt,
    encoder: &mut wgpu::CommandEncoder,
    list: &DrawList,
    texture: &Texture,
) -> u64 {
    let mut layers = list.layers.iter();
    let mut part: &[u8] = bytemuck::cast_slice(&list.data);
    let total = bytes_of(list);
    for start in (0..total).step_by(STAGING_CHUNK) {
        let length = STAGING_CHUNK.min(total - start);
        let size = BufferSize::new(length as u64).expect("there are bytes left");
        let chunk = belt.allocate(size, COPY_ALIGNMENT);
        let Ok(mut staging) = chunk.get_mapped_range_mut() else {
            // The device is lost.
            return 0;
        };
        let mut filled = 0;
        while filled < length {
            while part.is_empty() {
                let layer = layers.next().expect("the layers were counted");
                part = bytemuck::cast_slice(&layer.instances);
            }
            let (now, later) = part.split_at(part.len().min(length - filled));
            staging
                .slice(filled..filled + now.len())
                .copy_from_slice(now);
            filled += now.len();
            part = later;
        }
        drop(staging);
        copy_rows(encoder, chunk, texture, start / ROW_BYTES);
    }
    total as u64
}

/// The same with no staging belt, for what is uploaded once.
pub(super) fn upload_once(device: &Device, mut texels: Vec<Texel>, texture: &Texture) -> u64 {
    texels.resize(texture.size().element_product() as usize, [0; 4]);
    let bytes = bytemuck::cast_slice(&texels);
    texture
        .start()
        .upload(device, texture.size(), bytes, ROW_BYTES as u32)
}

/// Copies a chunk's whole rows, and then what it has of one more.
fn copy_rows(
    encoder: &mut wgpu::CommandEncoder,
    chunk: wgpu::BufferSlice,
    texture: &Texture,
    first_row: usize,
) {
    let texels = chunk.size() as usize / size_of::<Texel>();
    let whole_rows = texels / WIDTH;
    for (row, width, height) in [(0, WIDTH, whole_rows), (whole_rows, texels % WIDTH, 1)] {
        if width * height > 0 {
            let from = wgpu::TexelCopyBufferInfo {
                buffer: chunk.buffer(),
                layout: rows(chunk.offset() + (row * ROW_BYTES) as u64, ROW_BYTES as u32),
            };
            let to = texture.at(UVec3::new(0, (first_row + row) as u32, 0));
            let size = UVec2::new(width as u32, height as u32);
            encoder.copy_buffer_to_texture(from, to.info(), extent(size));
        }
    }
}

/// The indices of quads in a row, which never change.
pub(super) struct QuadIndices {
    pub buffer: wgpu::Buffer,
    pub quads: u32,
}

impl QuadIndices {
    pub fn new(device: &Device, quads: u32) -> Self {
        let indices: Vec<[u32; 6]> = (0..quads)
            .map(|quad| QUAD_INDICES.map(|corner| quad * 4 + corner))
            .collect();
        let bytes: &[u8] = bytemuck::cast_slice(&indices);
        let usage = BufferUsages::INDEX | BufferUsages::COPY_DST;
        let buffer = device.buffer("quad indices", bytes.len() as u64, usage);
        device.queue.write_buffer(&buffer, 0, bytes);
        Self { buffer, quads }
    }
}
