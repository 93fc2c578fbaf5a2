//! Edits a line of text: the caret, the selection, and what keys and pads do to them.

use crate::{
    base::geometry::Rect,
    input::{Button, Edit, Input, Stride},
};
use std::{borrow::Cow, ops::Range};
use unicode_segmentation::UnicodeSegmentation;

const BACKSPACE: char = '\u{8}';
/// What a pad can write where any letter is allowed.
const PAD_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz0123456789";
/// No line holds more characters, whatever its own limit.
const MAX_LENGTH: usize = 4096;

/// What a line may hold.
#[derive(Clone, Copy)]
pub struct Rules<'r> {
    pub longest: usize,
    /// With none, any letter.
    pub letters: Option<&'r str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Confirmed,
    Left,
}

#[derive(Clone, Copy)]
enum Stroke {
    Letter(char),
    Edit(Edit),
    Pad(Button),
}

#[derive(Clone)]
pub struct Editor {
    /// Bytes into the text. The selection lies between the two.
    caret: usize,
    anchor: usize,
    /// What an input method shows at the caret.
    pub(super) composing: String,
    /// What was read on this tick, and waits for the text.
    strokes: Vec<Stroke>,
    /// Ticks since the caret moved.
    pub(super) still_for: u32,
}

impl Editor {
    /// With its caret at the end of any text.
    pub fn new() -> Self {
        Self {
            caret: usize::MAX,
            anchor: usize::MAX,
            composing: String::new(),
            strokes: Vec::new(),
            still_for: 0,
        }
    }

    /// Takes in this tick's keys.
    pub fn read(&mut self, input: &Input) -> Option<Ending> {
        use Button::*;
        self.still_for += 1;
        let typing = &input.typing;
        let mut typed = 0;
        for &(before, edit) in &typing.edits {
            self.strokes
                .extend(typing.text[typed..before].chars().map(Stroke::Letter));
            self.strokes.push(Stroke::Edit(edit));
            typed = before;
        }
        self.strokes
            .extend(typing.text[typed..].chars().map(Stroke::Letter));
        if let Some(composing) = &typing.composing {
            self.composing.clone_from(composing);
        }
        match input.button()? {
            Enter | NumpadEnter | PadSouth | PadStart => Some(Ending::Confirmed),
            Escape | PadEast | MouseLeft | MouseRight => Some(Ending::Left),
            button => {
                self.strokes.push(Stroke::Pad(button));
                None
            }
        }
    }

    /// Whether a letter came on this tick.
    pub fn has_typed(&self) -> bool {
        self.strokes
            .iter()
            .any(|stroke| matches!(stroke, Stroke::Letter(_)))
    }

    /// Keeps what an input method still shows, as a phone's keyboard does with each word.
    pub fn finish(&mut self) {
        self.strokes
            .extend(self.composing.drain(..).map(Stroke::Letter));
    }

    /// Asks for the keys of the next tick.
    pub fn keep_keys(&self, input: &mut Input, field: Rect, text: &str) {
        input.edit_text(field, &text[self.selection(text)]);
    }

    /// The game can change the text at any time, so this is always within it.
    pub fn caret(&self, text: &str) -> usize {
        text.floor_char_boundary(self.caret)
    }

    pub fn selection(&self, text: &str) -> Range<usize> {
        let anchor = text.floor_char_boundary(self.anchor);
        let caret = self.caret(text);
        anchor.min(caret)..anchor.max(caret)
    }

