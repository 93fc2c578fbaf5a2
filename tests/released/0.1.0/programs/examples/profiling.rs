//! Scopes and counters. Press F3, or run with `--profile DIR`. The wheel adds motes.

use shortfuse::prelude::*;

struct Swarm {
    motes: Vec<(Vec2, Vec2)>,
    rng: Rng,
}

impl Game for Swarm {
    fn update(&mut self, ctx: &mut Context) {
        let _scope = ctx.profiler.scope("swarm");
        let wanted = (self.motes.len() as f32 + ctx.input.wheel() * 5000.0).max(20_000.0);
        self.motes
            .resize_with(wanted as usize, || (ctx.screen / 2.0, self.rng.direction() * self.rng.range(20.0..200.0)));
        ctx.profiler.count("motes", self.motes.len() as f64);

        let _inner = ctx.profiler.scope("movement");
        for (at, velocity) in &mut self.motes {
            *at = (*at + *velocity * ctx.dt).rem_euclid(ctx.screen);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let _scope = canvas.scope("motes");
        for (at, _) in &self.motes {
            canvas.rect(Rect::at(*at, Vec2::ONE), Color::hex(0x2b4f9e)).additive();
        }
    }
}

fn main() -> Result<()> {
    App::new("Profiling").resolution(640, 360).run(|ctx| {
        ctx.profiler.show(true);
        Ok(Swarm { motes: Vec::new(), rng: Rng::new(ctx.seed) })
    })
}
