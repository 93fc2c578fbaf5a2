//! All that moves of its own accord. It needs no physics, so the route bot can copy it and look ahead.

use super::{Boss, Enemy, Event, Lifts, Shot};
use crate::bomb::{level::Level, tuning::BombTuning};
use shortfuse::prelude::*;

/// Half of the screen's height and a little less. Nothing acts from where it can't be seen.
const VIEW_HEIGHT: f32 = 7.5;

#[derive(Clone)]
pub struct Actors {
    pub enemies: Vec<Enemy>,
    pub shots: Vec<Shot>,
    pub lifts: Lifts,
    pub boss: Option<Boss>,
}

/// What they move through and react to.
#[derive(Clone, Copy)]
pub struct Surroundings<'w> {
    pub level: &'w Level,
    pub tuning: &'w BombTuning,
    pub terrain: &'w Terrain,
    pub solids: &'w [Rect],
    /// Where the hero is, while it lives.
    pub hero: Option<Vec2>,
}

impl Surroundings<'_> {
    /// The hero's place, if that is within this many tiles.
    pub fn hero_near(&self, from: Vec2, distance: f32) -> Option<Vec2> {
        self.hero
            .filter(|hero| hero.distance(from) <= distance)
            .filter(|hero| (hero.y - from.y).abs() <= VIEW_HEIGHT)
    }

    pub fn is_clear_between(&self, from: Vec2, to: Vec2) -> bool {
        let is_in_the_way = |solid: &Rect| {
            let [a, b, c, d] = solid.corners();
            crossing([from, to], [a, c]).is_some() || crossing([from, to], [b, d]).is_some()
        };
        self.terrain.raycast(from, to).is_none() && !self.solids.iter().any(is_in_the_way)
    }

    /// A speed downwards, after one more tick of falling.
    pub fn falling(&self, speed: f32) -> f32 {
        (speed + self.tuning.hero.gravity * DT).min(self.tuning.hero.fall_speed)
    }
}

impl Actors {
    pub fn new(level: &Level, tuning: &BombTuning) -> Self {
        let enemies = (0..level.patrols.len()).map(|index| Enemy::new(index, level, tuning));
        Self {
            enemies: enemies.collect(),
            shots: Vec::new(),
            lifts: Lifts::new(level),
            boss: Boss::at_post(0, level, tuning),
        }
    }

    /// One tick of all but the lifts, which move before the hero does.
    pub fn step(&mut self, around: Surroundings, events: &mut Vec<Event>) {
        self.shots.retain_mut(|shot| shot.step(around, events));
        for enemy in &mut self.enemies {
            if enemy.is_alive {
                enemy.step(around, &mut self.shots, events);
            }
        }
        if let Some(boss) = &mut self.boss {
            boss.step(around, &mut self.shots, events);
        }
    }

    /// Whether a bomb of this box would go off on an enemy or the boss.
    pub fn stop_bomb(&self, bomb: Rect) -> bool {
        self.living_enemy_in(bomb) || self.boss_in(bomb)
    }

    pub fn living_enemy_in(&self, rect: Rect) -> bool {
        self.enemies
            .iter()
            .any(|enemy| enemy.is_alive && enemy.mover.rect().overlaps(rect))
    }

    pub fn boss_in(&self, rect: Rect) -> bool {
        self.boss
            .is_some_and(|boss| !boss.is_leaping() && boss.mover.rect().overlaps(rect))
    }

    pub fn shot_in(&self, rect: Rect) -> bool {
        self.shots.iter().any(|shot| shot.rect().overlaps(rect))
    }
}
