//! Whether something is down, tick by tick.

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub held: bool,
    pub pressed: bool,
    pub released: bool,
}

impl State {
    pub fn begin_tick(&mut self) {
        self.pressed = false;
        self.released = false;
    }

    /// False if the change has to wait: whatever follows a press waits for the next tick. So the
    /// shortest tap is held for one tick, and two taps in one frame are two presses.
    pub fn change(&mut self, is_down: bool) -> bool {
        if self.pressed {
            return false;
        }
        if is_down && !self.held {
            self.pressed = true;
        }
        if !is_down && self.held {
            self.released = true;
        }
        self.held = is_down;
        true
    }
}
