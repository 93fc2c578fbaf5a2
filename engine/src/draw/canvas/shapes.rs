//! Rectangles, lines, circles, rings and glows. They batch with sprites.

use super::{Canvas, Draw, list::Instance};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Sprite,
};
use glam::Vec2;

impl Canvas<'_> {
    #[inline(always)]
    fn solid(&mut self, center: Vec2, size: Vec2, color: Color) -> Draw<'_> {
        let mut draw = self.sprite(Sprite::WHITE, center);
        draw.size(size).tint(color);
        draw
    }

    #[inline(always)]
    fn round(
        &mut self,
        shape: u32,
        center: Vec2,
        radius: f32,
        color: Color,
        hole: f32,
    ) -> Draw<'_> {
        self.list.has_round_shapes = true;
        let mut draw = self.solid(center, Vec2::splat(radius * 2.0), color);
        draw.instance.bits = shape;
        draw.instance.texels[0] = (hole * 65535.0) as u16;
        draw
    }

    /// A filled rectangle.
    #[inline(always)]
    pub fn rect(&mut self, rect: Rect, color: Color) -> Draw<'_> {
        self.solid(rect.center(), rect.size(), color)
    }

    /// A line with square ends.
    #[inline(always)]
    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Color) -> Draw<'_> {
        let mut draw = self.solid(
            from.midpoint(to),
            Vec2::new(from.distance(to), thickness),
            color,
        );
        draw.rotate((to - from).to_angle());
        draw
    }

    /// A filled circle. Its edge is smooth, except at a logical resolution.
    #[inline(always)]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Draw<'_> {
        self.ring(center, radius, radius, color)
    }

    /// A circle's border, just inside the radius.
    #[inline(always)]
    pub fn ring(&mut self, center: Vec2, radius: f32, thickness: f32, color: Color) -> Draw<'_> {
        let shape = if self.list.is_logical {
            Instance::HARD_RING
        } else {
            Instance::SMOOTH_RING
        };
        self.round(shape, center, radius, color, 1.0 - thickness / radius)
    }

    /// An additive disc that fades to nothing at its radius.
    #[inline(always)]
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) -> Draw<'_> {
        self.round(
            Instance::GLOW | Instance::ADDITIVE,
            center,
            radius,
            color,
            0.0,
        )
    }
}
