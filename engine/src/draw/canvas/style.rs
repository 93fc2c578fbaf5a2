//! A sprite's options, for what is drawn as several quads, such as text and polygons.

use super::{Draw, instance::Instance};
use crate::base::{color::Color, geometry::Rect};
use glam::{Affine2, BVec2, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub color: Color,
    pub opacity: f32,
    pub flash: f32,
    pub is_additive: bool,
    pub flip: BVec2,
    pub angle: f32,
    pub pivot: Option<Vec2>,
    pub scale: Vec2,
    pub layer: i32,
    pub depth: Option<f32>,
}

impl Style {
    pub fn new(color: Color, layer: i32) -> Self {
        Self {
            color,
            opacity: 1.0,
            flash: 0.0,
            is_additive: false,
            flip: BVec2::FALSE,
            angle: 0.0,
            pivot: None,
            scale: Vec2::ONE,
            layer,
            depth: None,
        }
    }

    /// Whether [`transform`](Self::transform) looks at the whole.
    pub fn needs_whole(&self) -> bool {
        self.flip.any() || self.pivot.is_some()
    }

    /// Whether only its colour, scale and order are set.
    pub fn is_plain(&self) -> bool {
        !self.needs_whole() && self.angle == 0.0 && self.flash == 0.0 && !self.is_additive
    }

    /// From what is measured from `at`, as the whole is, to the canvas.
    pub fn transform(&self, at: Vec2, whole: Rect) -> Affine2 {
        let mut shift = Vec2::select(self.flip, whole.min + whole.max, Vec2::ZERO);
        if let Some(pivot) = self.pivot {
            shift -= whole.min + whole.size() * pivot;
        }
        let mirror = Vec2::select(self.flip, Vec2::NEG_ONE, Vec2::ONE);
        Affine2::from_scale_angle_translation(self.scale, self.angle, at)
            * Affine2::from_scale_angle_translation(mirror, 0.0, shift)
    }

    /// Gives an instance the colour, flash and glow.
    pub fn color(&self, instance: &mut Instance) {
        instance.color = self.color.faded(self.opacity);
        instance.set_flash(self.flash);
        if self.is_additive {
            instance.make_additive();
        }
    }

    /// Gives the options to a sprite that lies at the middle of a part.
    pub fn place(&self, draw: &mut Draw, part: Rect) {
        draw.size(part.size() * self.scale).rotate(self.angle);
        draw.flip_x(self.flip.x).flip_y(self.flip.y);
        self.color(&mut draw.instance);
        self.order(draw);
    }

    #[inline(always)]
    pub fn order(&self, draw: &mut Draw) {
        draw.layer(self.layer);
        if let Some(depth) = self.depth {
            draw.depth(depth);
        }
    }
}

/// The methods that set those options, for a type with the fields `canvas`, `style` and `at`.
macro_rules! style_options {
    () => {
        /// Gives it this colour.
        pub fn tint(&mut self, color: Color) -> &mut Self {
            self.style.color = color;
            self
        }

        /// Multiplies its opacity by a factor from 0 to 1.
        pub fn opacity(&mut self, opacity: f32) -> &mut Self {
            self.style.opacity *= opacity;
            self
        }

        /// Turns it white, by an amount from 0 to 1.
        pub fn flash(&mut self, amount: f32) -> &mut Self {
            self.style.flash = amount;
            self
        }

        /// Adds its light to what is behind, where it would cover it.
        pub fn additive(&mut self) -> &mut Self {
            self.style.is_additive = true;
            self
        }

        /// Mirrors it left to right, in place.
        pub fn flip_x(&mut self, flip: bool) -> &mut Self {
            self.style.flip.x = flip;
            self
        }

        /// Mirrors it top to bottom, in place.
        pub fn flip_y(&mut self, flip: bool) -> &mut Self {
            self.style.flip.y = flip;
            self
        }

        /// Turns it about its position, in radians clockwise.
        pub fn rotate(&mut self, angle: f32) -> &mut Self {
            self.style.angle = angle;
            self
        }

        /// The point of it that lies at the position: (0, 0) is its top left, (1, 1) its bottom right.
        pub fn pivot(&mut self, x: f32, y: f32) -> &mut Self {
            self.style.pivot = Some(Vec2::new(x, y));
            self
        }

        /// Multiplies its size by a number, or by a vector. Whole numbers keep it crisp.
        pub fn scale<T>(&mut self, factor: T) -> &mut Self
        where
            Vec2: std::ops::MulAssign<T>,
        {
            self.style.scale *= factor;
            self
        }

        /// As [`Draw::blend`](crate::Draw::blend).
        pub fn blend(&mut self, blend: $crate::Blend) -> &mut Self {
            self.canvas.key = self.canvas.blend(blend).key;
            self
        }

        /// As [`Draw::shader`](crate::Draw::shader).
        pub fn shader(&mut self, shader: impl Into<$crate::Shading>) -> &mut Self {
            self.canvas.key = self.canvas.shader(shader).key;
            self
        }

        /// As [`Draw::layer`](crate::Draw::layer).
        pub fn layer(&mut self, layer: i32) -> &mut Self {
            self.style.layer = layer;
            self
        }

        /// As [`Draw::depth`](crate::Draw::depth).
        pub fn depth(&mut self, depth: f32) -> &mut Self {
            self.style.depth = Some(depth);
            self
        }

        /// Uses the y of its position as its depth, for top-down games.
        pub fn y_sort(&mut self) -> &mut Self {
            self.depth(self.at.y)
        }
    };
}
pub(super) use style_options;
