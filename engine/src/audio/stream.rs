//! A long sound, decoded as it plays. It needs no thread, so it works in a browser too.

use super::{
    Cue,
    decode::{Decoder, SoundFile},
};
use crate::base::error::{Error, Result};
use kira::{
    Frame, Panning,
    info::Info,
    sound::{Sound, SoundData},
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub(super) const FADE_OUT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repeat {
    Never,
    Forever,
}

pub(super) struct Stream {
    file: SoundFile,
    decoder: Decoder,
    cue: Cue,
    repeat: Repeat,
    /// The latest stretch that was decoded, and how much of it has played.
    decoded: Vec<Frame>,
    played: usize,
    /// The four frames round the present moment, which lies this far from the second to the third.
    window: [Frame; 4],
    between: f64,
    is_stopping: Arc<AtomicBool>,
    /// From 1 down to 0, at which it has ended.
    level: f32,
}

impl Stream {
    pub fn new(file: &SoundFile, cue: Cue, repeat: Repeat) -> Result<Self> {
        Ok(Self {
            file: file.clone(),
            decoder: Decoder::open(file)?,
            cue,
            repeat,
            decoded: Vec::new(),
            played: 0,
            window: [Frame::ZERO; 4],
            between: 0.0,
            is_stopping: Arc::default(),
            level: 1.0,
        })
    }

    fn next_frame(&mut self) -> Option<Frame> {
        // Only once, or a file that gives no sound would be opened for ever.
        let mut may_start_over = self.repeat == Repeat::Forever;
        while self.played == self.decoded.len() {
            self.decoded.clear();
            self.played = 0;
            if self.decoder.decode(&mut self.decoded) != Ok(true) {
                if !may_start_over {
                    return None;
                }
                may_start_over = false;
                self.decoder = Decoder::open(&self.file).ok()?;
            }
        }
        let frame = self.decoded[self.played];
        self.played += 1;
        Some(frame)
    }
}

impl Sound for Stream {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let step = f64::from(self.decoder.sample_rate) * f64::from(self.cue.pitch) * dt;
        let fade = if self.is_stopping.load(Ordering::Relaxed) {
            dt as f32 / FADE_OUT.as_secs_f32()
        } else {
            0.0
        };
        for frame in out {
            self.between += step;
            while self.between >= 1.0 && !self.finished() {
                self.between -= 1.0;
                self.window.rotate_left(1);
                match self.next_frame() {
                    Some(next) => self.window[3] = next,
                    None => self.level = 0.0,
                }
            }
            self.level = (self.level - fade).max(0.0);
            let [before, from, to, after] = self.window;
            let sample =
                kira::interpolate_frame(before, from, to, after, self.between.fract() as f32);
            let gain = self.cue.volume * self.level * self.level;
            *frame = sample.panned(Panning(self.cue.pan)) * gain;
        }
    }

    fn finished(&self) -> bool {
        self.level == 0.0
    }
}

impl SoundData for Stream {
    type Error = Error;
    /// Setting it fades the sound out.
    type Handle = Arc<AtomicBool>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle)> {
        let handle = self.is_stopping.clone();
        Ok((Box::new(self), handle))
    }
}
