//! Contacts that begin, last and end.

use super::*;
use crate::support::assert_near;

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
