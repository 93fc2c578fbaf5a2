//! A sprite's options, for what is drawn as several quads: text and borders.

use super::Draw;
use crate::base::{color::Color, geometry::Rect};
use glam::{BVec2, Vec2};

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

    /// Whether [`place`](Self::place) looks at the whole.
    pub fn needs_whole(&self) -> bool {
        self.flip.any() || self.pivot.is_some()
    }

    /// Where a part's top left corner goes. That, the part and the whole are from the position.
    #[inline]
    pub fn place(&self, part: Rect, whole: Rect) -> Vec2 {
        let mirrored = whole.min + whole.max - part.max;
        let mut corner = Vec2::select(self.flip, mirrored, part.min);
        if let Some(pivot) = self.pivot {
            corner -= whole.min + whole.size() * pivot;
        }
        corner *= self.scale;
        if self.angle != 0.0 {
            corner = Vec2::from_angle(self.angle).rotate(corner);
        }
        corner
    }

    /// Gives the options to a part that was drawn at its [`place`](Self::place).
    #[inline(always)]
    pub fn apply(&self, part: &mut Draw, color: Color) {
        part.scale(self.scale).pivot(0.0, 0.0).layer(self.layer);
        part.tint(color).opacity(self.opacity).flash(self.flash);
        if self.flip.any() {
            part.flip_x(self.flip.x).flip_y(self.flip.y);
        }
        if self.angle != 0.0 {
            part.rotate(self.angle);
        }
        if self.is_additive {
            part.additive();
        }
        if let Some(depth) = self.depth {
            part.depth(depth);
        }
    }
}

/// The methods that set those options, for a type with the fields `style` and `at`.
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
