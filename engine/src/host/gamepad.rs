//! Gamepads, on gilrs. Every pad drives the same actions.

use crate::input::{Button, DeviceEvent};
use gilrs::{
    Axis, Button as Pad, EventType, Filter, Gilrs, GilrsBuilder,
    ev::filter::{Jitter, axis_dpad_to_button},
};
use glam::Vec2;
use std::collections::BTreeMap;

/// A trigger is pressed past this share of its way, until it is back within the second.
const TRIGGER_DOWN: f32 = 0.3;
const TRIGGER_UP: f32 = 0.2;

pub(crate) struct Gamepads {
    /// Without a gamepad service, there are simply no pads.
    gilrs: Option<Gilrs>,
    pads: Pads,
}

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
        // Its own dead zone is whatever the driver reports, which on Linux is often none.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .set_axis_to_btn(TRIGGER_DOWN, TRIGGER_UP);
        Self {
            gilrs: builder.build().ok(),
            pads: Pads::default(),
        }
    }

    pub fn poll(&mut self, mut send: impl FnMut(DeviceEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs
            .next_event()
            .filter_ev(&axis_dpad_to_button, gilrs)
            .filter_ev(&Jitter::new(), gilrs)
        {
            gilrs.update(&event);
            let pad = gilrs.gamepad(event.id);
            let tilt = |x, y| Vec2::new(pad.value(x), -pad.value(y));
            let translated = match event.event {
                EventType::ButtonPressed(pressed, _) => button(pressed).map(DeviceEvent::Down),
                EventType::ButtonReleased(released, _) => button(released).map(DeviceEvent::Up),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => Some(
                    DeviceEvent::LeftStick(tilt(Axis::LeftStickX, Axis::LeftStickY)),
                ),
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => Some(
                    DeviceEvent::RightStick(tilt(Axis::RightStickX, Axis::RightStickY)),
                ),
                EventType::Disconnected => Some(DeviceEvent::Unplugged),
                _ => None,
            };
            if let Some(translated) = translated
                && let Some(combined) = self.pads.combine(event.id.into(), translated)
            {
                send(combined);
            }
        }
    }
}

#[derive(Default)]
struct PadState {
    left_stick: Vec2,
    right_stick: Vec2,
    down: Vec<Button>,
}

/// Makes one pad of several, so that none undoes what another holds.
#[derive(Default)]
struct Pads(BTreeMap<usize, PadState>);

impl Pads {
    /// What one pad's event means for all of them together.
    fn combine(&mut self, id: usize, event: DeviceEvent) -> Option<DeviceEvent> {
        let pad = self.0.entry(id).or_default();
        match event {
            DeviceEvent::Down(button) => pad.down.push(button),
            DeviceEvent::Up(button) => {
                pad.down.retain(|down| *down != button);
                if self.0.values().any(|other| other.down.contains(&button)) {
                    return None;
                }
            }
            DeviceEvent::LeftStick(tilt) => {
                pad.left_stick = tilt;
                return Some(DeviceEvent::LeftStick(self.furthest(|pad| pad.left_stick)));
            }
            DeviceEvent::RightStick(tilt) => {
                pad.right_stick = tilt;
                return Some(DeviceEvent::RightStick(
                    self.furthest(|pad| pad.right_stick),
                ));
            }
            DeviceEvent::Unplugged => self.0.clear(),
            _ => {}
        }
        Some(event)
    }

    fn furthest(&self, stick: fn(&PadState) -> Vec2) -> Vec2 {
        self.0
            .values()
            .map(stick)
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use DeviceEvent::{Down, LeftStick, Up};

    #[test]
    fn an_idle_pad_releases_nothing_that_another_holds() {
        let mut pads = Pads::default();
        pads.combine(0, LeftStick(Vec2::X));
        assert_eq!(
            pads.combine(1, LeftStick(Vec2::splat(0.03))),
            Some(LeftStick(Vec2::X))
        );
        assert_eq!(
            pads.combine(0, LeftStick(Vec2::ZERO)),
            Some(LeftStick(Vec2::splat(0.03)))
        );
        pads.combine(0, Down(Button::PadSouth));
        pads.combine(1, Down(Button::PadSouth));
        assert_eq!(pads.combine(1, Up(Button::PadSouth)), None);
        assert_eq!(
            pads.combine(0, Up(Button::PadSouth)),
            Some(Up(Button::PadSouth))
        );
    }
}
