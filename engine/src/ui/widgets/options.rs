//! A widget's options, and what became of it.

use super::Item;
use crate::draw::{Align, Font, Sprite};
use std::fmt::{Display, Write};

/// A widget that has just been described. Chain its options, and then ask what the player did.
pub struct Widget<'w> {
    pub(super) item: &'w mut Item,
    pub(super) is_chosen: bool,
    pub(super) has_changed: bool,
    pub(super) has_focus: bool,
}

fn replace(text: &mut String, with: impl Display) {
    text.clear();
    // Writing to a String fails only if the value itself does.
    let _ = write!(text, "{with}");
}

impl Widget<'_> {
    /// A picture before its label, or a dialogue's portrait. It shrinks to fit.
    pub fn icon(self, icon: Sprite) -> Self {
        self.item.control.icon = Some(icon);
        self
    }

    /// Shown once the pointer, a finger or the focus has rested on it for half a second.
    pub fn tooltip(self, text: impl Display) -> Self {
        replace(&mut self.item.tooltip, text);
        self
    }

    /// Its font, in place of the theme's.
    pub fn font(self, font: Font) -> Self {
        self.item.font = font;
        self
    }

    /// Where a label's text lies. The default is on the left.
    pub fn align(self, align: Align) -> Self {
        self.item.align = align;
        self
    }

    /// What a text field shows while it is empty.
    pub fn hint(self, text: impl Display) -> Self {
        replace(&mut self.item.control.label, text);
        self
    }

    /// Who speaks in a dialogue.
    pub fn speaker(self, name: impl Display) -> Self {
        self.hint(name)
    }

    /// Dims it, and keeps it from being chosen, dragged or dropped on. Its tooltip still shows.
    pub fn locked(self, is_locked: bool) -> Self {
        self.item.control.is_locked = is_locked;
        self
    }

    /// Gives it the focus, and scrolls to it, if `now` is true. Do so on one tick, as at a turn's start.
    pub fn take_focus(self, now: bool) -> Self {
        self.item.asks_for_focus = now;
        self
    }

    /// Whether it was clicked, tapped or accepted on this tick. For a text field, that is Enter; for
    /// a dialogue, going on from its last page.
    pub fn chosen(&self) -> bool {
        self.is_chosen && !self.item.control.is_locked
    }

    /// Whether the player changed its value on this tick.
    pub fn changed(&self) -> bool {
        self.has_changed
    }

    /// Whether the pointer or the keys are on it, to draw what the game draws itself.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }
}