    /// The text with what is being composed.
    pub fn shown<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.composing.is_empty() {
            return text.into();
        }
        let (before, after) = text.split_at(self.caret(text));
        [before, &self.composing, after].concat().into()
    }

    /// Where the caret can be.
    pub fn stops(text: &str) -> impl DoubleEndedIterator<Item = usize> {
        text.grapheme_indices(true)
            .map(|(start, _)| start)
            .chain([text.len()])
    }

    pub fn place(&mut self, caret: usize, selects: bool) {
        self.caret = caret;
        if !selects {
            self.anchor = caret;
        }
        self.still_for = 0;
    }

    /// Does to the text what was read. True if that changed it.
    pub fn apply(&mut self, text: &mut String, rules: Rules) -> bool {
        if self.strokes.is_empty() {
            return false;
        }
        let before = text.clone();
        for stroke in std::mem::take(&mut self.strokes) {
            match stroke {
                Stroke::Letter(BACKSPACE) => self.edit(text, Edit::Erase(Stride::Left)),
                Stroke::Letter(letter) => self.type_letter(text, letter, rules),
                Stroke::Edit(edit) => self.edit(text, edit),
                Stroke::Pad(button) => self.press(text, button, rules),
            }
        }
        *text != before
    }

    fn reach(&self, text: &str, stride: Stride) -> usize {
        let caret = self.caret(text);
        let (before, after) = text.split_at(caret);
        let is_in_word = |letter: char| !letter.is_whitespace();
        match stride {
            Stride::Left => Self::stops(text).rfind(|&stop| stop < caret).unwrap_or(0),
            Stride::Right => Self::stops(text)
                .find(|&stop| stop > caret)
                .unwrap_or(caret),
            Stride::WordLeft => before.trim_end().trim_end_matches(is_in_word).len(),
            Stride::WordRight => {
                text.len() - after.trim_start().trim_start_matches(is_in_word).len()
            }
            Stride::Start => 0,
            Stride::End => text.len(),
        }
    }

    fn edit(&mut self, text: &mut String, edit: Edit) {
        let selection = self.selection(text);
        match edit {
            Edit::Move(Stride::Left) if !selection.is_empty() => self.place(selection.start, false),
            Edit::Move(Stride::Right) if !selection.is_empty() => self.place(selection.end, false),
            Edit::Move(stride) => self.place(self.reach(text, stride), false),
            Edit::Select(stride) => self.place(self.reach(text, stride), true),
            Edit::SelectAll => {
                self.place(0, false);
                self.place(text.len(), true);
            }
            Edit::Erase(stride) => {
                if selection.is_empty() {
                    self.place(self.reach(text, stride), true);
                }
                self.erase_selection(text);
            }
        }
    }

    fn erase_selection(&mut self, text: &mut String) {
        let selection = self.selection(text);
        self.place(selection.start, false);
        text.replace_range(selection, "");
    }

    fn insert(&mut self, text: &mut String, letter: char, rules: Rules) {
        self.erase_selection(text);
        if text.chars().count() < rules.longest.min(MAX_LENGTH) {
            text.insert(self.caret, letter);
            self.place(self.caret + letter.len_utf8(), false);
        }
    }

    fn type_letter(&mut self, text: &mut String, typed: char, rules: Rules) {
        let forms = [
            typed,
            typed.to_ascii_uppercase(),
            typed.to_ascii_lowercase(),
        ];
        let is_allowed = |form: &char| {
            rules
                .letters
                .map_or(!form.is_control(), |letters| letters.contains(*form))
        };
        if let Some(form) = forms.into_iter().find(is_allowed) {
            self.insert(text, form, rules);
        }
    }

    /// Up and down turn the letter before the caret, right adds one and left removes it.
    fn press(&mut self, text: &mut String, button: Button, rules: Rules) {
        let letters = rules.letters.unwrap_or(PAD_LETTERS);
        let last = text[..self.caret(text)].chars().next_back();
        let place = letters.chars().position(|letter| Some(letter) == last);
        let turned = |by: i32| place.map_or(0, |place| place as i32 + by);
        let (erases, adds) = match button {
            Button::PadUp | Button::StickUp => (true, Some(turned(1))),
            Button::PadDown | Button::StickDown => (true, Some(turned(-1))),
            Button::PadRight | Button::StickRight => (false, Some(0)),
            Button::PadLeft | Button::StickLeft => (true, None),
            _ => return,
        };
        if erases {
            self.edit(text, Edit::Erase(Stride::Left));
        }
        let count = letters.chars().count().max(1) as i32;
        if let Some(letter) =
            adds.and_then(|place| letters.chars().nth(place.rem_euclid(count) as usize))
        {
            self.insert(text, letter, rules);
        }
    }
}
