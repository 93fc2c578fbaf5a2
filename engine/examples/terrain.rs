//! Destructible terrain: click to dig, and the walker falls in.

use shortfuse::prelude::*;

struct Dig {
    terrain: Terrain,
    walker: Mover,
}

impl Dig {
    fn load(ctx: &mut Context) -> Result<Self> {
        let earth = ctx.assets.paint(4, 4, |pixel| {
            let is_edge = pixel.x == 0 || pixel.y == 0;
            if is_edge {
                Color::hex(0xc4834f)
            } else {
                Color::hex(0x93553b)
            }
        })?;

        // A map made in code. One from Tiled works the same way.
        let mut map = Map::new(ivec2(80, 45), vec2(4.0, 4.0));
        let mut ground = Grid::default();
        ground.fill(map.area, |cell| {
            if cell.y > 18 {
                Tile::from(earth)
            } else {
                Tile::EMPTY
            }
        });
        let layer = Layer::new("ground", LayerContent::Tiles(ground));
        map.layers.push(layer);

        let mut terrain = Terrain::new(map, &[("ground", Material::Breakable)])?;
        terrain.carve(vec2(160.0, 84.0), 36.0);
        Ok(Self {
            terrain,
            walker: Mover::new(vec2(160.0, 40.0), vec2(6.0, 10.0)),
        })
    }
}

impl Game for Dig {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.held("click") {
            self.terrain.carve(ctx.input.pointer(), 12.0);
        }
        self.walker.velocity.x = ctx.input.axis("left", "right") * 70.0;
        self.walker.velocity.y += 500.0 * ctx.dt;
        if self.walker.on_ground && ctx.input.pressed("up") {
            self.walker.velocity.y = -190.0;
        }
        self.walker.slide(&self.terrain, &[], ctx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1b2a5c));
        canvas.map(self.terrain.map());
        canvas.rect(self.walker.rect(), Color::hex(0xffe15a));
    }
}

fn main() -> Result<()> {
    App::new("Terrain").resolution(320, 180).run(Dig::load)
}
