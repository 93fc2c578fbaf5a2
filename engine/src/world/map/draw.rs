//! Draws a map as Tiled does.

use super::{Layer, LayerContent, Map, Object, ObjectShape, Orientation};
use crate::{
    base::{color::Color, geometry::Area, grid::Grid},
    draw::{Canvas, Draw, Sprite, Tile},
};
use glam::{BVec2, IVec2, Vec2};
use std::{
    f32::consts::{FRAC_PI_2, FRAC_PI_3},
    sync::PoisonError,
};

/// A repeating image is left out when the view is so wide that it would take more copies.
const MAX_COPIES: f32 = 4e6;

/// How many cells high a tile can be that sorts, and that no tileset knows the size of.
const TALLEST_TILE: f32 = 8.0;

/// A tile that is drawn as a sprite.
#[derive(Debug)]
pub(crate) struct LooseTile {
    order: [i32; 3],
    cell: IVec2,
    tile: Tile,
}

impl Canvas<'_> {
    /// Draws a map's visible layers, with parallax about the middle of the view.
    pub fn map(&mut self, map: &Map) {
        let from_origin = self.to_local(self.size() / 2.0) - map.layout.parallax_origin;
        for layer in map.layers.iter().filter(|layer| layer.visible) {
            let above = layer.properties.number("layer").unwrap_or(0.0) as i32;
            let mut canvas = self.layer(self.current_layer().saturating_add(above));
            let mut canvas =
                canvas.transformed(layer.offset + from_origin * (1.0 - layer.parallax), 1.0);
            match &layer.content {
                LayerContent::Tiles(grid) if layer.is_loose || layer.y_sort => {
                    canvas.loose_tiles(map, layer, grid);
                }
                LayerContent::Tiles(grid) => canvas.tiles(grid, map.cell_size(), layer.tint),
                LayerContent::Image { sprite, repeat } => {
                    canvas.image_layer(*sprite, *repeat, layer.tint);
                }
                LayerContent::Objects(range) => {
                    let objects = map.objects.iter().take(range.end).skip(range.start);
                    for object in objects.filter(|object| object.visible) {
                        canvas.tile_object(map, layer, object);
                    }
                }
            }
        }
    }

    fn image_layer(&mut self, sprite: Sprite, repeat: BVec2, tint: Color) {
        let size = self.sprite_size(sprite);
        let seen = Area::covering(self.visible(), size);
        let copies = Area {
            min: IVec2::select(repeat, seen.min, IVec2::ZERO),
            max: IVec2::select(repeat, seen.max, IVec2::ONE),
        };
        if copies.size().as_vec2().element_product() <= MAX_COPIES {
            for copy in copies.cells() {
                self.sprite(sprite, copy.as_vec2() * size)
                    .pivot(0.0, 0.0)
                    .tint(tint)
                    .joined();
            }
        }
    }

    fn loose_tiles(&mut self, map: &Map, layer: &Layer, grid: &Grid<Tile>) {
        let mut overhang = map.tiles.overhang;
        if layer.y_sort {
            overhang = overhang.max(map.cell_size().max_element() * TALLEST_TILE);
        }
        let seen = map.layout.cells_in(self.visible().grown(overhang));
        let mut tiles = map
            .tiles
            .draw_order
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        tiles.clear();
        for (cell, tile) in grid.filled(seen) {
            let order = map.layout.order(cell);
            tiles.push(LooseTile { order, cell, tile });
        }
        tiles.sort_unstable_by_key(|tile| tile.order);
        for &LooseTile { cell, tile, .. } in tiles.iter() {
            let own_size = self.sprite_size(tile.sprite());
            let info = map.tile_info(tile);
            let size = info.and_then(|info| info.size).unwrap_or(own_size);
            let bottom_left = map.layout.corner(cell) + Vec2::Y * map.cell_size().y;
            let center = bottom_left
                + info.map_or(Vec2::ZERO, |info| info.offset)
                + size * Vec2::new(0.5, -0.5);
            let mut draw = self.flipped_tile(map, tile, center, size, 0.0);
            draw.tint(layer.tint).joined();
            if layer.y_sort {
                // Seen from above at a slant, a thing stands in the middle of its cell.
                let rect = map.cell_rect(cell);
                let is_square = map.orientation() == Orientation::Orthogonal;
                draw.depth(
                    layer.offset.y
                        + if is_square {
                            rect.max.y
                        } else {
                            rect.center().y
                        },
                );
            }
        }
    }

    fn tile_object(&mut self, map: &Map, layer: &Layer, object: &Object) {
        let ObjectShape::Tile(tile) = object.shape else {
            return;
        };
        let own_size = self.sprite_size(tile.sprite());
        let offset = map
            .tile_info(tile)
            .map_or(Vec2::ZERO, |info| info.offset * object.size / own_size);
        // Outlines have the layer's offset in them, and so has this canvas.
        let center =
            object.center() - layer.offset + Vec2::from_angle(object.rotation).rotate(offset);
        let mut draw = self.flipped_tile(map, tile, center, object.size, object.rotation);
        draw.tint(layer.tint.faded(object.opacity));
        if layer.y_sort {
            draw.depth(object.bounds().max.y);
        }
    }

    fn flipped_tile(
        &mut self,
        map: &Map,
        tile: Tile,
        mut center: Vec2,
        size: Vec2,
        rotation: f32,
    ) -> Draw<'_> {
        let mut flip_x = tile.has(Tile::FLIP_X);
        let mut flip_y = tile.has(Tile::FLIP_Y);
        let mut turn = 0.0;
        if map.orientation() == Orientation::Hexagonal {
            // On a hexagon, the diagonal flag is a turn of 60 degrees.
            if tile.has(Tile::FLIP_DIAGONAL) {
                turn += FRAC_PI_3;
            }
            if tile.has(Tile::TURN_120) {
                turn += 2.0 * FRAC_PI_3;
            }
        } else if tile.has(Tile::FLIP_DIAGONAL) {
            flip_x = tile.has(Tile::FLIP_Y);
            flip_y = !tile.has(Tile::FLIP_X);
            turn = FRAC_PI_2;
            // Turned on its side, it keeps its bottom left corner.
            center += Vec2::from_angle(rotation).rotate(Vec2::splat((size.y - size.x) / 2.0));
        }
        let mut draw = self.sprite(tile.sprite(), center);
        draw.size(size)
            .flip_x(flip_x)
            .flip_y(flip_y)
            .rotate(rotation + turn);
        draw
    }
}
