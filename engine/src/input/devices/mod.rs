//! Turns what keyboards, mice and gamepads report into actions.

mod analog;
mod event;
mod touch;

pub use event::DeviceEvent;

use super::{Button, Control, Device, Event, Input, MAX_PLAYERS, Seat, Source, controls::Analog};

#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Button(Button),
    /// On a button of the touch controls.
    Finger(u64),
}

/// What is down on one device.
#[derive(Clone, Copy, PartialEq)]
struct Cause {
    source: Source,
    trigger: Trigger,
}

impl Cause {
    const fn button(source: Source, button: Button) -> Self {
        Self {
            source,
            trigger: Trigger::Button(button),
        }
    }
}

struct Hold {
    cause: Cause,
    seat: Seat,
    action: usize,
}

#[derive(Default)]
pub(crate) struct Devices {
    down: Vec<Cause>,
    /// The button behind each action that is held. Rebinding must not leave an action stuck.
    holding: Vec<Hold>,
    focused: bool,
    /// Whether the window had focus and lost it. Gamepads go on reporting all the same.
    is_in_background: bool,
    analogs: Vec<(Source, Analog)>,
    touches: touch::Touches,
    /// What each seat was last told.
    reported: [Analog; MAX_PLAYERS + 1],
}

impl Devices {
    /// `pad` says which gamepad it is from, if it is from one.
    pub fn handle(&mut self, pad: usize, event: DeviceEvent, input: &mut Input) {
        // The game may have removed a player since the last event.
        self.holding.retain(|hold| {
            hold.seat.is_none() || hold.seat == input.players.seat_of(hold.cause.source)
        });
        self.report_analogs(input);
        self.translate(Source::Pad(pad), event, input);
        self.report_analogs(input);
    }

    /// Forgets what is down, after a time in which it was told nothing.
    pub fn forget(&mut self) {
        self.touches.forget();
        self.down.clear();
        self.holding.clear();
        self.analogs.clear();
        self.reported = Default::default();
        self.is_in_background = false;
    }

    fn translate(&mut self, pad: Source, event: DeviceEvent, input: &mut Input) {
        use DeviceEvent::*;
        match event {
            Down(button) if self.is_in_background && button.device() == Device::Gamepad => {}
            LeftStick(_) | RightStick(_) | LeftTrigger(_) | RightTrigger(_)
                if self.is_in_background => {}
            Down(button) if button.device() == Device::Gamepad => {
                self.press(Cause::button(pad, button), input);
            }
            Down(button) => {
                let source = input
                    .players
                    .part_with(button)
                    .map_or(Source::Keyboard, Source::KeyboardPart);
                self.press(Cause::button(source, button), input);
            }
            Up(button) if button.device() == Device::Gamepad => {
                self.lift(Cause::button(pad, button), input);
            }
            Up(button) => self.release(
                |cause| cause.source != Source::Touch && cause.trigger == Trigger::Button(button),
                input,
            ),
            Pointer(at) if at.is_finite() => {
                // Only the latest place counts.
                input.queue.pop_if(|last| matches!(last, Event::Pointer(_)));
                input.queue.push(Event::Pointer(at));
            }
            MouseMotion(by) if by.is_finite() => match input.queue.last_mut() {
                Some(Event::Motion(so_far)) => *so_far += by,
                _ => input.queue.push(Event::Motion(by)),
            },
            Wheel(lines) => input.queue.push(Event::Wheel(lines)),
            LeftStick(tilt) => self.tilt(pad, 0, tilt, input),
            RightStick(tilt) => self.tilt(pad, 1, tilt, input),
            LeftTrigger(pull) => self.pull(pad, 0, pull, input),
            RightTrigger(pull) => self.pull(pad, 1, pull, input),
            Text(text) if input.listening => input.queue.push(Event::Text(text)),
            Edit(edit) if input.typing.field.is_some() => input.queue.push(Event::Edit(edit)),
            Compose(text) if input.typing.field.is_some() => input.queue.push(Event::Compose(text)),
            Touch(finger, at) if at.is_finite() => self.touch(finger, at, input),
            Lift(finger) => self.lift_finger(finger, input),
            Pointer(_) | MouseMotion(_) | Text(_) | Edit(_) | Compose(_) | Touch(..) => {}
            Focus(true) => {
                self.focused = true;
                self.is_in_background = false;
            }
            Focus(false) => self.lose_focus(input),
            Plugged => input.note_plugged(pad, true),
            Unplugged => {
                self.release(|cause| cause.source == pad, input);
                self.analogs.retain(|(source, _)| *source != pad);
                input.note_plugged(pad, false);
                input.queue.push(Event::Interrupt);
            }
        }
    }

