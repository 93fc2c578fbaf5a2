//! Shapes cast through the world.

use super::*;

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
