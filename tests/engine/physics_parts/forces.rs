//! Forces, impulses and gravity.

use super::*;
use crate::support::assert_near;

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
