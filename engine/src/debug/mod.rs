//! Shows and writes what the profiler collects.

mod capture;
mod graph;
mod overlay;
mod report;
mod summary;

pub(crate) use capture::{Capture, Setup};
pub(crate) use overlay::Overlay;
