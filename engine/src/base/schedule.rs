//! A time-ordered queue of events.

use std::collections::BTreeMap;

/// Names a scheduled event, to cancel or move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EventId(u64);

/// Events that come due at a tick. Those due at the same tick come out in the order they went in.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut events = Schedule::default();
/// events.add(30, "spawn");
/// let bell = events.add(10, "bell");
/// events.reschedule(bell, 40);
/// assert_eq!(events.pop(35), Some("spawn"));
/// assert_eq!(events.pop(35), None);
/// ```
#[derive(Clone, Debug)]
pub struct Schedule<E> {
    /// By tick, then by order of arrival.
    queue: BTreeMap<(u64, u64), (EventId, E)>,
    places: BTreeMap<EventId, (u64, u64)>,
    arrivals: u64,
}

impl<E> Default for Schedule<E> {
    fn default() -> Self {
        Self {
            queue: BTreeMap::new(),
            places: BTreeMap::new(),
            arrivals: 0,
        }
    }
}

impl<E> Schedule<E> {
    /// Queues an event for this tick.
    pub fn add(&mut self, tick: u64, event: E) -> EventId {
        let id = EventId(self.arrivals);
        self.insert(id, tick, event);
        id
    }

    fn insert(&mut self, id: EventId, tick: u64, event: E) {
        self.queue.insert((tick, self.arrivals), (id, event));
        self.places.insert(id, (tick, self.arrivals));
        self.arrivals += 1;
    }

    /// Takes an event out, if it is still waiting.
    pub fn cancel(&mut self, id: EventId) -> Option<E> {
        self.queue
            .remove(&self.places.remove(&id)?)
            .map(|(_, event)| event)
    }

    /// Moves an event to another tick, behind those already there. False if it no longer waits.
    pub fn reschedule(&mut self, id: EventId, tick: u64) -> bool {
        self.cancel(id)
            .map(|event| self.insert(id, tick, event))
            .is_some()
    }

    /// The tick that an event waits for, if it still does.
    pub fn tick_of(&self, id: EventId) -> Option<u64> {
        self.places.get(&id).map(|(tick, _)| *tick)
    }

    /// The next event that is due at or before `now`.
    pub fn pop(&mut self, now: u64) -> Option<E> {
        let (&(tick, _), &(id, _)) = self.queue.first_key_value()?;
        if tick <= now { self.cancel(id) } else { None }
    }

    /// The next due event whose precondition holds now. Due events that fail it are dropped.
    pub fn pop_if(&mut self, now: u64, precondition: impl FnMut(&E) -> bool) -> Option<E> {
        std::iter::from_fn(|| self.pop(now)).find(precondition)
    }

    /// The waiting events with their ticks, soonest first.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &E)> {
        self.queue
            .iter()
            .map(|(&(tick, _), (_, event))| (tick, event))
    }

    /// Drops every waiting event.
    pub fn clear(&mut self) {
        self.queue.clear();
        self.places.clear();
    }
}
