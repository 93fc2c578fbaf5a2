//! Colliders, forces, motors, contacts that last and end, casts and clones.

use crate::support::{Folder, assert_near, assert_says, error_of, maps, scene::*};
use shortfuse::prelude::*;
use std::f32::consts::{PI, TAU};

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

#[test]
fn any_polygon_weighs_what_its_area_does_however_it_is_written() {
    let mut rng = Rng::new(1);
    let mut physics = Physics::new(16.0, Vec2::ZERO);
    for round in 0..300 {
        let mut corners = star(&mut rng);
        corners.insert(1, corners[0].midpoint(corners[1]));
        corners.push(corners[0]);
        let area = corners
            .windows(2)
            .map(|side| side[0].perp_dot(side[1]))
            .sum::<f32>()
            / 2.0;
        if round % 2 == 0 {
            corners.reverse();
        }
        let body = physics.add(Body::new(
            Motion::Dynamic,
            Collider::polygon(&corners).unwrap(),
            Vec2::ZERO,
        ));
        // Parry drops corners that hardly turn.
        assert_near(physics.mass(body), area / 256.0, 0.01);
    }
}

#[test]
fn an_outline_that_makes_no_sense_says_why() {
    let bow = [
        vec2(0.0, 0.0),
        vec2(8.0, 8.0),
        vec2(8.0, 0.0),
        vec2(0.0, 8.0),
    ];
    assert_says(&error_of(Collider::polygon(&bow)), &["cross at", "4"]);
    assert_says(
        &error_of(Collider::polygon(&[Vec2::ZERO, Vec2::X, Vec2::X * 2.0])),
        &["three corners"],
    );
    assert_says(&error_of(Collider::polygon(&[])), &["three corners"]);
    assert_says(
        &error_of(Collider::polygon(&[Vec2::ZERO, Vec2::NAN, Vec2::Y])),
        &["point 1", "NaN"],
    );
    assert_says(
        &error_of(Collider::polygon(&vec![Vec2::ZERO; 1025])),
        &["1024"],
    );
    assert_says(&error_of(Collider::chain(&[Vec2::ONE; 3])), &["two points"]);

    // Corners on a small grid touch, repeat and double back in every way.
    let mut rng = Rng::new(2);
    let mut lab = Lab::new(GRAVITY);
    for _ in 0..3000 {
        let corners: Vec<_> = (0..rng.int(3..8))
            .map(|_| ivec2(rng.int(0..4), rng.int(0..4)).as_vec2() * 8.0)
            .collect();
        if let Ok(polygon) = Collider::polygon(&corners) {
            let body = lab.drop(polygon, 50.0, 140.0);
            lab.step(1);
            assert!(lab.physics.mass(body) > 0.0, "{corners:?}");
            lab.physics.remove(body);
        }
    }
}

#[test]
fn every_outline_comes_to_rest_on_terrain_a_chain_and_a_polygon() {
    let level = [
        vec2(0.0, 100.0),
        vec2(95.0, 100.0),
        vec2(105.0, 100.0),
        vec2(200.0, 100.0),
    ];
    let floors = [
        (None, FLOOR),
        (Collider::chain(&level).ok(), 100.0),
        (
            Collider::polygon(&[
                level[0],
                level[3],
                vec2(200.0, 130.0),
                vec2(100.0, 110.0),
                vec2(0.0, 130.0),
            ])
            .ok(),
            100.0,
        ),
    ];
    let corners = Rect::centered(Vec2::ZERO, vec2(20.0, 10.0)).corners();
    for (floor, top) in floors {
        let outlines = [
            Collider::capsule(vec2(-8.0, 0.0), vec2(8.0, 0.0), 5.0),
            Collider::polygon(&corners).unwrap(),
            Collider::circle(vec2(-8.0, 0.0), 5.0)
                .and(Collider::rect(vec2(8.0, 0.0), Vec2::splat(10.0))),
            Collider::chain(&[
                vec2(-9.0, -4.0),
                vec2(-9.0, 4.5),
                vec2(9.0, 4.5),
                vec2(9.0, -4.0),
            ])
            .unwrap(),
        ];
        for outline in outlines {
            let mut lab = Lab::new(GRAVITY);
            if let Some(floor) = &floor {
                lab.fix(floor);
            }
            let body = lab.drop(&outline, 100.0, 40.0);
            lab.step(400);
            assert!(lab.physics.is_asleep(body), "{outline:?} on {floor:?}");
            assert_near(lab.physics.center(body).y, top - 5.0, 0.3);
            let touching = lab.physics.touching(body);
            assert_eq!(touching.len(), 1, "{outline:?}: {touching:?}");
            assert!(
                touching[0].normal.abs_diff_eq(Vec2::NEG_Y, 0.02),
                "{touching:?}"
            );
            assert_near(touching[0].point.y, top, 0.2);
        }
    }
}

