//! Paths, rays, sight, neighbours and noise, each beside a plain way to the same answer.

use crate::support::{Folder, assert_near, assert_says, error_of, maps};
use shortfuse::prelude::*;
use std::collections::BTreeMap;

const AREA: Area = Area {
    min: ivec2(-7, 3),
    max: ivec2(9, 15),
};

fn any_cell(rng: &mut Rng) -> IVec2 {
    ivec2(
        rng.int(AREA.min.x..AREA.max.x),
        rng.int(AREA.min.y..AREA.max.y),
    )
}

/// What a step costs, in fifths of a plain one, if it is allowed.
fn step_cost(paths: &Paths, from: IVec2, to: IVec2, has_diagonals: bool) -> Option<u32> {
    let is_open = [to, from.with_x(to.x), from.with_y(to.y)]
        .iter()
        .all(|&cell| paths.cost(cell) > 0);
    let length = match (to - from).length_squared() {
        1 => 5,
        2 if has_diagonals => 7,
        _ => return None,
    };
    is_open.then(|| length * u32::from(paths.cost(to)))
}

/// Improves on every cell's cost until none changes.
fn plain_costs(paths: &Paths, goals: &[IVec2], has_diagonals: bool) -> BTreeMap<[i32; 2], u32> {
    let open_goals = goals.iter().filter(|&&goal| paths.cost(goal) > 0);
    let mut costs: BTreeMap<_, _> = open_goals.map(|goal| (goal.to_array(), 0)).collect();
    loop {
        let before = costs.clone();
        for (&to, &left) in &before {
            let to = IVec2::from(to);
            for from in Area::at(to - 1, ivec2(3, 3))
                .cells()
                .filter(|&cell| paths.cost(cell) > 0)
            {
                if let Some(step) = step_cost(paths, from, to, has_diagonals) {
                    let known = costs.entry(from.to_array()).or_insert(u32::MAX);
                    *known = (*known).min(left + step);
                }
            }
        }
        if costs == before {
            return costs;
        }
    }
}

#[test]
fn ways_and_fields_are_the_cheapest_and_cut_no_corner() {
    let mut found = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let has_diagonals = seed % 3 != 0;
        let mut paths = Paths::new(AREA, Vec2::ONE).unwrap();
        if !has_diagonals {
            paths = paths.without_diagonals();
        }
        for _ in 0..3 {
            for _ in 0..40 {
                paths.set(
                    any_cell(&mut rng),
                    *rng.pick(&[0, 0, 0, 1, 2, 9, 255]).unwrap(),
                );
            }
            let goals = [any_cell(&mut rng), any_cell(&mut rng), ivec2(500, 0)];
            paths.lead_to(&goals);
            let to_first = plain_costs(&paths, &goals[..1], has_diagonals);
            for _ in 0..8 {
                let from = any_cell(&mut rng);
                let way = paths.find(from, goals[0]);
                if paths.cost(from) > 0 {
                    let step = |pair: &[IVec2]| {
                        step_cost(&paths, pair[0], pair[1], has_diagonals).unwrap()
                    };
                    let cost = way.map(|way| way.windows(2).map(step).sum::<u32>());
                    assert_eq!(cost.as_ref(), to_first.get(&from.to_array()), "seed {seed}");
                    found += u32::from(cost.is_some());
                }
            }
            let expected = plain_costs(&paths, &goals, has_diagonals);
            for cell in AREA.cells() {
                let cost = expected.get(&cell.to_array()).copied();
                assert_eq!(
                    paths.distance(cell),
                    cost.map(|cost| cost as f32 / 5.0),
                    "seed {seed}"
                );
                if let Some(cost @ 1..) = cost {
                    let next = paths.next(cell).unwrap();
                    assert_eq!(
                        step_cost(&paths, cell, next, has_diagonals).unwrap()
                            + expected[&next.to_array()],
                        cost
                    );
                }
            }
        }
    }
    assert!(found > 200, "{found}");
    assert_says(
        &error_of(Paths::new(Area::ALL, Vec2::ONE)),
        &["limit of 4096"],
    );
}

