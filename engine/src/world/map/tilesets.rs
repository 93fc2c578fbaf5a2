//! A map's tiles by their ids in its tilesets.

use super::{Map, same_name};
use crate::{
    base::error::{Error, Result},
    draw::{Sheet, Sprite, Tile},
};
use std::collections::BTreeMap;

/// A tileset's sprites by tile id.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(crate) enum Sprites {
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

    #[cfg(feature = "tiled")]
    pub fn iter(&self) -> Box<dyn Iterator<Item = (u32, Sprite)> + '_> {
        match self {
            Self::Sheet(sheet) => Box::new((0..sheet.count).map(|id| (id, sheet.frame(id)))),
            Self::Collection(sprites) => {
                Box::new(sprites.iter().map(|(id, sprite)| (*id, *sprite)))
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Tileset {
    pub name: String,
    pub sprites: Sprites,
}

impl Map {
    /// The tile with this id in one of the map's tilesets, as Tiled shows it, to put on a layer.
    pub fn tile(&self, tileset: &str, id: u32) -> Result<Tile> {
        let tilesets = &self.tiles.tilesets;
        let Some(found) = tilesets
            .iter()
            .find(|known| same_name(&known.name, tileset))
        else {
            let names: Vec<&str> = tilesets.iter().map(|known| known.name.as_str()).collect();
            return Err(Error::new(format!(
                "the map has no tileset {tileset:?}, only {names:?}"
            )));
        };
        let sprite = found.sprites.get(id);
        sprite
            .map(Tile::from)
            .ok_or_else(|| Error::new(format!("the tileset {tileset:?} has no tile {id}")))
    }
}
