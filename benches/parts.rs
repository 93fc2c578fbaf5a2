//! The engine's parts, each at its usual size and at ten times that: `cargo bench`.
//!
//! A "frame" here is one tick and the draw list, on the CPU. What the GPU adds is in `peers/`.

#[path = "../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use criterion::Criterion;
use shortfuse::prelude::*;
use std::time::{Duration, Instant};
use support::{Folder, game::*, maps, repo, scene::Stage};

const FRAME: Duration = Duration::from_nanos(16_666_667);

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

/// One burst, half way through its life.
fn one_burst(bench: &mut Criterion) {
    for count in [100, 1_000_000] {
        let mut particles = Particles::default();
        particles.emit(
            &Burst {
                count,
                ..Burst::DEFAULT
            },
            vec2(640.0, 360.0),
        );
        particles.update(0.2);
        let mut stage = Stage::new(1280, 720);
        let harness = stage.show(move |canvas| canvas.particles(&particles));
        bench.bench_function(&format!("one burst of particles/{count}"), |timer| {
            timer.iter(|| {
                harness.frame(FRAME);
            });
        });
    }
}

struct Sparks {
    particles: Particles,
    count: u32,
}

impl Game for Sparks {
    fn update(&mut self, ctx: &mut Context) {
        let burst = Burst {
            count: self.count / 60,
            life: 0.999..1.0,
            gravity: vec2(0.0, 90.0),
            drag: 1.0,
            color: [Color::WHITE, Color::CLEAR],
            ..Burst::DEFAULT
        };
        self.particles.emit(&burst, ctx.screen / 2.0);
        self.particles.update(ctx.dt);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(&self.particles);
    }
}

struct Rows {
    menu: Menu,
    count: u32,
}

