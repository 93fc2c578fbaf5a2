//! The level, read from the rows of `course.txt`.

use super::{
    art::{self, Art, TILE},
    machine::Machine,
};
use shortfuse::prelude::*;

/// `#` ground, `=` plank, `^` spikes, `S` spring, `*` gem, `>` sign, `-` ferry, `|` lift,
/// `C` crusher, `P` start, `F` checkpoint and `G` goal.
const ROWS: &str = include_str!("course.txt");
const PLANT_CHANCE: f32 = 0.45;
const SPIKES_SIZE: Vec2 = vec2(10.0, 4.0);

#[derive(Clone)]
pub struct Course {
    pub terrain: Terrain,
    pub machines: Vec<Machine>,
    pub gems: Vec<Vec2>,
    pub spikes: Vec<Rect>,
    pub springs: Vec<Vec2>,
    pub checkpoints: Vec<Vec2>,
    pub start: Vec2,
    pub goal: Vec2,
}

impl Course {
    pub fn load(art: &Art) -> Result<Self> {
        let mut course = Self {
            terrain: build_terrain(art)?,
            machines: Vec::new(),
            gems: Vec::new(),
            spikes: Vec::new(),
            springs: Vec::new(),
            checkpoints: Vec::new(),
            start: Vec2::ZERO,
            goal: Vec2::ZERO,
        };
        for (cell, letter) in letters() {
            let center = course.terrain.cell_rect(cell).center();
            match letter {
                '*' => course.gems.push(center),
                '^' => course
                    .spikes
                    .push(Rect::centered(center + Vec2::Y * 5.0, SPIKES_SIZE)),
                'S' => course.springs.push(center),
                '-' => course.machines.push(Machine::ferry(center)),
                '|' => course.machines.push(Machine::lift(center)),
                'C' => course.machines.push(Machine::crusher(center)),
                'F' => course.checkpoints.push(center),
                'P' => course.start = center,
                'G' => course.goal = center,
                _ => {}
            }
        }
        Ok(course)
    }

    /// How far along a point is, from 0 at the start to 1 at the goal.
    pub fn progress(&self, point: Vec2) -> f32 {
        ((point.x - self.start.x) / (self.goal.x - self.start.x)).clamp(0.0, 1.0)
    }
}

fn letters() -> impl Iterator<Item = (IVec2, char)> {
    let rows = ROWS.lines().zip(0..);
    rows.flat_map(|(row, y)| {
        row.chars()
            .zip(0..)
            .map(move |(letter, x)| (ivec2(x, y), letter))
    })
}

fn build_terrain(art: &Art) -> Result<Terrain> {
    let tile = |frame| Tile::from(art.frame(frame));
    let mut size = IVec2::ZERO;
    let mut written = Grid::default();
    for (cell, letter) in letters() {
        written.set(cell, letter);
        size = size.max(cell + 1);
    }
    let is_ground = |cell| written.get(cell) == '#';

    let mut rng = Rng::new(1);
    let mut ground = Grid::default();
    let mut planks = Grid::default();
    let mut scenery = Grid::default();
    for (cell, letter) in letters() {
        match letter {
            '#' => {
                ground.set(cell, tile(ground_frame(cell, is_ground)));
                if !is_ground(cell + IVec2::Y) {
                    scenery.set(cell + IVec2::Y, tile(art::ROOTS));
                }
            }
            '=' => {
                planks.set(cell, tile(art::PLANK));
            }
            '^' => {
                scenery.set(cell, tile(art::SPIKES));
            }
            'S' => {
                scenery.set(cell, tile(art::SPRING));
            }
            '>' => {
                scenery.set(cell, tile(art::SIGN));
            }
            ' ' if is_ground(cell + IVec2::Y) && rng.chance(PLANT_CHANCE) => {
                let plant = rng.int(0..art::PLANTS.len() as i32);
                scenery.set(cell, tile(art::PLANTS[plant as usize]));
            }
            _ => {}
        }
    }

    let mut map = Map::new(size, Vec2::splat(TILE));
    for (name, tiles) in [("scenery", scenery), ("ground", ground), ("planks", planks)] {
        map.layers
            .push(Layer::new(name, LayerContent::Tiles(tiles)));
    }
    Terrain::new(
        map,
        &[("ground", Material::Solid), ("planks", Material::OneWay)],
    )
}

fn ground_frame(cell: IVec2, is_ground: impl Fn(IVec2) -> bool) -> u32 {
    if is_ground(cell - IVec2::Y) {
        art::EARTH
    } else if !is_ground(cell - IVec2::X) {
        art::LEFT_END
    } else if !is_ground(cell + IVec2::X) {
        art::RIGHT_END
    } else {
        art::GRASS
    }
}
