//! Bodies, contacts, queries and joints.

use crate::support::{Folder, assert_near, assert_says, maps};
use shortfuse::prelude::*;

struct Lab {
    harness: Harness<()>,
    terrain: Terrain,
    physics: Physics,
}

impl Lab {
    /// With a floor of this material, two cells thick, at y = 160.
    fn new(floor: Material) -> Self {
        let mut harness = Folder::new().harness();
        let terrain = maps::terrain(&mut harness.context().assets, ivec2(200, 12), |cell| {
            if cell.y >= 10 { floor } else { Material::Empty }
        });
        Self {
            harness,
            terrain,
            physics: Physics::new(16.0, vec2(0.0, 400.0)),
        }
    }

    /// Gives all the contacts of these steps.
    fn step(&mut self, ticks: u32) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for _ in 0..ticks {
            self.physics.step(self.harness.context(), &self.terrain);
            contacts.extend(self.physics.contacts());
        }
        contacts
    }
}

fn ball(x: f32, y: f32) -> Body {
    Body::new(Motion::Dynamic, Shape::Circle(4.0), vec2(x, y))
}

#[test]
fn what_slept_on_a_crater_falls() {
    // The second lies where two chunks meet.
    for x in [88.0, 512.0] {
        let mut lab = Lab::new(Material::Breakable);
        let shape = Shape::Box(Vec2::splat(14.0));
        let bottom = lab
            .physics
            .add(Body::new(Motion::Dynamic, shape, vec2(x, 153.0)));
        let top = lab
            .physics
            .add(Body::new(Motion::Dynamic, shape, vec2(x, 139.0)));
        let stack = [bottom, top];
        lab.step(300);
        assert!(stack.iter().all(|&body| lab.physics.is_asleep(body)));
        lab.terrain.carve(vec2(x, 176.0), 40.0);
        lab.step(1);
        assert!(stack.iter().all(|&body| lab.physics.velocity(body).y > 0.0));
        lab.step(60);
        assert!(stack.iter().all(|&body| lab.physics.center(body).y > 200.0));
    }
}

#[test]
fn nothing_catches_where_two_chunks_of_floor_meet() {
    for shape in [Shape::Circle(6.0), Shape::Box(Vec2::splat(12.0))] {
        let mut lab = Lab::new(Material::Solid);
        let body = lab.physics.add(Body {
            shape,
            upright: true,
            friction: 0.0,
            ..ball(20.0, 154.0)
        });
        for _ in 0..900 {
            let driven = lab.physics.velocity(body).with_x(170.0);
            lab.physics.set_velocity(body, driven);
            lab.step(1);
            let center = lab.physics.center(body);
            let velocity = lab.physics.velocity(body);
            assert!(velocity.x > 160.0, "{shape:?} is slowed at {center}");
            assert!(velocity.y.abs() < 5.0, "{shape:?} is bumped at {center}");
        }
    }
}

#[test]
fn a_contact_says_where_even_the_fastest_body_touched() {
    for speed in [0.0, 200.0, 3000.0] {
        let mut lab = Lab::new(Material::Solid);
        let body = lab.physics.add(Body {
            velocity: vec2(0.0, speed),
            ..ball(100.0, 20.0)
        });
        let contact = lab.step(90)[0];
        assert_eq!(contact.body, body);
        assert_eq!(contact.other, BodyId::TERRAIN);
        assert!(
            contact.point.abs_diff_eq(vec2(100.0, 160.0), 0.1),
            "{contact:?}"
        );
        assert!(contact.normal.abs_diff_eq(Vec2::NEG_Y, 0.01), "{contact:?}");
    }
}

#[test]
fn a_fast_body_never_sinks_in_whatever_the_gap_on_its_last_step() {
    for is_terrain in [true, false] {
        let Lab {
            mut harness,
            terrain,
            mut physics,
        } = Lab::new(Material::Solid);
        if !is_terrain {
            let floor = Shape::Box(vec2(3200.0, 32.0));
            physics.add(Body::new(Motion::Fixed, floor, vec2(1600.0, 176.0)));
        }
        let mut bodies = Vec::new();
        for index in 0..300u16 {
            let x = f32::from(index) * 10.0 + 9.0;
            let y = 140.0 + f32::from(index) / 50.0;
            bodies.push(physics.add(Body {
                velocity: vec2(0.0, 290.0),
                ..ball(x, y)
            }));
        }
        for _ in 0..10 {
            physics.step(harness.context(), is_terrain.then_some(&terrain));
            for &body in &bodies {
                assert!(physics.center(body).y < 158.0, "{is_terrain}");
            }
        }
    }
}

#[test]
fn a_body_passes_up_through_a_platform_and_lands_on_it() {
    let mut lab = Lab::new(Material::OneWay);
    let body = lab.physics.add(Body {
        velocity: vec2(0.0, -500.0),
        ..ball(100.0, 230.0)
    });
    let contacts = lab.step(40);
    assert!(contacts.is_empty());
    lab.step(240);
    assert_near(lab.physics.center(body).y, 156.0, 0.2);
}

