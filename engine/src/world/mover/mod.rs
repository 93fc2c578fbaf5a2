//! A character's box, swept against terrain one axis at a time.

use crate::{
    base::geometry::Rect,
    world::terrain::{Material, Terrain},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const X: usize = 0;
const Y: usize = 1;

/// A box that walks, jumps and falls through [`Terrain`]. It never snags on the seam between two
/// cells, keeps its speed along a wall, and walks the slopes of tiles' collision shapes.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn walk(hero: &mut Mover, terrain: &Terrain, ctx: &Context) {
///     hero.velocity.x = ctx.input.axis("left", "right") * 110.0;
///     hero.velocity.y += 900.0 * ctx.dt;
///     if hero.on_ground && ctx.input.pressed("up") {
///         hero.velocity.y = -300.0;
///     }
///     hero.slide(terrain, &[], ctx.dt);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// The middle of the box.
    pub center: Vec2,
    /// Where it was before the latest [`slide`](Self::slide), for [`Canvas::lerp`](crate::Canvas::lerp).
    pub previous: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Units a second. Sliding zeroes the part that is blocked.
    pub velocity: Vec2,
    /// Whether it falls through one-way platforms.
    pub drops_through: bool,
    /// The steepest slope that it walks, as rise over run.
    pub steepest_slope: f32,
    /// Whether it stood on something after the latest slide.
    pub on_ground: bool,
    /// Whether it ran into a wall.
    pub on_wall: bool,
    /// Whether it hit a ceiling.
    pub on_ceiling: bool,
}

/// The lane that a box sweeps along one axis, and how far it can get in it.
struct Lane {
    body: Rect,
    axis: usize,
    is_forward: bool,
    skin: f32,
    /// Its two sides on the other axis.
    low: f32,
    high: f32,
    /// The distance to the nearest obstacle so far.
    room: f32,
}

impl Lane {
    fn new(body: Rect, axis: usize, is_forward: bool, skin: f32) -> Self {
        let across = 1 - axis;
        Self {
            body,
            axis,
            is_forward,
            skin,
            low: body.min[across] + skin,
            high: body.max[across] - skin,
            room: f32::INFINITY,
        }
    }

    /// Takes in an obstacle that spans this much of the axis, unless it is behind or round the box.
    fn meet(&mut self, min: f32, max: f32) {
        let gap = if self.is_forward {
            min - self.body.max[self.axis]
        } else {
            self.body.min[self.axis] - max
        };
        if gap >= -2.0 * self.skin {
            self.room = self.room.min(gap);
        }
    }

    fn meet_rect(&mut self, rect: Rect) {
        let across = 1 - self.axis;
        if rect.max[across] > self.low && rect.min[across] < self.high {
            self.meet(rect.min[self.axis], rect.max[self.axis]);
        }
    }

    /// Takes in the part of a segment that lies in the lane.
    fn meet_segment(&mut self, from: Vec2, to: Vec2) {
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
        self.meet(first.min(last), first.max(last));
    }

    fn meet_terrain(&mut self, terrain: &Terrain, swept: Rect, lands_on_platforms: bool) {
        for cell in terrain.cells_near(swept).cells() {
            let (material, tile) = terrain.top(cell);
            let shapes = terrain.shapes(cell, tile);
            if material.blocks() && shapes.len() > 0 {
                for points in shapes {
                    let next_points = points.clone().cycle().skip(1);
                    for (from, to) in points.zip(next_points) {
                        self.meet_segment(from, to);
                    }
                }
            } else if material.blocks() || (material == Material::OneWay && lands_on_platforms) {
                self.meet_rect(terrain.cell_rect(cell));
            }
        }
    }
}

impl Mover {
    /// A box at rest.
    pub fn new(center: Vec2, size: Vec2) -> Self {
        Self {
            center,
            previous: center,
            size,
            velocity: Vec2::ZERO,
            drops_through: false,
            steepest_slope: 1.2,
            on_ground: false,
            on_wall: false,
            on_ceiling: false,
        }
    }

    /// The box.
    pub fn rect(&self) -> Rect {
        Rect::centered(self.center, self.size)
    }

