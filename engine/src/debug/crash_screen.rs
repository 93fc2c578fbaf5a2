//! Shows a panic, or the compiler's errors, in the game's window.

use crate::{
    app::overlay_scale,
    base::{color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{UVec2, Vec2, vec2};
use std::num::NonZeroUsize;

const GROUND: Color = Color::hex(0x120d1c);
const ALARM: Color = Color::hex(0xf0606c);
const FAINT: Color = Color::hex(0x9a90b4);
const KEY: Color = Color::hex(0xfca32b);
const MARGIN: f32 = 16.0;
/// More than a window shows, so that a huge message isn't laid out on every frame.
const MAX_LETTERS: usize = 3000;
/// Each letter of the compiler's gets this much room, so that its carets point at the right ones.
const CELL: Vec2 = vec2(6.0, 12.0);

pub(crate) struct CrashScreen {
    pub heading: String,
    /// Its place on the first line, and then its words.
    pub message: String,
    pub footnote: String,
    /// Each key's name, and what it does.
    pub keys: Vec<(&'static str, &'static str)>,
}

impl CrashScreen {
    pub fn draw(&self, window: &mut Canvas, size: UVec2) {
        let scale = overlay_scale(size);
        let canvas = &mut window.transformed(Vec2::ZERO, scale);
        let screen = Rect::at(Vec2::ZERO, size.as_vec2() / scale);
        let room = screen.grown(-MARGIN);
        let width = room.size().x;
        canvas.rect(screen, GROUND);
        canvas.rect(Rect::new(0.0, 0.0, screen.max.x, 3.0), ALARM);
        let mut top = room.min.y;
        top += canvas
            .text(&self.heading, room.min)
            .scale(2.0)
            .wrap(width)
            .tint(ALARM)
            .size()
            .y
            + 10.0;
        let (place, words) = self.message.split_once('\n').unwrap_or(("", &self.message));
        let place = place.trim_start_matches("panicked ").trim_end_matches(':');
        top += canvas
            .text(format_args!("{words:.MAX_LETTERS$}"), vec2(MARGIN, top))
            .wrap(width)
            .size()
            .y
            + 4.0;
        canvas.text(place, vec2(MARGIN, top)).wrap(width).tint(KEY);

        let footnote_height = canvas
            .text(&self.footnote, Vec2::ZERO)
            .wrap(width)
            .measure()
            .y;
        let keys_top = room.max.y - 12.0;
        let footnote_top = keys_top - 8.0 - footnote_height;
        canvas.rect(
            Rect {
                min: vec2(0.0, footnote_top - 4.0),
                ..screen
            },
            GROUND,
        );
        canvas
            .text(&self.footnote, vec2(MARGIN, footnote_top))
            .wrap(width)
            .tint(FAINT);
        let mut keys = canvas.text("", vec2(MARGIN, keys_top));
        for (key, job) in &self.keys {
            keys.span(key, KEY).more(format_args!(" {job}     "));
        }
    }
}

/// Draws what `shortfuse dev` has to say over the top of the game: one line, or a compiler's errors.
pub(crate) fn draw_build_status(window: &mut Canvas, size: UVec2, status: &str) {
    if status.is_empty() {
        return;
    }
    let scale = overlay_scale(size);
    let canvas = &mut window.transformed(Vec2::ZERO, scale);
    let screen = size.as_vec2() / scale;
    let Some(columns) = NonZeroUsize::new(((screen.x - 14.0) / CELL.x) as usize) else {
        return;
    };
    let mut rows: Vec<Vec<char>> = Vec::new();
    for line in status.lines().take((screen.y / CELL.y) as usize) {
        let letters: Vec<char> = line.chars().take(MAX_LETTERS).collect();
        if letters.is_empty() {
            rows.push(Vec::new());
        }
        rows.extend(letters.chunks(columns.get()).map(<[char]>::to_vec));
    }
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let text_size = CELL * vec2(widest as f32, rows.len() as f32);
    let panel = Rect::at(Vec2::ZERO, text_size + vec2(14.0, 6.0));
    canvas.rect(panel, GROUND.faded(0.9));
    canvas.rect(
        Rect::at(Vec2::ZERO, panel.size().with_x(2.0)),
        if rows.len() > 1 { ALARM } else { KEY },
    );
    for (row, letters) in rows.iter().enumerate() {
        for (column, letter) in letters.iter().enumerate() {
            let at = vec2(8.0, 3.0) + CELL * vec2(column as f32 + 0.5, row as f32);
            canvas.text(letter, at).align(Align::Center);
        }
    }
}
