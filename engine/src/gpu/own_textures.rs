//! Textures that hold one picture each: those too large for a page, and those that a shader is given.

use super::{
    Device, FORMAT,
    texture::Texture,
    upload::{Block, upload_change},
};
use crate::{
    base::geometry::Area,
    draw::atlas::{Atlas, Content, Image},
};
use glam::UVec2;
use image::RgbaImage;

struct Own {
    /// The whole of its image.
    sprite: u32,
    part: Area,
    texture: Texture,
}

/// They last as long as their images.
#[derive(Default)]
pub(super) struct OwnTextures(Vec<Own>);

impl OwnTextures {
    pub fn all(&self) -> impl Iterator<Item = &Texture> {
        self.0.iter().map(|own| &own.texture)
    }

    pub fn get(&self, image: &Image, part: Area) -> Option<&Texture> {
        let is_it = |own: &&Own| own.sprite == image.whole() && own.part == part;
        Some(&self.0.iter().find(is_it)?.texture)
    }

    /// Takes away one of an image's textures: the one that was made first.
    pub fn take(&mut self, image: &Image) -> Option<Texture> {
        let index = self.0.iter().position(|own| own.sprite == image.whole())?;
        Some(self.0.remove(index).texture)
    }

    pub fn add_blank(
        &mut self,
        device: &Device,
        image: &Image,
        part: Area,
        size: UVec2,
        levels: u32,
    ) -> Texture {
        let texture = Texture::new(device, "one picture", size.extend(1), FORMAT, levels);
        self.0.push(Own {
            sprite: image.whole(),
            part,
            texture: texture.clone(),
        });
        texture
    }

    /// Also gives the bytes sent. What is too large for the device is halved until it fits.
    pub fn add_pixels(
        &mut self,
        device: &Device,
        image: &Image,
        pixels: &RgbaImage,
        part: Area,
        levels: u32,
    ) -> (Texture, u64) {
        let mut block = Block::of(pixels, part);
        while block.size.max_element() > device.max_side() {
            block = block.halved();
        }
        let texture = self.add_blank(device, image, part, block.size, levels);
        let sent = block.upload(device, &texture.start());
        (texture, sent)
    }

    /// Follows the images that were changed or freed, and gives the bytes sent.
    pub fn update(&mut self, device: &Device, atlas: &Atlas) -> u64 {
        let mut sent = 0;
        self.0.retain(|own| {
            let Some(image) = atlas.image(own.sprite) else {
                return false;
            };
            let Content::Pixels(pixels) = &image.content else {
                return true;
            };
            if image.stale.is_empty() {
                return true;
            }
            // One that was halved, or whose image may have a new size, is made anew when it is needed.
            let is_halved = own.texture.size() != own.part.size().as_uvec2();
            if is_halved || image.was_remade {
                return false;
            }
            sent += upload_change(device, pixels, own.part, image.stale, &own.texture.start());
            true
        });
        sent
    }
}
