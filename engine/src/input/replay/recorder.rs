//! Writes a replay as the game runs, so that even a crash leaves one.

use super::{MAGIC, VERSION};
use crate::{
    base::error::{At, Result},
    input::{Bindings, Control, Event},
    os::output::OutputFile,
};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Write},
    path::Path,
};

pub(crate) struct Recorder {
    pub name: String,
    file: OutputFile,
    is_published: bool,
    written: io::Result<()>,
}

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

impl Recorder {
    /// Ticks from one state hash to the next.
    pub const HASH_EVERY: u64 = 30;

    pub fn create(
        path: &Path,
        game: &str,
        seed: u64,
        day: u32,
        flags: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let file = OutputFile::create(path).at(path.display())?;
        let mut recorder = Self {
            name: path.display().to_string(),
            file,
            is_published: false,
            written: Ok(()),
        };
        recorder.line(format_args!(
            "{MAGIC} {VERSION}\ngame {}\nseed {seed}\nday {day}",
            Value::from(game)
        ));
        for (flag, value) in flags {
            recorder.line(format_args!(
                "flag {} {}",
                Word(flag),
                Value::from(value.as_str())
            ));
        }
        Ok(recorder)
    }

    /// Puts the recording in its file's place. Call it once the run has really begun.
    pub fn publish(&mut self) {
        if !self.is_published && self.written.is_ok() {
            self.is_published = true;
            self.written = self.file.publish();
        }
    }

    fn line(&mut self, line: fmt::Arguments) {
        if self.written.is_ok() {
            self.written = writeln!(self.file, "{line}");
        }
    }

    pub fn rule(&mut self, file: &str, hash: u64) {
        self.line(format_args!("rule {hash:016x} {}", Value::from(file)));
    }

    pub fn save(&mut self, name: &str, save: &Value) {
        self.line(format_args!("save {} {save}", Word(name)));
    }

    pub fn event(&mut self, tick: u64, event: &Event, bindings: &Bindings) {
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
        self.line(format_args!("{tick} {words}"));
    }

    pub fn hash(&mut self, ticks: u64, hash: u64) {
        self.line(format_args!("{ticks} hash {hash:016x}"));
        if self.written.is_ok() {
            self.written = self.file.flush();
        }
    }

    /// Ends the recording, with the last state's hash if that state is one that it leads to.
    pub fn finish(mut self, ticks: u64, hash: Option<u64>) -> Result<()> {
        if let Some(hash) = hash
            && !ticks.is_multiple_of(Self::HASH_EVERY)
        {
            self.hash(ticks, hash);
        }
        self.line(format_args!("{ticks} end"));
        self.written.at(&self.name)?;
        self.file.publish().at(&self.name)
    }
}
