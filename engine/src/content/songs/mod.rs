//! Reads a song's score, a TOML file that `docs/sound.md` describes.

mod arrangement;
mod score;
mod track;

use super::AssetFile;
use crate::{
    audio::song::Song,
    base::error::{self, Error, Result},
};
use arrangement::{Arrangement, Part};
use score::{Score, Table};
use toml::Spanned;
use track::Track;

/// Puts the file, the line and the name before an error.
fn locate(error: Error, file: &AssetFile, kind: &str, name: &Spanned<String>) -> Error {
    let line = error::line_of(file.text().unwrap_or_default(), name.span().start);
    let name = name.get_ref();
    Error::at(format_args!("{}:{line}: {kind} `{name}`", file.path), error)
}

fn read_part(score: &Score, instrument: &str, notes: &str) -> Result<Part> {
    Ok(Part {
        instrument: score.instruments.find("instrument", instrument)?,
        track: Track::read(notes, score.steps_per_bar())?,
    })
}

fn read_patterns(score: &Score, file: &AssetFile) -> Result<Table<Vec<Part>>> {
    let mut patterns = Vec::new();
    for (name, tracks) in &score.patterns.0 {
        let mut parts = Vec::new();
        for (instrument, notes) in &tracks.0 {
            let part = read_part(score, instrument.get_ref(), notes);
            parts.push(part.map_err(|error| locate(error, file, "track", instrument))?);
        }
        patterns.push((name.clone(), parts));
    }
    Ok(Table(patterns))
}

pub(super) fn read(mut file: AssetFile) -> Result<Song> {
    // Nothing in a score depends on letter case.
    file.bytes.to_mut().make_ascii_lowercase();
    let score: Score = file.toml()?;
    score.check_numbers()?;
    for (name, instrument) in &score.instruments.0 {
        score::check_instrument(instrument)
            .map_err(|error| locate(error, &file, "instrument", name))?;
    }
    let patterns = read_patterns(&score, &file)?;
    if score.order.is_empty() {
        return Err(Error::new("`order` names no pattern"));
    }
    let mut arrangement = Arrangement::new(&score, &patterns);
    for section in &score.order {
        arrangement
            .add_section(section.get_ref())
            .map_err(|error| locate(error, &file, "section", section))?;
    }
    let steps = arrangement.steps;
    Ok(Song {
        steps,
        step_seconds: score.step_seconds(),
        swing: score.swing.into(),
        volume: score.volume.unwrap_or(1.0),
        echo_seconds: score.echo_seconds(),
        echo_feedback: score.echo.feedback,
        instruments: score
            .instruments
            .0
            .into_iter()
            .map(|(_, instrument)| instrument)
            .collect(),
    })
}
