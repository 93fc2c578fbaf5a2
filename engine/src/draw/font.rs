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
    FontRef,
    scale::{Render, ScaleContext, Source},
};

/// `font.png` has a cell of this size for each code point from 32 to 255, 16 to a row.
const CELL: IVec2 = IVec2::new(8, 12);
/// What its cells from 128 on hold, in place of Latin-1's control codes.
const EXTRA_GLYPHS: &str = "←↑→↓…–•";
const MISSING_GLYPH: u8 = 127;
const MAX_PIXELS: f32 = 512.0;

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
    latin: [Option<Glyph>; 256],
    others: HashMap<char, Glyph>,
    /// Behind a closure, so that a game with no font file links no rasteriser.
    rasterise: Option<Box<Rasterise>>,
}

pub(crate) struct Fonts {
    faces: Vec<Face>,
}

fn built_in(atlas: &mut Atlas) -> Result<Face> {
    let pixels = picture::decode(include_bytes!("font.png"), None)?;
    let sheet = atlas.add_pixels(pixels.clone())?;
    let mut latin = [None; 256];
    for code in 32..256 {
        let cell = Area::at(IVec2::new(code % 16, code / 16 - 2) * CELL, CELL);
        let inked = cell
            .cells()
            .filter(|at| pixels[(at.x as u32, at.y as u32)][3] > 0);
        latin[code as usize] = Some(
            match inked.map(|at| Area::at(at, IVec2::ONE)).reduce(Area::union) {
                Some(ink) => Glyph {
                    sprite: atlas.cut(sheet, ink)?,
                    offset: (ink.min - cell.min).as_vec2(),
                    advance: (ink.max.x - cell.min.x + 1) as f32,
                },
                None => Glyph {
                    advance: 3.0,
                    ..Glyph::default()
                },
            },
        );
    }
    let extra = EXTRA_GLYPHS.chars().zip(128..);
    let look_alikes = "‘’“”—".chars().zip([39, 39, 34, 34, 133]);
    let others = extra
        .chain(look_alikes)
        .filter_map(|(letter, code)| Some((letter, latin[code]?)))
        .collect();
    Ok(Face {
        line_height: CELL.y as f32,
        latin,
        others,
        rasterise: None,
    })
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
        let advance = self
            .font()
            .glyph_metrics(&[])
            .scale(self.pixels)
            .advance_width(id)
            .round();
        let mut scaler = scaler
            .builder(self.font())
            .size(self.pixels)
            .hint(true)
            .build();
        // A damaged font can hold a glyph of any size.
        let sane = |outline: swash::scale::outline::Outline| {
            outline.bounds().width().max(outline.bounds().height()) < MAX_PIXELS * 4.0
        };
        let mask = scaler
            .scale_outline(id)
            .is_some_and(sane)
            .then(|| Render::new(&[Source::Outline]).render(&mut scaler, id));
        let drawn = mask
            .flatten()
            .filter(|mask| !mask.data.is_empty())
            .and_then(|mask| {
                let rgba = mask
                    .data
                    .iter()
                    .flat_map(|&cover| [255, 255, 255, cover])
                    .collect();
                let sprite = atlas
                    .add_pixels(RgbaImage::from_raw(
                        mask.placement.width,
                        mask.placement.height,
                        rgba,
                    )?)
                    .ok()?;
                Some((
                    sprite,
                    Vec2::new(
                        mask.placement.left as f32,
                        self.ascent - mask.placement.top as f32,
                    ),
                ))
            });
        let (sprite, offset) = drawn.unwrap_or_default();
        Glyph {
            sprite,
            offset,
            advance,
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
        let Face {
            latin,
            others,
            rasterise,
            ..
        } = &mut self.faces[font.0];
        let mut make = || match rasterise {
            _ if letter.is_control() => Glyph {
                advance: if letter == '\t' { 16.0 } else { 0.0 },
                ..Glyph::default()
            },
            Some(rasterise) => rasterise(letter, atlas),
            None => latin[usize::from(MISSING_GLYPH)].unwrap_or_default(),
        };
        if (letter as usize) < latin.len() {
            let glyph = make();
            *latin[letter as usize].insert(glyph)
        } else {
            *others.entry(letter).or_insert_with(make)
        }
    }
}

pub(crate) fn outline_face(bytes: Cow<'static, [u8]>, pixels: f32) -> Result<Face> {
    if !(1.0..=MAX_PIXELS).contains(&pixels) {
        return Err(Error::new(format!(
            "a font's size must be from 1 to {MAX_PIXELS} pixels, not {pixels}"
        )));
    }
    let font = FontRef::from_index(&bytes, 0)
        .ok_or_else(|| Error::new("not a TrueType or OpenType font"))?;
    // The directory has a record of 16 bytes for each table, which starts with its tag.
    let directory = bytes.get(font.offset as usize + 4..).unwrap_or_default();
    let count = directory
        .first_chunk()
        .map_or(0, |count| u16::from_be_bytes(*count));
    let listed = directory
        .get(8..)
        .unwrap_or_default()
        .chunks_exact(16)
        .take(count.into())
        .filter_map(<[u8]>::first_chunk);
    let has = |table: &[u8; 4]| font.table(swash::tag_from_bytes(table)).is_some();
    let needed = [b"head", b"cmap", b"hhea", b"hmtx", b"maxp"]
        .into_iter()
        .chain(listed)
        .find(|table| !has(table));
    let outlines = (has(b"glyf") && has(b"loca")) || has(b"CFF ") || has(b"CFF2");
    if let Some(table) = needed.or((!outlines).then_some(b"glyf")) {
        return Err(Error::new(format!(
            "the font is damaged or cut short: its `{}` table is missing",
            table.escape_ascii()
        )));
    }
    let metrics = font.metrics(&[]).scale(pixels);
    let (key, offset) = (font.key, font.offset);
    let (outlines, mut scaler) = (
        Outlines {
            bytes,
            key,
            offset,
            pixels,
            ascent: metrics.ascent.round(),
        },
        ScaleContext::new(),
    );
    Ok(Face {
        line_height: (metrics.ascent + metrics.descent + metrics.leading).round(),
        latin: [None; 256],
        others: HashMap::new(),
        rasterise: Some(Box::new(move |letter, atlas| {
            outlines.rasterise(letter, &mut scaler, atlas)
        })),
    })
}
