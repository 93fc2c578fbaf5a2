//! What the profiler keeps of one frame.

use super::PHASES;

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
    /// Their memory.
    pub texture_bytes: u64,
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

/// A number that the game reports.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub name: &'static str,
    pub value: f64,
}

/// The time that a scope spent of its own, over all its runs in a frame.
#[derive(Default)]
pub(crate) struct ScopeTime {
    pub name: &'static str,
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
    pub counters: Vec<Counter>,
}

impl Frame {
    /// A span, then its parent, and so on outwards.
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(index), |span| self.spans.get(span.parent?))
    }

    /// Where in [`PHASES`] the innermost phase is that a span is part of.
    fn phase_of(&self, index: usize) -> Option<usize> {
        self.lineage(index)
            .find_map(|span| PHASES.iter().position(|phase| *phase == span.name))
    }

    /// The time in each phase. Physics runs inside update, but isn't counted twice.
    pub(crate) fn phases(&self) -> [f32; PHASES.len()] {
        let mut times = [0.0; _];
        for (index, span) in self.spans.iter().enumerate() {
            if let Some(phase) = self.phase_of(index) {
                times[phase] += span.own_ms;
            }
        }
        times
    }

    /// The scope that spent the most time of its own.
    pub(crate) fn slowest_scope(&self) -> ScopeTime {
        let in_scopes: f32 = self.spans.iter().map(|span| span.own_ms).sum();
        let mut totals = vec![ScopeTime {
            name: "(outside any scope)",
            own_ms: self.ms as f32 - in_scopes,
        }];
        for span in &self.spans {
            match totals.iter_mut().find(|total| total.name == span.name) {
                Some(total) => total.own_ms += span.own_ms,
                None => totals.push(ScopeTime {
                    name: span.name,
                    own_ms: span.own_ms,
                }),
            }
        }
        totals
            .into_iter()
            .max_by(|a, b| a.own_ms.total_cmp(&b.own_ms))
            .unwrap_or_default()
    }

    /// Makes this the blank frame that comes after `previous`, keeping its memory.
    pub(super) fn follow(&mut self, previous: &Self) {
        self.number = previous.number + 1;
        self.start_ms = previous.start_ms + previous.ms;
        self.ms = 0.0;
        self.gpu_ms = None;
        self.ticks = 0;
        self.stats = FrameStats::default();
        self.spans.clear();
        self.counters.clone_from(&previous.counters);
    }
}
