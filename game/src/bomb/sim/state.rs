//! The bomb mode's `--state`.

use super::{Enemy, LooseKind, ShotKind, World, grains};
use crate::common::state::{self, placed};
use shortfuse::prelude::*;

/// The frames of `assets/sprites/bomb.png`.
const FUSE_FRAMES: u32 = 10;

fn cells_state<T: Copy + Default + PartialEq>(grid: Option<&Grid<T>>) -> Vec<Value> {
    let cells = grid.into_iter().flat_map(|grid| grid.filled(grid.bounds()));
    cells
        .map(|(cell, _)| placed(cell.as_vec2() + 0.5, Value::Null))
        .collect()
}

fn enemy_state(enemy: &Enemy) -> Value {
    let mut details = json!({ "kind": enemy.species.name() });
    if enemy.species.attacks() {
        details["mood"] = json!(enemy.temper.mood.name());
    }
    placed(enemy.mover.center, details)
}

impl World {
    pub fn state(&self) -> Value {
        let terrain = &self.stage.terrain;
        let checkpoints = self.checkpoints_touched.iter().filter(|touched| **touched);
        json!({
            "mode": "bomb",
            "player": self.player_state(),
            "terrain": state::terrain(terrain.map().area, |cell| terrain.material(cell)),
            "score": self.stage.score,
            "blasts": self.blasts.state(),
            "deaths": self.deaths,
            "pool": self.pool(),
            "bombs": self.bombs_state(),
            "blocks": self.blocks_state(),
            "enemies": self.enemies_state(),
            "crates": self.loose_state(LooseKind::Crate),
            "barrels": self.loose_state(LooseKind::Barrel),
            "debris": self.debris_state(),
            "shots": self.shots_state(),
            "lifts": self.lifts_state(),
            "sand": cells_state(grains(terrain)),
            "lava": cells_state(Some(&self.stage.lava.cells)),
            "boss": self.boss_state(),
            "par": self.level.goals.par,
            "gold": self.level.goals.gold,
            "tokens": self.stage.tokens(),
            "checkpoints": checkpoints.count(),
            "time": self.seconds(),
            "won": self.is_won,
        })
    }

    fn player_state(&self) -> Value {
        let hero = &self.hero;
        let details = json!({
            "alive": hero.is_alive,
            "vx": hero.body.mover.velocity.x,
            "vy": hero.body.mover.velocity.y,
            "facing": hero.body.facing,
            "on_ground": hero.body.mover.on_ground,
        });
        placed(hero.center(), details)
    }

    fn bombs_state(&self) -> Vec<Value> {
        let tuning = &self.tuning.bomb;
        let mut bombs = Vec::new();
        for bomb in self.live_bombs() {
            let details = json!({
                "held": bomb.is_in_hand(),
                "radius": tuning.radius(bomb.held),
                "fuse_frame": tuning.fuse_frame(bomb.held, FUSE_FRAMES),
            });
            bombs.push(placed(self.bomb_position(bomb), details));
        }
        bombs
    }

    fn blocks_state(&self) -> Vec<Value> {
        let mut blocks = Vec::new();
        for (&at, &hit_points) in self.level.blocks.iter().zip(&self.stage.block_hit_points) {
            if hit_points > 0 {
                blocks.push(placed(at, json!({ "hp": hit_points })));
            }
        }
        blocks
    }

    fn enemies_state(&self) -> Vec<Value> {
        let enemies = self.stage.actors.enemies.iter();
        enemies
            .filter(|enemy| enemy.is_alive)
            .map(enemy_state)
            .collect()
    }

    fn shots_state(&self) -> Vec<Value> {
        let mut shots = Vec::new();
        for shot in &self.stage.actors.shots {
            let details = json!({ "explodes": shot.kind == ShotKind::Shell });
            shots.push(placed(shot.mover.center, details));
        }
        shots
    }

    fn lifts_state(&self) -> Vec<Value> {
        let lifts = self.stage.actors.lifts.platforms.iter();
        lifts.map(|lift| placed(lift.center, Value::Null)).collect()
    }

    fn boss_state(&self) -> Option<Value> {
        let boss = self.stage.actors.boss?;
        let details = json!({
            "phase": boss.weakness as u8,
            "hp": boss.weakness.hits(&self.tuning).saturating_sub(boss.hits),
            "mood": boss.temper.mood.name(),
        });
        Some(placed(boss.mover.center, details))
    }

    fn loose_state(&self, kind: LooseKind) -> Vec<Value> {
        self.stage
            .loose
            .iter()
            .filter(|loose| loose.exists && loose.kind == kind)
            .map(|loose| placed(loose.at, Value::Null))
            .collect()
    }

    fn debris_state(&self) -> Vec<Value> {
        self.debris
            .iter()
            .map(|debris| placed(self.physics.center(debris.body), Value::Null))
            .collect()
    }
}
