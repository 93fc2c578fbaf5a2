//! What a blast does.

use super::{Event, LooseKind, Phase, Weakness, World, bombs::POOL_SIZE, stage::Fuse};
use crate::{bomb::tuning::layer, common::blast::Blast};
use shortfuse::prelude::*;

pub const BLOCK_HIT_POINTS: u8 = 2;
pub const DEBRIS_SIZE: f32 = 0.3;
const MAX_DEBRIS: usize = 24;
/// One carved cell in this many leaves a piece of debris.
const CELLS_PER_DEBRIS: usize = 4;
/// Barrels are heavy, so that a row of them stays a row.
const BARREL_PUSH: f32 = 0.3;

/// A push goes upward too, or the floor would take most of it.
const LOOSE_LIFT: f32 = 0.8;
/// Debris must clear its crater.
const DEBRIS_LIFT: f32 = 3.0;

/// What blew up.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Its place in the pool, if it is a bomb.
    pub bomb: Option<usize>,
    /// Ticks for which it was cooked, or the bomb that lit it.
    pub held: u32,
}

impl Origin {
    /// Of what the hero had no hand in.
    pub const COLD: Self = Self {
        bomb: None,
        held: 0,
    };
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
            if let Some(index) = blast.source.bomb {
                self.return_bomb(index);
            }
            self.events.push(Event::Blast {
                at: blast.at,
                radius: blast.radius,
            });
            self.carve(blast.at, blast.radius);
            self.hit_hero(&blast);
            self.hit_actors(&blast);
            self.hit_things(&blast);
            self.push(&blast);
        }
        while let Some(gone) = self.debris.pop_front_if(|debris| debris.until <= self.now) {
            self.physics.remove(gone.body);
        }
    }

    pub fn carve(&mut self, at: Vec2, radius: f32) {
        let carved = self.stage.terrain.carve(at, radius);
        self.stage.sand.disturb(&self.stage.terrain, at, radius);
        self.stage.lava.disturb();
        for (index, (cell, tile)) in carved.into_iter().enumerate() {
            self.events.push(Event::Carved { cell, tile });
            if index % CELLS_PER_DEBRIS == 0 && self.debris.len() < MAX_DEBRIS {
                self.add_debris(cell, tile);
            }
        }
    }

    fn add_debris(&mut self, cell: IVec2, tile: Tile) {
        let shape = Shape::Box(Vec2::splat(DEBRIS_SIZE));
        let body = self.physics.add(Body {
            layers: layer::DEBRIS,
            mask: self.tuning.masks.debris,
            bounce: 0.35,
            ..Body::new(Motion::Dynamic, shape, cell.as_vec2() + 0.5)
        });
        let until = self.now + u64::from(ticks(self.tuning.blast.debris_life));
        self.debris.push_back(Debris { body, tile, until });
    }

    /// Plain distances decide every hit, so no physics mask can spare anything.
    fn hit_hero(&mut self, blast: &Blast<Origin>) {
        let Some(hero) = self.hero.place() else {
            return;
        };
        if blast.reaches(hero) {
            self.kill_hero();
        } else if blast.at.distance(hero) <= blast.radius + self.tuning.bomb_jump.reach {
            let heat = self.tuning.bomb.heat(blast.source.held);
            self.hero.throw_from(blast.at, heat, &self.tuning);
            if let Some(heat) = heat {
                self.events.push(Event::Thrown { heat });
            }
        }
    }

    fn hit_actors(&mut self, blast: &Blast<Origin>) {
        let multiplier = self.tuning.bomb.multiplier(blast.source.held);
        self.tally.note_blast(multiplier, self.now);
        for index in 0..self.stage.actors.enemies.len() {
            let enemy = &self.stage.actors.enemies[index];
            if enemy.is_alive && blast.reaches(enemy.mover.center) {
                self.kill_enemy(index, multiplier);
            }
        }
        let actors = &mut self.stage.actors;
        actors
            .shots
            .retain(|shot| !blast.reaches(shot.mover.center));
        // It is too large to be hit by its middle alone.
        if let Some(boss) = actors.boss
            && blast.reaches(boss.mover.rect().clamp(blast.at))
        {
            let heat = self.tuning.bomb.heat(blast.source.held);
            self.strike_boss(heat.map(|_| Weakness::Heat), multiplier);
        }
    }

    fn hit_things(&mut self, blast: &Blast<Origin>) {
        for index in 0..self.level.blocks.len() {
            if blast.reaches(self.level.blocks[index]) {
                self.damage_block(index);
            }
        }
        for index in 0..POOL_SIZE {
            let bomb = &self.bombs[index];
            let at = self.bomb_position(bomb);
            if matches!(bomb.phase, Phase::Held | Phase::Flying(_)) && blast.reaches(at) {
                self.mark_bomb(index, at);
            }
        }
        for loose in &mut self.stage.loose {
            let is_unlit_barrel = loose.kind == LooseKind::Barrel && loose.fuse.is_none();
            if is_unlit_barrel && loose.exists && blast.reaches(loose.at) {
                loose.fuse = Some(Fuse {
                    ticks_left: ticks(self.tuning.blast.barrel_fuse),
                    held: blast.source.held,
                });
            }
        }
    }

    fn push(&mut self, blast: &Blast<Origin>) {
        let tuning = self.tuning.blast;
        let mut push_body = |body: BodyId, share: f32, lift: f32| {
            let away = self.physics.center(body) - blast.at;
            let closeness = 1.0 - away.length() / (blast.radius * tuning.push_reach);
            if closeness > 0.0 {
                let heading =
                    (away.normalize_or_zero() + vec2(0.0, -lift)).normalize_or(Vec2::NEG_Y);
                let velocity = heading * tuning.push * share * closeness.sqrt();
                self.physics.add_velocity(body, velocity);
            }
        };
        for (loose, &body) in self.stage.loose.iter().zip(&self.bodies.loose) {
            if loose.exists {
                let share = match loose.kind {
                    LooseKind::Crate => 1.0,
                    LooseKind::Barrel => BARREL_PUSH,
                };
                push_body(body, share, LOOSE_LIFT);
            }
        }
        for debris in &self.debris {
            push_body(debris.body, 1.0, DEBRIS_LIFT);
        }
    }

    /// Whether any barrel is lit.
    pub fn is_burning(&self) -> bool {
        let mut loose = self.stage.loose.iter();
        loose.any(|loose| loose.exists && loose.fuse.is_some())
    }

    pub fn damage_block(&mut self, index: usize) {
        if self.stage.block_hit_points[index] == 0 {
            return;
        }
        let hit_points = self.stage.block_hit_points[index] - 1;
        self.set_block(index, hit_points);
        if hit_points == 0 {
            self.stage.score += u32::from(self.tuning.score.block);
        }
        let at = self.level.blocks[index];
        self.events.push(Event::BlockHit { at, hit_points });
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
            let at = self.physics.center(body);
            let is_lost = self.is_in_pit(at);
            // Lava stops at its side, as at any solid thing.
            let is_in_lava = self
                .stage
                .lava
                .burns(self.stage.loose[index].rect().grown(0.45));
            let loose = &mut self.stage.loose[index];
            if !loose.exists {
                continue;
            }
            loose.at = at;
            loose.exists = !is_lost;
            if is_in_lava && loose.kind == LooseKind::Barrel {
                let ticks_left = ticks(self.tuning.blast.barrel_fuse);
                loose.fuse.get_or_insert(Fuse {
                    ticks_left,
                    held: 0,
                });
            }
            if let Some(fuse) = &mut loose.fuse {
                fuse.ticks_left = fuse.ticks_left.saturating_sub(1);
                if fuse.ticks_left == 0 {
                    loose.exists = false;
                    let source = Origin {
                        bomb: None,
                        held: fuse.held,
                    };
                    let radius = self.tuning.blast.barrel_radius;
                    self.blasts.queue(self.now, 1, Blast { at, radius, source });
                }
            }
            if !loose.exists {
                self.physics.set_enabled(body, false);
            }
        }
    }
}
