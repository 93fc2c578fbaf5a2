//! Linux, Windows and macOS.

use crate::error::{At, Error, Result};
use etcetera::BaseStrategy;
use std::{
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event_loop::EventLoop,
    window::{Window, WindowAttributes},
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
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join(game))
}

pub(crate) fn read_save(file: &Path) -> Result<Option<Vec<u8>>> {
    match read(file) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        read => read.map(Some).map_err(Error::new),
    }
}

pub(crate) fn write_save(file: &Path, text: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = atomic_write_file::AtomicWriteFile::open(file)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

pub(crate) fn write_state(file: &Path, json: &str) -> io::Result<()> {
    if file == Path::new("-") { io::stdout().write_all(json.as_bytes()) } else { std::fs::write(file, json) }
}

pub(crate) fn instance_for(window: &Arc<Window>) -> wgpu::InstanceDescriptor {
    wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone()))
}

pub(crate) fn place_window(attributes: WindowAttributes, size: PhysicalSize<u32>) -> WindowAttributes {
    attributes.with_inner_size(size)
}

pub(crate) fn run_event_loop(event_loop: EventLoop<()>, mut driver: impl ApplicationHandler + 'static) -> Result<()> {
    event_loop.run_app(&mut driver).at("the window system")
}

// `main` returns the error and the process ends, so there is no page to tell.
pub(crate) fn show_failure(_: &Error) {}

pub(crate) fn stopped(_: &Result<()>) {}

pub(crate) fn name_screen(_: &str) {}
