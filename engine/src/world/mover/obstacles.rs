//! What a mover runs into.

use super::{Platform, Solids};
use crate::{base::geometry::Rect, world::terrain::Terrain};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// All that is in a [`Mover`](super::Mover)'s way. Where a call takes it, a `&Terrain` or a `&Solids` will do too.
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
    /// More of them, for when they are many.
    pub many_solids: Option<&'o Solids>,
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

impl<'o> From<&'o Solids> for Obstacles<'o> {
    fn from(solids: &'o Solids) -> Self {
        Self {
            many_solids: Some(solids),
            ..Self::default()
        }
    }
}

impl Obstacles<'_> {
    /// Visits all solid boxes that overlap this area, with their indices, and perhaps others.
    pub(super) fn visit_solids(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        for (index, &solid) in self.solids.iter().enumerate() {
            visit(index, solid);
        }
        if let Some(many) = self.many_solids {
            for (index, solid) in many.overlapping(area) {
                visit(self.solids.len() + index, solid);
            }
        }
    }
}

/// One of the [`Obstacles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// A cell of the terrain.
    Cell(IVec2),
    /// A solid box, by its index. Those of `many_solids` count on from the last of `solids`.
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
