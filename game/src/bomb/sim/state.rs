//! The bomb mode's `--state`.

use super::{Phase, World};
use crate::common::state::{self, placed};
use shortfuse::prelude::*;

/// The frames of `assets/sprites/bomb.png`.
const FUSE_FRAMES: u32 = 10;

impl World {
    pub fn state(&self) -> Value {
        let Self {
            hero,
            stage,
            level,
            tuning,
            ..
        } = self;
        let velocity = hero.mover.velocity;
        let player = json!({ "alive": hero.is_alive, "vx": velocity.x, "vy": velocity.y, "facing": hero.facing, "on_ground": hero.mover.on_ground });
        let bombs = self
            .bombs
            .iter()
            .filter(|bomb| bomb.phase != Phase::Pooled)
            .map(|bomb| {
                let (radius, frame) = (
                    tuning.bomb.radius(bomb.held),
                    tuning.bomb.fuse_frame(bomb.held, FUSE_FRAMES),
                );
                placed(
                    self.bomb_position(bomb),
                    json!({ "held": bomb.is_in_hand(), "radius": radius, "fuse_frame": frame }),
                )
            });
        let blocks = level
            .blocks
            .iter()
            .zip(&stage.block_hit_points)
            .filter(|(_, left)| **left > 0);
        let enemies = stage.enemies.iter().filter(|enemy| enemy.is_alive);
        let loose = |is_barrel| {
            let of_kind = stage
                .loose
                .iter()
                .filter(|loose| loose.exists && loose.is_barrel == is_barrel);
            of_kind
                .map(|loose| placed(loose.at, Value::Null))
                .collect::<Value>()
        };
        json!({
            "mode": "bomb",
            "player": placed(hero.center(), player),
            "terrain": state::terrain(stage.terrain.map().area, |cell| stage.terrain.material(cell)),
            "score": stage.score,
            "blasts": self.blasts.state(),
            "deaths": self.deaths,
            "pool": self.pool(),
            "bombs": bombs.collect::<Value>(),
            "blocks": blocks.map(|(at, left)| placed(*at, json!({ "hp": left }))).collect::<Value>(),
            "enemies": enemies.map(|enemy| placed(enemy.mover.center, json!({ "kind": enemy.species.name() }))).collect::<Value>(),
            "crates": loose(false),
            "barrels": loose(true),
            "debris": self.debris.iter().map(|debris| placed(self.physics.center(debris.body), Value::Null)).collect::<Value>(),
            "tokens": stage.tokens(),
            "checkpoints": self.checkpoints_touched.iter().filter(|touched| **touched).count(),
            "time": self.seconds(),
            "won": self.is_won,
        })
    }
}
