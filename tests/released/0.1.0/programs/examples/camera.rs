//! A camera that follows the arrows, zooms with the wheel and shakes on a click.

use shortfuse::prelude::*;

const WORLD: Rect = Rect::new(0.0, 0.0, 960.0, 640.0);

struct Walk {
    camera: Camera,
    previous: Vec2,
    at: Vec2,
}

impl Game for Walk {
    fn update(&mut self, ctx: &mut Context) {
        self.previous = self.at;
        self.at = (self.at + ctx.input.arrows() * 150.0 * ctx.dt).clamp(WORLD.min, WORLD.max);
        self.camera.zoom = (self.camera.zoom + ctx.input.wheel() * 0.25).clamp(0.25, 4.0);
        if ctx.input.pressed("click") {
            self.camera.shake(6.0);
        }
        self.camera.follow(self.at);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut world = canvas.camera(&self.camera);
        for cell in Area::covering(WORLD, vec2(32.0, 32.0)).cells() {
            world.rect(Rect::at(cell.as_vec2() * 32.0, vec2(31.0, 31.0)), Color::hex(0x23694a));
        }
        // Between the last two ticks, so that it is smooth at any refresh rate.
        let at = world.lerp(self.previous, self.at);
        world.circle(at, 8.0, Color::hex(0xffe15a));
        canvas.text("The HUD stays on the screen", vec2(4.0, 2.0)).outline(Color::BLACK);
    }
}

fn main() -> Result<()> {
    App::new("Camera").resolution(320, 180).run(|ctx| {
        let mut camera = Camera::new(ctx.screen);
        camera.bounds = Some(WORLD);
        Ok(Walk { camera, previous: WORLD.center(), at: WORLD.center() })
    })
}
