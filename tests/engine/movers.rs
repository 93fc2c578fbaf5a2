//! Moving platforms, steps, what a mover hits, and the ready-made characters.

use crate::support::assert_near;
use shortfuse::prelude::*;

const SIZE: Vec2 = vec2(10.0, 14.0);

/// `#` is solid and `-` one-way, in cells of 16.
fn terrain(rows: &[&str]) -> Terrain {
    let mut game = Harness::new(App::new("Movers"), |_| Ok(())).unwrap();
    let tile = Tile::from(game.context().assets.circle().unwrap());
    let mut map = Map::new(ivec2(20, 20), vec2(16.0, 16.0));
    for sign in ["#", "-"] {
        let mut grid = Grid::default();
        for (y, row) in (0..).zip(rows) {
            for (x, _) in row.match_indices(sign) {
                grid.set(ivec2(x as i32, y), tile);
            }
        }
        map.layers.push(Layer::new(sign, LayerContent::Tiles(grid)));
    }
    Terrain::new(map, &[("#", Material::Solid), ("-", Material::OneWay)]).unwrap()
}

fn fall<'o>(mover: &mut Mover, obstacles: impl Into<Obstacles<'o>>) {
    mover.velocity.y += 900.0 * DT;
    mover.travel(obstacles, DT);
}

fn among<'o>(terrain: Option<&'o Terrain>, platforms: &'o [Platform]) -> Obstacles<'o> {
    Obstacles {
        terrain,
        platforms,
        ..Obstacles::default()
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_platform_that_goes_any_way_at_any_speed() {
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let mut lift = [Platform::new(vec2(100.0, 100.0), vec2(48.0, 8.0))];
        lift[0].is_one_way = rng.chance(0.5);
        let mut rider = Platformer::new(vec2(rng.range(75.0..125.0), 89.0), SIZE);
        let offset = rider.mover.center - lift[0].center;
        let mut velocity = Vec2::ZERO;
        for tick in 0..200 {
            if tick % 20 == 1 {
                velocity = rng.direction() * rng.range(0.0..1500.0);
            }
            lift[0].move_to(lift[0].center + velocity * DT);
            rider.step(
                among(None, &lift),
                PlatformerInput::default(),
                &PlatformerFeel::DEFAULT,
            );
            let Mover {
                center,
                ground,
                is_crushed,
                ..
            } = rider.mover;
            assert!(
                (center - lift[0].center).abs_diff_eq(offset, 0.02),
                "seed {seed}, tick {tick}"
            );
            assert_eq!(ground.unwrap().obstacle, Obstacle::Platform(0));
            assert!(!is_crushed && (tick == 0 || rider.landed.is_none()));
        }
    }
}

#[test]
fn a_platform_pushes_from_each_side_and_crushes_only_when_there_is_no_room() {
    let room = terrain(&[
        "#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######",
    ]);
    let middle = vec2(56.0, 56.0);
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        for speed in [0.25, 3.0, 25.0] {
            let mut ram = [Platform::new(middle - way * 30.0, vec2(12.0, 12.0))];
            let mut mover = Mover::new(middle, vec2(10.0, 10.0));
            let mut front = -24.0;
            while front < 36.0 {
                front = f32::min(front + speed, 36.0);
                ram[0].move_to(middle + way * (front - 6.0));
                mover.travel(among(Some(&room), &ram), DT);
                assert_near(
                    (mover.center - middle).dot(way),
                    (front + 5.0).clamp(0.0, 35.0),
                    0.01,
                );
                assert_eq!(mover.is_crushed, front > 30.1, "{way} at {speed}: {front}");
            }
        }
    }
}

#[test]
fn two_platforms_crush_what_is_between_them() {
    let mut jaws = [-30.0, 30.0].map(|x| Platform::new(vec2(x, 0.0), vec2(20.0, 40.0)));
    let mut mover = Mover::new(vec2(4.0, 0.0), SIZE);
    for gap in (0..40).rev().step_by(2) {
        let x = 10.0 + gap as f32 / 2.0;
        jaws[0].move_to(vec2(-x, 0.0));
        jaws[1].move_to(vec2(x, 0.0));
        mover.travel(among(None, &jaws), DT);
        assert_eq!(mover.is_crushed, gap < 10, "{gap}");
    }
}

