//! What a death puts back, and the physics bodies that stand for it.

use super::{Actors, Lava, Sand, blasts::BLOCK_HIT_POINTS};
use crate::bomb::{
    level::{BARREL_SIZE, CRATE_SIZE, Gate, Level},
    tuning::{BombTuning, layer},
};
use shortfuse::prelude::*;

pub const EXIT_SIZE: Vec2 = vec2(0.9, 1.5);
/// Tall, so that it isn't jumped over by accident.
pub const CHECKPOINT_SIZE: Vec2 = vec2(1.0, 5.0);

#[derive(Clone, Copy, PartialEq)]
pub enum LooseKind {
    Crate,
    Barrel,
}

/// What burns on a lit barrel.
#[derive(Clone, Copy)]
pub struct Fuse {
    pub ticks_left: u32,
    /// How long the bomb that lit it was cooked.
    pub held: u32,
}

/// A crate or a barrel.
#[derive(Clone, Copy)]
pub struct Loose {
    pub kind: LooseKind,
    pub at: Vec2,
    pub exists: bool,
    pub fuse: Option<Fuse>,
}

impl Loose {
    fn new(kind: LooseKind, at: Vec2) -> Self {
        Self {
            kind,
            at,
            exists: true,
            fuse: None,
        }
    }

    pub fn rect(&self) -> Rect {
        let size = match self.kind {
            LooseKind::Crate => CRATE_SIZE,
            LooseKind::Barrel => BARREL_SIZE,
        };
        Rect::centered(self.at, size)
    }
}

/// All that a death puts back. Its lists go by the level's.
#[derive(Clone)]
pub struct Stage {
    pub spawn: Vec2,
    pub terrain: Terrain,
    pub sand: Sand,
    pub lava: Lava,
    pub actors: Actors,
    pub block_hit_points: Vec<u8>,
    pub tokens_taken: Vec<bool>,
    pub loose: Vec<Loose>,
    pub score: u32,
}

impl Stage {
    pub fn new(level: &Level, tuning: &BombTuning) -> Self {
        let mut loose = Vec::new();
        for &at in &level.crates {
            loose.push(Loose::new(LooseKind::Crate, at));
        }
        for &at in &level.barrels {
            loose.push(Loose::new(LooseKind::Barrel, at));
        }
        Self {
            spawn: level.spawn,
            terrain: level.terrain.clone(),
            sand: Sand::default(),
            lava: Lava::new(level.lava.clone()),
            actors: Actors::new(level, tuning),
            block_hit_points: vec![BLOCK_HIT_POINTS; level.blocks.len()],
            tokens_taken: vec![false; level.tokens.len()],
            loose,
            score: 0,
        }
    }

    pub fn is_shut(&self, gate: &Gate) -> bool {
        let boss = self.actors.boss;
        boss.is_some_and(|boss| boss.weakness <= gate.opens_after)
    }

    pub fn tokens(&self) -> usize {
        self.tokens_taken.iter().filter(|taken| **taken).count()
    }
}

/// Made once for a level, and switched off and on.
#[derive(Clone)]
pub struct Bodies {
    pub hero: BodyId,
    pub boss: BodyId,
    pub enemies: Vec<BodyId>,
    pub gates: Vec<BodyId>,
    pub blocks: Vec<BodyId>,
    pub loose: Vec<BodyId>,
    pub checkpoints: Vec<BodyId>,
    pub exits: Vec<BodyId>,
}

/// A checkpoint's trigger reaches up from where the hero would stand.
pub fn checkpoint_rect(at: Vec2) -> Rect {
    Rect::centered(
        at - Vec2::Y * (CHECKPOINT_SIZE.y / 2.0 - 0.5),
        CHECKPOINT_SIZE,
    )
}

fn upright_box(motion: Motion, rect: Rect, layers: u32, mask: u32) -> Body {
    Body {
        layers,
        mask,
        sensor: layers == layer::ENEMY || layers == layer::TRIGGER,
        upright: true,
        ..Body::new(motion, Shape::Box(rect.size()), rect.center())
    }
}

