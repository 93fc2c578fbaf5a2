//! Reads a Tiled map as a bomb level. Everything that comes out is in tiles.

mod course;
mod objects;

pub use course::Course;
pub use objects::nearest_free;

use super::{
    sim::{Species, Weakness},
    tuning::BombTuning,
};
use crate::common::campaign::Source;
use shortfuse::prelude::*;

pub const SAND_LAYER: &str = "falling sand";
const LAVA_LAYER: &str = "flowing lava";
const MATERIALS: [(&str, Material); 5] = [
    ("bedrock", Material::Solid),
    ("ground", Material::Breakable),
    (SAND_LAYER, Material::Breakable),
    ("platforms", Material::OneWay),
    ("scenery", Material::Empty),
];
/// `--state` writes every cell, gaps of an infinite map included.
const MAX_CELLS: f32 = 4096.0 * 4096.0;
/// All of it is looked at while any of it flows.
const MAX_LAVA: usize = 16_384;
pub const CRATE_SIZE: Vec2 = vec2(0.875, 0.875);
pub const BARREL_SIZE: Vec2 = vec2(0.75, 0.875);

/// It is walked back and forth, or round and round.
pub struct Path {
    pub points: Vec<Vec2>,
    pub is_loop: bool,
}

impl Path {
    /// The straight stretches between its points.
    pub fn legs(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let first_again = self.points.first().filter(|_| self.is_loop);
        let ends = self.points.iter().skip(1).chain(first_again);
        self.points.iter().zip(ends).map(|(&from, &to)| [from, to])
    }
}

pub struct Patrol {
    pub species: Species,
    pub start: Vec2,
    pub path: Path,
}

/// Where a lift runs.
pub struct Track {
    pub start: Vec2,
    pub path: Path,
    pub width: f32,
    pub speed: f32,
}

/// Where the boss fights one phase.
pub struct Post {
    pub weakness: Weakness,
    /// Its middle, when it stands at either end of its path.
    pub ends: [Vec2; 2],
    pub path: Path,
}

pub struct Gate {
    pub rect: Rect,
    pub opens_after: Weakness,
}

pub struct Sign {
    pub at: Vec2,
    pub text: String,
}

/// What a level asks for a medal.
#[derive(Clone, Copy, Default)]
pub struct Goals {
    /// In seconds.
    pub par: Option<f32>,
    /// The score for gold.
    pub gold: Option<u32>,
}

impl Goals {
    pub fn of(source: &Source, assets: &mut Assets) -> Result<Self> {
        Self::in_map(&assets.map(&source.path())?)
    }

    fn in_map(map: &Map) -> Result<Self> {
        let number = |name, wanted| property(map, name, wanted, map.properties.number(name));
        Ok(Self {
            par: number("par", "a number of seconds")?,
            gold: number("gold", "a score")?.map(|score| score as u32),
        })
    }
}

/// A level as it is before anyone plays it.
pub struct Level {
    pub source: Source,
    pub title: String,
    pub goals: Goals,
    pub terrain: Terrain,
    pub lava: Grid<bool>,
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
    pub tracks: Vec<Track>,
    /// In the order of the phases.
    pub posts: Vec<Post>,
    pub gates: Vec<Gate>,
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

/// Where the lava is. Its layer and the sand's are hidden, as the game draws both itself.
fn take_lava(map: &mut Map) -> Result<Grid<bool>> {
    let mut lava = Grid::default();
    for name in [SAND_LAYER, LAVA_LAYER] {
        if map.layers.iter().filter(|layer| layer.is(name)).count() > 1 {
            return Err(Error::new(format!("it has two layers named `{name}`")));
        }
        if let Some(layer) = map.layer_mut(name) {
            layer.visible = false;
        }
    }
    let Some(tiles) = map.layer(LAVA_LAYER).and_then(Layer::tiles) else {
        return Ok(lava);
    };
    for (count, (cell, _)) in tiles.filled(tiles.bounds()).enumerate() {
        if count == MAX_LAVA {
            return Err(Error::new(format!(
                "it has more than the limit of {MAX_LAVA} cells of lava"
            )));
        }
        lava.set(cell, true);
    }
    Ok(lava)
}

impl Level {
    pub fn load(assets: &mut Assets, source: &Source, tuning: &BombTuning) -> Result<Self> {
        let path = source.path();
        let map = assets.map(&path)?;
        Self::from_map(map, source, tuning).at(path)
    }

    fn from_map(mut map: Map, source: &Source, tuning: &BombTuning) -> Result<Self> {
        check_size(&map)?;
        for name in ["ambient", "daylight"] {
            property(&map, name, "a colour", map.properties.color(name))?;
        }
        let goals = Goals::in_map(&map)?;
        let lava = take_lava(&mut map)?;
        let tile = map.cell_size().x;
        let actors = objects::take_actors(&mut map);
        if actors.iter().any(|object| object.is("block")) {
            // A level can be built of blocks alone, with no layer that collides.
            map.layers
                .push(Layer::new("bedrock", LayerContent::Tiles(Grid::default())));
        }
        let mut level = Self {
            source: source.clone(),
            title: source.title().to_owned(),
            goals,
            lava,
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
            tracks: Vec::new(),
            posts: Vec::new(),
            gates: Vec::new(),
        };
        for object in &actors {
            level.place(object, tile, tuning).at(object)?;
        }
        if level.spawn.is_nan() {
            return Err(Error::new("the level has no object of class `spawn`"));
        }
        Ok(level)
    }
}
