//! Everything that a game can reach while it loads and updates.

use crate::{
    base::clock::TICK_RATE,
    base::messages::Messages,
    base::profiler::{Kind, Profiler},
    content::{Assets, saves::Saves, settings::Settings},
    input::Input,
    input::replay::Tape,
    os,
    ui::Theme,
};
use glam::Vec2;
use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive};

/// Any slower, and a game would hardly read its input.
const SPEEDS: RangeInclusive<f32> = 0.05..=4.0;

/// Everything that a game can reach while it loads and updates.
pub struct Context {
    /// This tick's input.
    pub input: Input,
    /// Loads files.
    pub assets: Assets,
    /// Plays sounds.
    #[cfg(feature = "audio")]
    pub audio: crate::audio::Audio,
    /// What lasts from one run to the next.
    pub saves: Saves,
    /// The player's options.
    pub settings: Settings,
    /// The look of menus.
    pub theme: Theme,
    /// Times the game's own scopes.
    pub profiler: Profiler,
    /// The length of a tick: a sixtieth of a second.
    pub dt: f32,
    /// The number of this tick, from 0.
    pub tick: u64,
    /// The run's seed: `--seed`, the replay's, or a fresh one. Headless, it is 0 by default.
    pub seed: u64,
    /// The day on which the run began, counted from 1970 in UTC. Replays keep it.
    pub day: u32,
    /// The screen's size: the logical resolution, as far as it [expands](crate::Scaling), or else the window's.
    pub screen: Vec2,
    pub(crate) flags: BTreeMap<String, String>,
    pub(crate) requests: Requests,
    pub(crate) messages: Messages,
    pub(crate) tape: Tape,
    /// While the timeline holds the game still or moves it about.
    pub(crate) is_muted: bool,
}

/// What the game has asked of the runner.
#[derive(Clone, Default)]
pub(crate) struct Requests {
    pub quit: bool,
    pub restart: bool,
    pub window: super::WindowWishes,
    pub hit_stop: u32,
    pub speed: Option<f32>,
    pub screen_name: &'static str,
}

impl Context {
    /// The value of one of the game's own [flags](crate::App::flag), if it was given.
    pub fn flag(&self, name: &str) -> Option<&str> {
        self.flags.get(name).map(String::as_str)
    }

    /// Seconds of the game's time since the start.
    pub fn time(&self) -> f32 {
        (self.tick as f64 / f64::from(TICK_RATE)) as f32
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.requests.quit = true;
    }

    /// Loads the game anew after this tick, as at the start. The pictures that it made in code are freed.
    pub fn restart(&mut self) {
        self.requests.restart = true;
    }

    /// Holds the picture still for this many ticks' time. No tick is skipped or changed.
    pub fn hit_stop(&mut self, ticks: u32) {
        self.requests.hit_stop = self.requests.hit_stop.max(ticks);
    }

    /// Plays at this share of the usual speed, from 0.05 to 4, until told otherwise or restarted. Ticks
    /// come less or more often and none is changed, so draw with [`Canvas::lerp`](crate::Canvas::lerp).
    pub fn set_speed(&mut self, speed: f32) {
        if SPEEDS.contains(&speed) {
            self.requests.speed = Some(speed);
        } else {
            self.notify(format_args!(
                "ctx.set_speed takes from {} to {}, not {speed}.",
                SPEEDS.start(),
                SPEEDS.end()
            ));
        }
    }

    /// Shows the player a message, such as an error, for a few seconds, and prints it.
    pub fn notify(&mut self, message: impl Display) {
        self.messages.say(message);
    }

    /// Ends a recording, with this reason. Call it before a change that a replay can't repeat.
    pub fn end_recording(&mut self, reason: &str) {
        self.tape.spoil(reason);
    }

    /// Forgets the sounds and rumbles that were asked for, where no window takes them.
    pub(crate) fn forget_requests(&mut self) {
        self.input.rumbles.clear();
        #[cfg(feature = "audio")]
        self.audio.forget_played();
    }

    /// Names the present screen, for tests and profiles. On the web it is the `data-screen` of `<body>`.
    pub fn name_screen(&mut self, name: &'static str) {
        if self.requests.screen_name != name {
            self.requests.screen_name = name;
            let _event = self.profiler.event(Kind::Screen, name);
            os::name_screen(name);
        }
    }
}
