//! A sprite that the arrow keys move.
use shortfuse::prelude::*;

struct Hello(Sprite, Vec2);

impl Game for Hello {
    fn update(&mut self, ctx: &mut Context) {
        self.1 += ctx.input.arrows() * 60.0 * ctx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(self.0, self.1).scale(2.0);
    }
}

fn main() -> Result<()> {
    let app = App::new("Sprite").resolution(160, 90).assets(embed_assets!("$CARGO_MANIFEST_DIR/template/assets"));
    app.run(|ctx| Ok(Hello(ctx.assets.sheet("art.png", 16, 16)?.frame(0), ctx.screen / 2.0)))
}
