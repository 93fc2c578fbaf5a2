//! Your own wgpu pipeline, in the engine's render pass and draw order.

use shortfuse::prelude::*;

use shortfuse::{RawPass, wgpu};
use std::{cell::RefCell, rc::Rc};

const TRIANGLE: &str = "
    struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec4f }

    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
        let angle = f32(index) * 2.0944;
        return Corner(vec4f(sin(angle) * 0.5, cos(angle) * 0.9 - 0.2, 0, 1), vec4f(vec3f(vec3(index) == vec3u(0, 1, 2)), 1));
    }

    @fragment fn fragment(in: Corner) -> @location(0) vec4f { return in.color; }";

fn pipeline(raw: &RawPass) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(TRIANGLE.into());
    let module = &raw.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let targets = &[Some(raw.format.into())];
    raw.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

struct Triangle(Rc<dyn Fn(&mut RawPass)>);

impl Game for Triangle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(160.0, 96.0), 60.0, Color::hex(0x3a2c4d));
        canvas.raw(self.0.clone());
        canvas
            .text("Under it a circle, and over it this", vec2(160.0, 100.0))
            .align(Align::Center)
            .outline(Color::BLACK);
    }
}

fn main() -> Result<()> {
    App::new("Raw wgpu").resolution(320, 180).run(|_| {
        let made = RefCell::new(None);
        Ok(Triangle(Rc::new(move |raw| {
            // The format can differ from frame to frame, and the device after a loss.
            let (mut made, needed) = (made.borrow_mut(), (raw.device.clone(), raw.format));
            made.take_if(|(made_for, _)| *made_for != needed);
            let (_, pipeline) = made.get_or_insert_with(|| (needed, pipeline(raw)));
            raw.pass.set_pipeline(pipeline);
            raw.pass.draw(0..3, 0..1);
        })))
    })
}
