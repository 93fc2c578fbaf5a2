//! The two bind groups that every pipeline has: one for the frame, and one for what a call reads.

use super::{Device, FORMAT, atlas::AtlasTextures, plan::Uniform, texture::Texture};
use crate::draw::{Filter, shading::MAX_TEXTURES};
use glam::UVec3;
use wgpu::{
    AddressMode, BindingResource, BindingType, FilterMode, ShaderStages, TextureSampleType,
    TextureViewDimension,
};

/// Where a shader's own parameters are bound: in the first group, and from here on in the second.
pub(super) const PARAMS_BINDING: usize = 6;
pub(super) const FIRST_EXTRA_BINDING: usize = 3;

/// The textures of one call, in the order of their bindings.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Reads {
    /// Instances, or a page's cells.
    pub numbers: Option<Texture>,
    pub picture: Option<Texture>,
    pub mask: Option<Texture>,
    pub extras: [Option<Texture>; MAX_TEXTURES],
}

struct CallGroup {
    reads: Reads,
    group: wgpu::BindGroup,
    is_used: bool,
}

struct FrameGroups {
    uniforms: wgpu::Buffer,
    pages: Texture,
    table: Texture,
    nearest: wgpu::BindGroup,
    linear: wgpu::BindGroup,
}

pub(super) struct Bindings {
    device: wgpu::Device,
    frame_layout: wgpu::BindGroupLayout,
    call_layout: wgpu::BindGroupLayout,
    /// What is bound where a call reads nothing.
    no_numbers: Texture,
    no_picture: Texture,
    frame: Option<FrameGroups>,
    calls: Vec<CallGroup>,
}

/// A layout whose bindings are numbered in this order. Vertices read only the first.
fn layout(device: &wgpu::Device, label: &str, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &ty) in (0..).zip(types) {
        entries.push(wgpu::BindGroupLayoutEntry {
            binding,
            visibility: if binding == 0 {
                ShaderStages::VERTEX_FRAGMENT
            } else {
                ShaderStages::FRAGMENT
            },
            ty,
            count: None,
        });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

impl Bindings {
    pub fn new(device: &Device) -> Self {
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let colors = TextureSampleType::Float { filterable: true };
        let atlas = texture(colors, TextureViewDimension::D2Array);
        let numbers = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Uniform>() as u64),
        };
        let frame = [uniform, atlas, sampler, sampler, sampler, numbers, uniform];
        let mut call =
            [texture(colors, TextureViewDimension::D2); FIRST_EXTRA_BINDING + MAX_TEXTURES];
        call[0] = numbers;
        Self {
            device: device.device.clone(),
            frame_layout: layout(&device.device, "frame", &frame),
            call_layout: layout(&device.device, "call", &call),
            no_numbers: Texture::new(
                device,
                "no numbers",
                UVec3::ONE,
                wgpu::TextureFormat::R32Uint,
                1,
            ),
            no_picture: Texture::new(device, "no picture", UVec3::ONE, FORMAT, 1),
            frame: None,
            calls: Vec::new(),
        }
    }

    pub fn pipeline_layout(&self) -> wgpu::PipelineLayout {
        self.device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some("every pipeline"),
                bind_group_layouts: &[Some(&self.frame_layout), Some(&self.call_layout)],
                immediate_size: 0,
            })
    }

    fn bind(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[BindingResource],
    ) -> wgpu::BindGroup {
        let mut entries = Vec::new();
        for (binding, resource) in (0..).zip(resources) {
            entries.push(wgpu::BindGroupEntry {
                binding,
                resource: resource.clone(),
            });
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    fn sampler(&self, filter: Filter, address_mode: AddressMode) -> wgpu::Sampler {
        let mut sampler = wgpu::SamplerDescriptor {
            label: Some("pictures"),
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            ..Default::default()
        };
        if filter == Filter::Linear {
            sampler.mag_filter = FilterMode::Linear;
            sampler.min_filter = FilterMode::Linear;
            sampler.mipmap_filter = wgpu::MipmapFilterMode::Linear;
        } else {
            sampler.lod_max_clamp = 0.0;
        }
        self.device.create_sampler(&sampler)
    }

    fn bind_frame(
        &self,
        uniforms: &wgpu::Buffer,
        atlas: &AtlasTextures,
        filter: Filter,
    ) -> wgpu::BindGroup {
        let uniform = BindingResource::Buffer(wgpu::BufferBinding {
            buffer: uniforms,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Uniform>() as u64),
        });
        let resources = [
            uniform.clone(),
            BindingResource::TextureView(&atlas.pages.view),
            BindingResource::Sampler(&self.sampler(filter, AddressMode::ClampToEdge)),
            BindingResource::Sampler(&self.sampler(filter, AddressMode::Repeat)),
            BindingResource::Sampler(&self.sampler(Filter::Linear, AddressMode::ClampToEdge)),
            BindingResource::TextureView(&atlas.table.texture.view),
            uniform,
        ];
        self.bind("frame", &self.frame_layout, &resources)
    }

    /// Binds the frame's group anew if any of its parts is a new one.
    pub fn follow(&mut self, uniforms: &wgpu::Buffer, atlas: &AtlasTextures) {
        let is_current = self.frame.as_ref().is_some_and(|frame| {
            frame.uniforms == *uniforms
                && frame.pages == atlas.pages
                && frame.table == atlas.table.texture
        });
        if !is_current {
            self.frame = Some(FrameGroups {
                uniforms: uniforms.clone(),
                pages: atlas.pages.clone(),
                table: atlas.table.texture.clone(),
                nearest: self.bind_frame(uniforms, atlas, Filter::Nearest),
                linear: self.bind_frame(uniforms, atlas, Filter::Linear),
            });
        }
    }

    pub fn for_frame(&self, filter: Filter) -> Option<&wgpu::BindGroup> {
        let frame = self.frame.as_ref()?;
        Some(match filter {
            Filter::Nearest => &frame.nearest,
            Filter::Linear => &frame.linear,
        })
    }

    pub fn for_call(&mut self, reads: Reads) -> wgpu::BindGroup {
        if let Some(known) = self.calls.iter_mut().find(|call| call.reads == reads) {
            known.is_used = true;
            return known.group.clone();
        }
        let mut textures = vec![reads.numbers.as_ref().unwrap_or(&self.no_numbers)];
        for picture in [&reads.picture, &reads.mask]
            .into_iter()
            .chain(&reads.extras)
        {
            textures.push(picture.as_ref().unwrap_or(&self.no_picture));
        }
        let views = textures
            .iter()
            .map(|texture| BindingResource::TextureView(&texture.view));
        let group = self.bind("call", &self.call_layout, &views.collect::<Vec<_>>());
        self.calls.push(CallGroup {
            reads,
            group: group.clone(),
            is_used: true,
        });
        group
    }

    /// Drops the groups that this frame had no use for, which would keep their textures alive.
    pub fn end_frame(&mut self) {
        self.calls.retain(|call| call.is_used);
        for call in &mut self.calls {
            call.is_used = false;
        }
    }
}
