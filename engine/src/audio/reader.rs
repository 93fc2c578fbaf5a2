//! Reads a sound frame by frame, from memory, through a decoder or from a song's performance.

use super::{Samples, decode::Decoder, performance::Performance, samples::Data};
use kira::Frame;

pub(super) struct Reader {
    samples: Samples,
    /// Opened when a streamed sound first needs it.
    decoder: Option<Decoder>,
    /// Likewise for a song.
    performance: Option<Performance>,
    /// The latest stretch that was decoded, and the number of its first frame.
    stretch: Vec<Frame>,
    stretch_start: usize,
    /// The number of the next frame.
    pub next: usize,
}

impl Reader {
    pub fn new(samples: &Samples, first_frame: usize) -> Self {
        // A song can start anywhere, but a file must be decoded from its beginning.
        let stretch_start = match samples.data {
            Data::Song(_) => first_frame,
            Data::Decoded(_) | Data::Streamed(_) => 0,
        };
        Self {
            samples: samples.clone(),
            decoder: None,
            performance: None,
            stretch: Vec::new(),
            stretch_start,
            next: first_frame,
        }
    }

    /// Before the first read, takes what still rings in a song that has ended, so that a loop has no seam.
    pub fn take_over_from(&mut self, ended: &mut Self) {
        if let Some(mut performance) = ended.performance.take() {
            performance.go_to(self.next);
            self.performance = Some(performance);
            self.stretch.clear();
        }
    }

    /// Adds the next stretch. False at the sound's end.
    fn fill_stretch(&mut self) -> bool {
        match &self.samples.data {
            Data::Decoded(_) => false,
            Data::Streamed(file) => {
                if self.decoder.is_none() {
                    self.decoder = Decoder::open(file).ok();
                }
                self.decoder
                    .as_mut()
                    .is_some_and(|decoder| decoder.decode(&mut self.stretch) == Ok(true))
            }
            Data::Song(song) => self
                .performance
                .get_or_insert_with(|| Performance::new(song.clone(), self.stretch_start))
                .render(&mut self.stretch),
        }
    }

    /// Decodes up to this many stretches on the way to the next frame. False at the sound's end.
    pub fn prepare(&mut self, stretches: usize) -> bool {
        if let Data::Decoded(_) = self.samples.data {
            return true;
        }
        for _ in 0..stretches {
            if self.next < self.stretch_start + self.stretch.len() {
                break;
            }
            self.stretch_start += self.stretch.len();
            self.stretch.clear();
            if !self.fill_stretch() {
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
