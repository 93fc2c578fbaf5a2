//! Pictures that change: a fire made of bytes, and a target to paint on.
//! The left button paints, the right one erases, and Space takes a photo of the paint.

use shortfuse::prelude::*;
use std::cell::Cell;

const FIRE_WIDTH: usize = 160;
const FIRE_HEIGHT: usize = 40;
const HOTTEST: usize = 35;
const FLAME_COLORS: [u32; 6] = [
    0x00000000, 0x7a1c3aff, 0xf2612fff, 0xfca32bff, 0xffe15aff, 0xfff1d0ff,
];

struct Studio {
    heat: Vec<usize>,
    rng: Rng,
    fire: Sprite,
    paper: Target,
    /// `None` while it is lifted.
    brush: Option<Vec2>,
    is_erasing: bool,
    /// Where the last frame left the brush. `draw` sets it, so it is a `Cell`.
    painted_to: Cell<Option<Vec2>>,
    developing: Option<Readback>,
    photo: Option<Sprite>,
}

impl Studio {
    fn load(ctx: &mut Context) -> Result<Self> {
        let blank = vec![0; FIRE_WIDTH * FIRE_HEIGHT * 4];
        Ok(Self {
            heat: vec![0; FIRE_WIDTH * FIRE_HEIGHT],
            rng: Rng::new(1),
            fire: ctx
                .assets
                .texture(FIRE_WIDTH as u16, FIRE_HEIGHT as u16, &blank)?,
            paper: ctx.assets.screen_target()?,
            brush: None,
            is_erasing: false,
            painted_to: Cell::new(None),
            developing: None,
            photo: None,
        })
    }

    /// Each cell takes the heat of one below it, a little cooled.
    fn burn(&mut self, assets: &mut Assets) -> Result<()> {
        let mut rgba = Vec::new();
        for cell in 0..self.heat.len() {
            let below = cell + FIRE_WIDTH - 1 + self.rng.int(0..3) as usize;
            let cooling = self.rng.int(0..4) as usize;
            let heat = self.heat.get(below).unwrap_or(&HOTTEST);
            self.heat[cell] = heat.saturating_sub(cooling);
            rgba.extend(FLAME_COLORS[self.heat[cell] / 6].to_be_bytes());
        }
        assets.update(self.fire, &rgba)
    }

    fn photograph(&mut self, ctx: &mut Context) -> Result<()> {
        // The first photo takes itself.
        if ctx.input.key_pressed(Button::Space) || ctx.tick == 75 {
            self.developing = Some(ctx.assets.read(self.paper.sprite())?);
        }
        // The GPU answers a few ticks later.
        let Some(image) = self.developing.as_ref().and_then(Readback::take) else {
            return Ok(());
        };
        if let Some(old) = self.photo {
            ctx.assets.free(old);
        }
        let width = image.width() as u16;
        let height = image.height() as u16;
        self.photo = Some(ctx.assets.texture(width, height, &image)?);
        Ok(())
    }

    fn paint(&self, canvas: &mut Canvas) {
        let color = Color::hsv(canvas.time() * 200.0, 0.6, 1.0);
        let mut paper = canvas.paint_on(self.paper);
        let previous = self.painted_to.replace(self.brush);
        let Some(to) = self.brush else {
            return;
        };
        let from = previous.unwrap_or(to);
        if self.is_erasing {
            stroke(&mut paper.blend(Blend::Erase), from, to, 16.0, color);
        } else {
            stroke(&mut paper, from, to, 4.0, color);
        }
    }
}

fn stroke(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32, color: Color) {
    canvas.line(from, to, width, color);
    canvas.circle(to, width / 2.0, color);
}

/// The first stroke paints itself.
fn doodle(seconds: f32) -> Vec2 {
    vec2(30.0 + seconds * 110.0, 72.0) + direction(seconds * 15.0) * vec2(22.0, 34.0)
}

impl Game for Studio {
    fn update(&mut self, ctx: &mut Context) {
        self.is_erasing = ctx.input.key_held(Button::MouseRight);
        self.brush = if ctx.time() < 1.6 {
            Some(doodle(ctx.time()))
        } else if self.is_erasing || ctx.input.held("click") {
            Some(ctx.input.pointer())
        } else {
            None
        };
        if let Err(error) = self.burn(&mut ctx.assets) {
            ctx.notify(error.to_string());
        }
        if let Err(error) = self.photograph(ctx) {
            ctx.notify(error.to_string());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.paint(canvas);
        canvas.clear(Color::hex(0x241a33));
        canvas.sprite(self.fire, vec2(160.0, 140.0)).scale(2.0);
        canvas.sprite(self.paper.sprite(), vec2(160.0, 90.0));
        if let Some(photo) = self.photo {
            let mut print = canvas.turned(vec2(268.0, 66.0), 0.12);
            print.rect(Rect::new(-40.0, -24.0, 80.0, 58.0), Color::hex(0xfff1d0));
            print.rect(Rect::new(-36.0, -20.0, 72.0, 40.0), Color::hex(0x1b2a5c));
            print.sprite(photo, Vec2::ZERO).scale(72.0 / photo.size().x);
        }
        canvas
            .text(
                "Left: paint   Right: erase   Space: photo",
                vec2(160.0, 4.0),
            )
            .align(Align::Center)
            .tint(Color::hex(0x8a86b8));
    }
}

fn main() -> Result<()> {
    App::new("Textures")
        .resolution(320, 180)
        .subpixel()
        .run(Studio::load)
}
