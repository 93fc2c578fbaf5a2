//! Turns a map's objects into a level's hero, enemies and things.

use super::{BARREL_SIZE, CRATE_SIZE, Gate, Level, Path, Patrol, Post, Sign, Track};
use crate::bomb::{
    sim::{Species, Weakness},
    tuning::BombTuning,
};
use shortfuse::prelude::*;
use std::ops::RangeInclusive;

const CLASSES: [&str; 13] = [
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
    "lift",
    "boss",
    "gate",
];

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
pub fn take_actors(map: &mut Map) -> Vec<Object> {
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

/// An object with no width or no height gets one tile of it.
fn rect_of(object: &Object, tile: f32) -> Rect {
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

fn path_of(object: &Object, tile: f32) -> Path {
    let is_loop = object.shape == ObjectShape::Polygon;
    let mut points = Vec::new();
    if is_loop || object.shape == ObjectShape::Polyline {
        points.extend(object.outline.iter().map(|point| point / tile));
    }
    Path { points, is_loop }
}

/// A custom property that is a number in this range, or isn't there.
fn number(object: &Object, name: &str, range: RangeInclusive<f32>) -> Result<Option<f32>> {
    match object.properties.number(name) {
        Some(value) if range.contains(&value) => Ok(Some(value)),
        None if object.properties.get(name).is_none() => Ok(None),
        _ => Err(Error::new(format!(
            "its property `{name}` must be a number from {} to {}",
            range.start(),
            range.end()
        ))),
    }
}

fn phase_of(object: &Object) -> Result<Weakness> {
    let phase = number(object, "phase", 1.0..=3.0)?.unwrap_or(1.0);
    Ok(Weakness::ALL[phase as usize - 1])
}

impl Level {
    /// Beside the map or under it. Its top is open.
    fn is_outside(&self, center: Vec2) -> bool {
        let bounds = self.terrain.bounds();
        center.x < bounds.min.x || center.x > bounds.max.x || center.y > bounds.max.y
    }

    pub(super) fn place(&mut self, object: &Object, tile: f32, tuning: &BombTuning) -> Result<()> {
        let Some(class) = CLASSES.into_iter().find(|class| object.is(class)) else {
            return Err(Error::new(format!(
                "its class `{}` is unknown (known: {})",
                object.class,
                CLASSES.join(", ")
            )));
        };
        let center = object.center() / tile;
        let path = path_of(object, tile);
        let start = path.points.first().copied().unwrap_or(center);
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
            "hazard" => self.hazards.push(rect_of(object, tile)),
            "sign" => self.signs.push(Sign {
                at: center,
                text: sign_text(object).to_owned(),
            }),
            "lift" => self.tracks.push(Track {
                start,
                path,
                width: number(object, "width", 1.0..=16.0)?.unwrap_or(3.0),
                speed: number(object, "speed", 0.1..=16.0)?.unwrap_or(3.0),
            }),
            "gate" => self.gates.push(Gate {
                rect: rect_of(object, tile),
                opens_after: phase_of(object)?,
            }),
            "boss" => {
                // Its points are where the hero would stand.
                let raise = Vec2::Y * (tuning.boss.size.y / 2.0 - 0.5);
                let end = path.points.last().copied().unwrap_or(start);
                let size = tuning.boss.size;
                let ends = [free(start - raise, size)?, free(end - raise, size)?];
                let weakness = phase_of(object)?;
                let before = self.posts.partition_point(|post| post.weakness <= weakness);
                let post = Post {
                    weakness,
                    ends,
                    path,
                };
                self.posts.insert(before, post);
            }
            // Of the classes, only "enemy" is left.
            _ => self.patrols.push(Patrol {
                start: free(start, tuning.enemy.size)?,
                species: Species::named(object.properties.text("kind").unwrap_or_default())?,
                path,
            }),
        }
        Ok(())
    }
}
