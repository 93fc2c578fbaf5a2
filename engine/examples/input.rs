//! Named actions, the mouse, and prompts that follow the device.

use shortfuse::prelude::*;

#[derive(Default)]
struct Controls {
    at: Vec2,
    charge: f32,
}

impl Controls {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            at: ctx.screen / 2.0,
            ..Self::default()
        })
    }
}

impl Game for Controls {
    fn update(&mut self, ctx: &mut Context) {
        let input = &ctx.input;
        self.at += input.arrows() * 100.0 * ctx.dt;
        if input.held("charge") {
            self.charge += ctx.dt;
        } else {
            self.charge = 0.0;
        }
        if input.pressed("click") {
            self.at = input.pointer();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let input = canvas.input();
        canvas.line(self.at, input.pointer(), 1.0, Color::hex(0x564a6e));
        canvas.circle(self.at, 8.0 + self.charge * 20.0, Color::hex(0x9ad552));
        let help = format_args!(
            "Arrows move, a click jumps, and {} charges",
            input.prompt("charge")
        );
        canvas.text(help, vec2(160.0, 160.0)).align(Align::Center);
    }
}

fn main() -> Result<()> {
    App::new("Input")
        .resolution(320, 180)
        .action("charge", &[Button::Space, Button::PadSouth])
        .run(Controls::load)
}
