//! Which parts of a level lie behind a place, and which ahead.

use super::Level;
use shortfuse::prelude::*;

/// A cell must be behind by this many steps to count.
const MARGIN: f32 = 1.0;

/// The ways to the spawn and to the exit, through all that isn't bedrock.
pub struct Course {
    from_spawn: Paths,
    to_exit: Option<Paths>,
}

impl Course {
    /// None for a map that is too large to search.
    pub fn new(level: &Level) -> Option<Self> {
        let Level { terrain, exits, .. } = level;
        let mut area = terrain.map().area;
        // The map's top is open.
        area.min.y -= 1;
        let mut from_spawn = Paths::new(area, Vec2::ONE).ok()?;
        for cell in area.cells() {
            if terrain.material(cell) == Material::Solid {
                from_spawn.set(cell, Paths::WALL);
            }
        }
        let mut to_exit = (!exits.is_empty()).then(|| from_spawn.clone());
        if let Some(paths) = &mut to_exit {
            let cells: Vec<_> = exits.iter().map(|&exit| terrain.cell_at(exit)).collect();
            paths.lead_to(&cells);
        }
        from_spawn.lead_to(&[terrain.cell_at(level.spawn)]);
        Some(Self {
            from_spawn,
            to_exit,
        })
    }

    /// Whether a point is both nearer to the spawn and further from the exit than a place is.
    pub fn is_behind(&self, point: Vec2, place: Vec2) -> bool {
        let is_nearer = |paths: &Paths, near: Vec2, far: Vec2| {
            let [near, far] = [near, far].map(|at| paths.distance(at.floor().as_ivec2()));
            near.zip(far).is_some_and(|(near, far)| near + MARGIN < far)
        };
        let to_exit = self.to_exit.as_ref();
        is_nearer(&self.from_spawn, point, place)
            && to_exit.is_none_or(|paths| is_nearer(paths, place, point))
    }
}
