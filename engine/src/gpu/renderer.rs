//! The steps of a frame: sort, plan, upload, encode and submit.

use super::{
    Device, Output,
    atlas::AtlasTextures,
    bindings::Bindings,
    caches::Caches,
    census,
    data::{self, QuadIndices, STAGING_CHUNK},
    download::{Awaited, Download},
    encode::PassEncoder,
    pipelines::Pipelines,
    plan::Plan,
    planner::{Notes, Planner},
    stillness::Stillness,
    texture::Texture,
    timer::GpuTimer,
};
use crate::{
    base::profiler::{self, FrameStats, Profiler, TextureBytes},
    draw::{
        Resources,
        canvas::{
            list::{DrawList, Finisher},
            state::SurfaceId,
        },
    },
};
use glam::UVec2;
use wgpu::{BufferUsages, util::StagingBelt};

const FIRST_UNIFORM_BYTES: u64 = 8 << 10;
const FIRST_ROWS: u32 = 2;
const FIRST_QUADS: u32 = 2048;
/// By how many of its instances the profiler judges the pixels of a run.
const SAMPLES: usize = 16;
const SAMPLES_WHILE_WATCHED: usize = 4096;

pub(crate) struct Renderer {
    pub device: Device,
    pub stillness: Stillness,
    /// What the latest frame drew the screen into.
    screen_format: Option<wgpu::TextureFormat>,
    pipelines: Pipelines,
    bindings: Bindings,
    atlas: AtlasTextures,
    caches: Caches,
    plan: Plan,
    notes: Notes,
    finisher: Finisher,
    belt: StagingBelt,
    data: Texture,
    indices: QuadIndices,
    uniforms: wgpu::Buffer,
    awaited: Vec<Awaited>,
    timer: Option<GpuTimer>,
}

fn uniform_buffer(device: &Device, bytes: u64) -> wgpu::Buffer {
    device.buffer(
        "uniforms",
        bytes,
        BufferUsages::UNIFORM | BufferUsages::COPY_DST,
    )
}

impl Renderer {
    pub fn new(device: Device, resources: &Resources) -> Self {
        let bindings = Bindings::new(&device);
        Self {
            pipelines: Pipelines::new(&device.device, bindings.pipeline_layout()),
            stillness: Stillness::default(),
            screen_format: None,
            bindings,
            atlas: AtlasTextures::new(&device, &resources.atlas),
            caches: Caches::default(),
            plan: Plan::default(),
            notes: Notes::default(),
            finisher: Finisher::default(),
            belt: StagingBelt::new(device.device.clone(), STAGING_CHUNK as u64),
            data: data::data_texture(&device, FIRST_ROWS),
            indices: QuadIndices::new(&device, FIRST_QUADS),
            uniforms: uniform_buffer(&device, FIRST_UNIFORM_BYTES),
            awaited: Vec::new(),
            timer: GpuTimer::new(&device),
            device,
        }
    }

    /// Draws a frame, unless the device is lost. With no output, it draws only into targets.
    pub fn render(
        &mut self,
        list: &mut DrawList,
        resources: &mut Resources,
        output: Option<&Output>,
        profiler: &Profiler,
    ) -> FrameStats {
        if self.device.is_lost() {
            return FrameStats::default();
        }
        let health = self.device.health.clone();
        let stats = health.survive(|| self.submit(list, resources, output, profiler));
        self.plan.clear();
        self.bindings.end_frame();
        stats.unwrap_or_default()
    }

    fn submit(
        &mut self,
        list: &mut DrawList,
        resources: &mut Resources,
        output: Option<&Output>,
        profiler: &Profiler,
    ) -> FrameStats {
        list.finish(&mut self.finisher, &resources.atlas);
        let mut stats = FrameStats {
            sprites: list.instance_count() as u32,
            bytes_uploaded: self
                .atlas
                .update(&self.device, &mut resources.atlas, profiler),
            ..FrameStats::default()
        };
        let has_room = self.make_room_for(list);
        self.caches.begin_frame();
        let planner = Planner {
            plan: &mut self.plan,
            device: &self.device,
            bindings: &mut self.bindings,
            caches: &mut self.caches,
            textures: &mut self.atlas,
            stats: &mut stats,
            notes: &mut self.notes,
            resources,
            list,
            data: has_room.then_some(&self.data),
            surface: *list.surface(SurfaceId::SCREEN),
            open_look: None,
            tile_layers: 0,
            samples: if profiler.is_watched() {
                SAMPLES_WHILE_WATCHED
            } else if profiler.is_collecting() {
                SAMPLES
            } else {
                0
            },
            counts: false,
        };
        planner.frame(output.map(|output| output.size));
        if let Some(output) = output {
            self.screen_format = Some(self.plan.screen_format().unwrap_or(output.format));
        }
        let has_other_work = stats.bytes_uploaded > 0
            || !self.plan.transfers.is_empty()
            || !self.awaited.is_empty()
            || !resources.readbacks.is_empty();
        if has_other_work || output.is_none() {
            self.stillness.wake();
        } else if self.stillness.skips(&self.plan, list, &resources.shaders) {
            return stats;
        }
        self.make_room_for_plan();
        // The staging belt would panic.
        if self.device.is_lost() {
            return stats;
        }

        let mut encoder = self.device.encoder("frame");
        if has_room {
            stats.bytes_uploaded +=
                data::upload_list(&mut self.belt, &mut encoder, list, &self.data);
        }
        stats.bytes_uploaded += self.upload_uniforms(&mut encoder);
        if let Some(timer) = &mut self.timer {
            let frame = output.and(profiler.timed_frame());
            timer.begin(&mut encoder, frame, self.plan.passes.len());
        }
        self.encode(&mut encoder, resources, output, profiler);
        self.begin_downloads(&mut encoder, resources);
        self.belt.finish_and_recall_on_submit(&encoder);
        self.device.queue.submit([encoder.finish()]);
        self.deliver_downloads();
        let texture_bytes = self.count(&mut stats);

        let _scope = profiler.scope(profiler::PROFILER);
        self.collect_times(profiler);
        profiler.describe(|frame, names| {
            frame.head.draw_calls = stats.draw_calls;
            frame.head.sprites = stats.sprites;
            frame.head.bytes_uploaded = stats.bytes_uploaded;
            frame.head.texture_bytes = texture_bytes;
            census::add_passes(&self.plan, &resources.shaders, frame, names);
        });
        stats
    }

