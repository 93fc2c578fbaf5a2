//! Your own wgpu pipeline, in the engine's render pass and draw order.

use shortfuse::{RawPass, prelude::*, wgpu};
use std::{cell::RefCell, rc::Rc};

const SHADER: &str = "
    struct Corner {
        @builtin(position) clip: vec4f,
        @location(0) color: vec4f,
    }

    @vertex
    fn vertex(@builtin(vertex_index) index: u32) -> Corner {
        let third_of_a_turn = 2.0944;
        let angle = f32(index) * third_of_a_turn;
        let clip = vec4f(sin(angle) * 0.5, cos(angle) * 0.9 - 0.2, 0, 1);
        var colors = array(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), vec4f(0, 0, 1, 1));
        return Corner(clip, colors[index]);
    }

    @fragment
    fn fragment(corner: Corner) -> @location(0) vec4f {
        return corner.color;
    }";

fn create_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("triangle"),
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("triangle"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// A pipeline, and what it was made for.
struct CachedPipeline {
    device: wgpu::Device,
    format: wgpu::TextureFormat,
    pipeline: wgpu::RenderPipeline,
}

fn draw_triangle(raw: &mut RawPass, cache: &mut Option<CachedPipeline>) {
    // The format can differ from frame to frame, and the device after a loss.
    if let Some(cached) = cache
        && (cached.device != *raw.device || cached.format != raw.format)
    {
        *cache = None;
    }
    let cached = cache.get_or_insert_with(|| CachedPipeline {
        device: raw.device.clone(),
        format: raw.format,
        pipeline: create_pipeline(raw.device, raw.format),
    });
    raw.pass.set_pipeline(&cached.pipeline);
    raw.pass.draw(0..3, 0..1);
}

struct Triangle {
    /// The engine calls this later, while it renders the frame.
    callback: Rc<dyn Fn(&mut RawPass)>,
}

impl Triangle {
    fn load(_: &mut Context) -> Result<Self> {
        let cache = RefCell::new(None);
        Ok(Self {
            callback: Rc::new(move |raw| draw_triangle(raw, &mut cache.borrow_mut())),
        })
    }
}

impl Game for Triangle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(160.0, 96.0), 60.0, Color::hex(0x3a2c4d));
        canvas.raw(self.callback.clone());
        canvas
            .text("Under it a circle, and over it this", vec2(160.0, 100.0))
            .align(Align::Center)
            .outline(Color::BLACK);
    }
}

fn main() -> Result<()> {
    App::new("Raw wgpu")
        .resolution(320, 180)
        .run(Triangle::load)
}
