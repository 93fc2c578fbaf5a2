//! Connects a text field to the editing keys, the clipboard and the system's input method.

use super::system::Clipboard;
use crate::{
    app::Game,
    base::geometry::Rect,
    host::Session,
    input::{DeviceEvent, Edit, Stride},
    os,
};
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{Ime, KeyEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
    window::Window,
};

/// More than a text field holds.
const MAX_PASTE: usize = 4096;

enum Command {
    Edit(Edit),
    Copy,
    Cut,
    Paste,
}

/// The letter of a shortcut. A layout with no Latin letters has them where an American one does.
fn shortcut_letter(event: &KeyEvent) -> Option<char> {
    if let Key::Character(text) = &event.logical_key
        && text.is_ascii()
    {
        return text
            .chars()
            .next()
            .map(|letter| letter.to_ascii_lowercase());
    }
    match event.physical_key {
        PhysicalKey::Code(KeyCode::KeyA) => Some('a'),
        PhysicalKey::Code(KeyCode::KeyC) => Some('c'),
        PhysicalKey::Code(KeyCode::KeyV) => Some('v'),
        PhysicalKey::Code(KeyCode::KeyX) => Some('x'),
        _ => None,
    }
}

/// Both the habits of macOS and those of other systems work everywhere.
fn command(event: &KeyEvent, modifiers: ModifiersState) -> Option<Command> {
    let by_words = modifiers.control_key() || modifiers.alt_key();
    let reach = |[letter, word, line]: [Stride; 3]| {
        if modifiers.super_key() {
            line
        } else if by_words {
            word
        } else {
            letter
        }
    };
    let back = reach([Stride::Left, Stride::WordLeft, Stride::Start]);
    let on = reach([Stride::Right, Stride::WordRight, Stride::End]);
    let go = if modifiers.shift_key() {
        Edit::Select
    } else {
        Edit::Move
    };
    let edit = match event.logical_key {
        Key::Named(NamedKey::ArrowLeft) => go(back),
        Key::Named(NamedKey::ArrowRight) => go(on),
        Key::Named(NamedKey::Home) => go(Stride::Start),
        Key::Named(NamedKey::End) => go(Stride::End),
        Key::Named(NamedKey::Backspace) => Edit::Erase(back),
        Key::Named(NamedKey::Delete) => Edit::Erase(on),
        Key::Named(NamedKey::Insert) if modifiers.shift_key() => return Some(Command::Paste),
        _ if super::events::is_shortcut(modifiers) => match shortcut_letter(event)? {
            'a' => Edit::SelectAll,
            'c' => return Some(Command::Copy),
            'x' => return Some(Command::Cut),
            'v' => return Some(Command::Paste),
            _ => return None,
        },
        _ => return None,
    };
    Some(Command::Edit(edit))
}

/// Lines and tabs become single spaces.
fn as_one_line(text: &str) -> String {
    let text: String = text.chars().take(MAX_PASTE).collect();
    let pieces: Vec<_> = text
        .split(char::is_control)
        .filter(|piece| !piece.is_empty())
        .collect();
    pieces.join(" ")
}

#[derive(Default)]
pub(super) struct Typist {
    clipboard: Clipboard,
    /// What the system was last told, in the window's pixels.
    field: Option<Rect>,
    selection: String,
}

impl Typist {
    /// Whether a text field took the key as a command.
    pub fn obey(
        &mut self,
        session: &mut Session<impl Game>,
        event: &KeyEvent,
        modifiers: ModifiersState,
    ) -> bool {
        if session.runner.ctx.input.typing.field.is_none() || !event.state.is_pressed() {
            return false;
        }
        // What the page holds was typed before this key.
        self.poll(session);
        let Some(command) = command(event, modifiers) else {
            return false;
        };
        let selection = &session.runner.ctx.input.typing.selection;
        match command {
            Command::Edit(edit) => session.send(DeviceEvent::Edit(edit)),
            Command::Copy | Command::Cut if selection.is_empty() => {}
            Command::Copy => {
                self.clipboard.write(selection);
            }
            Command::Cut => {
                if self.clipboard.write(selection) {
                    session.send(DeviceEvent::Edit(Edit::Erase(Stride::Left)));
                }
            }
            Command::Paste => {
                if let Some(text) = self.clipboard.read() {
                    session.send(DeviceEvent::Text(as_one_line(&text)));
                }
            }
        }
        true
    }

    pub fn compose(session: &mut Session<impl Game>, event: &Ime) {
        match event {
            Ime::Preedit(text, _) => session.send(DeviceEvent::Compose(text.clone())),
            Ime::Commit(text) => session.send(DeviceEvent::Text(text.clone())),
            Ime::Disabled => session.send(DeviceEvent::Compose(String::new())),
            Ime::Enabled => {}
        }
    }

    /// In a browser, text comes through a field of the page's own.
    pub fn poll(&self, session: &mut Session<impl Game>) {
        if self.field.is_none() {
            return;
        }
        if let Some(text) = os::take_from_page("typed") {
            session.send(DeviceEvent::Text(text));
        }
        if let Some(text) = os::take_from_page("composed") {
            session.send(DeviceEvent::Compose(text));
        }
    }

    /// An input method is on only while a field has the keys, since it would swallow those of play.
    pub fn update(&mut self, window: &Window, session: &Session<impl Game>) {
        let runner = &session.runner;
        let typing = &runner.ctx.input.typing;
        let window_corner = runner.to_screen(glam::Vec2::ZERO);
        let field = typing.field.filter(|_| !runner.ctx.tape.is_playing());
        let field = field.map(|field| field.moved(-window_corner).scaled(runner.zoom()));
        if field == self.field && (field.is_none() || typing.selection == self.selection) {
            return;
        }
        if field.is_some() != self.field.is_some() {
            window.set_ime_allowed(field.is_some());
        }
        if let Some(field) = field {
            let size = PhysicalSize::new(field.size().x, field.size().y);
            window.set_ime_cursor_area(PhysicalPosition::new(field.min.x, field.min.y), size);
        }
        self.field = field;
        self.selection.clone_from(&typing.selection);
        os::show_text_field(field, &self.selection);
    }
}
