//! The tables of `assets/tuning/drill.toml`, which explains each number and gives its unit.

use super::event::Hit;
use crate::common::tuning::table;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrillTuning {
    pub board: BoardTuning,
    pub drill: MachineTuning,
    pub run: RunTuning,
    pub score: ScoreTuning,
    pub charge: ChargeTuning,
    pub saw: HazardTuning,
    pub bat: HazardTuning,
    pub hit: HitTuning,
    pub versus: VersusTuning,
}

table!(BoardTuning {
    box_share,
    special_share,
    special_growth,
    most_special,
    charge_share,
    hard_share
});

table!(MachineTuning {
    speed,
    turn_buffer,
    late_turn,
    drill_time,
    dash_cells,
    dash_speed,
    dash_cooldown
});

table!(RunTuning {
    first_time,
    time_step,
    least_time,
    first_quota,
    quota_step,
    most_quota,
    ready_time,
    time_bonus,
    blast_penalty,
    hazard_penalty
});

table!(ScoreTuning {
    points,
    hazard_points,
    second_points,
    combo_window,
    combo_step,
    carry_time,
    most_multiplier
});

table!(ChargeTuning {
    radius,
    fuse,
    chain_delay
});

table!(HazardTuning {
    first_level,
    count_step,
    most,
    first_speed,
    speed_step,
    most_speed
});

table!(HitTuning {
    hazard_reach,
    dash_reach,
    knock_out_time,
    shield_time
});

table!(VersusTuning {
    countdown,
    round_time,
    key_interval,
    stun_time,
    regrowth
});

impl HazardTuning {
    pub fn count(&self, level: u32) -> usize {
        let levels_since_first = level as f32 - self.first_level;
        if levels_since_first < 0.0 {
            return 0;
        }
        (1.0 + self.count_step * levels_since_first).min(self.most) as usize
    }

    pub fn speed(&self, level: u32) -> f32 {
        let levels_since_first = level as f32 - self.first_level;
        (self.first_speed + self.speed_step * levels_since_first).min(self.most_speed)
    }
}

impl RunTuning {
    /// The seconds that a hit costs.
    pub fn penalty(&self, hit: Hit) -> f32 {
        match hit {
            Hit::Blast => self.blast_penalty,
            Hit::Bump => self.hazard_penalty,
        }
    }

    pub fn seconds(&self, level: u32) -> f32 {
        (self.first_time - self.time_step * (level - 1) as f32).max(self.least_time)
    }

    pub fn quota(&self, level: u32) -> u32 {
        (self.first_quota + self.quota_step * (level - 1) as f32).min(self.most_quota) as u32
    }
}
