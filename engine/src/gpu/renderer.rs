//! The steps of a frame: sort, plan, upload, encode and submit.

use super::{
    Device, Output,
    atlas::AtlasTextures,
    caches::Caches,
    encode::PassEncoder,
    pipelines::Pipelines,
    plan::{Plan, Planner},
    timer::GpuTimer,
};
use crate::{
    base::profiler::{FrameStats, Profiler},
    draw::Resources,
    draw::canvas::{
        list::{DrawList, Instance},
        sort::DepthSorter,
    },
};
use glam::Vec2;
use wgpu::{BufferUsages, util::StagingBelt};

/// Staging memory comes in chunks of this size, which every frame reuses however it grows.
const STAGING_CHUNK: usize = 1 << 20;
const FIRST_UNIFORM_BYTES: u64 = 8 << 10;
const FIRST_INSTANCE_BYTES: u64 = 64 << 10;
/// The atlas's pages and its table.
const ATLAS_TEXTURES: usize = 2;

pub(crate) struct Renderer {
    pub device: Device,
    pipelines: Pipelines,
    atlas: AtlasTextures,
    caches: Caches,
    plan: Plan,
    sorter: DepthSorter,
    belt: StagingBelt,
    instances: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    binding: wgpu::BindGroup,
    timer: Option<GpuTimer>,
}

fn instance_buffer(device: &Device, bytes: u64) -> wgpu::Buffer {
    device.buffer(
        "instances",
        bytes,
        BufferUsages::VERTEX | BufferUsages::COPY_DST,
    )
}

fn uniform_buffer(device: &Device, bytes: u64) -> wgpu::Buffer {
    device.buffer(
        "uniforms",
        bytes,
        BufferUsages::UNIFORM | BufferUsages::COPY_DST,
    )
}

/// Writes bytes into a buffer from `offset` on, a staging chunk at a time.
fn write_staged(
    belt: &mut StagingBelt,
    encoder: &mut wgpu::CommandEncoder,
    buffer: &wgpu::Buffer,
    mut offset: u64,
    bytes: &[u8],
) {
    for part in bytes.chunks(STAGING_CHUNK) {
        if let Some(size) = wgpu::BufferSize::new(part.len() as u64) {
            let mut staging = belt.write_buffer(encoder, buffer, offset, size);
            staging.copy_from_slice(part);
        }
        offset += part.len() as u64;
    }
}

impl Renderer {
    pub fn new(device: Device, resources: &Resources) -> Self {
        let pipelines = Pipelines::new(&device.device);
        let atlas = AtlasTextures::new(&device, &resources.atlas);
        let uniforms = uniform_buffer(&device, FIRST_UNIFORM_BYTES);
        Self {
            binding: pipelines.bind_frame(&uniforms, &atlas.pages, &atlas.table),
            belt: StagingBelt::new(device.device.clone(), STAGING_CHUNK as u64),
            instances: instance_buffer(&device, FIRST_INSTANCE_BYTES),
            timer: GpuTimer::new(&device),
            caches: Caches::default(),
            plan: Plan::default(),
            sorter: DepthSorter::default(),
            uniforms,
            pipelines,
            atlas,
            device,
        }
    }

    /// Draws a frame, unless the device is lost.
    pub fn render(
        &mut self,
        list: &mut DrawList,
        resources: &Resources,
        output: &Output,
        profiler: &Profiler,
    ) -> FrameStats {
        if self.device.is_lost() {
            return FrameStats::default();
        }
        let health = self.device.health.clone();
        let stats = health.survive(|| self.submit(list, resources, output, profiler));
        stats.unwrap_or_default()
    }

