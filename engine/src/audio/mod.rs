//! Sound: effects and music, on two buses.

mod decode;
mod limiter;
mod mixer;
mod output;
mod samples;
mod speaker;
mod stream;
mod synth;

pub use samples::Sound;
pub(crate) use samples::{Samples, Sounds};
pub use synth::{Voice, Wave};

use crate::base::rng::Rng;
use mixer::{Order, Volumes};
use speaker::Speaker;
use std::ops::RangeInclusive;

const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=10.0;
const PITCH_RANGE: RangeInclusive<f32> = 0.05..=20.0;
const VARIATION_RANGE: RangeInclusive<f32> = 0.0..=0.9;
const PAN_RANGE: RangeInclusive<f32> = -1.0..=1.0;

/// How an effect is played. Chain options onto [`Audio::play`].
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    volume: f32,
    pitch: f32,
    variation: f32,
    pan: f32,
}

/// The value within its bounds, or the default if it is NaN.
fn bounded(value: f32, bounds: RangeInclusive<f32>, default: f32) -> f32 {
    if value.is_nan() {
        default
    } else {
        value.clamp(*bounds.start(), *bounds.end())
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
        self.volume = bounded(factor, VOLUME_RANGE, Self::PLAIN.volume);
        self
    }

    /// Multiplies its pitch and speed: 2 is an octave up.
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.pitch = bounded(factor, PITCH_RANGE, Self::PLAIN.pitch);
        self
    }

    /// Puts its pitch off by up to this share at random, so that repeats don't tire.
    pub fn vary(&mut self, share: f32) -> &mut Self {
        self.variation = bounded(share, VARIATION_RANGE, Self::PLAIN.variation);
        self
    }

    /// From -1, left, to 1, right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = bounded(pan, PAN_RANGE, Self::PLAIN.pan);
        self
    }
}

/// An effect that the game has asked for.
pub(crate) struct Request {
    sound: Sound,
    cue: Cue,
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
    pub(crate) cues: Vec<Request>,
    music: Option<Sound>,
    speaker: Option<Speaker>,
    /// What the speaker was last told.
    told_music: Option<Sound>,
    told_volumes: Option<Volumes>,
    rng: Rng,
}

impl Audio {
    /// Plays an effect once.
    pub fn play(&mut self, sound: Sound) -> &mut Cue {
        let index = self.cues.len();
        self.cues.push(Request {
            sound,
            cue: Cue::PLAIN,
        });
        &mut self.cues[index].cue
    }

    /// Loops this music in place of any other, or none. Asking for what is playing changes nothing.
    pub fn music(&mut self, music: impl Into<Option<Sound>>) {
        self.music = music.into();
    }

    /// The effects asked for on the latest tick or frame, for tests.
    pub fn played(&self) -> impl Iterator<Item = Sound> {
        self.cues.iter().map(|request| request.sound)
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
        let volumes = Volumes {
            music: music_volume.powi(2),
            effects: effects_volume.powi(2),
        };
        if self.told_volumes != Some(volumes) {
            self.told_volumes = Some(volumes);
            speaker.send(Order::Volumes(volumes));
        }
        if self.told_music != self.music {
            self.told_music = self.music;
            speaker.send(Order::Music(self.music.map(|music| sounds.get(music))));
        }
        speaker.maintain();
        for Request { sound, mut cue } in self.cues.drain(..) {
            cue.pitch *= self.rng.jitter(1.0, cue.variation);
            speaker.send(Order::Play {
                samples: sounds.get(sound),
                cue,
                asked_at: web_time::Instant::now(),
            });
        }
    }
}
