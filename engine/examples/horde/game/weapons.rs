//! Bombs, which the player throws, and bolts, which aim themselves.

use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;

use super::crypt::Crypt;

pub const MAX_BOMBS: u32 = 3;
pub const BLAST_RADIUS: f32 = 56.0;
pub const FUSE_TICKS: u32 = 36;
const TICKS_PER_BOMB: u32 = 100;
const BOMB_SIZE: Vec2 = Vec2::splat(6.0);
const THROW_SPEED: f32 = 260.0;
/// The share of its speed that a bomb keeps from one tick to the next.
const BOMB_GLIDE: f32 = 0.94;
const BOLT_RANGE: f32 = 110.0;
const BOLT_SPEED: f32 = 280.0;
const KILLS_PER_BOLT: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bomb {
    pub mover: Mover,
    pub fuse: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Bolt {
    pub at: Vec2,
    pub velocity: Vec2,
    pub kills_left: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Weapons {
    pub bombs: Vec<Bomb>,
    pub bolts: Vec<Bolt>,
    /// Ticks until every bomb is back in hand.
    restock_ticks: u32,
}

impl Weapons {
    pub fn bombs_in_hand(&self) -> u32 {
        MAX_BOMBS - self.restock_ticks.div_ceil(TICKS_PER_BOMB)
    }

    pub fn throw_bomb(&mut self, hero: &TopDown) {
        self.restock_ticks += TICKS_PER_BOMB;
        let mut mover = Mover::new(hero.mover.center, BOMB_SIZE);
        mover.velocity = hero.facing * THROW_SPEED;
        self.bombs.push(Bomb {
            mover,
            fuse: FUSE_TICKS,
        });
    }

    /// Shoots at the nearest ghoul, and says whether that was in sight.
    pub fn shoot(&mut self, crypt: &Crypt, from: Vec2) -> bool {
        let Some((_, target)) = crypt.crowd.nearest(from, BOLT_RANGE) else {
            return false;
        };
        if !crypt.is_in_sight(from, target) {
            return false;
        }
        self.bolts.push(Bolt {
            at: from,
            velocity: (target - from).normalize_or(Vec2::X) * BOLT_SPEED,
            kills_left: KILLS_PER_BOLT,
        });
        true
    }

    pub fn step(&mut self, crypt: &Crypt) {
        self.restock_ticks = self.restock_ticks.saturating_sub(1);
        for bomb in &mut self.bombs {
            bomb.fuse -= 1;
            bomb.mover.velocity *= BOMB_GLIDE;
            bomb.mover.slide(&crypt.terrain, &[], DT);
        }
        for bolt in &mut self.bolts {
            bolt.at += bolt.velocity * DT;
        }
        self.bolts
            .retain(|bolt| bolt.kills_left > 0 && crypt.is_open(bolt.at));
    }

    /// Removes a bomb whose fuse has burnt down, and gives its place.
    pub fn take_blast(&mut self) -> Option<Vec2> {
        let index = self.bombs.iter().position(|bomb| bomb.fuse == 0)?;
        Some(self.bombs.remove(index).mover.center)
    }
}
