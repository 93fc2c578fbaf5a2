//! Reads a Tiled map as a bomb level. Everything that comes out is in tiles.

use super::{sim::Species, tuning::BombTuning};
use crate::common::campaign::Source;
use shortfuse::prelude::*;

const MATERIALS: [(&str, Material); 4] = [
    ("bedrock", Material::Solid),
    ("ground", Material::Breakable),
    ("platforms", Material::OneWay),
    ("scenery", Material::Empty),
];
const CLASSES: [&str; 10] = [
    "spawn",
    "exit",
    "checkpoint",
    "block",
    "token",
    "hazard",
    "sign",
    "enemy",
    "crate",
    "barrel",
];
/// `--state` writes every cell, gaps of an infinite map included.
const MAX_CELLS: f32 = 4096.0 * 4096.0;
pub const CRATE_SIZE: Vec2 = vec2(0.875, 0.875);
pub const BARREL_SIZE: Vec2 = vec2(0.75, 0.875);

#[derive(Clone)]
pub struct Patrol {
    pub species: Species,
    pub start: Vec2,
    pub path: Vec<Vec2>,
    pub is_loop: bool,
}

#[derive(Clone)]
pub struct Sign {
    pub at: Vec2,
    pub text: String,
}

/// A level as it is before anyone plays it.
#[derive(Clone)]
pub struct Level {
    pub source: Source,
    pub title: String,
    /// The time for a medal, in seconds.
    pub par: Option<f32>,
    pub terrain: Terrain,
    pub spawn: Vec2,
    pub exits: Vec<Vec2>,
    pub checkpoints: Vec<Vec2>,
    pub blocks: Vec<Vec2>,
    pub tokens: Vec<Vec2>,
    pub crates: Vec<Vec2>,
    pub barrels: Vec<Vec2>,
    pub hazards: Vec<Rect>,
    pub signs: Vec<Sign>,
    pub patrols: Vec<Patrol>,
}

/// The nearest place within a tile where a box isn't in the terrain. People put a point on the
/// floor as often as in the middle of a cell.
pub fn nearest_free(terrain: &Terrain, center: Vec2, size: Vec2) -> Option<Vec2> {
    let ways = [
        Vec2::NEG_Y,
        Vec2::X,
        Vec2::NEG_X,
        Vec2::Y,
        vec2(1.0, -1.0),
        vec2(-1.0, -1.0),
    ];
    for step in 0..=32 {
        for way in ways {
            let place = center + way * step as f32 / 32.0;
            if !terrain.overlaps(Rect::centered(place, size).grown(-0.001)) {
                return Some(place);
            }
        }
    }
    None
}

/// A custom property that must be of one kind if it is there at all.
fn property<T>(map: &Map, name: &str, wanted: &str, value: Option<T>) -> Result<Option<T>> {
    if value.is_none() && map.properties.get(name).is_some() {
        return Err(Error::new(format!(
            "the map's property `{name}` must be {wanted}"
        )));
    }
    Ok(value)
}

fn check_size(map: &Map) -> Result<()> {
    let tile = map.cell_size();
    if tile.x != tile.y {
        return Err(Error::new(format!(
            "a level needs square tiles, and these are {}x{}",
            tile.x, tile.y
        )));
    }
    if map.area.size().as_vec2().element_product() > MAX_CELLS {
        return Err(Error::new(
            "its tiles are spread over more than the limit of 4096x4096 cells",
        ));
    }
    Ok(())
}

/// Whether it is a tile that has only the class that its tileset gives to a tree or a fence.
fn is_scenery(object: &Object, map: &Map) -> bool {
    let ObjectShape::Tile(tile) = object.shape else {
        return false;
    };
    let is_known = CLASSES.iter().any(|class| object.is(class));
    !is_known
        && map
            .tile_info(tile)
            .is_some_and(|info| info.class == object.class)
}

/// The objects that have a class, by id. They are hidden in the map, as the game draws them itself.
fn take_actors(map: &mut Map) -> Vec<Object> {
    let mut actors = Vec::new();
    for index in 0..map.objects.len() {
        let object = &map.objects[index];
        if !object.class.trim().is_empty() && !is_scenery(object, map) {
            map.objects[index].visible = false;
            actors.push(map.objects[index].clone());
        }
    }
    actors.sort_by_key(|object| object.id);
    actors
}

