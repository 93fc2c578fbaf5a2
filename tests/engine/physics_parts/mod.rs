//! A world with a floor, for the tests of each part of physics.

mod casts;
mod clones;
mod contacts;
mod forces;
mod motors;
mod outlines;

use crate::support::{Folder, maps};
use shortfuse::prelude::*;
use std::f32::consts::TAU;

const GRAVITY: f32 = 400.0;
const FLOOR: f32 = 160.0;
const TILE: Shape = Shape::Box(Vec2::splat(16.0));

struct Lab {
    harness: Harness<()>,
    terrain: Terrain,
    physics: Physics,
    contacts: Vec<Contact>,
    partings: Vec<Parting>,
}

impl Lab {
    fn new(gravity: f32) -> Self {
        let mut harness = Folder::new().harness();
        let terrain = maps::terrain(&mut harness.context().assets, ivec2(60, 14), |cell| {
            if cell.y >= 10 {
                Material::Breakable
            } else {
                Material::Empty
            }
        });
        Self {
            harness,
            terrain,
            physics: Physics::new(16.0, vec2(0.0, gravity)),
            contacts: Vec::new(),
            partings: Vec::new(),
        }
    }

    fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.physics.step(self.harness.context(), &self.terrain);
            self.contacts.extend(self.physics.contacts());
            self.partings.extend(self.physics.partings());
        }
    }

    fn drop(&mut self, shape: impl Into<Collider>, x: f32, y: f32) -> BodyId {
        self.physics
            .add(Body::new(Motion::Dynamic, shape, vec2(x, y)))
    }

    fn fix(&mut self, shape: impl Into<Collider>) -> BodyId {
        self.physics
            .add(Body::new(Motion::Fixed, shape, Vec2::ZERO))
    }

    fn partings_of(&self, body: BodyId) -> Vec<BodyId> {
        self.partings
            .iter()
            .filter(|parting| parting.body == body)
            .map(|parting| parting.other)
            .collect()
    }
}

fn star(rng: &mut Rng) -> Vec<Vec2> {
    let count = rng.int(5..24);
    (0..count)
        .map(|corner| direction(corner as f32 * TAU / count as f32) * rng.range(4.0..14.0))
        .collect()
}

fn add_car(physics: &mut Physics) -> BodyId {
    let car = physics.add(Body {
        mass: Some(4.0),
        ..Body::new(
            Motion::Dynamic,
            Shape::Box(vec2(40.0, 8.0)),
            vec2(60.0, 140.0),
        )
    });
    for x in [46.0, 74.0] {
        let wheel = physics.add(Body::new(
            Motion::Dynamic,
            Shape::Circle(6.0),
            vec2(x, 154.0),
        ));
        let axle = physics
            .join(
                car,
                wheel,
                Joint::Wheel {
                    axis: Vec2::Y,
                    hertz: 2.0,
                    damping: 0.7,
                },
            )
            .unwrap();
        physics.set_motor(
            axle,
            Motor::Speed {
                speed: 12.0,
                strength: 3000.0,
            },
        );
    }
    car
}
