//! Gamepads, on gilrs. Every pad drives the same actions.

use crate::input::{Button, DeviceEvent};
use gilrs::{Axis, Button as Pad, EventType, Gilrs};
use glam::Vec2;

/// Without a gamepad service, there are simply no pads.
pub(crate) struct Gamepads(Option<Gilrs>);

fn button(pad: Pad) -> Option<Button> {
    Some(match pad {
        Pad::South => Button::PadSouth,
        Pad::East => Button::PadEast,
        Pad::West => Button::PadWest,
        Pad::North => Button::PadNorth,
        Pad::LeftTrigger => Button::PadLeftBumper,
        Pad::RightTrigger => Button::PadRightBumper,
        Pad::LeftTrigger2 => Button::PadLeftTrigger,
        Pad::RightTrigger2 => Button::PadRightTrigger,
        Pad::Select => Button::PadSelect,
        Pad::Start => Button::PadStart,
        Pad::DPadLeft => Button::PadLeft,
        Pad::DPadRight => Button::PadRight,
        Pad::DPadUp => Button::PadUp,
        Pad::DPadDown => Button::PadDown,
        _ => return None,
    })
}

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self, mut send: impl FnMut(DeviceEvent)) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(event) = gilrs.next_event() {
            let pad = gilrs.gamepad(event.id);
            let tilt = |x, y| Vec2::new(pad.value(x), -pad.value(y));
            let translated = match event.event {
                EventType::ButtonPressed(pressed, _) => button(pressed).map(DeviceEvent::Down),
                EventType::ButtonReleased(released, _) => button(released).map(DeviceEvent::Up),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    Some(DeviceEvent::LeftStick(tilt(Axis::LeftStickX, Axis::LeftStickY)))
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    Some(DeviceEvent::RightStick(tilt(Axis::RightStickX, Axis::RightStickY)))
                }
                EventType::Disconnected => Some(DeviceEvent::Unplugged),
                _ => None,
            };
            translated.into_iter().for_each(&mut send);
        }
    }
}
