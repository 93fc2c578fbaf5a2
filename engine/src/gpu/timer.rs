//! Times frames on the GPU with timestamp queries, without ever waiting for one.

use super::device::Device;
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use wgpu::BufferUsages as Usage;

/// Frames that can be in flight. A frame that finds no free slot goes untimed.
const SLOTS: usize = 6;
const BYTES: u64 = 16;

struct Slot {
    readback: wgpu::Buffer,
    frame: Option<u64>,
    is_mapped: Arc<AtomicBool>,
}

pub(crate) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    slots: [Slot; SLOTS],
    milliseconds_a_tick: f64,
}

impl GpuTimer {
    /// None where the adapter has no timestamps.
    pub fn new(device: &Device) -> Option<Self> {
        device.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: device.buffer(BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            slots: std::array::from_fn(|_| Slot {
                readback: device.buffer(BYTES, Usage::MAP_READ | Usage::COPY_DST),
                frame: None,
                is_mapped: Arc::default(),
            }),
            milliseconds_a_tick: f64::from(device.queue.get_timestamp_period()) / 1e6,
        })
    }

    /// What a pass writes, if it is the frame's first or last.
    pub fn writes(&self, first: bool, last: bool) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (first || last).then_some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: first.then_some(0),
            end_of_pass_write_index: last.then_some(1),
        })
    }

    /// Has this frame's timestamps read back once it is done.
    pub fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder, frame: u64) {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.frame.is_none()) {
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &slot.readback, 0, BYTES);
            let is_mapped = slot.is_mapped.clone();
            let done = move |result: Result<(), _>| is_mapped.store(result.is_ok(), Ordering::Release);
            encoder.map_buffer_on_submit(&slot.readback, wgpu::MapMode::Read, .., done);
            slot.frame = Some(frame);
        }
    }

    /// Tells `timed` of each frame that has finished, with its milliseconds.
    pub fn collect(&mut self, mut timed: impl FnMut(u64, f32)) {
        for slot in self.slots.iter_mut().filter(|slot| slot.is_mapped.swap(false, Ordering::Acquire)) {
            if let (Some(frame), Ok(bytes)) = (slot.frame.take(), slot.readback.get_mapped_range(..)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
                if let Some(ticks) = end.checked_sub(start) {
                    timed(frame, (ticks as f64 * self.milliseconds_a_tick) as f32);
                }
            }
            slot.readback.unmap();
        }
    }
}
