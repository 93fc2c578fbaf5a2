//! How menus look.

use super::{
    Menu, Theme,
    menu::{Kind, Row},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{Vec2, vec2};

impl Canvas<'_> {
    fn rounded(&mut self, rect: Rect, color: Color) {
        self.rect(
            Rect {
                min: rect.min + Vec2::X,
                max: rect.max - Vec2::X,
            },
            color,
        );
        self.rect(
            Rect {
                min: rect.min + Vec2::Y,
                max: rect.max - Vec2::Y,
            },
            color,
        );
    }

    /// A box with a border and a shadow, as menus have.
    pub fn panel(&mut self, rect: Rect, theme: &Theme) {
        self.rounded(rect.grown(2.0).moved(vec2(0.0, 2.0)), theme.ink);
        self.rounded(rect.grown(2.0), theme.ink);
        self.rounded(rect.grown(1.0), theme.dim);
        self.rounded(rect, theme.panel);
    }

    /// Draws a menu on its panel, as it was last described.
    pub fn menu(&mut self, menu: &Menu) {
        let rows = || {
            menu.rows
                .iter()
                .enumerate()
                .filter_map(|(index, row)| Some((index, row, menu.row_rect(index)?)))
        };
        let Some(bounds) = rows().map(|(.., rect)| rect).reduce(Rect::union) else {
            return;
        };
        self.panel(bounds.grown(4.0), &menu.theme);
        rows().for_each(|(index, row, rect)| self.menu_row(menu, row, rect, index == menu.focus));
        if menu.count > menu.most_rows {
            let step = bounds.size().y / menu.count as f32;
            let thumb = Rect::new(
                bounds.max.x + 1.0,
                bounds.min.y + step * menu.scroll as f32,
                2.0,
                step * menu.most_rows as f32,
            );
            self.rect(thumb, menu.theme.text);
        }
    }

    fn menu_row(&mut self, menu: &Menu, row: &Row, rect: Rect, has_focus: bool) {
        let theme = &menu.theme;
        let is_lit = has_focus && row.kind != Kind::Locked;
        let (color, full, empty) = match row.kind {
            Kind::Locked => (
                theme
                    .dim
                    .lerp(theme.text, if has_focus { 0.6 } else { 0.2 }),
                theme.dim,
                theme.dim,
            ),
            _ if is_lit => (theme.ink, theme.ink, theme.accent.lerp(theme.ink, 0.35)),
            _ => (theme.text, theme.accent, theme.dim),
        };
        if has_focus {
            let fill = if is_lit { theme.accent } else { theme.dim };
            self.rounded(rect, fill.lerp(theme.ink, 0.4));
            self.rounded(
                Rect {
                    max: rect.max - Vec2::Y,
                    ..rect
                },
                fill,
            );
        }
        let top = rect.center().y - (self.line_height(theme.font) / 2.0).floor();
        let mut write = |text: std::fmt::Arguments, x, align| {
            self.text(text, vec2(x, top))
                .font(theme.font)
                .tint(color)
                .align(align)
                .size()
                .x
        };
        if matches!(row.kind, Kind::Button | Kind::Locked) && row.value.is_empty() {
            write(
                format_args!("{}", row.label),
                rect.center().x,
                Align::Center,
            );
            return;
        }
        write(format_args!("{}", row.label), rect.min.x + 6.0, Align::Left);
        let right = rect.max.x - 6.0;
        match row.kind {
            Kind::Choice if has_focus => {
                write(format_args!("← {} →", row.value), right, Align::Right)
            }
            Kind::Entry => write(format_args!("{}", row.value), right - 6.0, Align::Right),
            _ => write(format_args!("{}", row.value), right, Align::Right),
        };
        let bar = Menu::bar(rect);
        match row.kind {
            Kind::Slider(along) => {
                let knob = vec2(bar.min.x + bar.size().x * along, bar.center().y);
                self.rounded(bar, empty);
                self.rect(
                    Rect {
                        max: bar.max.with_x(knob.x),
                        ..bar
                    },
                    full,
                );
                self.rounded(Rect::centered(knob, vec2(4.0, 8.0)), color);
            }
            Kind::Toggle(on) => {
                let slot = Rect::new(bar.max.x - 16.0, bar.min.y - 2.0, 16.0, 8.0);
                self.rounded(slot, if on { full } else { empty });
                let knob = Rect::at(
                    slot.min + vec2(if on { 9.0 } else { 1.0 }, 1.0),
                    Vec2::splat(6.0),
                );
                self.rounded(knob, if on && is_lit { theme.accent } else { color });
            }
            Kind::Entry => {
                let blinks = has_focus && menu.is_typing && menu.age % 40 < 24;
                let height = if blinks { 8.0 } else { 1.0 };
                self.rect(
                    Rect::new(right - 5.0, rect.center().y + 3.0 - height, 5.0, height),
                    color,
                );
            }
            _ => {}
        }
    }
}
