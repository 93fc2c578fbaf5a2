//! Drawing with no window, and reading the picture back.

use super::{
    FORMAT, Output,
    device::{Device, extent},
};
use crate::base::{
    color::Color,
    error::{At, Error, Result},
};
use glam::UVec2;
use image::RgbaImage;

const BYTES_PER_PIXEL: u32 = 4;

pub(crate) struct Offscreen {
    texture: wgpu::Texture,
    pub output: Output,
}

impl Offscreen {
    pub fn new(device: &Device, size: UVec2) -> Result<Self> {
        let max_side = device.max_side();
        if size.max_element() > max_side {
            return Err(Error::new(format!(
                "a picture of {}x{} is past this GPU's limit of {max_side} a side",
                size.x, size.y
            )));
        }
        let texture = device.texture(
            "offscreen picture",
            size.extend(1),
            FORMAT,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        );
        Ok(Self {
            output: Output::of(&texture),
            texture,
        })
    }

    /// Waits for the GPU, and gives the picture with straight alpha.
    pub fn read(&self, device: &Device) -> Result<RgbaImage> {
        let size = self.output.size;
        let row_bytes = size.x * BYTES_PER_PIXEL;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.buffer(
            "picture readback",
            u64::from(stride) * u64::from(size.y),
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride),
            rows_per_image: None,
        };
        let mut encoder = device.encoder("picture readback");
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            destination,
            extent(size.extend(1)),
        );
        // A failure to map shows below, when the bytes are asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        device.queue.submit([encoder.finish()]);
        device.wait();
        device.check()?;
        let bytes = buffer
            .get_mapped_range(..)
            .at("reading the picture from the GPU")?;
        let mut picture = RgbaImage::new(size.x, size.y);
        let rows = picture.chunks_exact_mut(row_bytes as usize);
        for (row, padded) in rows.zip(bytes.chunks_exact(stride as usize)) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        for color in bytemuck::cast_slice_mut::<u8, Color>(&mut picture) {
            if color.a < u8::MAX {
                *color = color.straight();
            }
        }
        Ok(picture)
    }
}
