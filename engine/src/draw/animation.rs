//! Sprite animation: clips that loop or end, and events on their frames.

use crate::draw::{Sheet, Sprite};
use std::sync::Arc;

#[derive(Clone, Debug)]
struct Frame {
    sprite: Sprite,
    /// Seconds from the clip's start to this frame's end.
    end: f32,
    event: Option<&'static str>,
}

/// Frames with their durations. It loops unless told [`once`](Self::once), and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Clip {
    frames: Arc<[Frame]>,
    loops: bool,
}

impl Sheet {
    /// A clip of these frames, at this many frames a second.
    pub fn clip(self, frames: impl IntoIterator<Item = u32>, rate: f32) -> Clip {
        Clip::timed(
            frames
                .into_iter()
                .map(|index| (self.frame(index), 1.0 / rate)),
        )
    }
}

impl Clip {
    /// From sprites, each with its duration in seconds.
    pub fn timed(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Self {
        let frames = frames.into_iter().scan(0.0, |end, (sprite, seconds)| {
            *end += seconds.max(0.001);
            Some(Frame {
                sprite,
                end: *end,
                event: None,
            })
        });
        Self {
            frames: frames.collect(),
            loops: true,
        }
    }

    /// The same clip, which stays on its last frame.
    pub fn once(self) -> Self {
        Self {
            loops: false,
            ..self
        }
    }

    /// The same clip, for which [`Animator::update`] reports `name` on reaching this frame of it.
    pub fn event(mut self, frame: usize, name: &'static str) -> Self {
        if let Some(frame) = Arc::make_mut(&mut self.frames).get_mut(frame) {
            frame.event = Some(name);
        }
        self
    }

    /// How many seconds one pass takes.
    pub fn duration(&self) -> f32 {
        self.frames.last().map_or(0.0, |frame| frame.end)
    }

    /// The sprite at this many seconds from the start.
    pub fn at(&self, seconds: f32) -> Sprite {
        self.frame(self.passed(seconds))
            .map(|frame| frame.sprite)
            .unwrap_or_default()
    }

    /// How many frames have ended by this time, over all passes.
    fn passed(&self, seconds: f32) -> usize {
        let passes = if self.loops {
            (seconds / self.duration()) as u32
        } else {
            0
        };
        let into_pass = seconds - passes as f32 * self.duration();
        let ended = self.frames.partition_point(|frame| frame.end <= into_pass);
        (passes as usize).saturating_mul(self.frames.len())
            + ended.min(self.frames.len().saturating_sub(1))
    }

    fn frame(&self, passed: usize) -> Option<&Frame> {
        self.frames.get(passed.checked_rem(self.frames.len())?)
    }
}

/// Plays one clip at a time.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn animate(hero: &mut Animator, run: &Clip, dt: f32) {
///     hero.play(run);
///     for event in hero.update(dt) {
///         println!("{event}");
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Animator {
    clip: Clip,
    time: f32,
    /// How many frames have had their event reported.
    reported: usize,
}

impl Animator {
    /// Starts a clip from its beginning.
    pub fn new(clip: &Clip) -> Self {
        Self {
            clip: clip.clone(),
            time: 0.0,
            reported: 0,
        }
    }

    /// Switches to a clip, unless it is playing already.
    pub fn play(&mut self, clip: &Clip) {
        if !self.is_playing(clip) {
            *self = Self::new(clip);
        }
    }

    /// Whether this is the clip that it is on.
    pub fn is_playing(&self, clip: &Clip) -> bool {
        Arc::ptr_eq(&self.clip.frames, &clip.frames) && self.clip.loops == clip.loops
    }

    /// Lets time pass, and gives the events of every frame that was reached, skipped ones too.
    pub fn update(&mut self, dt: f32) -> impl Iterator<Item = &'static str> {
        self.time += dt.max(0.0);
        let reached = self.clip.passed(self.time) + 1;
        let frames = std::mem::replace(&mut self.reported, reached)..reached;
        frames.filter_map(|frame| self.clip.frame(frame)?.event)
    }

    /// The sprite to draw.
    pub fn sprite(&self) -> Sprite {
        self.clip.at(self.time)
    }

    /// Whether a clip that plays once has reached its end.
    pub fn is_done(&self) -> bool {
        !self.clip.loops && self.time >= self.clip.duration()
    }
}
