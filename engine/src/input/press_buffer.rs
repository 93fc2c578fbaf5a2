//! A press that is remembered briefly, and used once.

use crate::base::clock::ticks;
use serde::{Deserialize, Serialize};

/// Remembers a press that came a little too early, until it is used or grows old.
///
/// It is a plain value, so it pauses, saves and rewinds with the character that holds it.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn jump(early: &mut PressBuffer, hero: &mut Mover, input: &Input) {
///     early.update(input.pressed("up"), 0.1);
///     if hero.on_ground && early.take() {
///         hero.velocity.y = -300.0;
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PressBuffer {
    /// Ticks since the press, while it waits.
    age: Option<u32>,
}

impl PressBuffer {
    /// Call it on every tick. A press waits on its own tick, and for this many seconds more.
    pub fn update(&mut self, is_pressed: bool, seconds: f32) {
        self.age = match self.age {
            _ if is_pressed => Some(0),
            Some(age) if age < ticks(seconds) => Some(age + 1),
            _ => None,
        };
    }

    /// Whether a press waits.
    pub fn is_waiting(self) -> bool {
        self.age.is_some()
    }

    /// Whether it was made on this very tick.
    pub fn is_fresh(self) -> bool {
        self.age == Some(0)
    }

    /// Uses the press up. False if none waited.
    pub fn take(&mut self) -> bool {
        self.age.take().is_some()
    }
}
