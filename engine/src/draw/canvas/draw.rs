//! One sprite or shape on its way into the draw list.
//!
//! Every method here is inlined into the game's own loop, where the options that aren't used fold
//! away. Dropping can't be forced inline, so it does as little as it can: the options work the
//! instance out as they go, and all that is rare goes through one cold call.

use super::{
    View,
    list::{DrawList, Instance, LayerKey},
};
use crate::{
    base::{color::Color, geometry::Area},
    draw::atlas::{Atlas, Region},
};
use glam::Vec2;
use std::f32::consts::TAU;

/// An instance's angle is counted in this many steps to a turn.
const TURNS: f32 = 65536.0;
const MIDDLE: Vec2 = Vec2::splat(0.5);

/// A sprite or shape about to be drawn. Chain options; it is drawn when the statement ends.
pub struct Draw<'c> {
    list: &'c mut DrawList,
    atlas: &'c Atlas,
    view: View,
    pub(super) key: LayerKey,
    depth: Option<f32>,
    sprite: u32,
    pub(super) instance: Instance,
    /// How far from the screen's middle the instance's centre can be for it to show.
    reach: Vec2,
    at: Vec2,
    size: Vec2,
    pivot: Vec2,
    /// 1 or -1 on each axis.
    flip: Vec2,
    angle: f32,
}

impl Drop for Draw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let off_middle = (self.instance.center - self.view.half_screen).abs();
        // NaN fails these comparisons, so it is culled too. `&` saves a branch a sprite.
        #[expect(clippy::needless_bitwise_bool)]
        let is_seen = (off_middle.x < self.reach.x) & (off_middle.y < self.reach.y);
        if is_seen {
            if self.instance.page() != Region::SPLIT && self.list.has_room(self.key) {
                self.list.push_to_active(self.depth, self.instance);
            } else {
                push_slowly(
                    self.list,
                    self.atlas,
                    self.key,
                    self.depth,
                    self.sprite,
                    self.instance,
                );
            }
        }
    }
}

/// Also draws a sprite that is larger than a page, piece by piece.
#[cold]
#[inline(never)]
fn push_slowly(
    list: &mut DrawList,
    atlas: &Atlas,
    key: LayerKey,
    depth: Option<f32>,
    sprite: u32,
    whole: Instance,
) {
    if whole.page() != Region::SPLIT {
        list.push(key, depth, whole);
        return;
    }
    let [x, y, width, height] = whole.texels.map(i32::from);
    let shown = Area::at((x, y).into(), (width, height).into());
    let middle = shown.rect(Vec2::ONE).center();
    let size = shown.size().as_vec2();
    let turn = Vec2::from_angle(f32::from(whole.bits as u16) * (TAU / TURNS));
    for piece in &atlas.images[atlas.cuts[sprite as usize].image].pieces {
        let part = piece.source.intersection(shown);
        if !part.is_empty() {
            let center = whole.center
                + turn.rotate((part.rect(Vec2::ONE).center() - middle) / size * whole.half * 2.0);
            let mut instance = Instance {
                center,
                half: whole.half * part.size().as_vec2() / size,
                ..whole
            };
            instance.show(piece.region(part));
            list.push(key, depth, instance);
        }
    }
}

impl<'c> Draw<'c> {
    #[inline(always)]
    pub(super) fn new(
        list: &'c mut DrawList,
        atlas: &'c Atlas,
        view: View,
        key: LayerKey,
        sprite: u32,
        at: Vec2,
    ) -> Self {
        let region = atlas
            .regions
            .get(sprite as usize)
            .copied()
            .unwrap_or_default();
        let mut instance = Instance {
            center: at,
            half: Vec2::ZERO,
            texels: [0; 4],
            color: Color::WHITE,
            bits: 0,
        };
        instance.show(region);

        let mut draw = Self {
            list,
            atlas,
            view,
            key,
            depth: None,
            sprite,
            instance,
            reach: Vec2::ZERO,
            at,
            size: region.size(),
            pivot: MIDDLE,
            flip: Vec2::ONE,
            angle: 0.0,
        };
        draw.place();
        draw
    }

