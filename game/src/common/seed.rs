//! Where a drill run's seed comes from.

use shortfuse::prelude::*;

/// A run's seed, and whether going again keeps it.
#[derive(Clone, Copy)]
pub enum Seed {
    Chosen(u64),
    Fresh(u64),
}

impl Seed {
    /// Short enough to pass on to a friend.
    const MAX: i32 = 1_000_000;

    pub fn fresh(ctx: &Context) -> Self {
        Self::Fresh(Rng::stream(ctx.seed, ctx.tick).int(0..Self::MAX) as u64)
    }

    /// The same for everyone on one day.
    pub fn daily(day: u32) -> Self {
        Self::Chosen(Rng::new(day.into()).int(0..Self::MAX) as u64)
    }

    pub fn value(self) -> u64 {
        match self {
            Self::Chosen(seed) | Self::Fresh(seed) => seed,
        }
    }
}
