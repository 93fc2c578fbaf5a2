//! A world that is copied, as a snapshot copies it.

use super::*;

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
