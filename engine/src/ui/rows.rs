//! The kinds of row that a menu can have.

use super::{
    Menu,
    menu::{Intent, Kind, Row},
};
use crate::{base::geometry::Rect, input::Button};
use std::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

/// The rows of a [`Menu`], described in order on every tick.
pub struct Ui<'m> {
    pub(super) menu: &'m mut Menu,
}

/// Writes a slider's value as a percentage if it is a share, or else with its step's decimals.
fn write_value(
    f: &mut fmt::Formatter,
    value: f32,
    range: &RangeInclusive<f32>,
    step: f32,
) -> fmt::Result {
    const MAX_DECIMALS: usize = 4;
    if *range.start() >= 0.0 && *range.end() <= 1.0 {
        return write!(f, "{:.0}%", value * 100.0);
    }
    let is_exact_with = |decimals: &usize| {
        let scaled = step * 10f32.powi(*decimals as i32);
        (scaled - scaled.round()).abs() < 1e-3 && scaled.round() != 0.0
    };
    let decimals = (0..MAX_DECIMALS)
        .find(is_exact_with)
        .unwrap_or(MAX_DECIMALS);
    write!(f, "{value:.decimals$}")
}

/// The text of an entry, with its rules.
struct Entry<'e> {
    text: &'e mut String,
    longest: usize,
    letters: &'e str,
}

impl Entry<'_> {
    fn add(&mut self, letter: char) {
        if self.text.chars().count() < self.longest {
            self.text.push(letter);
        }
    }

    fn type_letter(&mut self, typed: char) {
        const BACKSPACE: char = '\u{8}';
        let forms = [
            typed,
            typed.to_ascii_uppercase(),
            typed.to_ascii_lowercase(),
        ];
        if typed == BACKSPACE {
            self.text.pop();
        } else if let Some(form) = forms.into_iter().find(|form| self.letters.contains(*form)) {
            self.add(form);
        }
    }

    /// Adds the letter at this place of the list, which goes round.
    fn add_nth(&mut self, place: i32) {
        let count = self.letters.chars().count().max(1) as i32;
        if let Some(letter) = self.letters.chars().nth(place.rem_euclid(count) as usize) {
            self.add(letter);
        }
    }

    /// Replaces the last letter by one that is this far on in the list.
    fn turn(&mut self, by: i32) {
        let last = self.text.pop();
        match self.letters.chars().position(|letter| Some(letter) == last) {
            Some(place) => self.add_nth(place as i32 + by),
            None => self.add_nth(0),
        }
    }

    fn press(&mut self, button: Button) {
        match button {
            Button::PadUp | Button::StickUp => self.turn(1),
            Button::PadDown | Button::StickDown => self.turn(-1),
            Button::PadRight | Button::StickRight => self.add_nth(0),
            Button::PadLeft | Button::StickLeft => {
                self.text.pop();
            }
            _ => {}
        }
    }
}

impl Ui<'_> {
    /// What the player asks of the row that comes next, if it has the focus.
    fn intent(&self) -> Option<&Intent> {
        (self.menu.focus == self.menu.count).then_some(&self.menu.intent)
    }

    fn accepted(&self) -> bool {
        self.intent().is_some_and(|intent| intent.accept)
    }

    /// One step left or right. Accepting steps right.
    fn step(&self) -> i32 {
        match self.intent() {
            Some(intent) if intent.accept => intent.nudge + 1,
            Some(intent) => intent.nudge,
            None => 0,
        }
    }

    fn row(&mut self, kind: Kind, label: impl Display, value: impl Display) {
        let menu = &mut *self.menu;
        if menu.count == menu.rows.len() {
            menu.rows.push(Row::default());
        }
        let row = &mut menu.rows[menu.count];
        row.kind = kind;
        row.also_at = None;
        row.label.clear();
        row.value.clear();
        // Writing to a String fails only if the value itself does.
        let _ = write!(row.label, "{label}");
        let _ = write!(row.value, "{value}");
        menu.count += 1;
    }

    /// Lets the row before this call be pointed at and clicked in another place too, such as its picture.
    pub fn also_at(&mut self, place: Rect) {
        if let Some(row) = self.menu.rows[..self.menu.count].last_mut() {
            row.also_at = Some(place);
        }
    }

    /// Whether the player asked to go back: Esc, the pad's east button or a right click.
    pub fn back(&self) -> bool {
        self.menu.intent.back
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
        if changed {
            *on = !*on;
        }
        self.row(Kind::Toggle(*on), label, if *on { "On" } else { "Off" });
        changed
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
        let range = &range;
        let show = |value| fmt::from_fn(move |f| write_value(f, value, range, step));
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
        let before = *value;
        let (low, high) = range.into_inner();
        let wanted = match self.intent() {
            Some(Intent {
                drag: Some(along), ..
            }) => Some(low + along * (high - low)),
            Some(intent) if intent.nudge != 0 => Some(before + intent.nudge as f32 * step),
            _ => None,
        };
        if let Some(wanted) = wanted {
            // Dividing by 10 gives exactly 0.7, where multiplying by 0.1 doesn't.
            let on_a_step = (wanted / step).round() / step.recip();
            *value = on_a_step.max(low).min(high);
        }
        self.row(
            Kind::Slider((*value - low) / (high - low)),
            label,
            show(*value),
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
        if let Some(intent) = self.intent() {
            let mut entry = Entry {
                text,
                longest,
                letters,
            };
            for typed in intent.typed.chars() {
                entry.type_letter(typed);
            }
            if let Some(button) = intent.button {
                entry.press(button);
            }
        }
        self.row(Kind::Entry, label, text);
        confirmed
    }
}
