//! A Tiled map and its objects. Save it in Tiled while this runs, and it reloads.

use shortfuse::prelude::*;

struct Level {
    map: Map,
    camera: Camera,
}

impl Level {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            map: ctx.assets.map("level.tmx")?,
            camera: Camera::new(ctx.screen),
        })
    }
}

impl Game for Level {
    fn update(&mut self, ctx: &mut Context) {
        let target = self.camera.center() + ctx.input.arrows() * 30.0;
        self.camera.follow(target);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a8bd0));
        let mut world = canvas.camera(&self.camera);
        world.map(&self.map);
        for object in &self.map.objects {
            world.ring(object.center(), 4.0, 1.0, Color::WHITE);
            world
                .text(&object.class, object.center() - vec2(0.0, 18.0))
                .align(Align::Center);
        }
    }
}

fn main() -> Result<()> {
    App::new("Map")
        .resolution(320, 180)
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Level::load)
}
