//! Picks tiles that join their neighbours: for ground that a game makes, and round a hole.

use super::{Map, TileTable, same_name};
use crate::{
    base::{
        error::{Error, Result},
        geometry::Area,
        grid::Grid,
        rng::Rng,
    },
    draw::{Sheet, Tile},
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
    pub name: String,
    /// The tiles for each way of joining.
    pub tiles: BTreeMap<u8, Vec<Tile>>,
    /// The set that tiles change to beside a hole.
    pub carved: usize,
}

/// One of several tiles that are alike, and always the same one for a cell.
fn pick(choices: &[Tile], cell: IVec2) -> Tile {
    Rng::stream(cell.x as u64, cell.y as u64)
        .pick(choices)
        .copied()
        .unwrap_or_default()
}

const SIDES: u8 = 0b0101_0101;

/// A bit for each neighbour that a cell joins. A corner needs both of its sides.
fn joins_of(cell: IVec2, is_ground: &impl Fn(IVec2) -> bool) -> u8 {
    let around = AROUND.iter().rfold(0, |bits, &step| {
        (bits << 1) | u8::from(is_ground(cell + IVec2::from(step)))
    });
    let sides = around & SIDES;
    sides | (around & sides.rotate_left(1) & sides.rotate_right(1))
}

fn autotile(
    grid: &mut Grid<Tile>,
    area: Area,
    is_ground: impl Fn(IVec2) -> bool,
    tile_for: impl Fn(IVec2, u8) -> Tile,
) {
    grid.fill(area, |cell| {
        if is_ground(cell) {
            tile_for(cell, joins_of(cell, &is_ground))
        } else {
            Tile::EMPTY
        }
    });
}

impl Grid<Tile> {
    /// Fills an area with ground from a sheet of 16 frames, and clears the rest of it. A frame's
    /// number is the sum of the sides that it joins: 1 up, 2 right, 4 down and 8 left.
    pub fn autotile(&mut self, area: Area, sheet: Sheet, is_ground: impl Fn(IVec2) -> bool) {
        autotile(self, area, is_ground, |_, joins| {
            let frame = (0..4)
                .map(|side| u32::from((joins >> (2 * side)) & 1) << side)
                .sum();
            sheet.frame(frame).into()
        });
    }
}

impl EdgeSet {
    /// The tiles that come nearest to joining in this way. A wrong side is worse than all corners.
    fn nearest(&self, joins: u8) -> &[Tile] {
        let wrongness = |&(other, _): &(&u8, _)| {
            let wrong = other ^ joins;
            ((wrong & SIDES).count_ones(), wrong.count_ones())
        };
        self.tiles
            .iter()
            .min_by_key(wrongness)
            .map_or(&[], |(_, tiles)| tiles)
    }
}

impl Map {
    /// Fills an area of a tile layer with ground from a terrain set of one colour in the map's
    /// tilesets, and clears the rest of it. `is_ground` is also asked about the cells round the area.
    pub fn autotile(
        &mut self,
        layer: &str,
        terrain_set: &str,
        area: Area,
        is_ground: impl Fn(IVec2) -> bool,
    ) -> Result<()> {
        let table = self.tiles.clone();
        let usable = table.edge_sets.iter().filter(|set| !set.tiles.is_empty());
        let Some(set) = usable.clone().find(|set| same_name(&set.name, terrain_set)) else {
            let names: Vec<&str> = usable.map(|set| set.name.as_str()).collect();
            return Err(Error::new(format!(
                "the map has no terrain set of one colour named {terrain_set:?}, only {names:?}"
            )));
        };
        let Some(grid) = self.layer_mut(layer).and_then(|layer| layer.tiles_mut()) else {
            return Err(Error::new(format!("the map has no tile layer {layer:?}")));
        };
        let by_joins: Vec<&[Tile]> = (0..=u8::MAX).map(|joins| set.nearest(joins)).collect();
        autotile(grid, area, is_ground, |cell, joins| {
            pick(by_joins[usize::from(joins)], cell)
        });
        Ok(())
    }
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
            grid.set(cell, pick(choices, cell));
        }
    }
}
