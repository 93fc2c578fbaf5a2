//! The frame profiler: always collecting, shown with F3, and written by `--profile`.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use web_time::Instant;

pub(crate) const UPDATE: &str = "update";
pub(crate) const PHYSICS: &str = "physics";
pub(crate) const DRAW: &str = "draw";
pub(crate) const SUBMIT: &str = "submit";
/// For vsync, a frame cap or the GPU.
pub(crate) const WAIT: &str = "wait";
/// The overlay's and the capture's own cost.
pub(crate) const PROFILER: &str = "profiler";
pub(crate) const PHASES: [&str; 6] = [UPDATE, PHYSICS, DRAW, SUBMIT, WAIT, PROFILER];

/// Frames that are kept for the overlay.
pub(crate) const HISTORY: usize = 240;
/// Scopes past this many in one frame count as their parent's time.
const MAX_SPANS: usize = 4096;
const MAX_COUNTERS: usize = 64;

/// What the renderer did for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Draw calls.
    pub draw_calls: u32,
    /// Render passes.
    pub passes: u32,
    /// Sprites, shapes and glyphs that weren't culled.
    pub sprites: u32,
    /// Bytes sent to the GPU.
    pub bytes_uploaded: u64,
    /// Textures that a shader generated.
    pub generated: u32,
    /// Textures that the renderer holds.
    pub textures: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub name: &'static str,
    pub parent: Option<usize>,
    /// From the frame's start.
    pub start_ms: f32,
    pub ms: f32,
    /// Less the spans inside it.
    pub own_ms: f32,
}

#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub number: u64,
    /// From the first frame's start.
    pub start_ms: f64,
    /// From its start to the next one's.
    pub ms: f64,
    pub gpu_ms: Option<f32>,
    pub ticks: u32,
    pub stats: FrameStats,
    pub spans: Vec<Span>,
    pub counters: Vec<(&'static str, f64)>,
}

impl Frame {
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(index), |span| self.spans.get(span.parent?))
    }

    /// The time in each phase. Physics runs inside update, but isn't counted twice.
    pub(crate) fn phases(&self) -> [f32; PHASES.len()] {
        let mut times = [0.0; _];
        for (index, span) in self.spans.iter().enumerate() {
            if let Some(phase) = self
                .lineage(index)
                .find_map(|span| PHASES.iter().position(|phase| *phase == span.name))
            {
                times[phase] += span.own_ms;
            }
        }
        times
    }

    /// The scope that spent the most time of its own, over all its runs, with that time.
    pub(crate) fn at_fault(&self) -> (&'static str, f32) {
        let mut totals = vec![(
            "(outside any scope)",
            self.ms as f32 - self.spans.iter().map(|span| span.own_ms).sum::<f32>(),
        )];
        for span in &self.spans {
            match totals.iter_mut().find(|(name, _)| *name == span.name) {
                Some((_, total)) => *total += span.own_ms,
                None => totals.push((span.name, span.own_ms)),
            }
        }
        totals
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
    }
}

/// The value at this percentile of sorted values, by nearest rank.
pub(crate) fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted
        .get((sorted.len() * percent).div_ceil(100).saturating_sub(1))
        .copied()
        .unwrap_or(0.0)
}

#[derive(Default)]
pub(crate) struct Shared {
    /// When the present frame began. Between frames, nothing is collected.
    pub began: Option<Instant>,
    pub frame: Frame,
    pub open: Option<usize>,
    pub history: VecDeque<Frame>,
    pub times_gpu: bool,
    pub is_shown: bool,
}

/// Times named parts of a frame, for the F3 overlay and `--profile`.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn think(ctx: &mut Context, enemies: &[Vec2]) {
///     let _scope = ctx.profiler.scope("enemies");
///     ctx.profiler.count("enemies", enemies.len() as f64);
/// }
/// ```
pub struct Profiler(pub(crate) Rc<RefCell<Shared>>);

/// Ends its scope when it is dropped.
#[must_use = "bind it, as in `let _scope = ...`, or it ends at once"]
pub struct Scope {
    shared: Rc<RefCell<Shared>>,
    /// The frame, and the span in it.
    span: Option<(u64, usize)>,
    #[cfg(feature = "tracy")]
    _zone: Option<profiling::tracy_client::Span>,
}

fn milliseconds_since(start: Instant) -> f32 {
    start.elapsed().as_secs_f32() * 1e3
}

