//! Hands a session's time and keys to the game, the timeline or the crash screen.

use super::{
    Session,
    dev_link::{DevLink, Handover, WindowPlace},
};
use crate::{
    app::Game,
    base::error::Result,
    debug::{Timeline, crash_screen::CrashScreen},
    input::{Button, DeviceEvent},
    os::{self, Panic, Told},
};
use std::{path::PathBuf, time::Duration};

pub(super) struct Crash {
    pub panic: Panic,
    tick: u64,
    replay: Option<PathBuf>,
}

impl<G: Game> Session<G> {
    pub fn has_timeline(&self) -> bool {
        let is_debug_build = env!("SHORTFUSE_PROFILE") == "debug";
        self.runner
            .app
            .timeline
            .unwrap_or(is_debug_build || self.runner.flags.replay.is_some())
    }

    /// Whether the timeline or the crash screen has the keys and the time.
    fn is_held(&self) -> bool {
        self.timeline.is_some() || self.crash.is_some()
    }

    /// Whether `shortfuse dev` has a newer build waiting.
    pub fn is_replaced(&self) -> bool {
        self.dev.as_ref().is_some_and(|dev| dev.is_replaced)
    }

    pub fn is_being_rebuilt(&self) -> bool {
        self.dev.as_ref().is_some_and(DevLink::is_building)
    }

    pub fn is_done(&self) -> bool {
        self.is_dismissed
            || self.runner.app.stop_signal.is_asked()
            || self.is_replaced()
            || (self.runner.is_done() && !self.is_held())
    }

