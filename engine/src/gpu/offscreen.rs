//! Drawing with no window, and reading the picture back.

use super::{Device, FORMAT, Output, download::Download, texture::Texture};
use crate::base::error::{Error, Result};
use glam::UVec2;
use image::RgbaImage;

pub(crate) struct Offscreen {
    texture: Texture,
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
        let texture = Texture::drawable(device, "offscreen picture", size, FORMAT);
        Ok(Self {
            output: Output {
                view: texture.view.clone(),
                format: FORMAT,
                size,
            },
            texture,
        })
    }

    /// Sends for the picture.
    pub fn download(&self, device: &Device) -> Download {
        let mut encoder = device.encoder("picture readback");
        let download = Download::begin(
            device,
            &mut encoder,
            &self.texture.start(),
            self.output.size,
        );
        device.queue.submit([encoder.finish()]);
        download
    }

    /// Waits for the GPU, and gives the picture with straight alpha.
    pub fn read(&self, device: &Device) -> Result<RgbaImage> {
        let download = self.download(device);
        device.wait();
        device.check()?;
        download.picture()
    }
}
