//! Lays patterns out in a song's order.

use super::{
    score::{Score, Table},
    track::{MAX_BARS, Track},
};
use crate::{
    audio::{
        MAX_VOICE_SECONDS,
        song::{MAX_VOICES, Note},
    },
    base::error::{At, Error, Result},
};

const MAX_TRANSPOSITION: i32 = 48;

/// A track, and the index of the instrument that plays it.
pub struct Part {
    pub instrument: usize,
    pub track: Track,
}

pub struct Arrangement<'a> {
    score: &'a Score,
    patterns: &'a Table<Vec<Part>>,
    /// The notes that start on each step.
    pub steps: Vec<Vec<Note>>,
    /// How many voices sound in each step.
    voices: Vec<usize>,
}

fn read_transposition(word: &str) -> Result<i32> {
    match word.parse() {
        Ok(semitones) if (-MAX_TRANSPOSITION..=MAX_TRANSPOSITION).contains(&semitones) => {
            Ok(semitones)
        }
        _ => Err(Error::new(format!(
            "expected semitones from -{MAX_TRANSPOSITION} to +{MAX_TRANSPOSITION}, found `{word}`"
        ))),
    }
}

impl<'a> Arrangement<'a> {
    pub fn new(score: &'a Score, patterns: &'a Table<Vec<Part>>) -> Self {
        Self {
            score,
            patterns,
            steps: Vec::new(),
            voices: Vec::new(),
        }
    }

    /// Adds a section such as `tune beat +2`: patterns that play together, and how far they are transposed.
    pub fn add_section(&mut self, section: &str) -> Result<()> {
        let mut patterns = Vec::new();
        let mut parts = Vec::new();
        let mut transposition = None;
        for word in section.split_whitespace() {
            if word.starts_with(['+', '-']) {
                if transposition.is_some() {
                    return Err(Error::new("it is transposed twice"));
                }
                transposition = Some(read_transposition(word)?);
                continue;
            }
            let index = self.patterns.find("pattern", word)?;
            if patterns.contains(&index) {
                return Err(Error::new(format!(
                    "it has `{word}` twice; to play it again, give it another section"
                )));
            }
            patterns.push(index);
            parts.extend(&self.patterns.0[index].1);
        }
        let Some(bars) = parts.iter().map(|part| part.track.bars).max() else {
            return Err(Error::new("it has no tracks"));
        };
        let start = self.steps.len();
        let end = start + bars * self.score.steps_per_bar();
        if end > MAX_BARS * self.score.steps_per_bar() {
            return Err(Error::new(format!("past the limit of {MAX_BARS} bars")));
        }
        self.steps.resize_with(end, Vec::new);
        for part in parts {
            let name = self.score.instruments.0[part.instrument].0.get_ref();
            self.add_part(part, start, bars, transposition.unwrap_or(0))
                .at(format_args!("track `{name}`"))?;
        }
        Ok(())
    }

    /// Repeats a part for this many bars.
    fn add_part(
        &mut self,
        part: &Part,
        start: usize,
        bars: usize,
        transposition: i32,
    ) -> Result<()> {
        let own_bars = part.track.bars;
        if !bars.is_multiple_of(own_bars) {
            return Err(Error::new(format!(
                "its {own_bars} bars can't repeat to fill the {bars} of the longest track"
            )));
        }
        let steps_per_bar = self.score.steps_per_bar();
        for written in &part.track.notes {
            let note = Note {
                instrument: part.instrument,
                semitones: written.pitch.map_or(0, |pitch| pitch + transposition) as f32,
                seconds: (written.steps as f64 * self.score.step_seconds()) as f32,
                volume: written.volume,
            };
            for repeat in 0..bars / own_bars {
                let step = repeat * own_bars * steps_per_bar + written.first_step;
                self.add_note(note, start + step)
                    .at(format_args!("bar {}", step / steps_per_bar + 1))?;
            }
        }
        Ok(())
    }

    fn add_note(&mut self, note: Note, step: usize) -> Result<()> {
        let (_, instrument) = &self.score.instruments.0[note.instrument];
        for voice in instrument.voices_for(note) {
            let seconds = voice.delay + voice.length();
            if seconds > MAX_VOICE_SECONDS {
                return Err(Error::new(format!(
                    "a note sounds past the limit of {MAX_VOICE_SECONDS} seconds"
                )));
            }
            let end = step + 1 + (f64::from(seconds) / self.score.step_seconds()) as usize;
            self.voices.resize(self.voices.len().max(end), 0);
            for voices in &mut self.voices[step..end] {
                *voices += 1;
                if *voices > MAX_VOICES {
                    return Err(Error::new(format!(
                        "past the limit of {MAX_VOICES} voices at once"
                    )));
                }
            }
        }
        self.steps[step].push(note);
        Ok(())
    }
}