    fn submit(
        &mut self,
        list: &mut DrawList,
        resources: &Resources,
        output: &Output,
        profiler: &Profiler,
    ) -> FrameStats {
        list.park();
        for layer in &mut list.layers {
            self.sorter.sort(layer);
        }

        let mut stats = FrameStats::default();
        if self.atlas.grow(&self.device, &resources.atlas) {
            self.rebind();
        }
        stats.bytes_uploaded += self.atlas.upload(&self.device, &resources.atlas);
        self.plan_frame(list, resources, output, &mut stats);
        self.grow_buffers(stats.sprites);
        // The staging belt would panic.
        if self.device.is_lost() {
            return stats;
        }

        let mut encoder = self.device.encoder("frame");
        stats.bytes_uploaded += self.upload(&mut encoder, list);
        if let Some(timer) = &mut self.timer {
            timer.begin(&mut encoder, profiler.timed_frame());
        }
        self.encode(&mut encoder, resources, output);
        self.belt.finish_and_recall_on_submit(&encoder);
        self.device.queue.submit([encoder.finish()]);
        self.collect_times(profiler);

        stats.draw_calls = self.plan.calls.len() as u32;
        stats.passes = self.plan.passes.len() as u32;
        stats.textures =
            (ATLAS_TEXTURES + self.caches.tile_pages.len() + self.caches.scratches.len()) as u32;
        stats
    }

    fn plan_frame(
        &mut self,
        list: &DrawList,
        resources: &Resources,
        output: &Output,
        stats: &mut FrameStats,
    ) {
        self.caches.begin_frame();
        let planner = Planner {
            plan: &mut self.plan,
            device: &self.device,
            pipelines: &self.pipelines,
            caches: &mut self.caches,
            stats,
            atlas_size: Vec2::new(
                self.atlas.pages.width() as f32,
                self.atlas.pages.height() as f32,
            ),
            list,
            tile_layers: 0,
            lights: None,
        };
        planner.frame(&resources.atlas, &self.atlas.to_generate, output.size);
        self.atlas.to_generate.clear();
    }

    /// Makes sure that the buffers hold this many instances, and the plan's uniforms.
    fn grow_buffers(&mut self, instances: u32) {
        let instance_bytes = u64::from(instances) * size_of::<Instance>() as u64;
        if self.instances.size() < instance_bytes {
            self.instances = instance_buffer(&self.device, instance_bytes.next_power_of_two());
        }
        let uniform_bytes = size_of_val(self.plan.uniforms.as_slice()) as u64;
        if self.uniforms.size() < uniform_bytes {
            self.uniforms = uniform_buffer(&self.device, uniform_bytes.next_power_of_two());
            self.rebind();
        }
    }

    /// Needed whenever the uniform buffer or one of the atlas's textures is a new one.
    fn rebind(&mut self) {
        self.binding =
            self.pipelines
                .bind_frame(&self.uniforms, &self.atlas.pages, &self.atlas.table);
    }

    /// Uploads the instances and the uniforms, and gives the number of bytes.
    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> u64 {
        let mut instance_bytes = 0;
        for layer in &list.layers {
            let bytes: &[u8] = bytemuck::cast_slice(&layer.instances);
            write_staged(
                &mut self.belt,
                encoder,
                &self.instances,
                instance_bytes,
                bytes,
            );
            instance_bytes += bytes.len() as u64;
        }
        let uniforms: &[u8] = bytemuck::cast_slice(&self.plan.uniforms);
        write_staged(&mut self.belt, encoder, &self.uniforms, 0, uniforms);
        instance_bytes + uniforms.len() as u64
    }

    fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        output: &Output,
    ) {
        let mut passes = PassEncoder {
            device: &self.device,
            pipelines: &mut self.pipelines,
            shaders: &resources.shaders,
            caches: &self.caches,
            atlas_pages: &self.atlas.pages,
            instances: &self.instances,
            binding: &self.binding,
            timer: self.timer.as_ref(),
            output,
        };
        passes.encode(encoder, &self.plan);
    }

    /// Waits for the GPU, and hands the profiler the times of the last frames.
    pub fn finish_timing(&mut self, profiler: &Profiler) {
        self.device.wait();
        if let Some(timer) = &mut self.timer {
            let mut encoder = self.device.encoder("last frame times");
            timer.resolve_finished(&mut encoder);
            self.device.queue.submit([encoder.finish()]);
            self.device.wait();
        }
        self.collect_times(profiler);
    }

    /// Hands the profiler the times of the frames that the GPU has finished.
    fn collect_times(&mut self, profiler: &Profiler) {
        if let Some(timer) = &mut self.timer {
            timer.collect(|frame, milliseconds| profiler.set_gpu_time(frame, milliseconds));
        }
    }
}
