//! Maps: layers of tiles, images and objects, as Tiled has them.

mod draw;
pub(crate) mod edges;
pub(crate) mod layout;
pub(crate) mod object;
pub(crate) mod tilesets;

pub use layout::Orientation;
pub use object::{Object, ObjectShape, Properties, Property};

use crate::{
    base::{
        color::Color,
        geometry::{Area, Rect},
        grid::Grid,
    },
    draw::{Sprite, Tile},
};
use glam::{BVec2, IVec2, Vec2};
use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex},
};

/// A map. [`Assets::map`](crate::Assets::map) loads one, and [`Canvas::map`](crate::Canvas::map)
/// draws it. Clones share their tiles until they are edited.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn start_of(map: &Map) -> Option<Vec2> {
///     map.objects.iter().find(|object| object.is("spawn")).map(Object::center)
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// From back to front. A group's layers stand in its place, with what they inherit from it.
    pub layers: Vec<Layer>,
    /// The objects of all layers, in the order in which they are drawn.
    pub objects: Vec<Object>,
    /// The cells of the map; for an infinite one, those of its chunks.
    pub area: Area,
    /// The colour that Tiled shows behind it. Drawing the map doesn't paint it.
    pub background: Option<Color>,
    /// Its custom properties.
    pub properties: Properties,
    /// What was wrong in the file, but didn't stop it from loading.
    pub warnings: Vec<String>,
    pub(crate) layout: layout::Layout,
    pub(crate) tiles: Arc<TileTable>,
}

/// One layer of a [`Map`].
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its name in Tiled.
    pub name: String,
    /// What is on it.
    pub content: LayerContent,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// 1 moves with the world, and 0 stays on the screen.
    pub parallax: Vec2,
    /// Its tint, with its opacity as alpha.
    pub tint: Color,
    /// Its custom properties. A whole number named `layer` is added to the canvas's layer.
    pub properties: Properties,
    /// Whether its tiles and tile objects sort among sprites that [`y_sort`](crate::Draw::y_sort),
    /// by where they stand. In Tiled it is a property of this name.
    pub y_sort: bool,
    /// Whether its tiles differ from the grid in size or place, and so are drawn as sprites.
    pub(crate) is_loose: bool,
}

/// What is on a [`Layer`].
#[derive(Clone, Debug)]
pub enum LayerContent {
    /// Tiles.
    Tiles(Grid<Tile>),
    /// One picture.
    Image {
        /// The picture.
        sprite: Sprite,
        /// Whether it repeats along x and y.
        repeat: BVec2,
    },
    /// These of the map's objects.
    Objects(Range<usize>),
}

/// What a tileset says about a tile.
#[derive(Clone, Debug, Default)]
pub struct TileInfo {
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes as polygons, from (0, 0) to (1, 1) across the cell. None is a full cell.
    pub shapes: Vec<Vec<Vec2>>,
    pub(crate) offset: Vec2,
    /// The size that it is drawn at, if that isn't its own.
    pub(crate) size: Option<Vec2>,
    pub(crate) edges: Option<edges::Edges>,
}

#[derive(Debug, Default)]
pub(crate) struct TileTable {
    /// By sprite, for the tiles that have anything to say.
    pub info: BTreeMap<u32, TileInfo>,
    pub tilesets: Vec<tilesets::Tileset>,
    pub edge_sets: Vec<edges::EdgeSet>,
    pub has_shapes: bool,
    /// How far a tile can reach out of its cell, in pixels.
    pub overhang: f32,
    /// Where drawing sorts a layer's loose tiles. It is kept so that a frame allocates nothing.
    pub draw_order: Mutex<Vec<draw::LooseTile>>,
}

/// Names in maps ignore letter case and outer spaces.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let a = a.trim().chars().flat_map(char::to_lowercase);
    let b = b.trim().chars().flat_map(char::to_lowercase);
    a.eq(b)
}

impl Layer {
    /// A visible layer with no offset, parallax or tint.
    pub fn new(name: &str, content: LayerContent) -> Self {
        Self {
            name: name.to_owned(),
            content,
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: Color::WHITE,
            properties: Properties::default(),
            y_sort: false,
            is_loose: false,
        }
    }

    /// Whether it has this name, in any letter case.
    pub fn is(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    /// Its tiles, if it is a tile layer.
    #[inline]
    pub fn tiles(&self) -> Option<&Grid<Tile>> {
        if let LayerContent::Tiles(grid) = &self.content {
            Some(grid)
        } else {
            None
        }
    }

    /// Its tiles, to edit.
    pub fn tiles_mut(&mut self) -> Option<&mut Grid<Tile>> {
        if let LayerContent::Tiles(grid) = &mut self.content {
            Some(grid)
        } else {
            None
        }
    }
}

impl Map {
    /// An orthogonal map with no layers, for levels that a game makes itself.
    pub fn new(cells: IVec2, cell_size: Vec2) -> Self {
        let layout = layout::Layout {
            cell: cell_size,
            ..Default::default()
        };
        Self {
            area: Area::at(IVec2::ZERO, cells),
            layout,
            ..Self::default()
        }
    }

    /// How its cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.layout.orientation
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.layout.cell
    }

    /// The cell that holds a point, in any orientation.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.layout.cell_at(point)
    }

    /// The rectangle round a cell, in pixels.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::at(self.layout.corner(cell), self.layout.cell)
    }

    /// The rectangle round all of its cells, in pixels.
    pub fn bounds(&self) -> Rect {
        if self.area.is_empty() {
            return Rect::default();
        }
        // In a staggered map, it can be the second row or column that sticks out.
        let Area { min, max } = self.area;
        let ends = |min: i32, max: i32| [min, (min + 1).min(max - 1), (max - 2).max(min), max - 1];
        let cells = ends(min.y, max.y)
            .into_iter()
            .flat_map(|y| ends(min.x, max.x).map(|x| IVec2::new(x, y)));
        cells
            .map(|cell| self.cell_rect(cell))
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// The first layer of this name, in any letter case.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.is(name))
    }

    /// The same, to edit.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.is(name))
    }

    /// What the tileset says about a tile, if anything.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tiles.info.get(&tile.sprite_id())
    }
}
