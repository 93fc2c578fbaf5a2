//! x
#![allow(missing_docs, dead_code, unused_imports)]
mod blast;
mod bomb;
mod state;
mod tuning;
pub use bomb::route::play_route;
use shortfuse::prelude::*;
pub struct BombMassacre(bomb::sim::World);
impl BombMassacre {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let t = ctx.assets.tuning::<bomb::tuning::BombTuning>("tuning/bomb.toml")?.get();
        let s = bomb::level::Source::parse(ctx.flag("level").unwrap_or("1"))?;
        Ok(Self(bomb::sim::World::new(bomb::level::Level::load(&mut ctx.assets, &s, &t)?, t)))
    }
    fn bomb_world(&self) -> Option<&bomb::sim::World> {
        Some(&self.0)
    }
}
impl Game for BombMassacre {
    fn update(&mut self, ctx: &mut Context) {
        self.0.events.clear();
        self.0.step(bomb::sim::Controls::read(&ctx.input), ctx)
    }
    fn draw(&self, c: &mut Canvas) {
        c.transformed(vec2(0., -100.), 1.).map(self.0.stage.terrain.map());
        c.text("Hello, world 123", vec2(10., 10.)).outline(Color::BLACK);
        c.ring(vec2(100., 100.), 30., 2., Color::WHITE);
    }
    fn state(&self) -> Value {
        self.0.state()
    }
}
pub fn app() -> App {
    App::new("Bomb Massacre")
        .resolution(480, 270)
        .action("jump", &[])
        .action("bomb", &[])
        .action("restart", &[])
        .flag("mode", "", "")
        .flag("level", "", "")
}
