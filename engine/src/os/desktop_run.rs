//! How a run ends on the desktop: by a signal, or by a failure that a player with no console must see.

use super::{Run, output};
use crate::base::error::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    io::IsTerminal,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::Duration,
};

/// A game that hasn't begun to end this long after a signal is stuck, and is ended by force.
const GRACE: Duration = Duration::from_secs(5);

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
        let (watched, is_over) = (stop.clone(), is_over.clone());
        std::thread::spawn(move || {
            while !watched.is_asked() && !is_over.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(250));
            }
            std::thread::sleep(GRACE);
            if !watched.is_heeded.load(Ordering::Relaxed) && !is_over.load(Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        stop
    }
}

/// Runs a game, and sees to it that the player learns of an error or a panic.
pub(crate) fn supervise(run: &Run, play: impl FnOnce(StopSignal) -> Result<()>) -> Result<()> {
    let (sender, panics) = mpsc::channel();
    let (usual_hook, game_thread) = (panic::take_hook(), std::thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == game_thread {
            let _ = sender.send(panic.to_string());
        }
        usual_hook(panic);
    }));
    let is_over = Arc::new(AtomicBool::new(false));
    let stop = StopSignal::listen(&is_over);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| play(stop)));
    is_over.store(true, Ordering::Relaxed);
    match outcome {
        Ok(outcome) => outcome.inspect_err(|error| show_failure(run, &error.to_string())),
        Err(panic) => {
            show_failure(run, &panics.try_iter().last().unwrap_or_default());
            panic::resume_unwind(panic)
        }
    }
}

fn show_failure(run: &Run, cause: &str) {
    if run.is_headless {
        return;
    }
    let mut text = format!("{} has stopped.\n\n{cause}\n", run.name);
    if let Some(folder) = &run.data_folder {
        let log = folder.join("failure.log");
        let system = format!(
            "{} {}, shortfuse {}",
            std::env::consts::OS,
            std::env::consts::ARCH,
            env!("CARGO_PKG_VERSION")
        );
        let written = std::fs::create_dir_all(folder)
            .and_then(|()| output::replace(&log, format!("{text}\n{system}\n").as_bytes()));
        if written.is_ok() {
            text += &format!("\nThis message is also in {}", log.display());
        }
    }
    // A script passes flags, and must not be left waiting for a click.
    let was_double_clicked = std::env::args_os().len() == 1 && !std::io::stderr().is_terminal();
    if was_double_clicked {
        let message =
            native_dialog::DialogBuilder::message().set_level(native_dialog::MessageLevel::Error);
        let _ = message.set_title(&run.name).set_text(text).alert().show();
    }
}
