//! Writes a replay as the game runs, so that even a game that is killed leaves one.

use super::{HASH_EVERY, Replay, lines};
use crate::{
    base::error::{At, Result},
    os::output::OutputFile,
};
use std::{
    io::{self, Write},
    path::Path,
};

pub(crate) struct Recorder {
    pub name: String,
    file: OutputFile,
    is_published: bool,
    written: io::Result<()>,
}

impl Recorder {
    pub fn create(path: &Path, run: &Replay) -> Result<Self> {
        let file = OutputFile::create(path).at(path.display())?;
        let mut recorder = Self {
            name: path.display().to_string(),
            file,
            is_published: false,
            written: Ok(()),
        };
        recorder.write(&lines::header(run));
        Ok(recorder)
    }

    /// Puts the recording in its file's place. Call it once the run has really begun.
    pub fn publish(&mut self) {
        if !self.is_published && self.written.is_ok() {
            self.is_published = true;
            self.written = self.file.publish();
        }
    }

    pub fn write(&mut self, lines: &str) {
        if self.written.is_ok() {
            self.written = self.file.write_all(lines.as_bytes());
        }
    }

    pub fn hash(&mut self, ticks: u64, hash: u64) {
        self.write(&lines::hash(ticks, hash));
        if self.written.is_ok() {
            self.written = self.file.flush();
        }
    }

    /// Ends the recording, with the last state's hash if that state is one that it leads to.
    pub fn finish(mut self, ticks: u64, hash: Option<u64>) -> Result<()> {
        if let Some(hash) = hash
            && !ticks.is_multiple_of(HASH_EVERY)
        {
            self.hash(ticks, hash);
        }
        self.write(&lines::end(ticks));
        self.written.at(&self.name)?;
        self.file.publish().at(&self.name)
    }
}
