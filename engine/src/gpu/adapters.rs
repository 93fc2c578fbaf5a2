//! Tries the machine's graphics adapters in turn, hardware first.

use super::Device;
use crate::{
    base::error::{Error, Result},
    base::sorting,
    os,
};
use std::sync::Arc;
use wgpu::{Backends, DeviceType};

/// What can be drawn to.
pub(crate) trait Window:
    wgpu::DisplayAndWindowHandle + std::fmt::Debug + Send + Sync + 'static
{
}

impl<W: wgpu::DisplayAndWindowHandle + std::fmt::Debug + Send + Sync + 'static> Window for W {}

const NO_ADAPTER: &str = cfg_select! {
    target_arch = "wasm32" => "this game needs WebGL2, which the browser lacks",
    windows => "no graphics adapter works: install the latest driver from the maker of your graphics card",
    target_os = "macos" => "no graphics adapter works: this game needs a Mac with Metal",
    _ => "no graphics adapter works: install your GPU's Vulkan or OpenGL driver \
        (on Debian or Ubuntu, the packages libvulkan1 and mesa-vulkan-drivers)",
};

/// The backends, in the order in which they are tried.
const BACKENDS: [Backends; 5] = [
    Backends::VULKAN,
    Backends::METAL,
    Backends::DX12,
    Backends::GL,
    Backends::NOOP,
];

/// An adapter that was opened but couldn't draw.
#[derive(Clone)]
pub(crate) struct Failure {
    pub adapter: String,
    pub cause: Error,
}

/// Which adapters to pass over.
#[derive(Clone, Default)]
pub(crate) struct Avoid {
    pub failed: Vec<Failure>,
    /// Those that draw on the CPU.
    pub software: bool,
}

pub(crate) struct Opened {
    pub device: Device,
    pub surface: Option<wgpu::Surface<'static>>,
}

/// An adapter as messages and [`Avoid`] name it.
pub(crate) fn name_of(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {}", info.name, info.backend)
}

pub(crate) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == DeviceType::Cpu
}

/// Opens the best device that can present to the window, if there is one.
///
/// A backend is loaded only when those before it have nothing, since loading GL takes as long as
/// the rest of start-up.
pub(crate) async fn open(window: Option<&Arc<dyn Window>>, avoid: &Avoid) -> Result<Opened> {
    let mut failed = avoid.failed.clone();
    if os::may_have_gpu()
        && let Some(opened) = open_first(Accept::OnlyHardware, window, &mut failed).await
    {
        return Ok(opened);
    }
    if !avoid.software
        && let Some(opened) = open_first(Accept::SoftwareToo, window, &mut failed).await
    {
        return Ok(opened);
    }
    let mut message = NO_ADAPTER.to_owned();
    for Failure { adapter, cause } in &failed {
        message += &format!("\n{adapter}: {cause}");
    }
    Err(Error::new(message))
}

#[derive(Clone, Copy, PartialEq)]
enum Accept {
    OnlyHardware,
    SoftwareToo,
}

/// Opens the first adapter that works. It skips those in `failed`, and adds those that fail now.
async fn open_first(
    accept: Accept,
    window: Option<&Arc<dyn Window>>,
    failed: &mut Vec<Failure>,
) -> Option<Opened> {
    let wanted = Backends::from_env().unwrap_or(!Backends::NOOP);
    let allowed = wanted & wgpu::Instance::enabled_backend_features();
    for backend in BACKENDS {
        if !allowed.contains(backend) {
            continue;
        }
        let instance = instance(backend, window);
        let surface = match window {
            Some(window) => match instance.create_surface(window.clone()) {
                Ok(surface) => Some(surface),
                Err(_) => continue,
            },
            None => None,
        };
        for adapter in adapters(&instance, backend, surface.as_ref()).await {
            let name = name_of(&adapter);
            let has_failed = failed.iter().any(|failure| failure.adapter == name);
            if has_failed || (accept == Accept::OnlyHardware && is_software(&adapter)) {
                continue;
            }
            let opened = match check_bindings(&adapter) {
                Ok(()) => Device::open(adapter).await,
                Err(cause) => Err(cause),
            };
            match opened {
                Ok(device) => return Some(Opened { device, surface }),
                Err(cause) => failed.push(Failure {
                    adapter: name,
                    cause,
                }),
            }
        }
    }
    None
}

/// Refuses an OpenGL context on which wgpu 31 would read every texture from one slot, and so draw
/// wrong pictures with no error. NVIDIA's driver gives one.
///
/// Where there are compute shaders, wgpu leaves bindings to the shader, but GLSL has them only from 4.2.
fn check_bindings(adapter: &wgpu::Adapter) -> Result<()> {
    let info = adapter.get_info();
    let flags = adapter.get_downlevel_capabilities().flags;
    // The versions of OpenGL ES and of WebGL start with a word.
    let is_old = ["3.", "4.0", "4.1"]
        .iter()
        .any(|version| info.driver_info.starts_with(version));
    if info.backend == wgpu::Backend::Gl
        && is_old
        && flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    {
        return Err(Error::new(format!(
            "wgpu can't bind textures on OpenGL {}: this GPU needs its Vulkan driver",
            info.driver_info
        )));
    }
    Ok(())
}

fn instance(backend: Backends, window: Option<&Arc<dyn Window>>) -> wgpu::Instance {
    let mut descriptor = match window {
        Some(window) if cfg!(not(target_arch = "wasm32")) => {
            wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone()))
        }
        _ => wgpu::InstanceDescriptor::new_without_display_handle(),
    };
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.backend_options.noop.enable = backend == Backends::NOOP;
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backend,
        ..descriptor.with_env()
    })
}

/// A backend's adapters that can draw to the surface, best first.
async fn adapters(
    instance: &wgpu::Instance,
    backend: Backends,
    surface: Option<&wgpu::Surface<'_>>,
) -> Vec<wgpu::Adapter> {
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    if backend == Backends::GL {
        // It has one adapter, which a browser gives only for a canvas.
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface: surface,
            ..Default::default()
        };
        return match instance.request_adapter(&options).await {
            Ok(adapter) => vec![adapter],
            Err(_) => Vec::new(),
        };
    }
    let mut adapters = instance.enumerate_adapters(backend).await;
    if let Some(surface) = surface {
        adapters.retain(|adapter| adapter.is_surface_supported(surface));
    }
    sorting::sort_by_key(&mut adapters, |adapter| {
        rank(adapter.get_info().device_type, power_preference)
    });
    adapters
}

fn rank(kind: DeviceType, preference: wgpu::PowerPreference) -> u8 {
    match kind {
        DeviceType::IntegratedGpu if preference == wgpu::PowerPreference::LowPower => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other | DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    }
}
