//! What both [`Widgets`](super::Widgets) and [`Menu`](super::Menu) are made of.

mod control;
mod control_view;
mod editor;
mod editor_view;
mod frames;
mod gesture;
mod sounds;
mod steering;

pub(super) use control::{Control, Intent, Kind, ValueRoom, slider_label};
pub(super) use control_view::ControlView;
pub(super) use editor::{Editor, Ending, Rules};
pub(super) use frames::rounded;
pub(super) use gesture::Gesture;
pub(super) use sounds::{Feedback, play};
pub(super) use steering::Steering;
