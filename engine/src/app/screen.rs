//! How the game's screen lies in the window.

use super::App;
use crate::{
    base::geometry::{Area, Rect},
    draw::{
        Art, Filter,
        canvas::state::{Role, Surface},
    },
};
use glam::{IVec2, UVec2, Vec2};

/// How a [resolution](App::resolution) is brought to the window's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// As large as fits, between black bars.
    #[default]
    Fit,
    /// By a whole number, so that all pixels are alike, inside a black border.
    Whole,
    /// As `Fit`, but the screen grows to fill the bars. `ctx.screen` follows it.
    Expand,
    /// As `Whole`, but the screen grows to fill the border.
    ExpandWhole,
}

/// What the game's own pixels are made of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sharpness {
    #[default]
    Pixels,
    Subpixels,
    Smooth,
}

#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub surface: Surface,
    /// In the window's pixels.
    pub place: Rect,
}

impl Screen {
    /// From the window's pixels to the game's.
    pub fn point_at(&self, in_window: Vec2) -> Vec2 {
        let in_pixels =
            (in_window - self.place.min) * self.surface.area.size().as_vec2() / self.place.size();
        in_pixels / self.surface.density
    }
}

impl App {
    pub(super) fn art(&self) -> Art {
        Art {
            filter: if self.sharpness == Sharpness::Smooth {
                Filter::Linear
            } else {
                Filter::Nearest
            },
            has_smooth_edges: self.resolution.is_none() || self.sharpness != Sharpness::Pixels,
        }
    }

    /// The screen's size, how many of the window's pixels a unit takes, and how many all of it does.
    fn fit(&self, window: Vec2, monitor_scale: f32) -> (Vec2, f32, Vec2) {
        let filling = |scale: f32| {
            let exact = window / scale;
            // Smooth art isn't stretched to fit, so its last units lie partly outside.
            let size = if self.sharpness == Sharpness::Smooth {
                (exact - 0.001).ceil()
            } else {
                exact.round()
            };
            (size.max(Vec2::ONE), scale, window)
        };
        let Some(resolution) = self.resolution.map(|size| size.as_vec2()) else {
            return filling(monitor_scale);
        };
        let fitting = (window / resolution).min_element();
        // In a window that is too small, all of it shows all the same.
        let whole = if fitting < 1.0 {
            fitting
        } else {
            fitting.floor()
        };
        let scaled = |size: Vec2, scale: f32| (size, scale, (size * scale).round().max(Vec2::ONE));
        match self.scaling {
            Scaling::Fit => scaled(resolution, fitting),
            Scaling::Whole => scaled(resolution, whole),
            Scaling::ExpandWhole if fitting >= 1.0 => scaled((window / whole).ceil(), whole),
            Scaling::Expand | Scaling::ExpandWhole => filling(fitting),
        }
    }

    pub(super) fn screen_in(&self, window: UVec2, monitor_scale: f32) -> Screen {
        let (size, scale, shown) = self.fit(window.as_vec2(), monitor_scale);
        let surface = match self.sharpness {
            Sharpness::Pixels => Surface::new(Role::Screen, size, 1.0),
            Sharpness::Subpixels => Surface::new(Role::Screen, size, scale.floor().max(1.0)),
            Sharpness::Smooth => Surface {
                area: Area::at(IVec2::ZERO, shown.as_ivec2()),
                // So that the screen reaches the last row of pixels, however that was rounded.
                ..Surface::new(Role::Screen, size, (shown / size).max_element().max(scale))
            },
        };
        Screen {
            surface,
            place: Rect::at(((window.as_vec2() - shown) / 2.0).floor(), shown),
        }
    }
}

/// How many of a window's pixels one pixel of the engine's messages and tools takes. Their text is
/// as large as that of a game of 480x270.
pub(crate) fn overlay_scale(window: UVec2) -> f32 {
    (window / UVec2::new(480, 270)).min_element().max(1) as f32
}
