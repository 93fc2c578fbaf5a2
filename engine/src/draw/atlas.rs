//! Packs every picture onto shared pages, with no GPU involved.

use super::{Shader, Sprite};
use crate::base::{
    color::Color,
    error::{Error, Result},
    geometry::Area,
};
use etagere::{AllocId, AtlasAllocator};
use glam::IVec2;
use image::RgbaImage;

/// A page's side: the most that every adapter has.
pub(crate) const PAGE_SIZE: i32 = 2048;
const MAX_PAGES: usize = 64;
/// Texels that are left empty between pictures.
const GAP: i32 = 1;
pub(crate) const MAX_SPRITES: usize = 1 << 21;

/// Where a sprite lies in the atlas.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Region {
    /// Left, top, width and height.
    pub texels: [u16; 4],
    pub page: u8,
}

impl Region {
    /// The `page` of a sprite that spans several pieces of a large image. Its texels are the image's.
    pub const SPLIT: u8 = 255;

    fn of(area: Area, page: u8) -> Self {
        Self {
            texels: [area.min.x, area.min.y, area.size().x, area.size().y]
                .map(|texel| texel as u16),
            page,
        }
    }

    #[inline(always)]
    pub fn size(self) -> glam::Vec2 {
        let [_, _, width, height] = self.texels;
        glam::Vec2::new(f32::from(width), f32::from(height))
    }
}

/// A part of an image that fits on a page.
pub(crate) struct Piece {
    pub source: Area,
    pub page: u32,
    pub corner: IVec2,
    slot: AllocId,
}

impl Piece {
    /// Where these pixels of the image lie.
    pub fn region(&self, part: Area) -> Region {
        let corner = self.corner + part.min - self.source.min;
        Region::of(Area::at(corner, part.size()), self.page as u8)
    }
}

pub(crate) enum Content {
    /// Premultiplied. Kept, so that a lost device can be filled again.
    Pixels(RgbaImage),
    Generated(Shader),
    /// Whatever the game draws there.
    Target,
}

pub(crate) struct Image {
    pub content: Content,
    pub size: IVec2,
    pub pieces: Vec<Piece>,
    /// The atlas's revision when it last changed.
    pub revision: u64,
}

/// The part of an image that a sprite shows.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub image: usize,
    pub area: Area,
}

struct AnimationFrame {
    sprite: u32,
    ends_at_ms: u64,
}

struct Animated {
    sprite: u32,
    /// Never empty.
    frames: Vec<AnimationFrame>,
}

impl Animated {
    /// The sprite that it shows at this time. One with no length stays on its first frame.
    fn sprite_at(&self, milliseconds: u64) -> u32 {
        let length = self.frames[self.frames.len() - 1].ends_at_ms;
        let time = milliseconds.checked_rem(length).unwrap_or(0);
        let frame = self.frames.iter().find(|frame| time < frame.ends_at_ms);
        frame.unwrap_or(&self.frames[0]).sprite
    }
}

pub(crate) struct Atlas {
    pages: Vec<AtlasAllocator>,
    pub images: Vec<Image>,
    /// By sprite.
    pub cuts: Vec<Cut>,
    /// By sprite: its cut, or its animation's present frame.
    pub regions: Vec<Region>,
    animated: Vec<Animated>,
    /// How much of a page is in use, on the fullest ones.
    pub extent: IVec2,
    /// Rises when an image changes.
    pub revision: u64,
    /// Rises when `regions` changes.
    pub regions_revision: u64,
}

impl Default for Atlas {
    fn default() -> Self {
        let mut atlas = Self {
            pages: Vec::new(),
            images: Vec::new(),
            cuts: Vec::new(),
            regions: Vec::new(),
            animated: Vec::new(),
            extent: IVec2::ZERO,
            revision: 0,
            regions_revision: 0,
        };
        // The default sprite, which is transparent, and `Sprite::WHITE`.
        for level in [0, 255] {
            atlas
                .add_pixels(RgbaImage::from_pixel(1, 1, [level; 4].into()))
                .expect("an empty atlas has room");
        }
        atlas
    }
}

fn dimensions(pixels: &RgbaImage) -> IVec2 {
    glam::UVec2::from(pixels.dimensions()).as_ivec2()
}

fn premultiplied(mut pixels: RgbaImage) -> Content {
    for color in bytemuck::cast_slice_mut::<u8, Color>(&mut pixels) {
        if color.a < u8::MAX {
            *color = color.premultiplied();
        }
    }
    Content::Pixels(pixels)
}

