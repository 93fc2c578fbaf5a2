//! Holds a game still, and moves it back and forth through its run.

mod commands;
mod lanes;
mod layout;
mod tree;
mod view;

use crate::{
    app::{Game, Runner},
    base::clock::TICK_RATE,
    input::{Button, DeviceEvent},
};
use commands::Command;
use glam::Vec2;
use layout::Layout;
use serde::{Deserialize, Serialize};
use std::{ops::Range, time::Duration};

const SPEEDS: [f32; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 4.0];
const FULL_SPEED: usize = 4;
/// A long seek shows its way this often, and can be given another goal meanwhile.
const PATIENCE: Duration = Duration::from_millis(80);
const MAX_TICKS_A_FRAME: f32 = 20.0;

/// What the player has set, which outlasts a change of the game's code.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// Where the game is wanted.
    tick: u64,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    stretch: Option<Range<u64>>,
}

/// A key that is down, and repeats.
struct Held {
    key: Button,
    command: Command,
    seconds: f32,
}

pub(crate) struct Timeline {
    mark: Bookmark,
    is_seeking: bool,
    /// Whether the player has the input again once the seek is over.
    takes_over: bool,
    is_closed: bool,
    /// The share of a tick that has yet to be played.
    unspent: f32,
    /// The same for the messages, which fade at the usual speed.
    unspent_by_notices: f32,
    held: Option<Held>,
    /// In the timeline's own pixels.
    pointer: Vec2,
    is_scrubbing: bool,
    /// Where the run ends.
    length: u64,
    now: u64,
    lanes: Vec<lanes::Lane>,
    tree: tree::Tree,
}

impl Timeline {
    pub fn open(runner: &mut Runner<impl Game>) -> Self {
        let mark = Bookmark {
            tick: runner.ctx.tick,
            is_playing: false,
            speed: FULL_SPEED,
            stretch: None,
        };
        Self::open_at(mark, runner)
    }

