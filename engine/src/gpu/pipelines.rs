//! Bind group layouts, and render pipelines that are built when first used.

use super::device::view_of;
use crate::draw::{
    Shader,
    canvas::list::Instance,
    shader::{Shaders, wgsl},
};
use glam::Vec2;
use wgpu::{
    BindingResource, BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState,
    TextureSampleType, TextureViewDimension,
};

const TEXTURED_WGSL: &str = concat!(wgsl!("common"), wgsl!("sprite"), "const ANY_SHAPE = false;");
const ANY_SHAPE_WGSL: &str = concat!(wgsl!("common"), wgsl!("sprite"), "const ANY_SHAPE = true;");
const TILES_WGSL: &str = concat!(wgsl!("common"), wgsl!("tiles"));

/// How the light map is laid over the picture.
const TWICE_THE_PRODUCT: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Dst,
        dst_factor: BlendFactor::Src,
        operation: BlendOperation::Add,
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    },
};

/// The fields of [`Instance`], as `sprite.wgsl` takes them.
const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Uint32],
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Program {
    /// Sprites, rectangles, lines and text.
    Textured,
    /// Those and round shapes.
    AnyShape,
    Tiles,
    Effect(Shader),
}

impl Program {
    fn label(self, shaders: &Shaders) -> &str {
        match self {
            Self::Textured => "sprites",
            Self::AnyShape => "sprites and round shapes",
            Self::Tiles => "tiles",
            Self::Effect(shader) => &shaders.get(shader).name,
        }
    }

    fn wgsl(self, shaders: &Shaders) -> &str {
        match self {
            Self::Textured => TEXTURED_WGSL,
            Self::AnyShape => ANY_SHAPE_WGSL,
            Self::Tiles => TILES_WGSL,
            Self::Effect(shader) => &shaders.get(shader).wgsl,
        }
    }

    fn revision(self, shaders: &Shaders) -> u32 {
        match self {
            Self::Effect(shader) => shaders.get(shader).revision,
            Self::Textured | Self::AnyShape | Self::Tiles => 0,
        }
    }

    fn blend(self) -> Option<BlendState> {
        match self {
            Self::Textured | Self::AnyShape | Self::Tiles => {
                Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            Self::Effect(Shader::LIGHTING) => Some(TWICE_THE_PRODUCT),
            Self::Effect(_) => None,
        }
    }

    fn vertex_buffers(self) -> &'static [Option<wgpu::VertexBufferLayout<'static>>] {
        match self {
            Self::Textured | Self::AnyShape => &[Some(INSTANCE_LAYOUT)],
            Self::Tiles | Self::Effect(_) => &[],
        }
    }
}

/// `Draw` in `common.wgsl`, padded to the alignment that every adapter accepts.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Uniform {
    pub target_size: Vec2,
    /// One over the atlas's size.
    pub texel_size: Vec2,
    pub values: [f32; 12],
    pub padding: [f32; 48],
}

struct Built {
    program: Program,
    format: wgpu::TextureFormat,
    revision: u32,
    pipeline: wgpu::RenderPipeline,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    frame_layout: wgpu::BindGroupLayout,
    cells_layout: wgpu::BindGroupLayout,
    scene_layout: wgpu::BindGroupLayout,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    built: Vec<Built>,
}

/// A layout whose bindings are numbered in this order.
fn layout(device: &wgpu::Device, label: &str, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (index, &ty) in types.iter().enumerate() {
        let visibility = match ty {
            BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX_FRAGMENT,
            _ => wgpu::ShaderStages::FRAGMENT,
        };
        entries.push(wgpu::BindGroupLayoutEntry {
            binding: index as u32,
            visibility,
            ty,
            count: None,
        });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

fn new_sampler(device: &wgpu::Device, label: &str, filter: wgpu::FilterMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let colors = TextureSampleType::Float { filterable: true };
        let atlas = texture(colors, TextureViewDimension::D2Array);
        let scene = texture(colors, TextureViewDimension::D2);
        let numbers = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        Self {
            device: device.clone(),
            frame_layout: layout(device, "frame", &[uniform, atlas, sampler, numbers]),
            cells_layout: layout(device, "tile page", &[numbers]),
            scene_layout: layout(device, "scene", &[scene, sampler]),
            nearest: new_sampler(device, "nearest", wgpu::FilterMode::Nearest),
            linear: new_sampler(device, "linear", wgpu::FilterMode::Linear),
            built: Vec::new(),
        }
    }

    fn bind(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[BindingResource],
    ) -> wgpu::BindGroup {
        let mut entries = Vec::new();
        for (index, resource) in resources.iter().enumerate() {
            entries.push(wgpu::BindGroupEntry {
                binding: index as u32,
                resource: resource.clone(),
            });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    pub fn bind_frame(
        &self,
        uniforms: &wgpu::Buffer,
        atlas: &wgpu::Texture,
        sprites: &wgpu::Texture,
    ) -> wgpu::BindGroup {
        let uniform = wgpu::BufferBinding {
            buffer: uniforms,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Uniform>() as u64),
        };
        let atlas = view_of("atlas pages", atlas);
        let sprites = view_of("sprite table", sprites);
        let resources = [
            BindingResource::Buffer(uniform),
            BindingResource::TextureView(&atlas),
            BindingResource::Sampler(&self.nearest),
            BindingResource::TextureView(&sprites),
        ];
        self.bind("frame", &self.frame_layout, &resources)
    }

    pub fn bind_cells(&self, cells: &wgpu::Texture) -> wgpu::BindGroup {
        let cells = view_of("tile page", cells);
        let resources = [BindingResource::TextureView(&cells)];
        self.bind("tile page", &self.cells_layout, &resources)
    }

    pub fn bind_scene(&self, scene: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [
            BindingResource::TextureView(scene),
            BindingResource::Sampler(&self.linear),
        ];
        self.bind("scene", &self.scene_layout, &resources)
    }

    pub fn get(
        &mut self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
    ) -> &wgpu::RenderPipeline {
        let revision = program.revision(shaders);
        // What was built from an older text of this shader is of no more use.
        self.built
            .retain(|built| built.program != program || built.revision == revision);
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
                pipeline: self.build(program, format, shaders),
            });
        }
        &self.built[index].pipeline
    }

    fn pipeline_layout(&self, label: &str, program: Program) -> wgpu::PipelineLayout {
        let mut groups = vec![Some(&self.frame_layout)];
        match program {
            Program::Textured | Program::AnyShape => {}
            Program::Tiles => groups.push(Some(&self.cells_layout)),
            Program::Effect(_) => groups.push(Some(&self.scene_layout)),
        }
        self.device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(label),
                bind_group_layouts: &groups,
                immediate_size: 0,
            })
    }

    fn build(
        &self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
    ) -> wgpu::RenderPipeline {
        let label = program.label(shaders);
        let module = &self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(program.wgsl(shaders).into()),
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(label),
                layout: Some(&self.pipeline_layout(label, program)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: program.vertex_buffers(),
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some("fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend: program.blend(),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
