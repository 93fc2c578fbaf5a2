//! A character's box, swept against terrain one axis at a time.

use crate::{
    base::geometry::Rect,
    world::terrain::{Material, Terrain},
};
use glam::Vec2;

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
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// How far a segment reaches along an axis, between `low` and `high` on the other.
fn extent(a: Vec2, b: Vec2, axis: usize, low: f32, high: f32) -> Option<(f32, f32)> {
    let across = 1 - axis;
    let (a, b) = if a[across] <= b[across] {
        (a, b)
    } else {
        (b, a)
    };
    if b[across] <= low || a[across] >= high {
        return None;
    }
    let at =
        |place: f32| a[axis] + (b[axis] - a[axis]) * (place - a[across]) / (b[across] - a[across]);
    let first = if a[across] < low { at(low) } else { a[axis] };
    let last = if b[across] > high { at(high) } else { b[axis] };
    Some((first.min(last), first.max(last)))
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
            let came_from_above =
                solid.max.y <= body.max.y + skin && self.has_footing(terrain, solids);
            if !came_from_the_side && !came_from_above {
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
        !(self.sweep(terrain, solids, X, by.x) | self.sweep(terrain, solids, Y, by.y))
    }

    /// An overlap this thin is rounding, and counts as touching.
    fn skin(&self, terrain: Option<&Terrain>) -> f32 {
        (terrain.map_or(self.size, Terrain::cell_size).min_element() / 500.0)
            .max(self.center.abs().max_element() * 4e-7)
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
        let (body, skin, across) = (self.rect(), self.skin(terrain), 1 - axis);
        let (low, high) = (body.min[across] + skin, body.max[across] - skin);
        let mut room = f32::INFINITY;
        let mut meet = |(near, far): (f32, f32)| {
            let gap = if distance > 0.0 {
                near - body.max[axis]
            } else {
                body.min[axis] - far
            };
            if gap >= -2.0 * skin {
                room = room.min(gap);
            }
        };
        let span = |rect: Rect| {
            (rect.max[across] > low && rect.min[across] < high)
                .then_some((rect.min[axis], rect.max[axis]))
        };
        solids.iter().copied().filter_map(span).for_each(&mut meet);

        let lands_on_platforms = axis == Y && distance > 0.0 && !self.drops_through;
        let swept = body.union(body.moved(Vec2::AXES[axis] * distance));
        for (terrain, cell) in terrain.into_iter().flat_map(|terrain| {
            terrain
                .cells_near(swept)
                .cells()
                .map(move |cell| (terrain, cell))
        }) {
            let (material, tile) = terrain.top(cell);
            let shapes = terrain.shapes(cell, tile);
            if material.blocks() && shapes.len() > 0 {
                for points in shapes {
                    let edges = points.clone().zip(points.cycle().skip(1));
                    edges
                        .filter_map(|(a, b)| extent(a, b, axis, low, high))
                        .for_each(&mut meet);
                }
            } else if material.blocks() || (material == Material::OneWay && lands_on_platforms) {
                span(terrain.cell_rect(cell))
                    .into_iter()
                    .for_each(&mut meet);
            }
        }
        self.center[axis] += room.min(distance.abs()) * distance.signum();
        room < distance.abs()
    }
}
