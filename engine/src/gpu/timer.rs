//! Times frames and their passes on the GPU with timestamp queries, without ever waiting for one.

use super::device::Device;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use wgpu::BufferUsages as Usage;

/// Frames that can be in flight. A frame that finds no free slot goes untimed.
const SLOTS: usize = 8;
/// Each has a timestamp at its start and one at its end. Passes past these are timed with the last.
const MAX_PASSES: usize = 128;
const QUERIES: u32 = 2 * MAX_PASSES as u32;
const BYTES: u64 = QUERIES as u64 * size_of::<u64>() as u64;
const NANOSECONDS_PER_MS: f64 = 1e6;

/// A frame's timestamps are resolved only once the GPU has finished it. Metal gives stale ones to
/// a resolve that is submitted sooner.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Free,
    Drawing,
    Resolving,
}

struct Slot {
    queries: wgpu::QuerySet,
    readback: wgpu::Buffer,
    frame: u64,
    passes: usize,
    stage: Stage,
    /// Set by wgpu when the stage has ended.
    is_ready: Arc<AtomicBool>,
}

impl Slot {
    fn new(device: &Device) -> Self {
        let queries = wgpu::QuerySetDescriptor {
            label: Some("frame times"),
            ty: wgpu::QueryType::Timestamp,
            count: QUERIES,
        };
        Self {
            queries: device.device.create_query_set(&queries),
            readback: device.buffer(
                "frame times readback",
                BYTES,
                Usage::MAP_READ | Usage::COPY_DST,
            ),
            frame: 0,
            passes: 0,
            stage: Stage::Free,
            is_ready: Arc::default(),
        }
    }

    fn queries_used(&self) -> usize {
        2 * self.passes.min(MAX_PASSES)
    }
}

pub(crate) struct GpuTimer {
    resolved: wgpu::Buffer,
    slots: [Slot; SLOTS],
    /// The slot of the frame that is being encoded, if that is timed.
    current: Option<usize>,
    milliseconds_per_tick: f64,
}

impl GpuTimer {
    /// None where the adapter has no timestamps.
    pub fn new(device: &Device) -> Option<Self> {
        if !device
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
        {
            return None;
        }
        let nanoseconds_per_tick = f64::from(device.queue.get_timestamp_period());
        Some(Self {
            resolved: device.buffer(
                "resolved frame times",
                BYTES,
                Usage::QUERY_RESOLVE | Usage::COPY_SRC,
            ),
            slots: std::array::from_fn(|_| Slot::new(device)),
            current: None,
            milliseconds_per_tick: nanoseconds_per_tick / NANOSECONDS_PER_MS,
        })
    }

    /// Starts a frame, which is timed if it has a number.
    pub fn begin(&mut self, encoder: &mut wgpu::CommandEncoder, frame: Option<u64>, passes: usize) {
        self.resolve_finished(encoder);
        self.current = None;
        if let Some(frame) = frame
            && passes > 0
            && let Some(index) = self.slots.iter().position(|slot| slot.stage == Stage::Free)
        {
            self.current = Some(index);
            let slot = &mut self.slots[index];
            slot.frame = frame;
            slot.passes = passes;
            slot.stage = Stage::Drawing;
            let is_ready = slot.is_ready.clone();
            encoder.on_submitted_work_done(move || is_ready.store(true, Ordering::Release));
        }
    }

    /// What a pass writes, if its frame is timed.
    pub fn writes(&self, pass: usize) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let slot = &self.slots[self.current?];
        let first_query = 2 * pass.min(MAX_PASSES - 1) as u32;
        let has_start = pass < MAX_PASSES;
        let has_end = pass < MAX_PASSES - 1 || pass + 1 == slot.passes;
        (has_start || has_end).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &slot.queries,
            beginning_of_pass_write_index: has_start.then_some(first_query),
            end_of_pass_write_index: has_end.then_some(first_query + 1),
        })
    }

    /// Has the timestamps of the frames that the GPU has finished read back.
    pub fn resolve_finished(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for slot in &mut self.slots {
            if slot.stage == Stage::Drawing && slot.is_ready.swap(false, Ordering::Acquire) {
                let used = 0..slot.queries_used() as u32;
                encoder.resolve_query_set(&slot.queries, used, &self.resolved, 0);
                encoder.copy_buffer_to_buffer(&self.resolved, 0, &slot.readback, 0, BYTES);
                let is_ready = slot.is_ready.clone();
                let mapped =
                    move |result: Result<(), _>| is_ready.store(result.is_ok(), Ordering::Release);
                encoder.map_buffer_on_submit(&slot.readback, wgpu::MapMode::Read, .., mapped);
                slot.stage = Stage::Resolving;
            }
        }
    }

    /// Tells `timed` of each frame that was read back, with its milliseconds and those of its passes.
    pub fn collect(&mut self, mut timed: impl FnMut(u64, f32, &[f32])) {
        let milliseconds = |from: u64, to: u64| {
            (to.saturating_sub(from) as f64 * self.milliseconds_per_tick) as f32
        };
        for slot in &mut self.slots {
            if slot.stage != Stage::Resolving || !slot.is_ready.swap(false, Ordering::Acquire) {
                continue;
            }
            if let Ok(bytes) = slot.readback.get_mapped_range(..) {
                let stamps: [[u64; 2]; MAX_PASSES] = bytemuck::pod_read_unaligned(&bytes);
                let stamps = &stamps[..slot.queries_used() / 2];
                let [first_start, _] = stamps[0];
                let mut latest_end = first_start;
                let mut passes = [0.0; MAX_PASSES];
                for (ms, &[start, end]) in passes.iter_mut().zip(stamps) {
                    // A GPU starts on a pass before the one before it is through.
                    *ms = milliseconds(start.max(latest_end), end);
                    latest_end = latest_end.max(end);
                }
                // A timestamp that wasn't taken is 0.
                if first_start > 0 && latest_end > first_start {
                    let whole = milliseconds(first_start, latest_end);
                    timed(slot.frame, whole, &passes[..stamps.len()]);
                }
            }
            slot.readback.unmap();
            slot.stage = Stage::Free;
        }
    }
}