#[test]
fn a_cup_holds_a_ball_in_its_dent() {
    let mut lab = Lab::new(GRAVITY);
    let corners = [
        (20, 40),
        (30, 40),
        (30, 90),
        (70, 90),
        (70, 40),
        (80, 40),
        (80, 100),
        (20, 100),
    ];
    lab.fix(Collider::polygon(&corners.map(|corner| IVec2::from(corner).as_vec2())).unwrap());
    let ball = lab.drop(Shape::Circle(4.0), 50.0, 0.0);
    lab.step(120);
    assert_near(lab.physics.center(ball).y, 86.0, 0.2);
}

#[test]
fn nothing_catches_on_a_chain_or_gets_through_it_from_either_side() {
    let points: Vec<_> = (0..200)
        .map(|index| vec2(index as f32 * 5.0, 80.0))
        .collect();
    for side in [1.0, -1.0] {
        let mut lab = Lab::new(GRAVITY * side);
        lab.fix(Collider::chain(&points).unwrap());
        let start = vec2(20.0, 80.0 - side * 8.0);
        let sled = lab.physics.add(Body {
            friction: 0.0,
            velocity: vec2(200.0, 0.0),
            ..Body::new(Motion::Dynamic, TILE, start)
        });
        let shot = lab.physics.add(Body {
            velocity: vec2(0.0, 4000.0 * side),
            ..Body::new(
                Motion::Dynamic,
                Shape::Circle(2.0),
                vec2(900.0, 80.0 - side * 50.0),
            )
        });
        lab.step(200);
        assert!(
            lab.physics
                .velocity(sled)
                .abs_diff_eq(vec2(200.0, 0.0), 1.0)
        );
        assert_near(lab.physics.center(shot).y, 80.0 - side * 2.0, 0.3);
        assert_eq!(
            lab.contacts
                .iter()
                .filter(|contact| contact.body == sled)
                .count(),
            1
        );
        assert!(lab.partings_of(sled).is_empty());
    }
}

#[test]
fn a_closed_chain_keeps_a_bouncing_ball_in() {
    let mut lab = Lab::new(0.0);
    let ring: Vec<_> = (0..=12)
        .map(|index| vec2(80.0, 70.0) + direction((index % 12) as f32 * TAU / 12.0) * 50.0)
        .collect();
    lab.fix(Collider::chain(&ring).unwrap());
    let ball = lab.physics.add(Body {
        bounce: 1.0,
        friction: 0.0,
        velocity: vec2(900.0, 310.0),
        ..Body::new(Motion::Dynamic, Shape::Circle(3.0), vec2(70.0, 60.0))
    });
    lab.step(900);
    assert!(lab.physics.center(ball).distance(vec2(80.0, 70.0)) < 50.0);
    assert!(lab.contacts.len() > 50);
}

#[test]
fn forces_last_one_step_and_follow_newton_in_pixels() {
    let mut lab = Lab::new(0.0);
    let body = lab.physics.add(Body {
        mass: Some(4.0),
        ..Body::new(Motion::Dynamic, TILE, vec2(50.0, 50.0))
    });
    assert_near(lab.physics.mass(body), 4.0, 1e-4);
    lab.physics.apply_impulse(body, vec2(40.0, 0.0));
    assert_near(lab.physics.velocity(body).x, 10.0, 1e-3);

    let inertia = 4.0 * 16.0 * 16.0 / 6.0;
    assert_near(lab.physics.inertia(body), inertia, 0.01);
    for _ in 0..60 {
        lab.physics.apply_force(body, vec2(80.0, 0.0));
        lab.physics.apply_torque(body, inertia);
        lab.step(1);
    }
    lab.step(30);
    assert_near(lab.physics.velocity(body).x, 30.0, 0.01);
    assert_near(lab.physics.spin(body), 1.0, 0.001);

    lab.physics.teleport(body, vec2(300.0, 50.0));
    lab.physics
        .apply_impulse_at(body, vec2(0.0, inertia / 8.0), vec2(308.0, 50.0));
    assert_near(lab.physics.spin(body), 2.0, 0.001);
    lab.physics
        .apply_force_at(body, vec2(0.0, 60.0 * inertia / 8.0), vec2(292.0, 50.0));
    lab.step(1);
    assert_near(lab.physics.spin(body), 1.0, 0.001);

    for bad in [f32::NAN, f32::INFINITY] {
        lab.physics
            .apply_force_at(body, Vec2::splat(bad), Vec2::ZERO);
        lab.physics
            .apply_impulse_at(body, Vec2::ZERO, Vec2::splat(bad));
        lab.physics.set_mass(body, bad);
        lab.physics.set_angle(body, bad);
        lab.step(1);
    }
    lab.physics.set_mass(body, 0.0);
    assert_near(lab.physics.mass(body), 4.0, 1e-4);
    assert_near(lab.physics.spin(body), 1.0, 0.001);
}

