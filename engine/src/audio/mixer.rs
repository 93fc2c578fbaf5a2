//! The mixer. With no device the game is silent, and one is looked for again.

use super::{
    Bus, Samples,
    link::Link,
    output::Output,
    playback::Playback,
    tracks::{Offline, Tracks},
};
use kira::backend::Backend;
use std::time::Duration;
use web_time::Instant;

/// How often the device is checked, or looked for.
pub(super) const CHECK_EVERY: Duration = Duration::from_millis(500);
/// An effect that waited longer than this for the device is dropped.
const STALE: Duration = Duration::from_millis(200);

pub(super) struct Play {
    pub samples: Samples,
    pub link: Link,
    pub bus: &'static str,
}

pub(super) enum Order {
    Play(Play, Instant),
    /// With the player's volumes in them.
    Buses(Vec<Bus>),
}

/// A sound that outlasts any device.
struct Loop {
    play: Play,
    is_started: bool,
}

pub(super) struct Mixer<B: Backend> {
    device: Option<Tracks<B>>,
    checked_at: Option<Instant>,
    loops: Vec<Loop>,
    buses: Vec<Bus>,
}

impl<B: Backend<Settings = ()>> Mixer<B> {
    pub fn new() -> Self {
        Self {
            device: None,
            checked_at: None,
            loops: Vec::new(),
            buses: Vec::new(),
        }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Play(play, asked_at) => {
                let is_loop = play.link.lock().wish.loop_start.is_some();
                if is_loop {
                    self.loops.push(Loop {
                        play,
                        is_started: false,
                    });
                    self.start_loops();
                } else if let Some(device) = &mut self.device
                    && asked_at.elapsed() < STALE
                {
                    device.play(play.bus, Playback::new(&play.samples, &play.link));
                }
            }
            Order::Buses(buses) => {
                if let Some(device) = &mut self.device {
                    device.set_buses(&buses);
                }
                self.buses = buses;
            }
        }
    }

    fn start_loops(&mut self) {
        self.loops.retain(|known| {
            let wish = known.play.link.lock().wish;
            wish.loop_start.is_some() && !wish.is_stopped
        });
        let Some(device) = &mut self.device else {
            return;
        };
        for Loop { play, is_started } in &mut self.loops {
            if !*is_started {
                *is_started = device.play(play.bus, Playback::new(&play.samples, &play.link));
            }
        }
    }

    fn open_device(&mut self) {
        // A device may take only one stream, so the old one goes first.
        self.device = None;
        self.device = Tracks::open();
        if let Some(device) = &mut self.device {
            device.set_buses(&self.buses);
        }
        for known in &mut self.loops {
            known.is_started = false;
        }
    }
}

impl Mixer<Output> {
    /// Drops a device that failed, and tries for one now and then.
    pub fn maintain(&mut self) {
        if self.checked_at.is_some_and(|at| at.elapsed() < CHECK_EVERY) {
            return;
        }
        if self.device.as_mut().is_none_or(Tracks::needs_replacing) {
            // ALSA prints several lines for each try unless its messages go elsewhere.
            #[cfg(target_os = "linux")]
            let _messages = alsa::Output::local_error_handler();
            self.open_device();
        }
        self.start_loops();
        self.checked_at = Some(Instant::now());
    }
}

/// The real mixer with no device, for tests.
pub(crate) struct Ear(pub(super) Mixer<Offline>);

impl Ear {
    pub fn new() -> Self {
        let mut mixer = Mixer::new();
        mixer.open_device();
        Self(mixer)
    }

    pub fn hear(&mut self, frames: &mut [[f32; 2]]) {
        self.0.start_loops();
        if let Some(device) = &mut self.0.device {
            device.mix(frames);
        }
    }
}
