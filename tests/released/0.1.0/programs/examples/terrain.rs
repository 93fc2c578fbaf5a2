//! Destructible terrain: click to dig, and the walker falls in.

use shortfuse::prelude::*;

struct Dig {
    terrain: Terrain,
    walker: Mover,
}

impl Game for Dig {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.held("click") {
            self.terrain.carve(ctx.input.pointer(), 12.0);
        }
        self.walker.velocity = vec2(ctx.input.axis("left", "right") * 70.0, self.walker.velocity.y + 500.0 * ctx.dt);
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
    App::new("Terrain").resolution(320, 180).run(|ctx| {
        let earth = ctx.assets.paint(4, 4, |at| Color::hex(if at.min_element() == 0 { 0xc4834f } else { 0x93553b }))?;
        let (mut map, mut ground) = (Map::new(ivec2(80, 45), vec2(4.0, 4.0)), Grid::default());
        ground.fill(map.area, |cell| if cell.y > 18 { earth.into() } else { Tile::EMPTY });
        map.layers.push(Layer::new("ground", LayerContent::Tiles(ground)));
        let mut terrain = Terrain::new(map, &[("ground", Material::Breakable)])?;
        terrain.carve(vec2(160.0, 84.0), 36.0);
        Ok(Dig { terrain, walker: Mover::new(vec2(160.0, 40.0), vec2(6.0, 10.0)) })
    })
}
