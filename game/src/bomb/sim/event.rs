//! What the rules tell the view.

use super::{Enemy, Weakness};
use shortfuse::prelude::*;

/// What happened on the latest tick.
#[derive(Clone, Copy)]
pub enum Event {
    Spawned,
    Took,
    Threw,
    Refused,
    Blast {
        at: Vec2,
        radius: f32,
    },
    Carved {
        cell: IVec2,
        tile: Tile,
    },
    BlockHit {
        at: Vec2,
        hit_points: u8,
    },
    Killed {
        enemy: Enemy,
        points: u32,
        multiplier: u32,
    },
    Stomped,
    /// A hot blast threw the hero.
    Thrown {
        heat: f32,
    },
    Warned {
        at: Vec2,
    },
    Fired {
        at: Vec2,
    },
    Fizzled {
        at: Vec2,
    },
    Batted {
        at: Vec2,
    },
    ShellLanded {
        at: Vec2,
    },
    /// The boss walked into ground, or landed.
    Smashed {
        at: Vec2,
    },
    /// The boss was struck by something else than its weakness.
    Shrugged {
        at: Vec2,
        weakness: Weakness,
    },
    BossHurt {
        at: Vec2,
        points: u32,
        multiplier: u32,
    },
    PhaseWon {
        at: Vec2,
        is_beaten: bool,
    },
    SandMoved {
        from: IVec2,
        to: IVec2,
    },
    Poured {
        at: Vec2,
    },
    Token {
        at: Vec2,
    },
    Checkpoint {
        at: Vec2,
    },
    Died,
    Won,
}
