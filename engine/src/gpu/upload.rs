//! Sends an image's pixels to a texture, with their mipmaps.

use super::{
    Device,
    texture::{BYTES_PER_PIXEL, Place},
};
use crate::{base::geometry::Area, draw::atlas::MIP_GRID};
use glam::UVec2;
use image::RgbaImage;
use std::borrow::Cow;

/// A rectangle of pixels.
pub(super) struct Block<'a> {
    bytes: Cow<'a, [u8]>,
    pub size: UVec2,
    /// Bytes from one row to the next.
    stride: u32,
}

impl<'a> Block<'a> {
    pub fn of(pixels: &'a RgbaImage, area: Area) -> Self {
        let stride = pixels.width() * BYTES_PER_PIXEL;
        let corner = area.min.as_uvec2();
        let first_byte = corner.y * stride + corner.x * BYTES_PER_PIXEL;
        Self {
            bytes: Cow::Borrowed(&pixels.as_raw()[first_byte as usize..]),
            size: area.size().as_uvec2(),
            stride,
        }
    }

    fn row(&self, y: u32) -> &[[u8; 4]] {
        let start = (y.min(self.size.y - 1) * self.stride) as usize;
        bytemuck::cast_slice(&self.bytes[start..][..(self.size.x * BYTES_PER_PIXEL) as usize])
    }

    /// At half the size, rounded up: an odd last row or column counts twice.
    pub fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let mut bytes = Vec::with_capacity((size.element_product() * BYTES_PER_PIXEL) as usize);
        for y in 0..size.y {
            let upper = self.row(y * 2).chunks(2);
            let lower = self.row(y * 2 + 1).chunks(2);
            for (upper, lower) in upper.zip(lower) {
                let last = upper.len() - 1;
                bytes.extend(average([upper[0], upper[last], lower[0], lower[last]]));
            }
        }
        Self {
            bytes: Cow::Owned(bytes),
            size,
            stride: size.x * BYTES_PER_PIXEL,
        }
    }

    /// Uploads it to this level and the smaller ones, and gives the bytes sent.
    pub fn upload(&self, device: &Device, to: &Place) -> u64 {
        let sent = to.upload(device, self.size, &self.bytes, self.stride);
        match to.smaller() {
            Some(smaller) => sent + self.halved().upload(device, &smaller),
            None => sent,
        }
    }
}

fn average(pixels: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let sum: u16 = pixels.iter().map(|pixel| u16::from(pixel[channel])).sum();
        ((sum + 2) / 4) as u8
    })
}

/// Uploads what changed of a part of an image, which lies at `to`. Gives the bytes sent.
pub(super) fn upload_change(
    device: &Device,
    pixels: &RgbaImage,
    part: Area,
    change: Area,
    to: &Place,
) -> u64 {
    let mut change = change.intersection(part);
    if change.is_empty() {
        return 0;
    }
    if to.smaller().is_some() {
        // A texel of the smallest level is made from a whole cell of the grid.
        let on_grid = |at: glam::IVec2| part.min + (at - part.min) / MIP_GRID * MIP_GRID;
        change.min = on_grid(change.min);
        change.max = on_grid(change.max + MIP_GRID - 1).min(part.max);
    }
    Block::of(pixels, change).upload(device, &to.moved((change.min - part.min).as_uvec2()))
}
