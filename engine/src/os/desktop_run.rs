//! How a run ends on the desktop: by a signal, or by a failure that a player with no console must see.

use super::{Run, Told, catch_panic, output};
use crate::base::error::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// A game that hasn't begun to end this long after a signal is stuck, and is ended by force.
const GRACE: Duration = Duration::from_secs(5);
const POLL_EVERY: Duration = Duration::from_millis(250);
/// What a shell reports of a program that Ctrl-C ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// Whether Ctrl-C or SIGTERM has asked the run to end. By default, nothing ever does.
#[derive(Clone, Default)]
pub(crate) struct StopSignal {
    is_asked: Arc<AtomicBool>,
    is_heeded: Arc<AtomicBool>,
}

impl StopSignal {
    pub fn is_asked(&self) -> bool {
        self.is_asked.load(Ordering::Relaxed)
    }

    /// Says that the run is ending, and may take its time over its files.
    pub fn heed(&self) {
        self.is_heeded.store(true, Ordering::Relaxed);
    }

    /// Takes the signals over until `is_over` is set.
    fn listen(is_over: &Arc<AtomicBool>) -> Self {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // If this fails, the signal ends the process as it usually does.
            if signal_hook::flag::register_conditional_default(signal, is_over.clone()).is_ok() {
                let _ = signal_hook::flag::register(signal, stop.is_asked.clone());
            }
        }
        let watched = stop.clone();
        let is_over = is_over.clone();
        std::thread::spawn(move || watched.exit_if_ignored(&is_over));
        stop
    }

    /// Waits for a signal, and ends the process if the game doesn't heed it in time.
    fn exit_if_ignored(&self, is_over: &AtomicBool) {
        while !self.is_asked() && !is_over.load(Ordering::Relaxed) {
            std::thread::sleep(POLL_EVERY);
        }
        std::thread::sleep(GRACE);
        if !self.is_heeded.load(Ordering::Relaxed) && !is_over.load(Ordering::Relaxed) {
            std::process::exit(INTERRUPTED_EXIT_CODE);
        }
    }
}

/// Runs a game, and sees to it that the player learns of an error or a panic.
pub(crate) fn supervise(run: &Run, play: impl FnOnce(StopSignal) -> Result<()>) -> Result<()> {
    let is_over = Arc::new(AtomicBool::new(false));
    let stop = StopSignal::listen(&is_over);
    let outcome = catch_panic(Told::Aloud, || play(stop));
    is_over.store(true, Ordering::Relaxed);
    match outcome {
        Ok(Ok(())) => Ok(()),
        Ok(Err(error)) => {
            show_failure(run, &error.to_string(), true);
            Err(error)
        }
        Err(panic) => {
            show_failure(run, &panic.message, !panic.was_shown);
            panic.resume()
        }
    }
}

fn write_failure_log(folder: &Path, text: &str) -> io::Result<PathBuf> {
    let log = folder.join("failure.log");
    let system = super::system();
    std::fs::create_dir_all(folder)?;
    output::replace(&log, format!("{text}\n{system}\n").as_bytes())?;
    Ok(log)
}

fn show_failure(run: &Run, cause: &str, needs_showing: bool) {
    if run.is_headless {
        return;
    }
    let mut text = format!("{} has stopped.\n\n{cause}\n", run.name);
    if let Some(folder) = &run.data_folder
        && let Ok(log) = write_failure_log(folder, &text)
    {
        text += &format!("\nThis message is also in {}", log.display());
    }
    // A script passes flags, and must not be left waiting for a click.
    let was_double_clicked = std::env::args_os().len() == 1 && !io::stderr().is_terminal();
    if was_double_clicked && needs_showing {
        let message =
            native_dialog::DialogBuilder::message().set_level(native_dialog::MessageLevel::Error);
        // With no dialog either, there is no way left to tell.
        let _ = message.set_title(&run.name).set_text(text).alert().show();
    }
}
