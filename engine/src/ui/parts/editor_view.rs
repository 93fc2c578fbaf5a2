//! How a line looks while it is edited.

use super::Editor;
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Canvas, Font, Resources},
    ui::Theme,
};
use glam::Vec2;

impl Editor {
    /// How far from the text's left end the caret is drawn.
    pub fn caret_x(&self, resources: &mut Resources, text: &str, font: Font) -> f32 {
        let byte = self.caret(text) + self.composing.len();
        resources.laid_out(&self.shown(text), font, f32::INFINITY, |layout| {
            layout.caret_at(byte)
        })
    }

    /// Draws the text with its top left at `corner`.
    pub fn draw(&self, canvas: &mut Canvas, text: &str, corner: Vec2, theme: &Theme, color: Color) {
        let shown = self.shown(text);
        let caret = self.caret(text);
        let is_composing = !self.composing.is_empty();
        let marked = if is_composing {
            caret..caret + self.composing.len()
        } else {
            self.selection(text)
        };
        let [from, to] = canvas
            .resources
            .laid_out(&shown, theme.font, f32::INFINITY, |layout| {
                [layout.caret_at(marked.start), layout.caret_at(marked.end)]
            });
        let dot = theme.dot();
        let height = canvas.line_height(theme.font);
        let mark = Rect::new(corner.x + from.min(to), corner.y, (to - from).abs(), height);
        if is_composing {
            canvas.rect(
                Rect {
                    min: mark.min.with_y(mark.max.y - dot),
                    ..mark
                },
                color,
            );
        } else {
            canvas.rect(mark, color.faded(0.3));
        }
        canvas.text(&shown, corner).font(theme.font).tint(color);
        if self.still_for % 60 < 36 {
            let x = corner.x + self.caret_x(canvas.resources, text, theme.font);
            canvas.rect(
                Rect::new(x - (dot / 2.0).ceil(), corner.y, dot, height),
                color,
            );
        }
    }
}
