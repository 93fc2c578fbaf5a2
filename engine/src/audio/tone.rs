//! Turns a voice into samples.

use super::{Voice, Wave, synth::SAMPLE_RATE};
use crate::base::rng::Rng;
use std::f32::consts::TAU;

/// Samples for which the pitch stays the same, since working it out is most of the cost.
const BLOCK: usize = 16;

/// A [`Voice`] while it sounds, which can be rendered a stretch at a time.
pub(super) struct Tone {
    voice: Voice,
    is_clean: bool,
    /// Samples of silence that are still to come before it.
    wait: usize,
    /// The number of the next sample, and of the one after the last.
    next: usize,
    end: usize,
    phase: f32,
    step: f32,
    noise: f32,
    low_pass: Smoother,
    high_pass: Option<Smoother>,
}

/// Lags behind a wave, and so keeps only what is below a pitch.
pub(super) struct Smoother {
    /// The share of the way to the wave that the level goes with each sample.
    follows: f32,
    level: f32,
}

impl Smoother {
    pub fn new(cutoff: f32) -> Self {
        Self {
            follows: 1.0 - (-TAU * cutoff / SAMPLE_RATE as f32).exp(),
            level: 0.0,
        }
    }

    #[inline]
    pub fn follow(&mut self, wave: f32) -> f32 {
        self.level += (wave - self.level) * self.follows;
        self.level
    }
}

/// What to add to a wave that leaps from -1 to 1 at phase 0, to round the leap off (PolyBLEP).
#[inline]
fn rounding(phase: f32, step: f32) -> f32 {
    if phase < step {
        let near = 1.0 - phase / step;
        -near * near
    } else if phase > 1.0 - step {
        let near = 1.0 - (1.0 - phase) / step;
        near * near
    } else {
        0.0
    }
}

impl Tone {
    pub fn new(voice: Voice, rng: &mut Rng) -> Self {
        let rate = SAMPLE_RATE as f32;
        Self {
            is_clean: false,
            wait: (voice.delay * rate) as usize,
            next: 0,
            end: (voice.length() * rate) as usize,
            phase: 0.0,
            step: 0.0,
            noise: rng.jitter(0.0, 1.0),
            low_pass: Smoother::new(voice.lowpass.unwrap_or(f32::INFINITY)),
            high_pass: voice.highpass.map(Smoother::new),
            voice,
        }
    }

    /// Starts this many samples later.
    pub fn after(mut self, samples: usize) -> Self {
        self.wait += samples;
        self
    }

    /// Does without aliasing and offset. They give an effect its grit, but sour a long note.
    pub fn clean(mut self) -> Self {
        self.is_clean = true;
        self
    }

    pub fn has_ended(&self) -> bool {
        self.next == self.end
    }

    #[inline]
    fn wave(&self) -> f32 {
        match self.voice.wave {
            Wave::Square => (self.voice.duty - self.phase).signum(),
            Wave::Saw => self.phase * 2.0 - 1.0,
            Wave::Triangle => 1.0 - (self.phase * 4.0 - 2.0).abs(),
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Noise => self.noise,
        }
    }

    /// What to add to the wave to make it clean.
    #[inline]
    fn correction(&self) -> f32 {
        match self.voice.wave {
            Wave::Square => {
                let mut since_fall = self.phase - self.voice.duty;
                if since_fall <= 0.0 {
                    since_fall += 1.0;
                }
                let offset = self.voice.duty * 2.0 - 1.0;
                rounding(self.phase, self.step) - rounding(since_fall, self.step) - offset
            }
            Wave::Saw => -rounding(self.phase, self.step),
            Wave::Triangle | Wave::Sine | Wave::Noise => 0.0,
        }
    }

    /// Adds its next stretch to these samples.
    pub fn add_to(&mut self, samples: &mut [f32], rng: &mut Rng) {
        let rate = SAMPLE_RATE as f32;
        let silence = self.wait.min(samples.len());
        self.wait -= silence;
        for sample in samples[silence..].iter_mut().take(self.end - self.next) {
            let time = self.next as f32 / rate;
            if self.next.is_multiple_of(BLOCK) {
                self.step = (self.voice.pitch(time) / rate).min(1.0);
            }
            self.next += 1;
            self.phase += self.step;
            if self.phase >= 1.0 {
                self.phase -= 1.0;
                self.noise = rng.jitter(0.0, 1.0);
            }
            let mut wave = self.wave();
            if self.is_clean {
                wave += self.correction();
            }
            if let Some(high_pass) = &mut self.high_pass {
                wave -= high_pass.follow(wave);
            }
            *sample += self.low_pass.follow(wave * self.voice.loudness(time));
        }
    }
}
