//! The bomb mode's rules, in tiles. Nothing here knows how anything looks or sounds.

mod blasts;
mod bombs;
mod enemies;
mod hero;
mod stage;
mod state;

pub use blasts::{BLOCK_HIT_POINTS, DEBRIS_SIZE};
pub use bombs::{Bomb, POOL_SIZE, Phase, flight, hands};
pub use enemies::{Enemy, Species};
pub use hero::{Controls, Hero};

use super::{
    level::{Level, nearest_free},
    tuning::BombTuning,
};
use crate::common::blast::Blasts;
use blasts::{Debris, Origin};
use shortfuse::prelude::*;
use stage::{Bodies, Stage};
use std::collections::VecDeque;

/// How far under the map a pit kills.
const PIT_DEPTH: f32 = 1.5;
/// A token is taken when its middle is this near the hero's body.
const TOKEN_REACH: f32 = 0.4;
/// The top of a hazard is harmless by this much, as spikes don't fill their cell.
const SPIKE_LEEWAY: f32 = 0.4;

/// What happened on the latest tick, for the view.
#[derive(Clone, Copy)]
pub enum Event {
    Spawned,
    Took,
    Threw,
    Refused,
    Blast {
        at: Vec2,
        radius: f32,
    },
    Carved {
        cell: IVec2,
        tile: Tile,
    },
    BlockHit {
        at: Vec2,
        left: u8,
    },
    Killed {
        enemy: Enemy,
        points: u32,
        multiplier: u32,
    },
    Stomped,
    Token {
        at: Vec2,
    },
    Checkpoint {
        at: Vec2,
    },
    Died,
    Won,
}

/// What waits on the event queue.
#[derive(Clone, Copy)]
struct Spawn;

pub struct World {
    pub level: Level,
    pub tuning: BombTuning,
    pub stage: Stage,
    pub hero: Hero,
    pub bombs: [Bomb; POOL_SIZE],
    pub debris: VecDeque<Debris>,
    pub physics: Physics,
    pub bodies: Bodies,
    /// Blocks, crates, barrels and the map's two sides.
    pub solids: Vec<Rect>,
    pub checkpoints_touched: Vec<bool>,
    pub events: Vec<Event>,
    /// Ticks played. It stands still in a pause and after a win.
    pub now: u64,
    /// Enemies are harmless until this tick.
    pub safe_until: u64,
    pub deaths: u32,
    pub is_won: bool,
    saved: Stage,
    /// Where the next spawn is, just once, after the level's file was edited.
    resume_at: Option<Vec2>,
    spawns: Schedule<Spawn>,
    blasts: Blasts<Origin>,
}

impl World {
    pub fn new(level: Level, tuning: BombTuning) -> Self {
        let stage = Stage::new(&level, &tuning);
        let mut physics = Physics::new(1.0, Vec2::Y * tuning.bomb.gravity);
        let bodies = Bodies::new(&mut physics, &level, &stage, &tuning);
        let bomb = Body::new(
            Motion::Dynamic,
            Shape::Circle(tuning.bomb.size),
            level.spawn,
        );
        let mut world = Self {
            hero: Hero::new(level.spawn, &tuning.hero),
            bombs: std::array::from_fn(|_| Bomb {
                body: physics.add(bomb),
                phase: Phase::Pooled,
                held: 0,
            }),
            debris: VecDeque::new(),
            solids: Vec::new(),
            checkpoints_touched: vec![false; level.checkpoints.len()],
            events: Vec::new(),
            now: 0,
            safe_until: 0,
            deaths: 0,
            is_won: false,
            saved: stage.clone(),
            resume_at: None,
            spawns: Schedule::default(),
            blasts: Blasts::default(),
            level,
            tuning,
            stage,
            physics,
            bodies,
        };
        world.spawns.add(0, Spawn);
        world
    }

    /// Starts here in place of the spawn, if there is room.
    pub fn start_near(&mut self, place: Vec2) {
        let is_safe = |at: &Vec2| {
            !self.is_in_pit(*at) && !self.is_on_spikes(Rect::centered(*at, self.tuning.hero.size))
        };
        self.resume_at =
            nearest_free(&self.stage.terrain, place, self.tuning.hero.size).filter(is_safe);
    }

    pub fn seconds(&self) -> f32 {
        self.now as f32 / ticks(1.0) as f32
    }

    pub fn step(&mut self, mut controls: Controls, ctx: &Context) {
        if self.is_won {
            return;
        }
        if self.spawns.pop(self.now).is_some() || controls.restart_pressed {
            self.spawn();
        }
        self.physics.set_gravity(Vec2::Y * self.tuning.bomb.gravity);
        self.set_off_blasts(ctx.tick);
        self.gather_solids();
        if self.hero.is_alive {
            // With a bomb in hand, down aims it.
            controls.down_pressed &= self.held_bomb().is_none();
            self.hero.step(
                controls,
                &self.stage.terrain,
                &self.solids,
                &self.tuning.hero,
            );
            self.physics.move_to(self.bodies.hero, self.hero.center());
            self.push_loose(controls.run);
            self.handle_bombs(controls);
        }
        self.move_enemies();
        self.physics.step(ctx, &self.stage.terrain);
        self.check_bombs();
        self.check_loose();
        if self.hero.is_alive {
            self.meet_dangers();
        }
        if self.hero.is_alive {
            self.meet_rewards();
        }
        if self.is_won {
            self.hero.stop();
            (0..POOL_SIZE).for_each(|index| self.return_bomb(index));
        }
        self.now += 1;
    }

