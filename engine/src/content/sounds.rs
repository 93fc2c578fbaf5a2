//! Loads and synthesises sounds.

use crate::audio::{
    Samples, Sound, Voice,
    decode::{Decoder, SoundFile},
    synth,
};
use crate::{
    base::error::{self, At, Error, Result},
    content::{Assets, tuning::parse_toml},
    os::files::normalise,
};
use kira::{Frame, sound::static_sound::StaticSoundData};
use std::{collections::BTreeMap, sync::Arc};

/// Named effects from a TOML file of [`Voice`]s.
#[derive(Clone, Debug)]
pub struct SoundBank {
    path: String,
    sounds: BTreeMap<String, Sound>,
}

impl SoundBank {
    /// The effect of this name.
    pub fn get(&self, name: &str) -> Result<Sound> {
        self.sounds
            .get(name)
            .copied()
            .ok_or_else(|| Error::at(&self.path, format_args!("no sound is named `{name}`")))
    }
}

/// About twelve minutes, which take 256 MB.
const MAX_FRAMES: usize = 1 << 25;
const NO_SOUND: &str = "the file holds no sound";

fn from_frames(sample_rate: u32, frames: Arc<[Frame]>) -> Samples {
    Samples::Decoded(
        StaticSoundData {
            sample_rate,
            frames,
            settings: Default::default(),
            slice: None,
        }
        .into(),
    )
}

fn decoded(bytes: Vec<u8>) -> Result<Samples> {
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
        Err(Error::new(NO_SOUND))
    } else {
        Ok(from_frames(decoder.sample_rate, frames.into()))
    }
}

fn streamed(bytes: Vec<u8>) -> Result<Samples> {
    // A stream would meet a fault only when it got there, with no one to tell.
    let file = SoundFile::new(bytes);
    let mut decoder = Decoder::open(&file)?;
    let mut frames = Vec::new();
    while frames.is_empty() {
        if !decoder.decode(&mut frames)? {
            return Err(Error::new(NO_SOUND));
        }
    }
    decoder.check_rest()?;
    Ok(Samples::Streamed(file))
}

fn synthesised(voices: &[Voice]) -> Result<Samples> {
    Ok(from_frames(
        synth::SAMPLE_RATE,
        synth::render(voices)?
            .into_iter()
            .map(Frame::from_mono)
            .collect(),
    ))
}

impl Assets {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file, decoded whole. Surround is mixed down to stereo.
    pub fn sound(&mut self, path: &str) -> Result<Sound> {
        self.sound_file(&normalise(path), decoded)
    }

    /// The same for a long file, which is decoded as it plays.
    pub fn music(&mut self, path: &str) -> Result<Sound> {
        self.sound_file(&normalise(path), streamed)
    }

    /// Synthesises an effect from its layers. The same layers give the same handle.
    pub fn synth(&mut self, voices: &[Voice]) -> Result<Sound> {
        let name = format!("{voices:?}");
        let sound = self.cached(&name).map_or_else(
            || synthesised(voices).map(|samples| self.add_sound(samples)),
            Ok,
        )?;
        Ok(self.remember(&name, sound))
    }

    /// Synthesises the effects of a TOML file, in which each key holds a list of [`Voice`]s.
    pub fn sound_bank(&mut self, path: &str) -> Result<SoundBank> {
        let path = normalise(path);
        if let Some(bank) = self.cached(&path) {
            return Ok(bank);
        }
        let bank = self.read_bank(&path)?;
        self.watch(&path, |assets, path| assets.read_bank(path).map(drop));
        Ok(bank)
    }

    fn read_bank(&mut self, path: &str) -> Result<SoundBank> {
        let bytes = self.read(path)?;
        let effects: BTreeMap<String, Vec<Voice>> =
            parse_toml(path, error::text(&bytes).at(path)?)?;
        let made = effects
            .iter()
            .map(|(name, voices)| synthesised(voices).at(format_args!("{path}: `{name}`")));
        let made = made.collect::<Result<Vec<_>>>()?;
        let mut bank = self.cached(path).unwrap_or(SoundBank {
            path: path.to_owned(),
            sounds: BTreeMap::new(),
        });
        for (name, samples) in effects.into_keys().zip(made) {
            match bank.sounds.get(&name) {
                Some(sound) => self.sounds[sound.0] = samples,
                None => drop(bank.sounds.insert(name, self.add_sound(samples))),
            }
        }
        Ok(self.remember(path, bank))
    }

    fn add_sound(&mut self, samples: Samples) -> Sound {
        self.sounds.push(samples);
        Sound(self.sounds.len() - 1)
    }

    fn sound_file(&mut self, path: &str, open: fn(Vec<u8>) -> Result<Samples>) -> Result<Sound> {
        if let Some(sound) = self.cached(path) {
            return Ok(sound);
        }
        let read =
            move |assets: &mut Self, path: &str| open(assets.read(path)?.into_owned()).at(path);
        let sound = read(self, path).map(|samples| self.add_sound(samples))?;
        self.watch(path, move |assets, path| {
            read(assets, path).map(|samples| assets.sounds[sound.0] = samples)
        });
        Ok(self.remember(path, sound))
    }
}
