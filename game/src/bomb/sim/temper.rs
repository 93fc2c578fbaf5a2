//! The round that every attacker goes through, so that each warns before it acts.

use shortfuse::prelude::*;

/// In the order of the rows of an attacker's sheet.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Calm,
    Warning,
    Acting,
    Resting,
}

impl Mood {
    pub fn name(self) -> &'static str {
        match self {
            Self::Calm => "calm",
            Self::Warning => "warning",
            Self::Acting => "acting",
            Self::Resting => "resting",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Temper {
    pub mood: Mood,
    /// Since the mood last changed.
    pub ticks: u32,
}

impl Temper {
    pub fn turn(&mut self, mood: Mood) {
        *self = Self { mood, ticks: 0 };
    }

    pub fn has_lasted(self, seconds: f32) -> bool {
        self.ticks >= ticks(seconds)
    }
}
