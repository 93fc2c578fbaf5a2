//! Rectangles, lines, circles, rings and glows. They batch with sprites.

use super::{Canvas, Draw, Filter, instance::Shape};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Sprite,
};
use glam::Vec2;
use std::f32::consts::PI;

/// A line with less of an angle may be taken for an upright rectangle.
const LEVEL: f32 = 0.001;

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
        shape: Shape,
        center: Vec2,
        radius: f32,
        color: Color,
        hole: f32,
    ) -> Draw<'_> {
        self.list.has_round_shapes = true;
        let mut draw = self.solid(center, Vec2::splat(radius.max(0.0) * 2.0), color);
        draw.instance.set_shape(shape);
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
        // A level line lies on the same pixels whichever way it runs.
        let mut angle = if from.y == to.y {
            0.0
        } else {
            (to - from).to_angle()
        };
        // Smooth art has soft edges only where it is turned, and half a turn leaves a line as it is.
        if self.list.state(self.key).look.filter == Filter::Linear && angle.abs() < LEVEL {
            angle += PI;
        }
        let mut draw = self.solid(
            from.midpoint(to),
            Vec2::new(from.distance(to), thickness.max(0.0)),
            color,
        );
        draw.rotate(angle);
        draw
    }

    /// A filled circle. Its edge is smooth, except in pixel art at a logical resolution.
    #[inline(always)]
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Draw<'_> {
        self.ring(center, radius, radius, color)
    }

    /// A circle's border, just inside the radius.
    #[inline(always)]
    pub fn ring(&mut self, center: Vec2, radius: f32, thickness: f32, color: Color) -> Draw<'_> {
        let radius = if thickness > 0.0 { radius } else { 0.0 };
        self.round(Shape::Ring, center, radius, color, 1.0 - thickness / radius)
    }

    /// An additive disc that fades to nothing at its radius.
    #[inline(always)]
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) -> Draw<'_> {
        let mut draw = self.round(Shape::Glow, center, radius, color, 0.0);
        draw.additive();
        draw
    }
}
