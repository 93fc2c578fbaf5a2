//! Motors, servos and springs on joints.

use super::*;
use crate::support::assert_near;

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

#[test]
fn a_car_drives_on_its_springs() {
    let mut lab = Lab::new(GRAVITY);
    let car = add_car(&mut lab.physics);
    lab.step(240);
    assert_near(lab.physics.velocity(car).x, 12.0 * 6.0, 2.0);
    let sag = GRAVITY / (2.0 * (2.0 * TAU).powi(2));
    assert_near(lab.physics.center(car).y, 140.0 + sag, 0.3);
}