#[test]
fn a_wall_or_a_ceiling_scrapes_a_rider_off_a_one_way_platform() {
    let cave = terrain(&["####", "...#", "...#", "...#", "...#", "...#"]);
    for step in [vec2(1.0, 0.0), vec2(0.0, -1.0)] {
        let mut lift = [Platform {
            is_one_way: true,
            ..Platform::new(vec2(24.0, 52.0), vec2(24.0, 8.0))
        }];
        let mut rider = Mover::new(vec2(24.0, 41.0), SIZE);
        for _ in 0..70 {
            lift[0].move_to(lift[0].center + step);
            fall(&mut rider, among(Some(&cave), &lift));
            assert!(!rider.is_crushed && !cave.overlaps(rider.rect().grown(-0.1)));
        }
        assert!(rider.center.y > 60.0, "{step}: {}", rider.center);
    }
}

#[test]
fn it_walks_up_and_down_steps_that_are_low_enough() {
    let stairs = [0.0, 4.0, 8.0, 13.0].map(|height| Rect::new(height * 10.0, -height, 400.0, 50.0));
    let obstacles = Obstacles {
        solids: &stairs,
        ..Obstacles::default()
    };
    let mut mover = Mover {
        step_height: 4.0,
        ..Mover::new(vec2(10.0, -7.0), SIZE)
    };
    for (speed, end) in [(90.0, vec2(125.0, -15.0)), (-60.0, vec2(25.0, -7.0))] {
        for _ in 0..100 {
            mover.velocity.x = speed;
            fall(&mut mover, obstacles);
            assert!(mover.on_ground);
        }
        assert!(mover.center.abs_diff_eq(end, 0.01), "{}", mover.center);
    }
}

#[test]
fn it_names_the_cell_and_the_normal_of_each_hit() {
    let room = terrain(&["####", "#..#", "#..#", "####"]);
    for (x, column) in [(30.0, 1), (34.0, 2)] {
        let mut mover = Mover::new(vec2(x, 30.0), SIZE);
        let mut hit_going = |velocity| {
            mover.velocity = velocity;
            mover.travel(&room, 1.0);
            mover
        };
        let hit = |cell, normal| {
            Some(MoverHit {
                obstacle: Obstacle::Cell(cell),
                normal,
            })
        };
        assert_eq!(
            hit_going(vec2(0.0, -99.0)).ceiling,
            hit(ivec2(column, 0), Vec2::Y)
        );
        assert_eq!(
            hit_going(vec2(0.0, 99.0)).ground,
            hit(ivec2(column, 3), Vec2::NEG_Y)
        );
        assert_eq!(
            hit_going(vec2(99.0, 0.0)).wall,
            hit(ivec2(3, 2), Vec2::NEG_X)
        );
        assert_eq!(hit_going(vec2(-1.0, -1.0)).wall, None);
    }
}

#[test]
fn the_default_jump_clears_three_tiles_and_a_drop_leaves_a_moving_plank() {
    let level = terrain(&["", "", "", "--", "", "", "##"]);
    let mut hero = Platformer::new(vec2(8.0, 89.0), SIZE);
    for tick in 0..60 {
        let input = PlatformerInput {
            jump_pressed: tick == 0,
            jump_held: true,
            ..Default::default()
        };
        hero.step(&level, input, &PlatformerFeel::DEFAULT);
        assert_eq!(hero.jumped, tick == 1, "the press waits for the ground");
    }
    assert_eq!(hero.mover.ground.unwrap().cell(), Some(ivec2(0, 3)));

    for speed in [-60.0, 0.0, 60.0] {
        let mut plank = [Platform {
            is_one_way: true,
            ..Platform::new(vec2(0.0, 11.0), vec2(32.0, 8.0))
        }];
        let mut hero = Platformer::new(Vec2::ZERO, SIZE);
        for tick in 0..40 {
            plank[0].move_to(plank[0].center + Vec2::Y * speed * DT);
            let input = PlatformerInput {
                drop_pressed: tick == 15,
                ..Default::default()
            };
            hero.step(among(None, &plank), input, &PlatformerFeel::DEFAULT);
        }
        assert!(hero.mover.center.y > plank[0].center.y, "{speed}");
    }
}

