//! The tables of `assets/tuning/drill.toml`, which explains each number and gives its unit.

use crate::common::tuning::table;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrillTuning {
    pub board: BoardTuning,
    pub drill: MachineTuning,
    pub run: RunTuning,
    pub score: ScoreTuning,
    pub charge: ChargeTuning,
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
    blast_penalty
});

table!(ScoreTuning {
    points,
    combo_window,
    combo_step,
    most_multiplier
});

table!(ChargeTuning {
    radius,
    fuse,
    chain_delay
});

impl RunTuning {
    pub fn seconds(&self, level: u32) -> f32 {
        (self.first_time - self.time_step * (level - 1) as f32).max(self.least_time)
    }

    pub fn quota(&self, level: u32) -> u32 {
        (self.first_quota + self.quota_step * (level - 1) as f32).min(self.most_quota) as u32
    }
}
