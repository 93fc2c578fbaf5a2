//! What happened on the latest tick, for the rules of a mode and for the view.

use super::board::Cell;
use shortfuse::prelude::*;

#[derive(Clone, Copy)]
pub enum Hit {
    Blast,
    /// By a saw, a bat or a rival.
    Bump,
}

/// A `driller` is an index into the field's drillers.
#[derive(Clone, Copy)]
pub enum Event {
    StartedDrilling {
        driller: usize,
    },
    Dashed {
        driller: usize,
    },
    Cracked {
        cell: IVec2,
    },
    /// A drill did nothing to a safe.
    Glanced {
        cell: IVec2,
    },
    Broke {
        cell: IVec2,
        was: Cell,
        points: u32,
        multiplier: u32,
    },
    Lit {
        cell: IVec2,
    },
    Blast {
        at: Vec2,
        radius: f32,
    },
    KnockedOut {
        at: Vec2,
        points: u32,
    },
    Hurt {
        driller: usize,
        hit: Hit,
    },
    ExitOpened {
        cell: IVec2,
    },
    LevelUp,
    TimeUp,
    Stole {
        thief: usize,
    },
    KeyDropped {
        cell: IVec2,
    },
    Regrew {
        cell: IVec2,
    },
    RoundOver,
}
