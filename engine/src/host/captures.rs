//! Writes a session's captures: all of it under `--profile`, and the last ten seconds at a key.

use super::Session;
use crate::{
    app::{Game, flags::Flags, keepsakes, setup},
    base::{
        error::{At, Error, Result},
        hash, profiler,
    },
    debug::capture::{self, Capture, Darkroom, Destination, Frames, Report, Setup},
    gpu::{Device, Renderer},
    os::{self, Told, output},
};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};
use web_time::Instant;

/// What pictures may take from each frame while the game goes on.
const WORK_A_FRAME: Duration = Duration::from_millis(6);
/// A run that takes longer than this to play again gets only its earlier pictures.
const PATIENCE: Duration = Duration::from_secs(60);
/// The same after Ctrl-C.
const PATIENCE_WHEN_STOPPED: Duration = Duration::from_secs(5);

/// A capture that is whole but for its pictures.
pub(super) struct Developing<G> {
    destination: Destination,
    report: Report,
    darkroom: Option<Darkroom<G>>,
    worked: Duration,
}

impl<G: Game> Developing<G> {
    /// Gives the page its pictures, and a browser its download.
    fn finish(mut self) -> io::Result<()> {
        if let Some(darkroom) = self.darkroom {
            let page = self.report.page(&darkroom.into_pictures());
            self.destination.write_text(capture::REPORT, &page)?;
        }
        if let Destination::Download(files) = &self.destination {
            os::download_zip("profile.zip", files)?;
        }
        Ok(())
    }
}

