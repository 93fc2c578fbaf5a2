//! Polygons, chains and compound colliders.

use super::*;
use crate::support::{assert_near, assert_says, error_of, scene::*};
use std::f32::consts::PI;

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
