//! Owns every picture, and packs those that fit onto shared pages, with no GPU involved.

mod animated;
mod ids;
mod image;
mod ink;
mod pages;

pub(crate) use self::image::{Content, Image, Owner};
pub(crate) use ids::slot_of;
pub(crate) use ink::{Block, Ink};
pub(crate) use pages::{MIP_GRID, Piece};

use super::{Shader, Sheet, Sprite};
use crate::base::{
    color::Color,
    error::{Error, Result},
    geometry::Area,
};
use ::image::RgbaImage;
use animated::Animated;
use glam::{IVec2, UVec2, UVec3, Vec2};
use ids::{Ids, generation_of};
use ink::Texels;
use pages::{MIP_LEVELS, Pages};
use rustc_hash::FxHashMap;

/// Where a sprite lies.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Region {
    /// Left, top, width and height.
    pub texels: [u16; 4],
    /// The width and height again, so that no sprite pays for converting them.
    pub size: Vec2,
    pub page: u8,
    /// That of the sprite which has this slot now.
    pub generation: u8,
    /// Whether it is known to have no pixel that anything shows through.
    pub is_opaque: bool,
    /// Whether drawing it takes more than a push: it has its own texture, or [`Ink`].
    pub needs_care: bool,
}

impl Region {
    /// The `page` of a sprite that is drawn from its image's own texture.
    pub const OWN_TEXTURE: u8 = 127;

    pub fn of(area: Area, page: u8) -> Self {
        let texels = [area.min.x, area.min.y, area.size().x, area.size().y];
        Self {
            texels: texels.map(|texel| texel as u16),
            size: area.size().as_vec2(),
            page,
            generation: 0,
            is_opaque: false,
            needs_care: page == Self::OWN_TEXTURE,
        }
    }

    pub fn area(self) -> Area {
        let [x, y, width, height] = self.texels.map(i32::from);
        Area::at(IVec2::new(x, y), IVec2::new(width, height))
    }

    /// These pixels of it, as far as it has them.
    pub fn part(self, part: Area) -> Self {
        Self::of(part_within(self.area(), part), self.page)
    }
}

/// A part that is measured from the corner of the whole, and cut to it.
fn part_within(whole: Area, part: Area) -> Area {
    let moved = Area {
        min: whole.min.saturating_add(part.min),
        max: whole.min.saturating_add(part.max),
    };
    let inside = moved.intersection(whole);
    if inside.is_empty() {
        Area::default()
    } else {
        inside
    }
}

const WHOLE_IMAGE: Area = Area {
    min: IVec2::ZERO,
    max: Area::ALL.max,
};

/// The part of an image that a sprite shows.
#[derive(Clone, Copy)]
struct Cut {
    sprite: u32,
    image: usize,
    /// It can reach past the image, which may grow when its file is saved.
    area: Area,
    region: Region,
}

pub(crate) struct Atlas {
    pages: Pages,
    ids: Ids,
    /// None where one was freed.
    images: Vec<Option<Image>>,
    free_images: Vec<usize>,
    /// By slot.
    cuts: Vec<Option<Cut>>,
    /// By slot: its cut's, or its animation's present frame's.
    pub regions: Vec<Region>,
    /// By sprite.
    inks: FxHashMap<u32, Ink>,
    animated: Vec<Animated>,
    /// Who owns the images that are added.
    pub owner: Owner,
    /// The sprite that was made last.
    pub newest: u32,
    /// Whether any image has something that the GPU has yet to get.
    pub has_changed: bool,
    /// Rises when `regions` changes.
    pub regions_revision: u64,
    /// How many images have been added.
    pub births: u64,
    /// How many that a game could hold have been freed.
    pub deaths: u64,
    /// The screen's size, in units and in pixels.
    pub screen: (IVec2, UVec2),
    targets: usize,
}

fn dimensions(pixels: &RgbaImage) -> IVec2 {
    UVec2::from(pixels.dimensions()).as_ivec2()
}

pub(crate) fn was_freed() -> Error {
    Error::new("the sprite has been freed")
}

