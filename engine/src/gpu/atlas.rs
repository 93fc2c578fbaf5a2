//! The GPU's copy of every picture.

use super::{
    Device, FORMAT,
    own_textures::OwnTextures,
    sprite_table::SpriteTable,
    texture::{Place, Texture},
    upload::upload_change,
};
use crate::{
    base::{
        geometry::Area,
        profiler::{self, Kind, Profiler},
    },
    draw::atlas::{Atlas, Content, Image, Piece},
};
use glam::{UVec2, UVec3};

const MIN_PAGES_SIZE: UVec3 = UVec3::new(256, 256, 2);

pub(super) struct AtlasTextures {
    pub pages: Texture,
    pub table: SpriteTable,
    pub own: OwnTextures,
    /// Whether it has nothing yet, whatever another device was given.
    is_empty: bool,
    /// The images that only the GPU has, and has yet to paint or blank.
    pub unpainted: Vec<u32>,
}

/// GL takes one layer for a plain texture and a multiple of six for a cube map. A power of two
/// from 2 up is neither.
fn pages_size_for(atlas: &Atlas) -> UVec3 {
    atlas
        .extent()
        .max(MIN_PAGES_SIZE)
        .map(u32::next_power_of_two)
}

fn new_pages(device: &Device, atlas: &Atlas) -> Texture {
    Texture::new(
        device,
        "atlas pages",
        pages_size_for(atlas),
        FORMAT,
        atlas.levels(),
    )
}

impl AtlasTextures {
    pub fn new(device: &Device, atlas: &Atlas) -> Self {
        Self {
            pages: new_pages(device, atlas),
            table: SpriteTable::new(device, atlas),
            own: OwnTextures::default(),
            is_empty: true,
            unpainted: Vec::new(),
        }
    }

    /// Uploads what changed, and gives the number of bytes.
    pub fn update(&mut self, device: &Device, atlas: &mut Atlas, profiler: &Profiler) -> u64 {
        let _scope = atlas.has_changed.then(|| profiler.scope(profiler::UPLOAD));
        let size = pages_size_for(atlas);
        if self.pages.size().extend(self.pages.pages()) != size {
            let words = format!("{} pages of {}x{}", size.z, size.x, size.y);
            let _event = profiler.event(Kind::AtlasGrowth, &words);
            self.grow(device, atlas);
        }
        let mut sent = self.table.update(device, atlas) + self.own.update(device, atlas);
        if atlas.has_changed || self.is_empty {
            for image in atlas.images_mut() {
                sent += self.upload(device, image);
            }
        }
        atlas.has_changed = false;
        self.is_empty = false;
        sent
    }

    /// The pages are copied, since render targets exist nowhere else, and before any upload.
    fn grow(&mut self, device: &Device, atlas: &Atlas) {
        let pages = new_pages(device, atlas);
        let mut encoder = device.encoder("atlas growth");
        for page in 0..self.pages.pages() {
            let corner = UVec3::new(0, 0, page);
            let mut places = Some((self.pages.at(corner), pages.at(corner)));
            while let Some((from, to)) = places {
                from.copy_to(&to, from.room(), &mut encoder);
                places = from.smaller().zip(to.smaller());
            }
        }
        device.queue.submit([encoder.finish()]);
        self.pages = pages;
    }

    fn upload(&mut self, device: &Device, image: &mut Image) -> u64 {
        let mut sent = 0;
        if let Content::Pixels(pixels) = &image.content {
            for piece in &mut image.pieces {
                let change = if self.is_empty {
                    piece.source
                } else {
                    piece.stale
                };
                sent += upload_change(device, pixels, piece.source, change, &self.place_of(piece));
                piece.stale = Area::default();
            }
        } else if self.is_empty || !image.stale.is_empty() {
            self.unpainted.push(image.whole());
        }
        image.stale = Area::default();
        image.was_remade = false;
        sent
    }

    fn place_of(&self, piece: &Piece) -> Place {
        self.pages.at(piece.corner.as_uvec2().extend(piece.page))
    }

    /// Where the picture of a target or a generated image is kept.
    pub fn home_of(&self, image: &Image) -> Option<Place> {
        match image.pieces.first() {
            Some(piece) => Some(self.place_of(piece)),
            None => Some(self.own.get(image, image.bounds())?.start()),
        }
    }

    /// Where a part of such an image lies, and how many pixels it has, if it has any.
    pub fn part_of(&self, image: &Image, part: Area) -> Option<(Place, UVec2)> {
        let density = image.pixels().as_dvec2() / image.size.as_dvec2();
        let [min, max] =
            [part.min, part.max].map(|at| (at.as_dvec2() * density).round().as_uvec2());
        let place = self.home_of(image)?.moved(min);
        min.cmplt(max).all().then(|| (place, max - min))
    }
}
