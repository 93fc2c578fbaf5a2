//! One sprite or shape on its way into the draw list.

use super::{
    View,
    list::{DrawList, Instance, LayerKey},
};
use crate::{
    assets::atlas::{Atlas, Cut, Region},
    color::Color,
    geometry::Area,
};
use glam::Vec2;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub(crate) struct Quad {
    pub sprite: u32,
    pub crop: Option<Area>,
    pub region: Region,
    pub at: Vec2,
    pub size: Vec2,
    pub pivot: Vec2,
    /// 1 or -1 on each axis.
    pub flip: Vec2,
    pub angle: f32,
    pub color: Color,
    pub bits: u32,
    pub key: LayerKey,
    pub depth: Option<f32>,
}

impl Quad {
    #[inline(always)]
    pub fn new(atlas: &Atlas, sprite: u32, at: Vec2, key: LayerKey) -> Self {
        let region = atlas.regions.get(sprite as usize).copied().unwrap_or_default();
        Self {
            sprite,
            crop: None,
            region,
            at,
            size: region.size(),
            pivot: Vec2::splat(0.5),
            flip: Vec2::ONE,
            angle: 0.0,
            color: Color::WHITE,
            bits: 0,
            key,
            depth: None,
        }
    }

    /// Inlined into the game's loop, where every option that isn't used folds away.
    #[inline(always)]
    pub fn submit(self, list: &mut DrawList, view: &View, atlas: &Atlas) {
        if self.region.page == Region::SPLIT {
            return self.submit_pieces(list, view, atlas);
        }
        let half = self.size * (view.scale * 0.5);
        let mut center = self.at * view.scale + view.offset;
        let mut reach = half.abs();
        let mut turn = 0;
        if self.angle != 0.0 {
            turn = (self.angle * (65536.0 / TAU) + 0.5f32.copysign(self.angle)) as i64 as u16;
            reach = Vec2::splat(reach.x + reach.y);
        }
        if self.pivot != Vec2::splat(0.5) {
            let to_center = (Vec2::ONE - self.pivot * 2.0) * half;
            center += if turn == 0 { to_center } else { Vec2::from_angle(self.angle).rotate(to_center) };
        }
        // NaN fails these comparisons, so it is culled too.
        let area = (half.x * half.y).abs();
        let off_center = (center - view.half_screen).abs() - reach;
        if area > 0.0 && area < f32::INFINITY && off_center.x < view.half_screen.x && off_center.y < view.half_screen.y
        {
            let bits = self.bits | self.region.page << Instance::PAGE_SHIFT | u32::from(turn);
            let instance =
                Instance { center, half: half * self.flip, texels: self.region.texels, color: self.color, bits };
            list.push(self.key, self.depth, instance);
        }
    }

    pub fn cut(&self, atlas: &Atlas) -> Cut {
        self.crop.map_or(atlas.cuts[self.sprite as usize], |crop| atlas.part_of(self.sprite, crop))
    }

    /// Draws a sprite that is larger than a page, piece by piece.
    #[cold]
    #[inline(never)]
    fn submit_pieces(self, list: &mut DrawList, view: &View, atlas: &Atlas) {
        let cut = self.cut(atlas);
        let whole = atlas.area(cut);
        let (middle, size) = (whole.rect(Vec2::ONE).center(), whole.size().as_vec2());
        for piece in &atlas.images[cut.image].pieces {
            let part = piece.source.intersection(whole);
            if !part.is_empty() {
                let share = part.size().as_vec2() / size;
                let off_middle = (part.rect(Vec2::ONE).center() - middle) / size * self.flip;
                let pivot = 0.5 + (self.pivot - 0.5 - off_middle) / share;
                Self { region: piece.region(part), size: self.size * share, pivot, ..self }.submit(list, view, atlas);
            }
        }
    }
}

/// A sprite or shape about to be drawn. Chain options; it is drawn when the statement ends.
pub struct Draw<'c> {
    pub(super) list: &'c mut DrawList,
    pub(super) atlas: &'c Atlas,
    pub(super) view: &'c View,
    pub(crate) quad: Quad,
}

impl Drop for Draw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.quad.submit(self.list, self.view, self.atlas);
    }
}

impl Draw<'_> {
    /// Multiplies its colours, opacity included.
    #[inline(always)]
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.quad.color = color;
        self
    }

    /// Multiplies its opacity by a factor from 0 to 1.
    #[inline(always)]
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.quad.color = self.quad.color.faded(opacity);
        self
    }

    /// Turns it white, by an amount from 0 to 1.
    #[inline(always)]
    pub fn flash(&mut self, amount: f32) -> &mut Self {
        let level = ((amount * 31.0 + 0.5) as u32).min(31);
        self.quad.bits = self.quad.bits & !(31 << Instance::FLASH_SHIFT) | level << Instance::FLASH_SHIFT;
        self
    }

    /// Adds its light to what is behind, where it would cover it. This costs no draw call.
    #[inline(always)]
    pub fn additive(&mut self) -> &mut Self {
        self.quad.bits |= Instance::ADDITIVE;
        self
    }

    /// Mirrors it left to right, in place.
    #[inline(always)]
    pub fn flip_x(&mut self, flip: bool) -> &mut Self {
        self.quad.flip.x = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Mirrors it top to bottom, in place.
    #[inline(always)]
    pub fn flip_y(&mut self, flip: bool) -> &mut Self {
        self.quad.flip.y = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Turns it about its pivot, in radians clockwise.
    #[inline(always)]
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.quad.angle = angle;
        self
    }

    /// The point of it that lies at the position: (0, 0) is its top left, (1, 1) its bottom
    /// right. The default is the middle.
    #[inline(always)]
    pub fn pivot(&mut self, x: f32, y: f32) -> &mut Self {
        self.quad.pivot = Vec2::new(x, y);
        self
    }

    /// Stretches it to this size.
    #[inline(always)]
    pub fn size(&mut self, size: Vec2) -> &mut Self {
        self.quad.size = size;
        self
    }

    /// Multiplies its size by a number, or by a vector.
    #[inline(always)]
    pub fn scale<T>(&mut self, factor: T) -> &mut Self
    where
        Vec2: std::ops::MulAssign<T>,
    {
        self.quad.size *= factor;
        self
    }

    /// Shows only these pixels of the sprite, at their own size.
    pub fn crop(&mut self, part: Area) -> &mut Self {
        self.quad.crop = Some(part);
        self.quad.region = self.atlas.locate(self.quad.cut(self.atlas));
        self.size(self.quad.region.size())
    }

    /// Higher layers are drawn over lower ones. The default is the canvas's.
    #[inline(always)]
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.quad.key = self.quad.key.on(layer);
        self
    }

    /// Within a layer, greater depths are drawn later. The default is 0, and ties keep their order.
    #[inline(always)]
    pub fn depth(&mut self, depth: f32) -> &mut Self {
        self.quad.depth = Some(depth);
        self
    }

    /// Uses the y of its position as its depth, for top-down games.
    #[inline(always)]
    pub fn y_sort(&mut self) -> &mut Self {
        self.depth(self.quad.at.y)
    }
}
