//! The default output device, on cpal, as a backend for kira.
//!
//! Kira's own takes only devices that accept `f32`, and panics when it changes to another.

use cpal::{
    ErrorKind, FromSample, SampleFormat, SizedSample, SupportedStreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use kira::backend::{Backend, Renderer};
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A device that asks for no sound through this many checks in a row has stopped for good.
const MAX_SILENT_CHECKS: u32 = 4;

#[derive(Default)]
struct Signs {
    has_played: AtomicBool,
    has_failed: AtomicBool,
}

pub(super) struct Output {
    device: cpal::Device,
    config: SupportedStreamConfig,
    stream: Option<cpal::Stream>,
    signs: Arc<Signs>,
    silent_checks: u32,
}

/// After these, the stream plays on.
fn is_harmless(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged
    )
}

impl Output {
    /// Whether it has failed, stands still, or is no longer the default. Ask about twice a second.
    pub fn needs_replacing(&mut self) -> bool {
        let has_played = self.signs.has_played.swap(false, Ordering::Relaxed);
        if has_played {
            self.silent_checks = 0;
        } else {
            self.silent_checks += 1;
        }
        self.signs.has_failed.load(Ordering::Relaxed)
            || self.silent_checks >= MAX_SILENT_CHECKS
            || !self.is_default()
    }

    fn is_default(&self) -> bool {
        // On macOS the stream follows the default by itself, and asking makes it crackle.
        if cfg!(target_os = "macos") {
            return true;
        }
        match cpal::default_host().default_output_device() {
            Some(default) => default.id().ok() == self.device.id().ok(),
            None => true,
        }
    }

    fn build<T: SizedSample + FromSample<f32>>(
        &self,
        mut renderer: Renderer,
    ) -> Result<cpal::Stream, cpal::Error> {
        let playing = self.signs.clone();
        let failing = self.signs.clone();
        let channels = self.config.channels();
        let mut mixed = Vec::new();
        let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
            playing.has_played.store(true, Ordering::Relaxed);
            mixed.resize(out.len(), 0.0);
            renderer.on_start_processing();
            renderer.process(&mut mixed, channels);
            for (out, mixed) in out.iter_mut().zip(&mixed) {
                *out = T::from_sample(*mixed);
            }
        };
        let on_error = move |error: cpal::Error| {
            if !is_harmless(error.kind()) {
                failing.has_failed.store(true, Ordering::Relaxed);
            }
        };
        self.device
            .build_output_stream(self.config.config(), fill, on_error, None)
    }
}

impl Backend for Output {
    type Settings = ();
    type Error = cpal::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), cpal::Error> {
        let device = cpal::default_host()
            .default_output_device()
            .ok_or(ErrorKind::DeviceNotAvailable)?;
        let config = device.default_output_config()?;
        let sample_rate = config.sample_rate();
        let output = Self {
            device,
            config,
            stream: None,
            signs: Arc::default(),
            silent_checks: 0,
        };
        Ok((output, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), cpal::Error> {
        let stream = match self.config.sample_format() {
            SampleFormat::F32 => self.build::<f32>(renderer),
            SampleFormat::F64 => self.build::<f64>(renderer),
            SampleFormat::I16 => self.build::<i16>(renderer),
            SampleFormat::I24 => self.build::<cpal::I24>(renderer),
            SampleFormat::I32 => self.build::<i32>(renderer),
            SampleFormat::U8 => self.build::<u8>(renderer),
            SampleFormat::U16 => self.build::<u16>(renderer),
            _ => Err(ErrorKind::UnsupportedConfig.into()),
        }?;
        stream.play()?;
        self.stream = Some(stream);
        Ok(())
    }
}