/// A hazard with no width or no height gets one tile of it.
fn hazard_rect(object: &Object, tile: f32) -> Rect {
    let drawn = object.bounds().size() / tile;
    let size = Vec2::select(drawn.cmpgt(Vec2::ZERO), drawn, Vec2::ONE);
    Rect::centered(object.center() / tile, size)
}

fn sign_text(object: &Object) -> &str {
    if let Some(text) = object.properties.text("text") {
        text
    } else if let ObjectShape::Text(text) = &object.shape {
        text
    } else {
        &object.name
    }
}

fn patrol_path(object: &Object, tile: f32) -> Vec<Vec2> {
    match object.shape {
        ObjectShape::Polyline | ObjectShape::Polygon => {
            object.outline.iter().map(|point| point / tile).collect()
        }
        _ => Vec::new(),
    }
}

impl Level {
    pub fn load(assets: &mut Assets, source: &Source, tuning: &BombTuning) -> Result<Self> {
        let path = source.path();
        let map = assets.map(&path)?;
        Self::from_map(map, source, tuning).at(path)
    }

    fn from_map(mut map: Map, source: &Source, tuning: &BombTuning) -> Result<Self> {
        check_size(&map)?;
        property(&map, "ambient", "a colour", map.properties.color("ambient"))?;
        let par = map.properties.number("par");
        let par = property(&map, "par", "a number of seconds", par)?;
        let tile = map.cell_size().x;
        let actors = take_actors(&mut map);
        if actors.iter().any(|object| object.is("block")) {
            // A level can be built of blocks alone, with no layer that collides.
            map.layers
                .push(Layer::new("bedrock", LayerContent::Tiles(Grid::default())));
        }
        let mut level = Self {
            source: source.clone(),
            title: source.title().to_owned(),
            par,
            terrain: Terrain::new(map, &MATERIALS)?.with_cell_size(Vec2::ONE),
            spawn: Vec2::NAN,
            exits: Vec::new(),
            checkpoints: Vec::new(),
            blocks: Vec::new(),
            tokens: Vec::new(),
            crates: Vec::new(),
            barrels: Vec::new(),
            hazards: Vec::new(),
            signs: Vec::new(),
            patrols: Vec::new(),
        };
        for object in &actors {
            level.place(object, tile, tuning).at(object)?;
        }
        if level.spawn.is_nan() {
            return Err(Error::new("the level has no object of class `spawn`"));
        }
        Ok(level)
    }

    /// Beside the map or under it. Its top is open.
    fn is_outside(&self, center: Vec2) -> bool {
        let bounds = self.terrain.bounds();
        center.x < bounds.min.x || center.x > bounds.max.x || center.y > bounds.max.y
    }

    fn place(&mut self, object: &Object, tile: f32, tuning: &BombTuning) -> Result<()> {
        let Some(class) = CLASSES.into_iter().find(|class| object.is(class)) else {
            return Err(Error::new(format!(
                "its class `{}` is unknown (known: {})",
                object.class,
                CLASSES.join(", ")
            )));
        };
        let center = object.center() / tile;
        let free = |center, size| {
            nearest_free(&self.terrain, center, size)
                .ok_or_else(|| Error::new(format!("this {class} is inside the terrain")))
        };
        match class {
            "spawn" if !self.spawn.is_nan() => {
                return Err(Error::new("this is a second spawn, and a level has one"));
            }
            "spawn" if self.is_outside(center) => {
                return Err(Error::new(
                    "this spawn is outside the map, where the hero would fall for ever",
                ));
            }
            "spawn" => self.spawn = free(center, tuning.hero.size)?,
            "checkpoint" => self.checkpoints.push(free(center, tuning.hero.size)?),
            "crate" => self.crates.push(free(center, CRATE_SIZE)?),
            "barrel" => self.barrels.push(free(center, BARREL_SIZE)?),
            "exit" => self.exits.push(center),
            "block" => self.blocks.push(center),
            "token" => self.tokens.push(center),
            "hazard" => self.hazards.push(hazard_rect(object, tile)),
            "sign" => self.signs.push(Sign {
                at: center,
                text: sign_text(object).to_owned(),
            }),
            // Of the classes, only "enemy" is left.
            _ => {
                let path = patrol_path(object, tile);
                let start = free(path.first().copied().unwrap_or(center), tuning.enemy.size)?;
                let species = Species::named(object.properties.text("kind").unwrap_or_default())?;
                self.patrols.push(Patrol {
                    species,
                    start,
                    path,
                    is_loop: object.shape == ObjectShape::Polygon,
                });
            }
        }
        Ok(())
    }
}
