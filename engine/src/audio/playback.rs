//! One sound in the mixer. It decodes as it plays and needs no thread, so it works in a browser too.

use super::{
    Samples,
    link::{Link, Wish},
    reader::Reader,
};
use kira::{
    Frame,
    info::Info,
    sound::{Sound, SoundData},
};
use std::convert::Infallible;
use web_time::Instant;

/// Seconds in which gain and pitch go most of the way to a new value. The game sets them once a
/// frame, and steps would be heard as clicks.
const GLIDE: f64 = 0.008;
const SILENT: f32 = 1e-4;
/// The present moment lies between the second and third of this many frames.
const WINDOW: usize = 4;

pub(super) struct Playback {
    samples: Samples,
    link: Link,
    wish: Wish,
    reader: Reader,
    /// Is brought to the loop's start bit by bit, as skipping an intro at once would be heard as a gap.
    looper: Option<Reader>,
    window: [Frame; WINDOW],
    between: f64,
    frames_past_end: usize,
    gain: Frame,
    pitch: f64,
}

fn goal_of(wish: Wish) -> Frame {
    if wish.is_paused || wish.is_stopped {
        Frame::ZERO
    } else {
        wish.gain
    }
}

impl Playback {
    /// It goes on from where the link says, as after the device changed.
    pub fn new(samples: &Samples, link: &Link) -> Self {
        let shared = link.lock();
        let wish = shared.wish;
        let mut reader = Reader::new(samples, samples.frame_at(shared.position));
        drop(shared);
        reader.prepare(usize::MAX);
        Self {
            samples: samples.clone(),
            link: link.clone(),
            wish,
            reader,
            looper: None,
            window: [Frame::ZERO; WINDOW],
            between: 0.0,
            frames_past_end: 0,
            gain: goal_of(wish),
            pitch: wish.pitch,
        }
    }

    fn prepare_loop(&mut self) {
        let start = self
            .wish
            .loop_start
            .map(|seconds| self.samples.frame_at(seconds));
        if self.looper.as_ref().map(|looper| looper.next) != start {
            self.looper = start.map(|start| Reader::new(&self.samples, start));
        }
        if let Some(looper) = &mut self.looper {
            looper.prepare(1);
        }
    }

    fn next_frame(&mut self) -> Option<Frame> {
        if let Some(frame) = self.reader.read() {
            return Some(frame);
        }
        let looper = self.looper.as_mut()?;
        let next_looper = Reader::new(&self.samples, looper.next);
        looper.take_over_from(&mut self.reader);
        self.reader = std::mem::replace(looper, next_looper);
        self.reader.read()
    }

    fn is_silent(&self) -> bool {
        self.gain.left.max(self.gain.right) < SILENT
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        if let Some(mut shared) = self.link.try_lock() {
            self.wish = shared.wish;
            shared.position = self.reader.next as f64 / f64::from(self.samples.rate);
            shared.mixed_at = Some(Instant::now());
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        if self.wish.is_paused && self.is_silent() {
            out.fill(Frame::ZERO);
            return;
        }
        self.prepare_loop();
        let goal = goal_of(self.wish);
        let glide = (dt / GLIDE).min(1.0);
        let rate = f64::from(self.samples.rate) * dt;
        for frame in out {
            self.gain += (goal - self.gain) * glide as f32;
            self.pitch += (self.wish.pitch - self.pitch) * glide;
            self.between += rate * self.pitch;
            while self.between >= 1.0 {
                self.between -= 1.0;
                let next = if self.frames_past_end == 0 {
                    self.next_frame()
                } else {
                    None
                };
                if next.is_none() {
                    self.frames_past_end += 1;
                }
                let [_, a, b, c] = self.window;
                self.window = [a, b, c, next.unwrap_or_default()];
            }
            let [before, from, to, after] = self.window;
            let sample = kira::interpolate_frame(before, from, to, after, self.between as f32);
            *frame = Frame::new(sample.left * self.gain.left, sample.right * self.gain.right);
        }
        // Else it would dwindle into numbers so small that they are slow.
        if (goal.left - self.gain.left)
            .abs()
            .max((goal.right - self.gain.right).abs())
            < SILENT
        {
            self.gain = goal;
        }
    }

    fn finished(&self) -> bool {
        self.frames_past_end >= WINDOW || (self.wish.is_stopped && self.is_silent())
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
