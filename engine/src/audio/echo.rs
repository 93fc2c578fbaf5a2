//! A song's echo, which goes from ear to ear and grows duller.

use super::tone::Smoother;
use kira::Frame;

/// Each echo is dulled above this pitch.
const CUTOFF: f32 = 4000.0;
/// Far too little to hear. It keeps an echo from dwindling into numbers so small that they are slow.
const FLOOR: f32 = 1e-12;
/// The share of an echo that reaches the other ear.
const SPILL: f32 = 0.3;

pub(super) struct Echo {
    /// What will be heard, round and round from `next`.
    ring: Vec<Frame>,
    next: usize,
    feedback: f32,
    smoother: Smoother,
}

impl Echo {
    pub fn new(frames: usize, feedback: f32) -> Self {
        Self {
            ring: vec![Frame::ZERO; frames.max(1)],
            next: 0,
            feedback,
            smoother: Smoother::new(CUTOFF),
        }
    }

    /// Takes a sample, and gives the echoes of earlier ones.
    #[inline]
    pub fn answer(&mut self, sample: f32) -> Frame {
        let Frame { left, right } = self.ring[self.next];
        let dulled = self.smoother.follow(sample + right * self.feedback + FLOOR);
        self.ring[self.next] = Frame::new(dulled, left * self.feedback);
        self.next += 1;
        if self.next == self.ring.len() {
            self.next = 0;
        }
        Frame::new(left + right * SPILL, right + left * SPILL)
    }
}
