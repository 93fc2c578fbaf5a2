//! What a game is, and how it is started.

mod context;
mod debug_keys;
pub(crate) mod flags;
pub(crate) mod keepsakes;
mod kits;
mod moment;
mod notices;
mod runner;
mod screen;
mod settings_keeper;
pub(crate) mod setup;
mod snapshots;
#[cfg(feature = "audio")]
mod sound;
mod touch_view;
mod travel;
mod window_wishes;

pub use context::Context;
pub use debug_keys::DebugKeys;
pub(crate) use runner::{Load, Runner};
pub use screen::Scaling;
pub(crate) use screen::overlay_scale;
pub(crate) use window_wishes::{CursorImage, WindowWishes};

use crate::{
    base::error::Result,
    draw::Canvas,
    input::{Bindings, Button, Seating},
    os::{self, files::Embedded},
};
use flags::{Flags, GameFlag};
use glam::UVec2;
use screen::Sharpness;
use serde_json::Value;
use std::ffi::OsString;

/// A game: your own struct, updated 60 times a second and drawn as often as the monitor likes.
pub trait Game: 'static {
    /// Advances by one tick. For runs to repeat, read no clock here and iterate no `HashMap`.
    fn update(&mut self, ctx: &mut Context);

    /// Draws one frame.
    fn draw(&self, canvas: &mut Canvas);

    /// The state as a JSON object, for `--state`, for tests and for the hashes in a recording.
    /// The engine adds `tick`.
    fn state(&self) -> Value {
        Value::Null
    }

    /// Called when a map, or a file read with [`Assets::bytes`](crate::Assets::bytes), was saved.
    /// Give true if you have dealt with that; by default the game is loaded anew.
    fn reload(&mut self, _ctx: &mut Context) -> Result<bool> {
        Ok(false)
    }

    /// A copy of the game, which lets the timeline seek at once and not from the start. For a game
    /// that is `Clone`, and whose clones share nothing that changes, give `Some(self.clone())`.
    fn snapshot(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Called after each frame is handed to the screen, for benchmarks.
    fn presented(&mut self) {}
}

/// The empty game, for tests that need only a [`Context`].
impl Game for () {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

/// Describes a game and starts it. A title is all that it needs.
///
/// ```no_run
/// use shortfuse::prelude::*;
///
/// struct Hello { at: Vec2 }
///
/// impl Game for Hello {
///     fn update(&mut self, ctx: &mut Context) {
///         self.at += ctx.input.arrows() * 120.0 * ctx.dt;
///     }
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.circle(self.at, 8.0, Color::WHITE);
///     }
/// }
///
/// fn main() -> Result<()> {
///     App::new("Hello").resolution(320, 180).run(|ctx| Ok(Hello { at: ctx.screen / 2.0 }))
/// }
/// ```
#[derive(Clone)]
#[must_use = "an App does nothing until it is run"]
pub struct App {
    pub(crate) title: String,
    version: &'static str,
    pub(crate) resolution: Option<UVec2>,
    scaling: Scaling,
    sharpness: Sharpness,
    pub(crate) window: Option<UVec2>,
    embedded: Option<Embedded>,
    pub(crate) bindings: Bindings,
    labels: Vec<(&'static str, String)>,
    seating: Seating,
    flags: Vec<GameFlag>,
    pub(crate) is_uncapped: bool,
    pub(crate) debug_keys: DebugKeys,
    pub(crate) timeline: Option<bool>,
    pub(crate) args: Option<Vec<OsString>>,
    pub(crate) stop_signal: os::StopSignal,
}

impl App {
    /// A game with this title, which also names its folder of saves.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            version: "",
            resolution: None,
            scaling: Scaling::default(),
            sharpness: Sharpness::default(),
            window: None,
            embedded: None,
            bindings: Bindings::default(),
            labels: Vec::new(),
            seating: Seating::default(),
            flags: Vec::new(),
            is_uncapped: false,
            debug_keys: DebugKeys::DEFAULT,
            timeline: None,
            args: None,
            stop_signal: Default::default(),
        }
    }

    /// The game's version, which recordings and profiles note.
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Draws at this logical size, enlarged crisply to fit the window, with black bars.
    /// Without one, the game draws in the window's pixels, as large as they are at a screen scale of 1.
    pub fn resolution(self, width: u16, height: u16) -> Self {
        Self {
            resolution: Some(UVec2::new(width.into(), height.into()).max(UVec2::ONE)),
            ..self
        }
    }

