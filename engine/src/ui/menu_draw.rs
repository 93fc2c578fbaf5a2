//! How menus look.

use super::{Menu, parts::ControlView};
use crate::{base::geometry::Rect, draw::Canvas};

impl Canvas<'_> {
    /// Draws a menu on its panel, as it was last described.
    pub fn menu(&mut self, menu: &Menu) {
        let shown = (0..menu.count).filter_map(|index| menu.row_rect(index));
        let Some(bounds) = shown.reduce(Rect::union).filter(|_| menu.waits == 0) else {
            return;
        };
        let dot = menu.theme.dot();
        self.panel(bounds.grown(4.0 * dot), &menu.theme);
        for index in 0..menu.count {
            let Some(rect) = menu.row_rect(index) else {
                continue;
            };
            let has_focus = index == menu.focus;
            let view = ControlView {
                control: &menu.rows[index].control,
                rect,
                theme: &menu.theme,
                value_room: menu.value_room,
                has_focus,
                editor: (has_focus && menu.is_typing).then_some(&menu.editor),
            };
            view.draw(self);
        }
        if menu.count > menu.most_rows {
            let step = bounds.size().y / menu.count as f32;
            let top = bounds.min.y + step * menu.scroll as f32;
            let thumb = Rect::new(
                bounds.max.x + dot,
                top,
                2.0 * dot,
                step * menu.most_rows as f32,
            );
            self.rect(thumb, menu.theme.text);
        }
    }
}
