//! The command line that every game has.

use super::DebugKeys;
use crate::base::error::{At, Error, Result};
use glam::UVec2;
use lexopt::{Arg, Parser, ValueExt};
use std::{collections::BTreeMap, ffi::OsString, path::PathBuf};

const HELP: &str = "  --seed N            Seed of the run
  --record FILE       Write the input to a replay
  --replay FILE       Play a replay
  --from N            Under --replay, go to tick N at once
  --resume FILE       Play a replay at once, then go on with live input
  --gif FILE          With no window, write the run from --from on as a GIF
  --verify            Under --replay, run it twice, and name the first difference
  --monkey N          Play N runs of random input, each of --ticks, and shrink a panic's
  --headless          No window and no sound, as fast as it goes
  --ticks N           Stop after N ticks (under --replay: at its end)
  --state FILE        At exit, write the game's state as JSON; - is standard output
  --screenshot FILE   At exit, write the last frame as a PNG
  --window WxH        Size of the window or the screenshot
  --profile DIR       Write report.html there, with the figures and the replay behind it
  --assets DIR        Read assets from this folder, and reload them when they change
  --data-dir DIR      Where saves and settings live
  --help              Show this";

/// A flag of the game's own.
#[derive(Clone)]
pub(crate) struct GameFlag {
    pub name: &'static str,
    pub value: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Default)]
pub(crate) struct Flags {
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub from: Option<u64>,
    pub gif: Option<PathBuf>,
    pub verify: bool,
    pub monkey: Option<u64>,
    pub headless: bool,
    pub ticks: Option<u64>,
    pub state: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub window: Option<UVec2>,
    pub profile: Option<PathBuf>,
    pub assets: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
    pub help: bool,
    pub game: BTreeMap<String, String>,
}

pub(crate) fn help(title: &str, own: &[GameFlag], keys: &DebugKeys) -> String {
    let mut help = format!("{title}\n\n");
    for flag in own {
        let usage = format!("--{} {}", flag.name, flag.value);
        help += &format!("  {usage:19} {}\n", flag.help);
    }
    format!("{help}{HELP}\n\nKeys: {}", keys.help())
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    const EXPECTED: &str = "expected a size such as 1280x720";
    const MAX_SIDE: u32 = 16_384;
    let side = |text: &str| match text.parse() {
        Ok(side @ 1..=MAX_SIDE) => Ok(side),
        _ => Err(EXPECTED),
    };
    let (width, height) = text.split_once(['x', 'X']).ok_or(EXPECTED)?;
    Ok(UVec2::new(side(width)?, side(height)?))
}

impl Flags {
    pub fn parse(args: Vec<OsString>, own: &[GameFlag]) -> Result<Self> {
        let mut flags = Self::default();
        let mut parser = Parser::from_args(args);
        while let Some(arg) = parser.next().map_err(Error::new)? {
            let name = match arg {
                Arg::Long(name) => name.to_owned(),
                Arg::Short('h') => "help".to_owned(),
                other => return Err(Error::new(format!("{}; see --help", other.unexpected()))),
            };
            flags
                .read(&name, &mut parser, own)
                .at(format_args!("--{name}"))?;
        }
        flags.settle()?;
        Ok(flags)
    }

    /// Works out what follows from the flags, and refuses those that make no sense together.
    fn settle(&mut self) -> Result<()> {
        let has_replay = self.replay.is_some();
        let fault = if self.resume.is_some() && has_replay {
            "--resume and --replay can't both give the input"
        } else if self.verify && !has_replay {
            "--verify needs --replay"
        } else if self.from.is_some() && !has_replay {
            "--from needs --replay"
        } else if self.monkey.is_some() && (has_replay || self.resume.is_some()) {
            "--monkey makes its own input, and takes no replay"
        } else {
            self.headless |= self.verify || self.gif.is_some() || self.monkey.is_some();
            return Ok(());
        };
        Err(Error::new(fault))
    }

    fn read(
        &mut self,
        name: &str,
        parser: &mut Parser,
        own: &[GameFlag],
    ) -> Result<(), lexopt::Error> {
        match name {
            "seed" => self.seed = Some(parser.value()?.parse()?),
            "ticks" => self.ticks = Some(parser.value()?.parse()?),
            "window" => self.window = Some(parser.value()?.parse_with(size)?),
            "record" => self.record = Some(parser.value()?.into()),
            "replay" => self.replay = Some(parser.value()?.into()),
            "state" => self.state = Some(parser.value()?.into()),
            "screenshot" => self.screenshot = Some(parser.value()?.into()),
            "profile" => self.profile = Some(parser.value()?.into()),
            "assets" => self.assets = Some(parser.value()?.into()),
            "data-dir" => self.data_dir = Some(parser.value()?.into()),
            "headless" => self.headless = true,
            "help" => self.help = true,
            _ if own.iter().any(|flag| flag.name == name) => {
                self.game.insert(name.to_owned(), parser.value()?.string()?);
            }
            // After the game's own, which may have had these names first.
            "resume" => self.resume = Some(parser.value()?.into()),
            "from" => self.from = Some(parser.value()?.parse()?),
            "gif" => self.gif = Some(parser.value()?.into()),
            "verify" => self.verify = true,
            "monkey" => self.monkey = Some(parser.value()?.parse()?),
            _ => return Err("no such flag; see --help".into()),
        }
        Ok(())
    }
}
