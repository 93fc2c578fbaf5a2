//! Particles from files, which reload when they are saved. Click for another firework.

use shortfuse::prelude::*;

const TICKS_BETWEEN_FIREWORKS: u64 = 23;
const FIREWORK_PLACES: [Vec2; 5] = [
    vec2(60.0, 190.0),
    vec2(150.0, 110.0),
    vec2(340.0, 90.0),
    vec2(520.0, 110.0),
    vec2(230.0, 150.0),
];

struct Festival {
    exhaust: Tuning<Burst>,
    firework: Tuning<Burst>,
    stars: Tuning<Burst>,
    particles: Particles,
    nozzle: Emitter,
    previous: Vec2,
    rocket: Vec2,
}

impl Festival {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            exhaust: ctx.assets.burst("exhaust.toml")?,
            firework: ctx.assets.burst("firework.toml")?,
            stars: ctx.assets.burst("stars.toml")?,
            particles: Particles::default(),
            nozzle: Emitter::default(),
            previous: flight(0.0),
            rocket: flight(0.0),
        })
    }

    fn explode(&mut self, at: Vec2) {
        self.particles.emit(&self.firework.get(), at);
        self.particles.emit(&self.stars.get(), at);
    }

    fn draw_rocket(&self, canvas: &mut Canvas) {
        let at = canvas.lerp(self.previous, self.rocket);
        let mut rocket = canvas.turned(at, angle_of(self.rocket - self.previous));
        let coral = Color::hex(0xff6b5a);
        rocket.triangle(vec2(-3.0, -11.0), vec2(-3.0, 11.0), vec2(16.0, 0.0), coral);
        rocket.ellipse(vec2(14.0, 0.0), vec2(16.0, 6.5), Color::hex(0xfff1d0));
        rocket.circle(vec2(19.0, 0.0), 3.0, Color::hex(0x3a8bd0));
    }
}

/// A figure of eight.
fn flight(seconds: f32) -> Vec2 {
    let turn = seconds * 1.3 - 1.2;
    vec2(
        320.0 + 230.0 * direction(turn).y,
        245.0 - 40.0 * direction(turn * 2.0).y,
    )
}

fn draw_night(canvas: &mut Canvas) {
    let sky = Rect::at(Vec2::ZERO, canvas.size());
    canvas
        .polygon(&sky.corners(), Color::hex(0x120e24))
        .gradient(sky.min, vec2(0.0, sky.max.y), Color::hex(0x4a3468));
    for (x, height) in [(60.0, 60.0), (290.0, 36.0), (560.0, 52.0)] {
        canvas.ellipse(
            vec2(x, sky.max.y),
            vec2(190.0, height),
            Color::hex(0x191229),
        );
    }
}

impl Game for Festival {
    fn update(&mut self, ctx: &mut Context) {
        self.previous = self.rocket;
        self.rocket = flight(ctx.time());
        // The emitter remembers its last place, so a fast rocket leaves no gaps.
        self.particles
            .stream(&mut self.nozzle, &self.exhaust.get(), self.rocket, ctx.dt);

        if ctx.tick.is_multiple_of(TICKS_BETWEEN_FIREWORKS) {
            let count = (ctx.tick / TICKS_BETWEEN_FIREWORKS) as usize;
            self.explode(FIREWORK_PLACES[count % FIREWORK_PLACES.len()]);
        }
        if ctx.input.pressed("click") {
            self.explode(ctx.input.pointer());
        }
        self.particles.update(ctx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_night(canvas);
        canvas.particles(&self.particles);
        self.draw_rocket(canvas);
    }
}

fn main() -> Result<()> {
    App::new("Emitters")
        .resolution(640, 360)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Festival::load)
}
