//! Removes the trees, vines and tufts that lose their ground.

use super::{Terrain, set_tile};
use crate::draw::Tile;
use glam::IVec2;

/// How many cells a piece reaches, so that a layer that is filled all over doesn't go at once.
const MAX_REACH: i32 = 6;

impl Terrain {
    /// On each scenery layer, removes the piece that has a tile in this cell.
    pub(super) fn remove_scenery(&mut self, cell: IVec2) {
        for number in 0..self.scenery.len() {
            let layer = self.scenery[number];
            if !self.tile_on(layer, cell).is_empty() {
                self.remove_piece(layer, cell);
            }
        }
    }

    fn remove_piece(&mut self, layer: usize, start: IVec2) {
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            let tile = self.tile_on(layer, cell);
            if tile.is_empty() || (cell - start).abs().max_element() > MAX_REACH {
                continue;
            }
            set_tile(&mut self.map.layers[layer], cell, Tile::EMPTY);
            waiting.extend([cell - IVec2::Y, cell + IVec2::Y]);
            for beside in [cell - IVec2::X, cell + IVec2::X] {
                if self.goes_with(tile, layer, beside) {
                    waiting.push(beside);
                }
            }
        }
    }

    /// Whether the cell beside a tile is part of the same piece.
    fn goes_with(&self, tile: Tile, layer: usize, beside: IVec2) -> bool {
        let neighbor = self.tile_on(layer, beside);
        let class = self.class_of(tile);
        if neighbor.is_empty() || self.class_of(neighbor) != class {
            return false;
        }
        if !class.is_empty() {
            return true;
        }
        let stands = self.column_meets_ground(layer, beside, IVec2::Y);
        let hangs = self.column_meets_ground(layer, beside, IVec2::NEG_Y);
        !stands && !hangs
    }

    /// Whether the tiles that are stacked from a cell, in one direction, end at blocking ground.
    fn column_meets_ground(&self, layer: usize, from: IVec2, step: IVec2) -> bool {
        for distance in 1..=2 * MAX_REACH {
            let cell = from + step * distance;
            if self.material(cell).blocks() {
                return true;
            }
            if self.tile_on(layer, cell).is_empty() {
                break;
            }
        }
        false
    }

    fn tile_on(&self, layer: usize, cell: IVec2) -> Tile {
        let grid = self.map.layers[layer].tiles();
        grid.map_or(Tile::EMPTY, |grid| grid.get(cell))
    }

    fn class_of(&self, tile: Tile) -> &str {
        self.map.tile_info(tile).map_or("", |info| &info.class)
    }
}
