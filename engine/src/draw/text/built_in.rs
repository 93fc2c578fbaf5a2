//! The pixel font that every game has.

use super::{
    bitmap::BitmapFace,
    glyph::{Glyph, Ink},
};
use crate::{
    base::{error::Result, geometry::Area},
    draw::{atlas::Atlas, picture},
};
use glam::IVec2;
use image::RgbaImage;

/// `font.png` has a cell of this size for each code point from 32 to 255, 16 to a row.
const CELL: IVec2 = IVec2::new(8, 12);
const FIRST_CODE: u8 = 32;
const CELLS_PER_ROW: i32 = 16;
const ASCENT: f32 = 9.0;
/// What its cells from 128 on hold, in place of Latin-1's control codes.
const EXTRA_GLYPHS: &str = "←↑→↓…–•";
const FIRST_EXTRA_CODE: u8 = 128;
/// Letters that it lacks, each with the one that stands in for it.
const LOOK_ALIKES: [(char, char); 5] =
    [('‘', '\''), ('’', '\''), ('“', '"'), ('”', '"'), ('—', '–')];
const MISSING_CODE: u8 = 127;
const SPACE_ADVANCE: f32 = 3.0;

/// The smallest area that holds every visible pixel of a cell, if it has any.
fn ink_in(pixels: &RgbaImage, cell: Area) -> Option<Area> {
    let is_inked = |at: &IVec2| {
        let image::Rgba([.., alpha]) = *pixels.get_pixel(at.x as u32, at.y as u32);
        alpha > 0
    };
    let inked = cell.cells().filter(is_inked);
    inked.map(|at| Area::at(at, IVec2::ONE)).reduce(Area::union)
}

pub(super) fn face(atlas: &mut Atlas) -> Result<BitmapFace> {
    let pixels = picture::decode(include_bytes!("font.png"), None)?;
    let sheet = atlas.add_pixels(pixels.clone())?;
    let mut face = BitmapFace::new(CELL.y as f32, ASCENT, SPACE_ADVANCE);
    for code in FIRST_CODE..=u8::MAX {
        let index = i32::from(code - FIRST_CODE);
        let place = IVec2::new(index % CELLS_PER_ROW, index / CELLS_PER_ROW);
        let cell = Area::at(place * CELL, CELL);
        let Some(ink) = ink_in(&pixels, cell) else {
            continue;
        };
        let glyph = Glyph {
            ink: Ink::Crisp(atlas.cut(sheet, ink)?.id),
            offset: (ink.min - cell.min).as_vec2(),
            advance: (ink.max.x - cell.min.x + 1) as f32,
            ..Glyph::default()
        };
        let extra = code
            .checked_sub(FIRST_EXTRA_CODE)
            .and_then(|index| EXTRA_GLYPHS.chars().nth(index.into()));
        face.set(extra.unwrap_or(code.into()), glyph);
        if code == MISSING_CODE {
            face.missing = Some(glyph);
        }
    }
    for (letter, stand_in) in LOOK_ALIKES {
        if let Some(glyph) = face.get(stand_in) {
            face.set(letter, glyph);
        }
    }
    Ok(face)
}
