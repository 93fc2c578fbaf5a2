//! The keys that the bot holds down.

use crate::bomb::sim::Controls;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys {
    /// -1 for left, 1 for right.
    pub run: f32,
    /// -1 for up, 1 for down.
    pub aim: f32,
    pub jump: bool,
    pub bomb: bool,
    pub restart: bool,
}

impl Keys {
    pub const NONE: Self = Self::running(0.0, false);

    pub const fn running(run: f32, jump: bool) -> Self {
        Self {
            run,
            aim: 0.0,
            jump,
            bomb: false,
            restart: false,
        }
    }

    /// Each action, and whether it is held.
    pub fn actions(self) -> [(&'static str, bool); 7] {
        [
            ("left", self.run < 0.0),
            ("right", self.run > 0.0),
            ("up", self.aim < 0.0),
            ("down", self.aim > 0.0),
            ("jump", self.jump),
            ("bomb", self.bomb),
            ("restart", self.restart),
        ]
    }

    /// What the game reads on a tick when these follow those.
    pub fn after(self, before: Self) -> Controls {
        Controls {
            run: self.run,
            aim: self.aim,
            jump_pressed: self.jump && !before.jump,
            jump_held: self.jump,
            down_pressed: self.aim > 0.0 && before.aim <= 0.0,
            bomb_pressed: self.bomb && !before.bomb,
            restart_pressed: self.restart && !before.restart,
        }
    }
}
