//! One sprite or shape on its way into the draw list.
//!
//! Every method here is inlined into the game's own loop, where the options that aren't used fold
//! away. Dropping can't be forced inline, so it does as little as it can: the options work the
//! instance out as they go, and all that is rare goes through one cold call.

use super::{
    Blend,
    instance::{Instance, Shape},
    list::DrawList,
    state::Key,
    view::View,
};
use crate::{
    base::{color::Color, geometry::Area},
    draw::{Resources, Shading, shading::Bound},
};
use glam::Vec2;

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// A sprite or shape about to be drawn. Chain options; it is drawn when the statement ends.
pub struct Draw<'c> {
    list: &'c mut DrawList,
    resources: &'c Resources,
    view: View,
    pub(super) key: Key,
    depth: Option<f32>,
    sprite: u32,
    needs_care: bool,
    pub(super) instance: Instance,
    /// Kept for a tint that comes later.
    opacity: Option<f32>,
    /// How far from the view's middle the instance's centre can be for it to show.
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
        let off_middle = (self.instance.center - self.view.middle).abs();
        // NaN fails these comparisons, so it is culled too. `&` saves a branch a sprite.
        #[expect(clippy::needless_bitwise_bool)]
        let is_seen = (off_middle.x < self.reach.x) & (off_middle.y < self.reach.y);
        if is_seen {
            if !self.needs_care && self.list.has_room(self.key) {
                self.list.push_to_active(self.depth, self.instance);
            } else {
                push_slowly(
                    self.list,
                    self.resources,
                    self.key,
                    self.depth,
                    self.sprite,
                    self.instance,
                );
            }
        }
    }
}

#[cold]
#[inline(never)]
fn push_slowly(
    list: &mut DrawList,
    resources: &Resources,
    key: Key,
    depth: Option<f32>,
    sprite: u32,
    instance: Instance,
) {
    list.push_quad(&resources.atlas, key, depth, sprite, instance);
}

impl<'c> Draw<'c> {
    #[inline(always)]
    pub(super) fn new(
        list: &'c mut DrawList,
        resources: &'c Resources,
        view: View,
        key: Key,
        sprite: u32,
        at: Vec2,
    ) -> Self {
        let region = resources.atlas.region(sprite);
        let mut draw = Self {
            list,
            resources,
            view,
            key,
            depth: None,
            sprite,
            needs_care: region.needs_care,
            instance: Instance::of(region),
            opacity: None,
            reach: Vec2::ZERO,
            at,
            size: region.size,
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
            // An angle that is no number makes this none too.
            extent = Vec2::splat(extent.x + extent.y + self.angle * 0.0);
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
        self.reach = self.view.half + extent;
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
        self.instance.color = match self.opacity {
            Some(opacity) => color.faded(opacity),
            None => color,
        };
        self
    }

    /// Multiplies its opacity by a factor from 0 to 1.
    #[inline(always)]
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = Some(self.opacity.unwrap_or(1.0) * opacity);
        self.instance.color = self.instance.color.faded(opacity);
        self
    }

    /// Turns it white, by an amount from 0 to 1.
    #[inline(always)]
    pub fn flash(&mut self, amount: f32) -> &mut Self {
        self.instance.set_flash(amount);
        self
    }

    /// Adds its light to what is behind, where it would cover it. This costs no draw call.
    #[inline(always)]
    pub fn additive(&mut self) -> &mut Self {
        self.instance.make_additive();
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
        self.instance.set_angle(angle);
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
        let region = self.resources.atlas.region(self.sprite).part(part);
        self.instance.show(region);
        self.needs_care = region.needs_care;
        self.size(region.size)
    }

    /// Mixes it with what is behind in another way. Each change of that is a draw call.
    pub fn blend(&mut self, blend: Blend) -> &mut Self {
        self.key = self.list.with_look(self.key, |look| look.blend = blend);
        self
    }

    /// Colours it with a [`Shader`](crate::Shader) that defines `fn paint`, before its tint. It has one shader
    /// at a time, so this replaces an [`outline`](Self::outline), a [`palette`](Self::palette) or the canvas's.
    pub fn shader(&mut self, shader: impl Into<Shading>) -> &mut Self {
        self.key = self
            .list
            .with_shader(self.key, self.resources, &shader.into());
        self.allow_for_margin()
    }

    pub(super) fn built_in_shader(&mut self, bound: Bound) -> &mut Self {
        self.key = self.list.with_bound(self.key, bound);
        self.allow_for_margin()
    }

    fn allow_for_margin(&mut self) -> &mut Self {
        // How far a margin reaches depends on options that may yet come, so it isn't culled.
        if self.list.margin_of(self.key) > 0.0 {
            self.view.half = Vec2::MAX;
        }
        self.place()
    }

    /// Keeps its edges hard when smooth art is turned, so that no seam shows between it and the
    /// sprites that it lies against.
    #[inline(always)]
    pub fn joined(&mut self) -> &mut Self {
        if self.instance.is(Shape::Picture) {
            self.instance.set_shape(Shape::Joined);
        }
        self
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
