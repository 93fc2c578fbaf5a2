//! Ferries, lifts and crushers, whose places depend only on the race's clock.

use super::art::TILE;
use shortfuse::prelude::*;
use std::f32::consts::TAU;

const DECK_SIZE: Vec2 = vec2(3.0 * TILE, 8.0);
const CRUSHER_SIZE: Vec2 = vec2(2.0 * TILE, 2.0 * TILE);
const DECK_PERIOD: u32 = 220;

/// The ticks of a crusher's round on which each part ends. It starts by waiting at the top.
const WAIT_END: u32 = 60;
const SLAM_END: u32 = 70;
const REST_END: u32 = 90;
const RISE_END: u32 = 140;
const WARNING_TICKS: u32 = 25;

#[derive(Clone)]
pub struct Machine {
    pub is_crusher: bool,
    pub home: Vec2,
    travel: Vec2,
}

impl Machine {
    pub fn ferry(cell_center: Vec2) -> Self {
        Self::deck(cell_center, Vec2::X * 6.0 * TILE)
    }

    pub fn lift(cell_center: Vec2) -> Self {
        Self::deck(cell_center, Vec2::NEG_Y * 5.0 * TILE)
    }

    fn deck(cell_center: Vec2, travel: Vec2) -> Self {
        let home = cell_center - Vec2::Y * (TILE - DECK_SIZE.y) / 2.0;
        Self {
            is_crusher: false,
            home,
            travel,
        }
    }

    pub fn crusher(cell_center: Vec2) -> Self {
        Self {
            is_crusher: true,
            home: cell_center + Vec2::Y * TILE / 2.0,
            travel: Vec2::Y * 2.0 * TILE,
        }
    }

    pub fn platform(&self) -> Platform {
        let size = if self.is_crusher {
            CRUSHER_SIZE
        } else {
            DECK_SIZE
        };
        Platform {
            is_one_way: !self.is_crusher,
            ..Platform::new(self.center(0), size)
        }
    }

    pub fn center(&self, clock: u32) -> Vec2 {
        let share = if self.is_crusher {
            crusher_drop(self.round_tick(clock))
        } else {
            0.5 - 0.5 * direction(TAU * clock as f32 / DECK_PERIOD as f32).x
        };
        self.home + self.travel * share
    }

    pub fn is_about_to_slam(&self, clock: u32) -> bool {
        self.is_crusher && (WAIT_END - WARNING_TICKS..WAIT_END).contains(&self.round_tick(clock))
    }

    pub fn just_slammed(&self, clock: u32) -> bool {
        self.is_crusher && self.round_tick(clock) == SLAM_END
    }

    /// Offset by its place, so that a row of crushers falls in a wave.
    fn round_tick(&self, clock: u32) -> u32 {
        (clock + self.home.x as u32 / 2) % RISE_END
    }
}

fn crusher_drop(tick: u32) -> f32 {
    let share_of = |start: u32, end: u32| (tick - start) as f32 / (end - start) as f32;
    match tick {
        0..WAIT_END => 0.0,
        WAIT_END..SLAM_END => share_of(WAIT_END, SLAM_END),
        SLAM_END..REST_END => 1.0,
        _ => 1.0 - share_of(REST_END, RISE_END),
    }
}
