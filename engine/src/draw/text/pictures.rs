//! The pictures of glyphs and of their borders, which are made when first drawn.

use super::Font;
use crate::{
    base::geometry::Area,
    draw::{
        Sprite,
        atlas::{Atlas, Content, MIP_GRID, Owner},
    },
};
use glam::{IVec2, Vec2, uvec2};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use std::rc::Weak;

/// Up to this many texels, pictures are kept though nothing shows them.
const KEPT_TEXELS: u32 = 2 << 20;
const RECENT_PLACES: usize = 1024;

/// A glyph of an outline font, at one size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Strike {
    pub font: Font,
    pub glyph: u16,
    /// How many of `PHASES` parts of a pixel it is moved to the right.
    pub phase: u8,
    pub pixel_bits: u32,
}

impl Strike {
    pub const PHASES: u8 = 4;

    pub fn pixels(self) -> f32 {
        f32::from_bits(self.pixel_bits)
    }

    fn place_among_recent(self) -> usize {
        let in_font = usize::from(self.glyph) * usize::from(Self::PHASES) + usize::from(self.phase);
        (in_font + self.font.0 as usize) % RECENT_PLACES
    }

    pub fn shift(self) -> f32 {
        f32::from(self.phase) / f32::from(Self::PHASES)
    }
}

/// How much of each pixel a glyph covers.
pub(crate) struct Raster {
    /// From the pen on the baseline.
    pub corner: IVec2,
    pub size: IVec2,
    pub coverage: Vec<u8>,
}

impl Raster {
    fn at(&self, at: IVec2) -> u8 {
        if !Area::at(IVec2::ZERO, self.size).contains(at) {
            return 0;
        }
        self.coverage[(at.y * self.size.x + at.x) as usize]
    }

    fn of_sprite(sprite: u32, atlas: &Atlas) -> Option<Self> {
        let (image, area) = atlas.source(sprite).filter(|(_, area)| !area.is_empty())?;
        let Content::Pixels(pixels) = &image.content else {
            return None;
        };
        Some(Self {
            corner: IVec2::ZERO,
            size: area.size(),
            coverage: area
                .cells()
                .map(|at| pixels[(at.x as u32, at.y as u32)][3])
                .collect(),
        })
    }

    /// Larger by this many pixels on every side, with the coverage that `new` gives for each.
    fn grown(&self, by: i32, new: impl Fn(IVec2) -> u8) -> Self {
        let size = self.size + 2 * by;
        Self {
            corner: self.corner - by,
            size,
            coverage: Area::at(IVec2::splat(-by), size).cells().map(new).collect(),
        }
    }

    /// All that is within the radius of its ink. At 1, that takes in the corners.
    fn border(&self, radius: i32, is_hollow: bool) -> Self {
        let own = self.grown(radius, |at| self.at(at));
        let width = own.size.x as usize;
        let mut near = own.coverage.clone();
        let mut widened = own.coverage.clone();
        // A disc is its rows. So the ink is widened a pixel at a time, and moved to each row of that width.
        for reach in 0..=radius {
            if reach > 0 {
                let narrower = widened.clone();
                keep_greater(&mut widened, &narrower, 1);
            }
            for row in 0..=radius {
                if (radius * (radius + 1) - row * row).isqrt() == reach {
                    keep_greater(&mut near, &widened, row as usize * width);
                }
            }
        }
        if is_hollow {
            for (near, own) in near.iter_mut().zip(&own.coverage) {
                *near -= own;
            }
        }
        Self {
            coverage: near,
            ..own
        }
    }
}

