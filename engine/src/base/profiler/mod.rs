//! The frame profiler: always collecting, shown with F3, and written by `--profile`.

#[cfg(feature = "allocations")]
mod allocations;
mod collector;
mod frame;
mod log;
mod names;

pub use frame::FrameStats;
pub(crate) use frame::{Calls, Counter, Frame, GpuPass, Head, Span, TextureBytes, measured};
pub(crate) use names::{Kind, Name, Names};

use collector::{Collector, SETTLED_AFTER, SpanId, milliseconds_since};
use std::{
    cell::{Ref, RefCell},
    collections::VecDeque,
    io,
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
/// A part of `submit`.
pub(crate) const UPLOAD: &str = "upload of pictures";

/// Frames that are kept for the overlay.
pub(crate) const HISTORY: usize = 240;
const MAX_COUNTERS: usize = 64;
/// Timestamp queries cost a little, so while no one looks, only one frame in this many has them.
const TIMED_EVERY: u64 = 16;

/// The value at this percentile of sorted values, by nearest rank.
pub(crate) fn percentile<T: Copy + Default>(sorted: &[T], percent: usize) -> T {
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted
        .get(rank.saturating_sub(1))
        .copied()
        .unwrap_or_default()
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
    shared: Rc<RefCell<Collector>>,
}

/// Ends its scope when it is dropped.
#[must_use = "bind it, as in `let _scope = ...`, or it ends at once"]
pub struct Scope {
    shared: Rc<RefCell<Collector>>,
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
        #[cfg(feature = "allocations")]
        allocations::start_counting();
        Self {
            shared: Rc::default(),
        }
    }

    /// Another handle to the same profiler.
    pub(crate) fn share(&self) -> Self {
        Self {
            shared: self.shared.clone(),
        }
    }

    /// Times the rest of the block under this name. Scopes nest.
    pub fn scope(&self, name: &'static str) -> Scope {
        self.event(Kind::Scope, name)
    }

    /// The same for something that happens, such as a load.
    pub(crate) fn event(&self, kind: Kind, text: &str) -> Scope {
        Scope {
            shared: self.shared.clone(),
            span: self.shared.borrow_mut().begin_span(kind, text),
            #[cfg(feature = "tracy")]
            _zone: profiling::tracy_client::Client::running()
                .map(|client| client.span_alloc(Some(text), "", "", 0, 0)),
        }
    }

    /// Sets a number that is shown, and written with every frame, until it is set again.
    pub fn count(&self, name: &'static str, value: f64) {
        let shared = &mut *self.shared.borrow_mut();
        let name = shared.label(name);
        let counters = &mut shared.frame.counters;
        if let Some(counter) = counters.iter_mut().find(|counter| counter.name == name) {
            counter.value = value;
        } else if counters.len() < MAX_COUNTERS {
            counters.push(Counter {
                name,
                value,
                padding: 0,
            });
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

    pub(crate) fn names(&self) -> Ref<'_, Names> {
        Ref::map(self.shared.borrow(), |shared| &shared.names)
    }

    /// The frame that has just become old enough to have its GPU time.
    pub(crate) fn settled(&self) -> Option<Ref<'_, Frame>> {
        Ref::filter_map(self.history(), |history| {
            history.iter().nth_back(SETTLED_AFTER)
        })
        .ok()
    }

    /// The frames of the last ten seconds, as [`Frame::write`] has them.
    pub(crate) fn last_seconds(&self) -> io::Result<Vec<u8>> {
        let shared = self.shared.borrow();
        let mut bytes = shared.recent.until(shared.frame.head.start_ms)?;
        let unsettled = shared.history.len().saturating_sub(SETTLED_AFTER);
        for frame in shared.history.range(unsettled..) {
            frame.write(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// Frames a second of late, once there are any.
    pub(crate) fn fps(&self) -> Option<f32> {
        const FRAMES: usize = 30;
        let history = self.history();
        let latest = history.iter().rev().take(FRAMES);
        let count = latest.len() as f64;
        let milliseconds: f64 = latest.map(|frame| frame.head.ms).sum();
        (milliseconds > 0.0).then(|| (count * 1e3 / milliseconds) as f32)
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.shared.borrow().is_shown
    }

    /// Ends the present frame, if there is one, and starts the next at that same instant.
    pub(crate) fn next_frame(&self, tick: u64) {
        let now = self.end_frame();
        self.shared.borrow_mut().begin_frame(now, tick);
    }

    pub(crate) fn end_frame(&self) -> Instant {
        let now = Instant::now();
        self.shared.borrow_mut().end_frame(now);
        now
    }

    /// A device has sent the game something.
    pub(crate) fn note_input(&self) {
        let waiting = &mut self.shared.borrow_mut().input_waiting;
        waiting.get_or_insert_with(Instant::now);
    }

    pub(crate) fn note_tick(&self) {
        let shared = &mut *self.shared.borrow_mut();
        shared.frame.head.ticks += u32::from(shared.began.is_some());
        shared.input_taken = shared.input_taken.or(shared.input_waiting.take());
    }

    pub(crate) fn note_present(&self) {
        let shared = &mut *self.shared.borrow_mut();
        let head = &mut shared.frame.head;
        head.presented_ms = shared.began.map_or(f32::NAN, milliseconds_since);
        if let Some(came) = shared.input_taken.take() {
            head.input_ms = milliseconds_since(came);
        }
    }

    /// Lets the renderer add to the present frame, if there is one.
    pub(crate) fn describe(&self, add: impl FnOnce(&mut Frame, &mut Names)) {
        let shared = &mut *self.shared.borrow_mut();
        if shared.began.is_some() {
            add(&mut shared.frame, &mut shared.names);
        }
    }

    pub(crate) fn is_collecting(&self) -> bool {
        self.shared.borrow().began.is_some()
    }

    pub(crate) fn set_captured(&self) {
        self.shared.borrow_mut().is_captured = true;
    }

    /// Whether the overlay or `--profile` looks at every frame, which is then worth a closer measure.
    pub(crate) fn is_watched(&self) -> bool {
        let shared = self.shared.borrow();
        shared.is_captured || shared.is_shown
    }

    /// The present frame's number, if the GPU should time it.
    pub(crate) fn timed_frame(&self) -> Option<u64> {
        let shared = self.shared.borrow();
        let number = shared.frame.head.number;
        let is_due = self.is_watched() || number.is_multiple_of(TIMED_EVERY);
        (is_due && shared.began.is_some()).then_some(number)
    }

    /// The GPU's time for an earlier frame, and for each of its passes.
    pub(crate) fn set_gpu_times(&self, number: u64, whole_ms: f32, pass_ms: &[f32]) {
        let shared = &mut *self.shared.borrow_mut();
        let mut frames = shared.history.iter_mut().chain([&mut shared.frame]);
        if let Some(frame) = frames.rfind(|frame| frame.head.number == number) {
            frame.head.gpu_ms = whole_ms;
            for (pass, &ms) in frame.passes.iter_mut().zip(pass_ms) {
                pass.ms = ms;
            }
        }
    }
}
