//! Deferred explosions, for both modes. A collision only queues a blast; it goes off on a later
//! tick, outside whatever noticed the collision.

use shortfuse::prelude::*;
use std::collections::VecDeque;

const LOG_LENGTH: usize = 64;

/// An explosion, in tiles. `S` says what blew up.
#[derive(Clone, Copy)]
pub struct Blast<S> {
    pub at: Vec2,
    pub radius: f32,
    pub source: S,
}

impl<S> Blast<S> {
    /// Things are hit by their centres, so the ring that is drawn tells the truth about them all.
    pub fn reaches(&self, center: Vec2) -> bool {
        self.at.distance_squared(center) <= self.radius * self.radius
    }
}

/// A blast that went off, for `--state`.
#[derive(Clone)]
struct LogEntry {
    run_tick: u64,
    at: Vec2,
    radius: f32,
}

#[derive(Clone)]
pub struct Blasts<S> {
    pending: Schedule<Blast<S>>,
    /// The latest ones, oldest first.
    log: VecDeque<LogEntry>,
}

impl<S> Default for Blasts<S> {
    fn default() -> Self {
        Self {
            pending: Schedule::default(),
            log: VecDeque::with_capacity(LOG_LENGTH + 1),
        }
    }
}

impl<S> Blasts<S> {
    /// Queues a blast for `delay` ticks from now, and never sooner than the next tick.
    pub fn queue(&mut self, now: u64, delay: u32, blast: Blast<S>) -> EventId {
        self.pending.add(now + u64::from(delay.max(1)), blast)
    }

    /// Moves a queued blast to where `queue` would put it, if that is sooner.
    pub fn hasten(&mut self, id: EventId, now: u64, delay: u32) {
        let tick = now + u64::from(delay.max(1));
        if self.pending.tick_of(id).is_some_and(|due| tick < due) {
            self.pending.reschedule(id, tick);
        }
    }

    /// The next blast that goes off now. `now` stands still in a pause, and `run_tick` doesn't.
    pub fn next_due(&mut self, now: u64, run_tick: u64) -> Option<Blast<S>> {
        let blast = self.pending.pop(now)?;
        self.log.push_back(LogEntry {
            run_tick,
            at: blast.at,
            radius: blast.radius,
        });
        if self.log.len() > LOG_LENGTH {
            self.log.pop_front();
        }
        Some(blast)
    }

    /// The blasts that wait, each with its tick.
    pub fn pending(&self) -> impl Iterator<Item = (u64, &Blast<S>)> {
        self.pending.iter()
    }

    pub fn cancel_all(&mut self) {
        self.pending.clear();
    }

    pub fn state(&self) -> Value {
        self.log.iter().map(LogEntry::state).collect()
    }
}

impl LogEntry {
    fn state(&self) -> Value {
        json!({ "tick": self.run_tick, "x": self.at.x, "y": self.at.y, "radius": self.radius })
    }
}
