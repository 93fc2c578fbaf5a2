//! One save as this copy of the game has it, and its way to the disk.

use super::{Save, files::Place};
use crate::{
    base::{
        error::{Error, Result},
        messages::{Message, Messages},
    },
    os::Task,
};
use serde_json::Value;
use std::sync::Arc;

/// Ticks from a write that failed to the next try.
const RETRY_AFTER: u32 = 120;

type Write = fn(&Place, Option<&Value>, &Value) -> Result<Vec<Error>>;

/// A write that is under way.
struct Writing {
    task: Task<Result<Vec<Error>>>,
    data: Arc<Value>,
}

pub struct OpenSave {
    name: &'static str,
    /// What was read at first, or stored since. It never takes in another copy's changes, or a
    /// run wouldn't repeat.
    pub data: Option<Arc<Value>>,
    /// Without one, it lasts only for this run.
    pub place: Option<Place>,
    /// `data` as of the latest write, or the first read. What differs from it has yet to be written.
    written: Option<Arc<Value>>,
    write: Write,
    /// Ticks until the next write, if one is needed.
    due_in: Option<u32>,
    writing: Option<Writing>,
    /// What the player was last told, so that each try doesn't tell it again.
    trouble: Option<Message>,
}

impl OpenSave {
    pub fn new<T: Save>(data: Option<Value>, place: Option<Place>) -> Self {
        let write = Place::write::<T>;
        let data = data.map(Arc::new);
        Self {
            name: T::NAME,
            written: data.clone(),
            data,
            place,
            write,
            due_in: None,
            writing: None,
            trouble: None,
        }
    }

    /// A copy that is never written.
    pub fn in_memory(&self) -> Self {
        Self {
            data: self.data.clone(),
            place: None,
            written: None,
            due_in: None,
            writing: None,
            trouble: None,
            ..*self
        }
    }

    /// Has it written at the next [`update`](Self::update).
    pub fn write_soon(&mut self) {
        self.due_in = Some(0);
    }

    /// Lets a tick pass.
    pub fn count_down(&mut self) {
        if let Some(ticks) = &mut self.due_in {
            *ticks = ticks.saturating_sub(1);
        }
    }

    /// Starts a write that is due, and takes the outcome of one that has ended.
    pub fn update(&mut self, in_background: bool, messages: &Messages) {
        if self.writing.is_none() && self.due_in == Some(0) {
            self.due_in = None;
            self.start_write(in_background);
        }
        if let Some(writing) = &self.writing
            && writing.task.is_done()
        {
            self.wait(messages);
        }
    }

    fn start_write(&mut self, in_background: bool) {
        let Some(place) = self.place.clone() else {
            return;
        };
        let Some(data) = self.data.clone() else {
            return;
        };
        let write = self.write;
        let base = self.written.clone();
        let ours = data.clone();
        let task = Task::start(in_background, move || write(&place, base.as_deref(), &ours));
        self.writing = Some(Writing { task, data });
    }

    /// Writes all that is left, now.
    pub fn flush(&mut self, messages: &Messages) {
        self.wait(messages);
        if self.due_in.is_some() {
            self.write_soon();
            self.update(false, messages);
        }
    }

    fn wait(&mut self, messages: &Messages) {
        let Some(Writing { task, data }) = self.writing.take() else {
            return;
        };
        match task.wait() {
            Ok(faults) => {
                self.written = Some(data);
                self.report_unreadable(&faults, messages);
            }
            Err(cause) => {
                let words = format!("Could not save your {}. The game keeps trying.", self.name);
                self.report(Message::with_detail(words, cause), messages);
                if self.due_in.is_none() {
                    self.due_in = Some(RETRY_AFTER);
                }
            }
        }
    }

    /// Tells the player of files that were stepped over, if there are any.
    pub fn report_unreadable(&mut self, faults: &[Error], messages: &Messages) {
        let Some(fault) = faults.first() else {
            self.trouble = None;
            return;
        };
        let words = format!(
            "Your saved {} could not be read. That file is kept, and you play on with a new one.",
            self.name
        );
        self.report(Message::with_detail(words, fault), messages);
    }

    fn report(&mut self, message: Message, messages: &Messages) {
        if self.trouble.as_ref() != Some(&message) {
            messages.send(message.clone());
            self.trouble = Some(message);
        }
    }
}
