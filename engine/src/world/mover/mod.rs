//! A character's box, swept against terrain one axis at a time.

mod lane;
mod obstacles;
mod platform;
mod platformer;
mod solids;
mod top_down;

pub use obstacles::{MoverHit, Obstacle, Obstacles};
pub use platform::Platform;
pub use platformer::{Platformer, PlatformerFeel, PlatformerInput};
pub use solids::Solids;
pub use top_down::{TopDown, TopDownFeel};

use crate::{base::geometry::Rect, world::terrain::Terrain};
use glam::Vec2;
use lane::Lane;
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
    /// The highest step that it walks up, or down without leaving the ground. The default is 0.
    #[serde(default)]
    pub step_height: f32,
    /// Whether a [`Platform`] has pressed it into something else.
    #[serde(default)]
    pub is_crushed: bool,
    /// What it stood on after the latest slide.
    pub ground: Option<MoverHit>,
    /// What it ran into.
    pub wall: Option<MoverHit>,
    /// What it hit from below.
    pub ceiling: Option<MoverHit>,
}

impl Default for Mover {
    /// One of no size at the origin, so that a [`Save`](crate::Save) that holds it can derive its own.
    fn default() -> Self {
        Self::new(Vec2::ZERO, Vec2::ZERO)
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
            step_height: 0.0,
            is_crushed: false,
            ground: None,
            wall: None,
            ceiling: None,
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
        self.travel(
            Obstacles {
                terrain: terrain.into(),
                solids,
                ..Obstacles::default()
            },
            dt,
        );
    }

