//! What the game and the mixer share about one sound.

use kira::Frame;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use web_time::Instant;

/// How the sound should be now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// For each ear.
    pub gain: Frame,
    pub pitch: f64,
    pub loop_start: Option<f64>,
    pub is_paused: bool,
    pub is_stopped: bool,
}

#[derive(Debug, Default)]
pub(super) struct Shared {
    pub wish: Wish,
    /// Seconds into the sound that the mixer had reached, and when.
    pub position: f64,
    pub mixed_at: Option<Instant>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    shared: Arc<Mutex<Shared>>,
    /// What chance multiplies its pitch by.
    pub detune: f32,
}

impl Link {
    pub fn new(detune: f32) -> Self {
        Self {
            shared: Arc::default(),
            detune,
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the device's thread, which must never wait.
    pub fn try_lock(&self) -> Option<MutexGuard<'_, Shared>> {
        self.shared.try_lock().ok()
    }
}
