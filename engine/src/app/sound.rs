//! Keeps a game's sound in step with its ticks, its settings and its tape.

use super::Context;
use crate::{
    audio::{Ear, Volumes},
    input::Event,
};

impl Context {
    pub(super) fn tick_audio(&mut self) {
        self.audio.tick(&self.assets.sounds, self.dt, self.screen);
        if let Some(seconds) = self.input.new_music_position.take() {
            self.audio.correct_music(seconds);
        }
    }

    /// Puts the device's position on the tape, for the next tick, if the music's has drifted from it.
    pub(super) fn follow_music(&mut self) {
        if !self.tape.is_playing()
            && let Some(seconds) = self.audio.music_correction(self.dt)
        {
            self.input.queue.push(Event::Music(seconds));
        }
    }

    fn volumes(&self) -> Volumes {
        let volume = if self.is_muted {
            0.0
        } else {
            self.settings.volume
        };
        Volumes {
            music: self.settings.music_volume * volume,
            effects: self.settings.effects_volume * volume,
        }
    }

    pub(crate) fn flush_audio(&mut self) {
        self.audio.flush(&self.assets.sounds, self.volumes());
    }

    pub(crate) fn flush_audio_to(&mut self, ear: &mut Ear) {
        self.audio
            .flush_to(ear, &self.assets.sounds, self.volumes());
    }
}