#[test]
fn gravity_can_be_scaled_and_a_flipper_hits_what_it_turns_into() {
    let mut lab = Lab::new(GRAVITY);
    let ball = lab.physics.add(Body {
        gravity_scale: 0.0,
        ..Body::new(Motion::Dynamic, Shape::Circle(4.0), vec2(130.0, 70.0))
    });
    let flipper = lab.physics.add(Body::new(
        Motion::Kinematic,
        Collider::capsule(Vec2::ZERO, vec2(40.0, 0.0), 3.0),
        vec2(100.0, 80.0),
    ));
    lab.step(30);
    assert_eq!(lab.physics.center(ball), vec2(130.0, 70.0));
    for tick in 1..=8 {
        lab.physics.turn_to(flipper, -0.1 * tick as f32);
        lab.step(1);
    }
    assert_near(lab.physics.angle(flipper), -0.8, 1e-4);
    assert!(lab.contacts[0].speed > 150.0, "{:?}", lab.contacts);
    let rising = lab.physics.velocity(ball).y;
    assert!(rising < -150.0);
    lab.physics.set_gravity_scale(ball, 0.5);
    lab.step(60);
    assert_near(lab.physics.velocity(ball).y, rising + 200.0, 0.1);
    lab.physics.set_angle(ball, 2.0);
    assert_near(lab.physics.pose(ball, 0.0).1, 2.0, 1e-4);
}

#[test]
fn a_landing_says_how_hard_it_was_from_any_height_on_anything() {
    for height in (10..130).step_by(7) {
        for is_on_body in [false, true] {
            let mut lab = Lab::new(GRAVITY);
            let top = if is_on_body { 140.0 } else { FLOOR };
            lab.fix(Collider::rect(
                vec2(if is_on_body { 50.0 } else { 500.0 }, 150.0),
                vec2(80.0, 20.0),
            ));
            let ball = lab.physics.add(Body {
                mass: Some(3.0),
                ..Body::new(
                    Motion::Dynamic,
                    Shape::Circle(4.0),
                    vec2(50.0, top - 4.0 - height as f32),
                )
            });
            lab.step(70);
            let landing = lab
                .contacts
                .iter()
                .find(|contact| contact.body == ball)
                .unwrap();
            let speed = (2.0 * GRAVITY * height as f32).sqrt();
            assert_near(landing.speed, speed, 10.0);
            assert_near(landing.impulse, 3.0 * speed, 0.3 * 3.0 * speed);
            assert_near(
                lab.physics.touching(ball)[0].impulse,
                3.0 * GRAVITY * DT,
                0.5,
            );
        }
    }
}

#[test]
fn every_contact_that_begins_ends_once_however_it_ends() {
    let ways: [fn(&mut Physics, BodyId); 4] = [
        |physics, body| physics.set_velocity(body, vec2(0.0, -900.0)),
        |physics, body| {
            physics.remove(body);
            physics.add(Body::new(Motion::Fixed, TILE, vec2(900.0, 0.0)));
        },
        |physics, body| physics.set_enabled(body, false),
        |physics, body| physics.set_layers(body, 0, 0),
    ];
    for (way, leave) in ways.into_iter().enumerate() {
        let mut lab = Lab::new(GRAVITY);
        let gate = lab.physics.add(Body {
            sensor: true,
            ..Body::new(Motion::Fixed, TILE, vec2(50.0, 150.0))
        });
        let step = lab.fix(Collider::rect(vec2(70.0, 170.0), Vec2::splat(20.0)));
        let plank = lab.drop(Shape::Box(vec2(50.0, 6.0)), 50.0, 150.0);
        lab.step(300);
        let mut touched: Vec<_> = lab
            .physics
            .touching(plank)
            .iter()
            .map(|contact| contact.other)
            .collect();
        touched.sort();
        assert_eq!(touched, [gate, step, BodyId::TERRAIN]);
        assert!(lab.partings.is_empty());

        leave(&mut lab.physics, plank);
        lab.step(20);
        let mut left = lab.partings_of(plank);
        left.sort();
        assert_eq!(left, touched, "way {way}");
        assert_eq!(lab.partings_of(gate), [plank]);
        assert!(
            lab.physics
                .touching(gate)
                .iter()
                .all(|contact| contact.other != plank)
        );
    }
}

