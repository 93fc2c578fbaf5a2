//! The renderer: one upload and one submission a frame, on raw wgpu.

pub(crate) mod adapters;
mod atlas;
mod caches;
mod device;
mod display;
pub(crate) mod graphics;
mod offscreen;
mod pipelines;
mod plan;
mod raw;
mod shader_files;
mod timer;

pub(crate) use device::{AdapterInfo, Device};
pub(crate) use offscreen::Offscreen;
pub(crate) use plan::letterbox;
pub use raw::RawPass;

use crate::{
    base::profiler::{FrameStats, Profiler},
    draw::Resources,
    draw::canvas::{
        list::{DrawList, Instance},
        sort::DepthSorter,
    },
};
use glam::{UVec2, Vec2};
use pipelines::Uniform;
use plan::{Call, Onto, Plan, Planner, Reads};
use wgpu::BufferUsages;

/// Not sRGB: colours blend as they do in Tiled and in paint programs.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Where a frame ends up.
pub(crate) struct Output {
    view: wgpu::TextureView,
    format: wgpu::TextureFormat,
    size: UVec2,
}

impl Output {
    fn of(texture: &wgpu::Texture) -> Self {
        Self {
            view: texture.create_view(&Default::default()),
            format: texture.format(),
            size: UVec2::new(texture.width(), texture.height()),
        }
    }
}

pub(crate) struct Renderer {
    pub device: Device,
    pipelines: pipelines::Pipelines,
    atlas: atlas::AtlasTextures,
    caches: caches::Caches,
    plan: Plan,
    sorter: DepthSorter,
    belt: wgpu::util::StagingBelt,
    instances: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    binding: wgpu::BindGroup,
    timer: Option<timer::GpuTimer>,
}

/// Staging memory comes in chunks of this size, which every frame reuses however it grows.
const STAGING_CHUNK: usize = 1 << 20;

/// Makes sure that a buffer holds this many bytes. True if it is a new one.
fn reserve(device: &Device, buffer: &mut wgpu::Buffer, bytes: usize) -> bool {
    let too_small = buffer.size() < bytes as u64;
    if too_small {
        *buffer = device.buffer(bytes.next_power_of_two() as u64, buffer.usage());
    }
    too_small
}