fn walled(harness: &mut Harness<()>) -> Terrain {
    let material = |cell: IVec2| match (cell.x, cell.y) {
        (10, ..18) => Material::Breakable,
        (4, _) => Material::OneWay,
        _ => Material::Empty,
    };
    maps::terrain(&mut harness.context().assets, ivec2(20, 20), material)
}

#[test]
fn a_horde_goes_round_a_wall_then_through_its_crater_and_round_again_after_a_checkpoint() {
    let mut terrain = walled(&mut Folder::new().harness());
    let whole = terrain.clone();
    let mut paths = Paths::of(&terrain).unwrap();
    paths.set(ivec2(10, 19), 3);
    let goal = ivec2(15, 2);
    let mut ticks_to_goal = |terrain: &Terrain| {
        let mut walker = Mover::new(vec2(40.0, 40.0), Vec2::splat(10.0));
        let mut arrives = |_: &u32| {
            paths.follow(terrain);
            paths.lead_to(&[goal]);
            walker.drops_through = true;
            walker.velocity = paths.direction(walker.center) * 120.0;
            walker.slide(terrain, &[], DT);
            terrain.cell_at(walker.center) == goal
        };
        (0..1000).find(&mut arrives).unwrap()
    };
    let round = ticks_to_goal(&terrain);
    terrain.carve(vec2(168.0, 40.0), 10.0);
    assert!(ticks_to_goal(&terrain) * 2 < round);
    assert_eq!(ticks_to_goal(&whole), round);
    assert_eq!(paths.cost(ivec2(10, 19)), 3);
    assert_eq!(paths.find(ivec2(10, 2), goal).unwrap().len(), 6);
    assert_eq!(paths.find(goal, ivec2(10, 2)), None);
    assert_eq!(paths.direction(Vec2::splat(-99.0)), Vec2::ZERO);
}

#[test]
fn a_ray_stops_where_small_steps_first_meet_a_cell_or_a_slope() {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    let slope = r#"<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile></tileset>"#;
    let mut rng = Rng::new(3);
    let cells: Vec<&str> = (0..400)
        .map(|_| *rng.pick(&["0", "0", "0", "0", "0", "0", "1", "2"]).unwrap())
        .collect();
    let body = maps::TILESET.replace("</tileset>", slope)
        + &maps::csv_layer("ground", "", &cells.join(","));
    folder.write("a.tmx", maps::tmx("width=\"20\" height=\"20\"", &body));
    let map = folder.harness().context().assets.map("a.tmx").unwrap();
    let terrain = Terrain::new(map, &[("ground", Material::Solid)]).unwrap();
    let is_solid = |point: Vec2| {
        let cell = terrain.cell_at(point);
        terrain.map().area.contains(cell)
            && match cells[(cell.y * 20 + cell.x) as usize] {
                "2" => (point % 8.0).element_sum() > 8.0,
                tile => tile == "1",
            }
    };
    let (mut hits, mut slopes) = (0, 0);
    for _ in 0..500 {
        let from = vec2(rng.range(-40.0..200.0), rng.range(-40.0..200.0));
        let heading = if rng.chance(0.2) {
            *rng.pick(&[Vec2::X, Vec2::NEG_Y]).unwrap()
        } else {
            rng.direction()
        };
        let hit = terrain.raycast(from, from + heading * 100.0);
        let free = hit.map_or(100.0, |hit| hit.point.distance(from));
        assert!(
            !(1..(free * 20.0) as u32).any(|step| is_solid(from + heading * step as f32 / 20.0))
        );
        if let Some(hit) = hit {
            assert_eq!(hit.normal == Vec2::ZERO, is_solid(from));
            assert!(
                hit.normal.dot(heading) <= 0.0
                    && is_solid(hit.point + (heading - hit.normal) * 0.002)
            );
            assert!(terrain.cell_rect(hit.cell).distance(hit.point) < 0.001);
            hits += 1;
            slopes += u32::from(hit.normal.x * hit.normal.y > 0.4);
        }
    }
    assert!(hits > 200 && slopes > 10, "{hits} and {slopes}");
}

