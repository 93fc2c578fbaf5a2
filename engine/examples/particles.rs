//! Particles and lights: a fire in the dark, and a torch at the pointer.

use shortfuse::prelude::*;

const FIRE: Burst = Burst {
    count: 6,
    radius: 7.0,
    spread: 0.5,
    gravity: vec2(0.0, -60.0),
    size: [6.0, 1.0],
    color: [Color::hex(0xfca32b), Color::hex(0x7a1c3a)],
    additive: true,
    layer: 2,
    ..Burst::DEFAULT
};
const HEARTH: Vec2 = vec2(120.0, 156.0);

struct Night {
    map: Map,
    particles: Particles,
    torch: Vec2,
}

impl Night {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            map: ctx.assets.map("level.tmx")?,
            particles: Particles::default(),
            torch: Vec2::ZERO,
        })
    }
}

impl Game for Night {
    fn update(&mut self, ctx: &mut Context) {
        self.particles.emit(&FIRE, HEARTH);
        self.particles.update(ctx.dt);
        self.torch = ctx.input.pointer();
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x7d7696));
        canvas.map(&self.map);
        // Layers 0 and 1 are lit. The fire is above them, and shines by itself.
        canvas.layer(1).lighting(Color::hex(0x241a33));
        canvas.light(HEARTH, 130.0, Color::hex(0xfca32b));
        canvas.light(self.torch, 80.0, Color::hex(0x62cbe8));
        canvas.particles(&self.particles);
    }
}

fn main() -> Result<()> {
    App::new("Particles")
        .resolution(320, 180)
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Night::load)
}
