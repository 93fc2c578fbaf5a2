//! The boxes behind controls.

use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Canvas, Filter},
    ui::Theme,
};
use glam::{Vec2, vec2};

/// A rectangle with round corners. In pixel art, it just lacks a dot at each.
pub fn rounded(canvas: &mut Canvas, rect: Rect, dot: f32, color: Color) {
    let mut radius = dot;
    if canvas.resources.art.filter != Filter::Nearest {
        radius = (3.0 * dot).min(rect.size().min_element() / 2.0);
        for corner in rect.grown(-radius).corners() {
            canvas.circle(corner, radius, color);
        }
    }
    for inset in [Vec2::X * radius, Vec2::Y * radius] {
        canvas.rect(
            Rect {
                min: rect.min + inset,
                max: rect.max - inset,
            },
            color,
        );
    }
}

impl Canvas<'_> {
    /// A box with a border and a shadow, as menus have.
    pub fn panel(&mut self, rect: Rect, theme: &Theme) {
        let dot = theme.with_lines_of(self.line_height(theme.font)).dot();
        rounded(
            self,
            rect.grown(2.0 * dot).moved(vec2(0.0, 2.0 * dot)),
            dot,
            theme.ink,
        );
        rounded(self, rect.grown(2.0 * dot), dot, theme.ink);
        rounded(self, rect.grown(dot), dot, theme.dim);
        rounded(self, rect, dot, theme.panel);
    }
}
