//! What the player does, as named actions, one tick at a time.

mod bindings;
mod button;
mod clicks;
mod controls;
mod devices;
mod event;
mod fingers;
mod flag;
mod hand_over;
mod keys;
mod player_input;
mod players;
mod press_buffer;
mod rebind;
pub(crate) mod replay;
mod rumble;
mod state;
mod touch_controls;
mod typing;

pub(crate) use bindings::{Action, Bindings};
pub(crate) use button::KeyCaps;
pub use button::{Button, Device};
pub use devices::DeviceEvent;
pub(crate) use devices::Devices;

pub(crate) use event::{Control, Event, Seat};
pub use fingers::Finger;
pub use player_input::PlayerInput;
pub(crate) use players::{Layout, MAX_PLAYERS, Seating};
pub use press_buffer::PressBuffer;
pub use replay::{Playback, Recording};
pub use rumble::Rumble;
pub use touch_controls::TouchControls;
pub use typing::{Edit, Stride};

use controls::Controls;
use glam::Vec2;
use players::{Players, Source};
use state::State;

/// The input of the present tick, from anyone. For several players, see [`player`](Self::player).
///
/// Declare actions with [`App::action`](crate::App::action). `left`, `right`, `up`, `down` and
/// `click` are always there. Asking about an action that was never declared panics. For a quick
/// start, [`key_held`](Self::key_held) needs no action.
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
#[derive(Clone)]
pub struct Input {
    pub(crate) bindings: Bindings,
    /// Each player's, then those of the devices that no player has.
    seats: Vec<Controls>,
    /// All of them together.
    anyone: Controls,
    pub(crate) players: Players,
    pub(crate) rumbles: Vec<Rumble>,
    keys: keys::Keys,
    fingers: fingers::Fingers,
    pub(crate) touch: touch_controls::TouchLayout,
    /// Events that wait for a tick.
    pub(crate) queue: Vec<Event>,
    /// Those that this tick took, but for those of keys.
    taken: Vec<Event>,
    pointer: Vec2,
    pointer_moved: bool,
    motion: Vec2,
    pub(crate) clicks: clicks::Clicks,
    pub(crate) new_screen: Option<Vec2>,
    pub(crate) new_music_position: Option<f32>,
    wheel: f32,
    pub(crate) typing: typing::Typing,
    button: Option<Button>,
    interrupted: bool,
    /// Whether the game has asked since.
    interruption_was_seen: flag::Flag,
    pub(crate) listening: bool,
    latest_source: Source,
    pub(crate) key_caps: KeyCaps,
}

impl Input {
    pub(crate) fn new(bindings: Bindings, seating: &Seating, pointer: Vec2) -> Self {
        let controls = Controls::new(bindings.actions.len());
        Self {
            seats: vec![controls.clone(); seating.players + 1],
            anyone: controls,
            players: Players::new(seating, &bindings),
            rumbles: Vec::new(),
            bindings,
            keys: keys::Keys::new(),
            fingers: Default::default(),
            touch: Default::default(),
            queue: Vec::new(),
            taken: Vec::new(),
            pointer,
            pointer_moved: false,
            motion: Vec2::ZERO,
            clicks: Default::default(),
            new_screen: None,
            new_music_position: None,
            wheel: 0.0,
            typing: Default::default(),
            button: None,
            interrupted: false,
            interruption_was_seen: Default::default(),
            listening: false,
            latest_source: Source::Keyboard,
            key_caps: KeyCaps::default(),
        }
    }

    /// Starts a tick with the events that wait.
    fn begin_tick(&mut self, tick: u64) {
        self.taken.clear();
        for seat in &mut self.seats {
            seat.begin_tick();
        }
        self.players.may_join = false;
        self.keys.begin_tick();
        self.fingers.begin_tick();
        self.touch.begin_tick();
        self.pointer_moved = false;
        self.motion = Vec2::ZERO;
        self.listening = false;
        self.wheel = 0.0;
        self.button = None;
        self.typing.begin_tick();
        let was_seen = std::mem::take(&mut self.interruption_was_seen).is_raised();
        let is_back = self
            .queue
            .iter()
            .any(|event| matches!(event, Event::Control(_, Control::Press(_))));
        if was_seen || is_back {
            self.interrupted = false;
        }

        let mut queue = std::mem::take(&mut self.queue);
        queue.retain(|event| {
            let is_taken = self.take(event, tick);
            if is_taken && !matches!(event, Event::Key { .. }) {
                self.taken.push(event.clone());
            }
            !is_taken
        });
        self.queue = queue;
        self.anyone.combine(&self.seats);
        let clicked = self.pressed("click") || self.button == Some(Button::MouseLeft);
        self.clicks.tick(clicked, self.pointer);
    }

    /// False if the event has to wait for the next tick.
    fn take(&mut self, event: &Event, tick: u64) -> bool {
        match *event {
            Event::Control(seat, control) => {
                let index = seat.unwrap_or(self.players.count());
                return self.seats[index].take(control);
            }
            Event::Key { button, is_down } => return self.keys.change(button, is_down, tick),
            Event::Pointer(at) => {
                self.pointer = at;
                self.pointer_moved = true;
            }
            Event::Screen(size) => self.new_screen = Some(size),
            Event::Finger(id, at) => self.fingers.place(id, at),
            Event::Lift(id) => return self.fingers.lift(id),
            Event::Motion(by) => self.motion += by,
            Event::Music(seconds) => self.new_music_position = Some(seconds),
            Event::Wheel(lines) => self.wheel += lines,
            Event::Text(ref text) => self.typing.text.push_str(text),
            Event::Edit(edit) => self.typing.edits.push((self.typing.text.len(), edit)),
            Event::Compose(ref text) => self.typing.composing = Some(text.clone()),
            Event::Button(_) if self.button.is_some() => return false,
            Event::Button(button) => self.button = Some(button),
            Event::Interrupt => self.interrupted = true,
        }
        true
    }

