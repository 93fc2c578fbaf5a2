//! Turns the crate's layers into the engine's.

use super::{color, objects, properties, reader, tilesets::Tilesets};
use crate::{
    base::{color::Color, error::Result, geometry::Area, grid::Grid},
    draw::{Tile, atlas::Region},
    world::map::{Layer, LayerContent, Map, ObjectShape, Orientation},
};
use glam::{BVec2, IVec2, UVec2, Vec2};
use std::sync::Arc;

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
        layer
            .properties
            .0
            .append(&mut properties(&parsed.properties).0);
        match parsed.layer_type() {
            tiled::LayerType::Group(inner) => {
                return inner
                    .layers()
                    .try_for_each(|parsed| self.layer(parsed, &layer));
            }
            tiled::LayerType::Tiles(tiles) => self.tiles(&tiles, parsed.map(), &mut layer),
            tiled::LayerType::Image(picture) => {
                let sprite = picture
                    .image
                    .as_ref()
                    .map(|image| self.tilesets.reader.images[reader::number(&image.source)]);
                let repeat =
                    BVec2::new(picture.repeat_x, picture.repeat_y) & BVec2::splat(sprite.is_some());
                layer.content = LayerContent::Image {
                    sprite: sprite.unwrap_or_default(),
                    repeat,
                };
            }
            tiled::LayerType::Objects(group) => {
                let first = self.map.objects.len();
                for parsed in group.objects() {
                    let object = objects::convert(
                        &parsed,
                        &self.map.layout,
                        layer.offset,
                        &mut self.tilesets,
                    )?;
                    if object.shape == ObjectShape::Tile(Tile::EMPTY) {
                        self.map.warnings.push(format!(
                            "{}: layer \"{}\", {object}: its tile is past its tileset, and draws as empty",
                            self.path, layer.name
                        ));
                    }
                    self.map.objects.push(object);
                }
                layer.content = LayerContent::Objects(first..self.map.objects.len());
            }
        }
        self.map.layers.push(layer);
        Ok(())
    }

    fn tiles(&mut self, parsed: &tiled::TileLayer, map: &tiled::Map, layer: &mut Layer) {
        let Tilesets {
            reader,
            table,
            loaded,
            ..
        } = &self.tilesets;
        let (mut grid, mut unknown, mut first_unknown) = (Grid::default(), 0, None);
        let mut is_used = vec![false; reader.assets.resources.atlas.regions.len()];
        let mut convert = |cell: IVec2, data: Option<&tiled::LayerTileData>| {
            let Some(data) = data else { return Tile::EMPTY };
            let (mut set, mut id, mut turned) = (data.tileset_index(), data.id(), 0);
            // The crate takes a hexagon's 120 degree flag for a part of the id, in the last tileset.
            let gid = reader.first_gids[set] + id;
            if gid & Tile::TURN_120 != 0 {
                set = reader
                    .first_gids
                    .partition_point(|first| *first <= gid ^ Tile::TURN_120)
                    .saturating_sub(1);
                (id, turned) = (
                    (gid ^ Tile::TURN_120).wrapping_sub(reader.first_gids[set]),
                    Tile::TURN_120,
                );
            }
            let sprites = loaded
                .iter()
                .find(|(known, _)| *known == Arc::as_ptr(&map.tilesets()[set]));
            let Some(sprite) = sprites.and_then(|(_, sprites)| sprites.get(id)) else {
                unknown += 1;
                first_unknown.get_or_insert((cell, gid));
                return Tile::EMPTY;
            };
            is_used[sprite.id as usize] = true;
            Tile(
                Tile::from(sprite)
                    .flipped(data.flip_h, data.flip_v, data.flip_d)
                    .0
                    | turned,
            )
        };
        match parsed {
            tiled::TileLayer::Finite(cells) => {
                let area = Area::at(
                    IVec2::ZERO,
                    UVec2::new(cells.width(), cells.height()).as_ivec2(),
                );
                grid.fill(area, |cell| {
                    convert(cell, cells.get_tile_data(cell.x, cell.y))
                });
            }
            tiled::TileLayer::Infinite(cells) => {
                let mut chunks: Vec<_> = cells.chunk_data().collect();
                chunks.sort_by_key(|((x, y), _)| (*y, *x));
                let side = IVec2::splat(tiled::ChunkData::WIDTH as i32);
                for (place, chunk) in chunks {
                    let corner = IVec2::from(place) * side;
                    grid.fill(Area::at(corner, side), |cell| {
                        convert(
                            cell,
                            chunk.get_tile_data(cell.x - corner.x, cell.y - corner.y),
                        )
                    });
                }
                self.map.area = self.map.area.union(grid.bounds());
            }
        }
        if let Some((cell, gid)) = first_unknown {
            let (path, name, IVec2 { x, y }) = (self.path, &layer.name, cell);
            let cause = format!(
                "tile id {gid} is past its tileset, and draws as empty ({unknown} such in this layer)"
            );
            self.map.warnings.push(format!(
                "{path}: layer \"{name}\", cell ({x}, {y}): {cause}"
            ));
        }

        let cell = self.map.cell_size();
        let sticks_out = |id: usize| {
            let region = reader.assets.resources.atlas.regions[id];
            let (size, offset) = table
                .info
                .get(&(id as u32))
                .map_or((None, Vec2::ZERO), |info| (info.size, info.offset));
            size.unwrap_or(region.size()) != cell
                || offset != Vec2::ZERO
                || region.page == Region::SPLIT
        };
        // Mirrored across its diagonal, a tile that isn't square leaves its cell.
        let is_turned = || {
            cell.x != cell.y
                && grid
                    .filled(Area::ALL)
                    .any(|(_, tile)| tile.has(Tile::FLIP_DIAGONAL))
        };
        layer.is_loose = self.map.orientation() != Orientation::Orthogonal
            || (0..is_used.len()).any(|id| is_used[id] && sticks_out(id))
            || is_turned();
        layer.content = LayerContent::Tiles(grid);
    }
}
