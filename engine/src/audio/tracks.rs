//! The buses in kira's terms: a track for each, with its filters.

use super::{
    Bus,
    bus::{EFFECTS, MAX_BUSES, MUSIC},
    limiter::Limiter,
    output::Output,
    playback::Playback,
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Mix, Tween,
    backend::{Backend, Renderer},
    effect::filter::{FilterBuilder, FilterHandle, FilterMode},
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use std::time::Duration;

const MAX_DECIBELS: f32 = 20.0;
/// Of each bus. Any more are left out.
const MAX_SOUNDS: usize = 128;
pub(crate) const OFFLINE_RATE: u32 = 48_000;

/// A backend that mixes only when it is asked to.
pub(super) struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), OFFLINE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Track {
    bus: Bus,
    handle: TrackHandle,
    low_pass: FilterHandle,
    high_pass: FilterHandle,
}

pub(super) struct Tracks<B: Backend> {
    manager: AudioManager<B>,
    tracks: Vec<Track>,
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).clamp(Decibels::SILENCE.0, MAX_DECIBELS))
}

fn filter(mode: FilterMode, hertz: Option<f32>) -> FilterBuilder {
    let filter = FilterBuilder::new().mode(mode);
    match hertz {
        Some(hertz) => filter.cutoff(f64::from(hertz)),
        None => filter.mix(Mix::DRY),
    }
}

impl Track {
    fn change(&mut self, bus: Bus) {
        let glide = Tween {
            duration: Duration::from_millis(40),
            ..Tween::default()
        };
        self.handle.set_volume(decibels(bus.volume), glide);
        for (filter, hertz) in [
            (&mut self.low_pass, bus.low_pass),
            (&mut self.high_pass, bus.high_pass),
        ] {
            filter.set_mix(if hertz.is_some() { Mix::WET } else { Mix::DRY }, glide);
            if let Some(hertz) = hertz {
                filter.set_cutoff(f64::from(hertz), glide);
            }
        }
        self.bus = bus;
    }
}

impl<B: Backend<Settings = ()>> Tracks<B> {
    pub fn open() -> Option<Self> {
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_effect(Limiter::new()),
            ..Default::default()
        };
        Some(Self {
            manager: AudioManager::new(settings).ok()?,
            tracks: Vec::new(),
        })
    }

    fn find(&mut self, name: &str) -> Option<&mut Track> {
        self.tracks.iter_mut().find(|track| track.bus.name == name)
    }

    pub fn set_buses(&mut self, buses: &[Bus]) {
        for &bus in buses {
            match self.find(bus.name) {
                Some(track) if track.bus == bus => {}
                Some(track) => track.change(bus),
                None => {
                    let track = self.make(bus);
                    self.tracks.extend(track);
                }
            }
        }
    }

    fn make(&mut self, bus: Bus) -> Option<Track> {
        let mut builder = TrackBuilder::new()
            .volume(decibels(bus.volume))
            .sound_capacity(MAX_SOUNDS)
            .sub_track_capacity(MAX_BUSES);
        let low_pass = builder.add_effect(filter(FilterMode::LowPass, bus.low_pass));
        let high_pass = builder.add_effect(filter(FilterMode::HighPass, bus.high_pass));
        let handle = match bus.name {
            MUSIC | EFFECTS => self.manager.add_sub_track(builder),
            _ => self.find(EFFECTS)?.handle.add_sub_track(builder),
        };
        Some(Track {
            bus,
            handle: handle.ok()?,
            low_pass,
            high_pass,
        })
    }

    /// False if the bus is full.
    pub fn play(&mut self, bus: &str, playback: Playback) -> bool {
        self.find(bus)
            .is_some_and(|track| track.handle.play(playback).is_ok())
    }
}

impl Tracks<Output> {
    pub fn needs_replacing(&mut self) -> bool {
        self.manager.backend_mut().needs_replacing()
    }
}

impl Tracks<Offline> {
    /// Mixes the next stretch, left and right.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        if let Offline(Some(renderer)) = self.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}
