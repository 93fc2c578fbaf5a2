//! Sand. It stands until a blast disturbs it, trembles, and then falls and slides into slopes.

use super::{Event, Weakness, World};
use crate::bomb::level::SAND_LAYER;
use shortfuse::prelude::*;
use std::collections::BTreeSet;

/// Seconds for which it trembles before it falls.
const WARNING: f32 = 0.5;
const TICKS_PER_CELL: u32 = 4;

/// A cell's row and column, which sort from the top down.
type Place = (i32, i32);

#[derive(Clone, Default)]
pub struct Sand {
    /// The grains that may have room to move.
    loose: BTreeSet<Place>,
    ticks_to_wait: u32,
}

fn place_of(cell: IVec2) -> Place {
    (cell.y, cell.x)
}

/// The sand layer's tiles. Any tile there is a grain.
pub fn grains(terrain: &Terrain) -> Option<&Grid<Tile>> {
    terrain.map().layer(SAND_LAYER)?.tiles()
}

fn grain_at(terrain: &Terrain, cell: IVec2) -> Option<Tile> {
    Some(grains(terrain)?.get(cell)).filter(|tile| !tile.is_empty())
}

impl Sand {
    pub fn is_still(&self) -> bool {
        self.loose.is_empty()
    }

    pub fn is_loose(&self, cell: IVec2) -> bool {
        self.loose.contains(&place_of(cell))
    }

    /// Loosens the grains in and beside a crater.
    pub fn disturb(&mut self, terrain: &Terrain, at: Vec2, radius: f32) {
        let Some(grains) = grains(terrain) else {
            return;
        };
        if self.is_still() {
            self.ticks_to_wait = ticks(WARNING);
        }
        let reach = Rect::centered(at, Vec2::splat(2.0 * radius + 2.0));
        for (cell, _) in grains.filled(Area::covering(reach, Vec2::ONE)) {
            if terrain.cell_rect(cell).distance(at) <= radius + 1.0 {
                self.loose.insert(place_of(cell));
            }
        }
    }
}

impl World {
    pub(super) fn move_sand(&mut self) {
        let sand = &mut self.stage.sand;
        sand.ticks_to_wait = sand.ticks_to_wait.saturating_sub(1);
        if sand.is_still() || sand.ticks_to_wait > 0 {
            return;
        }
        sand.ticks_to_wait = TICKS_PER_CELL;
        // From the bottom up, so that a column falls as one.
        let mut waiting = std::mem::take(&mut sand.loose);
        while let Some((y, x)) = waiting.pop_last() {
            let cell = ivec2(x, y);
            if let Some(grain) = grain_at(&self.stage.terrain, cell)
                && self.move_grain(cell, grain)
            {
                waiting.insert((y - 1, x));
                for beside in [ivec2(-1, 0), ivec2(1, 0), ivec2(-1, -1), ivec2(1, -1)] {
                    self.stage.sand.loose.insert(place_of(cell + beside));
                }
            }
        }
    }

    /// Whether there is nothing in a cell that sand or lava would rest on.
    pub(super) fn is_open(&self, cell: IVec2) -> bool {
        let inside = self.stage.terrain.cell_rect(cell).grown(-0.05);
        !self.stage.terrain.material(cell).blocks()
            && !self.solids.iter().any(|solid| solid.overlaps(inside))
    }

    /// Says whether it moved.
    fn move_grain(&mut self, cell: IVec2, grain: Tile) -> bool {
        let below = cell + IVec2::Y;
        let slides = [IVec2::NEG_X, IVec2::X]
            .into_iter()
            .filter(|&side| self.is_open(cell + side))
            .map(|side| below + side);
        let mut ways = std::iter::once(below).chain(slides);
        let Some(to) = ways.find(|&to| self.is_open(to)) else {
            return false;
        };
        let rect = self.stage.terrain.cell_rect(to).grown(-0.001);
        if self.hero.is_alive && self.hero.body.mover.rect().overlaps(rect) {
            // Only sand that comes down on the hero's head buries it. Any other waits.
            if to != below || !self.hero.hurt_box(&self.tuning.hero).overlaps(rect) {
                self.stage.sand.loose.insert(place_of(cell));
                return false;
            }
            self.kill_hero();
        }
        self.stage.terrain.set_on(SAND_LAYER, cell, Tile::EMPTY);
        self.stage.lava.disturb();
        self.events.push(Event::SandMoved { from: cell, to });
        if self.stage.actors.boss_in(rect) {
            // What slides against its side is only trampled.
            let over = rect.moved(Vec2::NEG_Y);
            if to == below && !self.stage.actors.boss_in(over) {
                self.strike_boss(Some(Weakness::Sand), 1);
            }
        } else if !self.is_in_pit(rect.center()) {
            self.stage.terrain.set_on(SAND_LAYER, to, grain);
            self.stage.sand.loose.insert(place_of(to));
            self.stage.lava.cells.set(to, false);
            self.bury(rect);
        }
        true
    }

    fn bury(&mut self, rect: Rect) {
        for index in 0..self.stage.actors.enemies.len() {
            let enemy = &self.stage.actors.enemies[index];
            if enemy.is_alive && enemy.mover.rect().overlaps(rect) {
                self.kill_enemy(index, self.tally.multiplier_of_traps(self.now));
            }
        }
        self.debris.retain(|debris| {
            let is_buried = rect.grown(0.1).contains(self.physics.center(debris.body));
            if is_buried {
                self.physics.remove(debris.body);
            }
            !is_buried
        });
    }
}
