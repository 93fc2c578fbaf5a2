//! A cave from noise, and a horde that finds its way to the pointer. Click to shoot a hole.

use shortfuse::prelude::*;

const CELL: f32 = 8.0;
const CELLS: IVec2 = ivec2(40, 23);
const SPEED: f32 = 30.0;
/// How near the walkers let each other come.
const ELBOW_ROOM: f32 = 4.0;
const AMBER: Color = Color::hex(0xfca32b);

struct Cave {
    terrain: Terrain,
    paths: Paths,
    neighbors: Neighbors,
    horde: Vec<Mover>,
    hero: Vec2,
    seen: Vec<IVec2>,
    shot_ends: Vec2,
}

fn dig(ctx: &mut Context) -> Result<Terrain> {
    let rock = Tile::from(ctx.assets.paint(1, 1, |_| Color::hex(0x5a4a78))?);
    let noise = Noise::new(4, 11.0).octaves(2);
    let mut map = Map::new(CELLS, Vec2::splat(CELL));
    let inner = Area::at(IVec2::ONE, CELLS - 2);
    let mut walls = Grid::default();
    walls.fill(map.area, |cell| {
        let is_rock = !inner.contains(cell) || noise.at(cell.as_vec2()) > 0.22;
        if is_rock { rock } else { Tile::EMPTY }
    });
    map.layers
        .push(Layer::new("rock", LayerContent::Tiles(walls)));
    let mut terrain = Terrain::new(map, &[("rock", Material::Breakable)])?;
    terrain.carve(ctx.screen / 2.0, 16.0);
    Ok(terrain)
}

impl Cave {
    fn load(ctx: &mut Context) -> Result<Self> {
        let terrain = dig(ctx)?;
        let mut horde = Vec::new();
        for cell in terrain.map().area.cells().step_by(3) {
            if !terrain.material(cell).blocks() {
                horde.push(Mover::new(
                    terrain.cell_rect(cell).center(),
                    Vec2::splat(3.0),
                ));
            }
        }
        Ok(Self {
            paths: Paths::of(&terrain)?,
            neighbors: Neighbors::new(ELBOW_ROOM),
            hero: ctx.screen / 2.0,
            seen: Vec::new(),
            shot_ends: Vec2::ZERO,
            terrain,
            horde,
        })
    }

    fn move_horde(&mut self, dt: f32) {
        self.paths.follow(&self.terrain);
        self.paths.lead_to(&[self.terrain.cell_at(self.hero)]);
        self.neighbors
            .fill(self.horde.iter().map(|walker| walker.center));
        for walker in &mut self.horde {
            let mut heading = self.paths.direction(walker.center);
            for (_, other) in self.neighbors.within(walker.center, ELBOW_ROOM) {
                heading += (walker.center - other).normalize_or_zero();
            }
            walker.velocity = heading.clamp_length_max(1.0) * SPEED;
            walker.slide(&self.terrain, &[], dt);
        }
    }
}

impl Game for Cave {
    fn update(&mut self, ctx: &mut Context) {
        self.hero = ctx.input.pointer();
        let far = self.hero + direction(ctx.time() * 0.6) * 400.0;
        let hit = self.terrain.raycast(self.hero, far);
        self.shot_ends = hit.map_or(far, |hit| hit.point);
        if ctx.input.pressed("click") {
            self.terrain.carve(self.shot_ends, 14.0);
        }
        self.seen = self
            .terrain
            .field_of_view(self.terrain.cell_at(self.hero), 12);
        self.move_horde(ctx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1428));
        canvas.map(self.terrain.map());
        for &cell in &self.seen {
            canvas
                .rect(self.terrain.cell_rect(cell), AMBER)
                .opacity(0.2);
        }
        for walker in &self.horde {
            canvas.rect(walker.rect(), Color::hex(0x6ee7b0));
        }
        canvas.line(self.hero, self.shot_ends, 1.0, Color::hex(0xe8537a));
        canvas.circle(self.hero, 3.0, AMBER);
    }
}

fn main() -> Result<()> {
    App::new("Grids").resolution(320, 180).run(Cave::load)
}