    /// Puts the hero, and all else, back as they were at the latest checkpoint.
    fn spawn(&mut self) {
        self.spawns.clear();
        self.blasts.cancel_all();
        self.stage.clone_from(&self.saved);
        self.stage.spawn = self.resume_at.take().unwrap_or(self.saved.spawn);
        self.bodies.restore(&mut self.physics, &self.stage);
        (0..POOL_SIZE).for_each(|index| self.return_bomb(index));
        self.debris
            .drain(..)
            .for_each(|debris| self.physics.remove(debris.body));
        self.hero = Hero::new(self.stage.spawn, &self.tuning.hero);
        self.hero.mover.slide(&self.stage.terrain, &[], DT);
        // An enemy may have been right beside the checkpoint when it was touched.
        if self.checkpoints_touched.contains(&true) {
            self.safe_until = self.now + u64::from(ticks(self.tuning.hero.respawn_grace));
        }
        self.events.push(Event::Spawned);
    }

    fn kill_hero(&mut self) {
        if std::mem::take(&mut self.hero.is_alive) {
            self.deaths += 1;
            self.hero.stop();
            if let Some(index) = self.bombs.iter().position(|bomb| bomb.phase == Phase::Held) {
                self.let_go(index, Vec2::ZERO);
            }
            self.spawns.add(
                self.now + u64::from(ticks(self.tuning.hero.respawn_delay)),
                Spawn,
            );
            self.events.push(Event::Died);
        }
    }

    fn gather_solids(&mut self) {
        const FAR: f32 = 1e9;
        let bounds = self.stage.terrain.bounds();
        let blocks = self
            .level
            .blocks
            .iter()
            .zip(&self.stage.block_hit_points)
            .filter(|(_, left)| **left > 0);
        self.solids.clear();
        self.solids
            .extend([bounds.min.x - 1.0, bounds.max.x].map(|x| Rect {
                min: vec2(x, -FAR),
                max: vec2(x + 1.0, FAR),
            }));
        self.solids
            .extend(blocks.map(|(at, _)| Rect::centered(*at, Vec2::ONE)));
        self.solids.extend(
            self.stage
                .loose
                .iter()
                .filter(|loose| loose.exists)
                .map(|loose| loose.rect()),
        );
    }

    fn push_loose(&mut self, run: f32) {
        let reach = self
            .hero
            .mover
            .rect()
            .grown(-0.1)
            .moved(Vec2::X * run * 0.2);
        for (loose, &body) in self.stage.loose.iter().zip(&self.bodies.loose) {
            if run != 0.0
                && self.hero.mover.on_ground
                && loose.exists
                && loose.rect().overlaps(reach)
            {
                self.physics.set_velocity(
                    body,
                    self.physics
                        .velocity(body)
                        .with_x(run * self.tuning.hero.push_speed),
                );
            }
        }
    }

    pub fn is_in_pit(&self, center: Vec2) -> bool {
        center.y > self.stage.terrain.bounds().max.y + PIT_DEPTH
    }

    pub fn is_on_spikes(&self, body: Rect) -> bool {
        let deadly = |hazard: &Rect| Rect {
            min: hazard.min + Vec2::Y * SPIKE_LEEWAY * hazard.size().y.min(1.0),
            ..*hazard
        };
        self.level
            .hazards
            .iter()
            .any(|hazard| deadly(hazard).overlaps(body))
    }

    fn meet_dangers(&mut self) {
        self.meet_enemies();
        if self.is_in_pit(self.hero.center())
            || self.is_on_spikes(self.hero.hurt_box(&self.tuning.hero))
        {
            self.kill_hero();
        }
    }

    fn meet_rewards(&mut self) {
        let body = self.hero.mover.rect();
        for (&at, taken) in self.level.tokens.iter().zip(&mut self.stage.tokens_taken) {
            if !*taken && body.distance(at) <= TOKEN_REACH {
                *taken = true;
                self.stage.score += u32::from(self.tuning.score.token);
                self.events.push(Event::Token { at });
            }
        }
        for contact in self.physics.contacts_of(self.bodies.hero) {
            let checkpoint = self
                .bodies
                .checkpoints
                .iter()
                .position(|body| *body == contact.other);
            if let Some(index) = checkpoint.filter(|&index| !self.checkpoints_touched[index]) {
                self.checkpoints_touched[index] = true;
                self.stage.spawn = self.level.checkpoints[index];
                self.saved.clone_from(&self.stage);
                // A barrel that was lit beside the checkpoint would kill on every respawn.
                self.saved
                    .loose
                    .iter_mut()
                    .for_each(|loose| loose.fuse = None);
                self.events.push(Event::Checkpoint {
                    at: self.stage.spawn,
                });
            }
            if self.bodies.exits.contains(&contact.other) && !self.is_won {
                self.is_won = true;

                self.events.push(Event::Won);
            }
        }
    }
}
