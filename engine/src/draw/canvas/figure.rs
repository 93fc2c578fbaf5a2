//! Polygons, curves and thick lines.

use super::{
    Blend, Canvas,
    instance::{Fill, MeshVertex},
    mesh::{Skin, Triangles},
    style::{Style, style_options},
    view::zoom_of,
};
use crate::{
    base::{color::Color, geometry::Rect},
    draw::{
        Sprite,
        figures::{Cap, Curve, Join, MAX_MITER, Outline, Stroke, Tessellator},
    },
};
use glam::{Affine2, Mat2, Vec2};
use std::{f32::consts::TAU, ops::Range};

/// A thinner line is a faint one of this many pixels. Its soft edges take one, and must leave an inside.
const HAIRLINE: f32 = 1.125;
const MAX_POINTS: usize = 100_000;
/// Floats can't place the edges of a figure that is more pixels across than this.
const MAX_PIXELS: f32 = 1e7;
/// Hard edges are moved by this much of a pixel, so that those on half pixels round as a sprite's do.
const NUDGE: f32 = 1.0 / 128.0;

/// A polygon, curve or line about to be drawn. Chain options; it is drawn when the statement ends.
///
/// Its position is its middle. It sorts among sprites, and shares their draw call.
///
/// ```
/// # use shortfuse::prelude::*;
/// const SHIP: [Vec2; 4] = [vec2(12.0, 0.0), vec2(-8.0, 8.0), vec2(-4.0, 0.0), vec2(-8.0, -8.0)];
///
/// fn draw(canvas: &mut Canvas, at: Vec2, heading: f32) {
///     canvas.turned(at, heading).polygon(&SHIP, Color::CYAN).outline(1.5).join(Join::Round);
///     let bar = Rect::new(8.0, 8.0, 100.0, 12.0);
///     canvas.rounded_rect(bar, 4.0, Color::RED).gradient(bar.min, vec2(108.0, 8.0), Color::GREEN);
/// }
/// ```
pub struct Figure<'c> {
    canvas: Canvas<'c>,
    outline: Outline<'c>,
    /// None if nothing can be drawn.
    whole: Option<Rect>,
    at: Vec2,
    is_filled: bool,
    is_closed: bool,
    stroke: Stroke,
    skin: Skin,
    /// From the canvas's units to the skin's, unless that is stretched over the whole.
    to_uv: Option<Affine2>,
    style: Style,
}

fn arc_of(center: Vec2, radii: Vec2, angles: Range<f32>, has_center: bool) -> Outline<'static> {
    Outline::Arc {
        center,
        radii,
        from: angles.start,
        sweep: angles.end - angles.start,
        has_center,
    }
}

impl Canvas<'_> {
    fn filled<'c>(&'c mut self, outline: Outline<'c>, color: Color) -> Figure<'c> {
        let whole = outline.bounds();
        Figure {
            style: Style::new(color, self.current_layer()),
            canvas: self.child(),
            outline,
            whole,
            at: whole.unwrap_or_default().center(),
            is_filled: true,
            is_closed: true,
            stroke: Stroke::default(),
            skin: Skin::Picture(Sprite::WHITE),
            to_uv: None,
        }
    }

    fn stroked<'c>(&'c mut self, outline: Outline<'c>, width: f32, color: Color) -> Figure<'c> {
        let mut figure = self.filled(outline, color);
        figure.outline(width).is_closed = false;
        figure
    }

    /// A filled triangle.
    pub fn triangle(&mut self, a: Vec2, b: Vec2, c: Vec2, color: Color) -> Figure<'_> {
        self.filled(Outline::Triangle([a, b, c]), color)
    }

    /// A filled polygon, which can be concave and cross itself.
    pub fn polygon<'c>(&'c mut self, points: &'c [Vec2], color: Color) -> Figure<'c> {
        self.filled(Outline::Points(points), color)
    }

    /// A filled rectangle whose corners have this radius, which can be 0.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, color: Color) -> Figure<'_> {
        self.filled(Outline::RoundedRect(rect, radius), color)
    }

    /// A filled ellipse. Unlike a [`circle`](Self::circle), it can have a gradient or a texture.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) -> Figure<'_> {
        self.filled(arc_of(center, radii, 0.0..TAU, false), color)
    }

    /// A slice of a circle, between two angles that are clockwise from the right.
    pub fn sector(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        color: Color,
    ) -> Figure<'_> {
        self.filled(arc_of(center, Vec2::splat(radius), angles, true), color)
    }

    /// The inside of a curve.
    pub fn fill<'c>(&'c mut self, curve: &'c Curve, color: Color) -> Figure<'c> {
        self.filled(Outline::Curve(curve), color)
    }

    /// A line through these points.
    pub fn polyline<'c>(&'c mut self, points: &'c [Vec2], width: f32, color: Color) -> Figure<'c> {
        self.stroked(Outline::Points(points), width, color)
    }

    /// A line along a curve.
    pub fn curve<'c>(&'c mut self, curve: &'c Curve, width: f32, color: Color) -> Figure<'c> {
        self.stroked(Outline::Curve(curve), width, color)
    }

    /// A line along a circle, between two angles that are clockwise from the right.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        angles: Range<f32>,
        width: f32,
        color: Color,
    ) -> Figure<'_> {
        self.stroked(
            arc_of(center, Vec2::splat(radius), angles, false),
            width,
            color,
        )
    }
}

