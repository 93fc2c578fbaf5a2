//! Loads and synthesises sounds.

use super::{AssetFile, AssetKind, Assets, songs};
use crate::{
    audio::{Samples, Sound, Voice},
    base::error::{At, Error, Result},
};
use std::collections::BTreeMap;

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

#[derive(PartialEq)]
enum SoundFile {
    Decoded,
    Streamed,
}

impl SoundFile {
    fn samples(&self, file: AssetFile) -> Result<Samples> {
        if file.path.to_ascii_lowercase().ends_with(".toml") {
            return songs::read(file).map(Samples::from_song);
        }
        let bytes = file.bytes.into_owned();
        match self {
            Self::Decoded => Samples::decoded(bytes),
            Self::Streamed => Samples::streamed(bytes),
        }
    }
}

impl AssetKind for SoundFile {
    type Asset = Sound;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<Sound> {
        Ok(assets.sounds.add(self.samples(file)?))
    }

    fn reload(&self, sound: &mut Sound, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        assets.sounds.replace(*sound, self.samples(file)?);
        Ok(true)
    }
}

#[derive(PartialEq)]
struct SoundBankFile;

impl AssetKind for SoundBankFile {
    type Asset = SoundBank;

    fn load(&self, file: AssetFile, assets: &mut Assets) -> Result<SoundBank> {
        let mut bank = SoundBank {
            path: file.path.clone(),
            sounds: BTreeMap::new(),
        };
        self.reload(&mut bank, file, assets)?;
        Ok(bank)
    }

    fn reload(&self, bank: &mut SoundBank, file: AssetFile, assets: &mut Assets) -> Result<bool> {
        let effects: BTreeMap<String, Vec<Voice>> = file.toml()?;
        // All are made before any is replaced, so that a broken file changes nothing.
        let mut made = Vec::new();
        for (name, voices) in effects {
            let samples = Samples::synthesised(&voices).at(format_args!("`{name}`"))?;
            made.push((name, samples));
        }
        for (name, samples) in made {
            if let Some(&sound) = bank.sounds.get(&name) {
                assets.sounds.replace(sound, samples);
            } else {
                bank.sounds.insert(name, assets.sounds.add(samples));
            }
        }
        Ok(true)
    }
}

impl Assets {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file, decoded whole. Surround is mixed down to stereo.
    pub fn sound(&mut self, path: &str) -> Result<Sound> {
        self.load(path, SoundFile::Decoded)
    }

    /// The same for a long file, which is decoded as it plays. A `.toml` file is a song's score,
    /// which is synthesised as it plays; `docs/sound.md` has its keys.
    pub fn music(&mut self, path: &str) -> Result<Sound> {
        self.load(path, SoundFile::Streamed)
    }

    /// Synthesises an effect from its layers. The same layers give the same handle.
    pub fn synth(&mut self, voices: &[Voice]) -> Result<Sound> {
        self.make_once(format!("{voices:?}"), |assets| {
            Ok(assets.sounds.add(Samples::synthesised(voices)?))
        })
    }

    /// Synthesises the effects of a TOML file, in which each key holds a list of [`Voice`]s.
    pub fn sound_bank(&mut self, path: &str) -> Result<SoundBank> {
        self.load(path, SoundBankFile)
    }
}
