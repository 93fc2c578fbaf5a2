//! A stretch of frames with its run, and the files that are made of it.

mod blame;
mod darkroom;
mod findings;
mod report;
mod spool;
mod summary;
mod survey;
mod tables;
mod tally;
mod trace;
mod verdict;

pub(crate) use darkroom::Darkroom;
pub(crate) use report::Report;
pub(crate) use spool::Spool;

use crate::{
    base::profiler::{Frame, Names},
    gpu::AdapterInfo,
    os::output::OutputFile,
};
use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
};
use survey::Survey;

const CSV: &str = "frames.csv";
const SCOPES: &str = "scopes.jsonl";
const TRACE: &str = "trace.json";
const SUMMARY: &str = "summary.json";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const REPLAY: &str = "run.replay";
/// In its place, where that is someone's own recording.
pub(crate) const OTHER_REPLAY: &str = "profiled.replay";
/// The first line of either.
pub(crate) const REPLAY_MARK: &str = "# The next profile in this folder replaces this file.\n";
/// What a capture leaves in its folder, besides the replay.
pub(crate) const FILES: [&str; 5] = [CSV, SCOPES, TRACE, REPORT, SUMMARY];

/// How a window's frames are held back.
#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct Pace {
    pub present_mode: String,
    /// The monitor's, if it tells.
    pub refresh_hz: Option<f64>,
    pub frame_cap: Option<u32>,
}

/// What a profile was taken on.
#[derive(serde::Serialize)]
pub(crate) struct Setup {
    pub game: String,
    pub engine: &'static str,
    pub build: &'static str,
    #[serde(flatten)]
    pub adapter: AdapterInfo,
    pub resolution: [u32; 2],
    #[serde(flatten)]
    pub pace: Pace,
    /// A hash of the seed, the flags and the input.
    pub run: String,
    /// That of the game's state at the end, unless it had crashed.
    pub state_hash: Option<String>,
    /// Why the replay may lead elsewhere.
    pub replay_flaw: Option<String>,
}

/// Frames, as [`Frame::write`] has them.
pub(crate) enum Frames {
    InFile(PathBuf),
    InMemory(Vec<u8>),
}

pub(crate) enum Destination {
    Folder(PathBuf),
    /// Each file's name and bytes, for a browser.
    Download(Vec<(&'static str, Vec<u8>)>),
}

impl Destination {
    pub fn write(
        &mut self,
        name: &'static str,
        fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Folder(folder) => {
                let mut file = OutputFile::create(&folder.join(name))?;
                fill(&mut file)?;
                file.publish()
            }
            Self::Download(files) => {
                let mut bytes = Vec::new();
                fill(&mut bytes)?;
                files.retain(|(other, _)| *other != name);
                files.push((name, bytes));
                Ok(())
            }
        }
    }

    pub fn write_text(&mut self, name: &'static str, text: &str) -> io::Result<()> {
        self.write(name, &mut |file| file.write_all(text.as_bytes()))
    }
}

pub(crate) struct Capture {
    pub frames: Frames,
    pub names: Names,
    pub setup: Setup,
    /// The command line that plays its replay.
    pub command: String,
}

impl Capture {
    fn each_frame(&self, visit: &mut dyn FnMut(&Frame) -> io::Result<()>) -> io::Result<()> {
        let mut bytes: Box<dyn BufRead> = match &self.frames {
            Frames::InFile(file) => Box::new(BufReader::new(File::open(file)?)),
            Frames::InMemory(bytes) => Box::new(&bytes[..]),
        };
        let mut frame = Frame::default();
        while frame.read(&mut bytes)? {
            visit(&frame)?;
        }
        Ok(())
    }

    /// Writes its [`FILES`]. The report has no pictures yet, and is given back for them.
    pub fn write(&self, to: &mut Destination) -> io::Result<Report> {
        let survey = Survey::of(self)?;
        let blames = blame::Blames::of(self, &survey)?;
        let summary = summary::summarise(self, &survey, &blames);
        let report = Report::new(self, &survey, &blames, &summary)?;
        to.write(CSV, &mut |file| tables::write_frames(self, &survey, file))?;
        to.write(SCOPES, &mut |file| {
            tables::write_scopes(self, &survey, file)
        })?;
        to.write(TRACE, &mut |file| trace::write(self, file))?;
        to.write_text(REPORT, &report.page(&[]))?;
        to.write_text(SUMMARY, &format!("{summary:#}\n"))?;
        Ok(report)
    }
}