    /// How that resolution is brought to the window's size.
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// For hand-drawn and vector art: pictures are filtered and have mipmaps, nothing snaps to
    /// pixels, and everything is drawn in the window's own, whatever the resolution.
    pub fn smooth(self) -> Self {
        Self {
            sharpness: Sharpness::Smooth,
            ..self
        }
    }

    /// For pixel art that scrolls and moves smoothly: it stays crisp, but can lie on any of the
    /// window's pixels, and not only on the resolution's.
    pub fn subpixel(self) -> Self {
        Self {
            sharpness: Sharpness::Subpixels,
            ..self
        }
    }

    /// The window's size at first, times the screen's scale. The default is 1280x720, or a whole multiple of the resolution.
    pub fn window(self, width: u16, height: u16) -> Self {
        Self {
            window: Some(UVec2::new(width.into(), height.into()).max(UVec2::ONE)),
            ..self
        }
    }

    /// The game's files, from [`embed_assets!`](crate::embed_assets). Without this they are read
    /// from the folder `assets`.
    pub fn assets(self, embedded: Embedded) -> Self {
        Self {
            embedded: Some(embedded),
            ..self
        }
    }

    /// Declares an action with its default buttons.
    pub fn action(mut self, name: &'static str, buttons: &[Button]) -> Self {
        self.bindings.declare(name, buttons, false);
        self
    }

    /// Declares an action that players can't rebind and aren't shown, as for debug keys.
    pub fn fixed_action(mut self, name: &'static str, buttons: &[Button]) -> Self {
        self.bindings.declare(name, buttons, true);
        self
    }

    /// Says that these actions are used at the same time, as those of one mode are. Call it for
    /// each mode, and a player can give actions of different modes the same button.
    ///
    /// An action that is in no set is taken to be used with all others.
    pub fn action_set(mut self, actions: &[&'static str]) -> Self {
        self.bindings.sets.push(actions.to_vec());
        self
    }

    /// Changes the keys of the engine's tools, or turns them off.
    pub fn debug_keys(mut self, keys: DebugKeys) -> Self {
        self.debug_keys = keys;
        self
    }

    /// Whether the timeline can be opened. By default it can in debug builds and under `--replay`.
    pub fn timeline(mut self, is_there: bool) -> Self {
        self.timeline = Some(is_there);
        self
    }

    /// What players see an action called, in the options and on a touch screen.
    pub fn label(mut self, action: &'static str, label: &str) -> Self {
        self.labels.push((action, label.to_owned()));
        self
    }

    /// Makes room for up to eight [players](crate::Input::player), each with a gamepad, the keyboard
    /// or a [part of it](Self::keyboard_part).
    pub fn players(mut self, count: usize) -> Self {
        self.seating.players = count;
        self
    }

    /// Sets some keys apart for one player, each with its action. Call it for each player that
    /// the keyboard is to have room for.
    pub fn keyboard_part(mut self, keys: &[(&'static str, Button)]) -> Self {
        self.seating.keyboard_parts.push(keys.to_vec());
        self
    }

    /// Adds `--name VALUE` to the command line. [`Context::flag`] reads it, and replays keep it.
    pub fn flag(mut self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        self.flags.push(GameFlag { name, value, help });
        self
    }

    /// Runs one tick a frame with vsync off, as fast as it goes, for benchmarks.
    pub fn uncapped(self) -> Self {
        Self {
            is_uncapped: true,
            ..self
        }
    }

    /// Takes these as the command line, in place of the process's.
    pub fn args(self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            args: Some(args.into_iter().map(Into::into).collect()),
            ..self
        }
    }

    pub(crate) fn parse_flags(&self) -> Result<Flags> {
        Flags::parse(self.args.clone().unwrap_or_default(), &self.flags)
    }

    pub(crate) fn help(&self) -> String {
        flags::help(&self.name(), &self.flags, &self.debug_keys)
    }

    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.title, self.version)
            .trim_end()
            .to_owned()
    }

    /// The window's size on a monitor with this much room.
    pub(crate) fn window_size(&self, room: UVec2) -> UVec2 {
        let multiple = self
            .resolution
            .map(|logical| match (room / logical).min_element() {
                // Smooth art loses nothing in a smaller window.
                0 if self.sharpness == Sharpness::Smooth => {
                    self.screen_in(room, 1.0).place.size().as_uvec2()
                }
                times => logical * times.max(1),
            });
        self.window.or(multiple).unwrap_or(Self::USUAL_WINDOW)
    }

    pub(crate) const USUAL_WINDOW: UVec2 = UVec2::new(1280, 720);
}
