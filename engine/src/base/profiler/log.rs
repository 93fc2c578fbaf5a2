//! Frames as bytes, which only this process reads back: the last seconds in memory, or a whole run in a file.

use super::Frame;
use bytemuck::Pod;
use std::io::{self, BufRead, Write};

/// What the key for a capture writes.
const RECENT_MS: f64 = 10_000.0;
/// Of each of the two halves. It holds ten seconds of 400 scopes a frame at 60 Hz.
const MAX_HALF_BYTES: usize = 8 << 20;

fn write_list<T: Pod>(list: &[T], to: &mut impl Write) -> io::Result<()> {
    to.write_all(&(list.len() as u32).to_ne_bytes())?;
    to.write_all(bytemuck::cast_slice(list))
}

fn read_list<T: Pod>(list: &mut Vec<T>, from: &mut dyn BufRead) -> io::Result<()> {
    let mut length = [0; _];
    from.read_exact(&mut length)?;
    list.resize(u32::from_ne_bytes(length) as usize, T::zeroed());
    from.read_exact(bytemuck::cast_slice_mut(list))
}

impl Frame {
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        to.write_all(bytemuck::bytes_of(&self.head))?;
        write_list(&self.spans, to)?;
        write_list(&self.counters, to)?;
        write_list(&self.passes, to)?;
        write_list(&self.calls, to)
    }

    /// Becomes the next frame. False at the end.
    pub fn read(&mut self, from: &mut dyn BufRead) -> io::Result<bool> {
        if from.fill_buf()?.is_empty() {
            return Ok(false);
        }
        from.read_exact(bytemuck::bytes_of_mut(&mut self.head))?;
        read_list(&mut self.spans, from)?;
        read_list(&mut self.counters, from)?;
        read_list(&mut self.passes, from)?;
        read_list(&mut self.calls, from)?;
        Ok(true)
    }
}

/// At least the last ten seconds. Two halves take turns, so that nothing is allocated or moved.
#[derive(Default)]
pub(super) struct Recent {
    older: Vec<u8>,
    newer: Vec<u8>,
    newer_ms: f64,
}

impl Recent {
    pub fn add(&mut self, frame: &Frame) {
        /// More than any frame takes.
        const SPARE_BYTES: usize = 256 << 10;
        if self.newer_ms >= RECENT_MS || self.newer.len() > MAX_HALF_BYTES - SPARE_BYTES {
            std::mem::swap(&mut self.older, &mut self.newer);
            self.newer.clear();
            self.newer_ms = 0.0;
        }
        if self.newer.capacity() == 0 {
            // The system lends only the pages that are written to.
            self.newer.reserve_exact(MAX_HALF_BYTES);
            self.older.reserve_exact(MAX_HALF_BYTES);
        }
        self.newer_ms += frame.head.ms;
        // Writing to a `Vec` can't fail.
        let _ = frame.write(&mut self.newer);
    }

    /// The frames that ended in the ten seconds before this time.
    pub fn until(&self, end_ms: f64) -> io::Result<Vec<u8>> {
        let mut kept = Vec::new();
        let mut frame = Frame::default();
        for mut half in [&self.older[..], &self.newer[..]] {
            while frame.read(&mut half)? {
                if frame.head.start_ms + frame.head.ms > end_ms - RECENT_MS {
                    frame.write(&mut kept)?;
                }
            }
        }
        Ok(kept)
    }
}
