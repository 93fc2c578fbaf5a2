//! What a window needs in a browser. `desktop` has the same items.

use crate::base::error::Result;
use winit::{
    application::ApplicationHandler,
    dpi::Size,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowAttributes},
};

/// A hidden tab is reported as an event, so there is nothing to find out.
#[derive(Default)]
pub(super) struct WindowProbe(());

impl WindowProbe {
    pub fn is_put_away(&self, _: &Window) -> bool {
        false
    }
}

/// The page's style sheet sizes the canvas.
pub(super) fn place_window(attributes: WindowAttributes, _: Size) -> WindowAttributes {
    attributes.with_append(true)
}

pub(super) fn run_event_loop(
    event_loop: EventLoop<()>,
    driver: impl ApplicationHandler + 'static,
) -> Result<()> {
    event_loop.spawn_app(driver);
    Ok(())
}

pub(super) fn doubles_motion(_: &ActiveEventLoop) -> bool {
    false
}

/// The page copies and pastes by itself.
#[derive(Default)]
pub(super) struct Clipboard(());

impl Clipboard {
    pub fn read(&mut self) -> Option<String> {
        None
    }

    pub fn write(&mut self, _: &str) -> bool {
        false
    }
}
