//! How a control looks.

use super::{Control, Editor, Kind, ValueRoom, rounded};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{Align, Canvas},
    ui::Theme,
};
use glam::{Vec2, vec2};
use std::fmt::Display;

pub struct ControlView<'c> {
    pub control: &'c Control,
    pub rect: Rect,
    pub theme: &'c Theme,
    pub value_room: ValueRoom,
    pub has_focus: bool,
    /// If it is an entry that takes the keys.
    pub editor: Option<&'c Editor>,
}

impl ControlView<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let Control {
            kind, label, value, ..
        } = self.control;
        if self.has_focus {
            let fill = if self.control.is_locked {
                self.theme.dim
            } else {
                self.theme.accent
            };
            self.face(canvas, fill);
        }
        if *kind == Kind::Button && value.is_empty() {
            self.caption(canvas, Align::Center);
            return;
        }
        if self.control.icon.is_some() || !label.is_empty() {
            self.caption(canvas, Align::Left);
        }
        let right = self.rect.max.x - self.theme.padding();
        match kind {
            Kind::Choice if self.has_focus => {
                self.write(canvas, format_args!("← {value} →"), right, Align::Right);
            }
            Kind::Entry => self.entry(canvas, right),
            _ => self.write(canvas, value, right, Align::Right),
        }
        match *kind {
            Kind::Slider(along) => self.slider(canvas, along),
            Kind::Toggle(is_on) => self.switch(canvas, is_on),
            Kind::Button | Kind::Choice | Kind::Entry => {}
        }
    }

    fn is_lit(&self) -> bool {
        self.has_focus && !self.control.is_locked
    }

    fn text_color(&self) -> Color {
        let theme = self.theme;
        if self.control.is_locked {
            theme
                .dim
                .lerp(theme.text, if self.has_focus { 0.6 } else { 0.2 })
        } else if self.has_focus {
            theme.ink
        } else {
            theme.text
        }
    }

    /// Of a slider's filled part, and of a switch that is on.
    fn full_color(&self) -> Color {
        if self.is_lit() {
            self.theme.ink
        } else {
            self.theme.accent
        }
    }

    fn empty_color(&self) -> Color {
        if self.is_lit() {
            self.theme.accent.lerp(self.theme.ink, 0.35)
        } else {
            self.theme.dim
        }
    }

    fn text_top(&self, canvas: &Canvas) -> f32 {
        self.rect.center().y - (canvas.line_height(self.theme.font) / 2.0).floor()
    }

    fn write(&self, canvas: &mut Canvas, text: impl Display, x: f32, align: Align) {
        let top = self.text_top(canvas);
        canvas
            .text(text, vec2(x, top))
            .font(self.theme.font)
            .tint(self.text_color())
            .align(align);
    }

    /// Its label, after its icon if it has one.
    pub fn caption(&self, canvas: &mut Canvas, align: Align) {
        let label = &self.control.label;
        let padding = self.theme.padding();
        let x = match align {
            Align::Left => self.rect.min.x + padding,
            Align::Center => self.rect.center().x,
            Align::Right => self.rect.max.x - padding,
        };
        let Some(icon) = self.control.icon else {
            self.write(canvas, label, x, align);
            return;
        };
        let own_size = canvas.sprite_size(icon);
        let scale = (self.rect.size() / own_size).min_element().min(1.0);
        let size = own_size * scale;
        let label_width = canvas
            .resources
            .measure(label, self.theme.font, f32::INFINITY)
            .x;
        let gap = if label.is_empty() { 0.0 } else { padding / 2.0 };
        let left = x + align.start(size.x + gap + label_width, canvas.resources.art.filter);
        let opacity = if self.control.is_locked { 0.4 } else { 1.0 };
        canvas
            .sprite(icon, vec2(left + size.x / 2.0, self.rect.center().y))
            .scale(scale)
            .opacity(opacity);
        self.write(canvas, label, left + size.x + gap, Align::Left);
    }

    /// A key of this colour, with a darker lip below.
    pub fn face(&self, canvas: &mut Canvas, fill: Color) {
        let dot = self.theme.dot();
        rounded(canvas, self.rect, dot, fill.lerp(self.theme.ink, 0.4));
        rounded(
            canvas,
            Rect {
                max: self.rect.max - Vec2::Y * dot,
                ..self.rect
            },
            dot,
            fill,
        );
    }

    fn slider(&self, canvas: &mut Canvas, along: f32) {
        let dot = self.theme.dot();
        let bar = self.value_room.bar(self.rect, self.theme);
        let knob = vec2(bar.min.x + bar.size().x * along, bar.center().y);
        rounded(canvas, bar, dot, self.empty_color());
        canvas.rect(
            Rect {
                max: bar.max.with_x(knob.x),
                ..bar
            },
            self.full_color(),
        );
        rounded(
            canvas,
            Rect::centered(knob, vec2(4.0, 8.0) * dot),
            dot,
            self.text_color(),
        );
    }

    fn switch(&self, canvas: &mut Canvas, is_on: bool) {
        let dot = self.theme.dot();
        let bar = self.value_room.bar(self.rect, self.theme);
        let slot = Rect::at(
            vec2(bar.max.x, bar.min.y) - vec2(16.0, 2.0) * dot,
            vec2(16.0, 8.0) * dot,
        );
        let knob = Rect::at(slot.min + dot, Vec2::splat(6.0 * dot));
        if is_on {
            let knob_color = if self.has_focus {
                self.theme.accent
            } else {
                self.text_color()
            };
            rounded(canvas, slot, dot, self.full_color());
            rounded(canvas, knob.moved(vec2(8.0 * dot, 0.0)), dot, knob_color);
        } else {
            rounded(canvas, slot, dot, self.empty_color());
            rounded(canvas, knob, dot, self.text_color());
        }
    }

    /// A menu's entry, which ends at `right`.
    fn entry(&self, canvas: &mut Canvas, right: f32) {
        let dot = self.theme.dot();
        let text = &self.control.value;
        let text_end = right - self.theme.padding();
        if let Some(editor) = self.editor {
            let width = canvas
                .resources
                .measure(&editor.shown(text), self.theme.font, f32::INFINITY)
                .x;
            let corner = vec2(text_end - width, self.text_top(canvas));
            editor.draw(canvas, text, corner, self.theme, self.text_color());
        } else {
            self.write(canvas, text, text_end, Align::Right);
            let blank = Rect::new(
                right - 5.0 * dot,
                self.rect.center().y + 2.0 * dot,
                5.0 * dot,
                dot,
            );
            canvas.rect(blank, self.text_color());
        }
    }
}
