//! All that can be drawn, in one still scene. `tests/web.py` compares a browser's picture of it
//! with the desktop's.

use shortfuse::prelude::*;

const CELL: Vec2 = vec2(120.0, 90.0);
const COLUMNS: usize = 4;
const MIDDLE: Vec2 = vec2(60.0, 45.0);
const AMBER: Color = Color::hex(0xfca32b);
const SKY: Color = Color::hex(0x62cbe8);
const ROSE: Color = Color::hex(0xe8537a);
const NIGHT: Color = Color::hex(0x241a33);
const ARROW: [Vec2; 4] = [
    vec2(16.0, 0.0),
    vec2(-12.0, 12.0),
    vec2(-5.0, 0.0),
    vec2(-12.0, -12.0),
];

/// Its struct is not a multiple of 16 bytes, which WebGL refuses unless it is padded.
const STRIPES: &str = "
    struct Params { times: f32 }
    var<uniform> params: Params;
    var pattern: texture_2d<f32>;

    fn paint(pixel: Pixel) -> vec4f {
        return sample(pattern, pixel.uv * params.times) * pixel.color.a;
    }";
const RINGS: &str = "
    fn effect(at: vec2f) -> vec4f {
        return vec4f(0.5 + 0.5 * cos(distance(at, screen_size() / 2.0) * vec3f(0.5, 0.6, 0.7)), 1.0);
    }";

struct Gallery {
    checks: Sprite,
    badge: Sprite,
    wide: Sprite,
    rings: Sprite,
    palettes: Sprite,
    stripes: Shader,
    sans: Font,
    family: Font,
    pixels: Font,
    gold: Font,
    card: Sprite,
    terrain: Terrain,
    batch: Batch,
    particles: Particles,
    target: Target,
    ink: Target,
    readback: Readback,
    /// Gets the target's pixels once they have been read back.
    copy: Sprite,
}

fn badge_at(at: IVec2) -> Color {
    match (at.as_vec2() - 7.5).abs().element_sum() {
        ..4.0 => AMBER,
        4.0..8.0 => ROSE,
        _ => Color::CLEAR,
    }
}

fn cave(tile: Sprite) -> Result<Terrain> {
    let mut map = Map::new(ivec2(12, 9), Vec2::splat(10.0));
    let mut walls = Grid::default();
    walls.fill(Area::at(ivec2(7, 0), ivec2(1, 9)), |_| tile.into());
    map.layers
        .push(Layer::new("walls", LayerContent::Tiles(walls)));
    let mut terrain = Terrain::new(map, &[("walls", Material::Breakable)])?;
    terrain.carve(vec2(75.0, 45.0), 4.0);
    Ok(terrain)
}

fn fireworks(exhaust: &Burst) -> Particles {
    let sparks = Burst {
        count: 14,
        speed: 50.0..70.0,
        life: 1.0..1.0,
        gravity: vec2(0.0, 40.0),
        size_ramp: Some(Ramp::new([1.0, 5.0, 1.0])),
        color_ramp: Some(Ramp::new([Color::WHITE, AMBER, ROSE])),
        spin: -4.0..4.0,
        trail: 0.4,
        ..Burst::DEFAULT
    };
    let mut particles = Particles::default();
    let mut emitter = Emitter::default();
    particles.emit(&sparks, MIDDLE);
    for tick in 0..30 {
        particles.stream(&mut emitter, exhaust, vec2(tick as f32 * 4.0, 80.0), DT);
        particles.update(DT);
    }
    // So that every frame shows the same moment.
    particles.update(0.0);
    particles
}