    #[inline(always)]
    fn place(&mut self) -> &mut Self {
        let half = self.size * (self.view.scale * 0.5);
        let mut center = self.at * self.view.scale + self.view.offset;
        let mut extent = half.abs();
        // One comparison in place of three: only zero, infinity and NaN have bits outside this range.
        let has_area = (extent.x * extent.y).to_bits().wrapping_sub(1) < f32::MAX.to_bits();
        if self.angle != 0.0 {
            extent = Vec2::splat(extent.x + extent.y);
        }
        if self.pivot != MIDDLE {
            let mut to_center = (Vec2::ONE - self.pivot * 2.0) * half;
            if self.angle != 0.0 {
                to_center = Vec2::from_angle(self.angle).rotate(to_center);
            }
            center += to_center;
        }
        self.instance.center = center;
        self.instance.half = half * self.flip;
        self.reach = self.view.half_screen + extent;
        if !has_area {
            self.reach.x = 0.0;
        }
        self
    }
}

impl Draw<'_> {
    /// Multiplies its colours, opacity included.
    #[inline(always)]
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.instance.color = color;
        self
    }

    /// Multiplies its opacity by a factor from 0 to 1.
    #[inline(always)]
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.instance.color = self.instance.color.faded(opacity);
        self
    }

    /// Turns it white, by an amount from 0 to 1.
    #[inline(always)]
    pub fn flash(&mut self, amount: f32) -> &mut Self {
        let level = (amount * Instance::MAX_FLASH as f32 + 0.5) as u32;
        self.instance.set_field(
            Instance::FLASH_SHIFT,
            Instance::MAX_FLASH,
            level.min(Instance::MAX_FLASH),
        );
        self
    }

    /// Adds its light to what is behind, where it would cover it. This costs no draw call.
    #[inline(always)]
    pub fn additive(&mut self) -> &mut Self {
        self.instance.bits |= Instance::ADDITIVE;
        self
    }

    /// Mirrors it left to right, in place.
    #[inline(always)]
    pub fn flip_x(&mut self, flip: bool) -> &mut Self {
        self.flip.x = if flip { -1.0 } else { 1.0 };
        self.place()
    }

    /// Mirrors it top to bottom, in place.
    #[inline(always)]
    pub fn flip_y(&mut self, flip: bool) -> &mut Self {
        self.flip.y = if flip { -1.0 } else { 1.0 };
        self.place()
    }

    /// Turns it about its pivot, in radians clockwise.
    #[inline(always)]
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.angle = angle;
        // Adding 1.5 * 2^52 leaves the rounded number in a double's low bits. A cast would pay
        // for range checks, and wouldn't wrap round.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let steps = (f64::from(angle) * f64::from(TURNS / TAU) + ROUNDER).to_bits() as u16;
        self.instance.set_field(0, u16::MAX.into(), steps.into());
        self.place()
    }

    /// The point of it that lies at the position: (0, 0) is its top left, (1, 1) its bottom
    /// right. The default is the middle.
    #[inline(always)]
    pub fn pivot(&mut self, x: f32, y: f32) -> &mut Self {
        self.pivot = Vec2::new(x, y);
        self.place()
    }

    /// Stretches it to this size.
    #[inline(always)]
    pub fn size(&mut self, size: Vec2) -> &mut Self {
        self.size = size;
        self.place()
    }

    /// Multiplies its size by a number, or by a vector.
    #[inline(always)]
    pub fn scale<T>(&mut self, factor: T) -> &mut Self
    where
        Vec2: std::ops::MulAssign<T>,
    {
        self.size *= factor;
        self.place()
    }

    /// Shows only these pixels of the sprite, at their own size.
    pub fn crop(&mut self, part: Area) -> &mut Self {
        let region = self.atlas.locate(self.atlas.part_of(self.sprite, part));
        self.instance.show(region);
        self.size(region.size())
    }

    /// Higher layers are drawn over lower ones. The default is the canvas's.
    #[inline(always)]
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.key = self.key.on(layer);
        self
    }

    /// Within a layer, greater depths are drawn later. The default is 0, and ties keep their order.
    #[inline(always)]
    pub fn depth(&mut self, depth: f32) -> &mut Self {
        self.depth = Some(depth);
        self
    }

    /// Uses the y of its position as its depth, for top-down games.
    #[inline(always)]
    pub fn y_sort(&mut self) -> &mut Self {
        self.depth(self.at.y)
    }
}
