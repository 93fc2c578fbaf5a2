//! One world in three views: a split screen and a round map. The arrows push the fox.

use shortfuse::prelude::*;

const WORLD: Rect = Rect::new(-320.0, -320.0, 640.0, 640.0);
const INK: Color = Color::hex(0x241a33);
const CREAM: Color = Color::hex(0xfff1d0);
const AMBER: Color = Color::hex(0xfca32b);

struct Views {
    meadow: Batch,
    fox: Sprite,
    previous: Vec2,
    at: Vec2,
    day: Camera,
    night: Camera,
}

impl Views {
    fn load(ctx: &mut Context) -> Result<Self> {
        let plants = ctx.assets.sheet("meadow.png", 16, 16)?;
        let start = vec2(30.0, 30.0);
        Ok(Self {
            // Recorded once, and cheap to draw in any number of views.
            meadow: ctx.batch(|canvas| plant_meadow(canvas, plants))?,
            fox: ctx.assets.sprite("fox.png")?,
            previous: start,
            at: start,
            day: Camera::new(ctx.screen),
            night: Camera::new(ctx.screen),
        })
    }

    fn draw_world(&self, world: &mut Canvas) {
        world.batch(&self.meadow);
        let at = world.lerp(self.previous, self.at);
        world.sprite(self.fox, at);
        draw_roundabout(world);
    }

    fn draw_view(&self, view: &mut Canvas, camera: &Camera, ambient: Color, lantern: Color) {
        view.clear(INK);
        let mut world = view.camera(camera);
        self.draw_world(&mut world);
        // A viewport's lights and lighting stay inside it.
        world.light(world.lerp(self.previous, self.at), 80.0, lantern);
        world.layer(1).lighting(ambient);
    }

    fn draw_map(&self, canvas: &mut Canvas, center: Vec2) {
        let at = canvas.lerp(self.previous, self.at);
        canvas.circle(center, 31.0, INK);
        canvas.circle(center, 29.0, CREAM);
        let mut round = canvas.masked(|mask| {
            mask.circle(center, 27.0, Color::WHITE);
        });
        let mut map = round.transformed(center - at * 0.25, 0.25);
        map.batch(&self.meadow);
        map.circle(at, 10.0, Color::hex(0xff4f8b));
    }
}

fn plant_meadow(canvas: &mut Canvas, plants: Sheet) {
    canvas.rect(WORLD, Color::hex(0x3f8f55));
    canvas.ring(Vec2::ZERO, 50.0, 16.0, Color::hex(0xecbb82));
    let mut rng = Rng::new(3);
    for _ in 0..1800 {
        let at = vec2(rng.range(-310.0..310.0), rng.range(-310.0..310.0));
        if at.length() > 60.0 {
            let plant = plants.frame(rng.int(0..4) as u32);
            // On the ground's layer, those with a negative y would sort behind it.
            canvas.sprite(plant, at).layer(1).y_sort();
        }
    }
}

/// Each canvas is made from the one before, so the seats ride on the arms.
fn draw_roundabout(world: &mut Canvas) {
    let seconds = world.time();
    for index in 0..3 {
        let mut arm = world.turned(Vec2::ZERO, seconds + index as f32 * 120_f32.to_radians());
        let tip = vec2(19.0, 0.0);
        arm.line(Vec2::ZERO, tip, 3.0, Color::hex(0x93553b));
        let mut seats = arm.turned(tip, seconds * -3.0);
        seats.line(vec2(-7.0, 0.0), vec2(7.0, 0.0), 2.0, CREAM);
        seats.circle(vec2(-7.0, 0.0), 3.0, Color::hex(0xff6b5a));
        seats.circle(vec2(7.0, 0.0), 3.0, Color::hex(0x62cbe8));
    }
    world.circle(Vec2::ZERO, 4.0, AMBER);
}

fn draw_ticker(canvas: &mut Canvas, rect: Rect) {
    canvas.rect(rect.grown(2.0), INK);
    let x = rect.max.x - (canvas.time() * 30.0 + 70.0) % 380.0;
    canvas
        .clip(rect)
        .text(
            "A clip cuts this line off at both ends",
            vec2(x, rect.min.y),
        )
        .tint(AMBER);
}

impl Game for Views {
    fn update(&mut self, ctx: &mut Context) {
        self.previous = self.at;
        let stroll = self.at.perp().normalize_or_zero() * 20.0;
        self.at = WORLD.clamp(self.at + (stroll + ctx.input.arrows() * 80.0) * ctx.dt);
        self.night.angle += 0.3 * ctx.dt;
        for camera in [&mut self.day, &mut self.night] {
            // The screen grows with the window.
            camera.screen = ctx.screen * vec2(0.5, 1.0);
            camera.follow(self.at);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let half = canvas.size() * vec2(0.5, 1.0);
        let left = Rect::at(Vec2::ZERO, half);
        let right = left.moved(vec2(half.x, 0.0));
        self.draw_view(&mut canvas.viewport(left), &self.day, CREAM, Color::BLACK);
        self.draw_view(
            &mut canvas.viewport(right),
            &self.night,
            Color::hex(0x4c56a8),
            AMBER,
        );
        canvas.line(right.min, left.max, 2.0, INK);
        self.draw_map(canvas, vec2(half.x, half.y - 35.0));
        draw_ticker(
            canvas,
            Rect::centered(vec2(half.x, 12.0), vec2(120.0, 12.0)),
        );
    }
}

fn main() -> Result<()> {
    App::new("Views")
        .resolution(320, 180)
        .subpixel()
        .scaling(Scaling::Expand)
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Views::load)
}