impl Atlas {
    pub fn new(has_mipmaps: bool) -> Self {
        let mut atlas = Self {
            pages: Pages::new(has_mipmaps),
            ids: Ids::default(),
            images: Vec::new(),
            free_images: Vec::new(),
            cuts: Vec::new(),
            regions: Vec::new(),
            inks: FxHashMap::default(),
            animated: Vec::new(),
            owner: Owner::Engine,
            newest: 0,
            has_changed: false,
            regions_revision: 0,
            births: 0,
            deaths: 0,
            screen: (IVec2::ONE, UVec2::ONE),
            targets: 0,
        };
        // The default sprite, which is transparent, and `Sprite::WHITE`.
        for level in [0, 255] {
            atlas
                .add_pixels(RgbaImage::from_pixel(1, 1, [level; 4].into()))
                .expect("an empty atlas has room");
        }
        atlas
    }

    pub fn has_targets(&self) -> bool {
        self.targets > 0
    }

    /// How many sizes of each picture are kept.
    pub fn levels(&self) -> u32 {
        if self.pages.has_mipmaps {
            MIP_LEVELS
        } else {
            1
        }
    }

    /// The width and height that are in use, and the number of pages.
    pub fn extent(&self) -> UVec3 {
        let pages = self.pages.count() as u32;
        self.pages.extent.as_uvec2().extend(pages)
    }

    /// Where a sprite lies now. One that was freed has no size.
    #[inline(always)]
    pub fn region(&self, sprite: u32) -> Region {
        match self.regions.get(slot_of(sprite)) {
            Some(region) if region.generation == generation_of(sprite) => *region,
            _ => Region::default(),
        }
    }

    /// The same, whatever its animation shows.
    fn own_region(&self, sprite: u32) -> Region {
        self.cut_of(sprite)
            .map_or(Region::default(), |cut| cut.region)
    }

    fn cut_of(&self, sprite: u32) -> Option<Cut> {
        let cut = (*self.cuts.get(slot_of(sprite))?)?;
        (cut.sprite == sprite).then_some(cut)
    }

    /// A sprite's image and the pixels of it that the sprite shows, unless it was freed.
    pub fn source(&self, sprite: u32) -> Option<(&Image, Area)> {
        let cut = self.cut_of(sprite)?;
        let image = self.images[cut.image].as_ref()?;
        Some((image, part_within(image.bounds(), cut.area)))
    }

    pub fn image(&self, sprite: u32) -> Option<&Image> {
        self.images[self.cut_of(sprite)?.image].as_ref()
    }

    pub fn image_mut(&mut self, sprite: u32) -> Option<&mut Image> {
        let cut = self.cut_of(sprite)?;
        self.images[cut.image].as_mut()
    }

    pub fn images_mut(&mut self) -> impl Iterator<Item = &mut Image> {
        self.images.iter_mut().flatten()
    }

    /// The id of the sprite that has this slot now.
    #[cfg(feature = "tiled")]
    pub fn id_in_slot(&self, slot: usize) -> u32 {
        self.cuts[slot].map_or(0, |cut| cut.sprite)
    }

    pub fn sprite(&self, id: u32) -> Sprite {
        let [_, _, width, height] = self.own_region(id).texels;
        Sprite {
            id,
            size: [width, height],
        }
    }

    pub fn add_pixels(&mut self, pixels: RgbaImage) -> Result<Sprite> {
        self.add(dimensions(&pixels), Content::premultiplied(pixels))
    }

    pub fn add(&mut self, size: IVec2, content: Content) -> Result<Sprite> {
        self.births += 1;
        let image = Image {
            content,
            size,
            owner: self.owner,
            pieces: Vec::new(),
            blocks: Vec::new(),
            birth: self.births,
            revision: 0,
            stale: Area::at(IVec2::ZERO, size),
            was_remade: false,
            is_edited: false,
        };
        self.targets += usize::from(image.is_target());
        let index = self.free_images.pop().unwrap_or(self.images.len());
        if index == self.images.len() {
            self.images.push(None);
        }
        self.images[index] = Some(image);
        let added = self.add_cuts(index, 1, &mut [WHOLE_IMAGE].into_iter());
        if added.is_err() {
            self.free_image(index);
        }
        added
    }