impl Game for Rows {
    fn update(&mut self, ctx: &mut Context) {
        let mut ui = self.menu.update(ctx);
        for row in 0..self.count {
            ui.slider(format_args!("Row {row}"), &mut 0.5, 0.0..=1.0, 0.1);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }
}

struct Buttons {
    widgets: Widgets,
    count: u32,
}

impl Game for Buttons {
    fn update(&mut self, ctx: &mut Context) {
        let mut ui = self.widgets.update(ctx);
        ui.list(Rect::new(0.0, 0.0, 200.0, 400.0), 2.0, |ui, rows| {
            for row in 0..self.count {
                ui.button(rows.take(18.0), format_args!("Row {row}"))
                    .tooltip("A row");
            }
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.widgets(&self.widgets);
    }
}

struct Scopes {
    count: u32,
}

impl Game for Scopes {
    fn update(&mut self, ctx: &mut Context) {
        for _ in 0..self.count {
            let _scope = ctx.profiler.scope("part");
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn frames<G: Game>(
    bench: &mut Criterion,
    name: &str,
    usual: u32,
    args: &[&str],
    make: fn(u32) -> G,
) {
    for count in [usual, usual * 10] {
        let mut harness =
            Harness::new(App::new("Bench").args(args), move |_| Ok(make(count))).unwrap();
        harness.step(60);
        bench.bench_function(&format!("{name}/{count}"), |timer| {
            timer.iter(|| {
                harness.frame(FRAME);
            });
        });
    }
}

/// The carve, the colliders' update, and the renderer's upload and submission.
fn craters(bench: &mut Criterion) {
    for side in [128, 4096] {
        let mut stage = Stage::new(64, 64);
        let mut rng = Rng::new(1);
        let whole = maps::terrain(stage.assets(), IVec2::splat(side), |_| Material::Breakable);
        let mut physics = Physics::new(16.0, Vec2::ZERO);
        let mut follow = |terrain: &Terrain| {
            physics.step(stage.harness.context(), terrain);
            let map = terrain.map().clone();
            stage.show(move |canvas| canvas.map(&map)).submit().unwrap();
        };
        bench.bench_function(&format!("crater/{side}"), |timer| {
            timer.iter_custom(|count| {
                let mut total = Duration::ZERO;
                for _ in 0..count {
                    let mut terrain = whole.clone();
                    follow(&terrain);
                    // Time for the GPU to finish, which isn't the crater's.
                    std::thread::sleep(Duration::from_micros(500));
                    let start = Instant::now();
                    terrain.carve(vec2(rng.range(64.0..1900.0), rng.range(64.0..1900.0)), 48.0);
                    follow(&terrain);
                    total += start.elapsed();
                }
                total
            });
        });
    }
}

/// Hops along, and turns round at a wall.
struct Hopper {
    mover: Mover,
    run_speed: f32,
}

impl Hopper {
    fn step(&mut self, terrain: &Terrain) {
        let mover = &mut self.mover;
        if mover.on_wall {
            self.run_speed = -self.run_speed;
        }
        let fall_speed = if mover.on_ground {
            -200.0
        } else {
            mover.velocity.y + 800.0 * DT
        };
        mover.velocity = vec2(self.run_speed, fall_speed);
        mover.slide(terrain, &[], DT);
    }
}

fn bodies_and_movers(bench: &mut Criterion) {
    let mut harness = Folder::new().harness();
    let bumpy = |cell: IVec2| {
        let floor = if cell.x % 9 == 0 { 37 } else { 38 };
        if cell.y >= floor || cell.x % 100 == 0 {
            Material::Solid
        } else {
            Material::Empty
        }
    };
    let terrain = maps::terrain(&mut harness.context().assets, ivec2(2101, 40), bumpy);
    // Each pen between two walls starts with ten rows of 98.
    let place = |index: u32| {
        let pen = index / 980;
        let row = index % 980 / 98;
        let column = index % 98;
        vec2(
            (pen * 1600 + column * 16 + 24) as f32,
            (560 - row * 16) as f32,
        )
    };
    for count in [2000, 20_000] {
        let mut physics = Physics::new(16.0, vec2(0.0, 400.0));
        let mut rng = Rng::new(1);
        let shapes = [Shape::Circle(6.0), Shape::Box(Vec2::splat(11.0))];
        let mut bodies = Vec::new();
        for index in 0..count {
            let shape = shapes[index as usize % 2];
            bodies.push(physics.add(Body::new(Motion::Dynamic, shape, place(index))));
        }
        bench.bench_function(&format!("bodies in a stirred heap/{count}"), |timer| {
            timer.iter(|| {
                for _ in 0..count / 100 {
                    physics.add_velocity(*rng.pick(&bodies).unwrap(), vec2(0.0, -100.0));
                }
                physics.step(harness.context(), &terrain);
            });
        });
    }
    for count in [500, 5000] {
        let mut hoppers: Vec<_> = (0..count)
            .map(|index| Hopper {
                mover: Mover::new(place(index), vec2(11.0, 14.0)),
                run_speed: 90.0,
            })
            .collect();
        bench.bench_function(&format!("movers/{count}"), |timer| {
            timer.iter(|| {
                for hopper in &mut hoppers {
                    hopper.step(&terrain);
                }
            });
        });
    }
}

/// As many boxes as movers, sorted anew on each tick, in a field that grows with them.
fn movers_among_solids(bench: &mut Criterion) {
    for count in [500, 5000] {
        let mut rng = Rng::new(1);
        let side = (count as f32).sqrt() * 60.0;
        let mut place = || vec2(rng.range(0.0..side), rng.range(0.0..side));
        let rects: Vec<_> = (0..count)
            .map(|_| Rect::at(place(), vec2(32.0, 16.0)))
            .collect();
        let mut movers: Vec<_> = (0..count)
            .map(|_| Mover::new(place(), vec2(11.0, 14.0)))
            .collect();
        let mut solids = Solids::default();
        bench.bench_function(&format!("movers among as many solids/{count}"), |timer| {
            timer.iter(|| {
                solids.fill(rects.iter().copied());
                for mover in &mut movers {
                    mover.velocity = vec2(90.0, 200.0);
                    mover.center = mover.center.rem_euclid(Vec2::splat(side));
                    mover.travel(&solids, DT);
                }
            });
        });
    }
}

/// Among rocks that take a quarter of the cells.
fn ways(bench: &mut Criterion) {
    let mut harness = Folder::new().harness();
    for side in [80, 256] {
        let noise = Noise::new(1, 9.0);
        let middle = IVec2::splat(side / 2);
        let rock = |cell: IVec2| {
            let is_rock =
                noise.at(cell.as_vec2()) > 0.4 && cell != middle && cell.element_sum() > 4;
            if is_rock {
                Material::Breakable
            } else {
                Material::Empty
            }
        };
        let whole = maps::terrain(&mut harness.context().assets, IVec2::splat(side), rock);
        let mut holed = whole.clone();
        holed.carve(Vec2::splat(400.0), 80.0);
        let mut paths = Paths::of(&whole).unwrap();
        let mut terrains = [&holed, &whole].into_iter().cycle();
        bench.bench_function(&format!("a flow field after a crater/{side}"), |timer| {
            timer.iter(|| {
                paths.follow(terrains.next().unwrap());
                paths.lead_to(&[middle]);
            });
        });
        bench.bench_function(
            &format!("a way from a corner to the middle/{side}"),
            |timer| {
                timer.iter(|| paths.find(IVec2::ZERO, middle).unwrap());
            },
        );
    }
}

/// Each has about four others near it.
fn crowds(bench: &mut Criterion) {
    for count in [1000, 10_000] {
        let mut rng = Rng::new(1);
        let side = (count as f32 * 50.0).sqrt();
        let points: Vec<Vec2> = (0..count)
            .map(|_| vec2(rng.unit(), rng.unit()) * side)
            .collect();
        let mut neighbors = Neighbors::new(8.0);
        bench.bench_function(&format!("neighbours of each/{count}"), |timer| {
            timer.iter(|| {
                neighbors.fill(points.iter().copied());
                points
                    .iter()
                    .map(|&point| neighbors.within(point, 8.0).count())
                    .sum::<usize>()
            });
        });
    }
}

fn loading(bench: &mut Criterion) {
    for side in [128, 1024] {
        let folder = Folder::new();
        let mut rng = Rng::new(1);
        maps::write_tiles(&folder, "tiles.png");
        let mut body = maps::TILESET.to_owned();
        for name in ["a", "b"] {
            let cells: Vec<_> = (0..side * side)
                .map(|_| rng.int(0..5).to_string())
                .collect();
            body += &maps::csv_layer(name, "", &cells.join(","));
        }
        let size = format!("width=\"{side}\" height=\"{side}\"");
        folder.write("a.tmx", maps::tmx(&size, &body));
        let mut harness = folder.harness();
        bench.bench_function(&format!("loading a map of two layers/{side}"), |timer| {
            timer.iter(|| harness.context().assets.map("a.tmx").unwrap());
        });
    }
}

fn game(bench: &mut Criterion) {
    // The whole of a chain, from the throw to the last barrel, in rows of 20.
    for count in [200, 2000] {
        let folder = Folder::new();
        let row = format!("#.......{}.", "b".repeat(20));
        let top = format!("S......b{}.", "b".repeat(20));
        let floor = format!("########{}+", "+".repeat(20));
        let rows = [
            vec!["."; 4],
            vec![&top, &floor],
            [row.as_str(), &floor].repeat(count / 20 - 1),
        ]
        .concat();
        let level = write_level(&folder, &rows, "");
        let throw = || {
            let mut play = start(&["--level", &level]).unwrap();
            play.step(60).cook_and_throw(30).step(30);
            play
        };
        let ticks = throw().until(|state| list(&state["barrels"]).len() < count / 10);
        let chain = |play: &mut Play| {
            for _ in 0..ticks {
                play.step(1).frame(Duration::ZERO);
            }
        };
        bench.bench_function(&format!("a chain of {ticks} frames/{count}"), |timer| {
            timer.iter_batched_ref(throw, chain, criterion::BatchSize::PerIteration);
        });
    }
    let finale = || start(&["--replay", &repo("tests/replays/grand-finale.replay")]).unwrap();
    let name = format!("a replay of {} ticks", finale().step(u64::MAX).get("tick"));
    bench.bench_function(&name, |timer| timer.iter(|| finale().run_to_end()));
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let bench = &mut quick.configure_from_args();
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
    frames(bench, "buttons in a list", 100, &[], |count| Buttons {
        widgets: Widgets::default(),
        count,
    });
    frames(bench, "particles", 10_000, &[], |count| Sparks {
        particles: Particles::default(),
        count,
    });
    frames(bench, "menu rows", 12, &[], |count| Rows {
        menu: Menu::new(vec2(640.0, 20.0), 300.0),
        count,
    });
    frames(bench, "scopes", 20, &[], |count| Scopes { count });
    frames(
        bench,
        "scopes, captured",
        20,
        &["--profile", &Folder::new().path("")],
        |count| Scopes { count },
    );
    one_burst(bench);
    craters(bench);
    bodies_and_movers(bench);
    movers_among_solids(bench);
    ways(bench);
    crowds(bench);
    loading(bench);
    game(bench);
    bench.final_summary();
}
