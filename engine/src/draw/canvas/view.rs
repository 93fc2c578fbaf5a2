//! Where a canvas's units land: cameras, transforms and clipping.

use super::{
    Canvas,
    state::{Filter, State, Surface, Warp},
};
use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
    },
    draw::Camera,
};
use glam::{Affine2, Vec2};

/// A little over a half, as in `sprite.wgsl`, so that what lies on half pixels rounds one way.
const ROUND_UP: f32 = 0.502;
/// A matrix that is this near to a plain turn is taken for one.
const TOLERANCE: f32 = 1e-5;

/// A batch looks its best up to this zoom.
const BATCH_DETAIL: f32 = 4.0;

/// The part of a transform that a sprite pays for in the game's own loop. The pixels that it gives
/// are the surface's, unless the state has a [`Warp`] to follow it.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub scale: f32,
    pub offset: Vec2,
    /// The middle and half the size of what can be seen, in those pixels.
    pub middle: Vec2,
    pub half: Vec2,
}

impl View {
    pub fn of(surface: &Surface) -> Self {
        Self::seeing(surface.area.rect(Vec2::ONE), surface.density, Vec2::ZERO)
    }

    fn seeing(seen: Rect, scale: f32, offset: Vec2) -> Self {
        Self {
            scale,
            offset,
            middle: seen.center(),
            half: seen.size() / 2.0,
        }
    }
}

/// The smallest rectangle that holds this one after a transform.
pub(super) fn bounds_after(transform: &Affine2, rect: Rect) -> Rect {
    let matrix = transform.matrix2;
    let size = matrix.x_axis.abs() * rect.size().x + matrix.y_axis.abs() * rect.size().y;
    Rect::centered(transform.transform_point2(rect.center()), size)
}

/// How much a transform enlarges, on the whole.
pub(super) fn zoom_of(transform: &Affine2) -> f32 {
    transform.matrix2.determinant().abs().sqrt()
}

pub(super) fn is_upright(transform: &Affine2) -> bool {
    let matrix = transform.matrix2;
    let slant = matrix.x_axis.y.abs() + matrix.y_axis.x.abs();
    slant <= zoom_of(transform) * TOLERANCE
}

pub(super) fn whole_pixel(at: Vec2) -> Vec2 {
    (at + ROUND_UP).floor()
}

