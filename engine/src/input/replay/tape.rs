//! The one owner of a run: all of it so far, its recording, and the replay that it plays.

use super::{HASH_EVERY, Player, Recorder, Replay, lines};
use crate::{
    base::{error::Result, messages::Messages},
    input::{Bindings, Event, Input},
};
use serde_json::Value;
use std::{cell::RefCell, collections::BTreeMap, path::Path, rc::Rc};

/// Minutes of presses, so that the log seldom has to grow in a frame.
const FIRST_ROOM: usize = 4096;

#[derive(Default)]
struct Deck {
    /// The run so far, as its ticks took it. Its end is the furthest tick that was reached.
    log: Replay,
    /// Whether the log gets the state's hashes, which cost the game's `state`.
    keeps_hashes: bool,
    /// Why the log may not lead where the run went.
    flaw: Option<String>,
    /// For the names of the actions.
    bindings: Bindings,
    player: Option<Player>,
    recorder: Option<Recorder>,
    ticks_begun: u64,
    /// Whether the log had this tick already.
    is_retracing: bool,
    messages: Messages,
}

/// Is told of all that decides a run: its input, its rules and its saves. Clones share one tape.
#[derive(Clone, Default)]
pub(crate) struct Tape(Rc<RefCell<Deck>>);

impl Deck {
    fn note(&mut self, tick: u64, event: Event) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(&lines::event(tick, &event, &self.bindings));
        }
        if !self.is_retracing {
            self.log.events.push((tick, event));
        }
    }

    fn note_keys(&mut self, input: &mut Input) {
        for (tick, event) in input.keys.take_unrecorded() {
            self.note(tick, event);
        }
    }

    fn sorted_log(&self) -> Replay {
        let mut log = self.log.clone();
        // A key's events come late, when the game first asks about it.
        log.events.sort_by_key(|(tick, _)| *tick);
        log
    }

    /// The run as far as it is known, which is further than it has got if it is a replay's.
    fn whole_run(&self) -> Replay {
        let log = self.sorted_log();
        match &self.player {
            Some(Player { replay, .. }) if replay.length() > log.length() => {
                let mut whole = Replay {
                    events: replay.events.clone(),
                    end: Some(replay.length()),
                    ..log
                };
                whole.saves.extend(replay.saves.clone());
                whole
            }
            _ => log,
        }
    }
}