impl Gallery {
    fn load(ctx: &mut Context) -> Result<Self> {
        let assets = &mut ctx.assets;
        let check = |at: IVec2| {
            if (at.x / 4 + at.y / 4) % 2 == 0 {
                SKY
            } else {
                NIGHT
            }
        };
        let checks = assets.paint(16, 16, check)?;
        let badge = assets.paint(16, 16, badge_at)?;
        let sans = assets.font_from("sans", dejavu::sans::regular(), 12.0)?;
        let rings = assets.shader_from("rings", RINGS)?;
        let target = assets.target(32, 32)?;
        let colors = [[AMBER, ROSE], [SKY, Color::WHITE]];
        Ok(Self {
            wide: assets.paint(2200, 200, |at| check(at / 8))?,
            rings: assets.generated(rings, 64, 64)?,
            palettes: assets.paint(2, 2, |at| colors[at.y as usize][at.x as usize])?,
            stripes: assets.shader_from("stripes", STRIPES)?,
            family: assets.font_family(&[Font::default(), sans]),
            pixels: assets.sheet_font(badge.into(), "*")?,
            gold: assets.bitmap_font("gold.fnt")?,
            card: assets.packed("cards.json")?.sprite("moon")?,
            terrain: cave(checks)?,
            particles: fireworks(&assets.burst("exhaust.toml")?.get()),
            ink: assets.screen_target()?,
            readback: assets.read(target.sprite())?,
            copy: assets.texture(32, 32, &[0; 32 * 32 * 4])?,
            batch: ctx.batch(|canvas| {
                for cell in Area::at(ivec2(-3, -3), ivec2(6, 6)).cells() {
                    canvas.sprite(badge, cell.as_vec2() * 14.0);
                }
                canvas.polygon(&ARROW, SKY);
                canvas
                    .text("batch", vec2(-16.0, 14.0))
                    .font(sans)
                    .outline(NIGHT);
            })?,
            checks,
            badge,
            sans,
            target,
        })
    }

    fn figures(&self, canvas: &mut Canvas) {
        canvas.turned(vec2(22.0, 22.0), 0.4).polygon(&ARROW, AMBER);
        canvas
            .sector(vec2(60.0, 22.0), 16.0, 0.5..5.0, ROSE)
            .radial_gradient(vec2(60.0, 22.0), 16.0, SKY);
        canvas
            .arc(vec2(98.0, 22.0), 13.0, 1.0..6.0, 5.0, SKY)
            .cap(Cap::Round);
        let bar = Rect::new(6.0, 46.0, 50.0, 36.0);
        canvas
            .rounded_rect(bar, 9.0, SKY)
            .gradient(bar.min, bar.max, ROSE);
        let knot = Curve::through(&[
            vec2(64.0, 80.0),
            vec2(105.0, 52.0),
            vec2(80.0, 50.0),
            vec2(112.0, 82.0),
        ]);
        canvas.curve(&knot, 7.0, AMBER).opacity(0.5);
    }

    fn meshes(&self, canvas: &mut Canvas) {
        canvas
            .repeat(self.checks, Rect::new(4.0, 4.0, 54.0, 38.0))
            .scroll(vec2(3.0, 5.0));
        canvas.nine_slice(self.badge, Rect::new(62.0, 4.0, 54.0, 38.0), 7.0);
        let corners = [
            Vertex::textured(vec2(10.0, 50.0), Vec2::ZERO),
            Vertex::textured(vec2(110.0, 56.0), Vec2::X),
            Vertex {
                color: ROSE,
                ..Vertex::textured(vec2(50.0, 86.0), Vec2::Y)
            },
        ];
        canvas.mesh(&corners, &[0, 1, 2]).texture(self.rings);
    }

    fn sizes(&self, canvas: &mut Canvas) {
        canvas
            .sprite(self.rings, vec2(30.0, 30.0))
            .scale(0.6)
            .rotate(0.3);
        canvas.sprite(self.card, vec2(68.0, 30.0)).scale(0.1);
        canvas
            .filter(Filter::Nearest)
            .sprite(self.badge, vec2(98.0, 30.0))
            .scale(2.0);
        canvas.sprite(self.wide, vec2(60.0, 72.0)).scale(0.05);
    }

    fn views(&self, canvas: &mut Canvas) {
        let mut camera = Camera::new(CELL);
        camera.angle = 0.4;
        camera.jump_to(vec2(60.0, 45.0));
        canvas
            .clip(Rect::new(4.0, 4.0, 112.0, 40.0))
            .camera(&camera)
            .map(self.terrain.map());
        let mut porthole = canvas.masked(|mask| {
            mask.circle(vec2(30.0, 62.0), 22.0, Color::WHITE);
        });
        porthole.sprite(self.rings, vec2(30.0, 62.0));
        let skew = Affine2::from_cols(vec2(2.0, 0.0), vec2(1.0, 1.5), vec2(88.0, 68.0));
        canvas.transform(skew).sprite(self.checks, Vec2::ZERO);
    }

