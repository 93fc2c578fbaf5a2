//! `--profile`: streams frames to disk, so that memory doesn't grow with the length of a run.

use super::{Frames, SUMMARY};
use crate::{
    base::{
        error::{At, Result},
        profiler::{Frame, Profiler},
    },
    os::output::OutputFile,
};
use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// While it is there, the files beside it are an earlier run's.
const ROWS: &str = "frames.rows";

pub(crate) struct Spool {
    pub folder: PathBuf,
    /// Made with the first frame.
    rows: Option<BufWriter<File>>,
    /// The number of the first frame that has yet to be written.
    next_frame: u64,
    /// Nothing is written after this, and it is reported at the end.
    first_error: Option<io::Error>,
}

impl Spool {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).at(folder.display())?;
        // A folder that can't be written to is told of now, and not after the run.
        let summary = folder.join(SUMMARY);
        OutputFile::create(&summary).at(summary.display())?;
        Ok(Self {
            folder: folder.to_owned(),
            rows: None,
            next_frame: 0,
            first_error: None,
        })
    }

    fn rows(&mut self) -> io::Result<&mut BufWriter<File>> {
        let rows = match self.rows.take() {
            Some(rows) => rows,
            None => BufWriter::new(File::create(self.folder.join(ROWS))?),
        };
        Ok(self.rows.insert(rows))
    }

    fn add(&mut self, frame: &Frame) {
        if frame.head.number >= self.next_frame && self.first_error.is_none() {
            self.next_frame = frame.head.number + 1;
            self.first_error = self.rows().and_then(|rows| frame.write(rows)).err();
        }
    }

    /// Writes the frame that has become old enough. Call it once a frame.
    pub fn update(&mut self, profiler: &Profiler) {
        if let Some(frame) = profiler.settled() {
            self.add(&frame);
        }
    }

    /// Writes the rest, and has something made of them all. Until that succeeds, the folder counts as unfinished.
    pub fn finish<T>(
        mut self,
        profiler: &Profiler,
        use_frames: impl FnOnce(Frames) -> io::Result<T>,
    ) -> io::Result<T> {
        for frame in profiler.history().iter() {
            self.add(frame);
        }
        if let Some(error) = self.first_error.take() {
            return Err(error);
        }
        self.rows()?.flush()?;
        self.rows = None;
        let file = self.folder.join(ROWS);
        let made = use_frames(Frames::InFile(file.clone()))?;
        fs::remove_file(file)?;
        Ok(made)
    }
}
