//! The one way by which anything reaches the player in words.

use std::{cell::RefCell, fmt, rc::Rc};

/// Plain words for the screen, and perhaps a cause that only the console and tests get.
#[derive(Clone, PartialEq)]
pub(crate) struct Message {
    pub words: String,
    detail: Option<String>,
}

impl Message {
    pub fn with_detail(words: String, detail: impl fmt::Display) -> Self {
        Self {
            words,
            detail: Some(detail.to_string()),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(f, "{} ({detail})", self.words),
            None => f.write_str(&self.words),
        }
    }
}

/// The messages that wait to be shown. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Messages {
    waiting: Rc<RefCell<Vec<Message>>>,
}

impl Messages {
    pub fn say(&self, words: impl fmt::Display) {
        self.send(Message {
            words: words.to_string(),
            detail: None,
        });
    }

    pub fn send(&self, message: Message) {
        let mut waiting = self.waiting.borrow_mut();
        // What is said while drawing comes again on every frame.
        if waiting.last() != Some(&message) {
            waiting.push(message);
        }
    }

    pub fn take(&self) -> Vec<Message> {
        self.waiting.take()
    }
}
