//! Turns what keyboards, mice and gamepads report into actions.

use super::{Action, Button, Event, Input};
use glam::Vec2;

/// A stick counts as a direction past the first tilt, until it is back within the second.
const STICK_ON_OFF: (f32, f32) = (0.5, 0.35);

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
    /// The wheel turned by this many lines.
    Wheel(f32),
    /// The left stick tilted, y down.
    LeftStick(Vec2),
    /// The right stick tilted, y down.
    RightStick(Vec2),
    /// Text was typed.
    Text(String),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// A gamepad was unplugged.
    Unplugged,
}

#[derive(Default)]
pub(crate) struct Devices {
    down: Vec<Button>,
    /// The button behind each action that is held. Rebinding must not leave an action stuck.
    holding: Vec<(Button, usize)>,
    focused: bool,
}

impl Devices {
    pub fn handle(&mut self, event: DeviceEvent, input: &mut Input) {
        match event {
            DeviceEvent::Down(button) => self.press(button, input),
            DeviceEvent::Up(button) => self.release(|down| down == button, input),
            DeviceEvent::Pointer(at) if at.is_finite() => {
                input.queue.pop_if(|last| matches!(last, Event::Pointer(_)));
                input.queue.push(Event::Pointer(at));
            }
            DeviceEvent::Wheel(lines) => input.queue.push(Event::Wheel(lines)),
            DeviceEvent::LeftStick(tilt) => self.tilt(tilt, input),
            DeviceEvent::RightStick(tilt) => input.queue.push(Event::Stick(1, tilt)),
            DeviceEvent::Text(text) if input.listening => input.queue.push(Event::Text(text)),
            DeviceEvent::Pointer(_) | DeviceEvent::Text(_) => {}
            DeviceEvent::Focus(true) => self.focused = true,
            DeviceEvent::Focus(false) => {
                self.release(|_| true, input);
                // A new window can report this before it ever had focus.
                if std::mem::take(&mut self.focused) {
                    input.queue.push(Event::Interrupt);
                }
            }
            DeviceEvent::Unplugged => {
                self.release(|down| down.device() == super::Device::Gamepad, input);
                input.queue.extend([Event::Stick(0, Vec2::ZERO), Event::Stick(1, Vec2::ZERO), Event::Interrupt]);
            }
        }
    }

    fn holds(&self, action: usize) -> bool {
        self.holding.iter().any(|&(_, held)| held == action)
    }

    fn press(&mut self, button: Button, input: &mut Input) {
        if self.down.contains(&button) {
            return;
        }
        self.down.push(button);
        input.device = button.device();
        if input.listening {
            input.queue.push(Event::Button(button));
            return;
        }
        for (action, Action { buttons, .. }) in input.bindings.actions.iter().enumerate() {
            if buttons.contains(&button) {
                if !self.holds(action) {
                    input.queue.push(Event::Press(action));
                }
                self.holding.push((button, action));
            }
        }
    }

    fn release(&mut self, lifted: impl Fn(Button) -> bool, input: &mut Input) {
        self.down.retain(|&button| !lifted(button));
        while let Some(index) = self.holding.iter().position(|&(button, _)| lifted(button)) {
            let (_, action) = self.holding.remove(index);
            if !self.holds(action) {
                input.queue.push(Event::Release(action));
            }
        }
    }

    fn tilt(&mut self, tilt: Vec2, input: &mut Input) {
        input.queue.push(Event::Stick(0, tilt));
        let directions = [
            (Button::StickLeft, -tilt.x),
            (Button::StickRight, tilt.x),
            (Button::StickUp, -tilt.y),
            (Button::StickDown, tilt.y),
        ];
        for (button, amount) in directions {
            if amount > STICK_ON_OFF.0 {
                self.press(button, input);
            } else if amount < STICK_ON_OFF.1 {
                self.release(|down| down == button, input);
            }
        }
    }
}
