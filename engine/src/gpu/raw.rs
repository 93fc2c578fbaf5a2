//! The way out to a game's own wgpu code.

use crate::draw::Canvas;
use glam::UVec2;
use std::rc::Rc;

/// What [`Canvas::raw`](crate::Canvas::raw) hands to your own wgpu code.
pub struct RawPass<'a, 'p> {
    /// The device. After a device is lost this is another, and what you made must be made again.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// The pass that the engine is drawing in, with one colour target and no depth.
    pub pass: &'a mut wgpu::RenderPass<'p>,
    /// The target's format.
    pub format: wgpu::TextureFormat,
    /// The target's size in pixels.
    pub size: UVec2,
}

pub(super) type RawDraw = Rc<dyn Fn(&mut RawPass)>;

impl Canvas<'_> {
    /// Hands the render pass to your own wgpu code at this place in the order.
    pub fn raw(&mut self, draw: Rc<dyn Fn(&mut RawPass)>) {
        self.for_renderer(Box::new(draw));
    }
}
