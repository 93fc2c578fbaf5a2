//! Sprite animation: clips that loop or end, and events on their frames.

use crate::draw::{Sheet, Sprite};
use std::{ops::Range, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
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
        let mut end = 0.0;
        let mut timed = Vec::new();
        for (sprite, seconds) in frames {
            end += seconds.max(0.001);
            timed.push(Frame {
                sprite,
                end,
                event: None,
            });
        }
        Self {
            frames: timed.into(),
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
    /// How many updates ago `play` last asked for this clip.
    updates_since_play: u32,
}

impl Animator {
    /// Starts a clip from its beginning.
    pub fn new(clip: &Clip) -> Self {
        Self {
            clip: clip.clone(),
            time: 0.0,
            reported: 0,
            updates_since_play: 0,
        }
    }

    /// Switches to a clip, unless it is playing already.
    ///
    /// A clip that plays once and has ended starts again, as for a second punch. If you ask for it
    /// on every tick, it stays on its last frame, as for a fall.
    pub fn play(&mut self, clip: &Clip) {
        let is_asked_anew = self.updates_since_play > 1;
        if !self.is_playing(clip) || (self.is_done() && is_asked_anew) {
            self.restart(clip);
        }
        self.updates_since_play = 0;
    }

    /// Starts a clip from its beginning, even if it is playing.
    pub fn restart(&mut self, clip: &Clip) {
        *self = Self::new(clip);
    }

    /// Whether this is the clip that it is on, or one made just like it.
    pub fn is_playing(&self, clip: &Clip) -> bool {
        self.clip.loops == clip.loops && self.clip.frames == clip.frames
    }

    /// Lets time pass, and gives the events of every frame that was reached, skipped ones too.
    pub fn update(&mut self, dt: f32) -> AnimationEvents<'_> {
        self.time += dt.max(0.0);
        self.updates_since_play = self.updates_since_play.saturating_add(1);
        let frames = self.reported..self.clip.passed(self.time) + 1;
        self.reported = frames.end;
        AnimationEvents {
            clip: &self.clip,
            frames,
        }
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

/// The names of the events that an [`Animator`] reached. Ignore it if your clips have none.
pub struct AnimationEvents<'a> {
    clip: &'a Clip,
    frames: Range<usize>,
}

impl Iterator for AnimationEvents<'_> {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        self.frames.find_map(|frame| self.clip.frame(frame)?.event)
    }
}
