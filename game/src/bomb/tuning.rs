//! The tables of `assets/tuning/bomb.toml`, which explains each number and gives its unit.

use crate::common::tuning::table;
use serde::Deserialize;
use shortfuse::prelude::*;
use std::num::NonZeroU8;

pub const TUNING_FILE: &str = "tuning/bomb.toml";

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BombTuning {
    pub hero: HeroTuning,
    pub bomb: FuseTuning,
    pub blast: BlastTuning,
    pub bomb_jump: BombJumpTuning,
    pub enemy: EnemyTuning,
    pub boss: BossTuning,
    pub score: Scores,
    pub masks: Masks,
}

table!(HeroTuning {
    run_speed,
    acceleration,
    air_acceleration,
    gravity,
    jump_height,
    hop_height,
    apex_speed,
    apex_gravity,
    fall_speed,
    coyote_time,
    jump_buffer,
    corner_nudge,
    stomp_height,
    push_speed,
    respawn_delay,
    respawn_grace;
    #[serde(deserialize_with = "crate::common::tuning::size")]
    size: Vec2,
    #[serde(deserialize_with = "crate::common::tuning::size")]
    hurt_size: Vec2
});

table!(FuseTuning {
    size,
    hand_height,
    first_radius,
    radius_growth,
    full_radius,
    fuse,
    hot,
    double_score,
    triple_score,
    gravity;
    throw: Throw,
    lob: Throw,
    slam: Throw
});

table!(Throw { speed; direction: Vec2 });

table!(BlastTuning {
    push,
    push_reach,
    barrel_radius,
    barrel_fuse,
    debris_life
});

table!(BombJumpTuning {
    reach,
    cool_speed,
    hot_speed,
    hottest_speed,
    lift,
    steering
});

table!(EnemyTuning {
    walker_speed,
    spiky_speed,
    flyer_speed,
    attacker_speed,
    charge_speed,
    charge_grip,
    shot_speed,
    bat_reach,
    batted_flight;
    #[serde(deserialize_with = "crate::common::tuning::size")]
    size: Vec2,
    charger: Tactic,
    gunner: Tactic,
    batter: Tactic
});

table!(Tactic {
    sight,
    warning,
    acting,
    resting
});

table!(BossTuning {
    speed,
    sight,
    pacing,
    warning,
    shell_flight,
    shell_gravity,
    shell_radius;
    #[serde(deserialize_with = "crate::common::tuning::size")]
    size: Vec2,
    hits: [NonZeroU8; 3]
});

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub token: u16,
    pub kill: u16,
    pub chain: u16,
    pub block: u16,
    pub boss_hit: u16,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Masks {
    pub hero: u32,
    pub bomb: u32,
    pub enemy: u32,
    pub loose: u32,
    pub debris: u32,
}

/// The physics layers. The terrain is on the first bit.
pub mod layer {
    pub const HERO: u32 = 2;
    pub const BOMB: u32 = 4;
    pub const ENEMY: u32 = 8;
    pub const BLOCK: u32 = 16;
    pub const LOOSE: u32 = 32;
    pub const DEBRIS: u32 = 64;
    pub const TRIGGER: u32 = 128;
}

impl HeroTuning {
    pub fn feel(&self) -> PlatformerFeel {
        PlatformerFeel {
            run_speed: self.run_speed,
            acceleration: self.acceleration,
            air_acceleration: self.air_acceleration,
            gravity: self.gravity,
            jump_height: self.jump_height,
            hop_height: self.hop_height,
            apex_speed: self.apex_speed,
            apex_gravity: self.apex_gravity,
            fall_speed: self.fall_speed,
            coyote_time: self.coyote_time,
            jump_buffer: self.jump_buffer,
            corner_nudge: self.corner_nudge,
        }
    }
}

impl FuseTuning {
    /// The blast's radius after this many ticks in the hands. It grows at each whole second.
    pub fn radius(&self, held: u32) -> f32 {
        let whole_seconds = held / ticks(1.0);
        (self.first_radius + self.radius_growth * whole_seconds as f32).min(self.full_radius)
    }

    /// What kills are multiplied by after this many ticks in the hands.
    pub fn multiplier(&self, held: u32) -> u32 {
        let mut multiplier = 1;
        for seconds in [self.double_score, self.triple_score] {
            if held >= ticks(seconds) {
                multiplier += 1;
            }
        }
        multiplier
    }

    /// From 0 as it turns hot to 1 at the fuse's end. None while it is cool.
    pub fn heat(&self, held: u32) -> Option<f32> {
        let past = held.checked_sub(ticks(self.hot))?;
        Some((past as f32 * DT / (self.fuse - self.hot).max(DT)).min(1.0))
    }

    /// The frame of the burning fuse: floor(held / (fuse / frames)), in whole numbers.
    pub fn fuse_frame(&self, held: u32, frames: u32) -> u32 {
        (held * frames / ticks(self.fuse).max(1)).min(frames - 1)
    }

    /// The velocity of a throw. `aim` is -1 for up, 1 for down and else 0.
    pub fn launch(&self, facing: f32, aim: f32) -> Vec2 {
        let throw = if aim < 0.0 {
            self.lob
        } else if aim > 0.0 {
            self.slam
        } else {
            self.throw
        };
        (throw.direction * vec2(facing, 1.0)).normalize_or_zero() * throw.speed
    }
}