    fn lose_focus(&mut self, input: &mut Input) {
        self.lift_all_fingers(input);
        self.release(|_| true, input);
        self.analogs.clear();
        // A new window can report this before it ever had focus.
        if self.focused {
            self.focused = false;
            self.is_in_background = true;
            input.queue.push(Event::Interrupt);
        }
    }

    fn holds(&self, seat: Seat, action: usize) -> bool {
        self.holding
            .iter()
            .any(|hold| hold.seat == seat && hold.action == action)
    }

    fn is_down(&self, button: Button) -> bool {
        self.down
            .iter()
            .any(|cause| cause.trigger == Trigger::Button(button))
    }

    fn press(&mut self, cause: Cause, input: &mut Input) {
        let Cause {
            source,
            trigger: Trigger::Button(button),
        } = cause
        else {
            return;
        };
        if self.down.contains(&cause) {
            return;
        }
        let was_down = self.is_down(button);
        self.down.push(cause);
        input.latest_source = source;
        input.note_plugged(source, true);
        if input.listens_for(button) {
            input.queue.push(Event::Button(button));
            return;
        }
        if asks_to_join(source, button, input) && input.offer(source) {
            return;
        }
        if !was_down {
            input.queue.push(Event::Key {
                button,
                is_down: true,
            });
        }
        for action in 0..input.bindings.actions.len() {
            let bound = &input.bindings_of(source).actions[action];
            // What a player rebinds on a pad or a mouse doesn't move the touch controls.
            let buttons = if source == Source::Touch {
                &bound.defaults
            } else {
                &bound.buttons
            };
            if buttons.contains(&button) {
                self.hold(cause, action, input);
            }
        }
    }

    fn hold(&mut self, cause: Cause, action: usize, input: &mut Input) {
        let seat = input.players.seat_of(cause.source);
        if !self.holds(seat, action) {
            input.queue_control(seat, Control::Press(action));
        }
        self.holding.push(Hold {
            cause,
            seat,
            action,
        });
    }

    fn lift(&mut self, lifted: Cause, input: &mut Input) {
        self.release(|cause| cause == lifted, input);
    }

    fn release(&mut self, is_lifted: impl Fn(Cause) -> bool, input: &mut Input) {
        while let Some(index) = self.down.iter().position(|cause| is_lifted(*cause)) {
            if let Trigger::Button(button) = self.down.remove(index).trigger
                && !self.is_down(button)
            {
                input.queue.push(Event::Key {
                    button,
                    is_down: false,
                });
            }
        }
        while let Some(index) = self.holding.iter().position(|hold| is_lifted(hold.cause)) {
            let Hold { seat, action, .. } = self.holding.remove(index);
            if !self.holds(seat, action) {
                input.queue_control(seat, Control::Release(action));
            }
        }
    }
}

/// A stick can be bumped, and "back" means the opposite.
fn asks_to_join(source: Source, button: Button, input: &Input) -> bool {
    use Button::{StickDown, StickLeft, StickRight, StickUp};
    let bindings = input.bindings_of(source);
    let is_of_use =
        bindings.has_for_play(button) || bindings.buttons("menu_accept").contains(&button);
    is_of_use
        && source != Source::Touch
        && !bindings.buttons("menu_back").contains(&button)
        && !matches!(button, StickLeft | StickRight | StickUp | StickDown)
}
