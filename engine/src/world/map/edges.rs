//! Re-tiles the edge of a hole, from a tileset's terrain sets.

use super::TileTable;
use crate::{
    base::{grid::Grid, rng::Rng},
    draw::Tile,
};
use glam::IVec2;
use std::collections::BTreeMap;

/// The neighbours in the order of Tiled's Wang ids: clockwise from the top.
const AROUND: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// A tile's place in a terrain set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    pub set: usize,
    /// A bit for each neighbour that it joins.
    pub joins: u8,
}

#[derive(Debug, Default)]
pub(crate) struct EdgeSet {
    /// The tiles for each way of joining.
    pub tiles: BTreeMap<u8, Vec<Tile>>,
    /// The set that tiles change to beside a hole.
    pub carved: usize,
}

impl TileTable {
    /// Makes the neighbours of a cell that was emptied stop joining it.
    pub fn retile_around(&self, grid: &mut Grid<Tile>, hole: IVec2) {
        for (toward_hole, step) in AROUND.into_iter().enumerate() {
            let cell = hole - IVec2::from(step);
            // A flipped tile isn't found, and stays as it is.
            let info = self.info.get(&grid.get(cell).0);
            let Some(edges) = info.and_then(|info| info.edges) else {
                continue;
            };
            // A side takes its two corners with it.
            let is_side = toward_hole % 2 == 0;
            let lost_joins: u8 = if is_side { 0b1000_0011 } else { 1 };
            let joins = edges.joins & !lost_joins.rotate_left(toward_hole as u32);
            let own_set = &self.edge_sets[edges.set];
            let carved_set = &self.edge_sets[own_set.carved];
            let Some(choices) = carved_set
                .tiles
                .get(&joins)
                .or_else(|| own_set.tiles.get(&joins))
            else {
                continue;
            };
            if let Some(&tile) = Rng::stream(cell.x as u64, cell.y as u64).pick(choices) {
                grid.set(cell, tile);
            }
        }
    }
}
