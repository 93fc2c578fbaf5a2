//! A window's surface on one device, and what is done when either fails.

use crate::{
    base::error::{Error, Result},
    draw::Resources,
    gpu::{Output, Renderer, adapters::Opened},
    os,
};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture as Acquired, PresentMode, SurfaceTexture};

/// Frames in a row without a surface, before it is given up: at first, and once it has worked. A
/// window that is being resized fails now and then.
const FIRST_TRIES: u32 = 3;
const LATER_TRIES: u32 = 120;

pub(crate) struct Display {
    /// What the next frame is drawn into. Before the surface, so that it is dropped first.
    next: Option<SurfaceTexture>,
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    modes: Vec<PresentMode>,
    is_configured: bool,
    /// How many frames it has presented.
    pub presented: u64,
    failures: u32,
    /// Why it can't go on, unless that is its device's loss.
    fault: Option<Error>,
    context_losses: u32,
}

impl Display {
    pub fn new(Opened { device, surface }: Opened, resources: &Resources) -> Result<Self> {
        let unfit = || Error::new("it can't draw to this window");
        let surface = surface.ok_or_else(unfit)?;
        let mut config = surface
            .get_default_config(&device.adapter, 1, 1)
            .ok_or_else(unfit)?;
        let capabilities = surface.get_capabilities(&device.adapter);
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        if let Some(format) = capabilities
            .formats
            .iter()
            .find(|format| plain.contains(format))
        {
            config.format = *format;
        }
        let health = device.health.clone();
        let Some(renderer) = health.survive(|| Renderer::new(device, resources)) else {
            return Err(device_lost());
        };
        Ok(Self {
            next: None,
            renderer,
            surface,
            config,
            modes: capabilities.present_modes,
            is_configured: false,
            presented: 0,
            failures: 0,
            fault: None,
            context_losses: os::context_losses(),
        })
    }

    /// Whether the browser has taken the graphics away since it was opened.
    fn context_was_lost(&self) -> bool {
        os::is_context_lost() || os::context_losses() != self.context_losses
    }

    /// Why the device and the surface must be made anew, if they must.
    pub fn fault(&self) -> Option<Error> {
        if self.renderer.device.is_lost() || self.context_was_lost() {
            Some(device_lost())
        } else {
            self.fault.clone()
        }
    }

    /// Whether it has tried to present, and never could.
    pub fn is_in_doubt(&self) -> bool {
        self.presented == 0 && (self.failures > 0 || self.fault().is_some())
    }

    pub fn present_mode(&self) -> String {
        format!("{:?}", self.config.present_mode)
    }

    /// The largest size that it can draw at.
    pub fn fit(&self, size: UVec2) -> UVec2 {
        size.min(UVec2::splat(self.renderer.device.max_side()))
    }

    /// Waits for the texture to draw the next frame into, and gives it, unless the frame has to be
    /// skipped. Until that is presented, asking again costs nothing.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Option<Output> {
        let mode = if vsync {
            PresentMode::Fifo
        } else {
            self.mode_without_vsync()
        };
        let configured_size = UVec2::new(self.config.width, self.config.height);
        let has_changed = size != configured_size || mode != self.config.present_mode;
        if has_changed || (!self.is_configured && self.next.is_none()) {
            self.configure(size, mode);
        }
        if self.next.is_none() && self.is_configured && self.fault().is_none() {
            self.handle(self.surface.get_current_texture());
        }
        let next = self.next.as_ref()?;
        Some(Output::of(&next.texture))
    }

    fn mode_without_vsync(&self) -> PresentMode {
        if self.modes.contains(&PresentMode::Immediate) {
            PresentMode::Immediate
        } else if self.modes.contains(&PresentMode::Mailbox) {
            PresentMode::Mailbox
        } else {
            PresentMode::Fifo
        }
    }

    fn configure(&mut self, size: UVec2, mode: PresentMode) {
        self.discard();
        self.renderer.stillness.wake();
        self.config.width = size.x;
        self.config.height = size.y;
        self.config.present_mode = mode;
        // Under vsync, each frame that waits in line is a refresh of delay for the player's input.
        self.config.desired_maximum_frame_latency = if mode == PresentMode::Fifo { 1 } else { 2 };
        let device = &self.renderer.device;
        device
            .health
            .survive(|| self.surface.configure(&device.device, &self.config));
        match device.check() {
            Ok(()) => self.is_configured = true,
            Err(cause) => self.fail(cause),
        }
    }

    /// Acts on what the surface said when it was asked for a texture.
    fn handle(&mut self, acquired: Acquired) {
        self.discard();
        match acquired {
            Acquired::Success(texture) => self.next = Some(texture),
            Acquired::Suboptimal(texture) => {
                self.next = Some(texture);
                self.is_configured = false;
            }
            Acquired::Outdated => self.fail(Error::new("its surface never fits the window")),
            Acquired::Validation => match self.renderer.device.check() {
                Ok(()) => self.fail(device_lost()),
                Err(cause) => self.fail(cause),
            },
            Acquired::Lost => self.fault = Some(Error::new("the window's surface was lost")),
            Acquired::Timeout | Acquired::Occluded => {}
        }
    }

    fn fail(&mut self, cause: Error) {
        self.is_configured = false;
        self.failures += 1;
        let tries = if self.presented == 0 {
            FIRST_TRIES
        } else {
            LATER_TRIES
        };
        if self.failures >= tries {
            self.fault = Some(cause);
        }
    }

    /// Shows what was drawn into the acquired texture. An error is one that another device wouldn't mend.
    pub fn present(&mut self) -> Result<()> {
        let Some(next) = self.next.take() else {
            return Ok(());
        };
        let device = &self.renderer.device;
        let texture = next.texture.clone();
        device.health.survive(|| device.queue.present(next));
        // A lost device keeps hold of the texture, and wgpu panics when the surface goes first.
        if device.is_lost() {
            texture.destroy();
        }
        let outcome = device.check();
        if self.fault().is_some() {
            return Ok(());
        }
        match outcome {
            Ok(()) => {
                self.presented += 1;
                self.failures = 0;
            }
            Err(cause) if self.presented == 0 => self.fault = Some(cause),
            Err(cause) => return Err(cause),
        }
        Ok(())
    }

    /// Gives up a texture that was acquired. Vulkan gets it back only with a new swap chain.
    fn discard(&mut self) {
        if let Some(next) = self.next.take() {
            let texture = next.texture.clone();
            drop(next);
            texture.destroy();
            self.is_configured = false;
        }
    }

    /// Lets go of the device, whatever state it is in.
    pub fn close(mut self) {
        if self.context_was_lost() {
            // The browser has freed it all, and asking after any of it could panic.
            std::mem::forget(self);
            return;
        }
        // Dropping it can panic too, so that happens inside.
        let health = self.renderer.device.health.clone();
        health.survive(move || {
            self.discard();
            drop(self);
        });
    }
}

#[cfg(feature = "faults")]
impl Display {
    /// Acts out the fault of this name, and says whether there is one.
    pub fn act_out(&mut self, fault: &str) -> bool {
        match fault {
            "outdated" => self.handle(Acquired::Outdated),
            "lost" => self.handle(Acquired::Lost),
            "timeout" => self.handle(Acquired::Timeout),
            "device" => {
                self.renderer.device.device.destroy();
                self.renderer.device.wait();
            }
            _ => return false,
        }
        true
    }
}

fn device_lost() -> Error {
    Error::new("the graphics device was lost")
}
