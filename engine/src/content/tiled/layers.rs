//! Turns the crate's layers into the engine's.

use super::{color, objects, properties, reader, tilesets::Tilesets};
use crate::{
    base::{color::Color, error::Result, geometry::Area, grid::Grid, sorting},
    draw::{
        Sprite, Tile,
        atlas::{Region, slot_of},
    },
    world::map::{Layer, LayerContent, Map, ObjectShape, Orientation},
};
use glam::{BVec2, IVec2, UVec2, Vec2};

pub(super) struct Builder<'a> {
    pub path: &'a str,
    pub map: Map,
    pub tilesets: Tilesets<'a>,
}

impl Builder<'_> {
    pub fn layer(&mut self, parsed: tiled::Layer, group: &Layer) -> Result<()> {
        let mut layer = Layer {
            name: parsed.name.clone(),
            visible: group.visible && parsed.visible,
            offset: group.offset + Vec2::new(parsed.offset_x, parsed.offset_y),
            parallax: group.parallax * Vec2::new(parsed.parallax_x, parsed.parallax_y),
            tint: group
                .tint
                .tinted(parsed.tint_color.map_or(Color::WHITE, color))
                .faded(parsed.opacity.min(1.0)),
            ..group.clone()
        };
        layer.properties.0.extend(properties(&parsed.properties).0);
        layer.y_sort = layer.properties.bool("y_sort").unwrap_or(false);
        match parsed.layer_type() {
            tiled::LayerType::Group(group) => {
                for inner in group.layers() {
                    self.layer(inner, &layer)?;
                }
                return Ok(());
            }
            tiled::LayerType::Tiles(tiles) => self.tiles(&tiles, parsed.map(), &mut layer),
            tiled::LayerType::Image(picture) => layer.content = self.image(&picture),
            tiled::LayerType::Objects(objects) => layer.content = self.objects(&objects, &layer)?,
        }
        self.map.layers.push(layer);
        Ok(())
    }

    fn image(&self, parsed: &tiled::ImageLayer) -> LayerContent {
        match &parsed.image {
            Some(image) => LayerContent::Image {
                sprite: self.tilesets.reader.images[reader::number(&image.source)],
                repeat: BVec2::new(parsed.repeat_x, parsed.repeat_y),
            },
            None => LayerContent::Image {
                sprite: Sprite::default(),
                repeat: BVec2::FALSE,
            },
        }
    }

    fn objects(&mut self, group: &tiled::ObjectLayer, layer: &Layer) -> Result<LayerContent> {
        let first = self.map.objects.len();
        for parsed in group.objects() {
            let object =
                objects::convert(&parsed, &self.map.layout, layer.offset, &mut self.tilesets)?;
            if object.shape == ObjectShape::Tile(Tile::EMPTY) {
                self.map.warnings.push(format!(
                    "{}: layer \"{}\", {object}: its tile is past its tileset, and draws as empty",
                    self.path, layer.name
                ));
            }
            self.map.objects.push(object);
        }
        Ok(LayerContent::Objects(first..self.map.objects.len()))
    }

    fn tiles(&mut self, parsed: &tiled::TileLayer, map: &tiled::Map, layer: &mut Layer) {
        let mut converter = TileConverter::new(&self.tilesets, map);
        let grid = converter.grid(parsed);
        if let tiled::TileLayer::Infinite(_) = parsed {
            self.map.area = self.map.area.union(grid.bounds());
        }
        if let Some(UnknownTile { cell, gid }) = converter.first_unknown {
            let count = converter.unknown_count;
            let cause = format!(
                "tile id {gid} is past its tileset, and draws as empty ({count} such in this layer)"
            );
            self.map.warnings.push(format!(
                "{}: layer \"{}\", cell ({}, {}): {cause}",
                self.path, layer.name, cell.x, cell.y
            ));
        }
        layer.is_loose = self.is_loose(&grid, &converter.is_used);
        layer.content = LayerContent::Tiles(grid);
    }

    /// Whether a layer's tiles differ from the grid. `is_used` goes by a sprite's slot.
    fn is_loose(&self, grid: &Grid<Tile>, is_used: &[bool]) -> bool {
        if self.map.orientation() != Orientation::Orthogonal {
            return true;
        }
        if (0..is_used.len()).any(|slot| is_used[slot] && self.differs_from_cell(slot)) {
            return true;
        }
        // Mirrored across its diagonal, a tile that isn't square leaves its cell.
        let cell = self.map.cell_size();
        cell.x != cell.y
            && grid
                .filled(Area::ALL)
                .any(|(_, tile)| tile.has(Tile::FLIP_DIAGONAL))
    }

    fn differs_from_cell(&self, slot: usize) -> bool {
        let atlas = &self.tilesets.reader.assets.resources.atlas;
        let region = atlas.regions[slot];
        let info = self.tilesets.table.info.get(&atlas.id_in_slot(slot));
        let size = info.and_then(|info| info.size).unwrap_or(region.size);
        let offset = info.map_or(Vec2::ZERO, |info| info.offset);
        size != self.map.cell_size() || offset != Vec2::ZERO || region.page == Region::OWN_TEXTURE
    }
}

