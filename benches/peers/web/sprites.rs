//! The `sprites` scene for a browser. `run` makes it the `main.rs` of a new game.
use shortfuse::prelude::*;

const SIZE: Vec2 = vec2(1280.0, 720.0);

struct Mover {
    at: Vec2,
    velocity: Vec2,
    tint: Color,
}

struct Sprites {
    image: Sprite,
    movers: Vec<Mover>,
    steps: u64,
}

impl Game for Sprites {
    fn update(&mut self, ctx: &mut Context) {
        ctx.name_screen("play");
        if ctx.tick >= self.steps {
            return;
        }
        for Mover { at, velocity, .. } in &mut self.movers {
            *at += *velocity;
            if at.x < 0.0 || at.x > SIZE.x - 8.0 {
                velocity.x = -velocity.x;
            }
            if at.y < 0.0 || at.y > SIZE.y - 8.0 {
                velocity.y = -velocity.y;
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        // PixiJS places a sprite by its corner.
        let mut canvas = canvas.transformed(Vec2::splat(4.0), 1.0);
        for mover in &self.movers {
            canvas.sprite(self.image, mover.at).tint(mover.tint);
        }
    }
}

fn load(ctx: &mut Context) -> Result<Sprites> {
    let number = |name| ctx.flag(name)?.parse::<u64>().ok();
    let mut state = 12345_u64;
    let mut random = |low: f32, high: f32| {
        state = state * 16807 % 2147483647;
        low + (high - low) * (state / 128) as f32 / 16777216.0
    };
    let mover = |_| Mover {
        at: vec2(random(0.0, SIZE.x - 8.0), random(0.0, SIZE.y - 8.0)),
        velocity: vec2(random(-3.0, 3.0), random(-3.0, 3.0)),
        tint: [random(0.3, 1.0), random(0.3, 1.0), random(0.3, 1.0), 0.8].into(),
    };
    Ok(Sprites {
        movers: (0..number("count").unwrap_or(0)).map(mover).collect(),
        steps: number("steps").unwrap_or(u64::MAX),
        image: ctx.assets.sprite("sprite0.png")?,
    })
}

fn main() -> Result<()> {
    App::new("Sprites")
        .assets(embed_assets!())
        .uncapped()
        .flag("count", "N", "Sprites")
        .flag("steps", "N", "Stop after so many")
        .run(load)
}
