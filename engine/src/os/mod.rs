//! The few things that differ between the desktop and a browser. `desktop` and `web` have the same items.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod desktop_run;
pub(crate) mod files;
pub(crate) mod output;
mod panics;
pub(crate) mod watcher;
#[cfg(target_arch = "wasm32")]
mod web;

pub(crate) use panics::{Panic, Told, catch_panic};
#[cfg(target_arch = "wasm32")]
pub(crate) use web::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {desktop::*, desktop_run::*};

/// The platform and the engine's version, for the report of a failure.
pub(crate) fn system() -> String {
    use std::env::consts::{ARCH, OS};
    format!("{OS} {ARCH}, shortfuse {}", env!("CARGO_PKG_VERSION"))
}

/// What the report of a failure needs to know of a run.
#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "the page shows the failure")
)]
pub(crate) struct Run {
    pub name: String,
    pub is_headless: bool,
    pub data_folder: Option<std::path::PathBuf>,
}
