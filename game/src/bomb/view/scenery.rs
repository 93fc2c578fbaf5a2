//! The map, the rounded corners of craters, and the lights that tiles give.

use crate::{
    bomb::{level::Level, sim::World},
    common::kit::{TILE, layer},
};
use shortfuse::prelude::*;

const LAMP_RADIUS: f32 = 64.0;

pub struct Scenery {
    pub ambient: Color,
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
    let floor = if probe.shift(terrain, &[], Vec2::Y * 1.6) {
        center.y + 0.5
    } else {
        probe.rect().max.y
    };
    (center.with_y(floor) * TILE).round()
}

impl Scenery {
    pub fn new(level: &Level, assets: &mut Assets) -> Result<Self> {
        let properties = &level.terrain.map().properties;
        let foot = |center: &Vec2| foot(&level.terrain, *center);
        Ok(Self {
            ambient: properties.color("ambient").unwrap_or(Color::WHITE),
            rim: properties
                .text("rim")
                .filter(|path| !path.is_empty())
                .map(|path| assets.sheet(path, 8, 8))
                .transpose()?,
            exits: level.exits.iter().map(foot).collect(),
            checkpoints: level.checkpoints.iter().map(foot).collect(),
            signs: level.signs.iter().map(|(center, _)| foot(center)).collect(),
        })
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let (terrain, map) = (&world.stage.terrain, world.stage.terrain.map());
        canvas
            .transformed(Vec2::ZERO, TILE / map.cell_size().x)
            .map(map);
        let was_ground = |cell| world.level.terrain.material(cell) == Material::Breakable;
        for cell in Area::covering(canvas.visible(), Vec2::splat(TILE)).cells() {
            if let Some(rim) = self
                .rim
                .filter(|_| was_ground(cell) && !terrain.material(cell).blocks())
            {
                for (corner, way) in
                    (0..).zip([ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)])
                {
                    let sides =
                        [way.with_y(0), way.with_x(0)].map(|step| terrain.material(cell + step));
                    if sides.iter().all(|side| side.blocks())
                        && sides.contains(&Material::Breakable)
                    {
                        canvas
                            .sprite(
                                rim.frame(corner),
                                (cell.as_vec2() + 0.5 + way.as_vec2() / 4.0) * TILE,
                            )
                            .layer(layer::PROPS);
                    }
                }
            }
        }
        if self.ambient != Color::WHITE {
            let near = Area::covering(canvas.visible().grown(LAMP_RADIUS), Vec2::splat(TILE));
            let scenery = map
                .layers
                .iter()
                .filter(|layer| layer.is("scenery"))
                .filter_map(Layer::tiles);
            for (cell, tile) in scenery.flat_map(|grid| grid.filled(near)) {
                if let Some(color) = map
                    .tile_info(tile)
                    .and_then(|info| info.properties.color("light"))
                {
                    let flicker = (world.seconds() * 5.0 + cell.element_sum() as f32).sin() * 2.0;
                    canvas.light(
                        (cell.as_vec2() + 0.5) * TILE,
                        LAMP_RADIUS - 2.0 + flicker,
                        color.faded(0.75),
                    );
                }
            }
        }
    }
}
