//! Finds an adapter and opens a device within WebGL2's limits.

use crate::error::{At, Error, Result};
use std::sync::{Arc, Mutex};

const NO_ADAPTER: &str = "no graphics adapter was found: install your GPU's Vulkan or OpenGL driver \
    (on Debian or Ubuntu, the packages libvulkan1 and mesa-vulkan-drivers)";

pub(crate) struct Device {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    trouble: Arc<Mutex<Trouble>>,
}

#[derive(Default)]
struct Trouble {
    lost: bool,
    error: Option<String>,
}

impl Device {
    /// Opens a device that can present to the window, if there is one. GL is tried only when
    /// nothing else works, since loading it takes as long as the rest of start-up.
    pub async fn open(window: Option<&Arc<winit::window::Window>>) -> Result<(Self, Option<wgpu::Surface<'static>>)> {
        let choices = match wgpu::Backends::from_env() {
            Some(chosen) => vec![chosen],
            None if cfg!(target_arch = "wasm32") => vec![wgpu::Backends::GL],
            None => vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
        };
        for backends in choices {
            let mut descriptor =
                window.map_or_else(wgpu::InstanceDescriptor::new_without_display_handle, crate::platform::instance_for);
            descriptor.flags = wgpu::InstanceFlags::empty();
            descriptor.backends = backends;
            descriptor.backend_options.noop.enable = backends == wgpu::Backends::NOOP;
            let instance = wgpu::Instance::new(descriptor.with_env());
            let Ok(surface) = window.map(|window| instance.create_surface(window.clone())).transpose() else {
                continue;
            };
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            if let Ok(adapter) = instance.request_adapter(&options).await {
                return Ok((Self::on(adapter).await?, surface));
            }
        }
        Err(Error::new(if cfg!(target_arch = "wasm32") {
            "this game needs WebGL2, which the browser lacks"
        } else {
            NO_ADAPTER
        }))
    }

    async fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.at(adapter.get_info().name)?;
        let trouble = Arc::new(Mutex::new(Trouble::default()));
        let (on_loss, on_error) = (trouble.clone(), trouble.clone());
        device.set_device_lost_callback(move |_, _| on_loss.lock().iter_mut().for_each(|trouble| trouble.lost = true));
        device.on_uncaptured_error(Arc::new(move |error| {
            if let Ok(mut trouble) = on_error.lock() {
                trouble.error.get_or_insert(error.to_string());
            }
        }));
        Ok(Self { adapter, device, queue, trouble })
    }

    pub fn is_lost(&self) -> bool {
        self.trouble.lock().is_ok_and(|trouble| trouble.lost)
    }

    /// The first error since the last call. Errors that follow from a lost device don't count.
    pub fn check(&self) -> Result<()> {
        let Some(error) = self.trouble.lock().ok().and_then(|mut trouble| trouble.error.take()) else { return Ok(()) };
        self.wait();
        if self.is_lost() { Ok(()) } else { Err(Error::at("the GPU", error)) }
    }

    /// Blocks until the GPU is idle. If it never will be, `is_lost` says so.
    pub fn wait(&self) {
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    pub fn texture(&self, size: glam::UVec3, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Uploads a rectangle of texels whose rows lie `stride` bytes apart. Gives the bytes sent.
    pub fn upload(
        &self,
        texture: &wgpu::Texture,
        at: glam::UVec3,
        size: glam::UVec2,
        bytes: &[u8],
        stride: u32,
    ) -> u64 {
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        self.queue.write_texture(texels(texture, at), bytes, layout, extent(size.extend(1)));
        u64::from(size.element_product() * texture.format().block_copy_size(None).unwrap_or(0))
    }
}

pub(crate) fn extent(size: glam::UVec3) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z }
}

pub(crate) fn texels(texture: &wgpu::Texture, at: glam::UVec3) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: at.x, y: at.y, z: at.z }, ..texture.as_image_copy() }
}