#[test]
fn a_ray_passes_platforms_leaves_a_surface_and_can_be_very_long() {
    let terrain = walled(&mut Folder::new().harness());
    let hit = terrain.raycast(vec2(8.0, 40.0), vec2(1e12, 40.0)).unwrap();
    assert!(hit.point.distance(vec2(160.0, 40.0)) < 0.001);
    assert_eq!((hit.normal, hit.cell), (Vec2::NEG_X, ivec2(10, 2)));
    for to in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(terrain.raycast(vec2(160.0, 40.0), to), None);
    }
}

#[test]
fn sight_is_mutual_and_ends_at_walls() {
    let open = field_of_view(ivec2(3, -4), 6, |_| false);
    let circle = Area::at(ivec2(-3, -10), ivec2(13, 13))
        .cells()
        .filter(|cell| cell.distance_squared(ivec2(3, -4)) <= 42);
    assert_eq!(open, circle.collect::<Vec<_>>());
    let seen = walled(&mut Folder::new().harness()).field_of_view(ivec2(2, 8), 12);
    assert!((1..16).all(|y| seen.contains(&ivec2(10, y)) && !seen.contains(&ivec2(11, y))));

    for seed in 0..10 {
        let mut rng = Rng::new(seed);
        let walls: Vec<IVec2> = (0..35).map(|_| any_cell(&mut rng)).collect();
        let floor: Vec<IVec2> = AREA.cells().filter(|cell| !walls.contains(cell)).collect();
        let views: Vec<_> = floor
            .iter()
            .map(|&from| field_of_view(from, 9, |cell| walls.contains(&cell)))
            .collect();
        for (a, from_a) in floor.iter().zip(&views) {
            for (b, from_b) in floor.iter().zip(&views) {
                assert_eq!(from_a.contains(b), from_b.contains(a), "{a} and {b}");
            }
        }
    }
}

#[test]
fn neighbours_are_those_that_a_look_at_every_point_finds() {
    let mut rng = Rng::new(5);
    for usual in [10.0, 0.001, 1e9, 0.0, f32::NAN] {
        let mut neighbors = Neighbors::new(usual);
        assert_eq!(neighbors.nearest(Vec2::ZERO, f32::INFINITY), None);
        for (count, spread, stray) in [
            (0, 1.0, 0.0),
            (300, 100.0, 0.0),
            (50, 0.0, 0.0),
            (200, 100.0, 3e38),
            (200, 50.0, f32::NAN),
            (99, 9.0, 1e6),
        ] {
            let mut points: Vec<Vec2> = (0..count)
                .map(|_| rng.direction() * rng.unit() * spread)
                .collect();
            points.extend([vec2(stray, 0.0), vec2(-stray, 0.0)]);
            neighbors.fill(points.iter().copied());
            for radius in [0.0, 4.0, 30.0, 500.0, -1.0, f32::NAN] {
                let center = *rng
                    .pick(&[Vec2::ZERO, vec2(20.0, -31.0), vec2(-140.0, 0.0), Vec2::NAN])
                    .unwrap();
                let mut found: Vec<_> = neighbors.within(center, radius).collect();
                found.sort_by_key(|(index, _)| *index);
                let near = points
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|(_, at)| at.distance(center) <= radius);
                assert_eq!(found, near.collect::<Vec<_>>());
                let least = found
                    .iter()
                    .map(|(_, at)| at.distance(center))
                    .reduce(f32::min);
                assert_eq!(
                    neighbors
                        .nearest(center, radius)
                        .map(|(_, at)| at.distance(center)),
                    least
                );
            }
        }
    }
}

#[test]
fn noise_is_smooth_balanced_and_pinned() {
    let noise = Noise::new(7, 20.0).octaves(3);
    let heights: Vec<f32> = (0..20_000)
        .map(|x| noise.at(vec2(x as f32 / 2.0, 3.0)))
        .collect();
    assert!(
        heights
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() < 0.3)
    );
    assert_near(heights.iter().sum::<f32>() / 20_000.0, 0.0, 0.05);
    assert!(
        heights.iter().any(|&height| height > 0.6) && heights.iter().any(|&height| height < -0.6)
    );
    assert_eq!(heights[100], 0.22531702);
    assert_ne!(
        Noise::new(8, 20.0).octaves(3).at(vec2(50.0, 3.0)),
        heights[100]
    );
}
