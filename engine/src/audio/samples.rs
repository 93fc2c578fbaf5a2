//! What a [`Sound`] stands for.

use super::{
    Voice,
    decode::{Decoder, SoundFile},
    song::Song,
    synth,
};
use crate::base::error::{Error, Result};
use kira::Frame;
use std::sync::Arc;

/// About twelve minutes, which take 256 MB.
const MAX_FRAMES: usize = 1 << 25;
const NO_SOUND: &str = "the file holds no sound";

/// An effect or a piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound(usize);

impl Sound {
    /// For a cue that never plays.
    pub(super) const NONE: Self = Self(usize::MAX);
}

#[derive(Clone)]
pub(super) enum Data {
    Decoded(Arc<[Frame]>),
    Streamed(SoundFile),
    Song(Arc<Song>),
}

#[derive(Clone)]
pub(crate) struct Samples {
    pub(super) data: Data,
    pub(super) rate: u32,
    frames: u64,
}

impl Samples {
    fn from_frames(sample_rate: u32, frames: Arc<[Frame]>) -> Self {
        Self {
            rate: sample_rate,
            frames: frames.len() as u64,
            data: Data::Decoded(frames),
        }
    }

    pub(super) fn frame_at(&self, seconds: f64) -> usize {
        (seconds * f64::from(self.rate)).round() as usize
    }

    pub fn decoded(bytes: Vec<u8>) -> Result<Self> {
        let mut decoder = Decoder::open(&SoundFile::new(bytes))?;
        let mut frames = Vec::new();
        while decoder.decode(&mut frames)? {
            if frames.len() > MAX_FRAMES {
                return Err(Error::new(format!(
                    "longer than the limit of {MAX_FRAMES} samples; load it with `music`"
                )));
            }
        }
        if frames.is_empty() {
            return Err(Error::new(NO_SOUND));
        }
        Ok(Self::from_frames(decoder.sample_rate, frames.into()))
    }

    pub fn streamed(bytes: Vec<u8>) -> Result<Self> {
        // A stream would meet a fault only when it got there, with no one to tell.
        let file = SoundFile::new(bytes);
        let mut decoder = Decoder::open(&file)?;
        let mut frames = Vec::new();
        while frames.is_empty() {
            if !decoder.decode(&mut frames)? {
                return Err(Error::new(NO_SOUND));
            }
        }
        Ok(Self {
            rate: decoder.sample_rate,
            frames: decoder.check_rest()?,
            data: Data::Streamed(file),
        })
    }

    pub fn from_song(song: Song) -> Self {
        Self {
            rate: synth::SAMPLE_RATE,
            frames: song.frames() as u64,
            data: Data::Song(Arc::new(song)),
        }
    }

    pub fn synthesised(voices: &[Voice]) -> Result<Self> {
        let frames = synth::render(voices)?
            .into_iter()
            .map(Frame::from_mono)
            .collect();
        Ok(Self::from_frames(synth::SAMPLE_RATE, frames))
    }
}

/// The samples of every sound.
#[derive(Default)]
pub(crate) struct Sounds {
    samples: Vec<Samples>,
}

impl Sounds {
    pub fn add(&mut self, samples: Samples) -> Sound {
        self.samples.push(samples);
        Sound(self.samples.len() - 1)
    }

    pub fn replace(&mut self, Sound(index): Sound, samples: Samples) {
        self.samples[index] = samples;
    }

    pub fn get(&self, Sound(index): Sound) -> Samples {
        self.samples[index].clone()
    }

    pub fn seconds(&self, Sound(index): Sound) -> f64 {
        let samples = &self.samples[index];
        samples.frames as f64 / f64::from(samples.rate)
    }

    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }
}