/// A tile whose id is past its tileset.
#[derive(Clone, Copy)]
struct UnknownTile {
    cell: IVec2,
    gid: u32,
}

/// Converts the cells of one layer, and notes what it meets.
struct TileConverter<'c, 'a> {
    tilesets: &'c Tilesets<'a>,
    map: &'c tiled::Map,
    /// By a sprite's slot.
    is_used: Vec<bool>,
    unknown_count: usize,
    first_unknown: Option<UnknownTile>,
}

impl<'c, 'a> TileConverter<'c, 'a> {
    fn new(tilesets: &'c Tilesets<'a>, map: &'c tiled::Map) -> Self {
        let sprite_count = tilesets.reader.assets.resources.atlas.regions.len();
        Self {
            tilesets,
            map,
            is_used: vec![false; sprite_count],
            unknown_count: 0,
            first_unknown: None,
        }
    }

    fn grid(&mut self, parsed: &tiled::TileLayer) -> Grid<Tile> {
        let mut grid = Grid::default();
        match parsed {
            tiled::TileLayer::Finite(cells) => {
                let size = UVec2::new(cells.width(), cells.height()).as_ivec2();
                grid.fill(Area::at(IVec2::ZERO, size), |cell| {
                    self.tile(cell, cells.get_tile_data(cell.x, cell.y))
                });
            }
            tiled::TileLayer::Infinite(cells) => {
                let mut chunks: Vec<_> = cells.chunk_data().collect();
                sorting::sort_by_key(&mut chunks, |((x, y), _)| (*y, *x));
                let side = IVec2::splat(tiled::ChunkData::WIDTH as i32);
                for (place, chunk) in chunks {
                    let corner = IVec2::from(place) * side;
                    grid.fill(Area::at(corner, side), |cell| {
                        let inside = cell - corner;
                        self.tile(cell, chunk.get_tile_data(inside.x, inside.y))
                    });
                }
            }
        }
        grid
    }

    #[inline]
    fn tile(&mut self, cell: IVec2, data: Option<&tiled::LayerTileData>) -> Tile {
        let Some(data) = data else { return Tile::EMPTY };
        let first_gids = &self.tilesets.reader.first_gids;
        let mut set = data.tileset_index();
        let mut id = data.id();
        // The crate takes a hexagon's 120 degree flag for a part of the id, in the last tileset.
        let gid = first_gids[set] + id;
        let turn_flag = gid & Tile::TURN_120;
        if turn_flag != 0 {
            let plain_gid = gid & !Tile::TURN_120;
            set = first_gids
                .partition_point(|first| *first <= plain_gid)
                .saturating_sub(1);
            id = plain_gid.wrapping_sub(first_gids[set]);
        }
        let tileset = self.map.tilesets().get(set);
        let Some(sprite) = tileset.and_then(|tileset| self.tilesets.sprite(tileset, id)) else {
            self.unknown_count += 1;
            if self.first_unknown.is_none() {
                self.first_unknown = Some(UnknownTile { cell, gid });
            }
            return Tile::EMPTY;
        };
        self.is_used[slot_of(sprite.id)] = true;
        let flipped = Tile::from(sprite).flipped(data.flip_h, data.flip_v, data.flip_d);
        Tile(flipped.0 | turn_flag)
    }
}
