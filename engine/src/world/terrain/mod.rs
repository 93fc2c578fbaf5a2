//! Destructible terrain: a map whose tile layers collide.

mod rays;
mod scenery;
mod shadows;

pub use rays::TerrainHit;

use crate::{
    base::{
        error::{Error, Result},
        geometry::{Area, Rect},
        grid::Grid,
        sorting,
    },
    draw::Tile,
    world::map::{Layer, Map, Orientation},
};
use glam::{IVec2, Vec2, Vec2Swizzles};

/// What a cell is made of. Where layers overlap, the later of these wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    /// Nothing. A layer of it is scenery, which goes when the cell under or over it is carved.
    #[default]
    Empty,
    /// Holds what comes from above, and lets everything else through.
    OneWay,
    /// Solid, until it is carved.
    Breakable,
    /// Solid for good.
    Solid,
}

impl Material {
    /// Whether it blocks from every side.
    pub fn blocks(self) -> bool {
        self >= Self::Breakable
    }
}

/// A map whose named tile layers collide.
///
/// Those layers are the one truth: the map's picture, a [`Mover`](crate::Mover) and the physics
/// world all read them. A clone is a cheap snapshot.
///
/// ```
/// # use shortfuse::prelude::*;
/// # fn main() -> Result<()> {
/// # let tile = Tile::from(Harness::new(App::new("").args([""; 0]), |_| Ok(()))?.context().assets.circle()?);
/// let mut ground = Grid::default();
/// ground.fill(Area::at(IVec2::ZERO, ivec2(20, 20)), |_| tile);
/// let mut map = Map::new(ivec2(20, 20), vec2(16.0, 16.0));
/// map.layers.push(Layer::new("ground", LayerContent::Tiles(ground)));
///
/// let mut terrain = Terrain::new(map, &[("ground", Material::Breakable)])?;
/// assert_eq!(terrain.carve(vec2(88.0, 88.0), 32.0).len(), 13);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Terrain {
    map: Map,
    /// The layers that collide, strongest first.
    layers: Vec<CollidingLayer>,
    /// Indices into the map's layers.
    scenery: Vec<usize>,
    cell_size: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct CollidingLayer {
    /// Into the map's layers.
    index: usize,
    material: Material,
}

fn set_tile(layer: &mut Layer, cell: IVec2, tile: Tile) {
    if let Some(grid) = layer.tiles_mut() {
        grid.set(cell, tile);
    }
}

/// With no layer that collides, everything would fall for ever, and nothing would say why.
fn check_names(map: &Map, materials: &[(&str, Material)]) -> Result<()> {
    let tile_layers = || map.layers.iter().filter(|layer| layer.tiles().is_some());
    let has_tiles = tile_layers()
        .filter_map(Layer::tiles)
        .any(|grid| !grid.bounds().is_empty());
    let has_a_name = tile_layers().any(|layer| materials.iter().any(|(name, _)| layer.is(name)));
    if materials.is_empty() || !has_tiles || has_a_name {
        return Ok(());
    }
    let wanted: Vec<_> = materials
        .iter()
        .map(|(name, _)| format!("{name:?}"))
        .collect();
    let found: Vec<_> = tile_layers()
        .map(|layer| format!("{:?}", layer.name))
        .collect();
    Err(Error::new(format!(
        "nothing would collide: no tile layer is named {}. The map has {}",
        wanted.join(" or "),
        found.join(", ")
    )))
}

impl Terrain {
    /// Makes every tile layer with one of these names collide. Names that the map lacks are fine, but
    /// it is an error if the map has tiles and none of the names.
    pub fn new(map: Map, materials: &[(&str, Material)]) -> Result<Self> {
        if map.orientation() != Orientation::Orthogonal {
            return Err(Error::new("only an orthogonal map can be terrain"));
        }
        check_names(&map, materials)?;
        let mut layers = Vec::new();
        let mut scenery = Vec::new();
        for (index, layer) in map.layers.iter().enumerate() {
            if layer.tiles().is_none() {
                continue;
            }
            let Some(&(_, material)) = materials.iter().find(|(name, _)| layer.is(name)) else {
                continue;
            };
            let is_on_the_grid = layer.offset == Vec2::ZERO && layer.parallax == Vec2::ONE;
            if material == Material::Empty {
                if is_on_the_grid {
                    scenery.push(index);
                }
            } else if is_on_the_grid {
                layers.push(CollidingLayer { index, material });
            } else {
                return Err(Error::new(format!(
                    "layer \"{}\" collides, so it can't have an offset or parallax",
                    layer.name
                )));
            }
        }
        sorting::sort_by_key(&mut layers, |layer| std::cmp::Reverse(layer.material));
        Ok(Self {
            cell_size: map.cell_size(),
            map,
            layers,
            scenery,
        })
    }

