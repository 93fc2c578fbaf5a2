//! Follows a click or a finger from its press to its release.

use crate::input::Input;
use glam::Vec2;

#[derive(Clone, Copy, Default)]
pub struct Gesture {
    /// Whether it began on this tick.
    pub pressed: bool,
    pub is_down: bool,
    /// Whether it ended on this tick.
    pub released: bool,
    /// Of the latest one, as are those below.
    pub is_finger: bool,
    pub start: Vec2,
    /// Whether it has gone too far to be a tap.
    pub has_strayed: bool,
    /// How far it went on this tick.
    pub step: Vec2,
    pub latest: Vec2,
}

impl Gesture {
    /// A tap can wander as far as `slack`.
    pub fn update(&mut self, input: &Input, slack: f32) {
        let pointer = input.pointer();
        if input.pressed("click") {
            *self = Self {
                pressed: true,
                is_down: true,
                is_finger: !input.fingers().is_empty(),
                start: pointer,
                latest: pointer,
                ..Self::default()
            };
            return;
        }
        let was_down = self.is_down;
        self.pressed = false;
        self.is_down = was_down && input.held("click");
        self.released = was_down && !self.is_down;
        self.step = if was_down {
            pointer - self.latest
        } else {
            Vec2::ZERO
        };
        self.latest = pointer;
        if was_down && pointer.distance(self.start) > slack {
            self.has_strayed = true;
        }
    }
}
