//! The bot's eyes and fingers on the real game: perfect ones, or ones with a person's limits.

use super::{keys::Keys, rehearsal::Rehearsal};
use crate::{bomb::World, shell::BombMassacre};
use shortfuse::prelude::*;
use std::collections::VecDeque;

/// With a person's limits it sees the game 150 ms late...
const LATENESS: usize = 9;
/// ...and each change of keys lands up to this many ticks before or after it was meant.
const SLOP: i32 = 3;

/// A change of keys that the bot hasn't yet seen take effect.
#[derive(Clone, Copy)]
struct Change {
    keys: Keys,
    meant_for: u64,
    lands_on: u64,
}

/// The game as it was before a tick.
struct Sight {
    tick: u64,
    world: World,
    keys: Keys,
}

pub struct Player {
    pub harness: Harness<BombMassacre>,
    /// What makes its presses early or late, if they are.
    slop: Option<Rng>,
    /// All that the game has been given.
    pub recording: Recording,
    tick: u64,
    held: Keys,
    meant: Keys,
    changes: VecDeque<Change>,
    /// Oldest first. It sees only the oldest.
    sights: VecDeque<Sight>,
}

impl Player {
    pub fn new(app: App, slop: Option<Rng>) -> Result<Self> {
        let harness = Harness::new(app, BombMassacre::load)?;
        if harness.game().bomb_world().is_none() {
            return Err(Error::new("a route needs --mode bomb"));
        }
        Ok(Self {
            harness,
            slop,
            recording: Recording::default(),
            tick: 0,
            held: Keys::NONE,
            meant: Keys::NONE,
            changes: VecDeque::new(),
            sights: VecDeque::new(),
        })
    }

    pub fn has_limits(&self) -> bool {
        self.slop.is_some()
    }

    /// The game as it is, which no plan may be made from.
    pub fn truth(&self) -> &World {
        let world = self.harness.game().bomb_world();
        world.expect("the bot never leaves the level")
    }

    /// The game as the bot sees it.
    pub fn seen(&self) -> &World {
        match self.sights.front() {
            Some(sight) => &sight.world,
            None => self.truth(),
        }
    }

    /// To be able to press early, it decides this far ahead.
    fn next_decision(&self) -> u64 {
        self.tick + if self.has_limits() { SLOP as u64 } else { 0 }
    }

    /// How it expects things to stand when its next keys land: what it sees, and then what it meant to press.
    pub fn belief(&mut self) -> Rehearsal {
        let Some(sight) = self.sights.front() else {
            return Rehearsal::new(self.truth().clone(), self.held);
        };
        let mut belief = Rehearsal::new(sight.world.clone(), sight.keys);
        let mut changes = self.changes.iter().peekable();
        for tick in sight.tick..self.next_decision() {
            let change = changes.next_if(|change| change.meant_for <= tick);
            let keys = change.map_or(belief.keys, |change| change.keys);
            belief.step(keys, self.harness.context());
        }
        belief
    }

    /// Means to hold these keys for one tick.
    pub fn press(&mut self, keys: Keys) {
        if keys != self.meant {
            self.meant = keys;
            let meant_for = self.next_decision();
            let error = self.slop.as_mut().map_or(0, |rng| rng.int(-SLOP..SLOP + 1));
            let earliest = self.changes.back().map_or(0, |last| last.lands_on + 1);
            self.changes.push_back(Change {
                keys,
                meant_for,
                lands_on: meant_for.saturating_add_signed(error.into()).max(earliest),
            });
        }
        if self.has_limits() {
            self.look();
        }
        let due = self
            .changes
            .iter()
            .find(|change| change.lands_on == self.tick);
        if let Some(&Change { keys, .. }) = due {
            self.hold(keys);
        }
        self.harness.step(1);
        self.recording.add(&self.harness.context().input);
        self.tick += 1;
        let seen_tick = self.sights.front().map_or(self.tick, |sight| sight.tick);
        self.changes.retain(|change| change.lands_on >= seen_tick);
    }

    fn look(&mut self) {
        if self.sights.len() == LATENESS {
            self.sights.pop_front();
        }
        self.sights.push_back(Sight {
            tick: self.tick,
            world: self.truth().clone(),
            keys: self.held,
        });
    }

    fn hold(&mut self, keys: Keys) {
        for ((action, is_down), (_, was_down)) in
            keys.actions().into_iter().zip(self.held.actions())
        {
            if is_down && !was_down {
                self.harness.press(action);
            } else if was_down && !is_down {
                self.harness.release(action);
            }
        }
        self.held = keys;
    }
}
