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
    pub fn part_from(&self, grid: &mut Grid<Tile>, hole: IVec2) {
        for (toward_hole, step) in AROUND.into_iter().enumerate() {
            let cell = hole - IVec2::from(step);
            // A flipped tile isn't found, and stays as it is.
            let Some(edges) = self.info.get(&grid.get(cell).0).and_then(|info| info.edges) else {
                continue;
            };
            // A side takes its two corners with it.
            let parted: u8 = if toward_hole % 2 == 0 { 0b1000_0011 } else { 1 };
            let joins = edges.joins & !parted.rotate_left(toward_hole as u32);
            let sets = [self.edge_sets[edges.set].carved, edges.set];
            let choices = sets
                .iter()
                .find_map(|&set| self.edge_sets[set].tiles.get(&joins));
            if let Some(&tile) =
                choices.and_then(|tiles| Rng::stream(cell.x as u64, cell.y as u64).pick(tiles))
            {
                grid.set(cell, tile);
            }
        }
    }
}
