//! A time-ordered queue of events.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// Names a scheduled event, to cancel or move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(u64);

/// Where an event stands in the queue: by tick, then by order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    tick: u64,
    arrival: u64,
}

#[derive(Clone, Debug)]
struct Waiting<E> {
    id: EventId,
    event: E,
}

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
    queue: BTreeMap<Place, Waiting<E>>,
    places: BTreeMap<EventId, Place>,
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
        let place = Place {
            tick,
            arrival: self.arrivals,
        };
        self.queue.insert(place, Waiting { id, event });
        self.places.insert(id, place);
        self.arrivals += 1;
    }

    /// Takes an event out, if it is still waiting.
    pub fn cancel(&mut self, id: EventId) -> Option<E> {
        let place = self.places.remove(&id)?;
        let waiting = self.queue.remove(&place)?;
        Some(waiting.event)
    }

    /// Moves an event to another tick, behind those already there. False if it no longer waits.
    pub fn reschedule(&mut self, id: EventId, tick: u64) -> bool {
        let Some(event) = self.cancel(id) else {
            return false;
        };
        self.insert(id, tick, event);
        true
    }

    /// The tick that an event waits for, if it still does.
    pub fn tick_of(&self, id: EventId) -> Option<u64> {
        self.places.get(&id).map(|place| place.tick)
    }

    /// The next event that is due at or before `now`.
    pub fn pop(&mut self, now: u64) -> Option<E> {
        let (place, first) = self.queue.first_key_value()?;
        if place.tick > now {
            return None;
        }
        self.cancel(first.id)
    }

    /// The next due event whose precondition holds now. Due events that fail it are dropped.
    pub fn pop_if(&mut self, now: u64, mut precondition: impl FnMut(&E) -> bool) -> Option<E> {
        while let Some(event) = self.pop(now) {
            if precondition(&event) {
                return Some(event);
            }
        }
        None
    }

    /// The waiting events with their ticks, soonest first.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &E)> {
        self.queue
            .iter()
            .map(|(place, waiting)| (place.tick, &waiting.event))
    }

    /// Drops every waiting event.
    pub fn clear(&mut self) {
        self.queue.clear();
        self.places.clear();
    }
}

/// A schedule as it is saved.
#[derive(Serialize, Deserialize)]
struct Stored<E> {
    /// Each with its tick, in the order in which they come out.
    events: Vec<(u64, EventId, E)>,
    next_id: u64,
}

impl<E: Serialize> Serialize for Schedule<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let events = self
            .queue
            .iter()
            .map(|(place, waiting)| (place.tick, waiting.id, &waiting.event));
        let stored = Stored {
            events: events.collect(),
            next_id: self.arrivals,
        };
        stored.serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Schedule<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let mut schedule = Self::default();
        for (tick, id, event) in stored.events {
            if id.0 >= stored.next_id || schedule.places.contains_key(&id) {
                return Err(serde::de::Error::custom(format_args!(
                    "the event id {} is used twice",
                    id.0
                )));
            }
            schedule.insert(id, tick, event);
        }
        schedule.arrivals = stored.next_id;
        Ok(schedule)
    }
}