    /// Runs what may panic. After a panic it shows the crash screen, or else goes on unwinding.
    pub fn guarded<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut panic = match os::catch_panic(Told::Aloud, || work(self)) {
            Ok(outcome) => return outcome,
            Err(panic) => panic,
        };
        let replay = self.keep_crash(&panic);
        // A run with an end is a script's, which must not be left waiting for a key.
        let is_watched =
            !self.runner.flags.headless && (self.runner.end().is_none() || self.timeline.is_some());
        if !is_watched {
            panic.resume();
        }
        panic.was_shown = true;
        self.runner.ctx.is_muted = true;
        self.crash = Some(Crash {
            panic,
            tick: self.runner.ctx.tick,
            replay,
        });
        T::default()
    }

    /// Fills the draw list, with the crash screen if drawing panics.
    pub fn draw_guarded(&mut self, between: f32) {
        let had_crashed = self.crash.is_some();
        self.guarded(|session| session.draw(between));
        if !had_crashed && self.crash.is_some() {
            self.draw(between);
        }
    }

    /// Gives the file of its replay, if one was written.
    pub fn keep_crash(&mut self, panic: &Panic) -> Option<PathBuf> {
        let replay = self.runner.keep_crash(&panic.message);
        if let Err(error) = self.runner.ctx.tape.finish_recording(None) {
            eprintln!("{error}");
        }
        replay
    }

    /// Goes to where the flags have the run begin. Only the first call does anything.
    pub fn arrive(&mut self) {
        if std::mem::replace(&mut self.has_arrived, true) {
            return;
        }
        let runner = &mut self.runner;
        if let Some(bookmark) = self
            .dev
            .as_mut()
            .and_then(|dev| dev.handover.timeline.take())
        {
            self.timeline = Some(Timeline::open_at(bookmark, runner));
        } else if runner.flags.resume.is_some() {
            runner.seek(runner.ctx.tape.length());
            if runner.ctx.tape.has_diverged()
                && let Some(key) = runner.app.debug_keys.fresh_start
            {
                runner.ctx.notify(format_args!(
                    "The old input now leads elsewhere. {} starts afresh.",
                    key.label()
                ));
            }
            // The run that is resumed may have ended by quitting.
            runner.ctx.requests.quit = false;
            runner.take_over();
            runner.show_messages();
        } else if let Some(tick) = runner.flags.from {
            runner.seek(tick.min(runner.end().unwrap_or(tick)));
        }
    }

    /// Runs the ticks that are due after this much time. Gives how far it is to the next.
    pub fn advance(&mut self, elapsed: Duration) -> f32 {
        self.arrive();
        if self.crash.is_some() {
            return 1.0;
        }
        let Some(timeline) = &mut self.timeline else {
            return self.runner.advance(elapsed);
        };
        let between = timeline.advance(&mut self.runner, elapsed);
        self.timeline.take_if(|timeline| timeline.is_closed());
        between
    }

    /// Loads the files that were saved since the last call.
    pub fn reload(&mut self) {
        match &mut self.timeline {
            _ if self.crash.is_some() => {}
            Some(timeline) => timeline.reload(&mut self.runner),
            None => self.runner.reload(),
        }
    }

    /// False if the event is the game's.
    pub(super) fn give_to_tools(&mut self, event: &DeviceEvent) -> bool {
        if let DeviceEvent::Down(key) = *event {
            if key == Button::F11 {
                return false;
            }
            if self.obey_key(key) {
                return true;
            }
        }
        match &mut self.timeline {
            _ if self.crash.is_some() => true,
            Some(timeline) => {
                timeline.handle(event, &mut self.runner);
                true
            }
            None => false,
        }
    }

    fn obey_key(&mut self, key: Button) -> bool {
        let keys = self.runner.app.debug_keys;
        let is_free = self.is_held()
            || self.runner.ctx.tape.is_playing()
            || !self.runner.ctx.input.has_use_for(key);
        let is = |wanted: Option<Button>| wanted == Some(key) && is_free;
        let on_crash_screen = |wanted: &[Button]| self.crash.is_some() && wanted.contains(&key);
        if is(keys.save_replay) {
            self.runner.save_replay();
        } else if is(keys.save_profile) {
            self.wants_capture = true;
        } else if is(keys.profiler_view) && self.runner.ctx.profiler.is_shown() {
            self.view = self.view.next();
        } else if is(keys.timeline) && self.has_timeline() {
            self.toggle_timeline();
        } else if (is(keys.fresh_start) && self.has_timeline())
            || on_crash_screen(&[Button::Enter, Button::PadStart])
        {
            self.crash = None;
            self.timeline = None;
            self.runner.ctx.is_muted = false;
            self.runner.start_afresh();
        } else if on_crash_screen(&[Button::Escape, Button::PadSelect]) {
            self.is_dismissed = true;
        } else {
            return false;
        }
        true
    }

    fn toggle_timeline(&mut self) {
        let runner = &mut self.runner;
        match (self.crash.take(), &mut self.timeline) {
            // One tick earlier, in case it was the drawing that failed.
            (Some(crash), timeline) => timeline
                .get_or_insert_with(|| Timeline::open(runner))
                .stop_before(crash.tick.saturating_sub(1)),
            (None, Some(timeline)) => timeline.close(runner),
            (None, None) => self.timeline = Some(Timeline::open(runner)),
        }
    }

    pub(super) fn crash_screen(&self) -> Option<CrashScreen> {
        let crash = self.crash.as_ref()?;
        let mut keys = vec![("Enter", "Start again"), ("Esc", "Quit")];
        if let Some(key) = self
            .runner
            .app
            .debug_keys
            .timeline
            .filter(|_| self.has_timeline())
        {
            keys.insert(0, (key.label(), "Rewind"));
        }
        let mut footnote = match &crash.replay {
            Some(file) => format!("A replay of it is in {}", file.display()),
            None => String::new(),
        };
        if self.dev.is_some() {
            footnote += "\nMend it and save, and the game goes on from here.";
        }
        Some(CrashScreen {
            heading: format!("{} crashed at tick {}", self.runner.app.title, crash.tick),
            message: crash.panic.message.clone(),
            footnote,
            keys,
        })
    }

    /// Leaves the run for the next build.
    pub fn hand_over(&self, window: Option<WindowPlace>) -> Result<()> {
        let Some(dev) = &self.dev else {
            return Ok(());
        };
        let replay = self
            .runner
            .ctx
            .tape
            .whole_run()
            .text(&self.runner.app.bindings);
        dev.leave(
            &replay,
            &Handover {
                window,
                timeline: self.timeline.as_ref().map(Timeline::bookmark),
            },
        )
    }
}
