//! Gives a text field the keys, and puts its caret where the pointer is.

use super::{Item, Key, Widgets, pointer::Grip};
use crate::{
    base::geometry::Rect,
    draw::Resources,
    input::Input,
    ui::{
        MenuContext, Theme,
        parts::{Editor, Ending, Feedback},
    },
};
use glam::Vec2;

#[derive(Clone)]
pub(super) struct Typing {
    pub key: Key,
    pub editor: Editor,
    /// It stays for the tick on which it ends, so that its last letters arrive.
    pub has_ended: bool,
    /// How far a text that doesn't fit is moved to the left.
    shift: f32,
}

/// The part of a field that its text takes.
pub(super) fn text_room(field: &Item, theme: &Theme) -> Rect {
    let inset = Vec2::X * (theme.padding() - 2.0 * theme.dot());
    Rect {
        min: field.rect.min + inset,
        max: field.rect.max - inset,
    }
}

impl Typing {
    /// The shift that keeps the caret in sight.
    pub fn shift(&self, field: &Item, theme: &Theme, resources: &mut Resources) -> f32 {
        let text = &field.control.value;
        let room = text_room(field, theme).size().x;
        let width = resources
            .measure(&self.editor.shown(text), field.font, f32::INFINITY)
            .x;
        let caret = self.editor.caret_x(resources, text, field.font);
        self.shift
            .min(width - room)
            .min(caret)
            .max(caret - room)
            .max(0.0)
    }
}

impl Widgets {
    /// Whether a text field has the keys. No action is pressed meanwhile, but for `click`.
    pub fn is_typing(&self) -> bool {
        self.typing.as_ref().is_some_and(|typing| !typing.has_ended)
    }

    pub(super) fn start_typing(&mut self, index: usize) {
        let key = self.items[index].key;
        if self.typing.as_ref().is_none_or(|typing| typing.key != key) {
            let fresh = Typing {
                key,
                editor: Editor::new(),
                has_ended: false,
                shift: 0.0,
            };
            self.left_field = self.typing.replace(fresh);
        }
    }

    pub(super) fn stop_typing(&mut self) {
        if let Some(typing) = &mut self.typing {
            typing.editor.finish();
            typing.has_ended = true;
        }
    }

    pub(super) fn select_all(&mut self) {
        if let Some(typing) = &mut self.typing {
            typing.editor.place(0, false);
            typing.editor.place(usize::MAX, true);
        }
    }

    /// Takes in this tick's keys, if a field has them.
    pub(super) fn type_on(&mut self, input: &Input) -> bool {
        self.left_field = None;
        let index = self
            .typing
            .as_ref()
            .and_then(|typing| self.index_of(typing.key));
        if !self.is_typing() || index.is_none_or(|index| self.items[index].control.is_locked) {
            self.typing = None;
        }
        let Some(typing) = &mut self.typing else {
            return false;
        };
        let key = typing.key;
        let ending = typing.editor.read(input);
        if typing.editor.has_typed() {
            self.feedback = Some(Feedback::Step);
        }
        if ending == Some(Ending::Confirmed) {
            self.accept(key);
            self.feedback = Some(Feedback::Accept);
        }
        if ending.is_some() {
            self.stop_typing();
            self.focus = Some(key);
            self.is_focus_shown = true;
            self.is_hovering = false;
        }
        true
    }

    pub(super) fn keep_typing(&mut self, ctx: &mut MenuContext) {
        let Some(typing) = self.typing.as_mut().filter(|typing| !typing.has_ended) else {
            return;
        };
        let Some(field) = self.items[..self.count]
            .iter()
            .find(|item| item.key == typing.key)
        else {
            return;
        };
        let text = &field.control.value;
        let resources = &mut ctx.assets.resources;
        if self.grip == Grip::Caret {
            let x = ctx.input.pointer().x - text_room(field, &self.theme).min.x + typing.shift;
            let nearest = resources.laid_out(text, field.font, f32::INFINITY, |layout| {
                let distances =
                    Editor::stops(text).map(|stop| (stop, (layout.caret_at(stop) - x).abs()));
                distances
                    .min_by(|(_, a), (_, b)| a.total_cmp(b))
                    .map_or(0, |(stop, _)| stop)
            });
            typing.editor.place(nearest, !self.gesture.pressed);
        }
        typing.shift = typing.shift(field, &self.theme, resources);
        typing.editor.keep_keys(ctx.input, field.rect, text);
    }
}
