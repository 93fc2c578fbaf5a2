//! Feeds a replay to a game, and says where the game no longer agrees with it.

use super::Replay;
use crate::input::Event;

pub(crate) struct Player {
    pub replay: Replay,
    next_event: usize,
    /// The last tick at which the state was as recorded, until it first isn't.
    agreed_at: Option<u64>,
}

impl Player {
    pub fn new(replay: Replay) -> Self {
        Self {
            replay,
            next_event: 0,
            agreed_at: Some(0),
        }
    }

    pub fn feed(&mut self, tick: u64, queue: &mut Vec<Event>) {
        while let Some((_, event)) = self
            .replay
            .events
            .get(self.next_event)
            .filter(|(due, _)| *due <= tick)
        {
            queue.push(event.clone());
            self.next_event += 1;
        }
    }

    /// Messages about how the game differs from the one that made the replay.
    pub fn check_game(&mut self, game: &str) -> Vec<String> {
        let Replay {
            name,
            game: made_by,
            lost_actions,
            ..
        } = &mut self.replay;
        lost_actions.sort();
        lost_actions.dedup();
        let other = made_by.iter().filter(|made_by| *made_by != game);
        let other =
            other.map(|made_by| format!("{name} was recorded in {made_by}, and this is {game}"));
        let lost = lost_actions
            .iter()
            .map(|action| format!("{name} uses the action `{action}`, which this game lacks"));
        other.chain(lost).collect()
    }

    /// A message if this file is not what it was at the recording.
    pub fn check_rule(&self, file: &str, hash: u64) -> Option<String> {
        let changed = *self.replay.rules.get(file)? != hash;
        changed.then(|| {
            format!(
                "{} was recorded under other rules: {file} has changed",
                self.replay.name
            )
        })
    }

    /// A message the first time that the state is not the recorded one.
    pub fn check_state(&mut self, ticks: u64, hash: impl FnOnce() -> u64) -> Option<String> {
        let (agreed_at, recorded) = (self.agreed_at?, *self.replay.hashes.get(&ticks)?);
        self.agreed_at = (hash() == recorded).then_some(ticks);
        let name = &self.replay.name;
        self.agreed_at
            .is_none()
            .then(|| format!("{name} diverged at tick {ticks}; it last agreed at tick {agreed_at}"))
    }
}
