//! Plays a song, a stretch at a time.

use super::{
    echo::Echo,
    song::{MAX_VOICES, Song},
    tone::Tone,
};
use crate::base::rng::Rng;
use kira::Frame;
use std::sync::Arc;

/// Frames that are rendered at once.
const STRETCH: usize = 256;
/// Tails that wrap round come on top of a song's own voices. Only a loop of a few notes piles up more.
const MAX_TONES: usize = MAX_VOICES * 2;

struct Sounding {
    tone: Tone,
    gain: Frame,
    echo: f32,
}

pub(super) struct Performance {
    song: Arc<Song>,
    next_frame: usize,
    next_step: usize,
    sounding: Vec<Sounding>,
    echo: Echo,
    rng: Rng,
}

impl Performance {
    /// Notes that began before this frame are left out.
    pub fn new(song: Arc<Song>, first_frame: usize) -> Self {
        Self {
            next_frame: first_frame,
            next_step: song.step_nearest(first_frame),
            sounding: Vec::new(),
            echo: Echo::new(song.echo_frames(), song.echo_feedback),
            rng: Rng::default(),
            song,
        }
    }

    /// Goes on from this frame, while what sounds rings out.
    pub fn go_to(&mut self, frame: usize) {
        self.next_frame = frame;
        // The nearest, so that a time that was rounded up doesn't miss the first beat.
        self.next_step = self.song.step_nearest(frame);
    }

    fn start_notes_before(&mut self, end: usize) {
        let song = &*self.song;
        while let Some(notes) = song.steps.get(self.next_step)
            && song.frame_of(self.next_step) < end
        {
            let wait = song
                .frame_of(self.next_step)
                .saturating_sub(self.next_frame);
            for &note in notes {
                let instrument = &song.instruments[note.instrument];
                let left = (1.0 - instrument.pan).min(1.0);
                let right = (1.0 + instrument.pan).min(1.0);
                let room = MAX_TONES - self.sounding.len();
                for voice in instrument.voices_for(note).take(room) {
                    self.sounding.push(Sounding {
                        tone: Tone::new(voice, &mut self.rng).clean().after(wait),
                        gain: Frame::new(left, right),
                        echo: instrument.echo,
                    });
                }
            }
            self.next_step += 1;
        }
    }

    /// Adds the next stretch to `frames`. False at the end.
    pub fn render(&mut self, frames: &mut Vec<Frame>) -> bool {
        let length = self
            .song
            .frames()
            .saturating_sub(self.next_frame)
            .min(STRETCH);
        if length == 0 {
            return false;
        }
        self.start_notes_before(self.next_frame + length);
        self.next_frame += length;

        let mut dry = [Frame::ZERO; STRETCH];
        let mut to_echo = [0.0; STRETCH];
        for sounding in &mut self.sounding {
            let mut samples = [0.0; STRETCH];
            sounding.tone.add_to(&mut samples[..length], &mut self.rng);
            for (index, sample) in samples.iter().enumerate() {
                dry[index].left += sample * sounding.gain.left;
                dry[index].right += sample * sounding.gain.right;
                to_echo[index] += sample * sounding.echo;
            }
        }
        self.sounding.retain(|sounding| !sounding.tone.has_ended());
        for index in 0..length {
            frames.push((dry[index] + self.echo.answer(to_echo[index])) * self.song.volume);
        }
        true
    }
}
