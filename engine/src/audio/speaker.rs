//! The output device, on kira. With none the game is silent, and one is looked for again.

use super::{Cue, Samples, limiter::Limiter};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use std::time::Duration;
use web_time::Instant;

const RETRY: Duration = Duration::from_secs(1);
const MUSIC_FADE: Duration = Duration::from_millis(500);
/// An effect that waited longer than this for the device is dropped.
const STALE: Duration = Duration::from_millis(200);

pub(super) enum Order {
    Play(Samples, Cue, Instant),
    Music(Option<Samples>),
    /// Of the music and of the effects.
    Volumes([f32; 2]),
}

type Stop = Box<dyn FnOnce(Tween)>;

struct Device {
    manager: AudioManager,
    /// Music, then effects.
    buses: [TrackHandle; 2],
    stop_music: Option<Stop>,
}

#[derive(Default)]
pub(super) struct Mixer {
    device: Option<Device>,
    tried_at: Option<Instant>,
    music: Option<Samples>,
    volumes: [f32; 2],
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).clamp(Decibels::SILENCE.0, 20.0))
}

/// Starts a sound, and gives the way to stop it. With too many playing, it is left out.
fn start(bus: &mut TrackHandle, samples: &Samples, cue: &Cue, loops: bool) -> Option<Stop> {
    // The two kinds of sound have the same methods, but no trait in common.
    macro_rules! start {
        ($data:expr) => {{
            let data = $data.volume(decibels(cue.volume)).playback_rate(f64::from(cue.pitch)).panning(cue.pan);
            let mut playing = bus.play(if loops { data.loop_region(..) } else { data }).ok()?;
            Some(Box::new(move |tween| playing.stop(tween)))
        }};
    }
    match samples {
        Samples::Decoded(data) => start!(data),
        #[cfg(not(target_arch = "wasm32"))]
        Samples::Streamed(bytes) => {
            start!(kira::sound::streaming::StreamingSoundData::from_cursor(std::io::Cursor::new(bytes.clone())).ok()?)
        }
    }
}

impl Device {
    fn open(volumes: [f32; 2]) -> Option<Self> {
        // ALSA prints several lines for each try unless its messages go elsewhere.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        let main_track_builder = MainTrackBuilder::new().with_effect(Limiter { gain: 1.0 });
        let mut manager =
            AudioManager::<DefaultBackend>::new(AudioManagerSettings { main_track_builder, ..Default::default() })
                .ok()?;
        let [music, effects] =
            volumes.map(|volume| manager.add_sub_track(TrackBuilder::new().volume(decibels(volume))).ok());
        Some(Self { manager, buses: [music?, effects?], stop_music: None })
    }

    fn play_music(&mut self, music: Option<&Samples>) {
        if let Some(stop) = self.stop_music.take() {
            stop(Tween { duration: MUSIC_FADE, ..Tween::default() });
        }
        self.stop_music = music.and_then(|samples| start(&mut self.buses[0], samples, &Cue::PLAIN, true));
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn has_failed(&mut self) -> bool {
        use kira::backend::cpal::cpal::ErrorKind;
        std::iter::from_fn(|| self.manager.backend_mut().pop_error())
            .any(|error| !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied))
    }

    #[cfg(target_arch = "wasm32")]
    fn has_failed(&mut self) -> bool {
        self.manager.num_sub_tracks() == 0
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
                device.iter_mut().for_each(|device| device.play_music(music.as_ref()));
                self.music = music;
            }
            (Order::Volumes(volumes), device) => {
                for (bus, volume) in device.iter_mut().flat_map(|device| &mut device.buses).zip(volumes) {
                    bus.set_volume(decibels(volume), Tween::default());
                }
                self.volumes = volumes;
            }
        }
    }

    /// Drops a device that failed, and tries for one now and then.
    pub fn maintain(&mut self) {
        self.device.take_if(Device::has_failed);
        if self.device.is_none() && self.tried_at.is_none_or(|at| at.elapsed() >= RETRY) {
            self.device = Device::open(self.volumes);
            self.device.iter_mut().for_each(|device| device.play_music(self.music.as_ref()));
            self.tried_at = Some(Instant::now());
        }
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
        let _ = std::thread::Builder::new().name("shortfuse audio".into()).spawn(move || {
            let mut mixer = Mixer::default();
            loop {
                match inbox.recv_timeout(RETRY / 4) {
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
        self.0.maintain();
    }
}
