//! Bind group layouts, and render pipelines that are built when first used.

use crate::draw::{
    Shader,
    canvas::list::Instance,
    shader::{Shaders, wgsl},
};
use wgpu::{BindingType, TextureSampleType, TextureViewDimension};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Program {
    /// Sprites, rectangles, lines and text.
    Textured,
    /// Those and round shapes.
    AnyShape,
    Tiles,
    Effect(Shader),
}

/// `Draw` in `common.wgsl`, padded to the alignment that every adapter accepts.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Uniform {
    pub sizes: [f32; 4],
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

fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| {
        let is_uniform = matches!(ty, BindingType::Buffer { .. });
        let visibility = if is_uniform {
            wgpu::ShaderStages::VERTEX_FRAGMENT
        } else {
            wgpu::ShaderStages::FRAGMENT
        };
        wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        }
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let colors = |dimension| texture(TextureSampleType::Float { filterable: true }, dimension);
        let numbers = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let filter = |mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: mode,
                min_filter: mode,
                ..Default::default()
            })
        };
        Self {
            device: device.clone(),
            frame_layout: layout(
                device,
                &[
                    uniform,
                    colors(TextureViewDimension::D2Array),
                    sampler,
                    numbers,
                ],
            ),
            cells_layout: layout(device, &[numbers]),
            scene_layout: layout(device, &[colors(TextureViewDimension::D2), sampler]),
            nearest: filter(wgpu::FilterMode::Nearest),
            linear: filter(wgpu::FilterMode::Linear),
            built: Vec::new(),
        }
    }

    fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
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
        use wgpu::BindingResource::{Buffer, Sampler, TextureView};
        let uniform = wgpu::BufferBinding {
            buffer: uniforms,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Uniform>() as u64),
        };
        let [atlas, sprites] =
            [atlas, sprites].map(|texture| texture.create_view(&Default::default()));
        self.bind(
            &self.frame_layout,
            [
                Buffer(uniform),
                TextureView(&atlas),
                Sampler(&self.nearest),
                TextureView(&sprites),
            ],
        )
    }

    pub fn bind_cells(&self, cells: &wgpu::Texture) -> wgpu::BindGroup {
        self.bind(
            &self.cells_layout,
            [wgpu::BindingResource::TextureView(
                &cells.create_view(&Default::default()),
            )],
        )
    }

    pub fn bind_scene(&self, scene: &wgpu::TextureView) -> wgpu::BindGroup {
        self.bind(
            &self.scene_layout,
            [
                wgpu::BindingResource::TextureView(scene),
                wgpu::BindingResource::Sampler(&self.linear),
            ],
        )
    }

    pub fn get(
        &mut self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
    ) -> &wgpu::RenderPipeline {
        let revision = if let Program::Effect(shader) = program {
            shaders.get(shader).revision
        } else {
            0
        };
        self.built
            .retain(|built| built.program != program || built.revision == revision);
        let found = self
            .built
            .iter()
            .position(|built| built.program == program && built.format == format);
        let index = found.unwrap_or_else(|| {
            self.built.push(Built {
                program,
                format,
                revision,
                pipeline: self.build(program, format, shaders),
            });
            self.built.len() - 1
        });
        &self.built[index].pipeline
    }

    fn build(
        &self,
        program: Program,
        format: wgpu::TextureFormat,
        shaders: &Shaders,
    ) -> wgpu::RenderPipeline {
        use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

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
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (source, second_group, blend) = match program {
            Program::Textured => (
                concat!(wgsl!("common"), wgsl!("sprite"), "const ANY_SHAPE = false;"),
                None,
                over,
            ),
            Program::AnyShape => (
                concat!(wgsl!("common"), wgsl!("sprite"), "const ANY_SHAPE = true;"),
                None,
                over,
            ),
            Program::Tiles => (
                concat!(wgsl!("common"), wgsl!("tiles")),
                Some(&self.cells_layout),
                over,
            ),
            Program::Effect(shader) => {
                let blend = (shader == Shader::LIGHTING).then_some(TWICE_THE_PRODUCT);
                (
                    shaders.get(shader).wgsl.as_str(),
                    Some(&self.scene_layout),
                    blend,
                )
            }
        };
        let instances = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Uint32],
        })];
        let groups: Vec<_> = [&self.frame_layout]
            .into_iter()
            .chain(second_group)
            .map(Some)
            .collect();
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups,
            immediate_size: 0,
        };
        let module = &self
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: if second_group.is_none() {
                        &instances
                    } else {
                        &[]
                    },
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
                        blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}
