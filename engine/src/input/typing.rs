//! What is typed on a tick, and the text field that it goes to.

use super::Input;
use crate::base::geometry::Rect;

/// How far an [`Edit`] reaches from the caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// One letter back.
    Left,
    /// One letter on.
    Right,
    /// To the start of a word.
    WordLeft,
    /// To the end of a word.
    WordRight,
    /// To the text's start.
    Start,
    /// To its end.
    End,
}

/// What an editing key asks of a text field, as a [`DeviceEvent`](super::DeviceEvent).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves the caret.
    Move(Stride),
    /// Moves it, and selects what it passes.
    Select(Stride),
    /// Erases the selection, or else this far.
    Erase(Stride),
    /// Selects all.
    SelectAll,
}

impl Stride {
    const ALL: [Self; 6] = [
        Self::Left,
        Self::Right,
        Self::WordLeft,
        Self::WordRight,
        Self::Start,
        Self::End,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::WordLeft => "word-left",
            Self::WordRight => "word-right",
            Self::Start => "start",
            Self::End => "end",
        }
    }
}

impl Edit {
    /// As a replay has it.
    pub(super) fn words(self) -> [&'static str; 2] {
        match self {
            Self::Move(stride) => ["move", stride.name()],
            Self::Select(stride) => ["select", stride.name()],
            Self::Erase(stride) => ["erase", stride.name()],
            Self::SelectAll => ["select", "all"],
        }
    }

    pub(super) fn named(verb: &str, reach: &str) -> Option<Self> {
        let strides = Stride::ALL.into_iter();
        let all = strides.flat_map(|stride| {
            [
                Self::Move(stride),
                Self::Select(stride),
                Self::Erase(stride),
            ]
        });
        all.chain([Self::SelectAll]).find(|edit| {
            let [own_verb, own_reach] = edit.words();
            own_verb.eq_ignore_ascii_case(verb) && own_reach.eq_ignore_ascii_case(reach)
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Typing {
    pub text: String,
    /// Each with the length that the text had when it came.
    pub edits: Vec<(usize, Edit)>,
    /// What an input method shows of a word that isn't finished, if that changed on this tick.
    pub composing: Option<String>,
    /// Where the field that takes the keys is, until the next tick.
    pub field: Option<Rect>,
    /// Its selected text, for the clipboard.
    pub selection: String,
}

impl Typing {
    pub fn begin_tick(&mut self) {
        self.text.clear();
        self.edits.clear();
        self.composing = None;
        self.field = None;
    }
}

impl Input {
    /// As [`listen`](Self::listen), but with editing keys, the clipboard and input methods, and clicks stay clicks.
    pub(crate) fn edit_text(&mut self, field: Rect, selection: &str) {
        self.listen();
        self.typing.field = Some(field);
        selection.clone_into(&mut self.typing.selection);
    }

    /// Whether a press of this button goes to [`button`](Self::button), and to no action.
    pub(super) fn listens_for(&self, button: super::Button) -> bool {
        self.listening && !(self.typing.field.is_some() && button == super::Button::MouseLeft)
    }
}
