//! What a checkpoint keeps, and the physics bodies that stand for it.

use super::{Enemy, blasts::BLOCK_HIT_POINTS};
use crate::bomb::{
    level::{BARREL_SIZE, CRATE_SIZE, Level},
    tuning::{BombTuning, layer},
};
use shortfuse::prelude::*;

pub const EXIT_SIZE: Vec2 = vec2(0.9, 1.5);
/// Tall, so that it isn't jumped over by accident.
pub const CHECKPOINT_SIZE: Vec2 = vec2(1.0, 5.0);

/// A crate or a barrel.
#[derive(Clone, Copy)]
pub struct Loose {
    pub is_barrel: bool,
    pub at: Vec2,
    pub exists: bool,
    /// Once a barrel is lit: the ticks that it has left, and the multiplier of what lit it.
    pub fuse: Option<(u32, u32)>,
}

impl Loose {
    pub fn rect(&self) -> Rect {
        Rect::centered(
            self.at,
            if self.is_barrel {
                BARREL_SIZE
            } else {
                CRATE_SIZE
            },
        )
    }
}

/// All that a death puts back. Its lists go by the level's.
#[derive(Clone)]
pub struct Stage {
    pub spawn: Vec2,
    pub terrain: Terrain,
    pub enemies: Vec<Enemy>,
    pub block_hit_points: Vec<u8>,
    pub tokens_taken: Vec<bool>,
    pub loose: Vec<Loose>,
    pub score: u32,
}

impl Stage {
    pub fn new(level: &Level, tuning: &BombTuning) -> Self {
        let loose = |places: &[Vec2], is_barrel| {
            places
                .iter()
                .map(|&at| Loose {
                    is_barrel,
                    at,
                    exists: true,
                    fuse: None,
                })
                .collect::<Vec<_>>()
        };
        Self {
            spawn: level.spawn,
            terrain: level.terrain.clone(),
            enemies: level
                .patrols
                .iter()
                .map(|patrol| Enemy::new(patrol, tuning))
                .collect(),
            block_hit_points: vec![BLOCK_HIT_POINTS; level.blocks.len()],
            tokens_taken: vec![false; level.tokens.len()],
            loose: [loose(&level.crates, false), loose(&level.barrels, true)].concat(),
            score: 0,
        }
    }

    pub fn tokens(&self) -> usize {
        self.tokens_taken.iter().filter(|taken| **taken).count()
    }
}

/// Made once for a level, and switched off and on.
pub struct Bodies {
    pub hero: BodyId,
    pub enemies: Vec<BodyId>,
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

impl Bodies {
    pub fn new(physics: &mut Physics, level: &Level, stage: &Stage, tuning: &BombTuning) -> Self {
        let mut add = |motion, rect: Rect, layers, mask| {
            let sensor = layers == layer::ENEMY || layers == layer::TRIGGER;
            physics.add(Body {
                layers,
                mask,
                sensor,
                upright: true,
                ..Body::new(motion, Shape::Box(rect.size()), rect.center())
            })
        };
        let masks = tuning.masks;
        Self {
            hero: add(
                Motion::Kinematic,
                Rect::centered(level.spawn, tuning.hero.size),
                layer::HERO,
                masks.hero,
            ),
            enemies: stage
                .enemies
                .iter()
                .map(|enemy| {
                    add(
                        Motion::Kinematic,
                        enemy.mover.rect(),
                        layer::ENEMY,
                        masks.enemy,
                    )
                })
                .collect(),
            blocks: level
                .blocks
                .iter()
                .map(|&at| {
                    add(
                        Motion::Fixed,
                        Rect::centered(at, Vec2::ONE),
                        layer::BLOCK,
                        u32::MAX,
                    )
                })
                .collect(),
            loose: stage
                .loose
                .iter()
                .map(|loose| add(Motion::Dynamic, loose.rect(), layer::LOOSE, masks.loose))
                .collect(),
            checkpoints: level
                .checkpoints
                .iter()
                .map(|&at| {
                    add(
                        Motion::Fixed,
                        checkpoint_rect(at),
                        layer::TRIGGER,
                        layer::HERO,
                    )
                })
                .collect(),
            exits: level
                .exits
                .iter()
                .map(|&at| {
                    add(
                        Motion::Fixed,
                        Rect::centered(at, EXIT_SIZE),
                        layer::TRIGGER,
                        layer::HERO,
                    )
                })
                .collect(),
        }
    }

    /// Puts every body where the stage has it.
    pub fn restore(&self, physics: &mut Physics, stage: &Stage) {
        let enemies = stage
            .enemies
            .iter()
            .map(|enemy| (enemy.mover.center, enemy.is_alive))
            .zip(&self.enemies);
        let loose = stage
            .loose
            .iter()
            .map(|loose| (loose.at, loose.exists))
            .zip(&self.loose);
        for ((at, exists), &body) in enemies
            .chain(loose)
            .chain([((stage.spawn, true), &self.hero)])
        {
            physics.teleport(body, at);
            physics.set_velocity(body, Vec2::ZERO);
            physics.set_enabled(body, exists);
        }
        self.blocks
            .iter()
            .zip(&stage.block_hit_points)
            .for_each(|(&body, &left)| physics.set_enabled(body, left > 0));
    }
}
