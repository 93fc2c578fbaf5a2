//! A post effect in WGSL. From a file, with `assets.shader`, it would reload when saved.

use shortfuse::prelude::*;

const WATERLINE: f32 = 110.0;
const RIPPLE: &str = "
    fn effect(at: vec2f) -> vec4f {
        let seconds = param(0);
        let waterline = param(1);
        let depth = max(at.y - waterline, 0.0);
        let sway = sin(at.y * 0.5 + seconds * 4.0) * depth * 0.05;
        let color = scene(vec2f(at.x + sway, at.y - 2.0 * depth));
        if depth > 0.0 {
            return color * vec4f(0.4, 0.6, 0.9, 1.0);
        }
        return color;
    }";

struct Lake {
    ripple: Shader,
    seconds: f32,
}

impl Lake {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            ripple: ctx.assets.shader_from("ripple", RIPPLE)?,
            seconds: 0.0,
        })
    }
}

impl Game for Lake {
    fn update(&mut self, ctx: &mut Context) {
        self.seconds += ctx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x54246b));
        canvas.circle(vec2(160.0, 84.0), 40.0, Color::hex(0xffe15a));
        canvas.effect(self.ripple, &[self.seconds, WATERLINE]);
        let caption = "What comes after an effect is left alone";
        canvas
            .text(caption, vec2(160.0, 164.0))
            .align(Align::Center);
    }
}

fn main() -> Result<()> {
    App::new("Shader").resolution(320, 180).run(Lake::load)
}
