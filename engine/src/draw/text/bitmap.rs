//! Fonts whose letters are sprites.

use super::glyph::{Glyph, Role};
use std::collections::BTreeMap;

/// Letters below this code point are kept in a table, and the others in a map.
const LATIN_CODES: usize = 256;

pub(crate) struct BitmapFace {
    pub line_height: f32,
    pub ascent: f32,
    latin: [Option<Glyph>; LATIN_CODES],
    others: BTreeMap<char, Glyph>,
    /// What is added to the first letter's advance.
    pub kerning: BTreeMap<(char, char), f32>,
    /// For a letter that it lacks. Without one, its question mark stands in.
    pub missing: Option<Glyph>,
}

impl BitmapFace {
    pub fn new(line_height: f32, ascent: f32, space: f32) -> Self {
        let mut face = Self {
            line_height,
            ascent,
            latin: std::array::from_fn(|code| Glyph::special(char::from(code as u8))),
            others: BTreeMap::new(),
            kerning: BTreeMap::new(),
            missing: None,
        };
        face.set(' ', Glyph::blank(space, Role::Space));
        face
    }

    pub fn set(&mut self, letter: char, mut glyph: Glyph) {
        if Glyph::special(letter).is_some() {
            return;
        }
        if letter == ' ' {
            glyph = Glyph::blank(glyph.advance, Role::Space);
            self.set('\u{a0}', Glyph::blank(glyph.advance, Role::Letter));
        }
        if let Some(slot) = self.latin.get_mut(letter as usize) {
            *slot = Some(glyph);
        } else {
            self.others.insert(letter, glyph);
        }
    }

    pub fn get(&self, letter: char) -> Option<Glyph> {
        match self.latin.get(letter as usize) {
            Some(slot) => *slot,
            None => Glyph::special(letter).or_else(|| self.others.get(&letter).copied()),
        }
    }

    #[cold]
    fn rare(&self, letter: char) -> Glyph {
        self.get(letter)
            .or(self.missing)
            .or(self.get('?'))
            .unwrap_or_default()
    }

    /// Adds a glyph for each letter of a text that starts at this byte.
    pub fn shape(&self, text: &str, first_byte: usize, glyphs: &mut Vec<Glyph>) {
        let first = glyphs.len();
        for (byte, letter) in text.char_indices() {
            let glyph = match self.latin.get(letter as usize) {
                Some(Some(glyph)) => *glyph,
                _ => self.rare(letter),
            };
            glyphs.push(Glyph {
                byte: (first_byte + byte) as u32,
                ..glyph
            });
        }
        if !self.kerning.is_empty() {
            let pairs = text.chars().zip(text.chars().skip(1));
            for (glyph, pair) in glyphs[first..].iter_mut().zip(pairs) {
                glyph.advance += self.kerning.get(&pair).unwrap_or(&0.0);
            }
        }
    }
}
