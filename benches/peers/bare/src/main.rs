//! The floor: one instanced draw on raw wgpu, with no engine round it. cpu_submit is the main
//! thread's CPU time per frame.
#[path = "../../common/bench.rs"]
mod bench;

use bench::{Args, H, Recorder, W};
use shortfuse::{image, wgpu, wgpu::util::DeviceExt};
use std::sync::Arc;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

fn texture(
    width: u32,
    height: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let (size, dimension) = (
        wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        wgpu::TextureDimension::D2,
    );
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn pipeline(device: &wgpu::Device, args: &Args) -> wgpu::RenderPipeline {
    let (size, camera) = (8.0 * args.sprite_scale(), args.camera_x());
    let wgsl = format!(
        "const SCREEN = vec2f({W}, {H}); const SIZE = {size:?}; const CAMERA = vec2f({camera}, 0);\n{}",
        include_str!("sprite.wgsl")
    );
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let attributes = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4];
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })];
    let targets = &[Some(wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState::ALPHA_BLENDING),
        ..FORMAT.into()
    })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Draws until the recorder ends the process.
fn run(args: &Args, window: Option<Arc<Window>>) -> ! {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let surface = window.map(|window| instance.create_surface(window).unwrap());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: surface.as_ref(),
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&options)).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let windowless = surface.is_none().then(|| {
        device.create_texture(&texture(
            W as u32,
            H as u32,
            FORMAT,
            wgpu::TextureUsages::RENDER_ATTACHMENT,
        ))
    });
    if let Some(surface) = &surface {
        let config = surface
            .get_default_config(&adapter, W as u32, H as u32)
            .unwrap();
        surface.configure(
            &device,
            &wgpu::SurfaceConfiguration {
                format: FORMAT,
                present_mode: wgpu::PresentMode::AutoNoVsync,
                ..config
            },
        );
    }

    let pipeline = pipeline(&device, args);
    let pixels = image::load_from_memory(&bench::png("sprite0"))
        .unwrap()
        .into_rgba8();
    let sprite = texture(
        8,
        8,
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::TEXTURE_BINDING,
    );
    let sprite = device
        .create_texture_with_data(&queue, &sprite, Default::default(), &pixels)
        .create_view(&Default::default());
    let sampler = device.create_sampler(&Default::default());
    let entries = &[
        wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(&sprite),
        },
        wgpu::BindGroupEntry {
            binding: 1,
            resource: wgpu::BindingResource::Sampler(&sampler),
        },
    ];
    let binding = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 12 * args.n.max(1) as u64,
        usage,
        mapped_at_creation: false,
    });

    let (mut movers, mut instances, mut recorder) =
        (bench::movers(args.n), Vec::new(), Recorder::new(args));
    loop {
        instances.clear();
        instances.extend(movers.iter_mut().map(|m| {
            m.step();
            [
                m.pos[0].to_bits(),
                m.pos[1].to_bits(),
                u32::from_le_bytes(m.tint.map(|level| (level * 255.0) as u8)),
            ]
        }));
        queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&instances));
        let frame = surface
            .as_ref()
            .map(|surface| match surface.get_current_texture() {
                wgpu::CurrentSurfaceTexture::Success(frame)
                | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => frame,
                other => panic!("no frame: {other:?}"),
            });
        let view = &frame
            .as_ref()
            .map(|frame| &frame.texture)
            .or(windowless.as_ref())
            .unwrap()
            .create_view(&Default::default());
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        };
        let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })];
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &binding, &[]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..args.n as u32);
        drop(pass);
        queue.submit([encoder.finish()]);
        match frame {
            Some(frame) => queue.present(frame),
            None => _ = device.poll(wgpu::PollType::wait_indefinitely()).unwrap(),
        }
        recorder.presented(bench::thread_cpu_ms(std::process::id() as i32));
    }
}

struct Opener(Args);

impl ApplicationHandler for Opener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes =
            Window::default_attributes().with_inner_size(winit::dpi::PhysicalSize::new(W, H));
        run(
            &self.0,
            Some(Arc::new(event_loop.create_window(attributes).unwrap())),
        )
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn main() {
    let args = Args::parse(&["sprites", "sprites-offscreen", "sprites-zero"]);
    if args.is_windowless() {
        run(&args, None);
    }
    EventLoop::new()
        .unwrap()
        .run_app(&mut Opener(args))
        .unwrap();
}
