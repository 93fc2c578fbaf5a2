//! Linux, Windows and macOS.

use super::output;
use crate::base::error::{Error, Result};
use etcetera::BaseStrategy;
use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::{Duration, Instant},
};

pub(crate) use pollster::{block_on as spawn, block_on as wait_for};

/// A Windows program that opens no console still prints to the one that it was started from.
pub(crate) fn start() {
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}

pub(crate) fn args() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

pub(crate) fn read(file: &Path) -> io::Result<Vec<u8>> {
    std::fs::read(file)
}

pub(crate) fn data_folder(game: &str) -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.data_dir().join(game))
}

pub(crate) fn read_save(file: &Path) -> Result<Option<Vec<u8>>> {
    match read(file) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Ok(None),
            _ => Err(Error::new(error)),
        },
    }
}

pub(crate) fn write_save(file: &Path, text: &str) -> io::Result<()> {
    output::replace(file, text.as_bytes())
}

pub(crate) fn rename_save(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// Keeps other copies of the game from writing saves until what it gives is dropped.
pub(crate) fn lock_saves(folder: &Path) -> io::Result<File> {
    const PATIENCE: Duration = Duration::from_secs(2);
    const RETRY_EVERY: Duration = Duration::from_millis(1);
    std::fs::create_dir_all(folder)?;
    // Windows can't lock a folder.
    let lock = if cfg!(windows) {
        File::create(folder.join(".lock"))?
    } else {
        File::open(folder)?
    };
    let start = Instant::now();
    // Any other error means that the file system has no locks, and then saving goes on without.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if start.elapsed() > PATIENCE {
            return Err(io::Error::other("another copy of the game is saving"));
        }
        std::thread::sleep(RETRY_EVERY);
    }
    Ok(lock)
}

/// Removes what a run that was killed in the middle of this save left behind.
pub(crate) fn clear_draft(file: &Path) {
    let draft = output::draft_of(file);
    if draft.exists()
        && let Some(folder) = file.parent()
        && let Ok(_lock) = lock_saves(folder)
    {
        // One that stays does no harm.
        let _ = std::fs::remove_file(draft);
    }
}

/// Why saves won't last, if they won't.
pub(crate) fn storage_warning() -> Option<&'static str> {
    None
}

pub(crate) fn write_state(file: &Path, json: &str) -> io::Result<()> {
    if file == Path::new("-") {
        io::stdout().write_all(json.as_bytes())
    } else {
        output::replace(file, json.as_bytes())
    }
}

/// Work that is done on a thread of its own, or else at once.
pub(crate) enum Task<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Task<T> {
    pub fn start(in_background: bool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        if in_background {
            Self::Running(std::thread::spawn(work))
        } else {
            Self::Done(work())
        }
    }

    pub fn is_done(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    pub fn wait(self) -> T {
        match self {
            Self::Running(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Self::Done(outcome) => outcome,
        }
    }
}

/// False only where there is surely no GPU, which saves loading every driver to look for one.
pub(crate) fn may_have_gpu() -> bool {
    let devices = [
        "/dev/dri",
        "/dev/nvidiactl",
        "/dev/dxg",
        "/dev/mali0",
        "/dev/kgsl-3d0",
    ];
    !cfg!(target_os = "linux") || devices.iter().any(|device| Path::new(device).exists())
}

// The next five matter only in a browser.

pub(crate) fn is_context_lost() -> bool {
    false
}

pub(crate) fn context_losses() -> u32 {
    0
}

pub(crate) fn has_been_pressed() -> bool {
    true
}

pub(crate) fn can_fill_screen() -> bool {
    true
}

pub(crate) fn show_text_field(_: Option<crate::base::geometry::Rect>, _selection: &str) {}

pub(crate) fn take_from_page(_name: &str) -> Option<String> {
    None
}

/// False, since here a file is simply written.
pub(crate) fn download(_name: &str, _: &[u8]) -> bool {
    false
}

pub(crate) fn download_zip(_name: &str, _files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Here a panic is caught, and its replay written then.
pub(crate) fn offer_at_failure(_: impl Fn() -> Option<String> + 'static) {}

pub(crate) fn claim_keys(_tab: bool, _control: bool) {}

pub(crate) fn sleep_until(time: Instant) {
    std::thread::sleep(time.saturating_duration_since(Instant::now()));
}

// `main` returns the error and the process ends, so there is no page to tell.
pub(crate) fn stopped(_: &Result<()>) {}

pub(crate) fn name_screen(_: &str) {}

pub(crate) fn name_page(_: &str) {}