impl Renderer {
    pub fn new(device: Device, resources: &Resources) -> Self {
        let pipelines = pipelines::Pipelines::new(&device.device);
        let atlas = atlas::AtlasTextures::new(&device, &resources.atlas);
        let uniforms = device.buffer(1 << 13, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            binding: pipelines.bind_frame(&uniforms, &atlas.pages, &atlas.table),
            belt: wgpu::util::StagingBelt::new(device.device.clone(), STAGING_CHUNK as u64),
            instances: device.buffer(1 << 16, BufferUsages::VERTEX | BufferUsages::COPY_DST),
            timer: timer::GpuTimer::new(&device),
            caches: Default::default(),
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
        self.device
            .health
            .clone()
            .survive(|| self.submit(list, resources, output, profiler))
            .unwrap_or_default()
    }

    fn submit(
        &mut self,
        list: &mut DrawList,
        resources: &Resources,
        output: &Output,
        profiler: &Profiler,
    ) -> FrameStats {
        list.park();
        list.layers
            .iter_mut()
            .for_each(|layer| self.sorter.sort(layer));
        let mut stats = FrameStats::default();
        let atlas_grew = self.atlas.grow(&self.device, &resources.atlas);
        stats.bytes_uploaded += self.atlas.upload(&self.device, &resources.atlas);
        self.caches.begin_frame();
        let planner = Planner {
            plan: &mut self.plan,
            device: &self.device,
            pipelines: &self.pipelines,
            caches: &mut self.caches,
            stats: &mut stats,
            atlas_size: Vec2::new(
                self.atlas.pages.width() as f32,
                self.atlas.pages.height() as f32,
            ),
            list,
            tile_layers: 0,
            lights: None,
        };
        planner.frame(
            &resources.atlas,
            self.atlas.to_generate.drain(..),
            output.size,
        );

        reserve(
            &self.device,
            &mut self.instances,
            stats.sprites as usize * size_of::<Instance>(),
        );
        if reserve(
            &self.device,
            &mut self.uniforms,
            size_of_val(self.plan.uniforms.as_slice()),
        ) || atlas_grew
        {
            self.binding =
                self.pipelines
                    .bind_frame(&self.uniforms, &self.atlas.pages, &self.atlas.table);
        }
        // The staging belt would panic.
        if self.device.is_lost() {
            return stats;
        }
        let mut encoder = self
            .device
            .device
            .create_command_encoder(&Default::default());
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
        stats.textures = (2 + self.caches.tile_pages.len() + self.caches.scratches.len()) as u32;
        stats
    }

    /// Waits for the GPU, and hands the profiler the times of the last frames.
    pub fn finish_timing(&mut self, profiler: &Profiler) {
        self.device.wait();
        if let Some(timer) = &mut self.timer {
            let mut encoder = self
                .device
                .device
                .create_command_encoder(&Default::default());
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

    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> u64 {
        let mut send = |buffer: &wgpu::Buffer, start: u64, bytes: &[u8]| {
            bytes.chunks(STAGING_CHUNK).fold(start, |offset, part| {
                if let Some(size) = wgpu::BufferSize::new(part.len() as u64) {
                    self.belt
                        .write_buffer(encoder, buffer, offset, size)
                        .copy_from_slice(part);
                }
                offset + part.len() as u64
            })
        };
        let instances = list.layers.iter().fold(0, |end, layer| {
            send(&self.instances, end, bytemuck::cast_slice(&layer.instances))
        });
        instances + send(&self.uniforms, 0, bytemuck::cast_slice(&self.plan.uniforms))
    }

    fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        output: &Output,
    ) {
        let Plan { passes, calls, .. } = &self.plan;
        for (index, planned) in passes.iter().enumerate() {
            let (view, format) = match planned.onto {
                Onto::Output => (&output.view, output.format),
                Onto::Scratch(scratch) => (&self.caches.scratches[scratch].view, FORMAT),
            };
            let [r, g, b, a] = <[f32; 4]>::from(planned.clear.premultiplied()).map(f64::from);
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: wgpu::StoreOp::Store,
            };
            let timer = self.timer.as_ref();
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops,
                })],
                timestamp_writes: timer
                    .and_then(|timer| timer.writes(index == 0, index + 1 == passes.len())),
                ..Default::default()
            });
            let size = planned.size;
            for call in &calls[planned.first_call
                ..passes
                    .get(index + 1)
                    .map_or(calls.len(), |next| next.first_call)]
            {
                let Call::Draw {
                    program,
                    uniform,
                    reads,
                    instances,
                    clip,
                } = call
                else {
                    if let Call::Raw(draw) = call {
                        draw(&mut RawPass {
                            device: &self.device.device,
                            queue: &self.device.queue,
                            pass: &mut pass,
                            format,
                            size,
                        });
                    }
                    continue;
                };
                pass.set_pipeline(self.pipelines.get(*program, format, &resources.shaders));
                pass.set_bind_group(0, &self.binding, &[(uniform * size_of::<Uniform>()) as u32]);
                match *reads {
                    // WebGL2 has no first instance, so the buffer is bound from there.
                    Reads::Nothing => pass.set_vertex_buffer(
                        0,
                        self.instances
                            .slice(u64::from(instances.start) * size_of::<Instance>() as u64..),
                    ),
                    Reads::TilePage(page) => {
                        pass.set_bind_group(1, &self.caches.tile_pages[page].binding, &[])
                    }
                    Reads::Scratch(scratch) => {
                        pass.set_bind_group(1, &self.caches.scratches[scratch].binding, &[])
                    }
                }
                if let Some(clip) = clip {
                    pass.set_scissor_rect(
                        clip.min.x as u32,
                        clip.min.y as u32,
                        clip.size().x as u32,
                        clip.size().y as u32,
                    );
                }
                pass.draw(0..4, 0..instances.len() as u32);
                if clip.is_some() {
                    pass.set_scissor_rect(0, 0, size.x, size.y);
                }
            }
            drop(pass);
            if let (Some(at), Onto::Scratch(scratch)) = (planned.keep_at, planned.onto) {
                let (from, to) = (
                    self.caches.scratches[scratch].texture.as_image_copy(),
                    device::texels(&self.atlas.pages, at),
                );
                encoder.copy_texture_to_texture(from, to, device::extent(size.extend(1)));
            }
        }
    }
}
