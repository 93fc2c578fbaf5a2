//! Breaks a text into lines, and puts their glyphs in order from left to right.

use super::{
    Font,
    glyph::{Glyph, Ink, Role},
};
use crate::{
    base::color::Color,
    draw::{Resources, Sprite},
};
use glam::Vec2;
use std::ops::Range;

/// A line may be this much wider than its room, which rounding can make of one that fits.
const TOLERANCE: f32 = 0.001;

/// The text from this byte on has this colour, or the text's own.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: usize,
    pub color: Option<Color>,
}

#[derive(Clone, Default)]
pub(crate) struct Line {
    pub glyphs: Range<usize>,
    pub width: f32,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub text: String,
    pub spans: Vec<Span>,
    /// Each with the byte of the character that stands for it.
    pub icons: Vec<(usize, Sprite)>,
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<Line>,
}

/// The line that starts at this glyph, and where the next one does.
fn next_line(glyphs: &[Glyph], start: usize, room: f32) -> (Line, Option<usize>) {
    let mut width = 0.0;
    // The line so far, without the spaces at its end.
    let mut inked = Line {
        glyphs: start..start,
        width,
    };
    let mut last_break = None;
    let mut end = glyphs.len();
    for (index, glyph) in glyphs.iter().enumerate().skip(start) {
        if glyph.role == Role::LineEnd {
            end = index;
            break;
        }
        width += glyph.advance;
        if glyph.role == Role::Space {
            continue;
        }
        if !inked.glyphs.is_empty() && glyph.byte != glyphs[index - 1].byte {
            if inked.glyphs.end < index || glyph.can_start_line {
                last_break = Some((inked.clone(), Some(index)));
            }
            if width > room {
                return last_break.unwrap_or((inked, Some(index)));
            }
        }
        inked.glyphs.end = index + 1;
        inked.width = width;
    }
    let whole = Line {
        glyphs: start..end,
        width,
    };
    let line = if width > room { inked } else { whole };
    (line, (end < glyphs.len()).then_some(end + 1))
}

/// The same where nothing wraps, as for most text.
fn whole_line(glyphs: &[Glyph], start: usize) -> (Line, Option<usize>) {
    let mut line = Line {
        glyphs: start..start,
        width: 0.0,
    };
    for glyph in &glyphs[start..] {
        if glyph.role == Role::LineEnd {
            let next = line.glyphs.end + 1;
            return (line, Some(next));
        }
        line.glyphs.end += 1;
        line.width += glyph.advance;
    }
    (line, None)
}

/// Rule L2 of Unicode's bidirectional algorithm.
fn reorder(line: &mut [Glyph]) {
    let highest = line.iter().map(|glyph| glyph.level).max().unwrap_or(0);
    if highest == 0 {
        return;
    }
    // Accents must follow their letters, so each cluster that will be reversed is reversed first.
    for cluster in line.chunk_by_mut(|a, b| a.byte == b.byte) {
        if cluster[0].level % 2 == 1 {
            cluster.reverse();
        }
    }
    for level in (1..=highest).rev() {
        for run in line.chunk_by_mut(|a, b| (a.level >= level) == (b.level >= level)) {
            if run[0].level >= level {
                run.reverse();
            }
        }
    }
}

impl Layout {
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.icons.clear();
    }

    /// Fills in the glyphs and the lines, which are at most `room` wide where they can be.
    pub fn arrange(&mut self, resources: &mut Resources, font: Font, room: f32) {
        self.glyphs.clear();
        self.lines.clear();
        resources.fonts.shape(font, &self.text, &mut self.glyphs);
        self.place_icons(resources, font);
        let has_directions = resources.fonts.has_directions(font);
        let mut next = Some(0);
        while let Some(start) = next {
            let (line, after) = if room < f32::INFINITY {
                next_line(&self.glyphs, start, room + TOLERANCE)
            } else {
                whole_line(&self.glyphs, start)
            };
            if has_directions {
                reorder(&mut self.glyphs[line.glyphs.clone()]);
            }
            self.lines.push(line);
            next = after;
        }
    }

    /// Each keeps its size unless it is higher than a line, and lies in the middle of its line.
    fn place_icons(&mut self, resources: &Resources, font: Font) {
        for &(byte, sprite) in &self.icons {
            let line_height = resources.fonts.line_height(font);
            let own_size = resources.atlas.region(sprite.id).size;
            let size = own_size * (line_height / own_size.y).min(1.0);
            let index = self
                .glyphs
                .partition_point(|glyph| (glyph.byte as usize) < byte);
            if let Some(glyph) = self.glyphs.get_mut(index) {
                glyph.ink = Ink::Icon(sprite.id);
                glyph.offset = Vec2::new(0.0, ((line_height - size.y) / 2.0).floor());
                glyph.advance = size.x;
            }
            // Unicode would allow a break on both sides, which parts a number from its coin.
            for glyph in self.glyphs.iter_mut().skip(index).take(2) {
                glyph.can_start_line = false;
            }
        }
    }

    /// The width of the widest line.
    pub fn width(&self) -> f32 {
        self.lines
            .iter()
            .fold(0.0, |widest, line| line.width.max(widest))
    }

    pub fn color_at(&self, byte: u32) -> Option<Color> {
        let started = self
            .spans
            .partition_point(|span| span.start <= byte as usize);
        self.spans[..started].last()?.color
    }
}

impl Resources {
    pub fn measure(&mut self, text: &str, font: Font, room: f32) -> Vec2 {
        let line_height = self.fonts.line_height(font);
        self.laid_out(text, font, room, |layout| {
            Vec2::new(layout.width(), layout.lines.len() as f32 * line_height)
        })
    }
}
