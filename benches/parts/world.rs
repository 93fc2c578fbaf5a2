//! Terrain, bodies, movers and paths.

use crate::support::{Folder, maps, scene::Stage};
use criterion::Criterion;
use shortfuse::prelude::*;
use std::time::{Duration, Instant};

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

pub fn run(bench: &mut Criterion) {
    craters(bench);
    bodies_and_movers(bench);
    movers_among_solids(bench);
    ways(bench);
    crowds(bench);
}