/// A word that a shell takes as it is.
fn shell_word(word: &Path) -> String {
    let word = word.display().to_string();
    let is_plain = |sign: char| {
        sign.is_alphanumeric() || "/.-_:".contains(sign) || (cfg!(windows) && sign == '\\')
    };
    if word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        // As PowerShell has it.
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn replay_command(flags: &Flags, replay: &Path) -> String {
    let program = std::env::args_os().next().unwrap_or("your-game".into());
    let mut command = shell_word(Path::new(&program));
    if cfg!(windows) {
        command.insert_str(0, "& ");
    }
    if let Some(assets) = &flags.assets {
        command += &format!(" --assets {}", shell_word(assets));
    }
    format!("{command} --replay {}", shell_word(replay))
}

impl<G: Game> Session<G> {
    fn setup(&self, device: &Device) -> Setup {
        let runner = &self.runner;
        let run = runner.ctx.tape.run_so_far();
        let input = run.input_text(&runner.app.bindings);
        let run = format!("{:?} {:?} {input}", run.seed, run.flags);
        let state_hash = (!runner.is_broken).then(|| hash::of_state(&runner.state()));
        Setup {
            game: runner.app.name(),
            engine: concat!("shortfuse ", env!("CARGO_PKG_VERSION")),
            build: env!("SHORTFUSE_PROFILE"),
            adapter: device.info(),
            resolution: runner.output.to_array(),
            pace: self.pace.clone(),
            run: format!("{:016x}", hash::of_text(&run)),
            state_hash: state_hash.map(|hash| format!("{hash:016x}")),
            replay_flaw: runner.ctx.tape.flaw(),
        }
    }

    /// Whether this file is the run's own replay already.
    fn has_replay_in(&self, file: &Path) -> bool {
        let flags = &self.runner.flags;
        let mut own = [&flags.replay, &flags.resume, &flags.record]
            .into_iter()
            .flatten();
        own.any(|own| output::identity(own) == output::identity(file))
    }

    /// What the replay of a capture in this folder is called.
    fn replay_name(&self, folder: &Path) -> &'static str {
        let file = folder.join(capture::REPLAY);
        let is_marked = |bytes: Vec<u8>| bytes.starts_with(capture::REPLAY_MARK.as_bytes());
        if !file.exists() || self.has_replay_in(&file) || fs::read(&file).is_ok_and(is_marked) {
            capture::REPLAY
        } else {
            capture::OTHER_REPLAY
        }
    }

    /// With no folder, it is for a browser to download.
    fn write_capture(
        &self,
        frames: Frames,
        folder: Option<&Path>,
        device: &Device,
    ) -> io::Result<Developing<G>> {
        let name = folder.map_or(capture::REPLAY, |folder| self.replay_name(folder));
        let replay_file = folder.unwrap_or(Path::new("")).join(name);
        let capture = Capture {
            frames,
            names: self.runner.ctx.profiler.names().clone(),
            setup: self.setup(device),
            command: replay_command(&self.runner.flags, &replay_file),
        };
        let mut destination = match folder {
            Some(folder) => Destination::Folder(folder.to_owned()),
            None => Destination::Download(Vec::new()),
        };
        if folder.is_none() || !self.has_replay_in(&replay_file) {
            let replay = self.runner.ctx.tape.text().unwrap_or_default();
            destination.write_text(name, &(capture::REPLAY_MARK.to_owned() + &replay))?;
        }
        let report = capture.write(&mut destination)?;
        Ok(Developing {
            darkroom: self.darkroom(&report.ticks, device),
            destination,
            report,
            worked: Duration::ZERO,
        })
    }

    /// None if the game can't be loaded a second time, or no pictures are wanted.
    fn darkroom(&self, ticks: &[u64], device: &Device) -> Option<Darkroom<G>> {
        if std::env::var_os("SHORTFUSE_NO_PICTURES").is_some() {
            return None;
        }
        let open = || Darkroom::new(self.runner.understudy()?, device, ticks);
        os::catch_panic(Told::Quietly, open).ok()?.ok()
    }

    /// Writes the last ten seconds, and tells the player where.
    pub(super) fn capture_last_seconds(&mut self, device: &Device) {
        let _scope = self.runner.ctx.profiler.scope(profiler::PROFILER);
        let message = match self.try_to_capture_last_seconds(device) {
            Ok(Some(folder)) => format!(
                "The last ten seconds are in {}",
                folder.join(capture::REPORT).display()
            ),
            Ok(None) => "The last ten seconds will be downloaded as profile.zip.".to_owned(),
            Err(error) => format!("Could not save the last ten seconds: {error}"),
        };
        self.runner.ctx.notify(message);
        self.runner.show_messages();
    }

    fn try_to_capture_last_seconds(&mut self, device: &Device) -> Result<Option<PathBuf>> {
        let mut folder = None;
        if cfg!(not(target_arch = "wasm32")) {
            let data = setup::data_folder(&self.runner.app, &self.runner.flags).unwrap_or_default();
            let new = keepsakes::next_in(&data.join("profiles"), "profile", "");
            fs::create_dir_all(&new).at(new.display())?;
            folder = Some(new);
        }
        let frames = self
            .runner
            .ctx
            .profiler
            .last_seconds()
            .map_err(Error::new)?;
        let developing = self.write_capture(Frames::InMemory(frames), folder.as_deref(), device);
        self.developing.push_back(developing.map_err(Error::new)?);
        Ok(folder)
    }

    /// Works on the oldest capture's pictures for a frame's share, and gives up on them past `patience` in all.
    fn develop(&mut self, patience: Duration) -> Result<()> {
        let Some(developing) = self.developing.front_mut() else {
            return Ok(());
        };
        let start = Instant::now();
        let darkroom = developing.darkroom.as_mut();
        let is_done = darkroom.is_none_or(|darkroom| darkroom.work_for(WORK_A_FRAME));
        developing.worked += start.elapsed();
        // The second copy of the game has told the page of its own screens.
        os::name_screen(self.runner.ctx.requests.screen_name);
        match self
            .developing
            .pop_front_if(|developing| is_done || developing.worked > patience)
        {
            Some(developing) => developing.finish().at(capture::REPORT),
            None => Ok(()),
        }
    }

    /// Does a frame's share of the captures' work.
    pub(super) fn tend_captures(&mut self) {
        if let Some(spool) = &mut self.spool {
            spool.update(&self.runner.ctx.profiler);
        }
        if let Err(error) = self.develop(PATIENCE) {
            self.runner.ctx.notify(error);
        }
    }

    pub(super) fn finish_captures(&mut self, renderer: &mut Renderer) -> Result<()> {
        if let Some(spool) = self.spool.take() {
            let profiler = &self.runner.ctx.profiler;
            renderer.finish_timing(profiler);
            let folder = spool.folder.clone();
            let write = |frames| self.write_capture(frames, Some(&folder), &renderer.device);
            let developing = spool.finish(profiler, write).at(folder.display())?;
            self.developing.push_back(developing);
        }
        while !self.developing.is_empty() {
            // A page can't wait for its GPU.
            let patience = if cfg!(target_arch = "wasm32") {
                Duration::ZERO
            } else if self.runner.app.stop_signal.is_asked() {
                PATIENCE_WHEN_STOPPED
            } else {
                PATIENCE
            };
            self.develop(patience)?;
        }
        Ok(())
    }
}
