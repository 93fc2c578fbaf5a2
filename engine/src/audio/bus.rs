//! Groups of sounds that are changed together.

use super::cue::{VOLUME_RANGE, bounded};

pub(super) const MUSIC: &str = "music";
pub(super) const EFFECTS: &str = "effects";
pub(super) const MAX_BUSES: usize = 32;

/// A group of sounds, from [`Audio::bus`](super::Audio::bus). Its settings stay until they are
/// changed, or the game is loaded anew.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bus {
    pub(super) name: &'static str,
    pub(super) volume: f32,
    pub(super) low_pass: Option<f32>,
    pub(super) high_pass: Option<f32>,
    pub(super) is_paused: bool,
}

fn audible(hertz: Option<f32>) -> Option<f32> {
    hertz
        .filter(|hertz| !hertz.is_nan())
        .map(|hertz| hertz.clamp(20.0, 20_000.0))
}

impl Bus {
    pub(super) fn new(name: &'static str) -> Self {
        Self {
            name,
            volume: 1.0,
            low_pass: None,
            high_pass: None,
            is_paused: false,
        }
    }

    /// Multiplies the loudness of its sounds, on top of the player's own volumes.
    pub fn volume(&mut self, factor: f32) -> &mut Self {
        self.volume = bounded(factor, VOLUME_RANGE, 1.0);
        self
    }

    /// Dulls what is above this many hertz, as under water. `None` takes the filter off.
    pub fn low_pass(&mut self, hertz: impl Into<Option<f32>>) -> &mut Self {
        self.low_pass = audible(hertz.into());
        self
    }

    /// Thins out what is below this many hertz, as on a radio. `None` takes the filter off.
    pub fn high_pass(&mut self, hertz: impl Into<Option<f32>>) -> &mut Self {
        self.high_pass = audible(hertz.into());
        self
    }

    /// Holds all of its sounds where they are, or lets them go on.
    pub fn pause(&mut self, is_paused: bool) -> &mut Self {
        self.is_paused = is_paused;
        self
    }
}