impl Tape {
    /// `run` has what is known before the game loads.
    pub fn new(
        mut run: Replay,
        bindings: Bindings,
        player: Option<Player>,
        recorder: Option<Recorder>,
        messages: Messages,
    ) -> Self {
        run.end = Some(0);
        run.events.reserve(FIRST_ROOM);
        Self(Rc::new(RefCell::new(Deck {
            log: run,
            bindings,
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

    pub fn has_diverged(&self) -> bool {
        self.0
            .borrow()
            .player
            .as_ref()
            .is_some_and(|player| player.has_diverged)
    }

    pub fn keep_hashes(&self) {
        self.0.borrow_mut().keeps_hashes = true;
    }

    /// The furthest tick that the run has reached.
    pub fn reached(&self) -> u64 {
        self.0.borrow().log.length()
    }

    /// That, or the end of the replay if that is further.
    pub fn length(&self) -> u64 {
        let deck = self.0.borrow();
        let replay_length = deck
            .player
            .as_ref()
            .map_or(0, |player| player.replay.length());
        deck.log.length().max(replay_length)
    }

    pub fn flaw(&self) -> Option<String> {
        self.0.borrow().flaw.clone()
    }

    /// The saves as they were first read.
    pub fn saves(&self) -> BTreeMap<String, String> {
        self.0.borrow().log.saves.clone()
    }

    pub fn run_so_far(&self) -> Replay {
        self.0.borrow().sorted_log()
    }

    pub fn whole_run(&self) -> Replay {
        self.0.borrow().whole_run()
    }

    /// The run so far, as a file. None if the tape is in the middle of a change, as a panic may find it.
    pub fn text(&self) -> Option<String> {
        let deck = self.0.try_borrow().ok()?;
        Some(deck.sorted_log().text(&deck.bindings))
    }

    /// Notes a file that decides how the run goes. One outside the assets goes by its name alone,
    /// so that a replay holds no path of the machine that made it.
    pub fn note_rule(&self, path: &str, hash: u64) {
        let deck = &mut *self.0.borrow_mut();
        let name = match path.rsplit_once('/') {
            Some((_, name)) if Path::new(path).is_absolute() => name,
            _ => path,
        };
        let known = deck.log.rules.insert(name.to_owned(), hash);
        if known == Some(hash) {
            return;
        }
        if let Some(recorder) = &mut deck.recorder {
            recorder.write(&lines::rule(name, hash));
        }
        if let Some(player) = &deck.player {
            player.check_rule(name, hash, &deck.messages);
        }
    }

    /// Notes a save as it was first read.
    pub fn note_save(&self, name: &str, save: &Value) {
        let deck = &mut *self.0.borrow_mut();
        let json = save.to_string();
        if let Some(recorder) = &mut deck.recorder {
            recorder.write(&lines::save(name, &json));
        }
        deck.log.saves.entry(name.to_owned()).or_insert(json);
    }

    /// Starts the input's tick, with the replay's events, and notes those that it takes.
    pub fn begin_tick(&self, tick: u64, input: &mut Input) {
        let deck = &mut *self.0.borrow_mut();
        deck.ticks_begun = tick + 1;
        deck.is_retracing = tick < deck.log.length();
        if !deck.is_retracing {
            deck.log.end = Some(tick + 1);
        }
        if let Some(player) = &mut deck.player {
            player.feed(tick, &mut input.queue);
        }
        if let Some(recorder) = &mut deck.recorder {
            recorder.publish();
        }
        input.begin_tick(tick);
        for event in &input.taken {
            deck.note(tick, event.clone());
        }
        deck.note_keys(input);
    }

    /// Notes the keys that the game asked about for the first time in its update.
    pub fn after_update(&self, input: &mut Input) {
        self.0.borrow_mut().note_keys(input);
    }

    /// Notes or checks the state's hash, on the ticks that have one.
    pub fn end_tick(&self, hash: impl FnOnce() -> u64) {
        let deck = self.0.borrow();
        let ticks = deck.ticks_begun;
        let is_noted =
            ticks.is_multiple_of(HASH_EVERY) && (deck.keeps_hashes || deck.recorder.is_some());
        let is_checked = deck
            .player
            .as_ref()
            .is_some_and(|player| player.checks(ticks));
        if !is_noted && !is_checked {
            return;
        }
        // The game's `state` may panic, and then the tape must be free to tell of it.
        drop(deck);
        let hash = hash();
        let deck = &mut *self.0.borrow_mut();
        if is_noted {
            deck.log.hashes.insert(ticks, hash);
            if let Some(recorder) = &mut deck.recorder {
                recorder.hash(ticks, hash);
            }
        }
        if let Some(player) = &mut deck.player {
            player.check_state(ticks, hash, &deck.messages);
        }
    }

    /// Plays from this tick on: the replay if there is one, or else the run so far.
    pub fn play_from(&self, tick: u64) {
        let deck = &mut *self.0.borrow_mut();
        if deck.player.is_none() {
            deck.player = Some(Player::of(deck.sorted_log()));
        }
        deck.ticks_begun = tick;
        if let Some(player) = &mut deck.player {
            player.go_to(tick);
        }
    }

    /// Forgets what would have come from this tick on, for live input to take its place.
    pub fn take_over(&self, tick: u64) {
        let deck = &mut *self.0.borrow_mut();
        deck.player = None;
        deck.log.events.retain(|(due, _)| *due < tick);
        deck.log.hashes.retain(|ticks, _| *ticks <= tick);
        deck.log.end = Some(tick);
    }

    /// Begins another run, which plays a replay or is live.
    pub fn begin_again(&self, seed: u64, replay: Option<Replay>) {
        self.take_over(0);
        let deck = &mut *self.0.borrow_mut();
        deck.log.seed = Some(seed);
        deck.flaw = None;
        deck.ticks_begun = 0;
        deck.player = replay.map(Player::of);
    }

    /// For a run that reads its saves anew.
    pub fn forget_saves(&self) {
        self.0.borrow_mut().log.saves.clear();
    }

    /// Has the next hash that differs told of, also if an earlier one has been.
    pub fn check_anew(&self) {
        if let Some(player) = &mut self.0.borrow_mut().player {
            player.has_diverged = false;
        }
    }

    /// Notes a change that no replay can repeat, which ends a recording.
    pub fn spoil(&self, reason: &str) {
        self.0.borrow_mut().flaw = Some(reason.to_owned());
        self.cut_recording(reason);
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

    /// Ends the recording with the run, whose last state has this hash unless it crashed.
    pub fn finish_recording(&self, hash: Option<u64>) -> Result<()> {
        let deck = &mut *self.0.borrow_mut();
        match deck.recorder.take() {
            Some(recorder) => recorder.finish(deck.ticks_begun, hash),
            None => Ok(()),
        }
    }
}
