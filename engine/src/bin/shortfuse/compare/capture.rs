//! Reads a profile's folder.

use super::frame_times::GATED;
use shortfuse::prelude::*;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// Frames of two runs are a pair if they have the same first tick, and as many ticks.
pub type FrameKey = (u64, u32);

/// A line of `scopes.jsonl`.
#[derive(serde::Deserialize)]
struct Line {
    tick: u64,
    ticks: u32,
    is_startup: bool,
    own_ms: BTreeMap<String, f32>,
}

pub struct Capture {
    pub summary: Value,
    /// Of each frame of play: its scopes' and passes' own times.
    pub frames: BTreeMap<FrameKey, BTreeMap<String, f32>>,
}

fn read_text(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file).at(file.display())?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn read_summary(file: &Path) -> Result<Value> {
    let summary: Value = serde_json::from_str(&read_text(file)?).at(file.display())?;
    for key in GATED {
        let milliseconds = summary["frame_ms"][key].as_f64().unwrap_or(0.0);
        if milliseconds <= 0.0 {
            let cause =
                format!("it has no frame_ms.{key}, so it isn't a profile with frames in it");
            return Err(Error::at(file.display(), cause));
        }
    }
    Ok(summary)
}

impl Capture {
    /// From its folder, or from a summary alone.
    pub fn read(path: &Path, is_forced: bool) -> Result<Self> {
        let file: PathBuf = if path.is_dir() {
            path.join("summary.json")
        } else {
            path.to_owned()
        };
        if file.with_file_name("frames.rows").exists() && !is_forced {
            let cause = "the latest run in this folder didn't finish, so this is an earlier one's";
            return Err(Error::at(file.display(), cause));
        }
        let mut capture = Self {
            summary: read_summary(&file)?,
            frames: BTreeMap::new(),
        };
        let scopes = path.join("scopes.jsonl");
        if scopes.is_file() {
            for line in serde_json::Deserializer::from_str(&read_text(&scopes)?).into_iter() {
                let line: Line = line.at(scopes.display())?;
                if !line.is_startup {
                    capture.frames.insert((line.tick, line.ticks), line.own_ms);
                }
            }
        }
        Ok(capture)
    }

    pub fn check_same_run(&self, other: &Self) -> Result<()> {
        let causes = [
            ("ticks", "they cover different ticks"),
            ("run", "their seed, flags or input differ"),
            ("state_hash", "they end in different states"),
        ];
        for (key, cause) in causes {
            let [ours, theirs] = [self, other].map(|capture| &capture.summary[key]);
            if ours != theirs && !ours.is_null() && !theirs.is_null() {
                return Err(Error::new(format!(
                    "these are different runs: {cause}. --force compares them all the same"
                )));
            }
        }
        Ok(())
    }
}
