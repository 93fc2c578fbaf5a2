//! Turns winit's input events into the engine's.

use crate::{
    app::{Game, Runner},
    input::{Button, DeviceEvent},
};
use glam::DVec2;
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, NamedKey, PhysicalKey},
};

/// A touchpad scrolls in pixels; this many count as a line.
const LINE: f64 = 40.0;

fn edge(button: Button, state: ElementState) -> DeviceEvent {
    if state.is_pressed() { DeviceEvent::Down(button) } else { DeviceEvent::Up(button) }
}

fn key(runner: &mut Runner<impl Game>, event: &KeyEvent) {
    if event.state.is_pressed() {
        let text =
            if event.logical_key == Key::Named(NamedKey::Backspace) { Some("\u{8}") } else { event.text.as_deref() };
        if let Some(text) = text.filter(|text| *text == "\u{8}" || !text.contains(char::is_control)) {
            runner.send(DeviceEvent::Text(text.to_owned()));
        }
    }
    // Both winit and `Button` name keys by the W3C's codes.
    let PhysicalKey::Code(code) = event.physical_key else { return };
    let Some(button) = Button::named(format!("{code:?}").trim_start_matches("Key")).filter(|_| !event.repeat) else {
        return;
    };
    // Only letters are learnt: Shift turns a key's other signs into ones that aren't its name.
    if let Key::Character(cap) = &event.logical_key
        && cap.chars().all(|letter| letter.is_alphabetic() && u32::from(letter) < 256)
    {
        runner.ctx.input.key_caps.insert(button, cap.to_uppercase());
    }
    runner.send(edge(button, event.state));
}

pub(super) fn forward(runner: &mut Runner<impl Game>, event: &WindowEvent) {
    let translated = match *event {
        // X11 and Windows make up presses for the keys that are down when focus arrives.
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => return key(runner, event),
        WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => edge(Button::MouseLeft, state),
        WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => edge(Button::MouseRight, state),
        WindowEvent::MouseInput { button: MouseButton::Middle, state, .. } => edge(Button::MouseMiddle, state),
        WindowEvent::CursorMoved { position, .. } => {
            DeviceEvent::Pointer(runner.to_screen(DVec2::new(position.x, position.y).as_vec2()))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => DeviceEvent::Wheel(lines),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            DeviceEvent::Wheel((pixels.y / LINE) as f32)
        }
        WindowEvent::Focused(focused) => DeviceEvent::Focus(focused),
        // A browser's tab was hidden or shown.
        WindowEvent::Occluded(hidden) if cfg!(target_arch = "wasm32") => DeviceEvent::Focus(!hidden),
        _ => return,
    };
    runner.send(translated);
}
