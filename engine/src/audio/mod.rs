//! Sound: effects and music, on two buses.

mod decode;
mod limiter;
mod output;
mod samples;
mod speaker;
mod stream;
mod synth;

pub use samples::Sound;
pub(crate) use samples::{Samples, Sounds};
pub use synth::{Voice, Wave};

use crate::base::rng::Rng;
use speaker::{Order, Speaker};

/// How an effect is played. Chain options onto [`Audio::play`].
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    volume: f32,
    pitch: f32,
    variation: f32,
    pan: f32,
}

/// The value within its bounds, or the default if it is NaN.
fn bounded(value: f32, low: f32, high: f32, default: f32) -> f32 {
    if value.is_nan() {
        default
    } else {
        value.clamp(low, high)
    }
}

impl Cue {
    const PLAIN: Self = Self {
        volume: 1.0,
        pitch: 1.0,
        variation: 0.0,
        pan: 0.0,
    };

    /// Multiplies its loudness.
    pub fn volume(&mut self, factor: f32) -> &mut Self {
        self.volume = bounded(factor, 0.0, 10.0, 1.0);
        self
    }

    /// Multiplies its pitch and speed: 2 is an octave up.
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.pitch = bounded(factor, 0.05, 20.0, 1.0);
        self
    }

    /// Puts its pitch off by up to this share at random, so that repeats don't tire.
    pub fn vary(&mut self, share: f32) -> &mut Self {
        self.variation = bounded(share, 0.0, 0.9, 0.0);
        self
    }

    /// From -1, left, to 1, right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = bounded(pan, -1.0, 1.0, 0.0);
        self
    }
}

/// Plays sounds. With no device it is silent, and it picks one up when it appears.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn coin(ctx: &mut Context, chime: Sound) {
///     ctx.audio.play(chime).vary(0.05).pan(-0.3);
/// }
/// ```
#[derive(Default)]
pub struct Audio {
    pub(crate) cues: Vec<(Sound, Cue)>,
    music: Option<Sound>,
    speaker: Option<Speaker>,
    /// What the speaker was last told.
    told_music: Option<Sound>,
    told_volumes: Option<[f32; 2]>,
    rng: Rng,
}

impl Audio {
    /// Plays an effect once.
    pub fn play(&mut self, sound: Sound) -> &mut Cue {
        let index = self.cues.len();
        self.cues.push((sound, Cue::PLAIN));
        &mut self.cues[index].1
    }

    /// Loops this music in place of any other, or none. Asking for what is playing changes nothing.
    pub fn music(&mut self, music: impl Into<Option<Sound>>) {
        self.music = music.into();
    }

    /// The effects asked for on the latest tick or frame, for tests.
    pub fn played(&self) -> impl Iterator<Item = Sound> {
        self.cues.iter().map(|(sound, _)| *sound)
    }

    /// Starts the music anew, as after its file changed.
    pub(crate) fn restart_music(&mut self) {
        self.told_music = None;
    }

    /// Hands the frame's sounds to the device. A game with no sounds never opens one.
    pub(crate) fn flush(&mut self, sounds: &Sounds, music_volume: f32, effects_volume: f32) {
        if sounds.is_empty() {
            return;
        }
        let speaker = self.speaker.get_or_insert_with(Speaker::start);
        // Squared, since that is closer to how loud a slider's position sounds.
        let volumes = [music_volume.powi(2), effects_volume.powi(2)];
        if self.told_volumes != Some(volumes) {
            self.told_volumes = Some(volumes);
            speaker.send(Order::Volumes(volumes));
        }
        if self.told_music != self.music {
            self.told_music = self.music;
            speaker.send(Order::Music(self.music.map(|music| sounds.get(music))));
        }
        speaker.maintain();
        for (sound, mut cue) in self.cues.drain(..) {
            cue.pitch *= self.rng.jitter(1.0, cue.variation);
            speaker.send(Order::Play(
                sounds.get(sound),
                cue,
                web_time::Instant::now(),
            ));
        }
    }
}
