//! Turns a plan into wgpu's commands.

use super::{
    Device, Output, RawPass,
    bindings::Bindings,
    data::QUAD_INDICES,
    pipelines::Pipelines,
    plan::{DrawCall, Plan, Uniform, Work},
    timer::GpuTimer,
};
use crate::{
    base::{color::Color, profiler::Profiler},
    draw::shader::Shaders,
};

/// What a plan's passes draw with and onto.
pub(super) struct PassEncoder<'a> {
    pub device: &'a Device,
    pub pipelines: &'a mut Pipelines,
    pub bindings: &'a Bindings,
    pub shaders: &'a Shaders,
    pub indices: &'a wgpu::Buffer,
    pub timer: Option<&'a GpuTimer>,
    pub profiler: &'a Profiler,
    pub output: Option<&'a Output>,
}

fn clear_to(color: Color) -> wgpu::LoadOp<wgpu::Color> {
    let [r, g, b, a] = <[f32; 4]>::from(color.premultiplied()).map(f64::from);
    wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
}

impl PassEncoder<'_> {
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan) {
        let mut transfers = plan.transfers.iter().peekable();
        for index in 0..=plan.passes.len() {
            while let Some(transfer) = transfers.next_if(|transfer| transfer.passes_before <= index)
            {
                transfer.from.copy_to(&transfer.to, transfer.size, encoder);
            }
            if index < plan.passes.len() {
                self.render_pass(encoder, plan, index);
            }
        }
    }

    fn render_pass(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan, index: usize) {
        let planned = &plan.passes[index];
        let (label, view, format, size) = match (&planned.onto, self.output) {
            (Some(scratch), _) => ("scratch", &scratch.view, scratch.format(), scratch.size()),
            (None, Some(output)) => ("output", &output.view, output.format, output.size),
            (None, None) => return,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: planned.clear.map_or(wgpu::LoadOp::Load, clear_to),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: self.timer.and_then(|timer| timer.writes(index)),
            ..Default::default()
        });
        for call in plan.calls_of(index) {
            let corner = call.clip.min.as_uvec2();
            let clip = call.clip.size().as_uvec2();
            pass.set_scissor_rect(corner.x, corner.y, clip.x, clip.y);
            match &call.work {
                Work::Draw(call) => self.draw(&mut pass, call, format),
                Work::Raw(draw) => draw(&mut RawPass {
                    device: &self.device.device,
                    queue: &self.device.queue,
                    pass: &mut pass,
                    format,
                    size,
                }),
            }
        }
        // On WebGL, wgpu presents only what lies within the last clip.
        pass.set_scissor_rect(0, 0, size.x, size.y);
    }

    fn draw(&mut self, pass: &mut wgpu::RenderPass, call: &DrawCall, format: wgpu::TextureFormat) {
        const INDICES: u32 = QUAD_INDICES.len() as u32;
        pass.set_pipeline(
            self.pipelines
                .get(call.program, format, self.shaders, self.profiler),
        );
        let offsets = call
            .uniforms
            .map(|index| (index * size_of::<Uniform>()) as u32);
        pass.set_bind_group(0, self.bindings.for_frame(call.filter), &offsets);
        pass.set_bind_group(1, &call.reads, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(
            call.quads.start * INDICES..call.quads.end * INDICES,
            0,
            0..1,
        );
    }
}
