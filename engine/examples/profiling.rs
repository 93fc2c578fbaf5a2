//! Scopes and counters. Press F3, or run with `--profile DIR`. The wheel adds motes.

use shortfuse::prelude::*;

const MIN_MOTES: f32 = 20_000.0;

struct Mote {
    at: Vec2,
    velocity: Vec2,
}

struct Swarm {
    motes: Vec<Mote>,
    rng: Rng,
}

impl Swarm {
    fn load(ctx: &mut Context) -> Result<Self> {
        ctx.profiler.show(true);
        Ok(Self {
            motes: Vec::new(),
            rng: Rng::new(ctx.seed),
        })
    }
}

impl Game for Swarm {
    fn update(&mut self, ctx: &mut Context) {
        // A scope is timed until its variable is dropped.
        let _scope = ctx.profiler.scope("swarm");
        let wanted = self.motes.len() as f32 + ctx.input.wheel() * 5000.0;
        let count = wanted.max(MIN_MOTES) as usize;
        self.motes.resize_with(count, || Mote {
            at: ctx.screen / 2.0,
            velocity: self.rng.direction() * self.rng.range(20.0..200.0),
        });
        ctx.profiler.count("motes", self.motes.len() as f64);

        let _inner = ctx.profiler.scope("movement");
        for mote in &mut self.motes {
            mote.at += mote.velocity * ctx.dt;
            // Out at one edge, and in at the other.
            mote.at = mote.at.rem_euclid(ctx.screen);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let _scope = canvas.scope("motes");
        for mote in &self.motes {
            canvas
                .rect(Rect::at(mote.at, Vec2::ONE), Color::hex(0x2b4f9e))
                .additive();
        }
    }
}

fn main() -> Result<()> {
    App::new("Profiling").resolution(640, 360).run(Swarm::load)
}
