//! Fonts: the built-in pixel font, and TrueType or OpenType files.

use super::{Sprite, atlas::Atlas, picture};
use crate::base::{
    error::{Error, Result},
    geometry::Area,
};
use glam::{IVec2, Vec2};
use image::RgbaImage;
use std::{borrow::Cow, collections::HashMap};
use swash::{
    FontRef, GlyphId,
    scale::{Render, ScaleContext, Source, image::Image as Mask},
};

/// Letters below this code point are kept in a table, and the others in a map.
const LATIN_CODES: usize = 256;

/// `font.png` has a cell of this size for each code point from 32 to 255, 16 to a row.
const CELL: IVec2 = IVec2::new(8, 12);
const FIRST_CODE: usize = 32;
const CELLS_PER_ROW: i32 = 16;
/// What its cells from 128 on hold, in place of Latin-1's control codes.
const EXTRA_GLYPHS: &str = "←↑→↓…–•";
const FIRST_EXTRA_CODE: usize = 128;
/// Letters that it lacks, each with the one that stands in for it.
const LOOK_ALIKES: [(char, char); 5] =
    [('‘', '\''), ('’', '\''), ('“', '"'), ('”', '"'), ('—', '–')];
const MISSING_GLYPH: usize = 127;
const SPACE_ADVANCE: f32 = 3.0;
const TAB_ADVANCE: f32 = 16.0;

const MAX_PIXELS: f32 = 512.0;
/// A damaged font can hold a glyph of any size. From this size on, it is left blank.
const MAX_GLYPH_PIXELS: f32 = MAX_PIXELS * 4.0;

/// A font at one size. The default is the built-in pixel font, with 12 pixels to a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Font(usize);

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub sprite: Sprite,
    /// From the pen, at the line's top, to the sprite's top left.
    pub offset: Vec2,
    pub advance: f32,
}

impl Glyph {
    fn blank(advance: f32) -> Self {
        Self {
            advance,
            ..Self::default()
        }
    }
}

struct Outlines {
    bytes: Cow<'static, [u8]>,
    key: swash::CacheKey,
    offset: u32,
    pixels: f32,
    ascent: f32,
}

type Rasterise = dyn FnMut(char, &mut Atlas) -> Glyph;

pub(crate) struct Face {
    pub line_height: f32,
    latin: [Option<Glyph>; LATIN_CODES],
    others: HashMap<char, Glyph>,
    /// Behind a closure, so that a game with no font file links no rasteriser.
    rasterise: Option<Box<Rasterise>>,
}

pub(crate) struct Fonts {
    faces: Vec<Face>,
}

/// The smallest area that holds every visible pixel of a cell, if it has any.
fn ink_in(pixels: &RgbaImage, cell: Area) -> Option<Area> {
    let is_inked = |at: &IVec2| {
        let image::Rgba([.., alpha]) = *pixels.get_pixel(at.x as u32, at.y as u32);
        alpha > 0
    };
    let inked = cell.cells().filter(is_inked);
    inked.map(|at| Area::at(at, IVec2::ONE)).reduce(Area::union)
}

fn built_in(atlas: &mut Atlas) -> Result<Face> {
    let pixels = picture::decode(include_bytes!("font.png"), None)?;
    let sheet = atlas.add_pixels(pixels.clone())?;
    let mut latin = [None; LATIN_CODES];
    for (index, slot) in (0..).zip(&mut latin[FIRST_CODE..]) {
        let place = IVec2::new(index % CELLS_PER_ROW, index / CELLS_PER_ROW);
        let cell = Area::at(place * CELL, CELL);
        let glyph = match ink_in(&pixels, cell) {
            Some(ink) => Glyph {
                sprite: atlas.cut(sheet, ink)?,
                offset: (ink.min - cell.min).as_vec2(),
                advance: (ink.max.x - cell.min.x + 1) as f32,
            },
            None => Glyph::blank(SPACE_ADVANCE),
        };
        *slot = Some(glyph);
    }
    let mut others = HashMap::new();
    for (index, letter) in EXTRA_GLYPHS.chars().enumerate() {
        if let Some(glyph) = latin[FIRST_EXTRA_CODE + index] {
            others.insert(letter, glyph);
        }
    }
    let mut face = Face {
        line_height: CELL.y as f32,
        latin,
        others,
        rasterise: None,
    };
    for (letter, stand_in) in LOOK_ALIKES {
        if let Some(glyph) = face.known(stand_in) {
            face.remember(letter, glyph);
        }
    }
    Ok(face)
}

impl Face {
    fn known(&self, letter: char) -> Option<Glyph> {
        match self.latin.get(letter as usize) {
            Some(slot) => *slot,
            None => self.others.get(&letter).copied(),
        }
    }

    fn remember(&mut self, letter: char, glyph: Glyph) {
        if let Some(slot) = self.latin.get_mut(letter as usize) {
            *slot = Some(glyph);
        } else {
            self.others.insert(letter, glyph);
        }
    }

    fn make(&mut self, letter: char, atlas: &mut Atlas) -> Glyph {
        if letter == '\t' {
            Glyph::blank(TAB_ADVANCE)
        } else if letter.is_control() {
            Glyph::blank(0.0)
        } else if let Some(rasterise) = &mut self.rasterise {
            rasterise(letter, atlas)
        } else {
            self.latin[MISSING_GLYPH].unwrap_or_default()
        }
    }
}

