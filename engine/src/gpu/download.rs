//! Brings pixels back from the GPU.

use super::{
    Device,
    texture::{BYTES_PER_PIXEL, Place, extent, rows},
};
use crate::{
    base::error::{At, Result},
    draw::{Readback, picture::make_straight},
};
use glam::UVec2;
use image::RgbaImage;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A larger picture comes in bands, since no buffer may be past 256 MB.
const MAX_BAND_BYTES: u32 = 64 << 20;

pub(crate) struct Download {
    bands: Vec<wgpu::Buffer>,
    size: UVec2,
    has_arrived: Arc<AtomicBool>,
}

fn stride_for(size: UVec2) -> u32 {
    (size.x * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Download {
    pub(super) fn begin(
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
        from: &Place,
        size: UVec2,
    ) -> Self {
        let stride = stride_for(size);
        let band_height = MAX_BAND_BYTES / stride;
        let has_arrived = Arc::new(AtomicBool::new(false));
        let mut bands = Vec::new();
        for top in (0..size.y).step_by(band_height as usize) {
            let height = band_height.min(size.y - top);
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            let buffer = device.buffer("picture readback", u64::from(stride * height), usage);
            let to = wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: rows(0, stride),
            };
            let band = from.moved(UVec2::new(0, top));
            encoder.copy_texture_to_buffer(band.info(), to, extent(size.with_y(height)));
            // They are all mapped at once. A failure shows when the bytes are asked for.
            let has_arrived = has_arrived.clone();
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
                has_arrived.store(true, Ordering::Release);
            });
            bands.push(buffer);
        }
        Self {
            bands,
            size,
            has_arrived,
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived.load(Ordering::Acquire)
    }

    /// With straight alpha.
    pub fn picture(&self) -> Result<RgbaImage> {
        let mut picture = RgbaImage::new(self.size.x, self.size.y);
        let mut rows = picture.chunks_exact_mut((self.size.x * BYTES_PER_PIXEL) as usize);
        for band in &self.bands {
            let bytes = band
                .get_mapped_range(..)
                .at("reading the picture from the GPU")?;
            for (padded, row) in bytes
                .chunks_exact(stride_for(self.size) as usize)
                .zip(&mut rows)
            {
                row.copy_from_slice(&padded[..row.len()]);
            }
        }
        make_straight(&mut picture);
        Ok(picture)
    }
}

/// A download that the game waits for.
pub(super) struct Awaited {
    pub download: Download,
    pub readback: Readback,
}

impl Awaited {
    /// Hands the picture over if it has arrived, and says whether it has.
    pub fn deliver(&self) -> bool {
        let has_arrived = self.download.has_arrived();
        if has_arrived && let Ok(picture) = self.download.picture() {
            self.readback.deliver(picture);
        }
        has_arrived
    }
}

impl Drop for Awaited {
    /// With a lost device, the target's picture is lost too.
    fn drop(&mut self) {
        self.readback.deliver_blank(self.download.size);
    }
}
