//! Rectangles, and trigonometry that gives the same bits on every platform.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// From the top-left corner and the size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            min: Vec2::new(x, y),
            max: Vec2::new(x + width, y + height),
        }
    }

    /// From the top-left corner and the size, as vectors.
    pub const fn at(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// From the centre and the size.
    pub const fn centered(center: Vec2, size: Vec2) -> Self {
        let half_width = size.x / 2.0;
        let half_height = size.y / 2.0;
        Self {
            min: Vec2::new(center.x - half_width, center.y - half_height),
            max: Vec2::new(center.x + half_width, center.y + half_height),
        }
    }

    /// The smallest rectangle that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self::at(point, Vec2::ZERO))
            .reduce(Self::union)
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            self.min.with_x(self.max.x),
            self.max,
            self.min.with_y(self.max.y),
        ]
    }

    /// Whether the point is inside. The top and left edges count, the others don't.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area. Touching edges don't count.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The point of the rectangle that is nearest to this one.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// How far the point is from the nearest part of the rectangle; 0 inside.
    pub fn distance(self, point: Vec2) -> f32 {
        self.clamp(point).distance(point)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Larger by this much on every side.
    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    /// The same rectangle somewhere else.
    pub fn moved(self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// With both corners multiplied, as for a change of unit.
    pub fn scaled(self, by: f32) -> Self {
        Self {
            min: self.min * by,
            max: self.max * by,
        }
    }
}

/// A rectangle of grid cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The top-left cell.
    pub min: IVec2,
    /// One past the bottom-right cell.
    pub max: IVec2,
}

impl Area {
    /// Cells beyond this distance from the origin are out of every grid's reach.
    pub const LIMIT: i32 = 1 << 30;
    /// Every cell.
    pub const ALL: Self = Self {
        min: IVec2::splat(-Self::LIMIT),
        max: IVec2::splat(Self::LIMIT),
    };

    /// From the top-left cell and the size.
    pub fn at(corner: IVec2, size: IVec2) -> Self {
        Self {
            min: corner,
            max: corner + size,
        }
    }

    /// The cells of this size that the rectangle touches.
    pub fn covering(rect: Rect, cell_size: Vec2) -> Self {
        let min = (rect.min / cell_size).floor().as_ivec2();
        let max = (rect.max / cell_size).ceil().as_ivec2();
        Self { min, max }.intersection(Self::ALL)
    }

    /// Columns and rows.
    pub fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min).max(IVec2::ZERO)
    }

    /// Whether there is no cell in it.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether the cell is inside.
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// The cells that are in both.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let rows = if self.is_empty() {
            0..0
        } else {
            self.min.y..self.max.y
        };
        rows.flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The rectangle that these cells cover, at this cell size.
    pub fn rect(self, cell_size: Vec2) -> Rect {
        Rect {
            min: self.min.as_vec2() * cell_size,
            max: self.max.as_vec2() * cell_size,
        }
    }
}

/// The unit vector at this angle, in radians clockwise from the right.
///
/// Unlike `f32::sin`, it gives the same bits on every platform, so simulations can use it.
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The angle of a vector: the inverse of [`direction`], and as portable.
pub fn angle_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// Where two line segments cross, if they do.
pub fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let first = b - a;
    let second = d - c;
    let between_starts = c - a;
    // For parallel segments this is 0, and the shares below are then out of range or NaN.
    let determinant = first.perp_dot(second);
    let along_first = between_starts.perp_dot(second) / determinant;
    let along_second = between_starts.perp_dot(first) / determinant;
    if (0.0..=1.0).contains(&along_first) && (0.0..=1.0).contains(&along_second) {
        Some(a.lerp(b, along_first))
    } else {
        None
    }
}

/// Moves `from` towards `to` by at most `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    to.max(from - step).min(from + step)
}