#[test]
fn a_spring_under_its_feet_is_not_cut_short_by_a_jump() {
    let floor = terrain(&["", "##"]);
    let mut hero = Platformer::new(vec2(8.0, 9.0), SIZE);
    hero.step(&floor, PlatformerInput::default(), &PlatformerFeel::DEFAULT);
    hero.bounce(120.0, &PlatformerFeel::DEFAULT);
    for tick in 0..28 {
        let input = PlatformerInput {
            jump_pressed: tick == 2,
            ..Default::default()
        };
        hero.step(&floor, input, &PlatformerFeel::DEFAULT);
    }
    assert_near(hero.mover.center.y, 9.0 - 120.0, 5.0);
}

#[test]
fn seen_from_above_it_finds_a_door_that_it_nearly_missed_and_no_other() {
    let house = terrain(&["..#", "..#", "...", "..#", "..#"]);
    for (y, gets_through) in [
        (40.0, true),
        (32.0, true),
        (48.0, true),
        (29.0, false),
        (51.0, false),
    ] {
        let mut hero = TopDown::new(vec2(8.0, y), vec2(10.0, 10.0));
        for _ in 0..50 {
            hero.step(&house, Vec2::X, &TopDownFeel::DEFAULT);
            assert!(
                (hero.mover.center.y - hero.mover.previous.y).abs() <= 1.51,
                "it never jumps"
            );
        }
        assert_eq!(hero.mover.center.x > 53.0, gets_through, "{y}");
    }
    let mut hero = TopDown::new(Vec2::ZERO, SIZE);
    for (way, speed) in [
        (vec2(1.0, 1.0), 90.0),
        (vec2(0.0, -0.5), 45.0),
        (Vec2::ZERO, 0.0),
    ] {
        for _ in 0..20 {
            hero.step(Obstacles::default(), way, &TopDownFeel::DEFAULT);
        }
        assert_near(hero.mover.velocity.length(), speed, 0.01);
    }
    assert_eq!(hero.facing, Vec2::NEG_Y);
}

#[test]
fn many_solids_stop_and_lift_a_mover_as_a_slice_of_them_does() {
    let mut hits = 0;
    for seed in 0..10 {
        let mut rng = Rng::new(seed);
        let mut place = || vec2(rng.range(-300.0..300.0), rng.range(-300.0..300.0));
        let mut rects: Vec<_> = (0..200)
            .map(|_| Rect::at(place(), place().abs() / 8.0))
            .collect();
        let mut movers: Vec<_> = (0..30).map(|_| Mover::new(place(), SIZE)).collect();
        rects.push(Rect::new(-5000.0, 350.0, 10_000.0, 9.0));
        rects.push(Rect::new(f32::NAN, 0.0, 1.0, 1.0));
        let mut solids = Solids::default();
        for _ in 0..100 {
            for rect in rects.iter_mut().step_by(3) {
                *rect = rect.moved(vec2(0.0, -0.4));
            }
            solids.fill(rects.iter().copied());
            for mover in &mut movers {
                mover.velocity.x = rng.range(-900.0..900.0);
                let mut twin = *mover;
                fall(
                    mover,
                    Obstacles {
                        solids: &rects,
                        ..Obstacles::default()
                    },
                );
                fall(&mut twin, &solids);
                assert_eq!(
                    (twin.center, twin.velocity),
                    (mover.center, mover.velocity),
                    "seed {seed}"
                );
                hits += usize::from(mover.on_wall);
            }
        }
    }
    assert!(hits > 1000);
}
