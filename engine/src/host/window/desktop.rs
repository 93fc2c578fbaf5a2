//! What a window needs on Linux, Windows and macOS. `web` has the same items.

use crate::base::error::{At, Result};
use winit::{
    application::ApplicationHandler,
    dpi::Size,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowAttributes},
};

/// Finds out what winit has no event for.
#[derive(Default)]
pub(super) struct WindowProbe {
    #[cfg(target_os = "linux")]
    x11: std::cell::OnceCell<Option<x11rb::rust_connection::RustConnection>>,
}

impl WindowProbe {
    /// Whether the window is minimised, or on another desktop.
    #[cfg(target_os = "linux")]
    pub fn is_put_away(&self, window: &Window) -> bool {
        use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
        use x11rb::protocol::xproto::{ConnectionExt, MapState};
        let Ok(RawWindowHandle::Xlib(handle)) =
            window.window_handle().map(|handle| handle.as_raw())
        else {
            return false;
        };
        let Some(x11) = self.x11.get_or_init(|| Some(x11rb::connect(None).ok()?.0)) else {
            return false;
        };
        let attributes = x11
            .get_window_attributes(handle.window as u32)
            .ok()
            .and_then(|asked| asked.reply().ok());
        attributes.is_some_and(|attributes| attributes.map_state != MapState::VIEWABLE)
    }

    /// Whether the window is minimised.
    #[cfg(not(target_os = "linux"))]
    pub fn is_put_away(&self, window: &Window) -> bool {
        window.is_minimized() == Some(true)
    }
}

pub(super) fn place_window(attributes: WindowAttributes, size: Size) -> WindowAttributes {
    attributes.with_inner_size(size)
}

pub(super) fn run_event_loop(
    event_loop: EventLoop<()>,
    mut driver: impl ApplicationHandler + 'static,
) -> Result<()> {
    event_loop.run_app(&mut driver).at("the window system")
}

/// X11 sends each motion twice to a window that has grabbed the mouse.
#[cfg(target_os = "linux")]
pub(super) fn doubles_motion(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::x11::ActiveEventLoopExtX11::is_x11(event_loop)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn doubles_motion(_: &ActiveEventLoop) -> bool {
    false
}

/// Opened at its first use, and kept, since on X11 what is copied lasts only as long as it does.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 = arboard::Clipboard::new().ok();
        }
        self.0.as_mut()
    }

    pub fn read(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    /// False if it can't.
    pub fn write(&mut self, text: &str) -> bool {
        self.open()
            .is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}
