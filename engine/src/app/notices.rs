//! Shows messages over a game.

use crate::{
    base::{clock::TICK_RATE, color::Color, error::Error, geometry::Rect, messages::Message},
    draw::Canvas,
};
use glam::vec2;
use std::{collections::VecDeque, fmt::Display};

const TICKS_SHOWN: u64 = 8 * TICK_RATE as u64;
const MAX_SHOWN: usize = 4;
const MAX_KEPT: usize = 100;
const PANEL: Color = Color::hex(0x120d1c).faded(0.94);
const FAULT_STRIPE: Color = Color::hex(0xc42f3e);
const MESSAGE_STRIPE: Color = Color::hex(0xfca32b);

struct Notice {
    message: Message,
    shown_until: u64,
}

/// The latest messages.
#[derive(Default)]
pub(crate) struct Notices {
    latest: VecDeque<Notice>,
    /// Ticks that the player has seen pass, which never go back as the game's can.
    now: u64,
    /// Whether they are kept off the console.
    pub is_quiet: bool,
}

/// Draws words on a panel at this height, and gives the height for the next.
fn draw_panel(canvas: &mut Canvas, words: &dyn Display, top: f32, stripe: Color) -> f32 {
    let screen = canvas.visible().grown(-4.0);
    let width = screen.size().x - 12.0;
    let size = canvas.text(words, screen.min).wrap(width).measure();
    let left = (screen.center().x - size.x / 2.0 - 6.0).round();
    let panel = Rect::new(left, top, size.x + 12.0, size.y + 4.0);
    canvas.rect(panel, PANEL);
    canvas.rect(Rect::at(panel.min, panel.size().with_x(2.0)), stripe);
    canvas.text(words, panel.min + vec2(7.0, 2.0)).wrap(width);
    panel.max.y + 2.0
}

impl Notices {
    pub fn let_pass(&mut self, ticks: u64) {
        self.now += ticks;
    }

    pub fn add(&mut self, message: Message) {
        // A fault that repeats, as a full disk does, is told once for as long as it is shown.
        if self.shown().any(|shown| *shown == message) {
            return;
        }
        if !self.is_quiet {
            eprintln!("{message}");
        }
        if self.latest.len() == MAX_KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(Notice {
            message,
            shown_until: self.now + TICKS_SHOWN,
        });
    }

    /// Oldest first.
    pub fn all(&self) -> impl Iterator<Item = &Message> {
        self.latest.iter().map(|notice| &notice.message)
    }

    /// Newest first.
    fn shown(&self) -> impl Iterator<Item = &Message> {
        let fresh = self
            .latest
            .iter()
            .rev()
            .take_while(move |notice| self.now < notice.shown_until);
        fresh.map(|notice| &notice.message)
    }

    pub fn clear(&mut self) {
        self.latest.clear();
    }

    /// Draws the faults of files that are broken now, then the fresh messages, from the top down.
    pub fn draw<'e>(&self, canvas: &mut Canvas, faults: impl Iterator<Item = &'e Error>) {
        let mut top = 4.0;
        for fault in faults.take(MAX_SHOWN) {
            top = draw_panel(canvas, fault, top, FAULT_STRIPE);
        }
        for message in self.shown().take(MAX_SHOWN) {
            top = draw_panel(canvas, &message.words, top, MESSAGE_STRIPE);
        }
    }
}
