//! The shapes that figures have.

use super::{Curve, contours::Contours};
use crate::base::geometry::Rect;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

#[derive(Clone, Copy)]
pub(crate) enum Outline<'a> {
    Triangle([Vec2; 3]),
    Points(&'a [Vec2]),
    Curve(&'a Curve),
    RoundedRect(Rect, f32),
    /// A part of an ellipse, and perhaps its centre.
    Arc {
        center: Vec2,
        radii: Vec2,
        from: f32,
        sweep: f32,
        has_center: bool,
    },
}

pub(crate) fn bounds_of(points: impl Iterator<Item = Vec2> + Clone) -> Option<Rect> {
    Rect::around(points.clone()).filter(|_| points.into_iter().all(Vec2::is_finite))
}

impl Outline<'_> {
    /// A rectangle round it, or round an arc's whole ellipse. None if a value makes no sense.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = match *self {
            Self::Triangle(points) => bounds_of(points.into_iter())?,
            Self::Points(points) => bounds_of(points.iter().copied())?,
            Self::Curve(curve) => curve.bounds()?,
            Self::RoundedRect(rect, radius) if radius >= 0.0 => {
                bounds_of([rect.min, rect.max].into_iter())?
            }
            Self::Arc {
                center,
                radii,
                from,
                sweep,
                ..
            } if (from + sweep).is_finite() && sweep != 0.0 => Rect::centered(center, radii * 2.0),
            _ => return None,
        };
        (bounds.size().is_finite() && bounds.size().min_element() >= 0.0).then_some(bounds)
    }

    /// Adds it as straight lines, measured from `origin` and enlarged by `zoom`.
    pub(super) fn flatten(
        &self,
        origin: Vec2,
        zoom: f32,
        mut is_closed: bool,
        contours: &mut Contours,
    ) {
        let place = |at: Vec2| (at - origin) * zoom;
        match *self {
            Self::Triangle(ref points) => {
                return Outline::Points(points).flatten(origin, zoom, is_closed, contours);
            }
            Self::Points(points) => {
                for &at in points {
                    contours.add(place(at));
                }
            }
            Self::Curve(curve) => curve.flatten(place, contours),
            Self::RoundedRect(rect, radius) => {
                let rect = Rect::around([rect.min, rect.max].map(place)).unwrap_or_default();
                let radius = (radius * zoom).clamp(0.0, rect.size().min_element() / 2.0);
                for (index, corner) in rect.grown(-radius).corners().into_iter().enumerate() {
                    let from = PI + index as f32 * FRAC_PI_2;
                    contours.add_arc(corner, Vec2::splat(radius), from, FRAC_PI_2);
                }
            }
            Self::Arc {
                center,
                radii,
                from,
                sweep,
                has_center,
            } => {
                let is_whole = sweep.abs() >= TAU;
                if has_center && !is_whole {
                    contours.add(place(center));
                }
                contours.add_arc(place(center), radii * zoom, from % TAU, sweep);
                is_closed |= is_whole;
            }
        }
        contours.end(is_closed);
    }
}
