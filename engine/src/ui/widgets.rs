//! The kinds of row that a menu can have.

use super::{
    Menu,
    menu::{Intent, Kind, Row},
};
use crate::{base::geometry::Rect, input::Button};
use std::{
    fmt::{Display, Write},
    ops::RangeInclusive,
};

/// The rows of a [`Menu`], described in order on every tick.
pub struct Ui<'m>(pub(super) &'m mut Menu);

impl Ui<'_> {
    /// What the player asks of the row that comes next, if it has the focus.
    fn intent(&self) -> Option<&Intent> {
        (self.0.focus == self.0.count).then_some(&self.0.intent)
    }

    fn accepted(&self) -> bool {
        self.intent().is_some_and(|intent| intent.accept)
    }

    /// One step left or right. Accepting steps right.
    fn step(&self) -> i32 {
        self.intent()
            .map_or(0, |intent| intent.nudge + i32::from(intent.accept))
    }

    fn row(&mut self, kind: Kind, label: impl Display, value: impl Display) {
        let menu = &mut *self.0;
        menu.rows
            .resize_with(menu.rows.len().max(menu.count + 1), Row::default);
        let row = &mut menu.rows[menu.count];
        row.kind = kind;
        row.also_at = None;
        row.label.clear();
        row.value.clear();
        // Writing to a String fails only if the value itself does.
        let _ = write!(row.label, "{label}").and(write!(row.value, "{value}"));
        menu.count += 1;
    }

    /// Lets the row before this call be pointed at and clicked in another place too, such as its picture.
    pub fn also_at(&mut self, place: Rect) {
        if let Some(row) = self.0.rows[..self.0.count].last_mut() {
            row.also_at = Some(place);
        }
    }

    /// Whether the player asked to go back: Esc, the pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.0.intent.back
    }

    /// A button. True on the tick on which it is chosen.
    pub fn button(&mut self, label: impl Display) -> bool {
        self.item(label, "")
    }

    /// A button with its label on the left and a detail on the right, for lists.
    pub fn item(&mut self, label: impl Display, detail: impl Display) -> bool {
        let chosen = self.accepted();
        self.row(Kind::Button, label, detail);
        chosen
    }

    /// An item that can't be chosen.
    pub fn locked(&mut self, label: impl Display, detail: impl Display) {
        self.row(Kind::Locked, label, detail);
    }

    /// A switch. True when it changes.
    pub fn toggle(&mut self, label: impl Display, on: &mut bool) -> bool {
        let changed = self.step() != 0;
        *on ^= changed;
        self.row(Kind::Toggle(*on), label, if *on { "On" } else { "Off" });
        changed
    }

    /// A slider, shown as a percentage, that moves in steps of this size. True when it changes.
    pub fn slider(
        &mut self,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> bool {
        let (before, (low, high)) = (*value, range.into_inner());
        if let Some(intent) = self
            .intent()
            .filter(|intent| intent.nudge != 0 || intent.drag.is_some())
        {
            let wanted = intent
                .drag
                .map_or(*value + intent.nudge as f32 * step, |along| {
                    low + along * (high - low)
                });
            *value = ((wanted / step).round() / step.recip()).max(low).min(high);
        }
        self.row(
            Kind::Slider((*value - low) / (high - low)),
            label,
            format_args!("{:.0}%", *value * 100.0),
        );
        *value != before
    }

    /// One of a list of options. True when it changes.
    pub fn choice(&mut self, label: impl Display, chosen: &mut usize, options: &[&str]) -> bool {
        let before = *chosen;
        *chosen = (before as i32 + self.step()).rem_euclid(options.len().max(1) as i32) as usize;
        self.row(Kind::Choice, label, options.get(*chosen).unwrap_or(&""));
        *chosen != before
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
        let confirmed = self.accepted();
        let add = |text: &mut String, letter: Option<char>| {
            text.extend(letter.filter(|_| text.chars().count() < longest))
        };
        let turn = |text: &mut String, by: i32| {
            let index = text
                .pop()
                .and_then(|last| letters.chars().position(|letter| letter == last))
                .map_or(0, |index| index as i32 + by);
            add(
                text,
                letters
                    .chars()
                    .nth(index.rem_euclid(letters.chars().count().max(1) as i32) as usize),
            );
        };
        if let Some(intent) = self.intent() {
            for typed in intent.typed.chars() {
                let forms = [
                    typed,
                    typed.to_ascii_uppercase(),
                    typed.to_ascii_lowercase(),
                ];
                if typed == '\u{8}' {
                    text.pop();
                } else {
                    add(text, forms.into_iter().find(|form| letters.contains(*form)));
                }
            }
            match intent.button {
                Some(Button::PadUp | Button::StickUp) => turn(text, 1),
                Some(Button::PadDown | Button::StickDown) => turn(text, -1),
                Some(Button::PadRight | Button::StickRight) => add(text, letters.chars().next()),
                Some(Button::PadLeft | Button::StickLeft) => _ = text.pop(),
                _ => {}
            }
        }
        self.row(Kind::Entry, label, text);
        confirmed
    }
}
