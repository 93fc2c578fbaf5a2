//! What a checkpoint keeps: the score, the tokens, the kills, and the ruin that lies behind it.
//! All that lies ahead is as the level was made, so the way on is always there.

use super::{Boss, LooseKind, World, sand::grains, stage::Stage};
use crate::bomb::level::Course;
use shortfuse::prelude::*;

/// Ground this near to a crate or barrel is mended with it, so that it stays where it belongs.
const FOOTING: f32 = 1.5;

impl World {
    pub fn save_at(&mut self, checkpoint: Vec2) {
        self.stage.spawn = checkpoint;
        self.saved = self.stage_to_keep(checkpoint);
    }

    /// The stage as a respawn at this checkpoint finds it.
    fn stage_to_keep(&self, checkpoint: Vec2) -> Stage {
        let mut kept = Stage::new(&self.level, &self.tuning);
        kept.spawn = checkpoint;
        kept.score = self.stage.score;
        kept.tokens_taken.clone_from(&self.stage.tokens_taken);
        let enemies = kept.actors.enemies.iter_mut();
        for (enemy, present) in enemies.zip(&self.stage.actors.enemies) {
            enemy.is_alive = present.is_alive;
        }
        let boss = self.stage.actors.boss;
        kept.actors.boss =
            boss.and_then(|boss| Boss::at_post(boss.post, &self.level, &self.tuning));

        // In a map too large to tell, everything counts as ahead.
        let Some(course) = Course::new(&self.level) else {
            self.keep_blocks(&mut kept, |_| false);
            return kept;
        };
        let is_behind = |at: Vec2| course.is_behind(at, checkpoint);
        self.keep_blocks(&mut kept, is_behind);
        self.keep_barrels(&mut kept, is_behind);
        self.keep_craters(&mut kept, is_behind);
        kept
    }

    fn keep_blocks(&self, kept: &mut Stage, is_behind: impl Fn(Vec2) -> bool) {
        for (index, &at) in self.level.blocks.iter().enumerate() {
            let hit_points = self.stage.block_hit_points[index];
            if is_behind(at) && !self.holds_sand_or_lava(at.floor().as_ivec2()) {
                kept.block_hit_points[index] = hit_points;
            } else if hit_points == 0 {
                // It will pay again.
                kept.score = kept.score.saturating_sub(self.tuning.score.block.into());
            }
        }
    }

    /// Half of a chain may be of no use, so barrels stay spent only if all that went off is over and behind.
    fn keep_barrels(&self, kept: &mut Stage, is_behind: impl Fn(Vec2) -> bool) {
        let is_over = !self.is_burning() && self.blasts.pending().next().is_none();
        let pairs = || kept.loose.iter().zip(&self.stage.loose);
        let all_are_behind = pairs()
            .filter(|(fresh, present)| fresh.kind == LooseKind::Barrel && !present.exists)
            .all(|(fresh, _)| is_behind(fresh.at));
        if !is_over || !all_are_behind {
            return;
        }
        for (loose, present) in kept.loose.iter_mut().zip(&self.stage.loose) {
            if loose.kind == LooseKind::Barrel {
                loose.exists = present.exists;
            }
        }
    }

    fn keep_craters(&self, kept: &mut Stage, is_behind: impl Fn(Vec2) -> bool) {
        let made = &self.level.terrain;
        for cell in made.map().area.cells() {
            let is_carved = made.material(cell) == Material::Breakable
                && self.stage.terrain.material(cell) != Material::Breakable;
            let at = cell.as_vec2() + 0.5;
            if !is_carved || !is_behind(at) || self.holds_sand_or_lava(cell) {
                continue;
            }
            let mut loose = kept.loose.iter();
            if !loose.any(|loose| loose.exists && loose.at.distance(at) <= FOOTING) {
                kept.terrain.carve(at, 0.1);
            }
        }
    }

    /// Whether the level was made with either in or beside this cell. They start over, and must stay put.
    fn holds_sand_or_lava(&self, cell: IVec2) -> bool {
        let around = Area::at(cell - IVec2::ONE, IVec2::splat(3));
        let sand = grains(&self.level.terrain);
        around.cells().any(|cell| {
            self.level.lava.get(cell) || sand.is_some_and(|sand| !sand.get(cell).is_empty())
        })
    }
}
