//! The kinds of row that a menu can have.

use super::{
    Menu,
    menu::Row,
    parts::{Control, Intent, Kind, Rules, slider_label},
};
use crate::{base::geometry::Rect, draw::Sprite};
use std::{fmt::Display, ops::RangeInclusive};

/// The rows of a [`Menu`], described in order on every tick.
pub struct Ui<'m> {
    pub(super) menu: &'m mut Menu,
}

impl Ui<'_> {
    fn has_focus(&self) -> bool {
        self.menu.focus == self.menu.count
    }

    /// Adds a row, and gives what the player asks of it.
    fn next(&mut self) -> (&mut Control, Intent) {
        let intent = if self.has_focus() {
            self.menu.intent
        } else {
            Intent::default()
        };
        let menu = &mut *self.menu;
        if menu.count == menu.rows.len() {
            menu.rows.push(Row::default());
        }
        let row = &mut menu.rows[menu.count];
        row.also_at = None;
        menu.count += 1;
        (&mut row.control, intent)
    }

    /// Gives the row before this call an icon.
    pub fn icon(&mut self, icon: Sprite) {
        if let Some(row) = self.menu.rows[..self.menu.count].last_mut() {
            row.control.icon = Some(icon);
        }
    }

    /// Lets the row before this call be pointed at and clicked in another place too, such as its picture.
    pub fn also_at(&mut self, place: Rect) {
        if let Some(row) = self.menu.rows[..self.menu.count].last_mut() {
            row.also_at = Some(place);
        }
    }

    /// Whether the player asked to go back: Esc, the pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.menu.steering.back
    }

    /// A button. True on the tick on which it is chosen.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.item(label, "")
    }

    /// A button with its label on the left and a detail on the right, for lists.
    pub fn item(&mut self, label: impl Display, detail: impl Display) -> bool {
        let (control, intent) = self.next();
        control.set(Kind::Button, label, detail);
        intent.accept
    }

    /// An item that can't be chosen.
    pub fn locked(&mut self, label: impl Display, detail: impl Display) {
        let (control, _) = self.next();
        control.set(Kind::Button, label, detail);
        control.is_locked = true;
    }

    /// A switch. True when it changes.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let (control, intent) = self.next();
        control.toggle(intent, label, on)
    }

    /// A slider that moves in steps of this size. True when it changes.
    ///
    /// It shows a percentage if its range lies within 0 to 1, and otherwise the number itself.
    pub fn slider(
        &mut self,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> bool {
        let show = |value| slider_label(value, &range, step);
        self.slider_with(label, value, range.clone(), step, show)
    }

    /// The same, with the value shown in your own words, as by `|lives| format!("{lives} lives")`.
    pub fn slider_with<Shown: Display>(
        &mut self,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        show: impl FnOnce(f32) -> Shown,
    ) -> bool {
        let (control, intent) = self.next();
        control.slider(intent, label, value, range, step, show)
    }

    /// One of a list of options. True when it changes.
    pub fn choice(&mut self, label: impl Display, chosen: &mut usize, options: &[&str]) -> bool {
        let (control, intent) = self.next();
        control.choice(intent, label, chosen, options)
    }

    /// A line of at most `longest` of these letters. True when the player confirms it.
    ///
    /// On a gamepad, up and down turn the last letter, right adds one and left removes it.
    pub fn entry(
        &mut self,
        label: impl Display,
        text: &mut String,
        longest: usize,
        letters: &str,
    ) -> bool {
        if self.has_focus() {
            self.menu.editor.apply(
                text,
                Rules {
                    longest,
                    letters: Some(letters),
                },
            );
        }
        let (control, intent) = self.next();
        control.set(Kind::Entry, label, text);
        intent.accept
    }
}