/// From a rectangle to the square from (0, 0) to (1, 1).
fn unit_square_of(corner: Vec2, size: Vec2) -> Affine2 {
    let scale = size.map(|side| if side == 0.0 { 0.0 } else { side.recip() });
    Affine2::from_scale(scale) * Affine2::from_translation(-corner)
}

impl Figure<'_> {
    style_options!();

    /// Draws only a line of this width, with its middle on the edge.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.is_filled = false;
        self.stroke.width = width;
        self
    }

    /// What its line has at corners.
    pub fn join(&mut self, join: Join) -> &mut Self {
        self.stroke.join = join;
        self
    }

    /// What its line has at both ends.
    pub fn cap(&mut self, cap: Cap) -> &mut Self {
        self.stroke.cap = cap;
        self
    }

    /// Blends from its own colour at one point to another colour at a second.
    pub fn gradient(&mut self, from: Vec2, to: Vec2, color: Color) -> &mut Self {
        let way = to - from;
        self.skin = Skin::Gradient(Fill::Linear, color);
        self.to_uv = Some(Affine2::from_cols(way, way.perp(), from).inverse());
        self
    }

    /// Blends from its own colour at a centre to another colour at a radius.
    pub fn radial_gradient(&mut self, center: Vec2, radius: f32, color: Color) -> &mut Self {
        self.skin = Skin::Gradient(Fill::Radial, color);
        self.to_uv = Some(unit_square_of(center, Vec2::splat(radius)));
        self
    }

    /// Stretches a sprite over it, which its colour tints.
    pub fn texture(&mut self, sprite: Sprite) -> &mut Self {
        self.skin = Skin::Picture(sprite);
        self.to_uv = None;
        self
    }

    /// Covers it with copies of a sprite at its own size. One has its corner at the canvas's origin.
    pub fn repeat(&mut self, sprite: Sprite) -> &mut Self {
        self.skin = Skin::Repeated(sprite);
        self.to_uv = Some(unit_square_of(Vec2::ZERO, self.canvas.sprite_size(sprite)));
        self
    }

    /// Whether it looks the same where it is drawn twice.
    fn is_opaque(&self) -> bool {
        let look = self.canvas.state().look;
        let skin_is_opaque = match self.skin {
            Skin::Picture(sprite) | Skin::Repeated(sprite) => sprite == Sprite::WHITE,
            Skin::Gradient(_, last) => last.a == u8::MAX,
        };
        skin_is_opaque
            && self.style.color.faded(self.style.opacity).a == u8::MAX
            && !self.style.is_additive
            && look.blend == Blend::Normal
            && look.mask.is_none()
            && look.shading.is_none()
            && !self.canvas.is_in_batch()
    }

    /// Cuts it into triangles, in pixels from its middle, times the canvas's spare detail. Gives
    /// whether those overlap where they must not.
    fn tessellate(&mut self, tessellator: &mut Tessellator, matrix: Mat2) -> Option<bool> {
        let zoom = matrix.x_axis.length().max(matrix.y_axis.length());
        let size = self.whole?.size().max_element() + self.stroke.width;
        if size * zoom > MAX_PIXELS {
            return None;
        }
        if tessellator.begin(&self.outline, self.at, zoom, self.is_closed) > MAX_POINTS {
            let messages = &self.canvas.list.messages;
            messages.say(format_args!(
                "A polygon or line has more than the limit of {MAX_POINTS} points."
            ));
            return None;
        }
        let mut needs_mask = false;
        if self.is_filled {
            tessellator.fill(matches!(self.outline, Outline::Curve(_)));
        } else {
            let width = self.stroke.width * zoom;
            tessellator.stroke(Stroke {
                width,
                ..self.stroke
            });
            needs_mask =
                !self.is_opaque() && !tessellator.merge_overlaps(self.canvas.is_in_batch());
        }
        tessellator.transform(matrix / zoom);
        Some(needs_mask)
    }

    fn draw(&mut self, tessellator: &mut Tessellator) -> Option<()> {
        let whole = self.whole?;
        let has_ink = self.is_filled || self.stroke.width > 0.0;
        let reach = self.stroke.width * MAX_MITER;
        let mut to_pixels = self
            .canvas
            .placing(&self.style, whole, reach)
            .filter(|_| has_ink)?;
        let to_uv = self
            .to_uv
            .unwrap_or(unit_square_of(whole.min, whole.size()));
        let to_uv = Some(to_uv).filter(Affine2::is_finite)?;
        let is_soft = self.canvas.has_soft_edges();
        let spare = self.canvas.spare_detail();
        let pixels_wide = self.stroke.width * zoom_of(&to_pixels) * spare;
        if is_soft && !self.is_filled && pixels_wide < HAIRLINE {
            self.style.opacity *= pixels_wide / HAIRLINE;
            self.stroke.width *= HAIRLINE / pixels_wide;
        }
        if !is_soft {
            to_pixels.translation += NUDGE;
        }
        let matrix = to_pixels.matrix2 * spare;
        let needs_mask = self.tessellate(tessellator, matrix)?;
        let placing = Placing {
            middle: to_pixels.transform_point2(self.at),
            spare,
            to_uv: to_uv * Affine2::from_mat2_translation(matrix.inverse(), self.at),
            inside: is_soft.then(|| tessellator.soften(needs_mask || self.is_opaque())),
        };
        if needs_mask {
            self.draw_through_mask(tessellator, &placing);
        } else {
            placing.add(tessellator, self.canvas.triangles(&self.style, self.skin));
        }
        Some(())
    }

    /// An opaque copy is the mask for one quad, so nothing is drawn twice.
    fn draw_through_mask(&mut self, tessellator: &Tessellator, placing: &Placing) {
        let mut masked = self.canvas.masked(|mask| {
            placing.add(
                tessellator,
                mask.triangles(&Style::new(Color::WHITE, 0), Skin::Picture(Sprite::WHITE)),
            );
        });
        let bounds = Rect::around(tessellator.points()).unwrap_or_default();
        let mut output = masked.triangles(&self.style, self.skin);
        for corner in bounds.grown(2.0).corners() {
            output.add_vertex(placing.vertex(corner, Vec2::ZERO, 1.0));
        }
        output.add_quad([0, 1, 3, 2]);
    }
}

