//! Finds the first thing in the way of a box that moves along one axis.

use super::{MoverHit, Obstacle};
use crate::{
    base::geometry::Rect,
    world::terrain::{Material, Terrain},
};
use glam::Vec2;

/// The lane that a box sweeps along one axis, and how far it can get in it.
pub(super) struct Lane {
    body: Rect,
    axis: usize,
    is_forward: bool,
    skin: f32,
    /// Its two sides on the other axis.
    low: f32,
    high: f32,
    /// The distance to the nearest obstacle so far.
    pub room: f32,
    pub hit: Option<MoverHit>,
    /// How far that lies to the side of the box's middle.
    aside: f32,
}

impl Lane {
    pub fn new(body: Rect, axis: usize, is_forward: bool, skin: f32) -> Self {
        let across = 1 - axis;
        Self {
            body,
            axis,
            is_forward,
            skin,
            low: body.min[across] + skin,
            high: body.max[across] - skin,
            room: f32::INFINITY,
            hit: None,
            aside: 0.0,
        }
    }

    /// The normal of a face that stands square in the way.
    fn head_on(&self) -> Vec2 {
        let mut normal = Vec2::ZERO;
        normal[self.axis] = if self.is_forward { -1.0 } else { 1.0 };
        normal
    }

    /// Takes in an obstacle that spans this much of the axis, unless it is behind or round the box.
    /// `middle` is its place across the lane.
    fn meet(&mut self, min: f32, max: f32, middle: f32, hit: MoverHit) {
        let gap = if self.is_forward {
            min - self.body.max[self.axis]
        } else {
            self.body.min[self.axis] - max
        };
        if gap < -2.0 * self.skin || gap > self.room + self.skin {
            return;
        }
        // Of a row of cells, the one that is hit is the one over or under its middle.
        let aside = (middle - self.low.midpoint(self.high)).abs();
        if gap < self.room - self.skin || aside < self.aside {
            self.hit = Some(hit);
            self.aside = aside;
        }
        self.room = self.room.min(gap);
    }

    pub fn meet_rect(&mut self, rect: Rect, obstacle: Obstacle) {
        let across = 1 - self.axis;
        if rect.max[across] > self.low && rect.min[across] < self.high {
            let hit = MoverHit {
                obstacle,
                normal: self.head_on(),
            };
            self.meet(
                rect.min[self.axis],
                rect.max[self.axis],
                rect.center()[across],
                hit,
            );
        }
    }

    /// Takes in the part of a segment that lies in the lane.
    fn meet_segment(&mut self, from: Vec2, to: Vec2, obstacle: Obstacle) {
        let Self {
            axis, low, high, ..
        } = *self;
        let across = 1 - axis;
        let [a, b] = if from[across] <= to[across] {
            [from, to]
        } else {
            [to, from]
        };
        if b[across] <= low || a[across] >= high {
            return;
        }
        let at = |place: f32| {
            a[axis] + (b[axis] - a[axis]) * (place - a[across]) / (b[across] - a[across])
        };
        let first = if a[across] < low { at(low) } else { a[axis] };
        let last = if b[across] > high { at(high) } else { b[axis] };

        // Either a corner of the box meets the segment, or an end of the segment meets a side of the box.
        let first_is_nearer = (first < last) == self.is_forward;
        let meets_corner = if first_is_nearer {
            a[across] < low
        } else {
            b[across] > high
        };
        let mut normal = self.head_on();
        if meets_corner {
            let square = (b - a).perp().normalize_or(normal);
            normal = square * square.dot(normal).signum();
        }
        let middle = a[across].midpoint(b[across]);
        self.meet(
            first.min(last),
            first.max(last),
            middle,
            MoverHit { obstacle, normal },
        );
    }

    pub fn meet_terrain(&mut self, terrain: &Terrain, swept: Rect, lands_on_platforms: bool) {
        for cell in terrain.cells_near(swept).cells() {
            let (material, tile) = terrain.top(cell);
            let shapes = terrain.shapes(cell, tile);
            if material.blocks() && shapes.len() > 0 {
                for points in shapes {
                    let next_points = points.clone().cycle().skip(1);
                    for (from, to) in points.zip(next_points) {
                        self.meet_segment(from, to, Obstacle::Cell(cell));
                    }
                }
            } else if material.blocks() || (material == Material::OneWay && lands_on_platforms) {
                self.meet_rect(terrain.cell_rect(cell), Obstacle::Cell(cell));
            }
        }
    }
}
