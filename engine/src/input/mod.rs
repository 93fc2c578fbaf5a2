//! What the player does, as named actions, one tick at a time.

mod bindings;
mod button;
mod clicks;
mod devices;
mod rebind;
pub(crate) mod replay;

pub(crate) use bindings::{Action, Bindings};
pub(crate) use button::KeyCaps;
pub use button::{Button, Device};
pub use devices::DeviceEvent;
pub(crate) use devices::Devices;

use glam::Vec2;
use std::sync::atomic::{AtomicBool, Ordering};

/// One thing that happened. The keyboard, a replay and a test all reach a game through these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Press(usize),
    Release(usize),
    Pointer(Vec2),
    /// The window's size, in a game with no logical resolution.
    Screen(Vec2),
    Wheel(f32),
    Stick(usize, Vec2),
    Text(String),
    Button(Button),
    Interrupt,
}

#[derive(Clone, Copy, Default)]
struct State {
    held: bool,
    pressed: bool,
    released: bool,
}

/// The input of the present tick.
///
/// Declare actions with [`App::action`](crate::App::action). `left`, `right`, `up`, `down` and
/// `click` are always there. Asking about an action that was never declared panics.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn steer(input: &Input, velocity: &mut Vec2) {
///     velocity.x = input.arrows().x * 120.0;
///     if input.pressed("up") {
///         velocity.y = -300.0;
///     }
/// }
/// ```
pub struct Input {
    pub(crate) bindings: Bindings,
    states: Vec<State>,
    /// Events that wait for a tick.
    pub(crate) queue: Vec<Event>,
    pointer: Vec2,
    pointer_moved: bool,
    pub(crate) clicks: clicks::Clicks,
    pub(crate) new_screen: Option<Vec2>,
    wheel: f32,
    sticks: [Vec2; 2],
    typed: String,
    button: Option<Button>,
    interrupted: bool,
    /// Whether the game has asked since.
    interruption_was_seen: AtomicBool,
    pub(crate) listening: bool,
    pub(crate) device: Device,
    pub(crate) key_caps: KeyCaps,
}

impl Input {
    pub(crate) fn new(bindings: Bindings, pointer: Vec2) -> Self {
        Self {
            states: vec![State::default(); bindings.actions.len()],
            bindings,
            queue: Vec::new(),
            pointer,
            pointer_moved: false,
            clicks: Default::default(),
            new_screen: None,
            wheel: 0.0,
            sticks: [Vec2::ZERO; 2],
            typed: String::new(),
            button: None,
            interrupted: false,
            interruption_was_seen: AtomicBool::new(false),
            listening: false,
            device: Device::Keyboard,
            key_caps: KeyCaps::default(),
        }
    }

    /// Starts a tick with the events that wait, and tells `took` of each one that it uses.
    ///
    /// Whatever follows an action's press waits for the next tick. So the shortest tap is held for
    /// one tick, and two taps in one frame are two presses.
    pub(crate) fn begin_tick(&mut self, mut took: impl FnMut(&Event, &Bindings)) {
        for state in &mut self.states {
            (state.pressed, state.released) = (false, false);
        }
        self.pointer_moved = false;
        self.listening = false;
        let is_back = self
            .queue
            .iter()
            .any(|event| matches!(event, Event::Press(_)));
        if std::mem::take(self.interruption_was_seen.get_mut()) || is_back {
            self.interrupted = false;
        }
        (self.wheel, self.button) = (0.0, None);
        self.typed.clear();
        self.queue.retain(|event| {
            match *event {
                Event::Press(action) | Event::Release(action) if self.states[action].pressed => {
                    return true;
                }
                Event::Press(action) => {
                    let state = &mut self.states[action];
                    (state.pressed, state.held) = (!state.held, true);
                }
                Event::Release(action) => {
                    let state = &mut self.states[action];
                    (state.released, state.held) = (state.released || state.held, false);
                }
                Event::Pointer(at) => (self.pointer, self.pointer_moved) = (at, true),
                Event::Screen(size) => self.new_screen = Some(size),
                Event::Wheel(lines) => self.wheel += lines,
                Event::Stick(stick, tilt) => self.sticks[stick] = tilt,
                Event::Text(ref text) => self.typed.push_str(text),
                Event::Button(_) if self.button.is_some() => return true,
                Event::Button(button) => self.button = Some(button),
                Event::Interrupt => self.interrupted = true,
            }
            took(event, &self.bindings);
            false
        });
        self.clicks.tick(
            self.pressed("click") || self.button == Some(Button::MouseLeft),
            self.pointer,
        );
    }

    /// Whether the action is down.
    #[track_caller]
    pub fn held(&self, action: &str) -> bool {
        self.states[self.bindings.index(action)].held
    }

    /// Whether the action went down on this tick.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> bool {
        self.states[self.bindings.index(action)].pressed
    }

    /// Whether the action came up on this tick.
    #[track_caller]
    pub fn released(&self, action: &str) -> bool {
        self.states[self.bindings.index(action)].released
    }

    /// -1, 0 or 1, from two opposite actions.
    #[track_caller]
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// `left`, `right`, `up` and `down` as a vector of length 1, or zero.
    pub fn arrows(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }

    /// The tilt of the gamepad's left stick, y down. Within a fifth of the way, it is zero.
    pub fn left_stick(&self) -> Vec2 {
        self.sticks[0]
    }

    /// The tilt of the gamepad's right stick, y down.
    pub fn right_stick(&self) -> Vec2 {
        self.sticks[1]
    }

    /// Where the mouse is, in the game's screen pixels. Until it first moves, the screen's middle.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the mouse moved on this tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// Lines that the wheel turned on this tick; away from the player is positive.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Whether the window lost focus, or a gamepad was unplugged: the moment to pause.
    ///
    /// If no one asks on that tick, as during a wipe, it waits to be asked until the next press.
    pub fn interrupted(&self) -> bool {
        self.interruption_was_seen.store(true, Ordering::Relaxed);
        self.interrupted
    }

    /// Until the next tick, presses reach [`typed`](Self::typed) and [`button`](Self::button) and
    /// no action. Call it on every tick of text entry or rebinding.
    pub fn listen(&mut self) {
        self.listening = true;
    }

    /// The text typed while [listening](Self::listen). Backspace is `'\u{8}'`.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The button pressed while [listening](Self::listen).
    pub fn button(&self) -> Option<Button> {
        self.button
    }

    /// The device that was used last. It is not in replays: use it only for what is shown.
    pub fn device(&self) -> Device {
        self.device
    }

    /// What to tell the player to press for an action, on the device used last.
    #[track_caller]
    pub fn prompt(&self, action: &str) -> &str {
        let buttons = self.buttons(action);
        let button = buttons
            .iter()
            .find(|button| button.device() == self.device)
            .or(buttons.first());
        button.map_or("nothing", |&button| self.label(button))
    }

    /// What a player would call a button. A key follows the layout once it has been pressed.
    pub fn label(&self, button: Button) -> &str {
        self.key_caps
            .0
            .get(&button)
            .map_or(button.label(), String::as_str)
    }

    /// Whether a press of this button would reach the game.
    pub(crate) fn wants(&self, button: Button) -> bool {
        self.listening
            || self
                .bindings
                .actions
                .iter()
                .any(|action| action.buttons.contains(&button))
    }

    /// The buttons that an action is bound to now.
    #[track_caller]
    pub fn buttons(&self, action: &str) -> &[Button] {
        &self.bindings.actions[self.bindings.index(action)].buttons
    }
}