#[test]
fn sensors_report_once_and_masks_decide_what_meets() {
    let mut lab = Lab::new(Material::Solid);
    let gate = lab.physics.add(Body {
        sensor: true,
        layers: 4,
        ..Body::new(
            Motion::Fixed,
            Shape::Box(vec2(400.0, 10.0)),
            vec2(200.0, 80.0),
        )
    });
    let falls = lab.physics.add(Body {
        mask: u32::MAX,
        ..ball(50.0, 20.0)
    });
    let ghost = lab.physics.add(Body {
        mask: 0,
        ..ball(100.0, 20.0)
    });
    let carried = lab.physics.add(Body {
        motion: Motion::Kinematic,
        ..ball(150.0, 20.0)
    });
    lab.step(1);
    lab.physics.move_to(carried, vec2(150.0, 80.0));
    let contacts = lab.step(90);
    let entered: Vec<_> = contacts
        .iter()
        .filter(|contact| contact.body == gate)
        .map(|contact| contact.other)
        .collect();
    assert_eq!(entered, [carried, falls]);
    assert!(lab.physics.center(ghost).y > 300.0);
    let around = |mask| {
        lab.physics
            .overlapping(Shape::Circle(8.0), vec2(50.0, 156.0), mask)
    };
    assert_eq!(around(u32::MAX), [falls, BodyId::TERRAIN]);
    assert_eq!(around(Physics::TERRAIN_LAYER), [BodyId::TERRAIN]);
    let first = |mask| {
        lab.physics
            .raycast(vec2(50.0, 0.0), vec2(50.0, 300.0), mask)
            .map(|hit| hit.body)
    };
    assert_eq!(first(u32::MAX), Some(falls));
    assert_eq!(first(Physics::TERRAIN_LAYER), Some(BodyId::TERRAIN));
    assert_eq!(first(4), None);
}

#[test]
fn a_removed_body_and_values_that_are_not_numbers_do_no_harm() {
    let mut lab = Lab::new(Material::Solid);
    let gone = lab.physics.add(ball(50.0, 20.0));
    lab.physics.remove(gone);
    let body = lab.physics.add(ball(70.0, 20.0));
    lab.physics.teleport(gone, vec2(9.0, 9.0));
    lab.physics.teleport(body, Vec2::NAN);
    lab.physics.set_velocity(body, Vec2::INFINITY);
    lab.physics.add(Body {
        velocity: Vec2::NAN,
        shape: Shape::Circle(f32::NAN),
        ..ball(f32::NAN, 0.0)
    });
    lab.step(120);
    assert_eq!(lab.physics.center(gone), Vec2::ZERO);
    assert_eq!(lab.physics.center(body).round(), vec2(70.0, 156.0));
    assert_eq!(
        lab.physics.raycast(Vec2::NAN, Vec2::INFINITY, u32::MAX),
        None
    );
}

#[test]
fn joints_hold_until_they_are_untied() {
    let pin = vec2(1000.0, 20.0);
    let end = vec2(1040.0, 20.0);
    let spring = Joint::Spring {
        from: pin,
        to: end,
        hertz: 4.0,
        damping: 0.5,
    };
    for (joint, stretch, swings) in [
        (Joint::Hinge(pin), 0.5, true),
        (Joint::Rope(pin, end), 0.5, true),
        (spring, 3.0, true),
        (Joint::Weld, 0.5, false),
    ] {
        let mut lab = Lab::new(Material::Solid);
        let bob = lab.physics.add(ball(end.x, end.y));
        let joint = lab.physics.join(BodyId::TERRAIN, bob, joint).unwrap();
        lab.step(35);
        assert_near(lab.physics.center(bob).distance(pin), 40.0, stretch);
        assert_eq!(lab.physics.center(bob).y > 50.0, swings);
        let [held, _] = lab.physics.joint_ends(joint, 1.0).unwrap();
        assert!(held.abs_diff_eq(if swings { pin } else { end }, 0.01));
        lab.physics.unjoin(joint);
        assert_eq!(lab.physics.joint_ends(joint, 1.0), None);
        lab.step(120);
        assert_near(lab.physics.center(bob).y, 156.0, 0.5);
    }
}

#[test]
fn a_hinge_has_a_motor_and_stops_and_drag_slows_a_body() {
    let mut lab = Lab::new(Material::Solid);
    let plank = lab.physics.add(Body::plank(
        Motion::Dynamic,
        vec2(60.0, 50.0),
        vec2(140.0, 50.0),
        4.0,
    ));
    let slowed = lab.physics.add(Body {
        velocity: vec2(100.0, 0.0),
        drag: 2.0,
        ..ball(300.0, 0.0)
    });
    let hinge = lab
        .physics
        .join(BodyId::TERRAIN, plank, Joint::Hinge(vec2(100.0, 50.0)))
        .unwrap();
    lab.physics.limit_hinge(hinge, -0.1..=0.8);
    lab.physics.drive_hinge(hinge, 1.0);
    lab.step(30);
    assert_near(lab.physics.angle(plank), 0.5, 0.03);
    assert_near(
        lab.physics.velocity(slowed).x,
        100.0 / std::f32::consts::E,
        1.5,
    );
    lab.step(60);
    assert_near(lab.physics.angle(plank), 0.8, 0.02);
}

