//! Rapier with its default features and settings, and a tile to the metre.

use crate::bench::{self, Args, TILE, world::*};
use rapier2d::prelude::*;

pub fn run(args: &Args) -> ! {
    let mut pit = Pit::new(&args.scene, args.n);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::Y * GRAVITY / TILE;
    if pit.is_bumpy {
        let outline = pit.outline().into_iter().map(Vector::from).collect();
        let ground = ColliderBuilder::polyline(outline, None).friction(FRICTION);
        world.insert_collider(ground, None);
    } else {
        for [x, y, width, height] in pit.slabs() {
            let half = Vector::new(width, height) / TILE / 2.0;
            let slab = ColliderBuilder::cuboid(half.x, half.y)
                .translation(Vector::new(x, y) / TILE + half)
                .friction(FRICTION);
            world.insert_collider(slab, None);
        }
    }
    let half = SIDE / TILE / 2.0;
    let shapes = [
        ColliderBuilder::ball(RADIUS / TILE),
        ColliderBuilder::cuboid(half, half),
    ];
    let mut bodies = Vec::new();
    for index in 0..args.n {
        let at = Vector::from(pit.start_of(index)) / TILE;
        let body = RigidBodyBuilder::dynamic().translation(at);
        let shape = shapes[index % 2].clone().friction(FRICTION);
        bodies.push(world.insert(body, shape).0);
    }
    let mut step = || {
        for index in pit.kicked(bodies.len()) {
            let body = &mut world.bodies[bodies[index]];
            body.set_linvel(body.linvel() - Vector::Y * KICK / TILE, true);
        }
        world.step();
        let heights = bodies.iter().map(|&id| world.bodies[id].translation().y);
        f64::from(heights.sum::<f32>() * TILE) / bodies.len() as f64
    };
    for _ in 0..SETTLING {
        step();
    }
    bench::repeat(args, step)
}
