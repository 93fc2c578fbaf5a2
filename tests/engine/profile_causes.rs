//! Plants a cause of slow frames, and sees that the report names it first. `engine/tests/allocations.rs` has one more.

use crate::support::{Folder, assert_says};
use shortfuse::prelude::*;
use std::time::{Duration, Instant};

const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const TICKS: u64 = 40;
const COSTLY: &str = "
fn effect(at: vec2f) -> vec4f {
    var sum = scene(at);
    for (var step = 0.0; step < param(0u); step += 1.0) {
        sum = sin(sum + at.xyxy * step);
    }
    return sum;
}";

#[derive(Clone, Copy, Default)]
struct Plant {
    /// Full screens drawn over each other.
    layers: u32,
    /// The tick from which they are.
    layers_from: u64,
    shader_steps: u32,
    /// On three ticks, a scope takes most of the time that a frame takes.
    stutters: bool,
    loads: bool,
}

struct Planted {
    plant: Plant,
    shader: Shader,
    photo: Option<Sprite>,
    last_tick: Instant,
}

impl Game for Planted {
    fn update(&mut self, ctx: &mut Context) {
        let frame = self.last_tick.elapsed();
        if self.plant.stutters && [12, 22, 32].contains(&ctx.tick) {
            let _scope = ctx.profiler.scope("pathfinding");
            std::thread::sleep(frame.mul_f32(0.8).max(Duration::from_millis(45)));
        }
        if self.plant.loads && ctx.tick == 20 {
            self.photo = Some(ctx.assets.sprite("photo.png").unwrap());
        }
        self.last_tick = Instant::now();
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(SCREEN, Color::hex(0x203040));
        if canvas.tick() > self.plant.layers_from {
            for _ in 0..self.plant.layers {
                canvas.rect(SCREEN, Color::WHITE.faded(0.1));
            }
        }
        if let Some(photo) = self.photo {
            canvas.sprite(photo, Vec2::ZERO).size(Vec2::splat(40.0));
        }
        if self.plant.shader_steps > 0 {
            canvas.effect(self.shader, &[self.plant.shader_steps as f32]);
        }
    }
}

fn start(folder: &Folder, plant: Plant, args: &[&str]) -> Harness<Planted> {
    folder.write("costly.wgsl", COSTLY);
    let assets = folder.path("");
    let args = ["--assets", &assets]
        .into_iter()
        .chain(args.iter().copied());
    let app = App::new("Planted").window(640, 360).args(args);
    let load = move |ctx: &mut Context| {
        Ok(Planted {
            plant,
            shader: ctx.assets.shader("costly.wgsl")?,
            photo: None,
            last_tick: Instant::now(),
        })
    };
    Harness::new(app, load).unwrap()
}

/// Enough of something to make this GPU miss a frame, whatever its speed.
fn too_much(plant_with: impl Fn(u32) -> Plant) -> u32 {
    let folder = Folder::new();
    let mut amount = 8;
    loop {
        let mut game = start(&folder, plant_with(amount), &[]);
        let mut time_a_frame = || {
            let start = Instant::now();
            game.step(1).render().unwrap();
            start.elapsed()
        };
        if (0..4).all(|_| time_a_frame() > Duration::from_millis(40)) {
            return amount;
        }
        amount *= 2;
    }
}

fn layers(layers: u32) -> Plant {
    Plant {
        layers,
        ..Plant::default()
    }
}

fn shader_steps(shader_steps: u32) -> Plant {
    Plant {
        shader_steps,
        ..Plant::default()
    }
}

/// Gives the summary, whose first finding must be this.
#[track_caller]
fn assert_blames(folder: &Folder, plant: Plant, cause: &str, name: &str) -> Value {
    let args = [
        "--profile",
        &folder.path("out"),
        "--ticks",
        &TICKS.to_string(),
    ];
    start(folder, plant, &args).run_to_end().unwrap();
    let summary = folder.json("out/summary.json");
    let first = &summary["verdict"]["findings"][0];
    assert!(
        first["cause"] == cause && first["name"] == name,
        "{:#}",
        summary["verdict"]
    );
    assert_says(
        &folder.read("out/report.html"),
        &[first["words"].as_str().unwrap()],
    );
    summary
}

#[test]
fn a_slow_scope_under_a_slower_gpu() {
    let plant = Plant {
        stutters: true,
        ..shader_steps(too_much(shader_steps))
    };
    let summary = assert_blames(&Folder::new(), plant, "scope", "pathfinding");
    assert_eq!(summary["verdict"]["bound_by"], "gpu");
    let tick = summary["verdict"]["findings"][0]["tick"].as_u64().unwrap();
    assert!([12, 22, 32].contains(&tick));
}

#[test]
fn an_image_loaded_in_play() {
    let folder = Folder::new();
    folder.image("photo.png", 2000, 2000, |x, y| Color::hex(x * y));
    let plant = Plant {
        loads: true,
        ..Plant::default()
    };
    let summary = assert_blames(&folder, plant, "load", "photo.png");
    assert_eq!(summary["verdict"]["findings"][0]["tick"], 20);
    assert_says(
        &folder.read("out/trace.json"),
        &[
            "load: photo.png",
            "atlas growth: 2 pages of 2048x2048",
            "shader build: sprites",
        ],
    );
}

#[test]
fn heavy_overdraw_in_every_frame_or_in_a_few() {
    let amount = too_much(layers);
    let summary = assert_blames(&Folder::new(), layers(amount), "overdraw", "screen");
    let shaded = summary["passes"][0]["pixels_shaded"].as_f64().unwrap();
    assert!((shaded / f64::from(amount + 1) / (640.0 * 360.0) - 1.0).abs() < 0.01);

    let late = Plant {
        layers_from: TICKS - 5,
        ..layers(amount)
    };
    let summary = assert_blames(&Folder::new(), late, "overdraw", "screen");
    assert!(summary["verdict"]["findings"][0]["tick"].as_u64() >= Some(TICKS - 5));
}

#[test]
fn a_costly_shader_pass() {
    let plant = shader_steps(too_much(shader_steps));
    assert_blames(&Folder::new(), plant, "shader", "costly.wgsl");
}