impl Atlas {
    pub fn has_targets(&self) -> bool {
        self.images
            .iter()
            .any(|image| matches!(image.content, Content::Target))
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn add_pixels(&mut self, pixels: RgbaImage) -> Result<Sprite> {
        self.add(dimensions(&pixels), premultiplied(pixels))
    }

    pub fn add(&mut self, size: IVec2, content: Content) -> Result<Sprite> {
        let pieces = self.place(size)?;
        self.revision += 1;
        self.images.push(Image {
            content,
            size,
            pieces,
            revision: self.revision,
        });
        self.push(Cut {
            image: self.images.len() - 1,
            area: Area::ALL,
        })
    }

    /// Gives a whole image new pixels, of any size. Its sprites stay valid.
    pub fn replace(&mut self, sprite: Sprite, pixels: RgbaImage) -> Result<()> {
        let index = self.cuts[sprite.id as usize].image;
        let size = dimensions(&pixels);
        let pieces = self.place(size)?;
        for old in &self.images[index].pieces {
            self.pages[old.page as usize].deallocate(old.slot);
        }
        self.revision += 1;
        self.images[index] = Image {
            content: premultiplied(pixels),
            size,
            pieces,
            revision: self.revision,
        };
        self.regions = self.cuts.iter().map(|&cut| self.locate(cut)).collect();
        self.regions_revision += 1;
        Ok(())
    }

    /// Finds room for an image, in as many pieces as it takes.
    fn place(&mut self, size: IVec2) -> Result<Vec<Piece>> {
        let whole = Area::at(IVec2::ZERO, size);
        let side = IVec2::splat(PAGE_SIZE);
        let parts = Area::at(IVec2::ZERO, (size + side - 1) / side);
        let mut pieces = Vec::new();
        for part in parts.cells() {
            let source = Area::at(part * side, side).intersection(whole);
            pieces.push(self.allocate(source)?);
        }
        Ok(pieces)
    }

    fn allocate(&mut self, source: Area) -> Result<Piece> {
        let room = (source.size() + GAP).min(IVec2::splat(PAGE_SIZE));
        for page in 0..MAX_PAGES {
            if page == self.pages.len() {
                self.pages
                    .push(AtlasAllocator::new(etagere::size2(PAGE_SIZE, PAGE_SIZE)));
            }
            if let Some(slot) = self.pages[page].allocate(etagere::size2(room.x, room.y)) {
                let corner = IVec2::from(slot.rectangle.min.to_array());
                self.extent = self.extent.max(corner + source.size());
                return Ok(Piece {
                    source,
                    page: page as u32,
                    corner,
                    slot: slot.id,
                });
            }
        }
        Err(Error::new(format!(
            "the pictures need more than the limit of {MAX_PAGES} pages of {PAGE_SIZE}x{PAGE_SIZE}"
        )))
    }

    /// A new sprite for a part of another. Sprites that are cut in a row have ids in a row.
    pub fn cut(&mut self, from: Sprite, part: Area) -> Result<Sprite> {
        self.push(self.part_of(from.id, part))
    }

    /// The pixels of the image that a sprite shows.
    pub fn area(&self, cut: Cut) -> Area {
        let area = cut
            .area
            .intersection(Area::at(IVec2::ZERO, self.images[cut.image].size));
        Area::at(area.min, area.size())
    }

    pub fn part_of(&self, sprite: u32, part: Area) -> Cut {
        let cut = self.cuts[sprite as usize];
        let whole = self.area(cut);
        let moved = Area {
            min: whole.min.saturating_add(part.min),
            max: whole.min.saturating_add(part.max),
        };
        Cut {
            area: moved.intersection(whole),
            ..cut
        }
    }

    fn push(&mut self, cut: Cut) -> Result<Sprite> {
        if self.cuts.len() == MAX_SPRITES {
            return Err(Error::new(format!(
                "more than the limit of {MAX_SPRITES} sprites and tiles"
            )));
        }
        self.cuts.push(cut);
        self.regions.push(self.locate(cut));
        self.regions_revision += 1;
        Ok(self.sprite(self.cuts.len() as u32 - 1))
    }

    pub fn sprite(&self, id: u32) -> Sprite {
        let size = self.area(self.cuts[id as usize]).size();
        Sprite {
            id,
            size: [size.x as u16, size.y as u16],
        }
    }

    pub fn locate(&self, cut: Cut) -> Region {
        let area = self.area(cut);
        if area.is_empty() {
            return Region::default();
        }
        let mut pieces = self.images[cut.image].pieces.iter();
        match pieces.find(|piece| piece.source.intersection(area) == area) {
            Some(piece) => piece.region(area),
            None => Region::of(area, Region::SPLIT),
        }
    }

    /// A sprite's pixel as it was loaded, with straight alpha.
    pub fn pixel(&self, sprite: u32, at: IVec2) -> Option<Color> {
        let cut = self.part_of(sprite, Area::at(at, IVec2::ONE));
        let Content::Pixels(pixels) = &self.images[cut.image].content else {
            return None;
        };
        if cut.area.is_empty() {
            return None;
        }
        let at = cut.area.min.as_uvec2();
        let image::Rgba([r, g, b, a]) = *pixels.get_pixel(at.x, at.y);
        Some(Color::rgba(r, g, b, a).straight())
    }

    /// Makes a sprite show other sprites in turn, each for its milliseconds.
    #[cfg(feature = "tiled")]
    pub fn animate(&mut self, sprite: u32, frames: impl Iterator<Item = (u32, u32)>) {
        let mut ends_at_ms = 0;
        let mut timed = Vec::new();
        for (shown, milliseconds) in frames {
            ends_at_ms += u64::from(milliseconds);
            timed.push(AnimationFrame {
                sprite: shown,
                ends_at_ms,
            });
        }
        self.animated.retain(|animated| animated.sprite != sprite);
        if !timed.is_empty() {
            self.animated.push(Animated {
                sprite,
                frames: timed,
            });
        }
    }

    pub fn show_time(&mut self, milliseconds: u64) {
        for animated in &self.animated {
            let shown = animated.sprite_at(milliseconds);
            let region = self.locate(self.cuts[shown as usize]);
            if self.regions[animated.sprite as usize] != region {
                self.regions[animated.sprite as usize] = region;
                self.regions_revision += 1;
            }
        }
    }
}