impl Drop for Scope {
    fn drop(&mut self) {
        let Shared {
            began, frame, open, ..
        } = &mut *self.shared.borrow_mut();
        if let (Some(began), Some((_, index))) = (
            *began,
            self.span.filter(|(number, _)| *number == frame.number),
        ) {
            let span = &mut frame.spans[index];
            span.ms = milliseconds_since(began) - span.start_ms;
            span.own_ms += span.ms;
            let Span { parent, ms, .. } = *span;
            if let Some(parent) = parent {
                frame.spans[parent].own_ms -= ms;
            }
            *open = parent;
        }
    }
}

impl Profiler {
    pub(crate) fn new() -> Self {
        #[cfg(feature = "tracy")]
        profiling::tracy_client::Client::start();
        Self(Rc::default())
    }

    /// Times the rest of the block under this name. Scopes nest.
    pub fn scope(&self, name: &'static str) -> Scope {
        let Shared {
            began, frame, open, ..
        } = &mut *self.0.borrow_mut();
        let span = began
            .filter(|_| frame.spans.len() < MAX_SPANS || PHASES.contains(&name))
            .map(|began| {
                let parent = open.replace(frame.spans.len());
                frame.spans.push(Span {
                    name,
                    parent,
                    start_ms: milliseconds_since(began),
                    ms: 0.0,
                    own_ms: 0.0,
                });
                (frame.number, frame.spans.len() - 1)
            });
        Scope {
            shared: self.0.clone(),
            span,
            #[cfg(feature = "tracy")]
            _zone: profiling::tracy_client::Client::running()
                .map(|client| client.span_alloc(Some(name), "", "", 0, 0)),
        }
    }

    /// Sets a number that is shown, and written with every frame, until it is set again.
    pub fn count(&self, name: &'static str, value: f64) {
        let counters = &mut self.0.borrow_mut().frame.counters;
        match counters.iter().position(|(known, _)| *known == name) {
            Some(index) => counters[index].1 = value,
            None if counters.len() < MAX_COUNTERS => counters.push((name, value)),
            None => {}
        }
    }

    /// Shows or hides the overlay, as F3 does.
    pub fn show(&self, shown: bool) {
        self.0.borrow_mut().is_shown = shown;
    }

    /// Frames a second of late, once there are any.
    pub(crate) fn fps(&self) -> Option<f32> {
        const FRAMES: usize = 30;
        let shared = self.0.borrow();
        let latest = shared.history.iter().rev().take(FRAMES);
        let count = latest.len() as f64;
        let milliseconds: f64 = latest.map(|frame| frame.ms).sum();
        (milliseconds > 0.0).then(|| (count * 1e3 / milliseconds) as f32)
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.0.borrow().is_shown
    }

    /// Ends the present frame, if there is one, and starts the next at that same instant.
    pub(crate) fn next_frame(&self) {
        let now = self.end_frame();
        self.0.borrow_mut().began = Some(now);
    }

    pub(crate) fn end_frame(&self) -> Instant {
        let Shared {
            began,
            frame,
            open,
            history,
            ..
        } = &mut *self.0.borrow_mut();
        let now = Instant::now();
        if let Some(began) = began.take() {
            profiling::finish_frame!();
            // Whole microseconds, so that the summary is of exactly what the CSV holds.
            frame.ms = ((now - began).as_secs_f64() * 1e6).round() / 1e3;
            let mut next = if history.len() == HISTORY {
                history.pop_front().unwrap_or_default()
            } else {
                Frame::default()
            };
            next.spans.clear();
            next.counters.clone_from(&frame.counters);
            let next = Frame {
                number: frame.number + 1,
                start_ms: frame.start_ms + frame.ms,
                spans: next.spans,
                counters: next.counters,
                ..Frame::default()
            };
            history.push_back(std::mem::replace(frame, next));
            *open = None;
        }
        now
    }

    pub(crate) fn count_tick(&self) {
        self.0.borrow_mut().frame.ticks += 1;
    }

    pub(crate) fn set_stats(&self, stats: FrameStats) {
        self.0.borrow_mut().frame.stats = stats;
    }

    /// Timestamp queries cost a little, so they run only while someone looks.
    pub(crate) fn time_gpu(&self, on: bool) {
        self.0.borrow_mut().times_gpu = on;
    }

    /// The present frame's number, if the GPU should time it.
    pub(crate) fn timed_frame(&self) -> Option<u64> {
        let shared = self.0.borrow();
        (shared.times_gpu && shared.began.is_some()).then_some(shared.frame.number)
    }

    pub(crate) fn set_gpu_time(&self, number: u64, milliseconds: f32) {
        let Shared { frame, history, .. } = &mut *self.0.borrow_mut();
        if let Some(frame) = history
            .iter_mut()
            .chain([frame])
            .rfind(|frame| frame.number == number)
        {
            frame.gpu_ms = Some(milliseconds);
        }
    }
}
