//! Retro sound effects from a few numbers.

use super::tone::Tone;
use crate::base::{
    error::{Error, Result},
    rng::Rng,
};
use serde::Deserialize;
use std::f32::consts::TAU;

pub(crate) const SAMPLE_RATE: u32 = 44_100;
pub(crate) const MAX_SECONDS: f32 = 20.0;
pub(super) const SEMITONES_PER_OCTAVE: f32 = 12.0;

/// The shape of a [`Voice`]'s wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    /// Hollow.
    #[default]
    Square,
    /// Buzzing.
    Saw,
    /// Soft.
    Triangle,
    /// Pure.
    Sine,
    /// A new random level on each cycle.
    Noise,
}

/// One layer of a synthesised sound. Times are seconds, and pitches hertz. Start from
/// [`Voice::DEFAULT`].
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Voice {
    /// Its wave.
    pub wave: Wave,
    /// The pitch at its start.
    pub from: f32,
    /// The pitch that it glides to.
    pub to: Option<f32>,
    /// Silence before it.
    pub delay: f32,
    /// How long it takes to swell.
    pub attack: f32,
    /// How long it stays loud.
    pub hold: f32,
    /// How long it takes to die away.
    pub decay: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// The share of a square wave's cycle that is high.
    pub duty: f32,
    /// Semitones added to the pitch, which share its length evenly.
    pub notes: Vec<f32>,
    /// Semitones of wobble.
    pub vibrato: f32,
    /// Wobbles a second.
    pub vibrato_rate: f32,
    /// Dulls what is above this pitch.
    pub lowpass: Option<f32>,
    /// Thins what is below this pitch, as for a cymbal.
    pub highpass: Option<f32>,
}

impl Default for Voice {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Voice {
    /// A square wave of 440 Hz at half volume, which dies away in 0.15 s.
    pub const DEFAULT: Self = Self {
        wave: Wave::Square,
        from: 440.0,
        to: None,
        delay: 0.0,
        attack: 0.002,
        hold: 0.0,
        decay: 0.15,
        volume: 0.5,
        duty: 0.5,
        notes: Vec::new(),
        vibrato: 0.0,
        vibrato_rate: 0.0,
        lowpass: None,
        highpass: None,
    };

    pub(crate) fn length(&self) -> f32 {
        self.attack + self.hold + self.decay
    }

    pub(super) fn pitch(&self, time: f32) -> f32 {
        let along = time / self.length();
        let note_index = (along * self.notes.len() as f32) as usize;
        let note = self.notes.get(note_index).unwrap_or(&0.0);
        let semitones = note + self.vibrato * (TAU * self.vibrato_rate * time).sin();
        let glide = match self.to {
            Some(to) => (to / self.from).powf(along),
            None => 1.0,
        };
        self.from * glide * (semitones / SEMITONES_PER_OCTAVE).exp2()
    }

    #[inline]
    pub(super) fn loudness(&self, time: f32) -> f32 {
        let left = ((self.length() - time) / self.decay).clamp(0.0, 1.0);
        let swell = if time < self.attack {
            time / self.attack
        } else {
            1.0
        };
        self.volume * swell * left * left
    }

    fn has_valid_times(&self) -> bool {
        self.delay >= 0.0 && self.attack >= 0.0 && self.hold >= 0.0 && self.decay >= 0.0
    }
}

pub(crate) fn render(voices: &[Voice]) -> Result<Vec<f32>> {
    let mut length: f32 = 0.0;
    for voice in voices {
        length = length.max(voice.delay + voice.length());
    }
    if length > MAX_SECONDS || !voices.iter().all(Voice::has_valid_times) {
        return Err(Error::new(format!(
            "its times must be from 0 up, and add up to {MAX_SECONDS} seconds at most"
        )));
    }
    let mut samples = vec![0.0; (length * SAMPLE_RATE as f32) as usize + 1];
    let mut rng = Rng::default();
    for voice in voices {
        Tone::new(voice.clone(), &mut rng).add_to(&mut samples, &mut rng);
    }
    if samples.iter().all(|sample| sample.is_finite()) {
        Ok(samples)
    } else {
        Err(Error::new(
            "its pitches and volume must be positive numbers",
        ))
    }
}
