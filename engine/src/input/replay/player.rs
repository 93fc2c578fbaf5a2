//! Feeds a replay to a game, and says where the game no longer agrees with it.

use super::Replay;
use crate::{base::messages::Messages, input::Event};

#[derive(Clone)]
pub(crate) struct Player {
    pub replay: Replay,
    next_event: usize,
    /// The last tick at which the state was as recorded.
    agreed_at: u64,
    pub has_diverged: bool,
}

impl Player {
    /// Says how this game differs from the one that made the replay.
    pub fn new(replay: Replay, game: &str, messages: &Messages) -> Self {
        let name = &replay.name;
        if let Some(made_by) = &replay.game
            && made_by != game
        {
            messages.say(format_args!(
                "{name} was recorded in {made_by}, and this is {game}"
            ));
        }
        for action in &replay.lost_actions {
            messages.say(format_args!(
                "{name} uses the action `{action}`, which this game lacks"
            ));
        }
        for player in &replay.lost_players {
            messages.say(format_args!(
                "{name} has a player {player}, and this game has no room for one"
            ));
        }
        Self::of(replay)
    }

    pub fn of(replay: Replay) -> Self {
        Self {
            replay,
            next_event: 0,
            agreed_at: 0,
            has_diverged: false,
        }
    }

    /// Goes on from this tick.
    pub fn go_to(&mut self, tick: u64) {
        self.next_event = self.replay.events.partition_point(|(due, _)| *due < tick);
        self.agreed_at = self.agreed_at.min(tick);
    }

    /// Whether it has a hash to check after this many ticks.
    pub fn checks(&self, ticks: u64) -> bool {
        !self.has_diverged && self.replay.hashes.contains_key(&ticks)
    }

    pub fn feed(&mut self, tick: u64, queue: &mut Vec<Event>) {
        while let Some((due, event)) = self.replay.events.get(self.next_event)
            && *due <= tick
        {
            queue.push(event.clone());
            self.next_event += 1;
        }
    }

    /// Says so if this file is not what it was at the recording.
    pub fn check_rule(&self, file: &str, hash: u64, messages: &Messages) {
        if self
            .replay
            .rules
            .get(file)
            .is_some_and(|recorded| *recorded != hash)
        {
            let name = &self.replay.name;
            messages.say(format_args!(
                "{name} was recorded under other rules: {file} has changed"
            ));
        }
    }

    /// Says so the first time that the state is not the recorded one.
    pub fn check_state(&mut self, ticks: u64, hash: u64, messages: &Messages) {
        if !self.checks(ticks) {
            return;
        }
        if self.replay.hashes.get(&ticks) == Some(&hash) {
            self.agreed_at = ticks;
        } else {
            self.has_diverged = true;
            messages.say(format_args!(
                "{} diverged at tick {ticks}; it last agreed at tick {}",
                self.replay.name, self.agreed_at
            ));
        }
    }
}