    pub fn open_at(mut mark: Bookmark, runner: &mut Runner<impl Game>) -> Self {
        runner.leave_the_present();
        if let Some(stretch) = &mark.stretch {
            mark.tick = stretch.start;
        }
        Self {
            is_seeking: runner.is_broken || mark.tick != runner.ctx.tick,
            mark,
            takes_over: false,
            is_closed: false,
            unspent: 0.0,
            unspent_by_notices: 0.0,
            held: None,
            pointer: Vec2::NEG_ONE,
            is_scrubbing: false,
            length: runner.ctx.tape.length(),
            now: runner.ctx.tick,
            lanes: lanes::of(&runner.ctx.tape.whole_run(), &runner.app.bindings),
            tree: Default::default(),
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        self.mark.clone()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// After a crash: holds the game just before the tick that failed.
    pub fn stop_before(&mut self, tick: u64) {
        self.mark.is_playing = false;
        self.takes_over = false;
        self.held = None;
        self.is_scrubbing = false;
        self.go_to(tick);
    }

    fn go_to(&mut self, tick: u64) {
        self.mark.tick = tick.min(self.length);
        self.is_seeking = true;
    }

    pub fn handle(&mut self, event: &DeviceEvent, runner: &mut Runner<impl Game>) {
        let layout = Layout::of(runner.output, self.lanes.len());
        match *event {
            DeviceEvent::Pointer(at) => {
                let in_window = (at - runner.to_screen(Vec2::ZERO)) * runner.zoom();
                self.pointer = in_window / layout.scale;
            }
            DeviceEvent::Down(Button::MouseLeft) => self.click(&layout, runner),
            DeviceEvent::Up(Button::MouseLeft) => self.is_scrubbing = false,
            DeviceEvent::Wheel(lines) if layout.tree.contains(self.pointer) => {
                self.tree.scroll(lines);
            }
            DeviceEvent::Wheel(lines) => self.obey(Command::Step(-lines.signum() as i64), runner),
            DeviceEvent::Down(key) => {
                if let Some(command) = Command::of_key(key) {
                    self.held = matches!(command, Command::Step(_)).then_some(Held {
                        key,
                        command,
                        seconds: 0.0,
                    });
                    self.obey(command, runner);
                }
            }
            DeviceEvent::Up(key) => {
                self.held.take_if(|held| held.key == key);
            }
            DeviceEvent::Focus(false) => {
                self.held = None;
                self.is_scrubbing = false;
            }
            _ => {}
        }
        if self.is_scrubbing {
            self.mark.is_playing = false;
            self.go_to(layout.tick_at(self.pointer.x, self.length));
        }
    }

    fn click(&mut self, layout: &Layout, runner: &mut Runner<impl Game>) {
        if layout.bar.grown(3.0).contains(self.pointer) {
            self.is_scrubbing = true;
        } else if let Some((_, button)) = layout
            .buttons()
            .find(|(place, _)| place.contains(self.pointer))
        {
            self.obey(button.command, runner);
        } else if layout.tree.contains(self.pointer) {
            self.tree.toggle(layout.tree_row_at(self.pointer));
        }
    }

    /// Goes back to where the game would be without it: a replay plays on, and live play goes on from its end.
    pub fn close(&mut self, runner: &Runner<impl Game>) {
        if runner.replay_end.is_some() {
            self.is_closed = !runner.is_broken;
        } else {
            self.go_to(self.length);
            self.takes_over = true;
        }
    }

    fn obey(&mut self, command: Command, runner: &mut Runner<impl Game>) {
        let here = self.mark.tick;
        let mark = &mut self.mark;
        match command {
            Command::Play if here >= self.length && mark.stretch.is_none() => {
                mark.is_playing = true;
                self.go_to(0);
            }
            Command::Play => mark.is_playing = !mark.is_playing,
            Command::Step(ticks) => {
                mark.is_playing = false;
                self.go_to(here.saturating_add_signed(ticks));
            }
            Command::Faster => mark.speed = (mark.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => mark.speed = mark.speed.saturating_sub(1),
            Command::LoopFrom => {
                let end = mark
                    .stretch
                    .as_ref()
                    .map(|stretch| stretch.end)
                    .filter(|&end| end > here);
                mark.stretch =
                    Some(here..end.unwrap_or(self.length)).filter(|stretch| !stretch.is_empty());
            }
            Command::LoopTo => {
                let start = mark
                    .stretch
                    .as_ref()
                    .map(|stretch| stretch.start)
                    .filter(|&start| start < here);
                mark.stretch = Some(start.unwrap_or(0)..here).filter(|stretch| !stretch.is_empty());
                mark.is_playing = mark.stretch.is_some();
            }
            Command::EndLoop => mark.stretch = None,
            Command::TakeOver => {
                self.go_to(here);
                self.takes_over = true;
            }
            Command::Close => self.close(runner),
        }
    }

    /// Plays the loop again, or finds this tick again, if a file has been saved.
    pub fn reload(&mut self, runner: &mut Runner<impl Game>) {
        let from = self
            .mark
            .stretch
            .as_ref()
            .map_or(self.mark.tick, |stretch| stretch.start);
        // With no loop, this tick's own snapshot would hide the change.
        let kept = if self.mark.stretch.is_some() {
            from
        } else {
            u64::MAX
        };
        if runner.reload_for_retracing(kept) {
            self.go_to(from);
        }
    }

    /// Lets time pass. Gives how far it is to the next tick.
    pub fn advance(&mut self, runner: &mut Runner<impl Game>, elapsed: Duration) -> f32 {
        const SECONDS_BEFORE_REPEAT: f32 = 0.3;
        let seconds = elapsed.as_secs_f32();
        self.unspent_by_notices += seconds * TICK_RATE as f32;
        runner.notices.let_pass(self.unspent_by_notices as u64);
        self.unspent_by_notices = self.unspent_by_notices.fract();
        if let Some(held) = &mut self.held {
            held.seconds += seconds;
            if held.seconds > SECONDS_BEFORE_REPEAT {
                let command = held.command;
                self.obey(command, runner);
            }
        }
        if self.is_seeking {
            self.seek(runner);
        } else if self.mark.is_playing {
            self.play(runner, seconds);
        }
        let is_heard = self.is_closed || (self.mark.is_playing && !self.is_seeking);
        if is_heard && runner.ctx.is_muted {
            runner.rejoin_the_senses();
        }
        runner.ctx.is_muted = !is_heard;
        if self.now != runner.ctx.tick || self.tree.is_stale {
            self.now = runner.ctx.tick;
            self.tree.show(if runner.is_broken {
                Default::default()
            } else {
                runner.game.state()
            });
        }
        if self.mark.is_playing {
            self.unspent
        } else {
            1.0
        }
    }

    fn seek(&mut self, runner: &mut Runner<impl Game>) {
        self.is_seeking = !runner.seek_for(self.mark.tick, PATIENCE);
        self.tree.is_stale = true;
        if self.is_seeking {
            return;
        }
        self.mark.tick = runner.ctx.tick;
        self.pin_loop(runner);
        if std::mem::take(&mut self.takes_over) && !runner.is_broken {
            runner.take_over();
            self.is_closed = true;
        }
    }

    fn pin_loop(&self, runner: &mut Runner<impl Game>) {
        if self
            .mark
            .stretch
            .as_ref()
            .is_some_and(|stretch| stretch.start == runner.ctx.tick)
        {
            runner.pin();
        }
    }

    fn play(&mut self, runner: &mut Runner<impl Game>, seconds: f32) {
        let ticks = seconds * TICK_RATE as f32 * SPEEDS[self.mark.speed.min(SPEEDS.len() - 1)];
        self.unspent += ticks.min(MAX_TICKS_A_FRAME);
        while self.unspent >= 1.0 {
            let is_over =
                runner.ctx.tick >= self.length || runner.ctx.requests.quit || runner.is_broken;
            match self.mark.stretch.clone() {
                Some(stretch) if is_over || runner.ctx.tick >= stretch.end => {
                    self.go_to(stretch.start);
                }
                None if is_over => self.mark.is_playing = false,
                _ => {
                    self.pin_loop(runner);
                    runner.run_tick();
                    self.mark.tick = runner.ctx.tick;
                    self.unspent -= 1.0;
                    continue;
                }
            }
            self.unspent = 0.0;
        }
        runner.ctx.requests.hit_stop = 0;
    }
}
