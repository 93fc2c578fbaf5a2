//! What a blast does.

use super::{Event, Phase, World, bombs::POOL_SIZE};
use crate::{bomb::tuning::layer, common::blast::Blast};
use shortfuse::prelude::*;

pub const BLOCK_HIT_POINTS: u8 = 2;
pub const DEBRIS_SIZE: f32 = 0.3;
const MAX_DEBRIS: usize = 24;
/// One carved cell in this many leaves a piece of debris.
const CELLS_A_PIECE: usize = 4;
/// Barrels are heavy, so that a row of them stays a row.
const BARREL_PUSH: f32 = 0.3;

/// A push goes upward too, or the floor would take most of it. Debris must clear its crater.
const LIFT: (f32, f32) = (0.8, 3.0);

/// What blew up.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Its place in the pool, if it is a bomb.
    pub bomb: Option<usize>,
    pub multiplier: u32,
}

#[derive(Clone, Copy)]
pub struct Debris {
    pub body: BodyId,
    pub tile: Tile,
    /// The tick on which it is gone.
    pub until: u64,
}

impl World {
    pub(super) fn set_off_blasts(&mut self, run_tick: u64) {
        while let Some(blast) = self.blasts.next_due(self.now, run_tick) {
            blast
                .source
                .bomb
                .into_iter()
                .for_each(|index| self.return_bomb(index));
            self.events.push(Event::Blast {
                at: blast.at,
                radius: blast.radius,
            });
            self.carve(blast.at, blast.radius);
            self.hit(&blast);
            self.push(&blast);
        }
        while let Some(gone) = self.debris.pop_front_if(|debris| debris.until <= self.now) {
            self.physics.remove(gone.body);
        }
    }

    pub fn carve(&mut self, at: Vec2, radius: f32) {
        for (index, (cell, tile)) in self.stage.terrain.carve(at, radius).into_iter().enumerate() {
            self.events.push(Event::Carved { cell, tile });
            if index % CELLS_A_PIECE == 0 && self.debris.len() < MAX_DEBRIS {
                let piece = Body::new(
                    Motion::Dynamic,
                    Shape::Box(Vec2::splat(DEBRIS_SIZE)),
                    cell.as_vec2() + 0.5,
                );
                let body = self.physics.add(Body {
                    layers: layer::DEBRIS,
                    mask: self.tuning.masks.debris,
                    bounce: 0.35,
                    ..piece
                });
                self.debris.push_back(Debris {
                    body,
                    tile,
                    until: self.now + u64::from(ticks(self.tuning.blast.debris_life)),
                });
            }
        }
    }

    /// Plain distances decide all of this, so no physics mask can spare anything.
    fn hit(&mut self, blast: &Blast<Origin>) {
        if blast.reaches(self.hero.center()) {
            self.kill_hero();
        }
        for index in 0..self.stage.enemies.len() {
            if self.stage.enemies[index].is_alive
                && blast.reaches(self.stage.enemies[index].mover.center)
            {
                self.kill_enemy(index, blast.source.multiplier);
            }
        }
        for index in 0..self.level.blocks.len() {
            if blast.reaches(self.level.blocks[index]) {
                self.damage_block(index);
            }
        }
        for index in 0..POOL_SIZE {
            let at = self.bomb_position(&self.bombs[index]);
            if matches!(self.bombs[index].phase, Phase::Held | Phase::Flying(_))
                && blast.reaches(at)
            {
                self.mark_bomb(index, at);
            }
        }
        let fuse = ticks(self.tuning.blast.barrel_fuse);
        for loose in self
            .stage
            .loose
            .iter_mut()
            .filter(|loose| loose.is_barrel && loose.exists && blast.reaches(loose.at))
        {
            loose.fuse.get_or_insert((fuse, blast.source.multiplier));
        }
    }

    fn push(&mut self, blast: &Blast<Origin>) {
        let tuning = self.tuning.blast;
        let loose = self
            .stage
            .loose
            .iter()
            .zip(&self.bodies.loose)
            .filter(|(loose, _)| loose.exists);
        let loose = loose.map(|(loose, body)| {
            (
                *body,
                if loose.is_barrel { BARREL_PUSH } else { 1.0 },
                LIFT.0,
            )
        });
        for (body, share, lift) in
            loose.chain(self.debris.iter().map(|debris| (debris.body, 1.0, LIFT.1)))
        {
            let away = self.physics.center(body) - blast.at;
            let closeness = 1.0 - away.length() / (blast.radius * tuning.push_reach);
            if closeness > 0.0 {
                let heading =
                    (away.normalize_or_zero() + vec2(0.0, -lift)).normalize_or(Vec2::NEG_Y);
                self.physics
                    .add_velocity(body, heading * tuning.push * share * closeness.sqrt());
            }
        }
    }

    pub fn damage_block(&mut self, index: usize) {
        if let Some(left) = self.stage.block_hit_points[index].checked_sub(1) {
            self.set_block(index, left);
            self.stage.score += u32::from(self.tuning.score.block) * u32::from(left == 0);
            self.events.push(Event::BlockHit {
                at: self.level.blocks[index],
                left,
            });
        }
    }

    pub fn set_block(&mut self, index: usize, hit_points: u8) {
        self.stage.block_hit_points[index] = hit_points;
        self.physics
            .set_enabled(self.bodies.blocks[index], hit_points > 0);
    }

    /// After the physics step: follows crates and barrels, and lets lit barrels burn down.
    pub(super) fn check_loose(&mut self) {
        for index in 0..self.stage.loose.len() {
            let body = self.bodies.loose[index];
            let is_lost = self.is_in_pit(self.physics.center(body));
            let loose = &mut self.stage.loose[index];
            if !loose.exists {
                continue;
            }
            (loose.at, loose.exists) = (self.physics.center(body), !is_lost);
            if let Some((left, multiplier)) = &mut loose.fuse {
                *left = left.saturating_sub(1);
                if *left == 0 {
                    loose.exists = false;
                    let source = Origin {
                        bomb: None,
                        multiplier: *multiplier,
                    };
                    self.blasts.queue(
                        self.now,
                        1,
                        Blast {
                            at: loose.at,
                            radius: self.tuning.blast.barrel_radius,
                            source,
                        },
                    );
                }
            }
            if !loose.exists {
                self.physics.set_enabled(body, false);
            }
        }
    }
}
