//! Turns what keyboards, mice and gamepads report into actions.

use super::{Action, Button, Device, Event, Input};
use glam::Vec2;

/// A stick counts as a direction past the first tilt, until it is back within the second.
const STICK_ON: f32 = 0.5;
const STICK_OFF: f32 = 0.35;

/// A stick at rest wanders this far from its middle.
const DEAD_ZONE: f32 = 0.2;

/// Nothing within the dead zone, the tilt itself from twice as far, and a ramp between them.
fn past_dead_zone(tilt: Vec2) -> Vec2 {
    let length = tilt.length();
    if !length.is_finite() || length <= DEAD_ZONE {
        Vec2::ZERO
    } else if length < 2.0 * DEAD_ZONE {
        tilt / length * 2.0 * (length - DEAD_ZONE)
    } else {
        tilt
    }
}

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

struct Hold {
    button: Button,
    action: usize,
}

#[derive(Default)]
pub(crate) struct Devices {
    down: Vec<Button>,
    /// The button behind each action that is held. Rebinding must not leave an action stuck.
    holding: Vec<Hold>,
    focused: bool,
    /// Whether the window had focus and lost it. Gamepads go on reporting all the same.
    is_in_background: bool,
    sticks: [Vec2; 2],
}

impl Devices {
    pub fn handle(&mut self, event: DeviceEvent, input: &mut Input) {
        match event {
            DeviceEvent::Down(button)
                if self.is_in_background && button.device() == Device::Gamepad => {}
            DeviceEvent::LeftStick(_) | DeviceEvent::RightStick(_) if self.is_in_background => {}
            DeviceEvent::Down(button) => self.press(button, input),
            DeviceEvent::Up(button) => self.release(|down| down == button, input),
            DeviceEvent::Pointer(at) if at.is_finite() => {
                // Only the latest place counts.
                input.queue.pop_if(|last| matches!(last, Event::Pointer(_)));
                input.queue.push(Event::Pointer(at));
            }
            DeviceEvent::Wheel(lines) => input.queue.push(Event::Wheel(lines)),
            DeviceEvent::LeftStick(tilt) => self.tilt_left(past_dead_zone(tilt), input),
            DeviceEvent::RightStick(tilt) => self.tilt(1, past_dead_zone(tilt), input),
            DeviceEvent::Text(text) if input.listening => input.queue.push(Event::Text(text)),
            DeviceEvent::Pointer(_) | DeviceEvent::Text(_) => {}
            DeviceEvent::Focus(true) => {
                self.focused = true;
                self.is_in_background = false;
            }
            DeviceEvent::Focus(false) => {
                self.release(|_| true, input);
                self.center_sticks(input);
                // A new window can report this before it ever had focus.
                if self.focused {
                    self.focused = false;
                    self.is_in_background = true;
                    input.queue.push(Event::Interrupt);
                }
            }
            DeviceEvent::Unplugged => {
                self.release(|down| down.device() == Device::Gamepad, input);
                self.center_sticks(input);
                input.queue.push(Event::Interrupt);
            }
        }
    }

    fn holds(&self, action: usize) -> bool {
        self.holding.iter().any(|hold| hold.action == action)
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
        input.queue.push(Event::Key {
            button,
            is_down: true,
        });
        for (action, Action { buttons, .. }) in input.bindings.actions.iter().enumerate() {
            if buttons.contains(&button) {
                if !self.holds(action) {
                    input.queue.push(Event::Press(action));
                }
                self.holding.push(Hold { button, action });
            }
        }
    }

    fn release(&mut self, lifted: impl Fn(Button) -> bool, input: &mut Input) {
        for button in self.down.extract_if(.., |button| lifted(*button)) {
            input.queue.push(Event::Key {
                button,
                is_down: false,
            });
        }
        while let Some(index) = self.holding.iter().position(|hold| lifted(hold.button)) {
            let action = self.holding.remove(index).action;
            if !self.holds(action) {
                input.queue.push(Event::Release(action));
            }
        }
    }

    fn tilt(&mut self, stick: usize, tilt: Vec2, input: &mut Input) {
        if self.sticks[stick] != tilt {
            self.sticks[stick] = tilt;
            input.queue.push(Event::Stick(stick, tilt));
        }
    }

    fn center_sticks(&mut self, input: &mut Input) {
        self.tilt(0, Vec2::ZERO, input);
        self.tilt(1, Vec2::ZERO, input);
    }

    /// The left stick also presses directions.
    fn tilt_left(&mut self, tilt: Vec2, input: &mut Input) {
        self.tilt(0, tilt, input);
        let directions = [
            (Button::StickLeft, -tilt.x),
            (Button::StickRight, tilt.x),
            (Button::StickUp, -tilt.y),
            (Button::StickDown, tilt.y),
        ];
        for (button, amount) in directions {
            if amount > STICK_ON {
                self.press(button, input);
            } else if amount < STICK_OFF {
                self.release(|down| down == button, input);
            }
        }
    }
}
