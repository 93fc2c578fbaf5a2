//! The player's options, which the engine loads and obeys in every game.

use crate::{
    content::saves::Save,
    input::{Button, KeyCaps},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The player's options. Changes take effect at once; [`OptionsScreen`](crate::OptionsScreen)
/// edits and stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Of everything, from 0 to 1.
    pub volume: f32,
    /// Of the music, from 0 to 1.
    pub music_volume: f32,
    /// Of the sound effects, from 0 to 1.
    pub effects_volume: f32,
    /// Whether the window fills the monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor.
    pub vsync: bool,
    /// The most frames a second, or 0 for no cap.
    pub frame_cap: u32,
    /// How much cameras shake, from 0 to 1.
    pub shake: f32,
    /// How bright [`Canvas::flash`](crate::Canvas::flash) is, from 0 to 1.
    pub flash: f32,
    /// How fast time passes, from 0.5 to 1.
    pub game_speed: f32,
    /// The buttons of each action that the player rebound.
    pub bindings: BTreeMap<String, Vec<Button>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.8,
            music_volume: 0.7,
            effects_volume: 1.0,
            fullscreen: false,
            vsync: true,
            frame_cap: 0,
            shake: 1.0,
            flash: 1.0,
            game_speed: 1.0,
            bindings: BTreeMap::new(),
        }
    }
}

impl Save for Settings {
    const NAME: &str = "settings";
    const IS_BUILT_IN: bool = true;
}

impl Save for KeyCaps {
    const NAME: &str = "settings.keys";
}

impl Settings {
    /// Brings values from an edited file into their ranges.
    pub(crate) fn clamped(mut self) -> Self {
        let shares = [
            &mut self.volume,
            &mut self.music_volume,
            &mut self.effects_volume,
            &mut self.shake,
            &mut self.flash,
        ];
        for share in shares {
            *share = share.clamp(0.0, 1.0);
        }
        self.game_speed = self.game_speed.clamp(0.5, 1.0);
        if self.frame_cap > 0 {
            self.frame_cap = self.frame_cap.max(15);
        }
        self
    }
}
