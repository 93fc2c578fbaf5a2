//! A post effect in WGSL. From a file, with `assets.shader`, it would reload when saved.

use shortfuse::prelude::*;

const RIPPLE: &str = "
    fn effect(at: vec2f) -> vec4f {
        let depth = max(at.y - param(1), 0.0);
        let mirrored = vec2f(at.x + sin(at.y * 0.5 + param(0) * 4.0) * depth * 0.05, at.y - 2.0 * depth);
        return scene(mirrored) * select(vec4f(1.0), vec4f(0.4, 0.6, 0.9, 1.0), depth > 0.0);
    }";

struct Lake {
    ripple: Shader,
    seconds: f32,
}

impl Game for Lake {
    fn update(&mut self, ctx: &mut Context) {
        self.seconds += ctx.dt;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x54246b));
        canvas.circle(vec2(160.0, 84.0), 40.0, Color::hex(0xffe15a));
        canvas.effect(self.ripple, &[self.seconds, 110.0]);
        canvas.text("What comes after an effect is left alone", vec2(160.0, 164.0)).align(Align::Center);
    }
}

fn main() -> Result<()> {
    App::new("Shader")
        .resolution(320, 180)
        .run(|ctx| Ok(Lake { ripple: ctx.assets.shader_from("ripple", RIPPLE)?, seconds: 0.0 }))
}
