//! A score as it is written, and the ranges of its numbers.

use crate::{
    audio::{MAX_VOICE_SECONDS, Voice, song::Instrument},
    base::error::{Error, Result},
};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use std::fmt;
use toml::Spanned;

const MAX_NAMES: usize = 256;
const MAX_HERTZ: f32 = 100_000.0;
const MAX_SEMITONES: f32 = 96.0;
const MAX_ECHO_SECONDS: f32 = 2.0;
const STEPS_PER_BEAT: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub tempo: f32,
    beats: Option<usize>,
    steps: Option<usize>,
    #[serde(default)]
    pub swing: f32,
    pub volume: Option<f32>,
    #[serde(default)]
    pub echo: Echo,
    pub order: Vec<Spanned<String>>,
    pub instruments: Table<Instrument>,
    /// Each holds a track for some of the instruments.
    pub patterns: Table<Table<String>>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Echo {
    pub steps: Option<f32>,
    pub feedback: f32,
}

impl Default for Echo {
    fn default() -> Self {
        Self {
            steps: None,
            feedback: 0.4,
        }
    }
}

/// Named values, with the place of each name. A map for each kind of value would be much more code to download.
pub struct Table<T>(pub Vec<(Spanned<String>, T)>);

impl<T> Table<T> {
    /// The index of this name. `kind` says what it is, for the error.
    pub fn find(&self, kind: &str, name: &str) -> Result<usize> {
        let index = self.0.iter().position(|(key, _)| key.get_ref() == name);
        index.ok_or_else(|| Error::new(format!("no {kind} is named `{name}`")))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Table<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            if self.0.len() == MAX_NAMES {
                let cause = format!("past the limit of {MAX_NAMES} names in a table");
                return Err(de::Error::custom(cause));
            }
            self.0.push(entry);
        }
        Ok(self)
    }
}

fn check(key: &str, value: f32, least: f32, most: f32) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::new(format!(
        "`{key}` must be from {least} to {most}, not {value}"
    )))
}

impl Score {
    fn beats_per_bar(&self) -> usize {
        self.beats.unwrap_or(4)
    }

    pub fn steps_per_bar(&self) -> usize {
        self.steps.unwrap_or(self.beats_per_bar() * STEPS_PER_BEAT)
    }

    pub fn step_seconds(&self) -> f64 {
        let bar_seconds = self.beats_per_bar() as f64 * 60.0 / f64::from(self.tempo);
        bar_seconds / self.steps_per_bar() as f64
    }

    /// Three quarters of a beat, unless the score says.
    pub fn echo_seconds(&self) -> f32 {
        match self.echo.steps {
            Some(steps) => steps * self.step_seconds() as f32,
            None => 0.75 * 60.0 / self.tempo,
        }
    }

    pub fn check_numbers(&self) -> Result<()> {
        check("tempo", self.tempo, 30.0, 600.0)?;
        check("beats", self.beats_per_bar() as f32, 1.0, 16.0)?;
        check("steps", self.steps_per_bar() as f32, 1.0, 96.0)?;
        check("swing", self.swing, 0.0, 0.5)?;
        check("volume", self.volume.unwrap_or(1.0), 0.0, 4.0)?;
        if let Some(steps) = self.echo.steps {
            let most = MAX_ECHO_SECONDS / self.step_seconds() as f32;
            check("echo.steps", steps, 0.1, most)?;
        }
        check("echo.feedback", self.echo.feedback, 0.0, 0.9)
    }
}

pub fn check_instrument(instrument: &Instrument) -> Result<()> {
    if instrument.held.is_empty() && instrument.struck.is_empty() {
        return Err(Error::new("it needs a voice, in `held` or `struck`"));
    }
    check("gate", instrument.gate, 0.0, 1.0)?;
    check("pan", instrument.pan, -1.0, 1.0)?;
    check("echo", instrument.echo, 0.0, 1.0)?;
    for voice in instrument.held.iter().chain(&instrument.struck) {
        check_voice(voice)?;
    }
    Ok(())
}

/// An effect is checked by rendering it. A song isn't, so nothing here may lead to a bad sample.
fn check_voice(voice: &Voice) -> Result<()> {
    for (key, hertz) in [
        ("from", Some(voice.from)),
        ("to", voice.to),
        ("lowpass", voice.lowpass),
        ("highpass", voice.highpass),
    ] {
        if let Some(hertz) = hertz {
            check(key, hertz, 1.0, MAX_HERTZ)?;
        }
    }
    for (key, value, most) in [
        ("delay", voice.delay, MAX_VOICE_SECONDS),
        ("attack", voice.attack, MAX_VOICE_SECONDS),
        ("hold", voice.hold, MAX_VOICE_SECONDS),
        ("decay", voice.decay, MAX_VOICE_SECONDS),
        ("volume", voice.volume, 1.0),
        ("duty", voice.duty, 1.0),
        ("vibrato", voice.vibrato, MAX_SEMITONES),
        ("vibrato_rate", voice.vibrato_rate, MAX_HERTZ),
    ] {
        check(key, value, 0.0, most)?;
    }
    for &semitones in &voice.notes {
        check("notes", semitones, -MAX_SEMITONES, MAX_SEMITONES)?;
    }
    Ok(())
}
