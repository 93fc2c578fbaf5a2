//! cpu_submit here is the update plus the `draw_..` calls (vertex building). It leaves
//! out the GL uploads and draws, because llvmpipe shades vertices inside those calls.
#[path = "../../common/bench.rs"]
mod bench;

use bench::{Args, H, MAP, Recorder, TILE, View, W};
use macroquad::prelude::*;
use std::fmt::Write;

const SCENES: &[&str] = &[
    "sprites",
    "sprites-offscreen",
    "sprites-zero",
    "mixed",
    "mixed-atlas",
    "sorted",
    "tiles",
    "text",
    "text-still",
    "polygons",
    "polylines",
];

fn conf() -> macroquad::conf::Conf {
    let mut window = Conf {
        window_width: W as i32,
        window_height: H as i32,
        ..Default::default()
    };
    window.platform.swap_interval = Some(0);
    macroquad::conf::Conf {
        miniquad_conf: window,
        default_filter_mode: FilterMode::Nearest,
        ..Default::default()
    }
}

#[macroquad::main(conf)]
async fn main() {
    let args = Args::parse(SCENES);
    let mut draw: Box<dyn FnMut()> = match args.scene.as_str() {
        "tiles" => Box::new(tiles(&args)),
        "sorted" => Box::new(sorted(&args)),
        "text" | "text-still" => Box::new(text(&args)),
        "polygons" => Box::new(stars(&args, fill_star)),
        "polylines" => Box::new(stars(&args, stroke_star)),
        _ => Box::new(sprites(&args)),
    };
    let mut recorder = Recorder::new(&args);
    let mut submit = 0.0;
    loop {
        // No clear_background: macroquad has already cleared to black.
        let start = bench::now_ms();
        draw();
        submit += bench::now_ms() - start;
        next_frame().await;
        recorder.presented(submit);
    }
}

fn load(name: &str) -> Texture2D {
    let texture = Texture2D::from_file_with_format(&bench::png(name), None);
    texture.set_filter(FilterMode::Nearest);
    texture
}

fn look_at(x: f32, y: f32, w: f32, h: f32) {
    set_camera(&Camera2D {
        target: vec2(x + w / 2.0, y + h / 2.0),
        zoom: vec2(2.0 / w, 2.0 / h),
        ..Default::default()
    });
}

fn sprites(args: &Args) -> impl FnMut() + use<> {
    let textures: Vec<_> = (0..args.textures())
        .map(|i| load(&format!("sprite{i}")))
        .collect();
    if args.scene == "mixed-atlas" {
        build_textures_atlas();
    }
    let mut movers = bench::movers(args.n);
    let (camera_x, dest_size) = (
        args.camera_x(),
        Some(Vec2::splat(8.0 * args.sprite_scale())),
    );
    move || {
        look_at(camera_x, 0.0, W, H);
        for (m, texture) in movers.iter_mut().zip(textures.iter().cycle()) {
            m.step();
            let params = DrawTextureParams {
                dest_size,
                ..Default::default()
            };
            draw_texture_ex(texture, m.pos[0], m.pos[1], m.tint.into(), params);
        }
    }
}

fn sorted(args: &Args) -> impl FnMut() + use<> {
    let sheet = load("sheet");
    let mut movers: Vec<_> = bench::movers(args.n)
        .into_iter()
        .zip((0..16u8).cycle())
        .collect();
    move || {
        look_at(0.0, 0.0, W, H);
        movers.iter_mut().for_each(|(m, _)| m.step());
        movers.sort_unstable_by(|a, b| a.0.pos[1].total_cmp(&b.0.pos[1]));
        for (m, image) in &movers {
            let source = Some(Rect::new(f32::from(*image) * 8.0, 0.0, 8.0, 8.0));
            let params = DrawTextureParams {
                source,
                rotation: bench::angle(m.pos[0]),
                ..Default::default()
            };
            draw_texture_ex(&sheet, m.pos[0], m.pos[1], m.tint.into(), params);
        }
    }
}

fn text(args: &Args) -> impl FnMut() + use<> {
    let font = load_ttf_font_from_bytes(&std::fs::read(bench::FONT).unwrap()).unwrap();
    let mut movers = bench::movers(args.n);
    let change = usize::from(args.scene == "text");
    let mut frame = 0;
    let mut words = String::new();
    move || {
        frame += change;
        for (index, m) in movers.iter_mut().enumerate() {
            m.step();
            words.clear();
            write!(words, "{}", bench::label(index, frame)).unwrap();
            let params = TextParams {
                font: Some(&font),
                font_size: bench::FONT_PIXELS as u16,
                color: m.tint.into(),
                ..Default::default()
            };
            // Its y is the baseline's.
            draw_text_ex(&words, m.pos[0].round(), m.pos[1].round() + 15.0, params);
        }
    }
}

/// Macroquad has no call for a concave polygon, so this is a fan that is made by hand.
fn fill_star(m: &bench::Mover, star: [Vec2; 10]) {
    for (index, &corner) in star.iter().enumerate() {
        draw_triangle(m.pos.into(), corner, star[(index + 1) % 10], m.tint.into());
    }
}

/// Nor for a polyline, so these lines have no joins.
fn stroke_star(m: &bench::Mover, star: [Vec2; 10]) {
    let color = Color::from(m.tint).with_alpha(1.0);
    for [from, to] in star.array_windows() {
        draw_line(from.x, from.y, to.x, to.y, bench::LINE_WIDTH, color);
    }
}

fn stars<F: Fn(&bench::Mover, [Vec2; 10])>(args: &Args, draw: F) -> impl FnMut() + use<F> {
    let mut movers = bench::movers(args.n);
    move || {
        for m in &mut movers {
            m.step();
            draw(m, bench::star(m.pos).map(Vec2::from));
        }
    }
}

fn tiles(args: &Args) -> impl FnMut() + use<> {
    let tileset = load("tiles");
    let mut map = bench::map();
    let mut view = View::new(args.n);
    move || {
        for (x, y) in view.step() {
            map[1][y * MAP + x] = 0;
        }
        look_at(view.x, view.y, view.w, view.h);
        let [columns, rows] = view.visible(TILE);
        for layer in &map {
            for y in rows.clone() {
                for x in columns.clone() {
                    let Some(tile) = layer[y * MAP + x].checked_sub(1) else {
                        continue;
                    };
                    let source = Some(Rect::new(0.0, tile as f32 * TILE, TILE, TILE));
                    let params = DrawTextureParams {
                        source,
                        ..Default::default()
                    };
                    draw_texture_ex(&tileset, x as f32 * TILE, y as f32 * TILE, WHITE, params);
                }
            }
        }
    }
}
