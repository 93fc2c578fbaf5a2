//! The F3 overlay.

use super::graph::{self, ALARM, PHASE_COLORS, WIDTH};
use crate::{
    base::{
        color::Color,
        geometry::Rect,
        profiler::{
            Frame, GpuPass, Name, Names, PHASES, Profiler, TextureBytes, measured, percentile,
        },
    },
    draw::{Align, Canvas},
};
use glam::{Vec2, vec2};
use std::{
    collections::{VecDeque, vec_deque},
    fmt::Arguments,
};

/// From the window's corner to the text, and from the text to the panel's edge.
const MARGIN: f32 = 6.0;
const PADDING: f32 = 4.0;
const ROW_HEIGHT: f32 = 10.0;
const SECTION_GAP: f32 = 3.0;
const RIGHT_COLUMN_X: f32 = WIDTH / 2.0 + 6.0;
const COLUMN_WIDTH: f32 = WIDTH - RIGHT_COLUMN_X;
const SPACES_PER_DEPTH: usize = 3;
const MAX_SCOPE_ROWS: usize = 10;
/// Live figures are means over this many frames, so that they can be read.
const MEAN_OVER: usize = 30;
const DIM: Color = Color::hex(0xa9a9c2);
const PANEL: Color = Color::hex(0x120d1c).faded(0.9);

#[derive(Default)]
pub(crate) struct Overlay {
    /// The history as it was when it was frozen.
    frozen: Option<VecDeque<Frame>>,
    // These two are kept only so that drawing allocates nothing.
    sorted_ms: Vec<f64>,
    scopes: Vec<ScopeRow>,
}

/// The mean time of one of the game's own scopes.
struct ScopeRow {
    name: Name,
    depth: usize,
    ms: f32,
}

/// The frames whose figures are shown.
type Frames<'a> = vec_deque::Iter<'a, Frame>;

/// Writes names and their values down the panel.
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
        self.y += ROW_HEIGHT;
    }

    fn left(&mut self, color: Color, name: &str, value: Arguments) {
        self.pair(0.0, COLUMN_WIDTH, color, format_args!("{name}"), value);
    }

    /// Fills the right column, which ends the row.
    fn right(&mut self, color: Color, name: &str, value: Arguments) {
        self.pair(
            RIGHT_COLUMN_X,
            COLUMN_WIDTH,
            color,
            format_args!("{name}"),
            value,
        );
        self.y += ROW_HEIGHT;
    }
}

impl Overlay {
    /// Holds the picture still on its worst frame, or lets it run again.
    pub fn toggle_freeze(&mut self, profiler: &Profiler) {
        self.frozen = match self.frozen {
            Some(_) => None,
            None => Some(profiler.history().clone()),
        };
    }

    pub fn draw(&mut self, canvas: &mut Canvas, profiler: &Profiler) {
        let live = profiler.history();
        let history = self.frozen.as_ref().unwrap_or(&live);
        let Some(worst) = slowest_index(history) else {
            return;
        };
        let is_frozen = self.frozen.is_some();
        let shown = if is_frozen {
            worst..worst + 1
        } else {
            history.len().saturating_sub(MEAN_OVER)..history.len()
        };
        let last = &history[shown.end - 1];
        let frames = history.range(shown);

        let mut canvas = canvas.transformed(Vec2::splat(MARGIN), 1.0);
        let mut rows = Rows {
            canvas: &mut canvas,
            y: 0.0,
        };
        draw_frame_times(&mut rows, history, &mut self.sorted_ms);
        draw_graph(&mut rows, history, is_frozen.then_some(worst));
        if is_frozen {
            rows.row(
                ALARM,
                format_args!("Worst: frame {}, {:.2} ms", last.head.number, last.head.ms),
                format_args!("F4 resumes"),
            );
        } else {
            rows.row(
                DIM,
                format_args!("Mean ms of {MEAN_OVER} frames"),
                format_args!("F4 freezes"),
            );
        }
        draw_phases(&mut rows, frames.clone());
        draw_gpu_work(&mut rows, frames.clone(), last);
        let names = &profiler.names();
        draw_passes(&mut rows, frames.clone(), last, names);
        rows.y += SECTION_GAP;
        draw_scopes(&mut rows, frames, &mut self.scopes, names);
        draw_counters(&mut rows, last, names);

        let panel = Rect::new(0.0, 0.0, WIDTH, rows.y + 1.0).grown(PADDING);
        canvas.rect(panel, PANEL).layer(-1);
    }
}

fn slowest_index(history: &VecDeque<Frame>) -> Option<usize> {
    (0..history.len()).max_by(|&a, &b| history[a].head.ms.total_cmp(&history[b].head.ms))
}

fn draw_frame_times(rows: &mut Rows, history: &VecDeque<Frame>, sorted_ms: &mut Vec<f64>) {
    sorted_ms.clear();
    sorted_ms.extend(history.iter().map(|frame| frame.head.ms));
    sorted_ms.sort_unstable_by(f64::total_cmp);
    let p50 = percentile(sorted_ms, 50);
    let p99 = percentile(sorted_ms, 99);
    let max = percentile(sorted_ms, 100);
    let fps = history.len() as f64 * 1e3 / sorted_ms.iter().sum::<f64>();
    rows.row(
        Color::WHITE,
        format_args!("{fps:.0} fps"),
        format_args!("p50 {p50:.1}   p99 {p99:.1}   max {max:.1} ms"),
    );
}

