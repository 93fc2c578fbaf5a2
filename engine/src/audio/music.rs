//! The one piece of music, and its position.
//!
//! Ticks and the device drift apart, in hit-stop and in slow frames. So while a game asks for the
//! position, the device's own goes on the tape whenever the two differ.

use super::{Audio, Cue, Sound, SoundHandle, bus::MUSIC};
use std::cell::Cell;

const FADE_OUT: f32 = 0.5;
/// Seconds by which the position may be off before it is put right.
const TOLERANCE: f64 = 0.03;
/// Up to this far ahead, it waits rather than go back, so that no beat comes twice.
const LONGEST_WAIT: f64 = 0.5;
/// A device that hasn't mixed for this many seconds has stopped.
const SILENCE: f64 = 0.5;

#[derive(Clone)]
pub(super) struct Music {
    sound: Sound,
    handle: SoundHandle,
    is_timed: Cell<bool>,
}

impl Audio {
    /// Loops this music in place of any other, or none. Asking for what is playing changes nothing.
    pub fn music(&mut self, music: impl Into<Option<Sound>>) {
        let sound = music.into();
        if sound == self.music.as_ref().map(|music| music.sound) {
            return;
        }
        self.music_cue().fade_out(FADE_OUT);
        self.music = sound.map(|sound| Music {
            sound,
            handle: self.start(sound).bus(MUSIC).looping().handle(),
            is_timed: Cell::new(false),
        });
    }

    pub(super) fn music_handle(&self) -> SoundHandle {
        self.music
            .as_ref()
            .map(|music| music.handle)
            .unwrap_or_default()
    }

    /// The music, to change as any sound: [`loop_from`](Cue::loop_from) gives it an intro.
    pub fn music_cue(&mut self) -> &mut Cue {
        self.cue(self.music_handle())
    }

    /// Seconds into the music's file, or 0 with none. It follows the sound device to within about
    /// 30 ms, goes back only where the music loops, and is the same in a replay.
    pub fn music_position(&self) -> f32 {
        let Some(music) = &self.music else { return 0.0 };
        music.is_timed.set(true);
        self.find(music.handle)
            .map_or(0.0, |index| self.cues[index].position as f32)
    }

    /// The device's position, if the next tick's would be too far from it.
    pub(crate) fn music_correction(&self, dt: f32) -> Option<f32> {
        let music = self.music.as_ref().filter(|music| music.is_timed.get())?;
        let cue = &self.cues[self.find(music.handle)?];
        let shared = cue.link.as_ref()?.lock();
        let since = shared.mixed_at?.elapsed().as_secs_f64();
        if since > SILENCE || shared.wish.is_paused {
            return None;
        }
        let heard = shared.position + since * shared.wish.pitch;
        let counted = cue.position - cue.lead + f64::from(dt * cue.pitch);
        ((heard - counted).abs() > TOLERANCE).then_some(heard as f32)
    }

    pub(crate) fn correct_music(&mut self, position: f32) {
        let cue = self.music_cue();
        let lead = cue.position - f64::from(position);
        if (0.0..LONGEST_WAIT).contains(&lead) {
            cue.lead = lead;
        } else {
            cue.lead = 0.0;
            cue.position = position.max(0.0).into();
        }
    }

    /// Has the mixer start each loop anew, as after its file changed.
    pub(crate) fn restart_loops(&mut self) {
        for cue in &mut self.cues {
            if cue.loop_start.is_some()
                && let Some(link) = cue.link.take()
            {
                link.lock().wish.is_stopped = true;
                cue.position = 0.0;
            }
        }
    }
}