/// Raises each level to the other's that lie this far before it and after it.
fn keep_greater(levels: &mut [u8], other: &[u8], distance: usize) {
    for (level, after) in levels.iter_mut().zip(&other[distance..]) {
        *level = (*level).max(*after);
    }
    for (level, before) in levels[distance..].iter_mut().zip(other) {
        *level = (*level).max(*before);
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GlyphPicture {
    pub sprite: Sprite,
    /// To its top left, in its own pixels.
    pub corner: Vec2,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Strike(Strike),
    /// The sprite of one that was forgotten, which a batch may still show.
    Outdated(u32),
    Border {
        sprite: u32,
        revision: Option<u64>,
        radius: u8,
        is_hollow: bool,
    },
}

struct Kept {
    picture: GlyphPicture,
    last_used: u64,
    /// The batches that show it.
    holders: Vec<Weak<()>>,
}

impl Kept {
    fn is_held(&self) -> bool {
        self.holders.iter().any(|holder| holder.strong_count() > 0)
    }
}

/// A strike that has been looked up on this frame, in a place that its glyph decides.
#[derive(Clone, Copy)]
struct Recent {
    strike: Strike,
    picture: GlyphPicture,
    frame: u64,
}

#[derive(Default)]
pub(crate) struct Pictures {
    /// Most letters of a frame are found here, which is quicker than the map.
    recent: Vec<Option<Recent>>,
    kept: FxHashMap<Key, Kept>,
    /// While a batch is recorded: something that lives as long as it does.
    pub holder: Option<Weak<()>>,
    frame: u64,
    texels: u32,
    /// How many were left after the latest sweep.
    texels_in_use: u32,
}

/// About how much of the atlas a picture takes.
fn texels_of(picture: GlyphPicture) -> u32 {
    let [width, height] = picture
        .sprite
        .size
        .map(|side| u32::from(side).next_multiple_of(MIP_GRID as u32));
    width * height
}

/// Puts coverage into the atlas, as white pixels.
fn add(raster: &Raster, atlas: &mut Atlas) -> Option<GlyphPicture> {
    let size = raster.size.as_uvec2();
    let white = |x, y| Rgba([255, 255, 255, raster.at(uvec2(x, y).as_ivec2())]);
    let owner = std::mem::replace(&mut atlas.owner, Owner::Engine);
    let added = atlas.add_pixels(RgbaImage::from_fn(size.x, size.y, white));
    atlas.owner = owner;
    Some(GlyphPicture {
        sprite: added.ok()?,
        corner: raster.corner.as_vec2(),
    })
}

fn free(picture: GlyphPicture, atlas: &mut Atlas) {
    if picture.sprite != Sprite::default() {
        atlas.free(picture.sprite.id);
    }
}

impl Pictures {
    fn get(
        &mut self,
        key: Key,
        atlas: &mut Atlas,
        make: impl FnOnce(&Atlas) -> Option<Raster>,
    ) -> GlyphPicture {
        let kept = self.kept.entry(key).or_insert_with(|| {
            let picture = make(atlas)
                .and_then(|raster| add(&raster, atlas))
                .unwrap_or_default();
            self.texels += texels_of(picture);
            Kept {
                picture,
                last_used: 0,
                holders: Vec::new(),
            }
        });
        kept.last_used = self.frame;
        if let Some(holder) = &self.holder
            && !kept.holders.last().is_some_and(|last| last.ptr_eq(holder))
        {
            kept.holders.retain(|holder| holder.strong_count() > 0);
            kept.holders.push(holder.clone());
        }
        kept.picture
    }

    #[inline(always)]
    pub(super) fn recent(&self, strike: Strike) -> Option<GlyphPicture> {
        let recent = self.recent.get(strike.place_among_recent())?.as_ref()?;
        (recent.strike == strike && recent.frame == self.frame && self.holder.is_none())
            .then_some(recent.picture)
    }

    pub(super) fn strike(
        &mut self,
        strike: Strike,
        atlas: &mut Atlas,
        rasterise: impl FnOnce() -> Option<Raster>,
    ) -> GlyphPicture {
        let picture = self.get(Key::Strike(strike), atlas, |atlas| {
            let raster = rasterise()?;
            // Filtering needs a clear pixel all round to blend with.
            let is_smooth = atlas.levels() > 1;
            Some(raster.grown(i32::from(is_smooth), |at| raster.at(at)))
        });
        self.recent.resize(RECENT_PLACES, None);
        self.recent[strike.place_among_recent()] = Some(Recent {
            strike,
            picture,
            frame: self.frame,
        });
        picture
    }

    /// The border of a glyph's sprite. A hollow one leaves the glyph itself out.
    pub fn border(
        &mut self,
        sprite: u32,
        radius: u8,
        is_hollow: bool,
        atlas: &mut Atlas,
    ) -> GlyphPicture {
        let key = Key::Border {
            sprite,
            revision: atlas.image(sprite).map(|image| image.revision),
            radius,
            is_hollow,
        };
        self.get(key, atlas, |atlas| {
            Some(Raster::of_sprite(sprite, atlas)?.border(radius.into(), is_hollow))
        })
    }

    /// Whether more can be kept that nothing shows.
    pub(super) fn has_room_to_spare(&self) -> bool {
        self.texels < KEPT_TEXELS / 2
    }

    /// Once there are many, frees those that the latest frame didn't show.
    pub(super) fn begin_frame(&mut self, atlas: &mut Atlas) {
        if self.texels > KEPT_TEXELS.max(self.texels_in_use * 2) {
            for (_, kept) in self
                .kept
                .extract_if(|_, kept| kept.last_used < self.frame && !kept.is_held())
            {
                self.texels -= texels_of(kept.picture);
                free(kept.picture, atlas);
            }
            self.texels_in_use = self.texels;
        }
        self.frame += 1;
    }

    /// Has all of them made anew.
    pub(super) fn forget(&mut self) {
        for kept in std::mem::take(&mut self.kept).into_values() {
            self.kept
                .insert(Key::Outdated(kept.picture.sprite.id), kept);
        }
        self.recent.clear();
    }
}
