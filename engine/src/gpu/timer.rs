//! Times frames on the GPU with timestamp queries, without ever waiting for one.

use super::device::Device;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use wgpu::BufferUsages as Usage;

/// Frames that can be in flight. A frame that finds no free slot goes untimed.
const SLOTS: usize = 8;
const BYTES: u64 = 16;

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

pub(crate) struct GpuTimer {
    resolved: wgpu::Buffer,
    slots: [Slot; SLOTS],
    /// The slot of the frame that is being encoded, if that is timed.
    current: Option<usize>,
    milliseconds_a_tick: f64,
}

impl GpuTimer {
    /// None where the adapter has no timestamps.
    pub fn new(device: &Device) -> Option<Self> {
        let queries = wgpu::QuerySetDescriptor {
            label: Some("frame times"),
            ty: wgpu::QueryType::Timestamp,
            count: 2,
        };
        device
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
            .then(|| Self {
                resolved: device.buffer(BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
                slots: std::array::from_fn(|_| Slot {
                    queries: device.device.create_query_set(&queries),
                    readback: device.buffer(BYTES, Usage::MAP_READ | Usage::COPY_DST),
                    frame: 0,
                    stage: Stage::Free,
                    is_ready: Arc::default(),
                }),
                current: None,
                milliseconds_a_tick: f64::from(device.queue.get_timestamp_period()) / 1e6,
            })
    }

    /// Starts a frame, which is timed if it has a number.
    pub fn begin(&mut self, encoder: &mut wgpu::CommandEncoder, frame: Option<u64>) {
        self.resolve_finished(encoder);
        self.current = frame.and(self.slots.iter().position(|slot| slot.stage == Stage::Free));
        if let (Some(index), Some(frame)) = (self.current, frame) {
            let slot = &mut self.slots[index];
            slot.frame = frame;
            slot.stage = Stage::Drawing;
            let is_ready = slot.is_ready.clone();
            encoder.on_submitted_work_done(move || is_ready.store(true, Ordering::Release));
        }
    }

    /// What a pass writes, if it is the first or last of a frame that is timed.
    pub fn writes(&self, first: bool, last: bool) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let slot = &self.slots[self.current?];
        (first || last).then_some(wgpu::RenderPassTimestampWrites {
            query_set: &slot.queries,
            beginning_of_pass_write_index: first.then_some(0),
            end_of_pass_write_index: last.then_some(1),
        })
    }

    /// Has the timestamps of the frames that the GPU has finished read back.
    pub fn resolve_finished(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for slot in &mut self.slots {
            if slot.stage == Stage::Drawing && slot.is_ready.swap(false, Ordering::Acquire) {
                encoder.resolve_query_set(&slot.queries, 0..2, &self.resolved, 0);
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
                    timed(
                        slot.frame,
                        ((end - start) as f64 * self.milliseconds_a_tick) as f32,
                    );
                }
            }
            slot.readback.unmap();
            slot.stage = Stage::Free;
        }
    }
}
