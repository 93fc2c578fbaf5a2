//! What is worked out from a run and so needn't be saved: tiles, the flow field and who is near whom.

use shortfuse::prelude::*;

use super::{
    ghouls,
    plan::{AREA, CELL_SIZE, Cell, Plan},
};

const FLOOR_FRAMES: [u32; 8] = [8, 8, 8, 9, 9, 9, 10, 11];
const BRICK_FRAMES: [u32; 4] = [12, 12, 12, 13];
const BEDROCK_FRAME: u32 = 14;

#[derive(Clone)]
pub struct Crypt {
    pub terrain: Terrain,
    pub paths: Paths,
    /// The ghouls' places, by their index in the run.
    pub crowd: Neighbors,
}

impl Crypt {
    pub fn new(plan: &Plan, art: Sheet) -> Result<Self> {
        let mut floor = Grid::default();
        let mut bricks = Grid::default();
        let mut bedrock = Grid::default();
        // Every cell takes one number, so a resumed run looks the same whatever was blown up.
        let mut looks = Rng::new(0);
        for cell in AREA.cells() {
            let variant = looks.bits() as usize;
            let pick = |frames: &[u32]| Tile::from(art.frame(frames[variant % frames.len()]));
            floor.set(cell, pick(&FLOOR_FRAMES));
            match plan.get(cell) {
                Cell::Brick => bricks.set(cell, pick(&BRICK_FRAMES)),
                Cell::Bedrock => bedrock.set(cell, art.frame(BEDROCK_FRAME).into()),
                _ => {}
            }
        }

        let mut map = Map::new(AREA.size(), Vec2::splat(CELL_SIZE));
        map.layers = vec![
            Layer::new("floor", LayerContent::Tiles(floor)),
            Layer::new("bricks", LayerContent::Tiles(bricks)),
            Layer::new("bedrock", LayerContent::Tiles(bedrock)),
        ];
        let materials = [
            ("bricks", Material::Breakable),
            ("bedrock", Material::Solid),
        ];
        let terrain = Terrain::new(map, &materials)?;
        Ok(Self {
            paths: Paths::of(&terrain)?,
            crowd: Neighbors::new(ghouls::SPACING),
            terrain,
        })
    }

    pub fn is_open(&self, point: Vec2) -> bool {
        self.paths.cost(self.terrain.cell_at(point)) != Paths::WALL
    }

    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.terrain.raycast(from, to).is_none()
    }
}
