//! Font files.

use super::{AssetFile, AssetKind, Assets};
use crate::{
    base::error::Result,
    draw::{Font, font},
};
use glam::Vec2;

#[derive(PartialEq)]
struct FontFile {
    pixels: f32,
}

impl AssetKind for FontFile {
    type Asset = Font;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Font> {
        let face = font::outline_face(file.bytes, self.pixels)?;
        Ok(assets.resources.fonts.add(face))
    }

    fn reload(&self, font: &mut Font, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        let face = font::outline_face(file.bytes, self.pixels)?;
        assets.resources.fonts.replace(*font, face);
        Ok(true)
    }
}

impl Assets {
    /// Loads a TrueType or OpenType font at a size in pixels.
    pub fn font(&mut self, path: &str, pixels: f32) -> Result<Font> {
        self.load(path, FontFile { pixels })
    }

    /// The size of a text, with its lines wrapped at `width`, which may be infinite.
    pub fn measure(&mut self, text: &str, font: Font, width: f32) -> Vec2 {
        self.resources.measure(text, font, width)
    }
}
