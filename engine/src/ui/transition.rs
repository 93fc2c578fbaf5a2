//! A wipe from one screen to the next.

use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
    },
    draw::Canvas,
};
use glam::Vec2;

/// Ticks to cover the screen, and as many to uncover it.
const HALF: u32 = 12;

/// A wipe of diamonds that hides a change of screen. It carries what comes next.
///
/// ```
/// # use shortfuse::prelude::*;
/// let mut wipe = Transition::default();
/// wipe.start("level 2");
/// for _tick in 0..30 {
///     if let Some(next) = wipe.update() {
///         assert_eq!(next, "level 2");
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Transition<T> {
    next: Option<T>,
    ticks_left: u32,
}

impl<T> Default for Transition<T> {
    fn default() -> Self {
        Self {
            next: None,
            ticks_left: 0,
        }
    }
}

impl<T> Transition<T> {
    /// Starts covering the screen, unless it is doing so already.
    pub fn start(&mut self, next: T) {
        if self.next.is_none() {
            *self = Self {
                next: Some(next),
                ticks_left: HALF * 2,
            };
        }
    }

    /// Runs one tick. Gives what comes next on the tick on which the screen is covered.
    pub fn update(&mut self) -> Option<T> {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left < HALF {
            self.next.take()
        } else {
            None
        }
    }

    /// Whether the old screen is on its way out, and should take no more input.
    pub fn is_leaving(&self) -> bool {
        self.next.is_some()
    }

    /// Draws it over the screen.
    pub fn draw(&self, canvas: &mut Canvas, color: Color) {
        if self.ticks_left > 0 {
            let progress = 2.0 - (self.ticks_left as f32 - canvas.between()) / HALF as f32;
            canvas.wipe(progress, color);
        }
    }
}

impl Canvas<'_> {
    /// Diamonds that cover the screen from the left as `progress` goes from 0 to 1, and uncover it
    /// on the way to 2.
    pub fn wipe(&mut self, progress: f32, color: Color) {
        let screen = self.visible();
        let cell = screen.size().y / 9.0;
        for place in Area::covering(screen, Vec2::splat(cell)).cells() {
            let center = (place.as_vec2() + 0.5) * cell;
            let across = (center.x - screen.min.x) / screen.size().x;
            let growing = progress * 2.2 - across;
            let shrinking = (2.0 - progress) * 2.2 - (1.0 - across);
            let cover = growing.min(shrinking).clamp(0.0, 1.0);
            self.rect(
                Rect::centered(center, Vec2::splat(cover * cell * 1.5)),
                color,
            )
            .rotate(std::f32::consts::FRAC_PI_4);
        }
    }
}
