//! Paths of straight lines and Bézier curves.

use super::contours::{Contours, point};
use crate::base::geometry::Rect;
use glam::Vec2;
use lyon_tessellation::geom::CubicBezierSegment;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Move(Vec2),
    Line(Vec2),
    /// Two control points, and the end.
    Cubic([Vec2; 3]),
    Close,
}

/// A path, for [`Canvas::curve`](crate::Canvas::curve) and [`Canvas::fill`](crate::Canvas::fill).
///
/// ```
/// # use shortfuse::prelude::*;
/// let heart = Curve::new(vec2(0.0, 10.0))
///     .cubic_to(vec2(-22.0, -6.0), vec2(-6.0, -18.0), vec2(0.0, -6.0))
///     .cubic_to(vec2(6.0, -18.0), vec2(22.0, -6.0), vec2(0.0, 10.0))
///     .close();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "each step gives the longer curve"]
pub struct Curve {
    steps: Vec<Step>,
    /// Where the part that is being drawn began, and where it has come to.
    start: Vec2,
    end: Vec2,
}

impl Curve {
    /// One that starts here.
    pub fn new(start: Vec2) -> Self {
        Self {
            steps: vec![Step::Move(start)],
            start,
            end: start,
        }
    }

    /// A smooth one that passes through each of these points.
    pub fn through(points: &[Vec2]) -> Self {
        let mut curve = Self::new(points.first().copied().unwrap_or_default());
        // Catmull-Rom: at each point it heads from the one before to the one after.
        let handle = |index: usize| {
            (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]) / 6.0
        };
        for index in 1..points.len() {
            let from = points[index - 1];
            let to = points[index];
            curve = curve.cubic_to(from + handle(index - 1), to - handle(index), to);
        }
        curve
    }

    fn then(mut self, step: Step, end: Vec2) -> Self {
        self.steps.push(step);
        Self { end, ..self }
    }

    /// Goes on in a straight line.
    pub fn line_to(self, end: Vec2) -> Self {
        self.then(Step::Line(end), end)
    }

    /// Goes on in a curve that one point pulls at.
    pub fn quadratic_to(self, control: Vec2, end: Vec2) -> Self {
        let from = self.end;
        self.cubic_to(
            from.lerp(control, 2.0 / 3.0),
            end.lerp(control, 2.0 / 3.0),
            end,
        )
    }

    /// Goes on in a curve that two points pull at.
    pub fn cubic_to(self, first: Vec2, second: Vec2, end: Vec2) -> Self {
        self.then(Step::Cubic([first, second, end]), end)
    }

    /// Goes straight back to where this part began.
    pub fn close(self) -> Self {
        let start = self.start;
        self.then(Step::Close, start)
    }

    /// Begins another part. Filled, one that lies inside another is a hole in it.
    pub fn move_to(self, start: Vec2) -> Self {
        Self { start, ..self }.then(Step::Move(start), start)
    }

    /// A rectangle round it, unless one of its points is no number.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let mut bounds = Rect::at(self.end, Vec2::ZERO);
        let mut pen = self.end;
        for step in &self.steps {
            let points = match *step {
                Step::Move(to) | Step::Line(to) => [to; 3],
                Step::Cubic(points) => points,
                Step::Close => continue,
            };
            if !points.iter().all(|point| point.is_finite()) {
                return None;
            }
            let mut part = Rect::at(points[2], Vec2::ZERO);
            if let Step::Cubic(_) = step {
                let exact = segment(pen, points).bounding_box();
                part.min = exact.min.to_array().into();
                part.max = exact.max.to_array().into();
            }
            bounds = bounds.union(part);
            pen = points[2];
        }
        Some(bounds)
    }

    /// Adds it as straight lines, after `place` has brought each point to pixels.
    pub(super) fn flatten(&self, place: impl Fn(Vec2) -> Vec2, contours: &mut Contours) {
        let mut start = Vec2::ZERO;
        let mut pen = Vec2::ZERO;
        for step in &self.steps {
            match *step {
                Step::Move(to) => {
                    contours.end(false);
                    start = place(to);
                    pen = start;
                }
                Step::Line(to) => {
                    contours.add(pen);
                    pen = place(to);
                    contours.add(pen);
                }
                Step::Cubic(points) => {
                    let points = points.map(&place);
                    contours.add(pen);
                    segment(pen, points).for_each_flattened(super::TOLERANCE, &mut |line| {
                        contours.add(line.to.to_array().into());
                    });
                    pen = points[2];
                }
                Step::Close => {
                    contours.end(true);
                    pen = start;
                }
            }
        }
        contours.end(false);
    }
}

fn segment(from: Vec2, [first, second, to]: [Vec2; 3]) -> CubicBezierSegment<f32> {
    CubicBezierSegment {
        from: point(from),
        ctrl1: point(first),
        ctrl2: point(second),
        to: point(to),
    }
}
