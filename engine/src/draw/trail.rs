//! A ribbon behind something that moves.

use super::Canvas;
use crate::base::{clock::ticks, color::Color};
use glam::Vec2;
use std::collections::VecDeque;

/// The latest places of something, for [`Canvas::trail`].
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut wake = Trail::new(1.5);
/// wake.push(vec2(40.0, 20.0));
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    /// The newest first.
    places: VecDeque<Vec2>,
    longest: usize,
}

impl Trail {
    /// One that reaches this many seconds back.
    pub fn new(seconds: f32) -> Self {
        Self {
            places: VecDeque::new(),
            longest: ticks(seconds) as usize,
        }
    }

    /// Adds this tick's place.
    pub fn push(&mut self, at: Vec2) {
        self.places.push_front(at);
        self.places.truncate(self.longest);
    }

    /// Forgets the way so far, as after a jump to another place.
    pub fn clear(&mut self) {
        self.places.clear();
    }
}

impl Canvas<'_> {
    /// Draws a trail, which thins and fades from this width and colour to nothing.
    pub fn trail(&mut self, trail: &Trail, width: f32, color: Color) {
        for age in 1..trail.places.len() {
            let left = 1.0 - age as f32 / trail.longest as f32;
            self.line(
                trail.places[age - 1],
                trail.places[age],
                width * left,
                color.faded(left),
            );
        }
    }
}
