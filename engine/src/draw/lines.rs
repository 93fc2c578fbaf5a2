//! Breaks text into lines, and measures it.

use super::{Font, Resources};
use glam::Vec2;

pub(super) struct Line<'t> {
    pub text: &'t str,
    pub width: f32,
    /// What comes after it, unless it is the last.
    pub rest: Option<&'t str>,
}

impl Resources {
    /// A text up to its first line break, or as many words as fit in this room.
    pub(super) fn first_line<'t>(&mut self, text: &'t str, font: Font, room: f32) -> Line<'t> {
        let mut width = 0.0;
        let mut up_to_last_space = None;
        for (index, letter) in text.char_indices() {
            let ending_here = |skipped: usize| Line {
                text: &text[..index],
                width,
                rest: Some(&text[index + skipped..]),
            };
            if letter == '\n' {
                return ending_here(1);
            }
            if letter == ' ' {
                up_to_last_space = Some(ending_here(1));
            }
            let advance = self.fonts.glyph(font, letter, &mut self.atlas).advance;
            if width + advance > room && index > 0 {
                return up_to_last_space.unwrap_or_else(|| ending_here(0));
            }
            width += advance;
        }
        Line {
            text,
            width,
            rest: None,
        }
    }

    pub fn measure(&mut self, text: &str, font: Font, room: f32) -> Vec2 {
        let mut size = Vec2::ZERO;
        let mut rest = Some(text);
        while let Some(text) = rest {
            let line = self.first_line(text, font, room);
            size.x = size.x.max(line.width);
            size.y += self.fonts.line_height(font);
            rest = line.rest;
        }
        size
    }
}
