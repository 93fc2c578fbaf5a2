//! Lamps that cast soft shadows. Click to carve a crater, and the light comes through.

use shortfuse::prelude::*;
use std::f32::consts::TAU;

const AMBER: Color = Color::hex(0xfca32b);
const SKY: Color = Color::hex(0x62cbe8);
const PINK: Color = Color::hex(0xff4f8b);
const TILE: Vec2 = vec2(4.0, 4.0);
const SCREEN: Rect = Rect::new(0.0, 0.0, 320.0, 180.0);
const WALLS: [Rect; 5] = [
    Rect::new(200.0, 0.0, 12.0, 180.0),
    Rect::new(40.0, 44.0, 12.0, 12.0),
    Rect::new(40.0, 120.0, 12.0, 12.0),
    Rect::new(108.0, 32.0, 12.0, 12.0),
    Rect::new(256.0, 64.0, 12.0, 12.0),
];
const PRISM: Vec2 = vec2(122.0, 134.0);
const SEARCHLIGHT: Vec2 = vec2(290.0, 14.0);
const EMBER: Vec2 = vec2(240.0, 140.0);

struct Cellar {
    floor: Sprite,
    terrain: Terrain,
}

impl Cellar {
    fn load(ctx: &mut Context) -> Result<Self> {
        let floor = paint_tile(&mut ctx.assets, 16, Color::hex(0x9a94ac))?;
        let brick = paint_tile(&mut ctx.assets, 4, Color::hex(0xc4834f))?;
        let mut map = Map::new(ivec2(80, 45), TILE);
        let mut walls = Grid::default();
        for wall in WALLS {
            walls.fill(Area::covering(wall, TILE), |_| Tile::from(brick));
        }
        map.layers
            .push(Layer::new("walls", LayerContent::Tiles(walls)));
        let mut terrain = Terrain::new(map, &[("walls", Material::Breakable)])?;
        terrain.carve(vec2(206.0, 104.0), 16.0);
        Ok(Self { floor, terrain })
    }

    fn draw_round_lamp(
        &self,
        canvas: &mut Canvas,
        at: Vec2,
        radius: f32,
        color: Color,
        prism: &[Vec2],
    ) {
        canvas
            .lamp(at, radius, color)
            .softness(5.0)
            .blocked_by(&self.terrain)
            .blocked_by(prism);
        draw_bulb(canvas, at, color);
    }
}

fn paint_tile(assets: &mut Assets, size: u16, color: Color) -> Result<Sprite> {
    let mortar = color.lerp(Color::BLACK, 0.2);
    assets.paint(size, size, |pixel| {
        let is_edge = pixel.x == 0 || pixel.y == 0;
        if is_edge { mortar } else { color }
    })
}

fn prism_corners(turn: f32) -> [Vec2; 3] {
    [0.0, TAU / 3.0, -TAU / 3.0].map(|angle| PRISM + direction(turn + angle) * 13.0)
}

/// A bulb is above the lighting's layer, so it shines by itself.
fn draw_bulb(canvas: &mut Canvas, at: Vec2, color: Color) {
    let mut above = canvas.layer(2);
    above.glow(at, 12.0, color);
    above.circle(at, 3.0, Color::hex(0xfffaf0));
}

impl Game for Cellar {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.pressed("click") {
            self.terrain.carve(ctx.input.pointer(), 12.0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let seconds = canvas.time();
        let prism = prism_corners(seconds);
        canvas.repeat(self.floor, SCREEN);
        canvas.map(self.terrain.map());
        canvas.polygon(&prism, Color::hex(0x6fe3b4));

        let lantern = vec2(86.0, 84.0) + direction(seconds * 0.7) * 14.0;
        self.draw_round_lamp(canvas, lantern, 210.0, AMBER, &prism);
        self.draw_round_lamp(canvas, EMBER, 110.0, PINK, &prism);
        let aim = 2.1 + 0.4 * (seconds * 2.0).sin();
        canvas
            .lamp(SEARCHLIGHT, 220.0, SKY)
            .cone(aim, 0.4)
            .softness(2.0)
            .blocked_by(&self.terrain)
            .blocked_by(&prism);
        draw_bulb(canvas, SEARCHLIGHT, SKY);

        canvas.layer(1).lighting(Color::hex(0x3a3560));
    }
}

fn main() -> Result<()> {
    App::new("Shadows")
        .resolution(320, 180)
        .subpixel()
        .run(Cellar::load)
}
