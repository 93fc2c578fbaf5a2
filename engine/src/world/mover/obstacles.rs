//! What a mover runs into.

use super::Platform;
use crate::{base::geometry::Rect, world::terrain::Terrain};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// All that is in a [`Mover`](super::Mover)'s way. Where a call takes it, a `&Terrain` will do too.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn ride(hero: &mut Mover, terrain: &Terrain, lifts: &[Platform]) {
///     hero.travel(Obstacles { platforms: lifts, ..terrain.into() }, DT);
/// }
/// ```
#[derive(Clone, Copy, Default)]
pub struct Obstacles<'o> {
    /// The tiles.
    pub terrain: Option<&'o Terrain>,
    /// Solid boxes, as for [`Mover::slide`](super::Mover::slide).
    pub solids: &'o [Rect],
    /// Boxes that carry, push and crush. Move them first.
    pub platforms: &'o [Platform],
}

impl<'o> From<&'o Terrain> for Obstacles<'o> {
    fn from(terrain: &'o Terrain) -> Self {
        Self {
            terrain: Some(terrain),
            ..Self::default()
        }
    }
}

/// One of the [`Obstacles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// A cell of the terrain.
    Cell(IVec2),
    /// A solid box, by its index.
    Solid(usize),
    /// A platform, by its index.
    Platform(usize),
}

/// What stopped a mover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoverHit {
    /// Of several that are equally near, the one nearest to its middle.
    pub obstacle: Obstacle,
    /// Out of the surface, of length 1.
    pub normal: Vec2,
}

impl MoverHit {
    /// The cell, if it was the terrain.
    pub fn cell(self) -> Option<IVec2> {
        match self.obstacle {
            Obstacle::Cell(cell) => Some(cell),
            Obstacle::Solid(_) | Obstacle::Platform(_) => None,
        }
    }
}
