//! Builds frames out of the starts and ends of scopes.

use super::{Frame, HISTORY, Kind, Name, Names, Span, log::Recent};
use std::collections::VecDeque;
use web_time::Instant;

/// Scopes past this many in one frame count as their parent's time.
const MAX_SPANS: usize = 4096;
/// A frame is settled once this many more have ended, since by then its GPU time has arrived.
pub(super) const SETTLED_AFTER: usize = 12;

pub(super) fn milliseconds_since(start: Instant) -> f32 {
    start.elapsed().as_secs_f32() * 1e3
}

#[derive(Clone, Copy)]
pub(super) struct SpanId {
    frame: u64,
    index: usize,
}

/// What a profiler shares with its scopes.
#[derive(Default)]
pub(super) struct Collector {
    /// When the present frame began. Between frames, nothing is collected.
    pub began: Option<Instant>,
    pub frame: Frame,
    /// The innermost span that has yet to end.
    open: Option<usize>,
    pub names: Names,
    pub history: VecDeque<Frame>,
    pub recent: Recent,
    /// When the oldest input came that no tick has taken.
    pub input_waiting: Option<Instant>,
    /// The same for what a tick has taken, and no frame has shown.
    pub input_taken: Option<Instant>,
    pub is_captured: bool,
    pub is_shown: bool,
}

impl Collector {
    /// Puts the allocations since the last call down to the innermost open span.
    fn charge_allocations(&mut self) {
        #[cfg(feature = "allocations")]
        {
            let (count, bytes) = super::allocations::take();
            if let Some(open) = self.open {
                let span = &mut self.frame.spans[open];
                span.allocations = span.allocations.saturating_add(count);
                span.allocated_bytes = span.allocated_bytes.saturating_add(bytes);
            }
        }
    }

    pub fn begin_span(&mut self, kind: Kind, text: &str) -> Option<SpanId> {
        let began = self.began?;
        self.charge_allocations();
        let name = self.names.of(kind, text);
        let index = self.frame.spans.len();
        if index >= MAX_SPANS && name.phase().is_none() {
            return None;
        }
        self.frame.spans.push(Span {
            name,
            parent: self.open.map_or(Span::NO_PARENT, |open| open as u32),
            start_ms: milliseconds_since(began),
            ms: 0.0,
            own_ms: 0.0,
            allocations: 0,
            allocated_bytes: 0,
        });
        // What the name and the span have just taken is none of the game's.
        #[cfg(feature = "allocations")]
        super::allocations::take();
        self.open = Some(index);
        Some(SpanId {
            frame: self.frame.head.number,
            index,
        })
    }

    /// A scope that outlives its frame is ignored.
    pub fn end_span(&mut self, id: SpanId) {
        let Some(began) = self.began else {
            return;
        };
        if id.frame != self.frame.head.number {
            return;
        }
        self.charge_allocations();
        let span = &mut self.frame.spans[id.index];
        span.ms = milliseconds_since(began) - span.start_ms;
        span.own_ms += span.ms;
        let Span { parent, ms, .. } = *span;
        self.open = (parent != Span::NO_PARENT).then_some(parent as usize);
        if let Some(parent) = self.open {
            self.frame.spans[parent].own_ms -= ms;
        }
    }

    pub fn begin_frame(&mut self, now: Instant, tick: u64) {
        self.began = Some(now);
        let head = &mut self.frame.head;
        head.tick = tick;
        head.gpu_ms = f32::NAN;
        head.presented_ms = f32::NAN;
        head.input_ms = f32::NAN;
    }

    pub fn end_frame(&mut self, now: Instant) {
        let Some(began) = self.began.take() else {
            return;
        };
        profiling::finish_frame!();
        // Whole microseconds, so that the summary is of exactly what the CSV holds.
        let microseconds = ((now - began).as_secs_f64() * 1e6).round();
        self.frame.head.ms = microseconds / 1e3;
        let mut next = if self.history.len() == HISTORY {
            self.history.pop_front().unwrap_or_default()
        } else {
            Frame::default()
        };
        next.follow(&self.frame);
        self.history
            .push_back(std::mem::replace(&mut self.frame, next));
        self.open = None;
        if let Some(settled) = self.history.iter().nth_back(SETTLED_AFTER) {
            self.recent.add(settled);
        }
    }

    pub fn label(&mut self, text: &str) -> Name {
        self.names.of(Kind::Label, text)
    }
}
