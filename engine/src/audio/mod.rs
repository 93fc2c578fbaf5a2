//! Sound: effects and music, on buses.
//!
//! What a game can ask about a sound is counted in ticks, here, so that it repeats in a replay.
//! The mixer only follows.

mod bus;
mod cue;
mod decode;
mod echo;
mod flush;
mod limiter;
mod link;
mod listener;
mod mixer;
mod music;
mod output;
mod performance;
mod playback;
mod reader;
mod samples;
pub(crate) mod song;
mod soundscape;
mod speaker;
mod synth;
mod tone;
mod tracks;

pub use bus::Bus;
pub use cue::{Cue, SoundHandle};
pub(crate) use flush::Volumes;
pub(crate) use mixer::Ear;
pub use samples::Sound;
pub(crate) use samples::{Samples, Sounds};
pub(crate) use soundscape::Soundscape;
pub(crate) use synth::MAX_SECONDS as MAX_VOICE_SECONDS;
pub use synth::{Voice, Wave};
pub(crate) use tracks::OFFLINE_RATE;

use crate::base::{messages::Messages, rng::Rng};
use bus::{EFFECTS, MAX_BUSES, MUSIC};
use glam::Vec2;
use listener::Listener;
use speaker::Speaker;

/// Sounds that play at once. Far fewer can be heard, so more are a loop that is started on every tick.
const MAX_CUES: usize = 4096;

/// Plays sounds. With no device it is silent, and it picks one up when it appears.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn start(ctx: &mut Context, chime: Sound, engine: Sound) -> SoundHandle {
///     ctx.audio.play(chime).vary(0.05).pan(-0.3);
///     ctx.audio.play(engine).looping().fade_in(0.5).handle()
/// }
///
/// fn drive(ctx: &mut Context, hum: SoundHandle, speed: f32) {
///     ctx.audio.cue(hum).pitch(1.0 + speed / 200.0);
/// }
/// ```
pub struct Audio {
    /// In order of their handles.
    cues: Vec<Cue>,
    /// Takes what is asked of a sound that has ended.
    nobody: Cue,
    latest: SoundHandle,
    /// Those asked for on the latest tick or frame.
    asked: Vec<Sound>,
    music: Option<music::Music>,
    buses: Vec<Bus>,
    listeners: Vec<Listener>,
    /// Whether they are those of an earlier tick, which the next one replaces.
    are_listeners_old: bool,
    screen: Vec2,
    speaker: Option<Speaker>,
    /// What the mixer was last told.
    told_buses: Vec<Bus>,
    rng: Rng,
    messages: Messages,
}

impl Default for Audio {
    fn default() -> Self {
        Self::new(Messages::default())
    }
}

/// Whether a sound or one of its buses is paused.
fn is_held(cue: &Cue, buses: &[Bus]) -> bool {
    let is_on = |bus: &Bus| bus.name == cue.bus || (bus.name == EFFECTS && cue.bus != MUSIC);
    cue.is_paused || buses.iter().any(|bus| bus.is_paused && is_on(bus))
}

impl Audio {
    pub(crate) fn new(messages: Messages) -> Self {
        Self {
            cues: Vec::new(),
            nobody: Cue::new(SoundHandle::default(), Sound::NONE),
            latest: SoundHandle::default(),
            asked: Vec::new(),
            music: None,
            buses: vec![Bus::new(MUSIC), Bus::new(EFFECTS)],
            listeners: Vec::new(),
            are_listeners_old: false,
            screen: Vec2::ONE,
            speaker: None,
            told_buses: Vec::new(),
            rng: Rng::default(),
            messages,
        }
    }

    /// Plays a sound once, unless its options say otherwise.
    pub fn play(&mut self, sound: Sound) -> &mut Cue {
        self.asked.push(sound);
        if self.cues.len() >= MAX_CUES {
            self.make_room();
        }
        self.start(sound)
    }

    fn start(&mut self, sound: Sound) -> &mut Cue {
        self.latest.0 += 1;
        self.cues.push_mut(Cue::new(self.latest, sound))
    }