    /// Builds one more pipeline that the screen is likely to need, so that play doesn't wait for it.
    pub fn build_ahead(&mut self, resources: &Resources, profiler: &Profiler) {
        if let Some(format) = self.screen_format.filter(|_| !self.device.is_lost()) {
            let health = &self.device.health;
            health.survive(|| self.pipelines.build_one_ahead(resources, format, profiler));
        }
    }

    /// False, with a message, if no texture can hold the list.
    fn make_room_for(&mut self, list: &DrawList) -> bool {
        match data::rows_for(&self.device, list) {
            Ok(rows) => {
                if rows > self.data.size().y {
                    self.data = data::data_texture(&self.device, rows.next_power_of_two());
                }
                true
            }
            Err(error) => {
                list.messages.say(error);
                false
            }
        }
    }

    fn make_room_for_plan(&mut self) {
        let quads = self.plan.quads();
        if self.indices.quads < quads {
            self.indices = QuadIndices::new(&self.device, quads.next_power_of_two());
        }
        let uniform_bytes = size_of_val(self.plan.uniforms.as_slice()) as u64;
        if self.uniforms.size() < uniform_bytes {
            self.uniforms = uniform_buffer(&self.device, uniform_bytes.next_power_of_two());
        }
        self.bindings.follow(&self.uniforms, &self.atlas);
    }

    /// Gives the number of bytes.
    fn upload_uniforms(&mut self, encoder: &mut wgpu::CommandEncoder) -> u64 {
        let bytes: &[u8] = bytemuck::cast_slice(&self.plan.uniforms);
        let mut offset = 0;
        for part in bytes.chunks(STAGING_CHUNK) {
            if let Some(size) = wgpu::BufferSize::new(part.len() as u64) {
                let mut staging = self
                    .belt
                    .write_buffer(encoder, &self.uniforms, offset, size);
                staging.copy_from_slice(part);
            }
            offset += part.len() as u64;
        }
        offset
    }

    fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        output: Option<&Output>,
        profiler: &Profiler,
    ) {
        let mut passes = PassEncoder {
            device: &self.device,
            pipelines: &mut self.pipelines,
            bindings: &self.bindings,
            shaders: &resources.shaders,
            indices: &self.indices.buffer,
            timer: self.timer.as_ref(),
            profiler,
            output,
        };
        passes.encode(encoder, &self.plan);
    }

    fn begin_downloads(&mut self, encoder: &mut wgpu::CommandEncoder, resources: &mut Resources) {
        for readback in resources.readbacks.drain(..) {
            let source = resources.atlas.source(readback.sprite.id);
            match source.and_then(|(image, part)| self.atlas.part_of(image, part)) {
                Some((place, size)) => self.awaited.push(Awaited {
                    download: Download::begin(&self.device, encoder, &place, size),
                    readback,
                }),
                None => readback.deliver_blank(UVec2::ZERO),
            }
        }
    }

    /// Waits until the GPU has drawn, and the game has the pictures that it asked for.
    pub fn wait(&mut self) {
        self.device.wait();
        self.deliver_downloads();
    }

    /// Hands the game the pictures that have arrived.
    fn deliver_downloads(&mut self) {
        self.awaited.retain(|awaited| !awaited.deliver());
    }

    fn count(&self, stats: &mut FrameStats) -> TextureBytes {
        stats.draw_calls = self.plan.calls.len() as u32;
        stats.passes = self.plan.passes.len() as u32;
        let mut add = |texture: &Texture| {
            stats.textures += 1;
            stats.texture_bytes += texture.bytes();
            texture.bytes()
        };
        TextureBytes {
            atlas: add(&self.atlas.pages) + add(&self.atlas.table.texture),
            pictures: self.atlas.own.all().map(&mut add).sum(),
            working: add(&self.data) + self.caches.textures().map(add).sum::<u64>(),
        }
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
            timer.collect(|frame, whole, passes| profiler.set_gpu_times(frame, whole, passes));
        }
    }
}