    /// The same, among moving [`Platform`]s too.
    pub fn travel<'o>(&mut self, obstacles: impl Into<Obstacles<'o>>, dt: f32) {
        let obstacles = obstacles.into();
        self.previous = self.center;
        self.follow_platforms(obstacles);
        self.move_by_velocity(obstacles, dt);
    }

    fn move_by_velocity(&mut self, obstacles: Obstacles, dt: f32) {
        if !self.velocity.is_finite() {
            self.velocity = Vec2::ZERO;
        }
        let step = self.velocity * dt;
        let skin = self.skin(obstacles);
        let roof = self.ride_up(obstacles);

        // How far it looks up for a way on, and down for a floor: at least a little, to stay on one at rest.
        let mut climb = 0.0;
        let mut reach = skin;
        if self.on_ground && step.y >= 0.0 {
            if obstacles
                .terrain
                .is_some_and(|terrain| terrain.map().tiles.has_shapes)
            {
                climb = step.x.abs() * self.steepest_slope + skin * 2.0;
                reach = climb * 2.0;
            }
            if self.step_height > 0.0 {
                climb = climb.max(self.step_height + skin);
                reach = reach.max(self.step_height + skin * 2.0);
            }
        }
        self.walk(obstacles, step.x, climb);
        if roof.is_some() {
            self.ceiling = roof;
            self.ground = None;
        } else {
            self.fall_or_rise(obstacles, step.y, reach);
        }

        self.on_ground = self.ground.is_some() || roof.is_some();
        self.on_wall = self.wall.is_some();
        self.on_ceiling = self.ceiling.is_some();
        if self.on_wall {
            self.velocity.x = 0.0;
        }
        if self.on_ground || self.on_ceiling {
            self.velocity.y = 0.0;
        }
    }

    /// Moves along x. Where that is blocked, it tries again from `climb` higher up.
    fn walk(&mut self, obstacles: Obstacles, distance: f32, climb: f32) {
        let mut raised = *self;
        self.wall = self.sweep(obstacles, X, distance);
        if self.wall.is_some() && climb > 0.0 {
            raised.sweep(obstacles, Y, -climb);
            if raised.sweep(obstacles, X, distance).is_none() {
                self.center = raised.center;
                self.wall = None;
            }
        }
    }

    /// Moves along y. Unless it is on its way up, it lands on any floor within `reach`.
    fn fall_or_rise(&mut self, obstacles: Obstacles, distance: f32, reach: f32) {
        let mut lowered = *self;
        self.ground = None;
        self.ceiling = None;
        if distance >= 0.0 {
            self.ground = lowered.sweep(obstacles, Y, distance.max(reach));
        }
        if self.ground.is_none() {
            self.ceiling = self.sweep(obstacles, Y, distance);
            return;
        }
        // A floor that creeps up within the skin lifts it, but never into terrain.
        let lift = self.center.y - lowered.center.y;
        if lift > 0.0 {
            self.ceiling = self.sweep(
                Obstacles {
                    terrain: obstacles.terrain,
                    ..Obstacles::default()
                },
                Y,
                -lift,
            );
        }
        if self.ceiling.is_none() {
            self.center = lowered.center;
        }
    }

    /// Gets on top of the boxes that have risen into its feet. Gives the ceiling that is in the way.
    fn ride_up(&mut self, obstacles: Obstacles) -> Option<MoverHit> {
        let stands_or_falls = self.velocity.y > 0.0 || (self.on_ground && self.velocity.y == 0.0);
        if !stands_or_falls {
            return None;
        }
        let body = self.rect();
        let skin = self.skin(obstacles);
        let mut lift: f32 = 0.0;
        obstacles.visit_solids(body, |_, solid| {
            let depth = body.max.y - solid.min.y;
            let width = (body.max.x - solid.min.x).min(solid.max.x - body.min.x);
            // `sweep` deals with an overlap of up to two skins.
            let is_at_feet = width > skin && depth > 2.0 * skin && depth <= self.size.y / 2.0;
            if !is_at_feet {
                return;
            }
            let came_from_the_side = !self.on_ground && width < depth;
            // One that stands on something else is lifted only by a box that comes up under its middle.
            let is_under_middle = solid.max.y > body.max.y + skin
                && (solid.min.x..=solid.max.x).contains(&self.center.x);
            if !came_from_the_side && (is_under_middle || !self.has_footing(obstacles)) {
                lift = lift.max(depth);
            }
        });
        self.sweep(obstacles, Y, -lift)
    }

    /// Whether it stands on something that it isn't inside.
    fn has_footing(&self, obstacles: Obstacles) -> bool {
        let mut lowered = *self;
        lowered.sweep(obstacles, Y, self.skin(obstacles)).is_some()
    }

    /// Moves along x and then along y, as far as it can, and says whether it got the whole way.
    /// Its velocity and flags stay. On a copy, this asks whether there is room.
    pub fn shift<'t>(
        &mut self,
        terrain: impl Into<Option<&'t Terrain>>,
        solids: &[Rect],
        by: Vec2,
    ) -> bool {
        self.shift_among(
            Obstacles {
                terrain: terrain.into(),
                solids,
                ..Obstacles::default()
            },
            by,
        )
    }

    fn shift_among(&mut self, obstacles: Obstacles, by: Vec2) -> bool {
        let wall = self.sweep(obstacles, X, by.x);
        let floor = self.sweep(obstacles, Y, by.y);
        wall.is_none() && floor.is_none()
    }

    /// If the move `ahead` is blocked: the nearest place, up to `reach` along one of `ways`, from which it isn't.
    fn way_round(
        &self,
        obstacles: Obstacles,
        ahead: Vec2,
        ways: &[Vec2],
        reach: f32,
    ) -> Option<Vec2> {
        /// A corner is tried this many times, further out each time.
        const TRIES: u32 = 6;
        let fits = |mut probe: Self| probe.shift_among(obstacles, ahead);
        if fits(*self) {
            return None;
        }
        for attempt in 1..=TRIES {
            for way in ways {
                let mut aside = *self;
                aside.shift_among(obstacles, way * (reach * attempt as f32 / TRIES as f32));
                if fits(aside) {
                    return Some(aside.center);
                }
            }
        }
        None
    }

    /// A length that is ordinary in this game, whatever its unit.
    fn scale(&self, obstacles: Obstacles) -> f32 {
        obstacles
            .terrain
            .map_or(self.size, Terrain::cell_size)
            .min_element()
    }

    /// An overlap this thin is rounding, and counts as touching.
    fn skin(&self, obstacles: Obstacles) -> f32 {
        // Far from the origin, floats are coarser.
        let rounding = self.center.abs().max_element() * 4e-7;
        (self.scale(obstacles) / 500.0).max(rounding)
    }

    /// Moves along one axis, and gives what was in the way.
    fn sweep(&mut self, obstacles: Obstacles, axis: usize, distance: f32) -> Option<MoverHit> {
        self.sweep_past(obstacles, None, axis, distance)
    }

    /// The same, as if one of the platforms weren't there.
    fn sweep_past(
        &mut self,
        obstacles: Obstacles,
        passed: Option<usize>,
        axis: usize,
        distance: f32,
    ) -> Option<MoverHit> {
        if distance == 0.0 {
            return None;
        }
        let lane = self.lane(obstacles, passed, axis, distance);
        self.center[axis] += lane.room.min(distance.abs()) * distance.signum();
        lane.hit.filter(|_| lane.room < distance.abs())
    }

    /// Looks this far along one axis.
    fn lane(
        &self,
        obstacles: Obstacles,
        passed: Option<usize>,
        axis: usize,
        distance: f32,
    ) -> Lane {
        let body = self.rect();
        let lands_on_platforms = axis == Y && distance > 0.0 && !self.drops_through;
        let skin = self.skin(obstacles);
        let swept = body.union(body.moved(Vec2::AXES[axis] * distance));
        let mut lane = Lane::new(body, axis, distance > 0.0, skin);
        obstacles.visit_solids(swept.grown(2.0 * skin), |index, solid| {
            lane.meet_rect(solid, Obstacle::Solid(index));
        });
        for (index, platform) in obstacles.platforms.iter().enumerate() {
            if passed != Some(index) && (lands_on_platforms || !platform.is_one_way) {
                lane.meet_rect(platform.rect(), Obstacle::Platform(index));
            }
        }
        if let Some(terrain) = obstacles.terrain {
            lane.meet_terrain(terrain, swept, lands_on_platforms);
        }
        lane
    }
}
