//! Menus that work by keyboard, mouse and gamepad, a ready-made options screen, and transitions.

mod menu;
mod menu_draw;
mod options;
mod transition;
mod widgets;

pub use menu::Menu;
pub use menu_draw::Theme;
pub use options::OptionsScreen;
pub use transition::Transition;
pub use widgets::Ui;
