//! Figures in smooth art: polygons, lines, curves, gradients and a mesh.

use shortfuse::prelude::*;
use std::f32::consts::TAU;

const PANEL: Color = Color::hex(0x2f2550);
const CREAM: Color = Color::hex(0xfff1d0);
const YELLOW: Color = Color::hex(0xffe15a);
const CORAL: Color = Color::hex(0xff6b5a);
const MINT: Color = Color::hex(0x6fe3b4);
const SKY: Color = Color::hex(0x62cbe8);

struct Figures {
    flag: Sprite,
}

impl Figures {
    fn load(ctx: &mut Context) -> Result<Self> {
        let flag = ctx.assets.sprite("flag.png")?;
        Ok(Self { flag })
    }
}

impl Game for Figures {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas) {
        let seconds = canvas.time();
        canvas.clear(Color::hex(0x241a33));
        polygons(&mut panel(canvas, 0, 0, "polygon, triangle"), seconds);
        joins_and_caps(
            &mut panel(canvas, 1, 0, "polyline: joins and caps"),
            seconds,
        );
        curves(&mut panel(canvas, 2, 0, "curve, fill"), seconds);
        dial(&mut panel(canvas, 0, 1, "ellipse, sector, arc"), seconds);
        knot(&mut panel(canvas, 1, 1, "a translucent line"), seconds);
        flag(&mut panel(canvas, 2, 1, "mesh"), self.flag, seconds);
    }
}

/// Draws a panel, and gives a canvas whose origin is in its middle.
fn panel<'c>(canvas: &'c mut Canvas, column: u8, row: u8, title: &str) -> Canvas<'c> {
    let center = vec2(112.0, 93.0) + vec2(208.0 * f32::from(column), 174.0 * f32::from(row));
    canvas.rounded_rect(Rect::centered(center, vec2(196.0, 162.0)), 12.0, PANEL);
    canvas
        .text(title, center + vec2(0.0, 62.0))
        .align(Align::Center)
        .tint(CREAM);
    canvas.transformed(center - vec2(0.0, 10.0), 1.0)
}

fn polygons(canvas: &mut Canvas, seconds: f32) {
    let mut star = Vec::new();
    for point in 0..5 {
        let angle = point as f32 * TAU / 5.0 + seconds * 0.5;
        star.push(direction(angle) * 52.0);
        star.push(direction(angle + TAU / 10.0) * 24.0);
    }
    canvas
        .triangle(vec2(-80.0, 52.0), vec2(0.0, -58.0), vec2(80.0, 52.0), SKY)
        .gradient(vec2(0.0, -58.0), vec2(0.0, 70.0), PANEL);
    canvas
        .polygon(&star, YELLOW)
        .radial_gradient(Vec2::ZERO, 52.0, CORAL);
    canvas.polygon(&star, CREAM).outline(3.0).join(Join::Round);
}

fn joins_and_caps(canvas: &mut Canvas, seconds: f32) {
    let height = 11.0 + 3.0 * (seconds * 2.0).sin();
    for (y, join, cap, color) in [
        (-36.0, Join::Miter, Cap::Butt, CORAL),
        (0.0, Join::Bevel, Cap::Square, YELLOW),
        (36.0, Join::Round, Cap::Round, MINT),
    ] {
        let top = y - height;
        let bottom = y + height;
        let zigzag = [
            vec2(-64.0, bottom),
            vec2(-32.0, top),
            vec2(0.0, bottom),
            vec2(32.0, top),
            vec2(64.0, bottom),
        ];
        canvas.polyline(&zigzag, 14.0, color).join(join).cap(cap);
        canvas.polyline(&zigzag, 1.0, PANEL);
    }
}

fn curves(canvas: &mut Canvas, seconds: f32) {
    let sway = (seconds * 2.0).sin() * 10.0;
    let string = Curve::through(&[
        vec2(0.0, 26.0),
        vec2(-20.0, 50.0),
        vec2(-50.0, 30.0 + sway),
        vec2(-80.0, 48.0),
    ]);
    canvas.curve(&string, 2.5, CREAM).cap(Cap::Round);
    let heart = Curve::new(vec2(0.0, 30.0))
        .cubic_to(vec2(-95.0, -30.0), vec2(-25.0, -82.0), vec2(0.0, -40.0))
        .cubic_to(vec2(25.0, -82.0), vec2(95.0, -30.0), vec2(0.0, 30.0))
        .close()
        // A second outline inside the first is a hole.
        .move_to(vec2(-22.0, -16.0))
        .line_to(vec2(22.0, -16.0))
        .quadratic_to(vec2(0.0, 24.0), vec2(-22.0, -16.0))
        .close();
    canvas
        .fill(&heart, CORAL)
        .gradient(vec2(0.0, -50.0), vec2(0.0, 30.0), Color::hex(0xff4f8b));
    canvas.curve(&heart, 2.5, CREAM).join(Join::Round);
}

fn dial(canvas: &mut Canvas, seconds: f32) {
    let top = -TAU / 4.0;
    let swept = top..top + (seconds * 0.45).fract() * TAU;
    canvas
        .ellipse(Vec2::ZERO, vec2(84.0, 28.0), SKY.faded(0.3))
        .rotate(-0.3);
    canvas.sector(Vec2::ZERO, 38.0, swept.clone(), YELLOW);
    canvas
        .arc(Vec2::ZERO, 50.0, swept, 9.0, MINT)
        .cap(Cap::Round);
}

/// Where the line crosses itself, it is no stronger.
fn knot(canvas: &mut Canvas, seconds: f32) {
    let mut points = Vec::new();
    for step in 0..=220 {
        let angle = step as f32 * TAU / 240.0 + seconds;
        points.push(vec2(70.0 * (angle * 2.0).sin(), 44.0 * (angle * 3.0).sin()));
    }
    canvas.circle(Vec2::ZERO, 34.0, CORAL);
    canvas
        .polyline(&points, 11.0, SKY.faded(0.55))
        .cap(Cap::Round);
}

/// A strip of triangles, with a vertex at the top and the bottom of each column.
fn flag(canvas: &mut Canvas, picture: Sprite, seconds: f32) {
    const COLUMNS: u32 = 32;
    let mut vertices = Vec::new();
    for column in 0..=COLUMNS {
        let along = column as f32 / COLUMNS as f32;
        let wave = along * 9.0 - seconds * 5.0;
        let top = vec2(-68.0 + along * 140.0, -50.0 + wave.sin() * along * 9.0);
        let color = Color::WHITE.lerp(Color::hex(0x8a86b8), 0.25 + 0.25 * wave.cos());
        for down in [0.0, 1.0] {
            let at = top + vec2(0.0, down * 92.0);
            vertices.push(Vertex {
                at,
                uv: vec2(along, down),
                color,
            });
        }
    }
    let mut indices = Vec::new();
    for column in 0..COLUMNS {
        let first = column * 2;
        indices.extend([first, first + 1, first + 2, first + 1, first + 3, first + 2]);
    }
    // A mesh has hard edges. The picture's transparent margin softens them.
    canvas.mesh(&vertices, &indices).texture(picture);
    canvas.line(vec2(-68.0, -58.0), vec2(-68.0, 62.0), 4.0, YELLOW);
}

fn main() -> Result<()> {
    App::new("Figures")
        .resolution(640, 360)
        .smooth()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/assets"))
        .run(Figures::load)
}