    /// Presses an action for a test. While listening, that is its button and no action, as in a window.
    #[track_caller]
    pub(crate) fn queue_press(&mut self, seat: Seat, action: &str) {
        match self.buttons(action).first() {
            Some(&button) if self.listens_for(button) => self.queue.push(Event::Button(button)),
            None if self.listening => {}
            _ => self.queue_control(seat, Control::Press(self.bindings.index(action))),
        }
    }

    #[track_caller]
    pub(crate) fn queue_release(&mut self, seat: Seat, action: &str) {
        self.queue_control(seat, Control::Release(self.bindings.index(action)));
    }

    #[track_caller]
    pub(crate) fn queue_control(&mut self, seat: Seat, control: Control) {
        if let Some(number) = seat {
            self.check_player(number);
        }
        self.queue.push(Event::Control(seat, control));
    }

    fn anyone(&self) -> PlayerInput<'_> {
        PlayerInput {
            input: self,
            controls: &self.anyone,
            seat: None,
        }
    }

    /// Whether the action is down.
    #[track_caller]
    pub fn held(&self, action: &str) -> bool {
        self.anyone().held(action)
    }

    /// Whether the action went down on this tick.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> bool {
        self.anyone().pressed(action)
    }

    /// Whether the action came up on this tick.
    #[track_caller]
    pub fn released(&self, action: &str) -> bool {
        self.anyone().released(action)
    }

    /// From 0 to 1: how far a trigger that the action is bound to is pulled, or else whether it is held.
    #[track_caller]
    pub fn strength(&self, action: &str) -> f32 {
        self.anyone().strength(action)
    }

    /// Whether a key or button is down. Replays keep it, but players can't rebind it.
    pub fn key_held(&self, button: Button) -> bool {
        self.keys.ask(button).held
    }

    /// Whether a key or button went down on this tick.
    pub fn key_pressed(&self, button: Button) -> bool {
        self.keys.ask(button).pressed
    }

    /// Whether a key or button came up on this tick.
    pub fn key_released(&self, button: Button) -> bool {
        self.keys.ask(button).released
    }

    /// -1, 0 or 1, from two opposite actions.
    #[track_caller]
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        self.anyone().axis(negative, positive)
    }

    /// `left`, `right`, `up` and `down` as a vector of length 1, or zero.
    pub fn arrows(&self) -> Vec2 {
        self.anyone().arrows()
    }

    /// The left stick while it is tilted, and otherwise the [`arrows`](Self::arrows). At most 1 long.
    pub fn movement(&self) -> Vec2 {
        self.anyone().movement()
    }

    /// The tilt of the gamepad's left stick, y down. Within a fifth of the way, it is zero.
    pub fn left_stick(&self) -> Vec2 {
        self.anyone().left_stick()
    }

    /// The tilt of the gamepad's right stick, y down.
    pub fn right_stick(&self) -> Vec2 {
        self.anyone().right_stick()
    }

    /// How far the gamepad's left trigger is pulled, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        self.anyone().left_trigger()
    }

    /// How far the gamepad's right trigger is pulled, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        self.anyone().right_trigger()
    }

    /// Where the mouse is, in the game's screen pixels. Until it first moves, the screen's middle.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the mouse moved on this tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    /// How far the mouse moved on this tick while it is [grabbed](crate::Context::grab_cursor), in the
    /// game's screen pixels. It has no edge to stop at.
    pub fn mouse_motion(&self) -> Vec2 {
        self.motion
    }

    /// Lines that the wheel turned on this tick; away from the player is positive.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Whether the window lost focus, or a gamepad was unplugged: the moment to pause.
    ///
    /// If no one asks on that tick, as during a wipe, it waits to be asked until the next press.
    pub fn interrupted(&self) -> bool {
        self.interruption_was_seen.raise();
        self.interrupted
    }

    /// Until the next tick, presses reach [`typed`](Self::typed) and [`button`](Self::button) and
    /// no action. Call it on every tick of text entry or rebinding.
    pub fn listen(&mut self) {
        self.listening = true;
    }

    /// The text typed while [listening](Self::listen). Backspace is `'\u{8}'`.
    pub fn typed(&self) -> &str {
        &self.typing.text
    }

    /// The button pressed while [listening](Self::listen).
    pub fn button(&self) -> Option<Button> {
        self.button
    }

    /// The device that was used last. It is not in replays: use it only for what is shown.
    pub fn device(&self) -> Device {
        self.latest_source.device()
    }

    /// What to tell the player to press for an action, on the device used last.
    #[track_caller]
    pub fn prompt(&self, action: &str) -> &str {
        self.anyone().prompt(action)
    }

    /// What players call an action: its [label](crate::App::label), or else its name, as in "Fire laser" for `fire_laser`.
    #[track_caller]
    pub fn action_label(&self, action: &str) -> &str {
        &self.bindings.actions[self.bindings.index(action)].label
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
        self.listening || self.has_use_for(button)
    }

    pub(crate) fn asks_about(&self, button: Button) -> bool {
        self.keys.was_asked(button)
    }

    /// Whether an action has this button, or the game has asked about it.
    pub(crate) fn has_use_for(&self, button: Button) -> bool {
        self.keys.was_asked(button)
            || self.players.part_with(button).is_some()
            || self
                .bindings
                .actions
                .iter()
                .any(|action| action.buttons.contains(&button))
    }

    /// The buttons that an action is bound to now.
    #[track_caller]
    pub fn buttons(&self, action: &str) -> &[Button] {
        self.bindings.buttons(action)
    }
}
