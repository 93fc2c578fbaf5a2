//! Messages that the engine shows over a game.

use crate::{
    base::{color::Color, error::Error, geometry::Rect, notice::Notice},
    draw::Canvas,
};
use glam::vec2;
use std::{collections::VecDeque, fmt::Display};

const TICKS_SHOWN: u64 = 8 * 60;
const MAX_SHOWN: usize = 4;
const MAX_KEPT: usize = 100;

/// The latest messages, each with the tick on which it came.
#[derive(Default)]
pub(crate) struct Notices(pub VecDeque<(u64, Notice)>);

impl Notices {
    pub fn add(&mut self, tick: u64, message: Notice) {
        // A fault that repeats, as a full disk does, is told once for as long as it is shown.
        if self
            .0
            .iter()
            .any(|(at, shown)| *shown == message && tick < at + TICKS_SHOWN)
        {
            return;
        }
        eprintln!("{message}");
        self.0.push_back((tick, message));
        self.0.drain(..self.0.len().saturating_sub(MAX_KEPT));
    }

    /// Draws the fresh messages, and the faults of files that are broken now, from the top down.
    pub fn draw<'e>(
        &self,
        canvas: &mut Canvas,
        tick: u64,
        faults: impl Iterator<Item = &'e Error>,
    ) {
        let screen = canvas.visible().grown(-4.0);
        let mut top = screen.min.y;
        let mut show = |message: &dyn Display, stripe: u32| {
            let (message, width) = (format_args!("{message}"), screen.size().x - 12.0);
            let size = canvas.text(message, screen.min).wrap(width).measure();
            let panel = Rect::new(
                (screen.center().x - size.x / 2.0 - 6.0).round(),
                top,
                size.x + 12.0,
                size.y + 4.0,
            );
            canvas.rect(panel, Color::hex(0x120d1c).faded(0.94));
            canvas.rect(
                Rect::at(panel.min, panel.size().with_x(2.0)),
                Color::hex(stripe),
            );
            canvas.text(message, panel.min + vec2(7.0, 2.0)).wrap(width);
            top = panel.max.y + 2.0;
        };
        faults
            .take(MAX_SHOWN)
            .for_each(|fault| show(fault, 0xc42f3e));
        let fresh = self
            .0
            .iter()
            .rev()
            .take(MAX_SHOWN)
            .filter(|(at, _)| tick < at + TICKS_SHOWN);
        fresh.for_each(|(_, message)| show(&message.words, 0xfca32b));
    }
}
