//! What a screen returns to tell the shell where to go.

use super::{campaign::Source, seed::Seed};

/// A screen to go to.
#[derive(Clone)]
pub enum Goto {
    Menu(Page),
    Bomb(Source),
    /// The run that the title shows when it is left alone.
    Demo,
    Drill {
        seed: Seed,
        level: u32,
    },
    Versus,
}

/// One of the front menus.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Title,
    Modes,
    Levels,
    Drill,
    Options,
    Credits,
    Ending,
}

impl Page {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Modes => "Choose a mode",
            Self::Levels => "Bomb Massacre",
            Self::Drill => "Drill",
            Self::Options => "Options",
            Self::Credits => "Credits",
            Self::Ending => "You blew it all up!",
        }
    }
}
