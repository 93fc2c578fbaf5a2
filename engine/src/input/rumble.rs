//! Requests to shake gamepads.

use super::{Input, Source};

/// Any longer is a mistake, and a pad that shakes on is hard to stop.
const MAX_SECONDS: f32 = 10.0;

/// A shake that a game has asked of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// The pad, numbered as for [`Harness::send_from`](crate::Harness::send_from).
    pub pad: usize,
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub seconds: f32,
}

impl Input {
    /// Shakes the gamepad, if that is what was used last, with a strength from 0 to 1, for up to
    /// ten seconds. The player's "Screen shake" option scales it.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.shake(self.latest_source, strength, seconds);
    }

    /// The same for one player's gamepad.
    #[track_caller]
    pub fn rumble_player(&mut self, number: usize, strength: f32, seconds: f32) {
        self.check_player(number);
        if let Some(source) = self.players.source(Some(number)) {
            self.shake(source, strength, seconds);
        }
    }

    fn shake(&mut self, source: Source, strength: f32, seconds: f32) {
        if let Source::Pad(pad) = source
            && strength > 0.0
            && seconds > 0.0
        {
            self.rumbles.push(Rumble {
                pad,
                strength: strength.min(1.0),
                seconds: seconds.min(MAX_SECONDS),
            });
        }
    }

    /// The shakes asked for on the latest tick or frame, for tests.
    pub fn rumbles(&self) -> &[Rumble] {
        &self.rumbles
    }
}
