//! Tells the second click of a double click from a click of its own.

use glam::Vec2;

/// Half a second, as most systems have it.
const DOUBLE_CLICK_TICKS: u32 = 30;
const DOUBLE_CLICK_REACH: f32 = 4.0;

#[derive(Clone, Default)]
pub(crate) struct Clicks {
    /// How many there have been.
    pub count: u64,
    /// Whether the latest came just after the one before it, and in the same place.
    pub is_double: bool,
    latest_at: Vec2,
    ticks_since: u32,
}

impl Clicks {
    pub fn tick(&mut self, clicked: bool, pointer: Vec2) {
        self.ticks_since = self.ticks_since.saturating_add(1);
        if clicked {
            let is_soon = self.count > 0 && self.ticks_since <= DOUBLE_CLICK_TICKS;
            self.is_double = is_soon && pointer.distance(self.latest_at) <= DOUBLE_CLICK_REACH;
            self.count += 1;
            self.latest_at = pointer;
            self.ticks_since = 0;
        }
    }
}