    /// The same terrain measured in other units than the map's pixels: with 1, in tiles.
    pub fn with_cell_size(self, cell_size: Vec2) -> Self {
        Self { cell_size, ..self }
    }

    /// The map as it is now, to draw.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The rectangle round the map's cells.
    pub fn bounds(&self) -> Rect {
        self.map.area.rect(self.cell_size)
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    /// The rectangle that a cell covers.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::at(cell.as_vec2() * self.cell_size, self.cell_size)
    }

    /// What a cell is made of.
    #[inline]
    pub fn material(&self, cell: IVec2) -> Material {
        let (material, _) = self.top(cell);
        material
    }

    /// Whether a rectangle overlaps any cell that [blocks](Material::blocks).
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.cells_in(rect)
            .cells()
            .any(|cell| self.material(cell).blocks())
    }

    /// Puts a tile on the first layer of this material. False if there is no such layer.
    ///
    /// [`Material::Empty`] always works: it clears the cell on every layer that collides. A tile
    /// that is given with it goes on the first scenery layer, if there is one. Unlike
    /// [`carve`](Self::carve), this leaves the cells round about as they are.
    pub fn set(&mut self, cell: IVec2, material: Material, tile: Tile) -> bool {
        if material == Material::Empty {
            for layer in &self.layers {
                set_tile(&mut self.map.layers[layer.index], cell, Tile::EMPTY);
            }
            if !tile.is_empty()
                && let Some(&index) = self.scenery.first()
            {
                set_tile(&mut self.map.layers[index], cell, tile);
            }
            return true;
        }
        let Some(layer) = self.layers.iter().find(|layer| layer.material == material) else {
            return false;
        };
        set_tile(&mut self.map.layers[layer.index], cell, tile);
        true
    }

    /// Puts a tile, or [`Tile::EMPTY`], on the layer of this name and on no other: for when several
    /// are of one material, as sand and earth may be. False if there is no such tile layer.
    pub fn set_on(&mut self, layer: &str, cell: IVec2, tile: Tile) -> bool {
        let Some(grid) = self.map.layer_mut(layer).and_then(Layer::tiles_mut) else {
            return false;
        };
        grid.set(cell, tile);
        true
    }

    /// Clears each breakable cell whose centre is within the radius, and gives those cells with
    /// the tiles that they had. Tiles from a terrain set get new edges round the hole.
    ///
    /// Scenery over or under those cells goes too, a whole piece at a time. Tiles on top of one
    /// another are one piece. So are tiles side by side that have the same class in their tileset.
    /// Where neither has a class, a neighbour goes unless its own column stands on or hangs from
    /// ground that [blocks](Material::blocks). A piece reaches 6 cells at most.
    pub fn carve(&mut self, center: Vec2, radius: f32) -> Vec<(IVec2, Tile)> {
        let near = self.cells_in(Rect::centered(center, Vec2::splat(radius * 2.0)));
        let mut carved = Vec::new();
        for cell in near.cells() {
            let distance_squared = self.cell_rect(cell).center().distance_squared(center);
            // With `abs`, a negative radius reaches nothing.
            if distance_squared <= radius * radius.abs()
                && let (Material::Breakable, tile) = self.top(cell)
            {
                carved.push((cell, tile));
            }
        }
        for layer in &self.layers {
            if layer.material == Material::Breakable
                && let Some(grid) = self.map.layers[layer.index].tiles_mut()
            {
                for &(cell, _) in &carved {
                    grid.set(cell, Tile::EMPTY);
                }
                for &(cell, _) in &carved {
                    self.map.tiles.retile_around(grid, cell);
                }
            }
        }
        for &(cell, _) in &carved {
            self.remove_scenery(cell - IVec2::Y);
            self.remove_scenery(cell + IVec2::Y);
        }
        carved
    }

    /// The cells that a rectangle touches, as far as any of them can hold a tile.
    pub(crate) fn cells_in(&self, rect: Rect) -> Area {
        Area::covering(rect, self.cell_size).intersection(self.written())
    }

    /// An area that holds every tile that collides.
    fn written(&self) -> Area {
        self.grids()
            .fold(Area::default(), |area, (grid, _)| area.union(grid.bounds()))
    }

    /// How far a large tile's shape can stick out of its cell.
    fn overhang(&self) -> f32 {
        if !self.map.tiles.has_shapes {
            return 0.0;
        }
        let largest_tile_in_cells = self.map.tiles.overhang / self.map.cell_size().min_element();
        (largest_tile_in_cells - 1.0).max(0.01) * self.cell_size.max_element()
    }

    /// A rectangle that holds all that collides.
    pub(crate) fn reach(&self) -> Rect {
        self.written().rect(self.cell_size).grown(self.overhang())
    }

    /// The cells whose tiles can reach into a rectangle.
    pub(crate) fn cells_near(&self, rect: Rect) -> Area {
        self.cells_in(rect.grown(self.overhang()))
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = (&Grid<Tile>, Material)> {
        self.layers
            .iter()
            .filter_map(|layer| Some((self.map.layers[layer.index].tiles()?, layer.material)))
    }

    /// The strongest tile in a cell.
    #[inline]
    pub(crate) fn top(&self, cell: IVec2) -> (Material, Tile) {
        self.grids()
            .map(|(grid, material)| (material, grid.get(cell)))
            .find(|(_, tile)| !tile.is_empty())
            .unwrap_or_default()
    }

    /// A tile's collision shapes in this cell, or none if it fills the cell.
    pub(crate) fn shapes(
        &self,
        cell: IVec2,
        tile: Tile,
    ) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Vec2> + Clone> {
        let info = if self.map.tiles.has_shapes {
            self.map.tile_info(tile)
        } else {
            None
        };
        let flips = glam::BVec2::new(tile.has(Tile::FLIP_X), tile.has(Tile::FLIP_Y));
        let place = move |&point: &Vec2| {
            let point = if tile.has(Tile::FLIP_DIAGONAL) {
                point.yx()
            } else {
                point
            };
            (cell.as_vec2() + Vec2::select(flips, 1.0 - point, point)) * self.cell_size
        };
        info.map_or(&[][..], |info| &info.shapes)
            .iter()
            .map(move |shape| shape.iter().map(place))
    }
}

