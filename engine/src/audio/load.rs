//! Loads and synthesises sounds.

use super::{Samples, Sound, Voice, synth};
use crate::{
    assets::{Assets, files::normalise, tuning::parse_toml},
    error::{self, At, Error, Result},
};
use kira::{Frame, sound::static_sound::StaticSoundData};
use std::{collections::BTreeMap, io::Cursor};

/// Named effects from a TOML file of [`Voice`]s.
#[derive(Clone, Debug)]
pub struct SoundBank {
    path: String,
    sounds: BTreeMap<String, Sound>,
}

impl SoundBank {
    /// The effect of this name.
    pub fn get(&self, name: &str) -> Result<Sound> {
        self.sounds.get(name).copied().ok_or_else(|| Error::at(&self.path, format_args!("no sound is named `{name}`")))
    }
}

const NOT_SOUND: &str = "not a whole WAV or Ogg Vorbis file";

fn decoded(bytes: Vec<u8>) -> Result<Samples> {
    let data = StaticSoundData::from_cursor(Cursor::new(bytes)).at(NOT_SOUND)?;
    if data.sample_rate == 0 || data.frames.is_empty() {
        Err(Error::new("the file holds no sound"))
    } else {
        Ok(Samples::Decoded(data.into()))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn streamed(bytes: Vec<u8>) -> Result<Samples> {
    // A stream meets a fault only when it gets there. So only an Ogg file that ends with its last
    // page is streamed, and the decoder judges any other now.
    let last_page = bytes.windows(4).rposition(|start| start == b"OggS").map(|at| &bytes[at..]);
    let length = |page: &[u8]| {
        Some(
            page.get(27..27 + usize::from(*page.get(26)?))?.iter().map(|part| 1 + usize::from(*part)).sum::<usize>()
                + 27,
        )
    };
    if !last_page.is_some_and(|page| length(page) == Some(page.len()) && page[5] & 4 != 0) {
        return decoded(bytes);
    }
    let bytes = std::sync::Arc::<[u8]>::from(bytes);
    kira::sound::streaming::StreamingSoundData::from_cursor(Cursor::new(bytes.clone())).at(NOT_SOUND)?;
    Ok(Samples::Streamed(bytes))
}

/// A browser has no thread to stream on.
#[cfg(target_arch = "wasm32")]
use decoded as streamed;

fn synthesised(voices: &[Voice]) -> Result<Samples> {
    let frames = synth::render(voices)?.into_iter().map(Frame::from_mono).collect();
    Ok(Samples::Decoded(
        StaticSoundData { sample_rate: synth::SAMPLE_RATE, frames, settings: Default::default(), slice: None }.into(),
    ))
}

impl Assets {
    /// Loads a WAV or Ogg Vorbis file, decoded whole.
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
        let sound =
            self.cached(&name).map_or_else(|| synthesised(voices).map(|samples| self.add_sound(samples)), Ok)?;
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
        let effects: BTreeMap<String, Vec<Voice>> = parse_toml(path, error::text(&bytes).at(path)?)?;
        let made = effects.iter().map(|(name, voices)| synthesised(voices).at(format_args!("{path}: `{name}`")));
        let made = made.collect::<Result<Vec<_>>>()?;
        let mut bank = self.cached(path).unwrap_or(SoundBank { path: path.to_owned(), sounds: BTreeMap::new() });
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
        let read = move |assets: &mut Self, path: &str| open(assets.read(path)?.into_owned()).at(path);
        let sound = read(self, path).map(|samples| self.add_sound(samples))?;
        self.watch(path, move |assets, path| read(assets, path).map(|samples| assets.sounds[sound.0] = samples));
        Ok(self.remember(path, sound))
    }
}
