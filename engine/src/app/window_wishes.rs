//! What a game asks of its window and its cursor. A run with no window takes no notice.

use super::Context;
use crate::draw::Sprite;
use glam::{UVec2, Vec2};
use std::fmt::Display;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct WindowWishes {
    pub title: Option<String>,
    pub icon: Option<Sprite>,
    /// Taken once it is granted, so that the player can resize it again.
    pub size: Option<UVec2>,
    pub hides_cursor: bool,
    pub grabs_cursor: bool,
    pub cursor: Option<CursorImage>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CursorImage {
    pub sprite: Sprite,
    pub hotspot: Vec2,
}

impl Context {
    /// Shows this on the window, or on the browser's tab. Saves stay where they are.
    pub fn set_title(&mut self, title: impl Display) {
        self.requests.window.title = Some(title.to_string());
    }

    /// Gives the window an icon, on Windows and X11.
    pub fn set_icon(&mut self, icon: Sprite) {
        self.requests.window.icon = Some(icon);
    }

    /// Asks for a window of this size, times the screen's scale. A browser keeps to its page.
    pub fn set_window_size(&mut self, width: u16, height: u16) {
        self.requests.window.size = Some(UVec2::new(width.into(), height.into()).max(UVec2::ONE));
    }

    /// Shows or hides the system's cursor over the window, as for a crosshair of your own.
    pub fn show_cursor(&mut self, shown: bool) {
        self.requests.window.hides_cursor = !shown;
    }

    /// Hides the cursor and keeps it in the window, for [`Input::mouse_motion`](crate::Input::mouse_motion)
    /// without end. Let it go in a pause. A browser grants it at the next click.
    pub fn grab_cursor(&mut self, grabbed: bool) {
        self.requests.window.grabs_cursor = grabbed;
    }

    /// Makes a sprite the system's cursor, as large as the game would draw it, up to 128 pixels.
    /// `hotspot` is the pixel that points. `None` brings the arrow back.
    pub fn set_cursor(&mut self, sprite: impl Into<Option<Sprite>>, hotspot: Vec2) {
        self.requests.window.cursor = sprite.into().map(|sprite| CursorImage { sprite, hotspot });
    }
}
