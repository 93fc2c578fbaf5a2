//! Reads a sound frame by frame, from memory or through a decoder.

use super::{Samples, decode::Decoder, samples::Data};
use kira::Frame;

pub(super) struct Reader {
    samples: Samples,
    /// Opened when a streamed sound first needs it.
    decoder: Option<Decoder>,
    /// The latest stretch that was decoded, and the number of its first frame.
    stretch: Vec<Frame>,
    stretch_start: usize,
    /// The number of the next frame.
    pub next: usize,
}

impl Reader {
    pub fn new(samples: &Samples, first_frame: usize) -> Self {
        Self {
            samples: samples.clone(),
            decoder: None,
            stretch: Vec::new(),
            stretch_start: 0,
            next: first_frame,
        }
    }

    /// Decodes up to this many stretches on the way to the next frame. False at the sound's end.
    pub fn prepare(&mut self, stretches: usize) -> bool {
        let Data::Streamed(file) = &self.samples.data else {
            return true;
        };
        for _ in 0..stretches {
            if self.next < self.stretch_start + self.stretch.len() {
                break;
            }
            if self.decoder.is_none() {
                self.decoder = Decoder::open(file).ok();
            }
            self.stretch_start += self.stretch.len();
            self.stretch.clear();
            if !self
                .decoder
                .as_mut()
                .is_some_and(|decoder| decoder.decode(&mut self.stretch) == Ok(true))
            {
                return false;
            }
        }
        true
    }

    #[inline]
    pub fn read(&mut self) -> Option<Frame> {
        let frame = if let Data::Decoded(frames) = &self.samples.data {
            *frames.get(self.next)?
        } else if self.prepare(usize::MAX) {
            self.stretch[self.next - self.stretch_start]
        } else {
            return None;
        };
        self.next += 1;
        Some(frame)
    }
}
