//! The mixer, on kira. With no device the game is silent, and one is looked for again.

use super::{
    Cue, Samples,
    limiter::Limiter,
    output::Output,
    stream::{FADE_OUT, Repeat, Stream},
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use std::{sync::atomic::Ordering, time::Duration};
use web_time::Instant;

/// How often the device is checked, or looked for.
pub(super) const CHECK_EVERY: Duration = Duration::from_millis(500);
/// An effect that waited longer than this for the device is dropped.
const STALE: Duration = Duration::from_millis(200);
const MAX_DECIBELS: f32 = 20.0;

/// Each bus's amplitude.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Volumes {
    pub music: f32,
    pub effects: f32,
}

pub(super) enum Order {
    Play {
        samples: Samples,
        cue: Cue,
        asked_at: Instant,
    },
    Music(Option<Samples>),
    Volumes(Volumes),
}

type Stop = Box<dyn FnOnce()>;

struct Device {
    manager: AudioManager<Output>,
    music_bus: TrackHandle,
    effects_bus: TrackHandle,
    stop_music: Option<Stop>,
}

#[derive(Default)]
pub(super) struct Mixer {
    device: Option<Device>,
    checked_at: Option<Instant>,
    music: Option<Samples>,
    volumes: Volumes,
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).clamp(Decibels::SILENCE.0, MAX_DECIBELS))
}

/// Starts a sound, and gives the way to stop it. With too many playing, it is left out.
fn start(bus: &mut TrackHandle, samples: &Samples, cue: Cue, repeat: Repeat) -> Option<Stop> {
    match samples {
        Samples::Decoded(data) => {
            let mut data = data
                .volume(decibels(cue.volume))
                .playback_rate(f64::from(cue.pitch))
                .panning(cue.pan);
            if repeat == Repeat::Forever {
                data = data.loop_region(..);
            }
            let mut playing = bus.play(data).ok()?;
            let fade_out = Tween {
                duration: FADE_OUT,
                ..Tween::default()
            };
            Some(Box::new(move || playing.stop(fade_out)))
        }
        Samples::Streamed(file) => {
            let stream = Stream::new(file, cue, repeat).ok()?;
            let is_stopping = bus.play(stream).ok()?;
            Some(Box::new(move || is_stopping.store(true, Ordering::Relaxed)))
        }
    }
}

impl Device {
    fn open(volumes: Volumes) -> Option<Self> {
        // ALSA prints several lines for each try unless its messages go elsewhere.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_effect(Limiter::new()),
            ..Default::default()
        };
        let mut manager = AudioManager::<Output>::new(settings).ok()?;
        let bus = |volume| TrackBuilder::new().volume(decibels(volume));
        let music_bus = manager.add_sub_track(bus(volumes.music)).ok()?;
        let effects_bus = manager.add_sub_track(bus(volumes.effects)).ok()?;
        Some(Self {
            manager,
            music_bus,
            effects_bus,
            stop_music: None,
        })
    }

    fn play_music(&mut self, music: Option<&Samples>) {
        if let Some(stop) = self.stop_music.take() {
            stop();
        }
        if let Some(samples) = music {
            self.stop_music = start(&mut self.music_bus, samples, Cue::PLAIN, Repeat::Forever);
        }
    }

    fn set_volumes(&mut self, volumes: Volumes) {
        self.music_bus
            .set_volume(decibels(volumes.music), Tween::default());
        self.effects_bus
            .set_volume(decibels(volumes.effects), Tween::default());
    }
}

impl Mixer {
    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Play {
                samples,
                cue,
                asked_at,
            } => {
                if let Some(device) = &mut self.device
                    && asked_at.elapsed() < STALE
                {
                    start(&mut device.effects_bus, &samples, cue, Repeat::Never);
                }
            }
            Order::Music(music) => {
                if let Some(device) = &mut self.device {
                    device.play_music(music.as_ref());
                }
                self.music = music;
            }
            Order::Volumes(volumes) => {
                if let Some(device) = &mut self.device {
                    device.set_volumes(volumes);
                }
                self.volumes = volumes;
            }
        }
    }

    /// Drops a device that failed, and tries for one now and then.
    pub fn maintain(&mut self) {
        if self.checked_at.is_some_and(|at| at.elapsed() < CHECK_EVERY) {
            return;
        }
        let needs_device = match &mut self.device {
            Some(device) => device.manager.backend_mut().needs_replacing(),
            None => true,
        };
        if needs_device {
            // A device may take only one stream, so the old one goes first.
            self.device = None;
            self.device = Device::open(self.volumes);
            if let Some(device) = &mut self.device {
                device.play_music(self.music.as_ref());
            }
        }
        self.checked_at = Some(Instant::now());
    }
}