fn draw_graph(rows: &mut Rows, history: &VecDeque<Frame>, marked: Option<usize>) {
    const GAP_BELOW: f32 = 2.0;
    rows.y += SECTION_GAP;
    let mut canvas = rows.canvas.transformed(vec2(0.0, rows.y), 1.0);
    graph::draw(&mut canvas, history, marked);
    rows.y += graph::HEIGHT + GAP_BELOW;
}

fn draw_phases(rows: &mut Rows, frames: Frames) {
    let share = 1.0 / frames.len() as f32;
    let mut means = [0.0; PHASES.len()];
    for frame in frames {
        for (mean, ms) in means.iter_mut().zip(frame.phases()) {
            *mean += ms * share;
        }
    }
    for (index, name) in PHASES.into_iter().enumerate() {
        let color = PHASE_COLORS[index];
        let ms = means[index];
        if index % 2 == 0 {
            rows.left(color, name, format_args!("{ms:.2}"));
        } else {
            rows.right(color, name, format_args!("{ms:.2}"));
        }
    }
}

/// Of those frames that have it, if any do.
fn mean_of(frames: Frames, ms_of: impl Fn(&Frame) -> f32) -> Option<f32> {
    let mut count = 0;
    let mut sum = 0.0;
    for ms in frames.filter_map(|frame| measured(ms_of(frame))) {
        count += 1;
        sum += ms;
    }
    if count == 0 {
        None
    } else {
        Some(sum / count as f32)
    }
}

fn draw_gpu_work(rows: &mut Rows, frames: Frames, last: &Frame) {
    match mean_of(frames, |frame| frame.head.gpu_ms) {
        Some(ms) => rows.left(DIM, "GPU", format_args!("{ms:.2}")),
        None => rows.left(DIM, "GPU", format_args!("absent")),
    }
    let head = &last.head;
    let kilobytes = head.bytes_uploaded as f32 / 1024.0;
    rows.right(DIM, "draw calls", format_args!("{}", head.draw_calls));
    rows.left(DIM, "sprites", format_args!("{}", head.sprites));
    rows.right(DIM, "uploaded", format_args!("{kilobytes:.1} KB"));
    let TextureBytes {
        atlas,
        pictures,
        working,
    } = head.texture_bytes;
    let megabytes = (atlas + pictures + working) as f32 / 1e6;
    rows.left(
        DIM,
        "shaded",
        format_args!("{:.2} Mpx", last.pixels() / 1e6),
    );
    rows.right(DIM, "textures", format_args!("{megabytes:.1} MB"));
}

/// Each pass of the last frame, with its mean time. Those that share a name are one row.
fn draw_passes(rows: &mut Rows, frames: Frames, last: &Frame, names: &Names) {
    let is_first = |(index, pass): &(usize, &GpuPass)| {
        last.passes[..*index]
            .iter()
            .all(|other| other.name != pass.name)
    };
    let passes = last.passes.iter().enumerate().filter(is_first);
    for (_, pass) in passes.take(MAX_SCOPE_ROWS) {
        let mean = mean_of(frames.clone(), |frame| {
            let own = frame.passes.iter().filter(|other| other.name == pass.name);
            own.map(|own| own.ms).sum()
        });
        if let Some(ms) = mean {
            let name = names.label(pass.name);
            rows.row(DIM, format_args!("{name}"), format_args!("{ms:.2}"));
        }
    }
}

fn draw_scopes(rows: &mut Rows, frames: Frames, scopes: &mut Vec<ScopeRow>, names: &Names) {
    let share = 1.0 / frames.len() as f32;
    scopes.clear();
    for frame in frames {
        add_scopes(scopes, frame, share);
    }
    for ScopeRow { name, depth, ms } in scopes.iter().take(MAX_SCOPE_ROWS) {
        let name = names.label(*name);
        let indent = depth * SPACES_PER_DEPTH;
        rows.row(
            Color::WHITE,
            format_args!("{:indent$}{name}", ""),
            format_args!("{ms:.2}"),
        );
    }
}

/// Adds up the game's own scopes by name and depth.
fn add_scopes(scopes: &mut Vec<ScopeRow>, frame: &Frame, share: f32) {
    for (index, span) in frame.spans.iter().enumerate() {
        let name = span.name;
        if name.phase().is_some() {
            continue;
        }
        let outer_spans = frame.lineage(index).skip(1);
        let depth = outer_spans
            .filter(|outer| outer.name.phase().is_none())
            .count();
        let ms = span.ms * share;
        match scopes
            .iter_mut()
            .find(|row| row.name == name && row.depth == depth)
        {
            Some(row) => row.ms += ms,
            None => scopes.push(ScopeRow { name, depth, ms }),
        }
    }
}

fn draw_counters(rows: &mut Rows, frame: &Frame, names: &Names) {
    for counter in frame.counters.iter().take(MAX_SCOPE_ROWS) {
        rows.row(
            DIM,
            format_args!("{}", names.label(counter.name)),
            format_args!("{}", counter.value),
        );
    }
}
