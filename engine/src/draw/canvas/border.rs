//! A rectangle's border: four rectangles that are placed as one.

use super::{
    Canvas,
    style::{Style, style_options},
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::Sprite,
};
use glam::Vec2;

/// A border about to be drawn. Chain options; it is drawn when the statement ends.
pub struct Border<'c> {
    canvas: Canvas<'c>,
    /// Its middle.
    at: Vec2,
    size: Vec2,
    thickness: f32,
    style: Style,
}

impl Canvas<'_> {
    /// A [`rect_outline`](Self::rect_outline) with no options.
    pub fn border(&mut self, rect: Rect, thickness: f32, color: Color) {
        self.rect_outline(rect, thickness, color);
    }

    /// A rectangle's border, just inside it.
    pub fn rect_outline(&mut self, rect: Rect, thickness: f32, color: Color) -> Border<'_> {
        Border {
            at: rect.center(),
            size: rect.size(),
            thickness,
            style: Style::new(color, self.current_layer()),
            canvas: self.child(),
        }
    }
}

impl Border<'_> {
    style_options!();
}

impl Drop for Border<'_> {
    fn drop(&mut self) {
        let outer = Rect::centered(Vec2::ZERO, self.size);
        let thickness = Vec2::splat(self.thickness.max(0.0)).min(self.size.abs() / 2.0);
        let inner = Rect::centered(Vec2::ZERO, self.size - thickness * 2.0);
        let across = self.size.with_y(thickness.y);
        let down = inner.size().with_x(thickness.x);
        let sides = [
            Rect::at(outer.min, across),
            Rect::at(outer.min.with_y(inner.max.y), across),
            Rect::at(inner.min.with_x(outer.min.x), down),
            Rect::at(inner.min.with_x(inner.max.x), down),
        ];
        let transform = self.style.transform(self.at, outer);
        for side in sides {
            let at = transform.transform_point2(side.center());
            let mut draw = self.canvas.sprite(Sprite::WHITE, at);
            self.style.place(&mut draw, side);
        }
    }
}
