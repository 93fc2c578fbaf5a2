//! Render pipelines, which are built when first used.

use super::program::Program;
use crate::{
    base::profiler::{Kind, Profiler},
    draw::shader::Shaders,
};

struct Built {
    program: Program,
    format: wgpu::TextureFormat,
    revision: u32,
    pipeline: wgpu::RenderPipeline,
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    built: Vec<Built>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, layout: wgpu::PipelineLayout) -> Self {
        Self {
            device: device.clone(),
            layout,
            built: Vec::new(),
        }
    }

    pub fn get(
        &mut self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
        profiler: &Profiler,
    ) -> &wgpu::RenderPipeline {
        let source = program.shader.and_then(|shader| shaders.loaded(shader));
        let revision = source.map_or(0, |source| source.revision);
        // What was built from an older text of this shader is of no more use.
        self.built
            .retain(|built| built.program.shader != program.shader || built.revision == revision);
        let found = self
            .built
            .iter()
            .position(|built| built.program == program && built.format == format);
        let index = found.unwrap_or(self.built.len());
        if found.is_none() {
            self.built.push(Built {
                program,
                format,
                revision,
                pipeline: self.build(program, format, shaders, profiler),
            });
        }
        &self.built[index].pipeline
    }

    fn build(
        &self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
        profiler: &Profiler,
    ) -> wgpu::RenderPipeline {
        let (name, own) = program
            .shader
            .map(|shader| shaders.name_and_text(shader))
            .unzip();
        let name = name.unwrap_or(program.kind.label());
        let _event = profiler.event(Kind::ShaderBuild, name);
        let label = Some(name);
        let fragment = if program.counts {
            "engine_count"
        } else {
            "engine_fragment"
        };
        let wgsl = program.kind.module(own, program.switches);
        let module = &self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label,
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("engine_vertex"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend: program.blend_state(),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
