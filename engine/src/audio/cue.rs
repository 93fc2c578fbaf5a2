//! How one sound plays, and how far it has come.

use super::{Sound, bus::EFFECTS, link::Link};
use crate::base::geometry::approach;
use glam::Vec2;
use std::ops::RangeInclusive;

pub(super) const VOLUME_RANGE: RangeInclusive<f32> = 0.0..=10.0;
const PITCH_RANGE: RangeInclusive<f32> = 0.05..=20.0;
const VARIATION_RANGE: RangeInclusive<f32> = 0.0..=0.9;
const PAN_RANGE: RangeInclusive<f32> = -1.0..=1.0;

/// The value within its bounds, or the default if it is NaN.
pub(super) fn bounded(value: f32, bounds: RangeInclusive<f32>, default: f32) -> f32 {
    if value.is_nan() {
        default
    } else {
        value.clamp(*bounds.start(), *bounds.end())
    }
}

/// Names one playing of a sound, for [`Audio::cue`](super::Audio::cue). The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SoundHandle(pub(super) u64);

/// A sound that plays. Chain options onto [`Audio::play`](super::Audio::play), and keep its
/// [`handle`](Self::handle) to change them later.
#[derive(Clone, Debug)]
pub struct Cue {
    pub(super) handle: SoundHandle,
    pub(super) sound: Sound,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) variation: f32,
    pub(super) pan: f32,
    pub(super) place: Option<Vec2>,
    pub(super) bus: &'static str,
    pub(super) loop_start: Option<f32>,
    pub(super) is_paused: bool,
    pub(super) end: Option<End>,
    pub(super) fade: Fade,
    /// Seconds into the sound, counted in ticks.
    pub(super) position: f64,
    /// Seconds for which `position` waits for the device.
    pub(super) lead: f64,
    /// Whether it began during a seek.
    pub(super) was_skipped_into: bool,
    /// Once the mixer has it.
    pub(super) link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Stopped,
    /// Its ticks are over. The device may be behind, and plays it to its end.
    RanOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub level: f32,
    goal: f32,
    /// Each second.
    speed: f32,
    ends_sound: bool,
}

impl Cue {
    pub(super) fn new(handle: SoundHandle, sound: Sound) -> Self {
        Self {
            handle,
            sound,
            volume: 1.0,
            pitch: 1.0,
            variation: 0.0,
            pan: 0.0,
            place: None,
            bus: EFFECTS,
            loop_start: None,
            is_paused: false,
            end: None,
            fade: Fade {
                level: 1.0,
                goal: 1.0,
                speed: 0.0,
                ends_sound: false,
            },
            position: 0.0,
            lead: 0.0,
            was_skipped_into: false,
            link: None,
        }
    }

    /// What names it on later ticks.
    pub fn handle(&self) -> SoundHandle {
        self.handle
    }

    /// Multiplies its loudness.
    pub fn volume(&mut self, factor: f32) -> &mut Self {
        self.volume = bounded(factor, VOLUME_RANGE, 1.0);
        self
    }

    /// Multiplies its pitch and speed: 2 is an octave up.
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.pitch = bounded(factor, PITCH_RANGE, 1.0);
        self
    }

    /// Puts its pitch off by up to this share at random, so that repeats don't tire.
    pub fn vary(&mut self, share: f32) -> &mut Self {
        self.variation = bounded(share, VARIATION_RANGE, 0.0);
        self
    }

    /// From -1, left, to 1, right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = bounded(pan, PAN_RANGE, 0.0);
        self
    }

    /// Puts it in the world, where it is panned and fades with its distance from the
    /// [listener](super::Audio::listen_from).
    pub fn at(&mut self, place: Vec2) -> &mut Self {
        self.place = Some(place).filter(|place| place.is_finite());
        self
    }

    /// Sends it through a [bus](super::Audio::bus). Only on the tick on which it starts.
    pub fn bus(&mut self, name: &'static str) -> &mut Self {
        if self.position == 0.0 {
            self.bus = name;
        }
        self
    }

    /// Repeats it until it is stopped, or the game is loaded anew.
    pub fn looping(&mut self) -> &mut Self {
        self.loop_from(0.0)
    }

    /// Repeats all but an intro of this many seconds.
    pub fn loop_from(&mut self, seconds: f32) -> &mut Self {
        self.loop_start = Some(seconds.max(0.0));
        self
    }

    /// Lets a loop play to its end.
    pub fn end_loop(&mut self) -> &mut Self {
        self.loop_start = None;
        self
    }

    /// Holds it where it is, or lets it go on.
    pub fn pause(&mut self, is_paused: bool) -> &mut Self {
        self.is_paused = is_paused;
        self
    }

    /// Ends it now, without a click.
    pub fn stop(&mut self) {
        self.end = Some(End::Stopped);
    }

    /// Brings it up from silence.
    pub fn fade_in(&mut self, seconds: f32) -> &mut Self {
        self.fade.level = 0.0;
        self.fade_to(1.0, seconds)
    }

    /// Glides to a share of its volume, from 0 to 1. Asking again for the same share changes nothing.
    pub fn fade_to(&mut self, share: f32, seconds: f32) -> &mut Self {
        let fade = &mut self.fade;
        let goal = bounded(share, 0.0..=1.0, 1.0);
        if goal != fade.goal || fade.speed == 0.0 || fade.level == 0.0 {
            fade.goal = goal;
            fade.speed = (goal - fade.level).abs() / seconds.max(f32::EPSILON);
            fade.ends_sound = false;
        }
        self
    }

    /// Fades to silence, and then ends it.
    pub fn fade_out(&mut self, seconds: f32) {
        self.fade_to(0.0, seconds).fade.ends_sound = true;
    }

    /// Where its loop starts, within a sound of this length.
    pub(super) fn loop_start_within(&self, length: f64) -> Option<f64> {
        self.loop_start.map(|start| {
            if f64::from(start) < length {
                start.into()
            } else {
                0.0
            }
        })
    }

    /// Lets a tick pass. A fade goes on in a pause, so that what fades out does end.
    pub(super) fn advance(&mut self, dt: f32, length: f64, is_held: bool) {
        let fade = &mut self.fade;
        fade.level = approach(fade.level, fade.goal, fade.speed * dt);
        if fade.ends_sound && fade.level == 0.0 {
            self.stop();
        }
        if is_held {
            return;
        }
        let step = f64::from(dt) * f64::from(self.pitch);
        let waited = step.min(self.lead);
        self.lead -= waited;
        self.position += step - waited;
        if self.position >= length {
            match self.loop_start_within(length) {
                Some(start) if start < length => {
                    self.position = start + (self.position - start) % (length - start);
                }
                _ => self.end = self.end.or(Some(End::RanOut)),
            }
        }
    }
}