impl Canvas<'_> {
    pub(super) fn surface(&self) -> &Surface {
        self.list.surface(self.state().surface)
    }

    pub(super) fn is_in_batch(&self) -> bool {
        self.list.sources.is_some()
    }

    /// How much finer than they are now curves and letters must be, since they may be enlarged later.
    pub(super) fn spare_detail(&self) -> f32 {
        if self.is_in_batch() {
            BATCH_DETAIL
        } else {
            1.0
        }
    }

    /// The pixels that can be drawn on.
    pub(super) fn open_area(&self) -> Area {
        self.state().look.clip.unwrap_or(self.surface().area)
    }

    /// From this canvas's units to its surface's pixels.
    pub(super) fn to_pixels(&self) -> Affine2 {
        let scale = Vec2::splat(self.view.scale);
        let view =
            Affine2::from_mat2_translation(glam::Mat2::from_diagonal(scale), self.view.offset);
        match self.state().warp {
            Some(warp) => warp.matrix * view,
            None => view,
        }
    }

    /// Pixel art moves by whole pixels, so that all of it moves together.
    fn snapped(&self, offset: Vec2) -> Vec2 {
        if self.state().look.filter == Filter::Nearest && !self.is_in_batch() {
            whole_pixel(offset)
        } else {
            offset
        }
    }

    /// A canvas in this state whose units go to the surface's pixels in this way.
    pub(super) fn viewed(&mut self, mut state: State, to_pixels: Affine2) -> Canvas<'_> {
        let open = state
            .look
            .clip
            .unwrap_or(self.list.surface(state.surface).area);
        let seen = open.rect(Vec2::ONE);
        let scale = zoom_of(&to_pixels);
        let across = to_pixels.matrix2.x_axis / scale;
        let down = to_pixels.matrix2.y_axis / scale;
        let only_turns = across.perp().abs_diff_eq(down, TOLERANCE);

        let view = if only_turns && across.abs_diff_eq(Vec2::X, TOLERANCE) {
            state.warp = None;
            let offset = self.snapped(to_pixels.translation);
            View::seeing(seen, to_pixels.matrix2.x_axis.x, offset)
        } else {
            let matrix = Affine2::from_cols(across, down, to_pixels.translation);
            let turn = only_turns.then(|| across.to_angle());
            state.warp = Some(Warp { matrix, turn });
            View::seeing(bounds_after(&matrix.inverse(), seen), scale, Vec2::ZERO)
        };
        let key = self.list.key_for(state, self.key.layer());
        self.with(view, key)
    }

    /// The size of the screen, or of the target or viewport, in pixels.
    pub fn size(&self) -> Vec2 {
        self.surface().size
    }

    /// A rectangle that holds all that can be seen, in the units that this canvas draws in.
    pub fn visible(&self) -> Rect {
        let view = self.view;
        Rect::centered(
            (view.middle - view.offset) / view.scale,
            view.half * 2.0 / view.scale.abs(),
        )
    }

    /// Where a point of this canvas lands on the screen, or in the target or viewport.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.to_pixels().transform_point2(point) / self.surface().density
    }

    /// The point of this canvas that lands there, such as the one under the pointer.
    pub fn to_local(&self, on_screen: Vec2) -> Vec2 {
        let mut pixel = on_screen * self.surface().density;
        if let Some(warp) = self.state().warp {
            pixel = warp.matrix.inverse().transform_point2(pixel);
        }
        (pixel - self.view.offset) / self.view.scale
    }

    /// A canvas that draws the world as the camera sees it.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn camera(&mut self, camera: &Camera) -> Canvas<'_> {
        let density = self.surface().density;
        let shown = camera.shown(self.between, self.frame.tick, self.frame.shake_strength);
        let scale = Vec2::splat(camera.zoom * density);
        let mut to_pixels = Affine2::from_scale_angle_translation(scale, -shown.angle, Vec2::ZERO);
        let mut offset = self.size() * density / 2.0 - to_pixels.transform_vector2(shown.center);
        if shown.angle == 0.0 {
            // Rounded each by itself, the view and what it keeps pace with would jitter against
            // each other. So the view rounds to keep that on its pixel.
            let target = shown.target * scale;
            let steady = self.snapped(target + offset) - self.snapped(target);
            offset = Vec2::select(shown.keeps_pace, steady, offset);
        }
        to_pixels.translation = offset;
        self.viewed(*self.state(), to_pixels)
    }

    /// A canvas whose origin lies at this point, and whose units are `scale` times as large.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn transformed(&mut self, origin: Vec2, scale: f32) -> Canvas<'_> {
        let mut view = self.view;
        view.offset += origin * view.scale;
        view.scale *= scale;
        if self.state().warp.is_none() {
            view.offset = self.snapped(view.offset);
        }
        self.with(view, self.key)
    }

    /// A canvas whose origin lies at this point, turned about it by radians clockwise.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn turned(&mut self, origin: Vec2, angle: f32) -> Canvas<'_> {
        self.transform(Affine2::from_angle_translation(angle, origin))
    }

    /// A canvas under any transform, which can also stretch, mirror and skew. Transforms nest, and
    /// cost no draw call.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn transform(&mut self, transform: Affine2) -> Canvas<'_> {
        self.viewed(*self.state(), self.to_pixels() * transform)
    }

    /// A canvas that draws only inside this rectangle. Clips nest.
    #[must_use = "it gives a new canvas, and changes nothing about this one"]
    pub fn clip(&mut self, rect: Rect) -> Canvas<'_> {
        let to_pixels = self.to_pixels();
        if !is_upright(&to_pixels) {
            return self.masked(|mask| {
                mask.rect(rect, Color::WHITE);
            });
        }
        let bounds = bounds_after(&to_pixels, rect);
        let mut state = *self.state();
        state.look.clip = Some(self.open_part(Area {
            min: whole_pixel(bounds.min).as_ivec2(),
            max: whole_pixel(bounds.max).as_ivec2(),
        }));
        self.viewed(state, to_pixels)
    }

    /// What can be drawn on of these pixels.
    pub(super) fn open_part(&self, area: Area) -> Area {
        let open = area.intersection(self.open_area());
        if open.is_empty() {
            Area::default()
        } else {
            open
        }
    }
}
