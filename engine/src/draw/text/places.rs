//! Where in a laid-out text its bytes lie, for carets and pages.

use super::{Font, Layout};
use crate::draw::Resources;

impl Layout {
    /// How far from its left end a caret before this byte is, in a text of one line.
    pub fn caret_at(&self, byte: usize) -> f32 {
        let starts = || self.glyphs.iter().map(|glyph| glyph.byte as usize);
        let Some(start) = starts().filter(|&start| start <= byte).max() else {
            return 0.0;
        };
        let end = starts()
            .filter(|&end| end > start)
            .min()
            .unwrap_or(self.text.len());
        let is_of_cluster = |glyph: &&super::Glyph| glyph.byte as usize == start;
        let before = self.glyphs.iter().take_while(|glyph| !is_of_cluster(glyph));
        let left: f32 = before.map(|glyph| glyph.advance).sum();
        let cluster = || self.glyphs.iter().filter(is_of_cluster);
        let width: f32 = cluster().map(|glyph| glyph.advance).sum();
        // A ligature is shared out among its letters.
        let share = (byte - start) as f32 / (end - start).max(1) as f32;
        let runs_leftwards = cluster().any(|glyph| glyph.level % 2 == 1);
        left + width * if runs_leftwards { 1.0 - share } else { share }
    }

    /// The byte at which each line starts.
    pub fn line_starts(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|line| {
            // An empty line has only its end.
            let glyphs = line.glyphs.start..line.glyphs.end.max(line.glyphs.start + 1);
            let glyphs = self.glyphs.get(glyphs).unwrap_or_default();
            glyphs
                .iter()
                .map(|glyph| glyph.byte as usize)
                .min()
                .unwrap_or(self.text.len())
        })
    }
}

impl Resources {
    /// Lays a text out, for `ask` to look at.
    pub fn laid_out<T>(
        &mut self,
        text: &str,
        font: Font,
        room: f32,
        ask: impl FnOnce(&Layout) -> T,
    ) -> T {
        let mut layout = self.workspace.text.take().unwrap_or_default();
        layout.clear();
        layout.text.push_str(text);
        layout.arrange(self, font, room);
        let answer = ask(&layout);
        self.workspace.text = Some(layout);
        answer
    }
}
