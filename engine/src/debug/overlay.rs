//! The F3 overlay.

use crate::base::profiler::{Frame, HISTORY, PHASES, Profiler, percentile};
use crate::{
    base::{clock::DT, color::Color, geometry::Rect},
    draw::{Align, Canvas},
};
use glam::{Vec2, vec2};
use std::{collections::VecDeque, fmt::Arguments};

const WIDTH: f32 = HISTORY as f32;
const GRAPH_HEIGHT: f32 = 44.0;
const ROW: f32 = 10.0;
const BUDGET_MS: f32 = DT * 1e3;
const MAX_SCOPE_ROWS: usize = 10;
/// Live figures are means over this many frames, so that they can be read.
const MEAN_OVER: usize = 30;
const PHASE_COLORS: [u32; PHASES.len()] =
    [0x62cbe8, 0xe0639f, 0x9ad552, 0xfca32b, 0x7d7696, 0xffffff];
const DIM: Color = Color::hex(0xa9a9c2);
const ALARM: Color = Color::hex(0xf2612f);

#[derive(Default)]
pub(crate) struct Overlay {
    frozen: Option<VecDeque<Frame>>,
    sorted: Vec<f64>,
    /// Name, depth and milliseconds.
    scopes: Vec<(&'static str, usize, f32)>,
}

struct Rows<'c, 'f> {
    canvas: &'c mut Canvas<'f>,
    y: f32,
}

impl Rows<'_, '_> {
    fn pair(&mut self, x: f32, width: f32, color: Color, name: Arguments, value: Arguments) {
        self.canvas.text(name, vec2(x, self.y)).tint(color);
        self.canvas
            .text(value, vec2(x + width, self.y))
            .align(Align::Right);
    }

    fn row(&mut self, color: Color, name: Arguments, value: Arguments) {
        self.pair(0.0, WIDTH, color, name, value);
        self.y += ROW;
    }
}

impl Overlay {
    /// Holds the picture still on its worst frame, or lets it run again.
    pub fn toggle_freeze(&mut self, profiler: &Profiler) {
        self.frozen = self
            .frozen
            .is_none()
            .then(|| profiler.0.borrow().history.clone());
    }