    /// A new sprite for a part of another.
    pub fn cut(&mut self, from: Sprite, part: Area) -> Result<Sprite> {
        Ok(self.cut_sheet(from, 1, &mut [part].into_iter())?.first)
    }

    /// New sprites for one or more parts of another, with ids in a row.
    pub fn cut_sheet(
        &mut self,
        from: Sprite,
        count: usize,
        parts: &mut dyn Iterator<Item = Area>,
    ) -> Result<Sheet> {
        let image = self.cut_of(from.id).ok_or_else(was_freed)?.image;
        let (_, whole) = self.source(from.id).ok_or_else(was_freed)?;
        let mut areas = parts.map(|part| part_within(whole, part));
        Ok(Sheet {
            first: self.add_cuts(image, count, &mut areas)?,
            count: count as u32,
        })
    }

    fn add_cuts(
        &mut self,
        index: usize,
        count: usize,
        areas: &mut dyn Iterator<Item = Area>,
    ) -> Result<Sprite> {
        let block = self.ids.take(count)?;
        self.cuts.resize(self.ids.slots as usize, None);
        self.regions.resize(self.cuts.len(), Region::default());
        if let Some(image) = &mut self.images[index] {
            image.blocks.push(block);
        }
        for (sprite, area) in block.ids().zip(areas) {
            self.place(Cut {
                sprite,
                image: index,
                area,
                region: Region::default(),
            })?;
        }
        self.newest = block.first;
        Ok(self.sprite(block.first))
    }

    /// Works out a cut's region, and stores both. If there is no room, it draws nothing.
    fn place(&mut self, mut cut: Cut) -> Result<()> {
        let image = self.images[cut.image].as_mut().ok_or_else(was_freed)?;
        let placed = image.place(part_within(image.bounds(), cut.area), &mut self.pages);
        cut.region = placed.as_ref().copied().unwrap_or_default();
        cut.region.generation = generation_of(cut.sprite);
        self.store(cut);
        self.has_changed = true;
        placed.map(drop)
    }

    /// Stores a cut, with what its pixels say.
    fn store(&mut self, mut cut: Cut) {
        let image = self.images[cut.image].as_ref();
        let texels = image.and_then(|image| image.texels(part_within(image.bounds(), cut.area)));
        cut.region.is_opaque =
            texels.is_some_and(Texels::is_opaque) && cut.region.size != Vec2::ZERO;
        cut.region.needs_care = cut.region.page == Region::OWN_TEXTURE;
        match texels.and_then(Ink::of) {
            Some(ink) => {
                cut.region.needs_care = true;
                self.inks.insert(cut.sprite, ink);
            }
            None => {
                self.inks.remove(&cut.sprite);
            }
        }
        self.cuts[slot_of(cut.sprite)] = Some(cut);
        self.regions[slot_of(cut.sprite)] = cut.region;
        self.regions_revision += 1;
    }

    /// None for most sprites, and for one that shows another in its place.
    pub fn ink(&self, sprite: u32) -> Option<&Ink> {
        let ink = self.inks.get(&sprite)?;
        (self.region(sprite) == self.own_region(sprite)).then_some(ink)
    }

    /// The blocks of a sprite that has ink, row by row.
    pub fn blocks(&self, sprite: u32) -> Option<&[Block]> {
        let (image, area) = self.source(sprite)?;
        Some(self.ink(sprite)?.blocks(image.texels(area)?))
    }

    /// Gives a whole image new pixels, of any size. Its sprites stay valid.
    pub fn replace(&mut self, sprite: Sprite, pixels: RgbaImage) -> Result<()> {
        self.remake(
            sprite.id,
            dimensions(&pixels),
            Content::premultiplied(pixels),
        )
    }

    fn remake(&mut self, sprite: u32, size: IVec2, content: Content) -> Result<()> {
        let index = self.cut_of(sprite).ok_or_else(was_freed)?.image;
        let image = self.images[index].as_mut().ok_or_else(was_freed)?;
        image.free_pieces(&mut self.pages);
        image.size = size;
        image.content = content;
        image.was_remade = true;
        image.note_change(image.bounds());
        let mut outcome = Ok(());
        for id in image.blocks.clone().into_iter().flat_map(ids::Block::ids) {
            if let Some(cut) = self.cut_of(id) {
                outcome = outcome.and(self.place(cut));
            }
        }
        outcome
    }

