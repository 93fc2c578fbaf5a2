//! The tools: the profiler's views, the timeline, the crash screen, the monkey and the check that runs repeat.

pub(crate) mod capture;
pub(crate) mod crash_screen;
mod graph;
pub(crate) mod monkey;
mod overlay;
mod timeline;
pub(crate) mod verify;
mod views;

pub(crate) use overlay::Overlay;
pub(crate) use timeline::{Bookmark, Timeline};
pub(crate) use views::View;
