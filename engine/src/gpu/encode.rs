//! Turns a plan into wgpu's commands.

use super::{
    FORMAT, Output, RawPass,
    caches::Caches,
    device::{Device, extent, texels},
    pipelines::{Pipelines, Uniform},
    plan::{Call, DrawCall, Onto, Pass, Plan, Reads},
    timer::GpuTimer,
};
use crate::{
    base::color::Color,
    draw::{canvas::list::Instance, shader::Shaders},
};
use glam::UVec2;

/// Everything is drawn as triangle strips of four vertices.
const QUAD_VERTICES: u32 = 4;

/// What a plan's passes draw with and onto.
pub(super) struct PassEncoder<'a> {
    pub device: &'a Device,
    pub pipelines: &'a mut Pipelines,
    pub shaders: &'a Shaders,
    pub caches: &'a Caches,
    pub atlas_pages: &'a wgpu::Texture,
    pub instances: &'a wgpu::Buffer,
    pub binding: &'a wgpu::BindGroup,
    pub timer: Option<&'a GpuTimer>,
    pub output: &'a Output,
}

fn clear_to(color: Color) -> wgpu::Operations<wgpu::Color> {
    let [r, g, b, a] = <[f32; 4]>::from(color.premultiplied()).map(f64::from);
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
        store: wgpu::StoreOp::Store,
    }
}

impl PassEncoder<'_> {
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan) {
        for (index, planned) in plan.passes.iter().enumerate() {
            self.render_pass(encoder, plan, index);
            self.copy_to_atlas(encoder, planned);
        }
    }

    fn render_pass(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan, index: usize) {
        let planned = &plan.passes[index];
        let (label, view, format) = match planned.onto {
            Onto::Output => ("output", &self.output.view, self.output.format),
            Onto::Scratch(scratch) => ("scratch", &self.caches.scratches[scratch].view, FORMAT),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: clear_to(planned.clear),
            })],
            timestamp_writes: self
                .timer
                .and_then(|timer| timer.writes(index, plan.passes.len())),
            ..Default::default()
        });
        for call in plan.calls_of(index) {
            match call {
                Call::Draw(call) => self.draw(&mut pass, call, format, planned.size),
                Call::Raw(draw) => draw(&mut RawPass {
                    device: &self.device.device,
                    queue: &self.device.queue,
                    pass: &mut pass,
                    format,
                    size: planned.size,
                }),
            }
        }
    }

    fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass,
        call: &DrawCall,
        format: wgpu::TextureFormat,
        target_size: UVec2,
    ) {
        pass.set_pipeline(self.pipelines.get(call.program, format, self.shaders));
        let uniform_offset = (call.uniform * size_of::<Uniform>()) as u32;
        pass.set_bind_group(0, self.binding, &[uniform_offset]);
        match call.reads {
            Reads::Instances => {
                // WebGL2 has no first instance, so the buffer is bound from there.
                let offset = u64::from(call.instances.start) * size_of::<Instance>() as u64;
                pass.set_vertex_buffer(0, self.instances.slice(offset..));
            }
            Reads::TilePage(page) => {
                pass.set_bind_group(1, &self.caches.tile_pages[page].binding, &[]);
            }
            Reads::Scratch(scratch) => {
                pass.set_bind_group(1, &self.caches.scratches[scratch].binding, &[]);
            }
        }
        if let Some(clip) = call.clip {
            let corner = clip.min.as_uvec2();
            let size = clip.size().as_uvec2();
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        pass.draw(0..QUAD_VERTICES, 0..call.instances.len() as u32);
        if call.clip.is_some() {
            pass.set_scissor_rect(0, 0, target_size.x, target_size.y);
        }
    }

    /// Keeps the picture of a render target or of a generated image.
    fn copy_to_atlas(&self, encoder: &mut wgpu::CommandEncoder, planned: &Pass) {
        if let Some(corner) = planned.keep_at
            && let Onto::Scratch(scratch) = planned.onto
        {
            let from = self.caches.scratches[scratch].texture.as_image_copy();
            let to = texels(self.atlas_pages, corner);
            encoder.copy_texture_to_texture(from, to, extent(planned.size.extend(1)));
        }
    }
}
