//! Reads the keys and pads that move a focus.

use crate::input::Input;
use glam::IVec2;

const TICKS_BEFORE_REPEAT: u32 = 22;
const TICKS_BETWEEN_REPEATS: u32 = 5;

#[derive(Clone, Copy, Default)]
pub struct Steering {
    pub accept: bool,
    pub back: bool,
    /// -1, 0 or 1 each way. A direction that is held repeats.
    pub way: IVec2,
    held_for: u32,
}

impl Steering {
    /// For a tick on which the keys are someone else's.
    pub fn rest(&mut self) {
        *self = Self {
            held_for: self.held_for,
            ..Self::default()
        };
    }

    pub fn update(&mut self, input: &Input) {
        const FIXED: [&str; 4] = ["menu_left", "menu_right", "menu_up", "menu_down"];
        const OWN: [&str; 4] = ["left", "right", "up", "down"];
        self.rest();
        // The player's own movement keys work too, but never against the fixed ones.
        let names = if FIXED.iter().any(|name| input.held(name)) {
            FIXED
        } else {
            OWN
        };
        if names.iter().any(|name| input.pressed(name)) {
            self.held_for = 1;
        } else if !names.iter().any(|name| input.held(name)) {
            self.held_for = 0;
        } else if self.held_for > 0 {
            // A direction that was down before the menu opened doesn't repeat.
            self.held_for += 1;
        }
        self.accept = input.pressed("menu_accept");
        self.back = input.pressed("menu_back");
        if self.accept || self.back {
            return;
        }
        let repeats = self.held_for > TICKS_BEFORE_REPEAT
            && self.held_for.is_multiple_of(TICKS_BETWEEN_REPEATS);
        let [left, right, up, down] =
            names.map(|name| i32::from(input.pressed(name) || (repeats && input.held(name))));
        self.way = IVec2::new(right - left, down - up);
    }
}