/// How a tessellator's points become vertices.
struct Placing {
    middle: Vec2,
    spare: f32,
    to_uv: Affine2,
    /// How much of a soft edge lies inside the points, if it has one.
    inside: Option<f32>,
}

impl Placing {
    /// The GPU moves it by `feather`, since only there does a batch know how large a pixel is.
    fn vertex(&self, point: Vec2, feather: Vec2, coverage: f32) -> MeshVertex {
        MeshVertex {
            at: self.middle + point / self.spare,
            uv: self.to_uv.transform_point2(point + feather),
            feather,
            color: Color::WHITE,
            coverage,
        }
    }

    fn add(&self, tessellator: &Tessellator, mut output: Triangles) {
        if let Some(inside) = self.inside {
            for (point, outward) in tessellator.points().zip(&tessellator.outward) {
                output.add_vertex(self.vertex(point, outward * -inside, 1.0));
            }
            for &(point, outward) in &tessellator.rim {
                output.add_vertex(self.vertex(point, outward * (1.0 - inside), 0.0));
            }
            for &quad in &tessellator.fringe {
                output.add_quad(quad);
            }
        } else {
            for point in tessellator.points() {
                output.add_vertex(self.vertex(point, Vec2::ZERO, 1.0));
            }
        }
        output.add_all(tessellator.triangles());
    }
}

impl Drop for Figure<'_> {
    fn drop(&mut self) {
        let mut tessellator = self
            .canvas
            .resources
            .workspace
            .tessellator
            .take()
            .unwrap_or_default();
        self.draw(&mut tessellator);
        self.canvas.resources.workspace.tessellator = Some(tessellator);
    }
}
