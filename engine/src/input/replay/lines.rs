//! The lines of a replay file.

use super::{MAGIC, Replay, VERSION};
use crate::input::{Bindings, Control, Event};
use serde_json::Value;
use std::fmt;

/// A name, in quotes if it isn't one plain word.
struct Word<'n>(&'n str);

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_plain = !self.0.is_empty()
            && !self
                .0
                .contains(|sign: char| sign.is_whitespace() || "#\"".contains(sign));
        if is_plain {
            f.write_str(self.0)
        } else {
            write!(f, "{}", Value::from(self.0))
        }
    }
}

fn control_words(control: Control, bindings: &Bindings) -> String {
    const SIDES: [&str; 2] = ["left", "right"];
    let name_of = |action: usize| Word(bindings.actions[action].name);
    match control {
        Control::Press(action) => format!("+{}", name_of(action)),
        Control::Release(action) => format!("-{}", name_of(action)),
        Control::Stick(side, tilt) => format!("{}-stick {} {}", SIDES[side], tilt.x, tilt.y),
        Control::Trigger(side, pull) => format!("{}-trigger {pull}", SIDES[side]),
        Control::Join => "join".to_owned(),
        Control::Unplug => "unplug".to_owned(),
        Control::Reconnect => "reconnect".to_owned(),
    }
}

/// All that is known before the game loads.
pub(super) fn header(run: &Replay) -> String {
    let game = Value::from(run.game.as_deref().unwrap_or_default());
    let mut header = format!("{MAGIC} {VERSION}\ngame {game}\n");
    if let Some(seed) = run.seed {
        header += &format!("seed {seed}\n");
    }
    if let Some(day) = run.day {
        header += &format!("day {day}\n");
    }
    for (flag, value) in &run.flags {
        header += &format!("flag {} {}\n", Word(flag), Value::from(value.as_str()));
    }
    header
}

pub(super) fn rule(file: &str, hash: u64) -> String {
    format!("rule {hash:016x} {}\n", Value::from(file))
}

pub(super) fn save(name: &str, json: &str) -> String {
    format!("save {} {json}\n", Word(name))
}

pub(super) fn event(tick: u64, event: &Event, bindings: &Bindings) -> String {
    let words = match *event {
        Event::Control(None, control) => control_words(control, bindings),
        Event::Control(Some(player), control) => {
            format!("player {player} {}", control_words(control, bindings))
        }
        Event::Key {
            button,
            is_down: true,
        } => format!("key-down {}", button.name()),
        Event::Key {
            button,
            is_down: false,
        } => format!("key-up {}", button.name()),
        Event::Pointer(at) => format!("pointer {} {}", at.x, at.y),
        Event::Screen(size) => format!("screen {} {}", size.x, size.y),
        Event::Finger(id, at) => format!("finger {id} {} {}", at.x, at.y),
        Event::Lift(id) => format!("lift {id}"),
        Event::Motion(by) => format!("motion {} {}", by.x, by.y),
        Event::Music(seconds) => format!("music {seconds}"),
        Event::Wheel(lines) => format!("wheel {lines}"),

        Event::Text(ref text) => format!("text {}", Value::from(text.as_str())),
        Event::Edit(edit) => format!("edit {}", edit.words().join(" ")),
        Event::Compose(ref text) => format!("compose {}", Value::from(text.as_str())),
        Event::Button(button) => format!("button {}", button.name()),
        Event::Interrupt => "interrupt".to_owned(),
    };
    format!("{tick} {words}\n")
}

pub(super) fn hash(ticks: u64, hash: u64) -> String {
    format!("{ticks} hash {hash:016x}\n")
}

pub(super) fn end(ticks: u64) -> String {
    format!("{ticks} end\n")
}

impl Replay {
    /// Only its events and its end.
    pub fn input_text(&self, bindings: &Bindings) -> String {
        let events = self
            .events
            .iter()
            .map(|(tick, what)| event(*tick, what, bindings));
        events.chain([end(self.length())]).collect()
    }

    /// As a file.
    pub fn text(&self, bindings: &Bindings) -> String {
        let mut text = header(self);
        text.extend(self.saves.iter().map(|(name, json)| save(name, json)));
        text.extend(self.rules.iter().map(|(file, digest)| rule(file, *digest)));
        text.extend(
            self.hashes
                .iter()
                .map(|(ticks, digest)| hash(*ticks, *digest)),
        );
        text + &self.input_text(bindings)
    }
}