    /// Stops the older effects, or the older loops if most are loops.
    fn make_room(&mut self) {
        let loops = self
            .cues
            .iter()
            .filter(|cue| cue.loop_start.is_some())
            .count();
        let loops_go = loops > MAX_CUES / 2;
        if loops_go {
            self.messages.say(format_args!(
                "{loops} sounds are looping. Start a loop once, and keep its handle."
            ));
        }
        let music = self.music_handle();
        for cue in &mut self.cues[..MAX_CUES * 3 / 4] {
            if cue.loop_start.is_some() == loops_go && cue.handle != music {
                cue.stop();
            }
        }
        self.forget_ended();
    }

    fn find(&self, handle: SoundHandle) -> Option<usize> {
        let index = self
            .cues
            .binary_search_by_key(&handle, |cue| cue.handle)
            .ok()?;
        (self.cues[index].end.is_none()).then_some(index)
    }

    /// A sound that plays, to change it. Once it has ended, changes do nothing.
    pub fn cue(&mut self, handle: SoundHandle) -> &mut Cue {
        match self.find(handle) {
            Some(index) => &mut self.cues[index],
            None => &mut self.nobody,
        }
    }

    /// Whether it has yet to end. This is counted in ticks, so it is the same in a replay.
    pub fn is_playing(&self, handle: SoundHandle) -> bool {
        self.find(handle).is_some()
    }

    /// A group of sounds. `"music"` and `"effects"` are always there; any other name makes a bus
    /// within the effects, for [`Cue::bus`]. There can be 32.
    pub fn bus(&mut self, name: &'static str) -> &mut Bus {
        let index = self.bus_index(name);
        &mut self.buses[index]
    }

    fn bus_index(&mut self, name: &'static str) -> usize {
        if let Some(index) = self.buses.iter().position(|bus| bus.name == name) {
            return index;
        }
        if self.buses.len() < MAX_BUSES {
            self.buses.push(Bus::new(name));
        } else {
            self.messages.say(format_args!(
                "The bus `{name}` is past the limit of {MAX_BUSES}, and shares the last one."
            ));
        }
        self.buses.len() - 1
    }

    /// Puts the ears here, for sounds that are [placed](Cue::at): usually the camera's middle. Sounds
    /// are in full up to three eighths of `reach` away, and silent from `reach` on. For a split
    /// screen, call it for each player on the same tick: a sound is heard by the one it is loudest to.
    ///
    /// Until this is called, the ears are in the screen's middle and hear all of the screen in full.
    pub fn listen_from(&mut self, at: Vec2, reach: f32) {
        if at.is_finite() && reach > 0.0 {
            if std::mem::take(&mut self.are_listeners_old) {
                self.listeners.clear();
            }
            self.listeners.push(Listener { at, reach });
        }
    }

    /// The effects asked for on the latest tick or frame, for tests.
    pub fn played(&self) -> impl Iterator<Item = Sound> {
        self.asked.iter().copied()
    }

    pub(crate) fn forget_played(&mut self) {
        self.asked.clear();
    }

    /// Lets the time of a tick pass, at its start. So a sound is at 0 on the tick that plays it.
    pub(crate) fn tick(&mut self, sounds: &Sounds, dt: f32, screen: Vec2) {
        self.screen = screen;
        self.are_listeners_old = true;
        self.forget_ended();
        for cue in &mut self.cues {
            cue.advance(dt, sounds.seconds(cue.sound), is_held(cue, &self.buses));
        }
    }

    /// Marks where a load of the game begins, and puts the buses as they were at the start.
    pub(crate) fn begin_new_game(&mut self) -> SoundHandle {
        for bus in &mut self.buses {
            *bus = Bus::new(bus.name);
        }
        self.listeners.clear();
        self.latest
    }

    /// Stops what would last for ever, now that no game has its handle.
    pub(crate) fn stop_loops_up_to(&mut self, last: SoundHandle) {
        let music = self.music_handle();
        for cue in &mut self.cues {
            if cue.handle <= last
                && cue.handle != music
                && (cue.loop_start.is_some() || cue.is_paused)
            {
                cue.stop();
            }
        }
    }
}
