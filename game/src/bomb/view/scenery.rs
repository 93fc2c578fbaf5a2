//! The map, the rounded corners of craters, and the lights that tiles give.

use super::daylight;
use crate::{
    bomb::{level::Level, sim::World},
    common::kit::{TILE, layer},
};
use shortfuse::prelude::*;

const LAMP_RADIUS: f32 = 64.0;
/// The corners of a cell, in the order of the rim's frames.
const CORNERS: [IVec2; 4] = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];

#[derive(Clone)]
pub struct Scenery {
    pub ambient: Color,
    daylight: Option<Color>,
    /// A fillet for each corner of a cell, row by row.
    rim: Option<Sheet>,
    /// The points that these stand on, in pixels.
    pub exits: Vec<Vec2>,
    pub checkpoints: Vec<Vec2>,
    pub signs: Vec<Vec2>,
}

/// The floor just under an object, or else the bottom of a cell round it.
fn foot(terrain: &Terrain, center: Vec2) -> Vec2 {
    let mut probe = Mover::new(center - Vec2::Y * 0.1, Vec2::splat(0.1));
    let is_in_air = probe.shift(terrain, &[], Vec2::Y * 1.6);
    let floor = if is_in_air {
        center.y + 0.5
    } else {
        probe.rect().max.y
    };
    (center.with_y(floor) * TILE).round()
}

impl Scenery {
    pub fn new(level: &Level, assets: &mut Assets) -> Result<Self> {
        let properties = &level.terrain.map().properties;
        let rim = match properties.text("rim") {
            None | Some("") => None,
            Some(path) => Some(assets.sheet(path, 8, 8)?),
        };
        let foot = |center: &Vec2| foot(&level.terrain, *center);
        Ok(Self {
            ambient: properties.color("ambient").unwrap_or(Color::WHITE),
            daylight: properties.color("daylight"),
            rim,
            exits: level.exits.iter().map(foot).collect(),
            checkpoints: level.checkpoints.iter().map(foot).collect(),
            signs: level.signs.iter().map(|sign| foot(&sign.at)).collect(),
        })
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let map = world.stage.terrain.map();
        canvas
            .transformed(Vec2::ZERO, TILE / map.cell_size().x)
            .map(map);
        if let Some(rim) = self.rim {
            draw_crater_rims(world, rim, canvas);
        }
        if let Some(tint) = self.daylight {
            daylight::draw(&world.stage.terrain, tint, canvas);
        }
        if self.ambient != Color::WHITE {
            draw_lamps(map, world.seconds(), canvas);
        }
    }
}

fn draw_crater_rims(world: &World, rim: Sheet, canvas: &mut Canvas) {
    let terrain = &world.stage.terrain;
    for cell in Area::covering(canvas.visible(), Vec2::splat(TILE)).cells() {
        let was_ground = world.level.terrain.material(cell) == Material::Breakable;
        if !was_ground || terrain.material(cell).blocks() {
            continue;
        }
        for (frame, corner) in CORNERS.into_iter().enumerate() {
            let beside = terrain.material(cell + corner.with_y(0));
            let over_or_under = terrain.material(cell + corner.with_x(0));
            let touches_ground =
                beside == Material::Breakable || over_or_under == Material::Breakable;
            if beside.blocks() && over_or_under.blocks() && touches_ground {
                let at = (cell.as_vec2() + 0.5 + corner.as_vec2() / 4.0) * TILE;
                canvas
                    .sprite(rim.frame(frame as u32), at)
                    .layer(layer::PROPS);
            }
        }
    }
}

fn draw_lamps(map: &Map, seconds: f32, canvas: &mut Canvas) {
    let near = Area::covering(canvas.visible().grown(LAMP_RADIUS), Vec2::splat(TILE));
    let scenery = map.layers.iter().filter(|layer| layer.is("scenery"));
    for grid in scenery.filter_map(Layer::tiles) {
        for (cell, tile) in grid.filled(near) {
            if let Some(info) = map.tile_info(tile)
                && let Some(color) = info.properties.color("light")
            {
                let flicker = (seconds * 5.0 + cell.element_sum() as f32).sin() * 2.0;
                let at = (cell.as_vec2() + 0.5) * TILE;
                canvas.light(at, LAMP_RADIUS - 2.0 + flicker, color.faded(0.75));
            }
        }
    }
}
