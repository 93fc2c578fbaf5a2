//! cpu_submit here is the main thread's CPU time per frame: update, ggez, wgpu and present.
//! lavapipe shades and rasterises on threads of its own.
#[path = "../../common/bench.rs"]
mod bench;

use bench::{Args, H, MAP, Mover, Recorder, TILE, View, W};
use ggez::graphics::{Canvas, Color, DrawParam, Image, InstanceArray, Rect, Sampler};
use ggez::{Context, ContextBuilder, GameResult, conf, event};
use std::{collections::HashMap, ops::Range};

const SCENES: &[&str] = &[
    "sprites",
    "sprites-offscreen",
    "sprites-zero",
    "mixed",
    "sorted",
    "tiles",
    "tiles-chunked",
];

type Scene = Box<dyn FnMut(&Context, &mut Canvas)>;

struct Game {
    scene: Scene,
    recorder: Recorder,
    drawn: bool,
}

impl event::EventHandler for Game {
    fn update(&mut self, _: &mut Context) -> GameResult {
        if self.drawn {
            self.recorder
                .presented(bench::thread_cpu_ms(std::process::id() as i32));
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let mut canvas = Canvas::from_frame(ctx, Color::BLACK);
        canvas.set_sampler(Sampler::nearest_clamp());
        (self.scene)(ctx, &mut canvas);
        self.drawn = true;
        canvas.finish(ctx)
    }
}

fn main() -> GameResult {
    let args = Args::parse(SCENES);
    let (ctx, event_loop) = ContextBuilder::new("peer-ggez", "peers")
        .window_setup(conf::WindowSetup::default().vsync(false))
        .window_mode(conf::WindowMode::default().dimensions(W, H))
        .build()?;
    let scene = match args.scene.as_str() {
        "mixed" => mixed(&ctx, &args),
        "sorted" => sorted(&ctx, &args),
        "tiles" => tiles(&ctx, &args),
        "tiles-chunked" => tiles_chunked(&ctx, &args),
        _ => sprites(&ctx, &args),
    }?;
    event::run(
        ctx,
        event_loop,
        Game {
            scene,
            recorder: Recorder::new(&args),
            drawn: false,
        },
    )
}

fn step(m: &mut Mover) -> DrawParam {
    m.step();
    DrawParam::new().dest(m.pos).color(m.tint)
}

fn sprites(ctx: &Context, args: &Args) -> GameResult<Scene> {
    let mut batch = InstanceArray::new(ctx, Image::from_bytes(ctx, &bench::png("sprite0"))?);
    let mut movers = bench::movers(args.n);
    let (camera_x, scale) = (args.camera_x(), args.sprite_scale());
    Ok(Box::new(move |_, canvas| {
        batch.set(movers.iter_mut().map(|m| step(m).scale([scale; 2])));
        canvas.set_screen_coordinates(Rect::new(camera_x, 0.0, W, H));
        canvas.draw(&batch, DrawParam::new());
    }))
}

fn mixed(ctx: &Context, args: &Args) -> GameResult<Scene> {
    let load = |i| Image::from_bytes(ctx, &bench::png(&format!("sprite{i}")));
    let images = (0..16).map(load).collect::<GameResult<Vec<_>>>()?;
    let mut movers = bench::movers(args.n);
    Ok(Box::new(move |_, canvas| {
        for (m, image) in movers.iter_mut().zip(images.iter().cycle()) {
            canvas.draw(image, step(m));
        }
    }))
}

fn sorted(ctx: &Context, args: &Args) -> GameResult<Scene> {
    let mut batch = InstanceArray::new(ctx, Image::from_bytes(ctx, &bench::png("sheet"))?);
    let mut movers: Vec<_> = bench::movers(args.n)
        .into_iter()
        .zip((0..16u8).cycle())
        .collect();
    Ok(Box::new(move |_, canvas| {
        movers.iter_mut().for_each(|(m, _)| m.step());
        movers.sort_unstable_by(|a, b| a.0.pos[1].total_cmp(&b.0.pos[1]));
        batch.set(movers.iter().map(|(m, image)| {
            let src = Rect::new(f32::from(*image) / 16.0, 0.0, 1.0 / 16.0, 1.0);
            DrawParam::new()
                .src(src)
                .dest(m.pos.map(|at| at + 4.0))
                .color(m.tint)
                .offset([0.5; 2])
                .rotation(bench::angle(m.pos[0]))
        }));
        canvas.draw(&batch, DrawParam::new());
    }))
}

fn fill(batch: &mut InstanceArray, map: &[Vec<u8>; 2], [columns, rows]: [Range<usize>; 2]) {
    batch.clear();
    for layer in map {
        for y in rows.clone() {
            for x in columns.clone() {
                let Some(tile) = layer[y * MAP + x].checked_sub(1) else {
                    continue;
                };
                let src = Rect::new(0.0, tile as f32 / 8.0, 1.0, 1.0 / 8.0);
                batch.push(
                    DrawParam::new()
                        .src(src)
                        .dest([x as f32 * TILE, y as f32 * TILE]),
                );
            }
        }
    }
}

/// One InstanceArray, refilled with the visible tiles every frame.
fn tiles(ctx: &Context, args: &Args) -> GameResult<Scene> {
    let mut batch = InstanceArray::new(ctx, Image::from_bytes(ctx, &bench::png("tiles"))?);
    let (mut map, mut view) = (bench::map(), View::new(args.n));
    Ok(Box::new(move |_, canvas| {
        for (x, y) in view.step() {
            map[1][y * MAP + x] = 0;
        }
        fill(&mut batch, &map, view.visible(TILE));
        canvas.set_screen_coordinates(Rect::new(view.x, view.y, view.w, view.h));
        canvas.draw(&batch, DrawParam::new());
    }))
}

/// One InstanceArray per 32x32 chunk, rebuilt only when dug.
fn tiles_chunked(ctx: &Context, args: &Args) -> GameResult<Scene> {
    const C: usize = 32;
    let tileset = Image::from_bytes(ctx, &bench::png("tiles"))?;
    let (mut map, mut view) = (bench::map(), View::new(args.n));
    let mut chunks = HashMap::new();
    Ok(Box::new(move |ctx, canvas| {
        for (x, y) in view.step() {
            map[1][y * MAP + x] = 0;
            chunks.remove(&(x / C, y / C));
        }
        canvas.set_screen_coordinates(Rect::new(view.x, view.y, view.w, view.h));
        let [columns, rows] = view.visible(C as f32 * TILE);
        for y in rows {
            for x in columns.clone() {
                let batch = chunks.entry((x, y)).or_insert_with(|| {
                    let mut batch = InstanceArray::new(ctx, tileset.clone());
                    fill(&mut batch, &map, [x * C..x * C + C, y * C..y * C + C]);
                    batch
                });
                canvas.draw(batch, DrawParam::new());
            }
        }
    }))
}
