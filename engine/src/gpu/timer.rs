//! Times frames on the GPU with timestamp queries, without ever waiting for one.

use super::device::Device;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use wgpu::BufferUsages as Usage;

/// Frames that can be in flight. A frame that finds no free slot goes untimed.
const SLOTS: usize = 8;
/// A frame has a timestamp at its start and one at its end.
const START_QUERY: u32 = 0;
const END_QUERY: u32 = 1;
const QUERIES: u32 = 2;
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
            stage: Stage::Free,
            is_ready: Arc::default(),
        }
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
    pub fn begin(&mut self, encoder: &mut wgpu::CommandEncoder, frame: Option<u64>) {
        self.resolve_finished(encoder);
        self.current = None;
        if let Some(frame) = frame
            && let Some(index) = self.slots.iter().position(|slot| slot.stage == Stage::Free)
        {
            self.current = Some(index);
            let slot = &mut self.slots[index];
            slot.frame = frame;
            slot.stage = Stage::Drawing;
            let is_ready = slot.is_ready.clone();
            encoder.on_submitted_work_done(move || is_ready.store(true, Ordering::Release));
        }
    }

    /// What a pass writes, if it is the first or last of a frame that is timed.
    pub fn writes(
        &self,
        pass: usize,
        pass_count: usize,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let slot = &self.slots[self.current?];
        let is_first = pass == 0;
        let is_last = pass + 1 == pass_count;
        if !is_first && !is_last {
            return None;
        }
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &slot.queries,
            beginning_of_pass_write_index: is_first.then_some(START_QUERY),
            end_of_pass_write_index: is_last.then_some(END_QUERY),
        })
    }

    /// Has the timestamps of the frames that the GPU has finished read back.
    pub fn resolve_finished(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for slot in &mut self.slots {
            if slot.stage == Stage::Drawing && slot.is_ready.swap(false, Ordering::Acquire) {
                encoder.resolve_query_set(&slot.queries, 0..QUERIES, &self.resolved, 0);
                encoder.copy_buffer_to_buffer(&self.resolved, 0, &slot.readback, 0, BYTES);
                let is_ready = slot.is_ready.clone();
                let mapped =
                    move |result: Result<(), _>| is_ready.store(result.is_ok(), Ordering::Release);
                encoder.map_buffer_on_submit(&slot.readback, wgpu::MapMode::Read, .., mapped);
                slot.stage = Stage::Resolving;
            }
        }
    }

    /// Tells `timed` of each frame that was read back, with its milliseconds.
    pub fn collect(&mut self, mut timed: impl FnMut(u64, f32)) {
        for slot in &mut self.slots {
            if slot.stage != Stage::Resolving || !slot.is_ready.swap(false, Ordering::Acquire) {
                continue;
            }
            if let Ok(bytes) = slot.readback.get_mapped_range(..) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
                // A timestamp that wasn't taken is 0.
                if start > 0 && end >= start {
                    let milliseconds = (end - start) as f64 * self.milliseconds_per_tick;
                    timed(slot.frame, milliseconds as f32);
                }
            }
            slot.readback.unmap();
            slot.stage = Stage::Free;
        }
    }
}
