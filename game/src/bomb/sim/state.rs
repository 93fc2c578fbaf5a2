//! The bomb mode's `--state`.

use super::{LooseKind, World};
use crate::common::state::{self, placed};
use shortfuse::prelude::*;

/// The frames of `assets/sprites/bomb.png`.
const FUSE_FRAMES: u32 = 10;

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
        self.stage
            .enemies
            .iter()
            .filter(|enemy| enemy.is_alive)
            .map(|enemy| placed(enemy.mover.center, json!({ "kind": enemy.species.name() })))
            .collect()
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
