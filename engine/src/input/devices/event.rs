//! What devices report.

use crate::input::{Button, Edit};
use glam::Vec2;

/// Something that a device reports. Tests can send these through
/// [`Harness::send`](crate::Harness::send).
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceEvent {
    /// A button went down.
    Down(Button),
    /// A button came up.
    Up(Button),
    /// The mouse moved here, in the game's screen pixels.
    Pointer(Vec2),
    /// The mouse moved this far while it was grabbed, in the game's screen pixels.
    MouseMotion(Vec2),
    /// The wheel turned by this many lines.
    Wheel(f32),
    /// The left stick tilted, y down.
    LeftStick(Vec2),
    /// The right stick tilted, y down.
    RightStick(Vec2),
    /// The left trigger is pulled this far, from 0 to 1.
    LeftTrigger(f32),
    /// The right trigger is pulled this far.
    RightTrigger(f32),
    /// A finger landed or moved here, in the game's screen pixels. Any number tells it from others.
    Touch(u64, Vec2),
    /// That finger lifted.
    Lift(u64),
    /// Text was typed.
    Text(String),
    /// An editing key was pressed in a text field.
    Edit(Edit),
    /// An input method shows this in a text field, until it is replaced or typed. Empty ends it.
    Compose(String),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// A gamepad was unplugged.
    Unplugged,
    /// A gamepad was plugged in.
    Plugged,
}
