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
    },
    draw::{Sheet, Sprite, Tile},
    world::map::{
        TileInfo, TileTable,
        edges::{EdgeSet, Edges},
        same_name,
    },
};
use glam::{IVec2, UVec2, Vec2};
use std::collections::BTreeMap;

/// A tileset's sprites by tile id.
#[derive(Clone)]
pub(super) enum Sprites {
    Sheet(Sheet),
    Collection(BTreeMap<u32, Sprite>),
}

impl Sprites {
    #[inline]
    pub fn get(&self, id: u32) -> Option<Sprite> {
        match self {
            Self::Sheet(sheet) => (id < sheet.count).then(|| sheet.frame(id)),
            Self::Collection(sprites) => sprites.get(&id).copied(),
        }
    }

    fn iter(&self) -> Box<dyn Iterator<Item = (u32, Sprite)> + '_> {
        match self {
            Self::Sheet(sheet) => Box::new((0..sheet.count).map(|id| (id, sheet.frame(id)))),
            Self::Collection(sprites) => {
                Box::new(sprites.iter().map(|(id, sprite)| (*id, *sprite)))
            }
        }
    }
}

pub(super) struct Tilesets<'a> {
    pub reader: Reader<'a>,
    pub table: TileTable,
    pub cell: Vec2,
    /// Tilesets are known by their address, since one from a template has no index.
    pub loaded: Vec<(*const tiled::Tileset, Sprites)>,
}

impl Tilesets<'_> {
    pub fn sprites(&mut self, tileset: &tiled::Tileset) -> Result<&Sprites> {
        let index = match self
            .loaded
            .iter()
            .position(|(known, _)| std::ptr::eq(*known, tileset))
        {
            Some(index) => index,
            None => {
                let file = self.reader.files[reader::number(&tileset.source)]
                    .path
                    .clone();
                let sprites = self
                    .cut(tileset, &file)
                    .at(format_args!("{file}: tileset \"{}\"", tileset.name))?;
                self.describe(tileset, &sprites);
                self.edge_sets(tileset, &sprites);
                self.loaded.push((tileset, sprites));
                self.loaded.len() - 1
            }
        };
        Ok(&self.loaded[index].1)
    }

    /// Loading a map again reuses its sprites, so that level changes cost no memory.
    fn cut(&mut self, tileset: &tiled::Tileset, file: &str) -> Result<Sprites> {
        let Reader { assets, images, .. } = &mut self.reader;
        let owner = format!("{file} {} {}", tileset.name, self.loaded.len());
        let Some(image) = &tileset.image else {
            let mut tiles: Vec<_> = tileset.tiles().collect();
            tiles.sort_by_key(|(id, _)| *id);
            let pictured = tiles.iter().filter_map(|(id, tile)| {
                Some((*id, tile.image.as_ref()?, tile.image_rect.as_ref()?))
            });
            let cut = pictured.map(|(id, image, rect)| {
                let (image, corner) = (
                    images[reader::number(&image.source)],
                    IVec2::new(rect.x, rect.y),
                );
                let part = Area {
                    min: corner,
                    max: corner.saturating_add(IVec2::new(rect.width, rect.height)),
                };
                let name = format!("{owner} {id} {image:?} {part:?}");
                let sprite =
                    assets.make_once(name, |assets| assets.resources.atlas.cut(image, part))?;
                Ok((id, sprite))
            });
            return cut.collect::<Result<_>>().map(Sprites::Collection);
        };
        let image = images[reader::number(&image.source)];
        let (size, margin) = (
            UVec2::new(tileset.tile_width, tileset.tile_height),
            tileset.margin,
        );
        let room = assets.resources.atlas.sprite(image.id).size().as_uvec2() + tileset.spacing;
        let step = size + tileset.spacing;
        let places = room.saturating_sub(UVec2::splat(margin)) / step;
        let count = u64::from(places.x) * u64::from(places.y);
        if count > MAX_TILES {
            return Err(Error::new(format!(
                "its {count} tiles are past the limit of {MAX_TILES}"
            )));
        }
        let name = format!("{owner} {image:?} {size} {step} {margin} {places}");
        assets.make_once(name, |assets| {
            let mut first = None;
            for place in Area::at(IVec2::ZERO, places.as_ivec2()).cells() {
                let sprite = assets.resources.atlas.cut(
                    image,
                    Area::at(place * step.as_ivec2() + margin as i32, size.as_ivec2()),
                )?;
                first.get_or_insert(sprite);
            }
            let sprites = first.map_or(Sprites::Collection(BTreeMap::new()), |first| {
                Sprites::Sheet(Sheet {
                    first,
                    count: count as u32,
                })
            });
            Ok(sprites)
        })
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
                (info.size, info.offset) = (
                    Some(size),
                    offset * scale + (self.cell - size) * Vec2::new(0.5, -0.5),
                );
            }
            let size = info.size.unwrap_or(sprite.size());
            self.table.overhang = self
                .table
                .overhang
                .max(size.max_element() + info.offset.abs().max_element());
            let tile = tileset.get_tile(id);
            let frames = tile.iter().flat_map(|tile| tile.animation.iter().flatten());
            let frames =
                frames.filter_map(|frame| Some((sprites.get(frame.tile_id)?.id, frame.duration)));
            self.reader
                .assets
                .resources
                .atlas
                .animate(sprite.id, frames);
            if let Some(tile) = &tile {
                (info.class, info.properties) =
                    (tile.user_type.clone(), properties(&tile.properties));
                // The picture stands on the cell's bottom left.
                let place = |point: Vec2| {
                    (point * size / sprite.size() + info.offset + Vec2::Y * (self.cell.y - size.y))
                        / self.cell
                };
                let shapes = tile.collision.iter().flat_map(|layer| layer.object_data());
                let shapes = shapes.map(|shape| {
                    objects::flat_outline(shape)
                        .into_iter()
                        .map(place)
                        .collect::<Vec<_>>()
                });
                info.shapes = shapes.filter(|points| points.len() > 1).collect();
                if info.shapes == [Rect::new(0.0, 0.0, 1.0, 1.0).corners()] {
                    info.shapes.clear();
                }
                self.table.has_shapes |= !info.shapes.is_empty();
            }
            if tile.is_some() || info.size.is_some() || info.offset != Vec2::ZERO {
                self.table.info.insert(sprite.id, info);
            }
        }
    }

    fn edge_sets(&mut self, tileset: &tiled::Tileset, sprites: &Sprites) {
        let first = self.table.edge_sets.len();
        for (own, wang) in tileset.wang_sets.iter().enumerate() {
            let settings = properties(&wang.properties);
            let named = |name| {
                tileset
                    .wang_sets
                    .iter()
                    .position(|other| same_name(&other.name, name))
            };
            let mut set = EdgeSet {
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
            for (id, colors) in tiles.into_iter().filter(|_| has_one_color) {
                let Some(sprite) = sprites.get(id) else {
                    continue;
                };
                let joins = colors.iter().rfold(0, |bits, color| bits << 1 | color);
                self.table.info.entry(sprite.id).or_default().edges = Some(Edges {
                    set: first + own,
                    joins,
                });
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
