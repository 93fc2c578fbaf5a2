//! A window's surface, and what is done when that fails.

use crate::{
    assets::Assets,
    error::{Error, Result},
    gpu::{Device, Renderer},
};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture as Acquired, PresentMode};

pub(super) struct Display {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    pub config: wgpu::SurfaceConfiguration,
    modes: Vec<PresentMode>,
    is_configured: bool,
    surface_is_lost: bool,
}

impl Display {
    pub fn new(device: Device, surface: Option<wgpu::Surface<'static>>, assets: &Assets) -> Result<Self> {
        let unfit = || Error::new("the graphics adapter can't draw to this window");
        let surface = surface.ok_or_else(unfit)?;
        let mut config = surface.get_default_config(&device.adapter, 1, 1).ok_or_else(unfit)?;
        let capabilities = surface.get_capabilities(&device.adapter);
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = capabilities.formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        let (renderer, modes) = (Renderer::new(device, assets), capabilities.present_modes);
        Ok(Self { renderer, surface, config, modes, is_configured: false, surface_is_lost: false })
    }

    /// Whether the device or the surface is gone, and both must be made anew.
    pub fn is_lost(&self) -> bool {
        self.surface_is_lost || self.renderer.device.is_lost()
    }

    /// The largest size that it can draw at.
    pub fn fit(&self, size: UVec2) -> UVec2 {
        size.min(UVec2::splat(self.renderer.device.device.limits().max_texture_dimension_2d))
    }

    /// The texture to draw this frame into, unless the frame has to be skipped.
    /// `fault` stands in for what the surface says.
    pub fn acquire(&mut self, size: UVec2, vsync: bool, fault: Option<Acquired>) -> Option<wgpu::SurfaceTexture> {
        let unsynced =
            [PresentMode::Immediate, PresentMode::Mailbox].into_iter().find(|mode| !vsync && self.modes.contains(mode));
        let wanted = (size.x, size.y, unsynced.unwrap_or(PresentMode::Fifo));
        let config = &mut self.config;
        if !self.is_configured || wanted != (config.width, config.height, config.present_mode) {
            (config.width, config.height, config.present_mode) = wanted;
            self.surface.configure(&self.renderer.device.device, config);
            // It can fail when the window changed meanwhile, and then nothing may be acquired.
            self.is_configured = self.renderer.device.check().is_ok() && !self.is_lost();
        }
        match fault.or_else(|| self.is_configured.then(|| self.surface.get_current_texture()))? {
            Acquired::Success(texture) => return Some(texture),
            Acquired::Suboptimal(texture) => {
                self.is_configured = false;
                return Some(texture);
            }
            Acquired::Outdated | Acquired::Validation => self.is_configured = false,
            Acquired::Lost => self.surface_is_lost = true,
            Acquired::Timeout | Acquired::Occluded => {}
        }
        None
    }
}
