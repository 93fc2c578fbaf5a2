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
    /// From an enemy's `kind` property. With none, it walks.
    pub fn named(kind: &str) -> Result<Self> {
        match kind.trim().to_ascii_lowercase().as_str() {
            "" | "walker" => Ok(Self::Walker),
            "spiky" => Ok(Self::Spiky),
            "flyer" => Ok(Self::Flyer),
            _ => Err(Error::new(format!(
                "its kind `{kind}` is unknown (known: walker, spiky, flyer)"
            ))),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Walker => "walker",
            Self::Spiky => "spiky",
            Self::Flyer => "flyer",
        }
    }

    fn speed(self, tuning: &BombTuning) -> f32 {
        match self {
            Self::Walker => tuning.enemy.walker_speed,
            Self::Spiky => tuning.enemy.spiky_speed,
            Self::Flyer => tuning.enemy.flyer_speed,
        }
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
        self.next = if self.is_returning {
            (self.next + count - 1) % count
        } else {
            (self.next + 1) % count
        };
    }

    pub fn step(
        &mut self,
        patrol: &Patrol,
        terrain: &Terrain,
        solids: &[Rect],
        tuning: &BombTuning,
    ) {
        let flies = self.species == Species::Flyer;
        let speed = self.species.speed(tuning);
        let away = match patrol.path.get(self.next) {
            Some(point) => point - self.mover.center,
            None => Vec2::ZERO,
        };
        let away = if flies { away } else { away.with_y(0.0) };
        let stride = (away / DT).clamp_length_max(speed);
        let falling =
            (self.mover.velocity.y + tuning.hero.gravity * DT).min(tuning.hero.fall_speed);
        self.mover.velocity = if flies {
            stride
        } else if self.mover.on_ground {
            vec2(stride.x, falling)
        } else {
            // In the air a walker drops straight down, so taking its floor is enough.
            vec2(0.0, falling)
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
            self.is_returning = !self.is_returning;
            self.head_for_next(patrol);
        }
    }
}

impl World {
    pub(super) fn move_enemies(&mut self) {
        for index in 0..self.stage.enemies.len() {
            let enemy = &mut self.stage.enemies[index];
            if !enemy.is_alive {
                continue;
            }
            let patrol = &self.level.patrols[index];
            enemy.step(patrol, &self.stage.terrain, &self.solids, &self.tuning);
            let mover = enemy.mover;
            self.physics
                .move_to(self.bodies.enemies[index], mover.center);
            if self.is_in_pit(mover.center) || self.is_on_spikes(mover.rect()) {
                self.kill_enemy(index, 1);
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
        let feet_before = hero.body.mover.previous.y + hero.body.mover.size.y / 2.0;
        for index in 0..self.stage.enemies.len() {
            let enemy = self.stage.enemies[index];
            let mover = enemy.mover;
            if !enemy.is_alive || !hero.body.mover.rect().overlaps(mover.rect()) {
                continue;
            }
            let is_falling = hero.center().y > hero.body.mover.previous.y;
            let top_before = mover.previous.y - mover.size.y / 2.0;
            let is_from_above = is_falling && feet_before <= top_before + STOMP_LEEWAY;
            if is_from_above && enemy.species != Species::Spiky {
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
