//! Moving platforms, and what they do to a mover.

use super::{Mover, Obstacle, Obstacles, X, Y, lane::Lane};
use crate::base::geometry::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A box that moves as the game says, and carries, pushes and crushes [`Mover`]s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    /// The middle of the box.
    pub center: Vec2,
    /// Where it was before the latest [`move_to`](Self::move_to), for [`Canvas::lerp`](crate::Canvas::lerp).
    pub previous: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Whether it holds only what comes from above.
    pub is_one_way: bool,
}

impl Platform {
    /// A solid one, at rest.
    pub fn new(center: Vec2, size: Vec2) -> Self {
        Self {
            center,
            previous: center,
            size,
            is_one_way: false,
        }
    }

    /// Moves it. Call it once on every tick, also while it stays where it is, and before the movers move.
    pub fn move_to(&mut self, center: Vec2) {
        self.previous = self.center;
        if center.is_finite() {
            self.center = center;
        }
    }

    /// The box.
    pub fn rect(&self) -> Rect {
        Rect::centered(self.center, self.size)
    }

    fn rect_before(&self) -> Rect {
        Rect::centered(self.previous, self.size)
    }

    fn step(&self) -> Vec2 {
        self.center - self.previous
    }
}

impl Mover {
    /// Goes where the platforms' latest moves take it.
    pub(super) fn follow_platforms(&mut self, obstacles: Obstacles) {
        let ridden = self.ridden(obstacles);
        if let Some(index) = ridden {
            let step = obstacles.platforms[index].step();
            self.sweep_past(obstacles, Some(index), X, step.x);
            // On the way up it is pushed, as one that falls onto it is.
            if step.y > 0.0 && self.velocity.y >= 0.0 {
                self.sweep_past(obstacles, Some(index), Y, step.y);
            }
        }
        for (index, platform) in obstacles.platforms.iter().enumerate() {
            let step = platform.step();
            let before = platform.rect_before();
            let is_solid = !platform.is_one_way && ridden != Some(index);
            if is_solid {
                self.be_pushed(obstacles, index, before, X, step.x);
            }
            let lifts = step.y < 0.0 && !(platform.is_one_way && self.drops_through);
            if is_solid || lifts {
                self.be_pushed(obstacles, index, before.moved(step.with_y(0.0)), Y, step.y);
            }
        }
        let core = self.rect().grown(-3.0 * self.skin(obstacles));
        self.is_crushed = obstacles
            .platforms
            .iter()
            .any(|platform| !platform.is_one_way && platform.rect().overlaps(core));
    }

    /// The platform that it stood on before they moved.
    fn ridden(&self, obstacles: Obstacles) -> Option<usize> {
        if !self.on_ground || obstacles.platforms.is_empty() {
            return None;
        }
        let skin = self.skin(obstacles);
        let mut lane = self.lane(
            Obstacles {
                platforms: &[],
                ..obstacles
            },
            None,
            Y,
            skin,
        );
        for (index, platform) in obstacles.platforms.iter().enumerate() {
            if !(platform.is_one_way && self.drops_through) {
                lane.meet_rect(platform.rect_before(), Obstacle::Platform(index));
            }
        }
        match lane.hit?.obstacle {
            Obstacle::Platform(index) if lane.room <= 2.0 * skin => Some(index),
            _ => None,
        }
    }

    /// Gets out of the way of a platform that goes this far from `start`, if there is room.
    fn be_pushed(
        &mut self,
        obstacles: Obstacles,
        index: usize,
        start: Rect,
        axis: usize,
        distance: f32,
    ) {
        if distance == 0.0 {
            return;
        }
        let mut ahead = Lane::new(start, axis, distance > 0.0, self.skin(obstacles));
        ahead.meet_rect(self.rect(), Obstacle::Platform(index));
        let push = distance.abs() - ahead.room;
        if push > 0.0 {
            self.sweep_past(obstacles, Some(index), axis, push * distance.signum());
        }
    }
}
