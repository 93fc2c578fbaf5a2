//! What a tick takes in, and a tape holds.

use super::{Button, Edit};
use glam::Vec2;

/// Whose controls: a player's, or those of the devices that no player has.
pub(crate) type Seat = Option<usize>;

/// One thing that happened. The keyboard, a replay and a test all reach a game through these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Control(Seat, Control),
    /// A key or button itself, whatever it is bound to.
    Key {
        button: Button,
        is_down: bool,
    },
    Pointer(Vec2),
    /// The window's size, in a game with no logical resolution.
    Screen(Vec2),
    Motion(Vec2),
    Wheel(f32),
    Finger(u64, Vec2),
    Lift(u64),
    Text(String),
    Edit(Edit),
    Compose(String),
    Button(Button),
    Interrupt,
    /// Seconds into the music, by the sound device.
    Music(f32),
}

/// What happened to one seat's controls. Of two sticks or triggers, 0 is the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Press(usize),
    Release(usize),
    Stick(usize, Vec2),
    Trigger(usize, f32),
    Join,
    Unplug,
    Reconnect,
}