#[test]
fn a_fast_body_hits_a_thin_one_whatever_moves_that() {
    let targets = [
        (Motion::Kinematic, 0.0),
        (Motion::Dynamic, 0.0),
        (Motion::Dynamic, -3000.0),
        (Motion::Kinematic, -900.0),
    ];
    for (motion, speed) in targets {
        for start in 0..50 {
            let mut lab = Lab::new(Material::Empty);
            lab.physics.set_gravity(Vec2::ZERO);
            let plank = Body::new(motion, Shape::Box(vec2(2.0, 60.0)), vec2(500.0, 50.0));
            let plank = lab.physics.add(Body {
                velocity: vec2(speed, 0.0),
                upright: true,
                ..plank
            });
            let bullet = lab.physics.add(Body {
                velocity: vec2(3000.0, 0.0),
                ..ball(start as f32 * 2.0, 50.0)
            });
            let contacts = lab.step(20);
            assert!(
                contacts
                    .iter()
                    .any(|contact| contact.body == bullet && contact.other == plank)
            );
            assert!(
                lab.physics.center(bullet).x < lab.physics.center(plank).x,
                "{motion:?} at {speed}, from {start}"
            );
        }
    }
}

#[test]
fn a_fast_body_bounces_off_a_paddle_and_is_noticed_by_a_moving_sensor() {
    for start in 0..25 {
        let mut lab = Lab::new(Material::Empty);
        lab.physics.set_gravity(Vec2::ZERO);
        let wall = |x| {
            Body::new(
                Motion::Kinematic,
                Shape::Box(vec2(2.0, 60.0)),
                vec2(x, 50.0),
            )
        };
        let gate = lab.physics.add(Body {
            sensor: true,
            ..wall(300.0)
        });
        lab.physics.add(wall(500.0));
        let bullet = lab.physics.add(Body {
            velocity: vec2(3000.0, 0.0),
            bounce: 0.5,
            ..ball(start as f32 * 2.0, 50.0)
        });
        let contacts = lab.step(12);
        let at_the_gate = contacts.iter().filter(|contact| contact.body == gate);
        assert_eq!(at_the_gate.count(), 1, "from {start}");
        assert_near(lab.physics.velocity(bullet).x, -1500.0, 30.0);
    }
}

#[test]
fn a_kinematic_body_keeps_a_velocity_until_it_is_given_a_place() {
    let mut lab = Lab::new(Material::Solid);
    let lift = lab.physics.add(Body::new(
        Motion::Kinematic,
        Shape::Box(vec2(40.0, 8.0)),
        vec2(100.0, 100.0),
    ));
    let rider = lab.physics.add(ball(100.0, 92.0));
    lab.physics.set_velocity(lift, vec2(0.0, -30.0));
    lab.step(60);
    assert_near(lab.physics.center(lift).y, 70.0, 0.01);
    assert_near(lab.physics.center(rider).y, 62.0, 0.3);
    lab.physics.move_to(lift, vec2(100.0, 71.0));
    lab.step(30);
    assert_near(lab.physics.center(lift).y, 71.0, 0.01);
    lab.physics.set_spin(lift, 1.0);
    lab.step(30);
    assert_near(lab.physics.angle(lift), 0.5, 0.01);
    assert_near(lab.physics.center(lift).y, 71.0, 0.01);
}

#[test]
fn each_body_finds_its_own_contacts_among_many() {
    let mut lab = Lab::new(Material::Solid);
    let bodies: Vec<_> = (0..300)
        .map(|index| lab.physics.add(ball(3000.0 - index as f32 * 9.0, 156.0)))
        .collect();
    lab.step(1);
    for body in bodies {
        let own: Vec<_> = lab
            .physics
            .contacts_of(body)
            .map(|contact| contact.point.x.round())
            .collect();
        assert_eq!(own, [lab.physics.center(body).x.round()]);
    }
}

#[test]
fn a_unit_that_is_no_size_gets_a_message() {
    for unit in [0.0, -16.0, f32::NAN, f32::INFINITY] {
        let mut lab = Lab::new(Material::Solid);
        lab.physics = Physics::new(unit, vec2(0.0, 400.0));
        let body = lab.physics.add(ball(50.0, 20.0));
        lab.step(120);
        assert_near(lab.physics.center(body).y, 156.0, 0.2);
        lab.harness.step(1);
        assert_says(&lab.harness.messages()[0], &["Physics::new", "`unit`"]);
    }
}
