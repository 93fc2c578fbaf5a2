//! What only draws.

use crate::{
    FRAME,
    support::{maps, scene::Stage},
};
use criterion::Criterion;
use shortfuse::prelude::*;

fn scattered(index: u32) -> Vec2 {
    vec2((index * 37 % 1280) as f32, (index * 91 % 720) as f32)
}

fn sprites(canvas: &mut Canvas, sprite: Sprite, count: u32) {
    for index in 0..count {
        canvas.sprite(sprite, scattered(index));
    }
}

/// Each has a layer of its own, which is another on every tick.
fn changing_layers(canvas: &mut Canvas, sprite: Sprite, count: u32) {
    let mut rng = Rng::new(canvas.tick());
    for index in 0..count {
        canvas
            .sprite(sprite, scattered(index))
            .layer(rng.int(0..i32::MAX));
    }
}

fn lines_of_text(canvas: &mut Canvas, _: Sprite, count: u32) {
    for index in 0..count {
        canvas.text(
            format_args!("Score {index:6} and a few more words"),
            scattered(index),
        );
    }
}

fn lights(canvas: &mut Canvas, _: Sprite, count: u32) {
    for index in 0..count {
        canvas.light(scattered(index), 60.0, Color::WHITE);
    }
}

fn shapes(canvas: &mut Canvas, _: Sprite, count: u32) {
    for index in 0..count / 2 {
        canvas.ring(scattered(index), 9.0, 2.0, Color::WHITE);
        canvas.line(scattered(index), scattered(index + 1), 1.0, Color::WHITE);
    }
}

/// A star of ten points.
fn star(index: u32) -> [Vec2; 10] {
    const CORNERS: [Vec2; 10] = [
        vec2(0.0, -20.0),
        vec2(5.0, -7.0),
        vec2(19.0, -6.0),
        vec2(8.0, 3.0),
        vec2(12.0, 16.0),
        vec2(0.0, 8.0),
        vec2(-12.0, 16.0),
        vec2(-8.0, 3.0),
        vec2(-19.0, -6.0),
        vec2(-5.0, -7.0),
    ];
    CORNERS.map(|corner| scattered(index) + corner)
}

fn polygons(canvas: &mut Canvas, _: Sprite, count: u32) {
    for index in 0..count {
        canvas.polygon(&star(index), Color::WHITE);
    }
}

fn polylines(canvas: &mut Canvas, count: u32, opacity: f32) {
    for index in 0..count {
        canvas
            .polyline(&star(index), 3.0, Color::WHITE)
            .opacity(opacity);
    }
}

fn rounded_rects(canvas: &mut Canvas, _: Sprite, count: u32) {
    for index in 0..count {
        canvas.rounded_rect(
            Rect::at(scattered(index), vec2(80.0, 24.0)),
            6.0,
            Color::WHITE,
        );
    }
}

/// Each line has a number that goes up by `change` on every tick.
fn shaped_text(stage: &mut Stage, count: u32, change: u64) -> Drawing {
    let font = stage
        .assets()
        .font_from("sans", dejavu::sans::regular(), 16.0)
        .unwrap();
    Box::new(move |canvas| {
        for index in 0..count {
            let score = u64::from(index) + canvas.tick() * change;
            canvas
                .text(
                    format_args!("Score {score:6} and a few more words"),
                    scattered(index),
                )
                .font(font);
        }
    })
}

/// In a cave of which a third is rock.
fn lamps(stage: &mut Stage, count: u32) -> Drawing {
    let is_rock = |cell: IVec2| (cell.x / 3 * 7 + cell.y / 2 * 5) % 3 == 0;
    let rock = |cell: IVec2| {
        if is_rock(cell) {
            Material::Solid
        } else {
            Material::Empty
        }
    };
    let terrain = maps::terrain(stage.assets(), ivec2(80, 45), rock);
    Box::new(move |canvas| {
        for index in 0..count {
            canvas
                .lamp(scattered(index), 120.0, Color::WHITE)
                .blocked_by(&terrain);
        }
    })
}

fn batch(stage: &mut Stage, count: u32) -> Drawing {
    let sprite = stage.solid(8, Color::WHITE);
    let batch = stage
        .harness
        .context()
        .batch(|canvas| sprites(canvas, sprite, count))
        .unwrap();
    Box::new(move |canvas| {
        canvas.batch(&batch);
    })
}

type Drawing = Box<dyn Fn(&mut Canvas)>;

fn drawing(bench: &mut Criterion, name: &str, usual: u32, draw: fn(&mut Canvas, Sprite, u32)) {
    prepared(bench, name, usual, |stage, count| {
        let sprite = stage.solid(8, Color::WHITE);
        Box::new(move |canvas| draw(canvas, sprite, count))
    });
}

fn prepared(
    bench: &mut Criterion,
    name: &str,
    usual: u32,
    prepare: impl Fn(&mut Stage, u32) -> Drawing,
) {
    for count in [usual, usual * 10] {
        let mut stage = Stage::new(1280, 720);
        let draw = prepare(&mut stage, count);
        let harness = stage.show(draw);
        bench.bench_function(&format!("{name}/{count}"), |timer| {
            timer.iter(|| {
                harness.frame(FRAME);
            });
        });
    }
}

pub fn run(bench: &mut Criterion) {
    drawing(bench, "sprites", 10_000, sprites);
    drawing(bench, "changing layers", 1000, changing_layers);
    drawing(bench, "lines of text", 100, lines_of_text);
    drawing(bench, "lights", 100, lights);
    drawing(bench, "shapes", 1000, shapes);
    drawing(bench, "polygons", 100, polygons);
    drawing(bench, "rounded rectangles", 100, rounded_rects);
    drawing(bench, "polylines", 100, |canvas, _, count| {
        polylines(canvas, count, 1.0);
    });
    drawing(bench, "translucent polylines", 100, |canvas, _, count| {
        polylines(canvas, count, 0.5);
    });
    prepared(bench, "shaped text, still", 100, |stage, count| {
        shaped_text(stage, count, 0)
    });
    prepared(bench, "shaped text, changing", 100, |stage, count| {
        shaped_text(stage, count, 1000)
    });
    prepared(bench, "lamps", 20, lamps);
    prepared(bench, "a batch", 100_000, batch);
}
