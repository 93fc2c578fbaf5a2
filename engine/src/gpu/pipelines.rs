//! Render pipelines, which are built ahead if they are likely, and else when first used.

use super::program::{self, Program};
use crate::{
    base::profiler::{Kind, Profiler},
    draw::{
        Filter, Resources,
        shader::{Purpose, Shaders},
    },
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
    /// How many of the likely programs have been seen to.
    seen_to: usize,
}

/// What a game of this art and with these shaders will draw with, unless it also blends or masks.
/// A shader that is loaded later comes last.
fn likely_programs(resources: &Resources) -> impl Iterator<Item = Program> {
    use program::Kind::{Effect, Lighting, Paint, Sprites, Tiles};
    let art = resources.art;
    let is_smooth = art.filter == Filter::Linear;
    let quads = move |kind, shader| {
        [false, true].map(|any_shape| {
            let mut program = Program {
                shader,
                ..Program::new(kind)
            };
            program.switches.any_shape = any_shape;
            program.switches.smooth = is_smooth;
            program.switches.smooth_edges = art.has_smooth_edges || is_smooth;
            program
        })
    };
    let tiles = [1, 2, 3].map(|layers| {
        let mut program = Program::new(Tiles);
        program.switches.smooth = is_smooth;
        program.switches.tile_layers = layers;
        program
    });
    let mut coarse_lighting = Program::new(Lighting);
    coarse_lighting.switches.smooth = true;
    let games = resources
        .shaders
        .all()
        .flat_map(move |(shader, purpose)| match purpose {
            Purpose::Paint => quads(Paint, Some(shader)),
            Purpose::Effect => {
                [Program {
                    shader: Some(shader),
                    ..Program::new(Effect)
                }; 2]
            }
        });
    quads(if is_smooth { Paint } else { Sprites }, None)
        .into_iter()
        .chain(quads(Paint, None))
        .chain(tiles)
        .chain([Program::new(Lighting), coarse_lighting])
        .chain(games)
}

impl Pipelines {
    /// Builds the next of the likely ones that it doesn't have.
    pub fn build_one_ahead(
        &mut self,
        resources: &Resources,
        format: wgpu::TextureFormat,
        profiler: &Profiler,
    ) {
        let built_before = self.built.len();
        for program in likely_programs(resources).skip(self.seen_to) {
            self.seen_to += 1;
            self.get(program, format, &resources.shaders, profiler);
            if self.built.len() != built_before {
                break;
            }
        }
    }

    pub fn new(device: &wgpu::Device, layout: wgpu::PipelineLayout) -> Self {
        Self {
            device: device.clone(),
            layout,
            built: Vec::new(),
            seen_to: 0,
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