    fn blends(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 20.0, 120.0, 25.0), Color::GRAY);
        let blends = [
            Blend::Add,
            Blend::Subtract,
            Blend::Multiply,
            Blend::Screen,
            Blend::Erase,
        ];
        for (index, blend) in blends.into_iter().enumerate() {
            canvas
                .circle(vec2(14.0 + index as f32 * 23.0, 45.0), 11.0, AMBER)
                .blend(blend);
        }
    }

    fn shaders(&self, canvas: &mut Canvas) {
        let striped = self.stripes.with("times", 2.0).with("pattern", self.checks);
        canvas
            .sprite(self.badge, vec2(22.0, 45.0))
            .scale(2.0)
            .shader(striped);
        canvas
            .sprite(self.badge, vec2(60.0, 45.0))
            .scale(2.0)
            .outline(2.0, Color::WHITE);
        canvas
            .sprite(self.badge, vec2(98.0, 45.0))
            .scale(2.0)
            .palette(self.palettes, 1);
    }

    fn effects(&self, canvas: &mut Canvas) {
        canvas
            .turned(vec2(30.0, 45.0), -0.5)
            .polygon(&ARROW, SKY)
            .outline(2.0);
        canvas.bloom(Bloom::DEFAULT);
        canvas.sprite(self.checks, vec2(90.0, 45.0)).scale(3.0);
        canvas.clip(Rect::new(60.0, 45.0, 60.0, 45.0)).blur(6.0);
    }

    fn tube(&self, canvas: &mut Canvas) {
        canvas.sprite(self.rings, MIDDLE).scale(2.0);
        canvas.crt(1.0);
    }

    fn text(&self, canvas: &mut Canvas) {
        canvas
            .text("AVA office سلام שלום", vec2(3.0, 2.0))
            .font(self.sans)
            .wrap(114.0);
        canvas
            .text("Ж ", vec2(3.0, 36.0))
            .font(self.family)
            .span("gold", AMBER)
            .icon(self.badge)
            .more(" hidden")
            .reveal(10);
        canvas.text("**", vec2(80.0, 34.0)).font(self.pixels);
        canvas
            .text("27", vec2(90.0, 66.0))
            .font(self.gold)
            .scale(0.2);
        canvas
            .text("Turned", vec2(60.0, 70.0))
            .font(self.sans)
            .pivot(0.5, 0.5)
            .rotate(-0.3)
            .outline(ROSE);
    }

    fn shadows(&self, canvas: &mut Canvas) {
        canvas.clear(Color::WHITE);
        canvas.map(self.terrain.map());
        let pillar = ARROW.map(|corner| corner * 0.5 + vec2(30.0, 24.0));
        canvas
            .lamp(vec2(36.0, 48.0), 110.0, AMBER)
            .blocked_by(&self.terrain)
            .blocked_by(&pillar);
        canvas.lamp(vec2(115.0, 88.0), 80.0, SKY).cone(-1.8, 0.3);
        canvas.lighting(NIGHT);
    }

    fn batch_and_particles(&self, canvas: &mut Canvas) {
        canvas.turned(MIDDLE, 0.2).batch(&self.batch).opacity(0.5);
        canvas.particles(&self.particles);
    }

    fn targets(&self, canvas: &mut Canvas) {
        let mut target = canvas.target(self.target);
        target.clear(SKY);
        target.sprite(self.badge, vec2(12.0, 12.0));
        canvas
            .paint_on(self.ink)
            .rect(Rect::new(10.0, 60.0, 100.0, 8.0), ROSE);
        canvas.sprite(self.ink.sprite(), Vec2::ZERO).pivot(0.0, 0.0);
        canvas.sprite(self.target.sprite(), vec2(24.0, 28.0));
        canvas
            .sprite(self.target.sprite(), vec2(56.0, 28.0))
            .scale(0.2);
        canvas.sprite(self.copy, vec2(92.0, 28.0));
    }
}

impl Game for Gallery {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(picture) = self.readback.take() {
            match ctx.assets.update(self.copy, &picture) {
                Ok(()) => ctx.name_screen("whole"),
                Err(error) => ctx.notify(error),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let parts = [
            Self::figures,
            Self::meshes,
            Self::sizes,
            Self::views,
            Self::blends,
            Self::shaders,
            Self::effects,
            Self::tube,
            Self::text,
            Self::shadows,
            Self::batch_and_particles,
            Self::targets,
        ];
        for (index, part) in parts.into_iter().enumerate() {
            let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let mut viewport = canvas.viewport(Rect::at(place * CELL, CELL));
            viewport.clear(NIGHT);
            part(self, &mut viewport);
        }
    }
}

fn main() -> Result<()> {
    App::new("Gallery")
        .resolution(480, 270)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/engine/examples/assets"))
        .run(Gallery::load)
}
