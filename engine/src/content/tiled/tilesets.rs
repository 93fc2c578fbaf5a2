//! Cuts tilesets into sprites, and gathers what they say about their tiles.

use super::{
    limits::MAX_TILES,
    objects, properties,
    reader::{self, Reader},
};
use crate::{
    base::{
        error::{At, Error, Result},
        geometry::{Area, Rect},
        sorting,
    },
    draw::{Sprite, Tile},
    world::map::{
        TileInfo, TileTable,
        edges::{EdgeSet, Edges},
        same_name,
        tilesets::{Sprites, Tileset},
    },
};
use glam::{IVec2, UVec2, Vec2};
use std::collections::BTreeMap;

pub(super) struct Loaded {
    /// Tilesets are known by their address, since one from a template has no index.
    address: *const tiled::Tileset,
    sprites: Sprites,
}

pub(super) struct Tilesets<'a> {
    pub reader: Reader<'a>,
    pub table: TileTable,
    pub cell: Vec2,
    pub loaded: Vec<Loaded>,
}

impl Tilesets<'_> {
    /// A tileset's sprites, which are cut when it is first asked for.
    pub fn sprites(&mut self, tileset: &tiled::Tileset) -> Result<&Sprites> {
        let index = match self.index_of(tileset) {
            Some(index) => index,
            None => self.load(tileset)?,
        };
        Ok(&self.loaded[index].sprites)
    }

    /// A tile of a tileset that is loaded already.
    #[inline]
    pub fn sprite(&self, tileset: &tiled::Tileset, id: u32) -> Option<Sprite> {
        self.loaded[self.index_of(tileset)?].sprites.get(id)
    }

    #[inline]
    fn index_of(&self, tileset: &tiled::Tileset) -> Option<usize> {
        self.loaded
            .iter()
            .position(|loaded| std::ptr::eq(loaded.address, tileset))
    }

    /// Gives its index in `loaded`.
    fn load(&mut self, tileset: &tiled::Tileset) -> Result<usize> {
        let file = self.reader.files[reader::number(&tileset.source)]
            .path
            .clone();
        let sprites = self
            .cut(tileset, &file)
            .at(format_args!("{file}: tileset \"{}\"", tileset.name))?;
        self.describe(tileset, &sprites);
        self.edge_sets(tileset, &sprites);
        self.table.tilesets.push(Tileset {
            name: tileset.name.clone(),
            sprites: sprites.clone(),
        });
        self.loaded.push(Loaded {
            address: tileset,
            sprites,
        });
        Ok(self.loaded.len() - 1)
    }

    /// Loading a map again reuses its sprites, so that level changes cost no memory.
    fn cut(&mut self, tileset: &tiled::Tileset, file: &str) -> Result<Sprites> {
        let owner = format!("{file} {} {}", tileset.name, self.loaded.len());
        match &tileset.image {
            Some(image) => self.cut_sheet(tileset, image, &owner),
            None => self.cut_collection(tileset, &owner),
        }
    }

    fn cut_collection(&mut self, tileset: &tiled::Tileset, owner: &str) -> Result<Sprites> {
        let Reader { assets, images, .. } = &mut self.reader;
        let mut tiles: Vec<_> = tileset.tiles().collect();
        sorting::sort_by_key(&mut tiles, |(id, _)| *id);
        let mut sprites = BTreeMap::new();
        for (id, tile) in tiles {
            let Some(image) = &tile.image else { continue };
            let Some(rect) = &tile.image_rect else {
                continue;
            };
            let image = images[reader::number(&image.source)];
            let corner = IVec2::new(rect.x, rect.y);
            let part = Area {
                min: corner,
                max: corner.saturating_add(IVec2::new(rect.width, rect.height)),
            };
            let name = format!("{owner} {id} {image:?} {part:?}");
            let sprite =
                assets.make_once(name, |assets| assets.resources.atlas.cut(image, part))?;
            sprites.insert(id, sprite);
        }
        Ok(Sprites::Collection(sprites))
    }

    fn cut_sheet(
        &mut self,
        tileset: &tiled::Tileset,
        image: &tiled::Image,
        owner: &str,
    ) -> Result<Sprites> {
        let Reader { assets, images, .. } = &mut self.reader;
        let image = images[reader::number(&image.source)];
        let size = UVec2::new(tileset.tile_width, tileset.tile_height);
        let margin = tileset.margin;
        let room = assets.resources.atlas.sprite(image.id).size().as_uvec2() + tileset.spacing;
        let step = size + tileset.spacing;
        let places = room.saturating_sub(UVec2::splat(margin)) / step;
        let count = u64::from(places.x) * u64::from(places.y);
        if count > MAX_TILES {
            return Err(Error::new(format!(
                "its {count} tiles are past the limit of {MAX_TILES}"
            )));
        }
        if count == 0 {
            return Ok(Sprites::Collection(BTreeMap::new()));
        }
        let name = format!("{owner} {image:?} {size} {step} {margin} {places}");
        let sheet = assets.make_once(name, |assets| {
            let places = Area::at(IVec2::ZERO, places.as_ivec2()).cells();
            let mut parts = places
                .map(|place| Area::at(place * step.as_ivec2() + margin as i32, size.as_ivec2()));
            assets
                .resources
                .atlas
                .cut_sheet(image, count as usize, &mut parts)
        })?;
        Ok(Sprites::Sheet(sheet))
    }

    fn describe(&mut self, tileset: &tiled::Tileset, sprites: &Sprites) {
        let offset = IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2();
        for (id, sprite) in sprites.iter() {
            let mut info = TileInfo {
                offset,
                ..TileInfo::default()
            };
            if tileset.tile_render_size == tiled::TileRenderSize::Grid {
                let fit = self.cell / sprite.size();
                let scale = if tileset.fill_mode == tiled::FillMode::Stretch {
                    fit
                } else {
                    Vec2::splat(fit.min_element())
                };
                let size = sprite.size() * scale;
                info.size = Some(size);
                info.offset = offset * scale + (self.cell - size) * Vec2::new(0.5, -0.5);
            }
            let size = info.size.unwrap_or(sprite.size());
            let reach = size.max_element() + info.offset.abs().max_element();
            self.table.overhang = self.table.overhang.max(reach);
            let tile = tileset.get_tile(id);
            let frames = tile.iter().flat_map(|tile| tile.animation.iter().flatten());
            let frames =
                frames.filter_map(|frame| Some((sprites.get(frame.tile_id)?.id, frame.duration)));
            let atlas = &mut self.reader.assets.resources.atlas;
            atlas.animate(sprite.id, frames);
            if let Some(tile) = &tile {
                info.class.clone_from(&tile.user_type);
                info.properties = properties(&tile.properties);
                // The picture stands on the cell's bottom left.
                let top_left = Vec2::Y * (self.cell.y - size.y);
                let place = |point: Vec2| {
                    (point * size / sprite.size() + info.offset + top_left) / self.cell
                };
                info.shapes = collision_shapes(tile, place);
                if !info.shapes.is_empty() {
                    self.table.has_shapes = true;
                }
            }
            if tile.is_some() || info.size.is_some() || info.offset != Vec2::ZERO {
                self.table.info.insert(sprite.id, info);
            }
        }
    }

    fn edge_sets(&mut self, tileset: &tiled::Tileset, sprites: &Sprites) {
        let first = self.table.edge_sets.len();
        // Only such a set says enough for the edge of a hole.
        let is_mixed = |wang: &tiled::WangSet| wang.wang_set_type == tiled::WangSetType::Mixed;
        for (own, wang) in tileset.wang_sets.iter().enumerate() {
            let settings = properties(&wang.properties);
            let named = |name| {
                tileset
                    .wang_sets
                    .iter()
                    .position(|other| is_mixed(other) && same_name(&other.name, name))
            };
            let mut set = EdgeSet {
                name: wang.name.clone(),
                carved: first + settings.text("carved").and_then(named).unwrap_or(own),
                ..EdgeSet::default()
            };
            let tiles: BTreeMap<_, _> = wang
                .wang_tiles
                .iter()
                .map(|(id, tile)| (*id, tile.wang_id.0))
                .collect();
            // With more than one colour, a set doesn't say what its edge against nothing looks like.
            let has_one_color = tiles.values().flatten().all(|&color| color <= 1);
            if !has_one_color {
                self.table.edge_sets.push(set);
                continue;
            }
            for (id, colors) in tiles {
                let Some(sprite) = sprites.get(id) else {
                    continue;
                };
                let joins = colors.iter().rfold(0, |bits, color| bits << 1 | color);
                if is_mixed(wang) {
                    self.table.info.entry(sprite.id).or_default().edges = Some(Edges {
                        set: first + own,
                        joins,
                    });
                }
                if tileset
                    .get_tile(id)
                    .is_none_or(|tile| tile.probability > 0.0)
                {
                    set.tiles.entry(joins).or_default().push(Tile::from(sprite));
                }
            }
            self.table.edge_sets.push(set);
        }
    }
}

/// A tile's collision shapes, with each point moved by `place`. None if they are the full cell.
fn collision_shapes(tile: &tiled::TileData, place: impl Fn(Vec2) -> Vec2) -> Vec<Vec<Vec2>> {
    let mut shapes = Vec::new();
    let Some(layer) = &tile.collision else {
        return shapes;
    };
    for object in layer.object_data() {
        let points: Vec<_> = objects::flat_outline(object)
            .into_iter()
            .map(&place)
            .collect();
        if points.len() > 1 {
            shapes.push(points);
        }
    }
    if shapes == [Rect::new(0.0, 0.0, 1.0, 1.0).corners()] {
        shapes.clear();
    }
    shapes
}
