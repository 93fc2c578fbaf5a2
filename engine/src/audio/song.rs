//! A song as the synthesiser needs it: instruments, and the notes that start on each step.

use super::{
    Voice,
    synth::{SAMPLE_RATE, SEMITONES_PER_OCTAVE},
};
use serde::Deserialize;

/// Voices that sound at once, which bounds the work of the mixer.
pub const MAX_VOICES: usize = 64;

pub struct Song {
    pub step_seconds: f64,
    /// The share of a step by which every second one is late.
    pub swing: f64,
    pub volume: f32,
    pub instruments: Vec<Instrument>,
    /// The notes that start on each step.
    pub steps: Vec<Vec<Note>>,
    pub echo_seconds: f32,
    /// How loud each echo is beside the one before.
    pub echo_feedback: f32,
}

/// Its voices are written as they sound for the note A4.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Instrument {
    /// Voices that last as long as the note.
    pub held: Vec<Voice>,
    /// Voices that last as long as they say.
    pub struck: Vec<Voice>,
    /// The share of a note for which it is held.
    pub gate: f32,
    pub pan: f32,
    /// How much of it goes to the echo.
    pub echo: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub instrument: usize,
    /// Above A4.
    pub semitones: f32,
    pub seconds: f32,
    pub volume: f32,
}

impl Song {
    fn step_frames(&self) -> f64 {
        self.step_seconds * f64::from(SAMPLE_RATE)
    }

    pub(super) fn frames(&self) -> usize {
        (self.steps.len() as f64 * self.step_frames()).round() as usize
    }

    pub(super) fn echo_frames(&self) -> usize {
        (self.echo_seconds * SAMPLE_RATE as f32).round() as usize
    }

    /// The frame on which a step starts.
    pub(super) fn frame_of(&self, step: usize) -> usize {
        let lateness = if step % 2 == 1 { self.swing } else { 0.0 };
        ((step as f64 + lateness) * self.step_frames()).round() as usize
    }

    pub(super) fn step_nearest(&self, frame: usize) -> usize {
        (frame as f64 / self.step_frames()).round() as usize
    }
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            held: Vec::new(),
            struck: Vec::new(),
            gate: 0.9,
            pan: 0.0,
            echo: 0.0,
        }
    }
}

impl Instrument {
    /// Its voices as they sound for this note.
    pub fn voices_for(&self, note: Note) -> impl Iterator<Item = Voice> {
        let ratio = (note.semitones / SEMITONES_PER_OCTAVE).exp2();
        let voices = self.held.iter().chain(&self.struck);
        voices.enumerate().map(move |(index, written)| {
            let mut voice = written.clone();
            voice.from *= ratio;
            voice.to = voice.to.map(|to| to * ratio);
            voice.volume *= note.volume;
            if index < self.held.len() {
                voice.hold = voice.hold.max(note.seconds * self.gate - voice.attack);
            }
            voice
        })
    }
}