fn wall(rect: Rect) -> Body {
    upright_box(Motion::Fixed, rect, layer::BLOCK, u32::MAX)
}

/// The walls at the map's two sides. They reach higher than anything flies, and down into the pit.
pub fn sides(terrain: &Terrain) -> [Rect; 2] {
    const ABOVE: f32 = 512.0;
    const BELOW: f32 = 4.0;
    let bounds = terrain.bounds();
    [bounds.min.x - 1.0, bounds.max.x].map(|x| Rect {
        min: vec2(x, bounds.min.y - ABOVE),
        max: vec2(x + 1.0, bounds.max.y + BELOW),
    })
}

fn trigger(rect: Rect) -> Body {
    upright_box(Motion::Fixed, rect, layer::TRIGGER, layer::HERO)
}

fn reset_body(physics: &mut Physics, body: BodyId, at: Vec2, is_enabled: bool) {
    physics.teleport(body, at);
    physics.set_velocity(body, Vec2::ZERO);
    physics.set_enabled(body, is_enabled);
}

impl Bodies {
    pub fn new(physics: &mut Physics, level: &Level, stage: &Stage, tuning: &BombTuning) -> Self {
        let masks = tuning.masks;
        let hero_rect = Rect::centered(level.spawn, tuning.hero.size);
        let hero = upright_box(Motion::Kinematic, hero_rect, layer::HERO, masks.hero);
        let boss_rect = Rect::centered(level.spawn, tuning.boss.size);
        let boss = upright_box(Motion::Kinematic, boss_rect, layer::ENEMY, masks.enemy);
        for side in sides(&level.terrain) {
            physics.add(wall(side));
        }
        let gates = level.gates.iter().map(|gate| physics.add(wall(gate.rect)));
        let mut bodies = Self {
            gates: gates.collect(),
            hero: physics.add(hero),
            boss: physics.add(boss),
            enemies: Vec::new(),
            blocks: Vec::new(),
            loose: Vec::new(),
            checkpoints: Vec::new(),
            exits: Vec::new(),
        };
        for enemy in &stage.actors.enemies {
            let rect = enemy.mover.rect();
            let body = upright_box(Motion::Kinematic, rect, layer::ENEMY, masks.enemy);
            bodies.enemies.push(physics.add(body));
        }
        for &at in &level.blocks {
            let body = wall(Rect::centered(at, Vec2::ONE));
            bodies.blocks.push(physics.add(body));
        }
        for loose in &stage.loose {
            let body = upright_box(Motion::Dynamic, loose.rect(), layer::LOOSE, masks.loose);
            bodies.loose.push(physics.add(body));
        }
        for &at in &level.checkpoints {
            let body = trigger(checkpoint_rect(at));
            bodies.checkpoints.push(physics.add(body));
        }
        for &at in &level.exits {
            let body = trigger(Rect::centered(at, EXIT_SIZE));
            bodies.exits.push(physics.add(body));
        }
        bodies
    }

    /// Puts every body where the stage has it.
    pub fn restore(&self, physics: &mut Physics, stage: &Stage) {
        for (enemy, &body) in stage.actors.enemies.iter().zip(&self.enemies) {
            reset_body(physics, body, enemy.mover.center, enemy.is_alive);
        }
        for (loose, &body) in stage.loose.iter().zip(&self.loose) {
            reset_body(physics, body, loose.at, loose.exists);
        }
        reset_body(physics, self.hero, stage.spawn, true);
        match stage.actors.boss {
            Some(boss) => reset_body(physics, self.boss, boss.mover.center, true),
            None => physics.set_enabled(self.boss, false),
        }
        for (&hit_points, &body) in stage.block_hit_points.iter().zip(&self.blocks) {
            physics.set_enabled(body, hit_points > 0);
        }
    }
}
