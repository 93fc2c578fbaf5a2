//! Keeps texts that have been shaped. It allocates nothing once it has grown.

use super::{Font, glyph::Glyph};
use rustc_hash::{FxHashMap, FxHasher};
use std::{
    hash::{Hash, Hasher},
    ops::Range,
};

/// With more glyphs than this, what the next frames don't ask for is dropped.
const USUAL_GLYPHS: usize = 1 << 14;
/// The same within a frame, or where nothing is drawn.
const MAX_GLYPHS: usize = 1 << 20;

struct Entry {
    font: Font,
    text: Range<usize>,
    glyphs: Range<usize>,
}

#[derive(Default)]
struct Generation {
    entries: FxHashMap<u64, Entry>,
    texts: String,
    glyphs: Vec<Glyph>,
}

fn key_of(font: Font, text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    (font, text).hash(&mut hasher);
    // The map looks at the low bits, which this hash mixes least.
    hasher.finish().rotate_left(26)
}

impl Generation {
    fn get(&self, font: Font, text: &str) -> Option<&[Glyph]> {
        let entry = self.entries.get(&key_of(font, text))?;
        let is_it = entry.font == font && self.texts[entry.text.clone()] == *text;
        is_it.then(|| &self.glyphs[entry.glyphs.clone()])
    }
}

#[derive(Default)]
pub(super) struct Shaped {
    recent: Generation,
    older: Generation,
    /// How many glyphs were asked for since the frame began.
    asked: usize,
}

impl Shaped {
    /// Adds the text's glyphs, if it has them.
    pub fn get(&mut self, font: Font, text: &str, glyphs: &mut Vec<Glyph>) -> bool {
        let first = glyphs.len();
        if let Some(known) = self.recent.get(font, text) {
            glyphs.extend_from_slice(known);
        } else if let Some(known) = self.older.get(font, text) {
            glyphs.extend_from_slice(known);
            self.keep(font, text, &glyphs[first..]);
        } else {
            return false;
        }
        self.asked += glyphs.len() - first;
        true
    }

    pub fn keep(&mut self, font: Font, text: &str, glyphs: &[Glyph]) {
        if self.recent.glyphs.len() > MAX_GLYPHS {
            self.age();
        }
        let recent = &mut self.recent;
        let entry = Entry {
            font,
            text: recent.texts.len()..recent.texts.len() + text.len(),
            glyphs: recent.glyphs.len()..recent.glyphs.len() + glyphs.len(),
        };
        recent.entries.insert(key_of(font, text), entry);
        recent.texts.push_str(text);
        recent.glyphs.extend_from_slice(glyphs);
    }

    pub fn begin_frame(&mut self) {
        // A frame that shows much text may keep as much again.
        if self.recent.glyphs.len() > USUAL_GLYPHS.max(self.asked * 2) {
            self.age();
        }
        self.asked = 0;
    }

    fn age(&mut self) {
        std::mem::swap(&mut self.recent, &mut self.older);
        self.recent.entries.clear();
        self.recent.texts.clear();
        self.recent.glyphs.clear();
    }
}
