//! Remembers that the game has asked something, though asking changes nothing.

use std::sync::atomic::{AtomicBool, Ordering};

/// A `Cell<bool>` that threads can share.
#[derive(Default)]
pub(super) struct Flag(AtomicBool);

impl Flag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(AtomicBool::new(self.is_raised()))
    }
}