    /// Brings the targets that follow the screen to its size, in units and in pixels.
    pub fn follow_screen(&mut self, size: IVec2, pixels: UVec2) {
        if self.screen == (size, pixels) {
            return;
        }
        self.screen = (size, pixels);
        for index in 0..self.images.len() {
            if let Some(image) = &self.images[index]
                && let Content::ScreenTarget(_) = image.content
            {
                self.remake(image.whole(), size, Content::ScreenTarget(pixels))
                    .expect("it needs no room on a page");
            }
        }
    }

    /// Has the images that this shader paints painted again.
    pub fn generate_anew(&mut self, shader: Shader) {
        for image in self.images.iter_mut().flatten() {
            if matches!(&image.content, Content::Generated(bound) if bound.shader == shader) {
                image.note_change(image.bounds());
                self.has_changed = true;
            }
        }
    }

    /// Writes rows of straight RGBA over a part of a sprite. The part lies inside it.
    pub fn write(&mut self, sprite: u32, part: Area, rgba: &[u8]) -> Result<()> {
        let (_, whole) = self.source(sprite).ok_or_else(was_freed)?;
        let area = part_within(whole, part);
        let image = self.image_mut(sprite).ok_or_else(was_freed)?;
        let Content::Pixels(pixels) = &mut image.content else {
            return Err(Error::new(
                "only the GPU has this sprite's pixels; draw into a target with `canvas.paint_on`",
            ));
        };
        let row_bytes = area.size().x as usize * size_of::<Color>();
        let bytes: &mut [u8] = pixels;
        for (y, row) in (area.min.y..area.max.y).zip(rgba.chunks(row_bytes.max(1))) {
            let start = (y * image.size.x + area.min.x) as usize * size_of::<Color>();
            let written = &mut bytes[start..start + row_bytes];
            written.copy_from_slice(row);
            self::image::premultiply(written);
        }
        image.note_change(area);
        if !std::mem::replace(&mut image.is_edited, true) {
            for id in image.blocks.clone().into_iter().flat_map(ids::Block::ids) {
                if let Some(cut) = self.cut_of(id) {
                    self.store(cut);
                }
            }
        }
        self.has_changed = true;
        Ok(())
    }

    /// A sprite's pixel as it was loaded, with straight alpha.
    pub fn pixel(&self, sprite: u32, at: IVec2) -> Option<Color> {
        let (image, area) = self.source(sprite)?;
        let Content::Pixels(pixels) = &image.content else {
            return None;
        };
        let at = area.min.saturating_add(at);
        if !area.contains(at) {
            return None;
        }
        let ::image::Rgba([r, g, b, a]) = *pixels.get_pixel(at.x as u32, at.y as u32);
        Some(Color::rgba(r, g, b, a).straight())
    }

    /// Frees a sprite's whole image, with every sprite of it.
    pub fn free(&mut self, sprite: u32) {
        if let Some(cut) = self.cut_of(sprite) {
            self.free_image(cut.image);
        }
    }

    pub fn free_owned(&mut self, is_gone: &dyn Fn(Owner) -> bool) {
        for index in 0..self.images.len() {
            if let Some(image) = &self.images[index]
                && is_gone(image.owner)
            {
                self.free_image(index);
            }
        }
    }

    fn free_image(&mut self, index: usize) {
        let Some(mut image) = self.images[index].take() else {
            return;
        };
        self.deaths += u64::from(image.owner != Owner::Engine);
        self.free_images.push(index);
        self.targets -= usize::from(image.is_target());
        image.free_pieces(&mut self.pages);
        for block in image.blocks {
            for id in block.ids() {
                self.cuts[slot_of(id)] = None;
                self.inks.remove(&id);
                self.regions[slot_of(id)] = Region::default();
            }
            self.ids.give_back(block);
        }
        self.animated
            .retain(|animated| self.cuts[slot_of(animated.sprite)].is_some());
        self.regions_revision += 1;
    }
}