    /// Moves by its velocity for this many seconds, as far as the terrain, or `None`, and these
    /// solid boxes allow.
    ///
    /// A box that rises under its feet, by up to half of the mover's height from one slide to the
    /// next, carries it up as far as there is room. A box that it is deeper inside doesn't hold it.
    pub fn slide<'t>(&mut self, terrain: impl Into<Option<&'t Terrain>>, solids: &[Rect], dt: f32) {
        let terrain = terrain.into();
        self.previous = self.center;
        if !self.velocity.is_finite() {
            self.velocity = Vec2::ZERO;
        }
        let step = self.velocity * dt;
        let is_squeezed = self.ride_up(terrain, solids);
        let follows_slopes = self.on_ground
            && step.y >= 0.0
            && terrain.is_some_and(|terrain| terrain.map().tiles.has_shapes);
        let rise = step.x.abs() * self.steepest_slope + self.skin(terrain) * 2.0;

        self.walk(terrain, solids, step.x, follows_slopes.then_some(rise));
        if is_squeezed {
            self.on_ground = true;
            self.on_ceiling = true;
        } else {
            // Look a little further down than the step, to stay on a slope or on a floor at rest.
            let reach = if follows_slopes {
                rise * 2.0
            } else {
                self.skin(terrain)
            };
            self.fall_or_rise(terrain, solids, step.y, reach);
        }
        if self.on_wall {
            self.velocity.x = 0.0;
        }
        if self.on_ground || self.on_ceiling {
            self.velocity.y = 0.0;
        }
    }

    /// Moves along x. Where that is blocked, it tries again from `climb` higher up.
    fn walk(
        &mut self,
        terrain: Option<&Terrain>,
        solids: &[Rect],
        distance: f32,
        climb: Option<f32>,
    ) {
        let mut raised = *self;
        self.on_wall = self.sweep(terrain, solids, X, distance);
        if self.on_wall
            && let Some(climb) = climb
        {
            raised.sweep(terrain, solids, Y, -climb);
            if !raised.sweep(terrain, solids, X, distance) {
                self.center = raised.center;
                self.on_wall = false;
            }
        }
    }

    /// Moves along y. Unless it is on its way up, it lands on any floor within `reach`.
    fn fall_or_rise(
        &mut self,
        terrain: Option<&Terrain>,
        solids: &[Rect],
        distance: f32,
        reach: f32,
    ) {
        let mut lowered = *self;
        self.on_ground = distance >= 0.0 && lowered.sweep(terrain, solids, Y, distance.max(reach));
        if !self.on_ground {
            self.on_ceiling = self.sweep(terrain, solids, Y, distance);
            return;
        }
        // A floor that creeps up within the skin lifts it, but never into terrain.
        let lift = self.center.y - lowered.center.y;
        self.on_ceiling = lift > 0.0 && self.sweep(terrain, &[], Y, -lift);
        if !self.on_ceiling {
            self.center = lowered.center;
        }
    }

    /// Gets on top of the boxes that have risen into its feet. True if a ceiling is in the way.
    fn ride_up(&mut self, terrain: Option<&Terrain>, solids: &[Rect]) -> bool {
        let stands_or_falls = self.velocity.y > 0.0 || (self.on_ground && self.velocity.y == 0.0);
        if !stands_or_falls {
            return false;
        }
        let body = self.rect();
        let skin = self.skin(terrain);
        let mut lift: f32 = 0.0;
        for solid in solids {
            let depth = body.max.y - solid.min.y;
            let width = (body.max.x - solid.min.x).min(solid.max.x - body.min.x);
            // `sweep` deals with an overlap of up to two skins.
            let is_at_feet = width > skin && depth > 2.0 * skin && depth <= self.size.y / 2.0;
            if !is_at_feet {
                continue;
            }
            let came_from_the_side = !self.on_ground && width < depth;
            // One that stands on something else is lifted only by a box that comes up under its middle.
            let is_under_middle = solid.max.y > body.max.y + skin
                && (solid.min.x..=solid.max.x).contains(&self.center.x);
            if !came_from_the_side && (is_under_middle || !self.has_footing(terrain, solids)) {
                lift = lift.max(depth);
            }
        }
        self.sweep(terrain, solids, Y, -lift)
    }

    /// Whether it stands on something that it isn't inside.
    fn has_footing(&self, terrain: Option<&Terrain>, solids: &[Rect]) -> bool {
        let mut lowered = *self;
        lowered.sweep(terrain, solids, Y, self.skin(terrain))
    }

    /// Moves along x and then along y, as far as it can, and says whether it got the whole way.
    /// Its velocity and flags stay. On a copy, this asks whether there is room.
    pub fn shift<'t>(
        &mut self,
        terrain: impl Into<Option<&'t Terrain>>,
        solids: &[Rect],
        by: Vec2,
    ) -> bool {
        let terrain = terrain.into();
        let blocked_x = self.sweep(terrain, solids, X, by.x);
        let blocked_y = self.sweep(terrain, solids, Y, by.y);
        !blocked_x && !blocked_y
    }

    /// An overlap this thin is rounding, and counts as touching.
    fn skin(&self, terrain: Option<&Terrain>) -> f32 {
        let scale = terrain.map_or(self.size, Terrain::cell_size).min_element();
        // Far from the origin, floats are coarser.
        let rounding = self.center.abs().max_element() * 4e-7;
        (scale / 500.0).max(rounding)
    }

    /// Moves along one axis, and says whether something was in the way.
    fn sweep(
        &mut self,
        terrain: Option<&Terrain>,
        solids: &[Rect],
        axis: usize,
        distance: f32,
    ) -> bool {
        if distance == 0.0 {
            return false;
        }
        let body = self.rect();
        let mut lane = Lane::new(body, axis, distance > 0.0, self.skin(terrain));
        for &solid in solids {
            lane.meet_rect(solid);
        }
        if let Some(terrain) = terrain {
            let lands_on_platforms = axis == Y && distance > 0.0 && !self.drops_through;
            let swept = body.union(body.moved(Vec2::AXES[axis] * distance));
            lane.meet_terrain(terrain, swept, lands_on_platforms);
        }
        self.center[axis] += lane.room.min(distance.abs()) * distance.signum();
        lane.room < distance.abs()
    }
}
