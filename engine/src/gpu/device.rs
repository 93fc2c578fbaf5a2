//! A device within WebGL2's limits, and its health.

use crate::base::error::{Error, Result};
use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[derive(Clone)]
pub(crate) struct Device {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub health: Health,
}

/// What a profile says of the adapter.
#[derive(serde::Serialize)]
pub(crate) struct AdapterInfo {
    adapter: String,
    driver: String,
    backend: String,
    software_gpu: bool,
}

#[derive(Default)]
struct Trouble {
    is_lost: bool,
    error: Option<String>,
}

/// What wgpu has reported of a device. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Health(Arc<Mutex<Trouble>>);

impl Health {
    fn trouble(&self) -> MutexGuard<'_, Trouble> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does some work with the device. Several of wgpu's calls panic when they meet its loss, and
    /// then this gives nothing. Any other panic goes on.
    pub fn survive<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(outcome) => Some(outcome),
            Err(_) if self.trouble().is_lost => None,
            Err(panic) => panic::resume_unwind(panic),
        }
    }
}

impl Device {
    pub async fn open(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("shortfuse"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(Error::new)?;
        let health = Health::default();
        let on_loss = health.clone();
        device.set_device_lost_callback(move |_, _| on_loss.trouble().is_lost = true);
        let on_error = health.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            let mut trouble = on_error.trouble();
            if trouble.error.is_none() {
                trouble.error = Some(on_one_line(&error.to_string()));
            }
        }));
        Ok(Self {
            adapter,
            device,
            queue,
            health,
        })
    }

    pub fn info(&self) -> AdapterInfo {
        let info = self.adapter.get_info();
        let driver = format!("{} {}", info.driver, info.driver_info);
        AdapterInfo {
            adapter: info.name,
            driver: driver.trim().to_owned(),
            backend: info.backend.to_string(),
            software_gpu: info.device_type == wgpu::DeviceType::Cpu,
        }
    }

    pub fn is_lost(&self) -> bool {
        self.health.trouble().is_lost
    }

    /// The longest side that a texture can have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The first error since the last call. Errors that follow from a lost device don't count.
    pub fn check(&self) -> Result<()> {
        let Some(error) = self.health.trouble().error.take() else {
            return Ok(());
        };
        self.wait();
        if self.is_lost() {
            Ok(())
        } else {
            Err(Error::at("the GPU", error))
        }
    }

    /// Blocks until the GPU is idle. If it never will be, `is_lost` says so.
    pub fn wait(&self) {
        if !self.is_lost() {
            self.health
                .survive(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        }
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        self.device.create_command_encoder(&descriptor)
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

fn on_one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ")
}
