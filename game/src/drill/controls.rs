//! What a drill is told to do on one tick, whoever drives it.

use shortfuse::prelude::*;

/// The four directions with their actions, clockwise from the right.
pub const WAYS: [(&str, IVec2); 4] = [
    ("right", IVec2::X),
    ("down", IVec2::Y),
    ("left", IVec2::NEG_X),
    ("up", IVec2::NEG_Y),
];

#[derive(Clone, Copy, Default)]
pub struct Switch {
    pub held: bool,
    /// Whether it went down on this tick.
    pub pressed: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// In the order of [`WAYS`].
    pub ways: [Switch; 4],
    pub drill: Switch,
    pub dash: Switch,
}

impl Controls {
    pub fn read(player: PlayerInput) -> Self {
        let switch = |action| Switch {
            held: player.held(action),
            pressed: player.pressed(action),
        };
        Self {
            ways: WAYS.map(|(action, _)| switch(action)),
            drill: switch("drill"),
            dash: switch("dash"),
        }
    }

    pub fn has_any_press(&self) -> bool {
        self.drill.pressed || self.dash.pressed || self.ways.iter().any(|way| way.pressed)
    }
}
