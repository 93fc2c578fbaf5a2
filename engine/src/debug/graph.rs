//! The overlay's graph: a bar for each frame, stacked by phase. The budget line is half way up.

use crate::{
    base::{
        clock::DT,
        color::Color,
        geometry::Rect,
        profiler::{Frame, HISTORY, PHASES},
    },
    draw::Canvas,
};
use glam::vec2;
use std::collections::VecDeque;

/// A pixel for each frame.
pub(super) const WIDTH: f32 = HISTORY as f32;
pub(super) const HEIGHT: f32 = 44.0;
const BUDGET_MS: f32 = DT * 1e3;
const LATE_MS: f32 = BUDGET_MS * 1.5;
/// Update, physics, draw and submit. The others are left in the colour of the whole bar.
const STACKED_PHASES: usize = 4;
/// How far above the budget line its label starts.
const LABEL_RISE: f32 = 11.0;

pub(super) const PHASE_COLORS: [Color; PHASES.len()] = [
    Color::hex(0x62cbe8),
    Color::hex(0xe0639f),
    Color::hex(0x9ad552),
    Color::hex(0xfca32b),
    Color::hex(0x7d7696),
    Color::WHITE,
];
pub(super) const ALARM: Color = Color::hex(0xf2612f);
const ON_TIME: Color = Color::hex(0x3a2c4d);
const BUDGET_LINE: Color = Color::hex(0xffe15a);

/// Draws the graph, with a border round the frame at the index `marked`.
pub(super) fn draw(canvas: &mut Canvas, history: &VecDeque<Frame>, marked: Option<usize>) {
    for (index, frame) in history.iter().enumerate() {
        let x = (HISTORY - history.len() + index) as f32;
        draw_bar(canvas, x, frame);
        if marked == Some(index) {
            let around = Rect::new(x, 0.0, 1.0, HEIGHT).grown(1.0);
            canvas.border(around, 1.0, Color::WHITE);
        }
    }
    let line_y = HEIGHT / 2.0;
    canvas.rect(Rect::new(0.0, line_y, WIDTH, 1.0), BUDGET_LINE);
    let label_at = vec2(0.0, line_y - LABEL_RISE);
    canvas
        .text(format_args!("{BUDGET_MS:.1}"), label_at)
        .tint(BUDGET_LINE);
}

fn draw_bar(canvas: &mut Canvas, x: f32, frame: &Frame) {
    let frame_ms = frame.head.ms as f32;
    let color = if frame_ms > LATE_MS { ALARM } else { ON_TIME };
    canvas.rect(segment(x, 0.0, frame_ms), color);

    let phases = frame.phases();
    let mut stacked = 0.0;
    for (ms, color) in phases[..STACKED_PHASES].iter().zip(PHASE_COLORS) {
        canvas.rect(segment(x, stacked, stacked + ms), color);
        stacked += ms;
    }
}

/// The part of a bar between two times.
fn segment(x: f32, from_ms: f32, to_ms: f32) -> Rect {
    let bottom = height_of(from_ms);
    let top = height_of(to_ms);
    Rect::new(x, HEIGHT - top, 1.0, top - bottom)
}

fn height_of(ms: f32) -> f32 {
    (ms / BUDGET_MS / 2.0).min(1.0) * HEIGHT
}
