//! How widgets look.

use super::{Item, Role, Widgets, dialogue::Places, field::text_room};
use crate::{
    base::geometry::Rect,
    draw::{Canvas, Filter},
    ui::parts::{ControlView, rounded},
};
use glam::{Vec2, vec2};

impl Canvas<'_> {
    /// Draws widgets as they were last described, with the tooltip on top. Areas, draggables and
    /// drop zones are the game's to draw.
    pub fn widgets(&mut self, widgets: &Widgets) {
        let mut lists = widgets.lists.all[..widgets.lists.count]
            .iter()
            .enumerate()
            .peekable();
        for (index, item) in widgets.items().iter().enumerate() {
            match item.clip {
                Some(clip) if item.is_in_sight() => widgets.draw_item(&mut self.clip(clip), item),
                Some(_) => {}
                None => widgets.draw_item(self, item),
            }
            while let Some((list, _)) = lists.next_if(|(_, list)| list.end_item <= index + 1) {
                widgets.draw_scroll_bar(self, list);
            }
        }
        if let Some(item) = widgets.explained() {
            widgets.draw_tooltip(self, item);
        }
    }
}

impl Widgets {
    fn draw_item(&self, canvas: &mut Canvas, item: &Item) {
        let theme = &item.theme(&self.theme);
        let dot = theme.dot();
        let mut view = ControlView {
            control: &item.control,
            rect: item.rect,
            theme,
            value_room: self.value_room,
            has_focus: self.shows_focus_on(item.key),
            editor: None,
        };
        match item.role {
            Role::Panel => canvas.panel(item.rect.grown(-2.0 * dot), &self.theme),
            Role::Label => {
                view.has_focus = false;
                view.caption(canvas, item.align);
            }
            Role::Control => {
                rounded(canvas, item.rect, dot, theme.ink);
                view.rect = item.rect.grown(-dot);
                let is_pushed = view.has_focus
                    && self.gesture.is_down
                    && !item.control.is_locked
                    && item.control.value.is_empty();
                if is_pushed {
                    view.rect.min.y += dot;
                }
                if !view.has_focus {
                    let strength = if item.control.is_locked { 0.15 } else { 0.5 };
                    view.face(canvas, theme.panel.lerp(theme.dim, strength));
                }
                view.draw(canvas);
            }
            Role::Field => self.draw_field(canvas, item),
            Role::Dialogue => self.draw_dialogue(canvas, item),
            Role::Area | Role::Draggable(_) | Role::DropZone(_) => {}
        }
    }

    fn draw_field(&self, canvas: &mut Canvas, field: &Item) {
        let theme = &field.theme(&self.theme);
        let dot = theme.dot();
        let typing = self
            .typing
            .as_ref()
            .filter(|typing| typing.key == field.key && !typing.has_ended);
        let is_lit = typing.is_some() || self.shows_focus_on(field.key);
        rounded(
            canvas,
            field.rect,
            dot,
            if is_lit { theme.accent } else { theme.dim },
        );
        rounded(canvas, field.rect.grown(-dot), dot, theme.ink);

        let room = text_room(field, theme);
        let corner = vec2(
            room.min.x,
            room.center().y - (canvas.line_height(field.font) / 2.0).floor(),
        );
        let mut canvas = canvas.clip(room.grown(dot));
        let text = &field.control.value;
        let faint = theme.dim.lerp(theme.text, 0.2);
        if let Some(typing) = typing {
            let shift = typing.shift(field, theme, canvas.resources);
            typing.editor.draw(
                &mut canvas,
                text,
                corner - Vec2::X * shift,
                theme,
                theme.text,
            );
        } else if text.is_empty() {
            canvas
                .text(&field.control.label, corner)
                .font(field.font)
                .tint(faint);
        } else {
            let color = if field.control.is_locked {
                faint
            } else {
                theme.text
            };
            canvas.text(text, corner).font(field.font).tint(color);
        }
    }

    fn draw_dialogue(&self, canvas: &mut Canvas, dialogue: &Item) {
        let theme = &self.theme;
        let dot = theme.dot();
        let font = dialogue.font;
        let places = Places::of(dialogue, theme, canvas.line_height(font));
        canvas.panel(dialogue.rect.grown(-2.0 * dot), theme);
        if let Some(portrait) = dialogue.control.icon {
            let fit = (places.portrait.size() / canvas.sprite_size(portrait)).min_element();
            canvas
                .sprite(portrait, places.portrait.center())
                .scale(if fit > 1.0 { fit.floor() } else { fit });
        }
        canvas
            .text(&dialogue.control.label, places.speaker.min)
            .font(font)
            .tint(theme.accent);
        let Some(reading) = self
            .reading
            .as_ref()
            .filter(|reading| reading.key == dialogue.key)
        else {
            return;
        };
        canvas
            .text(reading.page(dialogue), places.text.min)
            .font(font)
            .tint(theme.text)
            .wrap(places.text.size().x)
            .reveal(reading.letters_shown());
        if reading.shows_all(dialogue) {
            let bob = (canvas.tick() / 20 % 2) as f32 * dot;
            let tip = dialogue.rect.max - vec2(9.0, 7.0) * dot + Vec2::Y * bob;
            let step = if canvas.resources.art.filter == Filter::Nearest {
                dot
            } else {
                1.0
            };
            for row in 0..(3.0 * dot / step) as u32 {
                let rise = row as f32 * step;
                let half_width = rise + step;
                canvas.rect(
                    Rect::at(tip - vec2(half_width, rise), vec2(2.0 * half_width, step)),
                    theme.accent,
                );
            }
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, list: usize) {
        let theme = &self.theme;
        if let Some(thumb) = self.lists.bar(list, theme) {
            let window = self.lists.all[list].rect;
            let track = Rect {
                min: window.min.with_x(thumb.min.x),
                ..window
            };
            rounded(canvas, track, theme.dot(), theme.ink);
            rounded(canvas, thumb, theme.dot(), theme.dim.lerp(theme.text, 0.5));
        }
    }

    /// Above its widget, where a finger doesn't hide it, or else below, and always on the screen.
    fn draw_tooltip(&self, canvas: &mut Canvas, item: &Item) {
        let theme = &self.theme;
        let margin = 4.0 * theme.dot();
        let screen = canvas.visible().grown(-margin);
        let widest = (10.0 * theme.row_height).min(screen.size().x - 2.0 * margin);
        let size = canvas.resources.measure(&item.tooltip, theme.font, widest)
            + vec2(2.0 * margin, margin);
        let above = item.rect.min.y - margin - size.y;
        let top = if above >= screen.min.y {
            above
        } else {
            item.rect.max.y + margin
        };
        let corner = vec2(item.rect.center().x - size.x / 2.0, top)
            .min(screen.max - size)
            .max(screen.min)
            .floor();
        canvas.panel(Rect::at(corner, size), theme);
        canvas
            .text(&item.tooltip, corner + vec2(margin, margin / 2.0))
            .font(theme.font)
            .tint(theme.text)
            .wrap(widest);
    }
}