    pub fn draw(&mut self, canvas: &mut Canvas, profiler: &Profiler) {
        let shared = profiler.0.borrow();
        let history = self.frozen.as_ref().unwrap_or(&shared.history);
        let Some((worst, _)) = history
            .iter()
            .enumerate()
            .max_by(|a, b| a.1.ms.total_cmp(&b.1.ms))
        else {
            return;
        };
        let shown = if self.frozen.is_some() {
            worst..worst + 1
        } else {
            history.len().saturating_sub(MEAN_OVER)..history.len()
        };
        let (frames, last) = (history.range(shown.clone()), &history[shown.end - 1]);
        let share = 1.0 / shown.len() as f32;
        self.sorted.clear();
        self.sorted.extend(history.iter().map(|frame| frame.ms));
        self.sorted.sort_unstable_by(f64::total_cmp);

        let mut canvas = canvas.transformed(Vec2::splat(6.0), 1.0);
        let mut rows = Rows {
            canvas: &mut canvas,
            y: 0.0,
        };
        let [p50, p99, most] = [50, 99, 100].map(|percent| percentile(&self.sorted, percent));
        let fps = history.len() as f64 * 1e3 / self.sorted.iter().sum::<f64>();
        rows.row(
            Color::WHITE,
            format_args!("{fps:.0} fps"),
            format_args!("p50 {p50:.1}   p99 {p99:.1}   max {most:.1} ms"),
        );
        graph(
            &mut rows.canvas.transformed(vec2(0.0, ROW + 3.0), 1.0),
            history,
            self.frozen.is_some().then_some(worst),
        );
        rows.y += GRAPH_HEIGHT + 5.0;
        match self.frozen {
            Some(_) => rows.row(
                ALARM,
                format_args!("Worst: frame {}, {:.2} ms", last.number, last.ms),
                format_args!("F4 resumes"),
            ),
            None => rows.row(
                DIM,
                format_args!("Mean ms of {MEAN_OVER} frames"),
                format_args!("F4 freezes"),
            ),
        }

        let mut phases = [0.0; PHASES.len()];
        frames.clone().for_each(|frame| {
            phases
                .iter_mut()
                .zip(frame.phases())
                .for_each(|(sum, ms)| *sum += ms * share)
        });
        let column = WIDTH / 2.0 + 6.0;
        for (index, name) in PHASES.iter().enumerate() {
            let x = (index % 2) as f32 * column;
            rows.pair(
                x,
                WIDTH - column,
                Color::hex(PHASE_COLORS[index]),
                format_args!("{name}"),
                format_args!("{:.2}", phases[index]),
            );
            rows.y += (index % 2) as f32 * ROW;
        }
        let (timed, gpu) = frames
            .clone()
            .filter_map(|frame| frame.gpu_ms)
            .fold((0.0, 0.0), |(count, sum), ms| (count + 1.0, sum + ms));
        if timed > 0.0 {
            rows.pair(
                0.0,
                WIDTH - column,
                DIM,
                format_args!("GPU"),
                format_args!("{:.2}", gpu / timed),
            );
        } else {
            rows.pair(
                0.0,
                WIDTH - column,
                DIM,
                format_args!("GPU"),
                format_args!("absent"),
            );
        }
        rows.pair(
            column,
            WIDTH - column,
            DIM,
            format_args!("draw calls"),
            format_args!("{}", last.stats.draw_calls),
        );
        rows.y += ROW;
        rows.pair(
            0.0,
            WIDTH - column,
            DIM,
            format_args!("sprites"),
            format_args!("{}", last.stats.sprites),
        );
        rows.pair(
            column,
            WIDTH - column,
            DIM,
            format_args!("uploaded"),
            format_args!("{:.1} KB", last.stats.bytes_uploaded as f32 / 1024.0),
        );
        rows.y += ROW + 3.0;

        self.scopes.clear();
        frames.for_each(|frame| add_scopes(&mut self.scopes, frame, share));
        for &(name, depth, ms) in self.scopes.iter().take(MAX_SCOPE_ROWS) {
            rows.row(
                Color::WHITE,
                format_args!("{:indent$}{name}", "", indent = depth * 3),
                format_args!("{ms:.2}"),
            );
        }
        for (name, value) in last.counters.iter().take(MAX_SCOPE_ROWS) {
            rows.row(DIM, format_args!("{name}"), format_args!("{value}"));
        }
        let panel = Rect::new(0.0, 0.0, WIDTH, rows.y + 1.0).grown(4.0);
        canvas
            .rect(panel, Color::hex(0x120d1c).faded(0.9))
            .layer(-1);
    }
}

/// Adds up the game's own scopes by name and depth.
fn add_scopes(scopes: &mut Vec<(&'static str, usize, f32)>, frame: &Frame, share: f32) {
    for (index, span) in frame
        .spans
        .iter()
        .enumerate()
        .filter(|(_, span)| !PHASES.contains(&span.name))
    {
        let depth = frame
            .lineage(index)
            .skip(1)
            .filter(|outer| !PHASES.contains(&outer.name))
            .count();
        match scopes
            .iter_mut()
            .find(|(name, at, _)| (*name, *at) == (span.name, depth))
        {
            Some((.., ms)) => *ms += span.ms * share,
            None => scopes.push((span.name, depth, span.ms * share)),
        }
    }
}

/// A bar for each frame, stacked by phase. The budget line is half way up.
fn graph(canvas: &mut Canvas, history: &VecDeque<Frame>, marked: Option<usize>) {
    let height = |ms: f32| (ms / BUDGET_MS / 2.0).min(1.0) * GRAPH_HEIGHT;
    for (index, frame) in history.iter().enumerate() {
        let x = (HISTORY - history.len() + index) as f32;
        let mut bar = |from: f32, to: f32, color| {
            drop(canvas.rect(
                Rect::new(x, GRAPH_HEIGHT - height(to), 1.0, height(to) - height(from)),
                color,
            ))
        };
        let is_late = frame.ms as f32 > BUDGET_MS * 1.5;
        bar(
            0.0,
            frame.ms as f32,
            if is_late { ALARM } else { Color::hex(0x3a2c4d) },
        );
        let mut stacked = 0.0;
        for (ms, color) in frame.phases().into_iter().zip(PHASE_COLORS).take(4) {
            bar(stacked, stacked + ms, Color::hex(color));
            stacked += ms;
        }
        if marked == Some(index) {
            canvas.border(
                Rect::new(x - 1.0, -1.0, 3.0, GRAPH_HEIGHT + 2.0),
                1.0,
                Color::WHITE,
            );
        }
    }
    canvas.rect(
        Rect::new(0.0, GRAPH_HEIGHT / 2.0, WIDTH, 1.0),
        Color::hex(0xffe15a),
    );
    canvas
        .text(
            format_args!("{BUDGET_MS:.1}"),
            vec2(0.0, GRAPH_HEIGHT / 2.0 - 11.0),
        )
        .tint(Color::hex(0xffe15a));
}
