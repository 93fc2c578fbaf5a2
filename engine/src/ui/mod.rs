//! Widgets and menus that work by keyboard, mouse, gamepad and touch, a ready-made options screen, and transitions.

mod menu;
mod menu_draw;
mod options;
mod parts;
mod rows;
mod theme;
mod transition;
mod widgets;

pub use menu::Menu;
pub use options::OptionsScreen;
pub use rows::Ui;
pub use theme::Theme;
pub use transition::Transition;
pub use widgets::{Carried, Flow, Widget, WidgetUi, Widgets};

use crate::{
    base::messages::Messages,
    content::{Assets, settings::Settings},
    input::Input,
};

/// The parts of a game's context that menus use.
pub(crate) struct MenuContext<'c> {
    pub input: &'c mut Input,
    pub assets: &'c mut Assets,
    #[cfg(feature = "audio")]
    pub audio: &'c mut crate::audio::Audio,
    pub settings: &'c mut Settings,
    pub theme: &'c Theme,
    pub messages: &'c Messages,
}
