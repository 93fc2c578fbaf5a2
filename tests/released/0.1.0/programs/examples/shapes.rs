//! Shapes and text. All of this is one draw call.

use shortfuse::prelude::*;

struct Shapes {
    seconds: f32,
}

impl Game for Shapes {
    fn update(&mut self, ctx: &mut Context) {
        self.seconds += ctx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (amber, sky) = (Color::hex(0xfca32b), Color::hex(0x62cbe8));
        canvas.clear(Color::hex(0x241a33));
        canvas.rect(Rect::centered(vec2(50.0, 70.0), vec2(36.0, 36.0)), amber).rotate(self.seconds);
        canvas.border(Rect::new(90.0, 52.0, 36.0, 36.0), 2.0, sky);
        canvas.circle(vec2(160.0, 70.0), 20.0, amber);
        canvas.ring(vec2(214.0, 70.0), 20.0, 3.0, sky);
        canvas.line(vec2(270.0, 70.0), vec2(270.0, 70.0) + direction(self.seconds) * 22.0, 3.0, amber);
        canvas.text("Shapes and text", vec2(160.0, 10.0)).align(Align::Center).scale(2.0).outline(Color::BLACK);
        let story =
            format_args!("Text wraps, aligns and formats with no allocation: it has been {:.1} seconds.", self.seconds);
        canvas.text(story, vec2(160.0, 120.0)).align(Align::Center).wrap(200.0).tint(sky);
    }
}

fn main() -> Result<()> {
    App::new("Shapes").resolution(320, 180).run(|_| Ok(Shapes { seconds: 0.0 }))
}
