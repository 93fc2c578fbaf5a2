//! The fingers on a touch screen.

use super::Input;
use glam::Vec2;

/// More than this many at once are ignored.
const MAX_FINGERS: usize = 10;

/// A finger on the screen, from [`Input::fingers`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    /// The same from its landing to its lifting, and never used again.
    pub id: u64,
    /// Where it is, in the game's screen pixels.
    pub at: Vec2,
    /// Where it was on the tick before.
    pub previous: Vec2,
    /// Where it landed.
    pub start: Vec2,
    /// Whether it landed on this tick.
    pub pressed: bool,
    /// Whether it lifted on this tick, which is its last.
    pub released: bool,
}

#[derive(Clone, Default)]
pub(super) struct Fingers(Vec<Finger>);

impl Fingers {
    pub fn begin_tick(&mut self) {
        self.0.retain(|finger| !finger.released);
        for finger in &mut self.0 {
            finger.previous = finger.at;
            finger.pressed = false;
        }
    }

    pub fn place(&mut self, id: u64, at: Vec2) {
        if let Some(finger) = self.0.iter_mut().find(|finger| finger.id == id) {
            finger.at = at;
        } else if self.0.len() < MAX_FINGERS {
            self.0.push(Finger {
                id,
                at,
                previous: at,
                start: at,
                pressed: true,
                released: false,
            });
        }
    }

    /// False if it has to wait: as with a key, the shortest tap is down for one tick.
    pub fn lift(&mut self, id: u64) -> bool {
        match self.0.iter_mut().find(|finger| finger.id == id) {
            Some(finger) if finger.pressed => return false,
            Some(finger) => finger.released = true,
            None => {}
        }
        true
    }
}

impl Input {
    /// The fingers on the screen, oldest first, without those on the [touch controls](Self::touch_controls).
    /// The first to land also moves the pointer and holds the left mouse button.
    pub fn fingers(&self) -> &[Finger] {
        &self.fingers.0
    }

    /// Whether the screen was touched since any other device was used. It is not in replays: use
    /// it only for what is shown.
    pub fn is_touch(&self) -> bool {
        self.latest_source == super::Source::Touch
    }
}
