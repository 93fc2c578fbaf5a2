//! The one owner of a run's recording and of the replay that it plays.

use super::{Player, Recorder};
use crate::{
    base::{error::Result, messages::Messages},
    input::Input,
};
use serde_json::Value;
use std::{cell::RefCell, collections::BTreeMap, path::Path, rc::Rc};

#[derive(Default)]
struct Deck {
    player: Option<Player>,
    recorder: Option<Recorder>,
    /// The hash of each file that decides how the run goes.
    rules: BTreeMap<String, u64>,
    ticks_begun: u64,
    messages: Messages,
}

/// Is told of all that decides a run: its input, its rules and its saves. Clones share one tape.
#[derive(Clone, Default)]
pub(crate) struct Tape(Rc<RefCell<Deck>>);

fn record_keys(recorder: &mut Recorder, input: &mut Input) {
    for (tick, event) in input.keys.take_unrecorded() {
        recorder.event(tick, &event, &input.bindings);
    }
}

impl Tape {
    pub fn new(player: Option<Player>, recorder: Option<Recorder>, messages: Messages) -> Self {
        Self(Rc::new(RefCell::new(Deck {
            player,
            recorder,
            messages,
            ..Deck::default()
        })))
    }

    pub fn is_playing(&self) -> bool {
        self.0.borrow().player.is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.0.borrow().recorder.is_some()
    }

    /// Notes a file that decides how the run goes. One outside the assets goes by its name alone,
    /// so that a replay holds no path of the machine that made it.
    pub fn note_rule(&self, path: &str, hash: u64) {
        let deck = &mut *self.0.borrow_mut();
        let name = match path.rsplit_once('/') {
            Some((_, name)) if Path::new(path).is_absolute() => name,
            _ => path,
        };
        let known = deck.rules.insert(name.to_owned(), hash);
        if known == Some(hash) {
            return;
        }
        if let Some(recorder) = &mut deck.recorder {
            recorder.rule(name, hash);
        }
        if let Some(player) = &deck.player {
            player.check_rule(name, hash, &deck.messages);
        }
    }

    /// Notes a save as it was first read.
    pub fn note_save(&self, name: &str, save: &Value) {
        if let Some(recorder) = &mut self.0.borrow_mut().recorder {
            recorder.save(name, save);
        }
    }

    /// Starts the input's tick, with the replay's events, and records those that it takes.
    pub fn begin_tick(&self, tick: u64, input: &mut Input) {
        let deck = &mut *self.0.borrow_mut();
        deck.ticks_begun = tick + 1;
        if let Some(player) = &mut deck.player {
            player.feed(tick, &mut input.queue);
        }
        match &mut deck.recorder {
            Some(recorder) => {
                recorder.publish();
                input.begin_tick(tick, |event, bindings| {
                    recorder.event(tick, event, bindings);
                });
                record_keys(recorder, input);
            }
            None => input.begin_tick(tick, |_, _| {}),
        }
    }

    /// Records the keys that the game asked about for the first time in its update.
    pub fn after_update(&self, input: &mut Input) {
        if let Some(recorder) = &mut self.0.borrow_mut().recorder {
            record_keys(recorder, input);
        }
    }

    /// Records or checks the state's hash, on the ticks that have one.
    pub fn end_tick(&self, hash: impl Fn() -> u64) {
        let deck = &mut *self.0.borrow_mut();
        let ticks = deck.ticks_begun;
        if let Some(recorder) = &mut deck.recorder
            && ticks.is_multiple_of(Recorder::HASH_EVERY)
        {
            recorder.hash(ticks, hash());
        }
        if let Some(player) = &mut deck.player {
            player.check_state(ticks, hash, &deck.messages);
        }
    }

    /// Ends the recording before the run ends, and tells the player why.
    pub fn cut_recording(&self, reason: &str) {
        let deck = &mut *self.0.borrow_mut();
        let Some(recorder) = deck.recorder.take() else {
            return;
        };
        let ticks = deck.ticks_begun;
        deck.messages.say(format_args!(
            "The recording {} ends at tick {ticks}: {reason}",
            recorder.name
        ));
        if let Err(error) = recorder.finish(ticks, None) {
            deck.messages.say(error);
        }
    }

    /// Ends the recording with the run, whose last state has this hash.
    pub fn finish_recording(&self, hash: u64) -> Result<()> {
        let deck = &mut *self.0.borrow_mut();
        match deck.recorder.take() {
            Some(recorder) => recorder.finish(deck.ticks_begun, Some(hash)),
            None => Ok(()),
        }
    }
}