#[test]
fn a_lift_has_a_strength_limits_and_a_servo() {
    let mut lab = Lab::new(GRAVITY);
    let lift = lab.drop(TILE, 50.0, 100.0);
    let rail = lab
        .physics
        .join(BodyId::TERRAIN, lift, Joint::Slider(vec2(0.0, -3.0)))
        .unwrap();
    lab.physics.limit_slider(rail, -10.0..=40.0);
    let mut position_with = |motor, ticks| {
        lab.physics.set_motor(rail, motor);
        lab.step(ticks);
        lab.physics.joint_position(rail)
    };
    assert_near(
        position_with(
            Motor::Speed {
                speed: 30.0,
                strength: 0.9 * GRAVITY,
            },
            120,
        ),
        -10.0,
        0.2,
    );
    assert_near(
        position_with(
            Motor::Speed {
                speed: 30.0,
                strength: 3.0 * GRAVITY,
            },
            60,
        ),
        20.0,
        1.5,
    );
    assert_near(
        position_with(
            Motor::Speed {
                speed: 30.0,
                strength: 3.0 * GRAVITY,
            },
            90,
        ),
        40.0,
        0.2,
    );
    assert_near(
        position_with(
            Motor::Servo {
                position: 15.0,
                strength: f32::INFINITY,
            },
            60,
        ),
        15.0,
        0.3,
    );
    assert_near(position_with(Motor::Off, 90), -10.0, 0.2);
    assert!(lab.physics.center(lift).abs_diff_eq(vec2(50.0, 110.0), 0.2));
}

