//! Turns winit's input events into the engine's.

use super::typist::Typist;
use crate::{
    app::Game,
    host::Session,
    input::{Button, DeviceEvent},
};
use glam::DVec2;
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{Key, ModifiersState, NamedKey, PhysicalKey},
};

/// A touchpad scrolls in pixels; this many count as a line.
const LINE: f64 = 40.0;

fn edge(button: Button, state: ElementState) -> DeviceEvent {
    if state.is_pressed() {
        DeviceEvent::Down(button)
    } else {
        DeviceEvent::Up(button)
    }
}

/// Windows reports AltGr as Ctrl+Alt.
pub(super) fn is_shortcut(modifiers: ModifiersState) -> bool {
    modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key())
}

/// What a key types. A shortcut types nothing.
fn typed(event: &KeyEvent, modifiers: ModifiersState) -> Option<&str> {
    if !event.state.is_pressed() {
        None
    } else if event.logical_key == Key::Named(NamedKey::Backspace) {
        Some("\u{8}")
    } else if is_shortcut(modifiers) {
        None
    } else {
        event
            .text
            .as_deref()
            .filter(|text| !text.contains(char::is_control))
    }
}

/// Both winit and `Button` name keys by the W3C's codes.
fn button_of(event: &KeyEvent) -> Option<Button> {
    let PhysicalKey::Code(code) = event.physical_key else {
        return None;
    };
    Button::named(format!("{code:?}").trim_start_matches("Key"))
}

/// What is printed on a key, if a plain press of it tells.
fn key_cap(event: &KeyEvent, button: Button) -> Option<String> {
    let Key::Character(cap) = &event.logical_key else {
        return None;
    };
    // Digits keep their names on every layout, and the default font has only Latin letters.
    let is_digit = button.name().starts_with("Digit") || button.name().starts_with("Numpad");
    let is_latin = cap.chars().all(|letter| u32::from(letter) < 256);
    (is_latin && !is_digit).then(|| cap.to_uppercase())
}

fn key(session: &mut Session<impl Game>, event: &KeyEvent, modifiers: ModifiersState) {
    if event.repeat {
        return;
    }
    let Some(button) = button_of(event) else {
        return;
    };
    if event.state.is_pressed()
        && modifiers.is_empty()
        && let Some(cap) = key_cap(event, button)
    {
        session.runner.learn_key_cap(button, cap);
    }
    session.send(edge(button, event.state));
}

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    pub typist: Typist,
    /// The latest motion, until it has come a second time.
    motion: Option<(f64, f64)>,
}

impl Translator {
    /// Whether this motion is the second of a pair.
    pub fn is_echo(&mut self, motion: (f64, f64)) -> bool {
        let is_echo = self.motion == Some(motion);
        self.motion = if is_echo { None } else { Some(motion) };
        is_echo
    }

    pub fn forward(&mut self, session: &mut Session<impl Game>, event: &WindowEvent, scale: f64) {
        let translated = match *event {
            // X11 and Windows make up presses for the keys that are down when focus arrives.
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic: false,
                ..
            } => {
                if !self.typist.obey(session, event, self.modifiers)
                    && let Some(text) = typed(event, self.modifiers)
                {
                    session.send(DeviceEvent::Text(text.to_owned()));
                }
                key(session, event, self.modifiers);
                return;
            }
            WindowEvent::Ime(ref event) => {
                Typist::compose(session, event);
                return;
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return;
            }
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state,
                ..
            } => edge(Button::MouseLeft, state),
            WindowEvent::MouseInput {
                button: MouseButton::Right,
                state,
                ..
            } => edge(Button::MouseRight, state),
            WindowEvent::MouseInput {
                button: MouseButton::Middle,
                state,
                ..
            } => edge(Button::MouseMiddle, state),
            WindowEvent::CursorMoved { position, .. } => DeviceEvent::Pointer(
                session
                    .runner
                    .to_screen(DVec2::new(position.x, position.y).as_vec2()),
            ),
            WindowEvent::MouseWheel {
                delta: MouseScrollDelta::LineDelta(_, lines),
                ..
            } => DeviceEvent::Wheel(lines),
            WindowEvent::MouseWheel {
                delta: MouseScrollDelta::PixelDelta(pixels),
                ..
            } => DeviceEvent::Wheel((pixels.y / scale / LINE) as f32),
            WindowEvent::Touch(touch) => {
                let at = session
                    .runner
                    .to_screen(DVec2::new(touch.location.x, touch.location.y).as_vec2());
                match touch.phase {
                    TouchPhase::Started | TouchPhase::Moved => DeviceEvent::Touch(touch.id, at),
                    TouchPhase::Ended | TouchPhase::Cancelled => DeviceEvent::Lift(touch.id),
                }
            }
            WindowEvent::Focused(focused) => DeviceEvent::Focus(focused),
            // A browser's tab was hidden or shown.
            WindowEvent::Occluded(hidden) if cfg!(target_arch = "wasm32") => {
                DeviceEvent::Focus(!hidden)
            }
            _ => return,
        };
        session.send(translated);
    }
}
