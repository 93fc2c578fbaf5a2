//! Enemies: how they patrol, and what happens when the hero meets one.

use super::{Event, World};
use crate::bomb::{level::Patrol, tuning::BombTuning};
use shortfuse::prelude::*;

/// How far into an enemy the hero's feet may have been on the tick before, and still stomp it.
const STOMP_LEEWAY: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub enum Species {
    Walker,
    /// Can't be stomped.
    Spiky,
    Flyer,
}

impl Species {
    const NAMES: [(&str, Self); 3] = [
        ("walker", Self::Walker),
        ("spiky", Self::Spiky),
        ("flyer", Self::Flyer),
    ];

    /// From an enemy's `kind` property. With none, it walks.
    pub fn named(kind: &str) -> Result<Self> {
        let known = Self::NAMES
            .iter()
            .find(|(name, _)| kind.trim().is_empty() || name.eq_ignore_ascii_case(kind.trim()));
        known.map(|(_, species)| *species).ok_or_else(|| {
            Error::new(format!(
                "its kind `{kind}` is unknown (known: walker, spiky, flyer)"
            ))
        })
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

#[derive(Clone, Copy)]
pub struct Enemy {
    pub species: Species,
    pub mover: Mover,
    pub facing: f32,
    pub is_alive: bool,
    /// The point of its path that it heads for, and whether it is on its way back.
    next: usize,
    is_returning: bool,
}

impl Enemy {
    pub fn new(patrol: &Patrol, tuning: &BombTuning) -> Self {
        Self {
            species: patrol.species,
            mover: Mover::new(patrol.start, tuning.enemy.size),
            facing: -1.0,
            is_alive: true,
            next: 0,
            is_returning: false,
        }
    }

    fn head_for_next(&mut self, patrol: &Patrol) {
        let count = patrol.path.len();
        if !patrol.is_loop && (self.next == 0 || self.next == count - 1) {
            self.is_returning = self.next > 0;
        }
        self.next = (self.next + if self.is_returning { count - 1 } else { 1 }) % count;
    }

    pub fn step(
        &mut self,
        patrol: &Patrol,
        terrain: &Terrain,
        solids: &[Rect],
        tuning: &BombTuning,
    ) {
        let flies = self.species == Species::Flyer;
        let speed = [
            tuning.enemy.walker_speed,
            tuning.enemy.spiky_speed,
            tuning.enemy.flyer_speed,
        ][self.species as usize];
        let away = patrol
            .path
            .get(self.next)
            .map_or(Vec2::ZERO, |point| point - self.mover.center);
        let away = if flies { away } else { away.with_y(0.0) };
        let stride = (away / DT).clamp_length_max(speed);
        let falling =
            (self.mover.velocity.y + tuning.hero.gravity * DT).min(tuning.hero.fall_speed);
        // In the air a walker drops straight down, so taking its floor is enough.
        self.mover.velocity = if flies {
            stride
        } else {
            vec2(stride.x * f32::from(self.mover.on_ground), falling)
        };
        self.mover.drops_through = flies;
        self.mover.slide(terrain, solids, DT);
        let moved = self.mover.center - self.mover.previous;
        if moved.x.abs() > 0.001 {
            self.facing = moved.x.signum();
        }

        let is_blocked = if flies {
            moved.length() < speed * DT * 0.2
        } else {
            self.mover.on_wall
        };
        if patrol.path.len() > 1 && away.length() <= speed * DT {
            self.head_for_next(patrol);
        } else if patrol.path.len() > 1 && is_blocked {
            self.is_returning ^= true;
            self.head_for_next(patrol);
        }
    }
}

impl World {
    pub(super) fn move_enemies(&mut self) {
        for index in 0..self.stage.enemies.len() {
            let enemy = &mut self.stage.enemies[index];
            if enemy.is_alive {
                enemy.step(
                    &self.level.patrols[index],
                    &self.stage.terrain,
                    &self.solids,
                    &self.tuning,
                );
                let mover = enemy.mover;
                self.physics
                    .move_to(self.bodies.enemies[index], mover.center);
                if self.is_in_pit(mover.center) || self.is_on_spikes(mover.rect()) {
                    self.kill_enemy(index, 1);
                }
            }
        }
    }

    pub(super) fn kill_enemy(&mut self, index: usize, multiplier: u32) {
        let enemy = &mut self.stage.enemies[index];
        let points = u32::from(self.tuning.score.kill) * multiplier;
        enemy.is_alive = false;
        self.stage.score += points;
        self.physics.set_enabled(self.bodies.enemies[index], false);
        self.events.push(Event::Killed {
            enemy: *enemy,
            points,
            multiplier,
        });
    }

    pub(super) fn meet_enemies(&mut self) {
        // As it was before any bounce, so that landing on two at once kills both.
        let hero = self.hero;
        let feet_before = hero.mover.previous.y + hero.mover.size.y / 2.0;
        for index in 0..self.stage.enemies.len() {
            let Enemy {
                species,
                mover,
                is_alive,
                ..
            } = self.stage.enemies[index];
            if !is_alive || !hero.mover.rect().overlaps(mover.rect()) {
                continue;
            }
            let is_falling = hero.center().y > hero.mover.previous.y;
            let is_from_above =
                is_falling && feet_before <= mover.previous.y - mover.size.y / 2.0 + STOMP_LEEWAY;
            if is_from_above && species != Species::Spiky {
                self.kill_enemy(index, 1);
                self.hero.bounce(&self.tuning.hero);
                self.events.push(Event::Stomped);
            } else if self.now >= self.safe_until
                && hero.hurt_box(&self.tuning.hero).overlaps(mover.rect())
            {
                self.kill_hero();
            }
        }
    }
}