/// Puts a glyph's coverage into the atlas, as white pixels.
fn add_mask(mask: &Mask, atlas: &mut Atlas) -> Option<Sprite> {
    if mask.data.is_empty() {
        return None;
    }
    let white = |&cover: &u8| [255, 255, 255, cover];
    let rgba = mask.data.iter().flat_map(white).collect();
    let pixels = RgbaImage::from_raw(mask.placement.width, mask.placement.height, rgba)?;
    atlas.add_pixels(pixels).ok()
}

impl Outlines {
    fn font(&self) -> FontRef<'_> {
        FontRef {
            data: &self.bytes,
            offset: self.offset,
            key: self.key,
        }
    }

    fn rasterise(&self, letter: char, scaler: &mut ScaleContext, atlas: &mut Atlas) -> Glyph {
        let id = self.font().charmap().map(letter);
        let metrics = self.font().glyph_metrics(&[]).scale(self.pixels);
        let advance = metrics.advance_width(id).round();
        let Some(mask) = self.render(id, scaler) else {
            return Glyph::blank(advance);
        };
        let Some(sprite) = add_mask(&mask, atlas) else {
            return Glyph::blank(advance);
        };
        let left = mask.placement.left as f32;
        let top = self.ascent - mask.placement.top as f32;
        Glyph {
            sprite,
            offset: Vec2::new(left, top),
            advance,
        }
    }

    fn render(&self, id: GlyphId, scaler: &mut ScaleContext) -> Option<Mask> {
        let mut scaler = scaler
            .builder(self.font())
            .size(self.pixels)
            .hint(true)
            .build();
        let bounds = scaler.scale_outline(id)?.bounds();
        if bounds.width().max(bounds.height()) < MAX_GLYPH_PIXELS {
            Render::new(&[Source::Outline]).render(&mut scaler, id)
        } else {
            None
        }
    }
}

impl Fonts {
    pub fn new(atlas: &mut Atlas) -> Self {
        Self {
            faces: vec![built_in(atlas).expect("the built-in font is sound")],
        }
    }

    pub fn add(&mut self, face: Face) -> Font {
        self.faces.push(face);
        Font(self.faces.len() - 1)
    }

    pub fn replace(&mut self, font: Font, face: Face) {
        self.faces[font.0] = face;
    }

    pub fn line_height(&self, font: Font) -> f32 {
        self.faces[font.0].line_height
    }

    /// A letter's glyph, which goes into the atlas the first time that it is needed.
    #[inline]
    pub fn glyph(&mut self, font: Font, letter: char, atlas: &mut Atlas) -> Glyph {
        match self.faces[font.0].latin.get(letter as usize) {
            Some(Some(glyph)) => *glyph,
            _ => self.rare_glyph(font, letter, atlas),
        }
    }

    fn rare_glyph(&mut self, font: Font, letter: char, atlas: &mut Atlas) -> Glyph {
        let face = &mut self.faces[font.0];
        if let Some(glyph) = face.known(letter) {
            return glyph;
        }
        let glyph = face.make(letter, atlas);
        face.remember(letter, glyph);
        glyph
    }
}

/// The name of a table in a font file.
type Tag = [u8; 4];

/// The tables that a font's directory says it has.
fn listed_tables<'a>(font: &FontRef<'a>) -> impl Iterator<Item = &'a Tag> {
    // The directory has a record for each table, which starts with its tag.
    const COUNT_AT: usize = 4;
    const RECORDS_AT: usize = 12;
    const RECORD_BYTES: usize = 16;
    let bytes_from = |at: usize| {
        font.data
            .get(font.offset as usize + at..)
            .unwrap_or_default()
    };
    let count = match bytes_from(COUNT_AT).first_chunk() {
        Some(bytes) => u16::from_be_bytes(*bytes),
        None => 0,
    };
    let records = bytes_from(RECORDS_AT).chunks_exact(RECORD_BYTES);
    records.take(count.into()).filter_map(<[u8]>::first_chunk)
}

/// The first table that a font needs or lists, but lacks.
fn missing_table<'a>(font: &FontRef<'a>) -> Option<&'a Tag> {
    const REQUIRED: [&Tag; 5] = [b"head", b"cmap", b"hhea", b"hmtx", b"maxp"];
    let has = |table: &Tag| font.table(swash::tag_from_bytes(table)).is_some();
    for table in REQUIRED.into_iter().chain(listed_tables(font)) {
        if !has(table) {
            return Some(table);
        }
    }
    let has_outlines = (has(b"glyf") && has(b"loca")) || has(b"CFF ") || has(b"CFF2");
    if has_outlines { None } else { Some(b"glyf") }
}

pub(crate) fn outline_face(bytes: Cow<'static, [u8]>, pixels: f32) -> Result<Face> {
    if !(1.0..=MAX_PIXELS).contains(&pixels) {
        return Err(Error::new(format!(
            "a font's size must be from 1 to {MAX_PIXELS} pixels, not {pixels}"
        )));
    }
    let font = FontRef::from_index(&bytes, 0)
        .ok_or_else(|| Error::new("not a TrueType or OpenType font"))?;
    if let Some(table) = missing_table(&font) {
        return Err(Error::new(format!(
            "the font is damaged or cut short: its `{}` table is missing",
            table.escape_ascii()
        )));
    }
    let metrics = font.metrics(&[]).scale(pixels);
    let outlines = Outlines {
        key: font.key,
        offset: font.offset,
        bytes,
        pixels,
        ascent: metrics.ascent.round(),
    };
    let mut scaler = ScaleContext::new();
    Ok(Face {
        line_height: (metrics.ascent + metrics.descent + metrics.leading).round(),
        latin: [None; LATIN_CODES],
        others: HashMap::new(),
        rasterise: Some(Box::new(move |letter, atlas| {
            outlines.rasterise(letter, &mut scaler, atlas)
        })),
    })
}
