//! The mixer, on kira. With no device the game is silent, and one is looked for again.

use super::{
    Cue, Samples,
    limiter::Limiter,
    output::Output,
    stream::{FADE_OUT, Stream},
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use std::{sync::atomic::Ordering, time::Duration};
use web_time::Instant;

/// How often the device is checked, or looked for.
const CHECK_EVERY: Duration = Duration::from_millis(500);
/// An effect that waited longer than this for the device is dropped.
const STALE: Duration = Duration::from_millis(200);

pub(super) enum Order {
    Play(Samples, Cue, Instant),
    Music(Option<Samples>),
    /// Of the music and of the effects.
    Volumes([f32; 2]),
}

type Stop = Box<dyn FnOnce()>;

struct Device {
    manager: AudioManager<Output>,
    /// Music, then effects.
    buses: [TrackHandle; 2],
    stop_music: Option<Stop>,
}

#[derive(Default)]
pub(super) struct Mixer {
    device: Option<Device>,
    checked_at: Option<Instant>,
    music: Option<Samples>,
    volumes: [f32; 2],
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).clamp(Decibels::SILENCE.0, 20.0))
}

/// Starts a sound, and gives the way to stop it. With too many playing, it is left out.
fn start(bus: &mut TrackHandle, samples: &Samples, cue: &Cue, loops: bool) -> Option<Stop> {
    match samples {
        Samples::Decoded(data) => {
            let data = data
                .volume(decibels(cue.volume))
                .playback_rate(f64::from(cue.pitch))
                .panning(cue.pan);
            let mut playing = bus
                .play(if loops { data.loop_region(..) } else { data })
                .ok()?;
            Some(Box::new(move || {
                playing.stop(Tween {
                    duration: FADE_OUT,
                    ..Tween::default()
                })
            }))
        }
        Samples::Streamed(file) => {
            let is_stopping = bus.play(Stream::new(file, *cue, loops).ok()?).ok()?;
            Some(Box::new(move || is_stopping.store(true, Ordering::Relaxed)))
        }
    }
}

impl Device {
    fn open(volumes: [f32; 2]) -> Option<Self> {
        // ALSA prints several lines for each try unless its messages go elsewhere.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        let main_track_builder = MainTrackBuilder::new().with_effect(Limiter { gain: 1.0 });
        let mut manager = AudioManager::<Output>::new(AudioManagerSettings {
            main_track_builder,
            ..Default::default()
        })
        .ok()?;
        let [music, effects] = volumes.map(|volume| {
            manager
                .add_sub_track(TrackBuilder::new().volume(decibels(volume)))
                .ok()
        });
        Some(Self {
            manager,
            buses: [music?, effects?],
            stop_music: None,
        })
    }

    fn play_music(&mut self, music: Option<&Samples>) {
        if let Some(stop) = self.stop_music.take() {
            stop();
        }
        self.stop_music =
            music.and_then(|samples| start(&mut self.buses[0], samples, &Cue::PLAIN, true));
    }
}

impl Mixer {
    pub fn obey(&mut self, order: Order) {
        match (order, &mut self.device) {
            (Order::Play(samples, cue, at), Some(device)) if at.elapsed() < STALE => {
                drop(start(&mut device.buses[1], &samples, &cue, false))
            }
            (Order::Play(..), _) => {}
            (Order::Music(music), device) => {
                device
                    .iter_mut()
                    .for_each(|device| device.play_music(music.as_ref()));
                self.music = music;
            }
            (Order::Volumes(volumes), device) => {
                for (bus, volume) in device
                    .iter_mut()
                    .flat_map(|device| &mut device.buses)
                    .zip(volumes)
                {
                    bus.set_volume(decibels(volume), Tween::default());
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
        if self
            .device
            .as_mut()
            .is_none_or(|device| device.manager.backend_mut().needs_replacing())
        {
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

/// The mixer on a thread of its own, since opening a device can block.
#[cfg(not(target_arch = "wasm32"))]
pub(super) struct Speaker(std::sync::mpsc::Sender<Order>);

#[cfg(not(target_arch = "wasm32"))]
impl Speaker {
    pub fn start() -> Self {
        use std::sync::mpsc::{RecvTimeoutError, channel};
        let (orders, inbox) = channel();
        // If no thread can be had, orders go nowhere and the game is silent.
        let _ = std::thread::Builder::new()
            .name("shortfuse audio".into())
            .spawn(move || {
                let mut mixer = Mixer::default();
                loop {
                    match inbox.recv_timeout(CHECK_EVERY / 2) {
                        Ok(order) => mixer.obey(order),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => return,
                    }
                    mixer.maintain();
                }
            });
        Self(orders)
    }

    pub fn send(&mut self, order: Order) {
        // If the thread died with its device, a new one starts over.
        if let Err(unsent) = self.0.send(order) {
            *self = Self::start();
            drop(self.0.send(unsent.0));
        }
    }

    /// Its thread looks after the device.
    pub fn maintain(&mut self) {}
}

#[cfg(target_arch = "wasm32")]
pub(super) struct Speaker(Mixer);

#[cfg(target_arch = "wasm32")]
impl Speaker {
    pub fn start() -> Self {
        Self(Mixer::default())
    }

    pub fn send(&mut self, order: Order) {
        self.0.obey(order);
    }

    pub fn maintain(&mut self) {
        self.0.maintain();
    }
}
