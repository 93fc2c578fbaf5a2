//! A sprite that the arrow keys move.

use shortfuse::prelude::*;

struct Hello {
    sprite: Sprite,
    at: Vec2,
}

impl Hello {
    fn load(ctx: &mut Context) -> Result<Self> {
        let art = ctx.assets.sheet("art.png", 16, 16)?;
        Ok(Self {
            sprite: art.frame(0),
            at: ctx.screen / 2.0,
        })
    }
}

impl Game for Hello {
    fn update(&mut self, ctx: &mut Context) {
        self.at += ctx.input.arrows() * 60.0 * ctx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(self.sprite, self.at).scale(2.0);
    }
}

fn main() -> Result<()> {
    App::new("Sprite")
        .resolution(160, 90)
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Hello::load)
}
