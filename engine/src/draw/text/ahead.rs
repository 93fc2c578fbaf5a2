//! Rasterises the usual letters of each font before play needs them.

use super::{Face, Font, Fonts, Strike, glyph::Ink};
use crate::draw::atlas::Atlas;

const LETTERS: std::ops::RangeInclusive<char> = '!'..='~';
/// So many take about a third of a millisecond.
const STRIKES_A_FRAME: usize = 16;
/// Larger fonts are for a few words, and all their letters would fill the atlas.
const MAX_PIXELS: f32 = 64.0;

/// How far that has come.
#[derive(Default)]
pub(super) struct Ahead {
    density: f32,
    fonts_done: usize,
    waiting: Vec<Strike>,
}

impl Fonts {
    /// Makes a few more, for a screen with so many pixels to a unit.
    pub fn rasterise_ahead(&mut self, atlas: &mut Atlas, density: f32) {
        let density = if self.faces.is_pixel_art {
            1.0
        } else {
            density
        };
        if self.ahead.density != density {
            self.ahead = Ahead {
                density,
                ..Ahead::default()
            };
        }
        if !self.pictures.has_room_to_spare() {
            return;
        }
        if self.ahead.waiting.is_empty() && self.ahead.fonts_done < self.faces.faces.len() {
            self.line_up(Font(self.ahead.fonts_done as u32));
            self.ahead.fonts_done += 1;
        }
        for _ in 0..STRIKES_A_FRAME {
            if let Some(strike) = self.ahead.waiting.pop() {
                self.picture(strike, atlas);
            }
        }
    }

    fn line_up(&mut self, font: Font) {
        let pixels = self.pixels(font) * self.ahead.density;
        if !matches!(self.faces.get(font), Face::Outline { .. }) || pixels > MAX_PIXELS {
            return;
        }
        // Apart, so that none is joined with the next.
        let text: String = LETTERS.flat_map(|letter| [letter, ' ']).collect();
        let mut glyphs = Vec::new();
        self.shape(font, &text, &mut glyphs);
        let phases = if self.faces.is_pixel_art {
            1
        } else {
            Strike::PHASES
        };
        for glyph in glyphs {
            if let Ink::Outline(font, glyph) = glyph.ink {
                self.ahead.waiting.extend((0..phases).map(|phase| Strike {
                    font,
                    glyph,
                    phase,
                    pixel_bits: pixels.to_bits(),
                }));
            }
        }
    }
}