/// What physics needs to keep a copy of its own, in which lengths are divided by its `unit`.
#[cfg(feature = "physics")]
impl Terrain {
    /// The copy: only the layers that collide.
    pub(crate) fn colliding_part(&self, unit: f32) -> Self {
        let mut map = Map::new(IVec2::ZERO, self.map.cell_size());
        map.tiles = self.map.tiles.clone();
        let mut layers = Vec::with_capacity(self.layers.len());
        for (index, layer) in self.layers.iter().enumerate() {
            map.layers.push(self.map.layers[layer.index].clone());
            layers.push(CollidingLayer { index, ..*layer });
        }
        Self {
            map,
            layers,
            scenery: Vec::new(),
            cell_size: self.cell_size / unit,
        }
    }

    /// Brings the copy up to date, and tells `edited` where. False if `newer` is another terrain.
    pub(crate) fn catch_up(
        &mut self,
        newer: &Self,
        unit: f32,
        mut edited: impl FnMut(Rect),
    ) -> bool {
        let has_same_layers = self.materials().eq(newer.materials());
        let is_same = has_same_layers
            && self.cell_size == newer.cell_size / unit
            && std::sync::Arc::ptr_eq(&self.map.tiles, &newer.map.tiles);
        if !is_same {
            return false;
        }
        let margin = self.overhang() + self.cell_size.min_element() / 4.0;
        let own_grids = self.map.layers.iter_mut().filter_map(Layer::tiles_mut);
        for (own, (grid, _)) in own_grids.zip(newer.grids()) {
            grid.changes_since(own, |area| edited(area.rect(self.cell_size).grown(margin)));
            own.clone_from(grid);
        }
        true
    }

    fn materials(&self) -> impl Iterator<Item = Material> {
        self.layers.iter().map(|layer| layer.material)
    }
}
