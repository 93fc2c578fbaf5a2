//! Blend modes, a sprite's shader and the ready-made effects. Space turns the CRT on and off.

use shortfuse::prelude::*;
use std::f32::consts::TAU;

const CREAM: Color = Color::hex(0xfff1d0);
const SKY: Color = Color::hex(0x62cbe8);
const PINK: Color = Color::hex(0xff4f8b);
const YELLOW: Color = Color::hex(0xffe15a);
const PANEL: Rect = Rect::new(-36.0, -32.0, 72.0, 64.0);

struct Effects {
    fox: Sprite,
    palettes: Sprite,
    noise: Sprite,
    dissolve: Shader,
    has_crt: bool,
}

impl Effects {
    fn load(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            fox: ctx.assets.sprite("fox.png")?,
            palettes: ctx.assets.sprite("palettes.png")?,
            noise: ctx.assets.sprite("noise.png")?,
            dissolve: ctx.assets.shader("dissolve.wgsl")?,
            has_crt: false,
        })
    }

    fn draw_fox(&self, canvas: &mut Canvas) {
        canvas.sprite(self.fox, Vec2::ZERO).scale(3.0);
    }

    fn erase(&self, canvas: &mut Canvas) {
        self.draw_fox(canvas);
        // The holes are in the viewport alone, so the fox behind it shows through.
        let mut cover = canvas.viewport(PANEL);
        cover.clear(Color::hex(0x3a8bd0));
        let mut middle = cover.transformed(PANEL.size() / 2.0, 1.0);
        three_discs(&mut middle.blend(Blend::Erase));
    }

    fn dissolve(&self, canvas: &mut Canvas) {
        let amount = 0.45 - 0.55 * (canvas.time() * 0.85).cos();
        let burning = self
            .dissolve
            .with("amount", amount)
            .with("edge", PINK)
            .with("noise", self.noise);
        self.draw_fox(&mut canvas.shader(burning));
    }

    fn outline(&self, canvas: &mut Canvas) {
        let color = Color::hsv(canvas.time() * 100.0, 0.6, 1.0);
        canvas
            .sprite(self.fox, Vec2::ZERO)
            .scale(3.0)
            .outline(1.0, color);
    }

    fn palette(&self, canvas: &mut Canvas) {
        let corners = Rect::centered(Vec2::ZERO, vec2(34.0, 31.0)).corners();
        let shift = canvas.time() as usize;
        for (index, corner) in corners.into_iter().enumerate() {
            let row = ((index + shift) % 4) as u32;
            canvas
                .sprite(self.fox, corner)
                .scale(2.0)
                .palette(self.palettes, row);
        }
    }

    fn blur(&self, canvas: &mut Canvas) {
        self.draw_fox(canvas);
        let x = -17.0 + 17.0 * canvas.time().sin();
        let glass = Rect::new(x, -30.0, 34.0, 60.0);
        canvas.clip(glass).blur(4.0);
        canvas.rect(glass, Color::WHITE.faded(0.12));
    }
}

/// Draws a panel, and gives a canvas whose origin is in its middle.
fn panel<'c>(canvas: &'c mut Canvas, index: u8, title: &str) -> Canvas<'c> {
    let cell = vec2(f32::from(index % 4), f32::from(index / 4));
    let center = vec2(43.0, 38.0) + cell * vec2(78.0, 82.0);
    canvas.rect(PANEL.moved(center), Color::hex(0x564a6e));
    canvas
        .text(title, center + vec2(0.0, 34.0))
        .align(Align::Center)
        .tint(CREAM);
    canvas.transformed(center, 1.0)
}

fn three_discs(canvas: &mut Canvas) {
    for (index, color) in [SKY, PINK, YELLOW].into_iter().enumerate() {
        let angle = canvas.time() + index as f32 * TAU / 3.0;
        canvas.circle(direction(angle) * 11.0, 17.0, color);
    }
}

fn multiply(canvas: &mut Canvas) {
    canvas.rect(PANEL, CREAM);
    three_discs(&mut canvas.blend(Blend::Multiply));
}

fn bloom(canvas: &mut Canvas) {
    let turn = canvas.time();
    canvas.rect(PANEL, Color::hex(0x120e24));
    canvas.ring(Vec2::ZERO, 20.0, 2.0, SKY);
    canvas.circle(Vec2::ZERO, 7.0, YELLOW);
    canvas.circle(direction(turn) * 19.0, 4.0, PINK);
    canvas.clip(PANEL).bloom(Bloom {
        strength: 3.0,
        threshold: 0.6,
        radius: 24.0,
    });
}

impl Game for Effects {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.key_pressed(Button::Space) {
            self.has_crt = !self.has_crt;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x241a33));
        multiply(&mut panel(canvas, 0, "multiply"));
        three_discs(&mut panel(canvas, 1, "screen").blend(Blend::Screen));
        self.erase(&mut panel(canvas, 2, "erase"));
        self.dissolve(&mut panel(canvas, 3, "dissolve"));
        self.outline(&mut panel(canvas, 4, "outline"));
        self.palette(&mut panel(canvas, 5, "palette"));
        self.blur(&mut panel(canvas, 6, "blur"));
        bloom(&mut panel(canvas, 7, "bloom"));
        canvas
            .text("Space: CRT", vec2(160.0, 167.0))
            .align(Align::Center)
            .tint(Color::hex(0x8a86b8));
        if self.has_crt {
            canvas.crt(1.0);
        }
    }
}

fn main() -> Result<()> {
    App::new("Effects")
        .resolution(320, 180)
        .subpixel()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Effects::load)
}