#[test]
fn a_servo_holds_an_arm_only_with_torque_enough() {
    for (strength, holds) in [(1.2, true), (0.5, false)] {
        let mut lab = Lab::new(GRAVITY);
        let arm = lab.physics.add(Body::plank(
            Motion::Dynamic,
            vec2(50.0, 50.0),
            vec2(90.0, 50.0),
            4.0,
        ));
        let hinge = lab
            .physics
            .join(BodyId::TERRAIN, arm, Joint::Hinge(vec2(50.0, 50.0)))
            .unwrap();
        let needed = lab.physics.mass(arm) * GRAVITY * 20.0;
        lab.physics.set_motor(
            hinge,
            Motor::Servo {
                position: -0.3,
                strength: strength * needed,
            },
        );
        lab.step(240);
        let angle = lab.physics.joint_position(hinge);
        assert_eq!((angle + 0.3).abs() < 0.02, holds, "{angle}");
    }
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

#[test]
fn a_car_drives_on_its_springs() {
    let mut lab = Lab::new(GRAVITY);
    let car = add_car(&mut lab.physics);
    lab.step(240);
    assert_near(lab.physics.velocity(car).x, 12.0 * 6.0, 2.0);
    let sag = GRAVITY / (2.0 * (2.0 * TAU).powi(2));
    assert_near(lab.physics.center(car).y, 140.0 + sag, 0.3);
}

#[test]
fn a_cast_shape_stops_where_it_first_touches() {
    let mut lab = Lab::new(0.0);
    let block = lab.physics.add(Body {
        layers: 4,
        ..Body::new(Motion::Fixed, TILE, vec2(100.0, 80.0))
    });
    lab.step(1);
    let dart = Collider::polygon(&[vec2(-3.0, 0.0), vec2(3.0, 0.0), vec2(0.0, 10.0)])
        .unwrap()
        .and(Shape::Circle(4.0));
    for (mask, body, top) in [
        (u32::MAX, block, 72.0),
        (Physics::TERRAIN_LAYER, BodyId::TERRAIN, FLOOR),
    ] {
        let hit = lab
            .physics
            .cast_shape(&dart, vec2(100.0, 0.0), vec2(100.0, 300.0), mask)
            .unwrap();
        assert_eq!(hit.body, body);
        assert!(
            hit.center.abs_diff_eq(vec2(100.0, top - 10.0), 0.05),
            "{hit:?}"
        );
        assert!(hit.point.abs_diff_eq(vec2(100.0, top), 0.05), "{hit:?}");
        assert!(hit.normal.abs_diff_eq(Vec2::NEG_Y, 0.01), "{hit:?}");
    }
    let resting = vec2(30.0, FLOOR - 7.95);
    let cast = |to| {
        lab.physics
            .cast_shape(TILE, resting, resting + to, u32::MAX)
            .is_some()
    };
    assert_eq!(
        [
            vec2(0.0, -50.0),
            vec2(200.0, 0.0),
            vec2(0.0, 5.0),
            Vec2::NAN
        ]
        .map(cast),
        [false, false, true, false]
    );
    assert_eq!(
        lab.physics.overlapping(&dart, vec2(100.0, 63.0), u32::MAX),
        [block]
    );
}

#[test]
fn a_clone_runs_on_exactly_whatever_the_other_goes_through() {
    for seed in 0..4 {
        let mut lab = Lab::new(GRAVITY);
        let mut rng = Rng::new(seed);
        let mut bodies = vec![add_car(&mut lab.physics)];
        for index in 0..40 {
            let outline = if index % 2 == 0 {
                Collider::polygon(&star(&mut rng)).unwrap()
            } else {
                TILE.into()
            };
            bodies.push(lab.drop(
                outline,
                120.0 + (index % 10) as f32 * 30.0,
                140.0 - (index / 10) as f32 * 30.0,
            ));
        }
        lab.step(20 + 70 * seed as u32);
        lab.physics.apply_force(bodies[1], vec2(9000.0, 0.0));

        let mut clone = lab.physics.clone();
        let mut clones_terrain = lab.terrain.clone();
        let mut stray = lab.physics.clone();
        let mut strays_terrain = lab.terrain.clone();
        strays_terrain.carve(vec2(250.0, 170.0), 90.0);

        let ctx = lab.harness.context();
        let mut run = |physics: &mut Physics, terrain: &mut Terrain, has_company: bool| {
            let mut story = String::new();
            for tick in 0..150 {
                if tick == 40 {
                    terrain.carve(vec2(200.0, 165.0), 30.0);
                }
                physics.step(ctx, &*terrain);
                if has_company {
                    stray.step(ctx, &strays_terrain);
                }
                let ray =
                    physics.raycast(vec2(290.0, 0.0), vec2(290.0, 300.0), Physics::TERRAIN_LAYER);
                let poses: Vec<_> = bodies.iter().map(|&body| physics.pose(body, 0.5)).collect();
                story += &format!(
                    "{poses:?} {ray:?} {:?} {:?}\n",
                    physics.contacts(),
                    physics.partings()
                );
            }
            story
        };
        let first = run(&mut lab.physics, &mut lab.terrain, false);
        assert!(
            first == run(&mut clone, &mut clones_terrain, true),
            "seed {seed}"
        );
        assert!(stray.center(bodies[5]).y > 300.0);
    }
}

#[test]
fn the_debug_view_draws_each_outline_where_it_is() {
    let mut stage = Stage::of(App::new("").resolution(200, 180).window(200, 180));
    let mut lab = Lab::new(0.0);
    lab.fix(Collider::chain(&[vec2(10.0, 20.5), vec2(60.0, 20.5)]).unwrap());
    lab.physics.add(Body {
        sensor: true,
        angle: PI / 2.0,
        ..Body::new(
            Motion::Fixed,
            Collider::capsule(Vec2::ZERO, vec2(30.0, 0.0), 5.0),
            vec2(100.5, 40.0),
        )
    });
    lab.drop(
        Collider::rect(vec2(10.0, 0.0), Vec2::splat(9.0)).and(Shape::Circle(3.0)),
        150.0,
        80.0,
    );
    lab.step(1);
    let physics = lab.physics;
    let picture = stage.picture(move |canvas| canvas.physics(&physics, 2.0));
    let grey = Color::hex(0x9a9ab0);
    assert_pixel(&picture, 30, 20, grey);
    assert_pixel(&picture, 105, 55, Color::hex(0xfde047));
    assert_pixel(&picture, 164, 80, Color::hex(0x63d65a));
    for x in 0..200 {
        assert_pixel(&picture, x, 160, grey);
    }
    assert_pixel(&picture, 64, 170, Color::BLACK);
}
