//! What the profiler keeps of one frame. A time that wasn't measured is NaN.

use super::{Name, PHASES};
use bytemuck::{Pod, Zeroable};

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

/// A time, if it was measured.
pub(crate) fn measured(ms: f32) -> Option<f32> {
    Some(ms).filter(|ms| !ms.is_nan())
}

/// One run of a scope.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub name: Name,
    /// An index into the frame's spans, or [`Self::NO_PARENT`].
    pub parent: u32,
    /// From the frame's start.
    pub start_ms: f32,
    pub ms: f32,
    // These three leave out the spans inside it.
    pub own_ms: f32,
    pub allocations: u32,
    pub allocated_bytes: u32,
}

impl Span {
    pub const NO_PARENT: u32 = u32::MAX;
}

/// A number that the game reports.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Counter {
    pub value: f64,
    pub name: Name,
    pub padding: u32,
}

/// One render pass.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GpuPass {
    pub name: Name,
    pub ms: f32,
    /// How many pixels its texture has.
    pub area: f32,
    /// How many it shades, with each counted as often as it is drawn on.
    pub pixels: f32,
    pub draw_calls: u32,
}

/// The draw calls of one pass that draw the same kind of thing, and were begun for the same reason.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Calls {
    /// An index into the frame's passes.
    pub pass: u32,
    pub what: Name,
    pub reason: Name,
    pub count: u32,
    pub pixels: f32,
}

/// The memory of the renderer's textures.
#[derive(Clone, Copy, Default, Pod, Zeroable, serde::Serialize)]
#[repr(C)]
pub(crate) struct TextureBytes {
    pub atlas: u64,
    /// Pictures that have a texture of their own.
    pub pictures: u64,
    /// What passes draw into, and the data of sprites, batches and tiles.
    pub working: u64,
}

/// What every frame has just one of.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub number: u64,
    /// From the first frame's start.
    pub start_ms: f64,
    /// From its start to the next one's.
    pub ms: f64,
    /// The first tick that it ran, or else the next that was due.
    pub tick: u64,
    pub bytes_uploaded: u64,
    pub texture_bytes: TextureBytes,
    pub ticks: u32,
    pub draw_calls: u32,
    pub sprites: u32,
    pub gpu_ms: f32,
    /// When it was presented, from its start.
    pub presented_ms: f32,
    /// From the oldest input that it is the first to show, until it was presented.
    pub input_ms: f32,
}

#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub head: Head,
    pub spans: Vec<Span>,
    pub counters: Vec<Counter>,
    pub passes: Vec<GpuPass>,
    pub calls: Vec<Calls>,
}

impl Frame {
    /// A span, then its parent, and so on outwards.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(index), |span| {
            self.spans.get(span.parent as usize)
        })
    }

    /// The time in each phase. Physics runs inside update, but isn't counted twice.
    pub fn phases(&self) -> [f32; PHASES.len()] {
        let mut times = [0.0; _];
        for (index, span) in self.spans.iter().enumerate() {
            if let Some(phase) = self.lineage(index).find_map(|span| span.name.phase()) {
                times[phase] += span.own_ms;
            }
        }
        times
    }

    pub fn pixels(&self) -> f32 {
        self.passes.iter().fold(0.0, |sum, pass| sum + pass.pixels)
    }

    /// Makes this the blank frame that comes after `previous`, keeping its memory.
    pub(super) fn follow(&mut self, previous: &Self) {
        self.head = Head {
            number: previous.head.number + 1,
            start_ms: previous.head.start_ms + previous.head.ms,
            ..Head::default()
        };
        self.spans.clear();
        self.counters.clone_from(&previous.counters);
        self.passes.clear();
        self.calls.clear();
    }
}
