//! The frame profiler: always collecting, shown with F3, and written by `--profile`.

mod frame;

pub use frame::FrameStats;
pub(crate) use frame::{Counter, Frame, Span};

use std::{
    cell::{Ref, RefCell},
    collections::VecDeque,
    rc::Rc,
};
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

/// The value at this percentile of sorted values, by nearest rank.
pub(crate) fn percentile(sorted: &[f64], percent: usize) -> f64 {
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

fn milliseconds_since(start: Instant) -> f32 {
    start.elapsed().as_secs_f32() * 1e3
}

#[derive(Clone, Copy)]
struct SpanId {
    frame: u64,
    index: usize,
}

/// What a profiler shares with its scopes.
#[derive(Default)]
struct Shared {
    /// When the present frame began. Between frames, nothing is collected.
    began: Option<Instant>,
    frame: Frame,
    /// The innermost span that has yet to end.
    open: Option<usize>,
    history: VecDeque<Frame>,
    times_gpu: bool,
    is_shown: bool,
}

impl Shared {
    fn begin_span(&mut self, name: &'static str) -> Option<SpanId> {
        let began = self.began?;
        let index = self.frame.spans.len();
        if index >= MAX_SPANS && !PHASES.contains(&name) {
            return None;
        }
        self.frame.spans.push(Span {
            name,
            parent: self.open,
            start_ms: milliseconds_since(began),
            ms: 0.0,
            own_ms: 0.0,
        });
        self.open = Some(index);
        Some(SpanId {
            frame: self.frame.number,
            index,
        })
    }

    /// A scope that outlives its frame is ignored.
    fn end_span(&mut self, id: SpanId) {
        let Some(began) = self.began else {
            return;
        };
        if id.frame != self.frame.number {
            return;
        }
        let span = &mut self.frame.spans[id.index];
        span.ms = milliseconds_since(began) - span.start_ms;
        span.own_ms += span.ms;
        let Span { parent, ms, .. } = *span;
        if let Some(parent) = parent {
            self.frame.spans[parent].own_ms -= ms;
        }
        self.open = parent;
    }

    fn end_frame(&mut self, now: Instant) {
        let Some(began) = self.began.take() else {
            return;
        };
        profiling::finish_frame!();
        // Whole microseconds, so that the summary is of exactly what the CSV holds.
        let microseconds = ((now - began).as_secs_f64() * 1e6).round();
        self.frame.ms = microseconds / 1e3;
        let mut next = if self.history.len() == HISTORY {
            self.history.pop_front().unwrap_or_default()
        } else {
            Frame::default()
        };
        next.follow(&self.frame);
        self.history.push_back(std::mem::take(&mut self.frame));
        self.frame = next;
        self.open = None;
    }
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
pub struct Profiler {
    shared: Rc<RefCell<Shared>>,
}

/// Ends its scope when it is dropped.
#[must_use = "bind it, as in `let _scope = ...`, or it ends at once"]
pub struct Scope {
    shared: Rc<RefCell<Shared>>,
    /// None where nothing is collected.
    span: Option<SpanId>,
    #[cfg(feature = "tracy")]
    _zone: Option<profiling::tracy_client::Span>,
}

impl Drop for Scope {
    fn drop(&mut self) {
        if let Some(span) = self.span {
            self.shared.borrow_mut().end_span(span);
        }
    }
}

impl Profiler {
    pub(crate) fn new() -> Self {
        #[cfg(feature = "tracy")]
        profiling::tracy_client::Client::start();
        Self {
            shared: Rc::default(),
        }
    }

    /// Times the rest of the block under this name. Scopes nest.
    pub fn scope(&self, name: &'static str) -> Scope {
        Scope {
            shared: self.shared.clone(),
            span: self.shared.borrow_mut().begin_span(name),
            #[cfg(feature = "tracy")]
            _zone: profiling::tracy_client::Client::running()
                .map(|client| client.span_alloc(Some(name), "", "", 0, 0)),
        }
    }

    /// Sets a number that is shown, and written with every frame, until it is set again.
    pub fn count(&self, name: &'static str, value: f64) {
        let counters = &mut self.shared.borrow_mut().frame.counters;
        if let Some(counter) = counters.iter_mut().find(|counter| counter.name == name) {
            counter.value = value;
        } else if counters.len() < MAX_COUNTERS {
            counters.push(Counter { name, value });
        }
    }

    /// Shows or hides the overlay, as F3 does.
    pub fn show(&self, shown: bool) {
        self.shared.borrow_mut().is_shown = shown;
    }

    /// The latest frames that have ended, oldest first.
    pub(crate) fn history(&self) -> Ref<'_, VecDeque<Frame>> {
        Ref::map(self.shared.borrow(), |shared| &shared.history)
    }

    /// The present frame's number.
    pub(crate) fn frame_number(&self) -> u64 {
        self.shared.borrow().frame.number
    }

    /// Frames a second of late, once there are any.
    pub(crate) fn fps(&self) -> Option<f32> {
        const FRAMES: usize = 30;
        let history = self.history();
        let latest = history.iter().rev().take(FRAMES);
        let count = latest.len() as f64;
        let milliseconds: f64 = latest.map(|frame| frame.ms).sum();
        (milliseconds > 0.0).then(|| (count * 1e3 / milliseconds) as f32)
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.shared.borrow().is_shown
    }

    /// Ends the present frame, if there is one, and starts the next at that same instant.
    pub(crate) fn next_frame(&self) {
        let now = self.end_frame();
        self.shared.borrow_mut().began = Some(now);
    }

    pub(crate) fn end_frame(&self) -> Instant {
        let now = Instant::now();
        self.shared.borrow_mut().end_frame(now);
        now
    }

    pub(crate) fn count_tick(&self) {
        self.shared.borrow_mut().frame.ticks += 1;
    }

    pub(crate) fn set_stats(&self, stats: FrameStats) {
        self.shared.borrow_mut().frame.stats = stats;
    }

    /// Timestamp queries cost a little, so they run only while someone looks.
    pub(crate) fn time_gpu(&self, on: bool) {
        self.shared.borrow_mut().times_gpu = on;
    }

    /// The present frame's number, if the GPU should time it.
    pub(crate) fn timed_frame(&self) -> Option<u64> {
        let shared = self.shared.borrow();
        (shared.times_gpu && shared.began.is_some()).then_some(shared.frame.number)
    }

    pub(crate) fn set_gpu_time(&self, number: u64, milliseconds: f32) {
        let shared = &mut *self.shared.borrow_mut();
        let mut frames = shared.history.iter_mut().chain([&mut shared.frame]);
        if let Some(frame) = frames.rfind(|frame| frame.number == number) {
            frame.gpu_ms = Some(milliseconds);
        }
    }
}
