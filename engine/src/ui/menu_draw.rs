//! How menus look.

use super::{
    Menu, Theme,
    menu::{Kind, PADDING, Row},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{Vec2, vec2};
use std::fmt::Display;

/// A rectangle that lacks its four corner pixels.
fn rounded(canvas: &mut Canvas, rect: Rect, color: Color) {
    for inset in [Vec2::X, Vec2::Y] {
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
        rounded(self, rect.grown(2.0).moved(vec2(0.0, 2.0)), theme.ink);
        rounded(self, rect.grown(2.0), theme.ink);
        rounded(self, rect.grown(1.0), theme.dim);
        rounded(self, rect, theme.panel);
    }

    /// Draws a menu on its panel, as it was last described.
    pub fn menu(&mut self, menu: &Menu) {
        let shown = (0..menu.count).filter_map(|index| menu.row_rect(index));
        let Some(bounds) = shown.reduce(Rect::union) else {
            return;
        };
        self.panel(bounds.grown(4.0), &menu.theme);
        for index in 0..menu.count {
            if let Some(rect) = menu.row_rect(index) {
                RowView::new(menu, index, rect).draw(self);
            }
        }
        if menu.count > menu.most_rows {
            let step = bounds.size().y / menu.count as f32;
            let top = bounds.min.y + step * menu.scroll as f32;
            let thumb = Rect::new(bounds.max.x + 1.0, top, 2.0, step * menu.most_rows as f32);
            self.rect(thumb, menu.theme.text);
        }
    }
}

struct RowView<'m> {
    menu: &'m Menu,
    row: &'m Row,
    rect: Rect,
    has_focus: bool,
    text_color: Color,
    /// Of the two parts of a slider, and the two states of a switch.
    full_color: Color,
    empty_color: Color,
}

impl<'m> RowView<'m> {
    fn new(menu: &'m Menu, index: usize, rect: Rect) -> Self {
        let theme = &menu.theme;
        let mut view = Self {
            menu,
            row: &menu.rows[index],
            rect,
            has_focus: index == menu.focus,
            text_color: theme.text,
            full_color: theme.accent,
            empty_color: theme.dim,
        };
        if view.row.kind == Kind::Locked {
            view.text_color = theme
                .dim
                .lerp(theme.text, if view.has_focus { 0.6 } else { 0.2 });
        } else if view.has_focus {
            view.text_color = theme.ink;
            view.full_color = theme.ink;
            view.empty_color = theme.accent.lerp(theme.ink, 0.35);
        }
        view
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Row {
            kind, label, value, ..
        } = self.row;
        if self.has_focus {
            self.highlight(canvas);
        }
        if matches!(kind, Kind::Button | Kind::Locked) && value.is_empty() {
            self.write(canvas, label, self.rect.center().x, Align::Center);
            return;
        }
        self.write(canvas, label, self.rect.min.x + PADDING, Align::Left);
        let right = self.rect.max.x - PADDING;
        match kind {
            Kind::Choice if self.has_focus => {
                self.write(canvas, format_args!("← {value} →"), right, Align::Right);
            }
            Kind::Entry => self.write(canvas, value, right - PADDING, Align::Right),
            _ => self.write(canvas, value, right, Align::Right),
        }
        match *kind {
            Kind::Slider(along) => self.slider(canvas, along),
            Kind::Toggle(is_on) => self.switch(canvas, is_on),
            Kind::Entry => self.cursor(canvas, right),
            Kind::Button | Kind::Locked | Kind::Choice => {}
        }
    }

    fn write(&self, canvas: &mut Canvas, text: impl Display, x: f32, align: Align) {
        let font = self.menu.theme.font;
        let top = self.rect.center().y - (canvas.line_height(font) / 2.0).floor();
        canvas
            .text(text, vec2(x, top))
            .font(font)
            .tint(self.text_color)
            .align(align);
    }

    fn highlight(&self, canvas: &mut Canvas) {
        let theme = &self.menu.theme;
        let fill = if self.row.kind == Kind::Locked {
            theme.dim
        } else {
            theme.accent
        };
        rounded(canvas, self.rect, fill.lerp(theme.ink, 0.4));
        rounded(
            canvas,
            Rect {
                max: self.rect.max - Vec2::Y,
                ..self.rect
            },
            fill,
        );
    }

    fn slider(&self, canvas: &mut Canvas, along: f32) {
        let bar = self.menu.bar(self.rect);
        let knob = vec2(bar.min.x + bar.size().x * along, bar.center().y);
        rounded(canvas, bar, self.empty_color);
        canvas.rect(
            Rect {
                max: bar.max.with_x(knob.x),
                ..bar
            },
            self.full_color,
        );
        rounded(
            canvas,
            Rect::centered(knob, vec2(4.0, 8.0)),
            self.text_color,
        );
    }

    fn switch(&self, canvas: &mut Canvas, is_on: bool) {
        let bar = self.menu.bar(self.rect);
        let slot = Rect::new(bar.max.x - 16.0, bar.min.y - 2.0, 16.0, 8.0);
        let knob = Rect::at(slot.min + Vec2::ONE, Vec2::splat(6.0));
        if is_on {
            let knob_color = if self.has_focus {
                self.menu.theme.accent
            } else {
                self.text_color
            };
            rounded(canvas, slot, self.full_color);
            rounded(canvas, knob.moved(vec2(8.0, 0.0)), knob_color);
        } else {
            rounded(canvas, slot, self.empty_color);
            rounded(canvas, knob, self.text_color);
        }
    }

    fn cursor(&self, canvas: &mut Canvas, right: f32) {
        let is_lit = self.has_focus && self.menu.is_typing && self.menu.age % 40 < 24;
        let height = if is_lit { 8.0 } else { 1.0 };
        let bottom = self.rect.center().y + 3.0;
        canvas.rect(
            Rect::new(right - 5.0, bottom - height, 5.0, height),
            self.text_color,
        );
    }
}
