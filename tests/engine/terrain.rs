//! Craters, and the character mover.

use crate::support::{Folder, assert_near, maps, scene::*};
use Material::*;
use shortfuse::prelude::*;

fn terrain(size: IVec2, material_at: impl Fn(IVec2) -> Material) -> Terrain {
    maps::terrain(
        &mut Folder::new().harness().context().assets,
        size,
        material_at,
    )
}

#[test]
fn radius_one_two_and_three_clear_5_13_and_29_cells() {
    let solid = terrain(ivec2(9, 9), |_| Breakable);
    let cleared = |radius: f32| solid.clone().carve(vec2(72.0, 72.0), radius).len();
    assert_eq!([16.0, 32.0, 48.0].map(cleared), [5, 13, 29]);
    assert_eq!([f32::NAN, -1.0, f32::INFINITY].map(cleared), [0, 0, 81]);
}

#[test]
fn a_tile_is_set_on_one_layer_by_name_and_the_others_stay() {
    let mut terrain = terrain(ivec2(2, 1), |_| Breakable);
    let cell = IVec2::ZERO;
    let ground = terrain.map().layer("ground").and_then(Layer::tiles);
    let tile = ground.unwrap().get(cell);
    assert!(terrain.set_on("Bedrock", cell, tile));
    assert_eq!(terrain.material(cell), Solid);
    assert!(terrain.set_on("bedrock", cell, Tile::EMPTY));
    assert_eq!(terrain.material(cell), Breakable);
    assert!(!terrain.set_on("sand", cell, tile));
}

#[test]
fn a_crater_is_what_brute_force_says() {
    let area = Area::at(IVec2::ZERO, ivec2(40, 40));
    let material_at = |cell: IVec2| {
        let materials = [Empty, Solid, OneWay, Breakable, Breakable, Breakable];
        let mut rng = Rng::stream(cell.x as u64, cell.y as u64);
        materials[rng.int(0..6) as usize]
    };
    let pristine = terrain(area.size(), material_at);
    let mut rng = Rng::new(2);
    for _ in 0..400 {
        // In sixteenths of a cell, so that the oracle is exact in whole numbers.
        let center = ivec2(rng.int(-60..700), rng.int(-60..700));
        let radius = rng.int(0..90);
        let is_hit = |cell: IVec2| {
            material_at(cell) == Breakable
                && (cell * 16 + 8 - center).length_squared() <= radius * radius
        };
        let mut terrain = pristine.clone();
        let carved: Vec<_> = terrain
            .carve(center.as_vec2(), radius as f32)
            .into_iter()
            .map(|(cell, _)| cell)
            .collect();
        let hit: Vec<_> = area.cells().filter(|&cell| is_hit(cell)).collect();
        assert_eq!(carved, hit);
        for cell in area.cells() {
            let expected = if is_hit(cell) {
                Empty
            } else {
                material_at(cell)
            };
            assert_eq!(terrain.material(cell), expected, "at {cell}");
        }
    }
}

#[test]
fn one_blast_shows_in_the_grid_in_a_ray_cast_and_in_the_picture() {
    let mut stage = Stage::new(160, 160);
    let mut terrain = maps::terrain(stage.assets(), ivec2(10, 10), |cell| {
        if cell.y >= 3 { Breakable } else { Empty }
    });
    let mut physics = Physics::new(16.0, Vec2::ZERO);
    let mut check = |terrain: &Terrain, material: Material, surface_y: f32, cells_drawn: usize| {
        assert_eq!(terrain.material(ivec2(5, 5)), material);

        physics.step(stage.harness.context(), terrain);
        let hit = physics
            .raycast(vec2(88.0, 0.0), vec2(88.0, 160.0), u32::MAX)
            .unwrap();
        assert_eq!(hit.body, BodyId::TERRAIN);
        assert_eq!(hit.normal, Vec2::NEG_Y);
        assert_eq!(hit.point.y.round(), surface_y);

        let map = terrain.map().clone();
        let picture = stage.picture(move |canvas| canvas.map(&map));
        assert_eq!(count(&picture, GREEN) / 256, cells_drawn);
    };
    check(&terrain, Breakable, 48.0, 70);
    let snapshot = terrain.clone();
    terrain.carve(vec2(88.0, 56.0), 32.0);
    check(&terrain, Empty, 96.0, 61);
    check(&snapshot, Breakable, 48.0, 70);
}

#[test]
fn a_crater_gets_scorched_edges_from_the_tilesets_terrain_sets() {
    let folder = Folder::with_assets();
    let cells = format!("{}47", "47,".repeat(24));
    let body = format!(
        "<tileset firstgid=\"1\" source=\"tiles/hills.tsx\"/>{}",
        maps::csv_layer("ground", "", &cells)
    );
    folder.write(
        "a.tmx",
        maps::tmx(
            r#"width="5" height="5" tilewidth="16" tileheight="16""#,
            &body,
        ),
    );
    let mut harness = folder.harness();
    let assets = &mut harness.context().assets;
    let mut terrain = Terrain::new(assets.map("a.tmx").unwrap(), &[("ground", Breakable)]).unwrap();
    terrain.carve(vec2(40.0, 40.0), 1.0);
    let tile = |cell| terrain.map().layers[0].tiles().unwrap().get(cell);
    let around = Area::at(IVec2::ONE, IVec2::splat(3))
        .cells()
        .filter(|cell| *cell != ivec2(2, 2));
    let distinct: std::collections::HashSet<_> = around
        .map(tile)
        .chain([tile(IVec2::ZERO), tile(ivec2(4, 2))])
        .collect();
    assert_eq!(
        distinct.len(),
        9,
        "each neighbour has an edge of its own, and the rest is as it was"
    );
    let row = |cell, y| {
        (0..16)
            .map(|x| assets.pixel(tile(cell), ivec2(x, y)))
            .collect::<Vec<_>>()
    };
    assert_ne!(row(ivec2(2, 3), 1), row(IVec2::ZERO, 1));
}

fn step(mover: &mut Mover, terrain: &Terrain, run: f32) {
    mover.velocity = vec2(run, mover.velocity.y + 800.0 * DT);
    mover.slide(terrain, &[], DT);
}

#[test]
fn a_mover_never_snags_on_a_floor_of_any_length() {
    let floor = terrain(ivec2(4096, 4), |cell| {
        if cell.y < 3 {
            Empty
        } else {
            [Solid, Breakable, OneWay][cell.x as usize / 5 % 3]
        }
    });
    for (size, speed) in [
        (vec2(11.0, 14.0), 112.0),
        (vec2(16.0, 16.0), -77.7),
        (vec2(40.0, 3.0), 900.0),
    ] {
        let start_x = if speed > 0.0 { 40_000.0 } else { 3000.0 };
        let mut mover = Mover::new(vec2(start_x, 48.0 - size.y / 2.0), size);
        for _ in 0..900 {
            step(&mut mover, &floor, speed);
            assert!(mover.on_ground);
            assert!(!mover.on_wall);
            assert_near(mover.center.x - mover.previous.x, speed * DT, 0.01);
            assert_near(mover.rect().max.y, 48.0, 0.001);
        }
    }
}

#[test]
fn a_jump_loses_no_height_against_a_wall_and_stops_at_a_ceiling() {
    let room = terrain(ivec2(4, 10), |cell| {
        if cell.y == 9 || cell.x == 3 || cell == ivec2(0, 6) {
            Solid
        } else {
            Empty
        }
    });
    // Gives the mover as it was at the top of its jump.
    let jump = |x: f32, run: f32| {
        let mut mover = Mover {
            velocity: vec2(0.0, -330.0),
            ..Mover::new(vec2(x, 137.0), vec2(11.0, 14.0))
        };
        let mut path = Vec::new();
        for _ in 0..40 {
            step(&mut mover, &room, run);
            path.push(mover);
        }
        path.into_iter()
            .min_by(|a, b| a.center.y.total_cmp(&b.center.y))
            .unwrap()
    };
    let free = jump(30.0, 0.0);
    let against = jump(42.5, 200.0);
    let under = jump(8.0, 0.0);
    assert_eq!(against.center.y, free.center.y);
    assert!(against.on_wall);
    assert!(!free.on_wall);
    assert_eq!(under.rect().min.y, 112.0);
    assert!(under.on_ceiling);
    assert!(!free.on_ceiling);
}

#[test]
fn a_platform_holds_only_what_comes_from_above() {
    let terrain = terrain(
        ivec2(3, 10),
        |cell| if cell.y == 5 { OneWay } else { Empty },
    );
    let mut mover = Mover {
        velocity: vec2(0.0, -330.0),
        ..Mover::new(vec2(24.0, 120.0), vec2(11.0, 14.0))
    };
    for _ in 0..90 {
        step(&mut mover, &terrain, 0.0);
    }
    assert_eq!(mover.rect().max.y, 80.0);
    assert!(mover.on_ground);
    mover.drops_through = true;
    for _ in 0..20 {
        step(&mut mover, &terrain, 0.0);
    }
    assert!(mover.center.y > 100.0);
}

#[test]
fn a_mover_at_any_speed_ends_outside_the_terrain() {
    let cave = terrain(ivec2(30, 30), |cell| {
        if cell != ivec2(15, 15) && Rng::stream(cell.x as u64, cell.y as u64).chance(0.3) {
            Solid
        } else {
            Empty
        }
    });
    let mut rng = Rng::new(4);
    for _ in 0..60 {
        let mut mover = Mover::new(
            vec2(248.0, 248.0),
            vec2(rng.range(2.0..16.0), rng.range(2.0..16.0)),
        );
        for _ in 0..200 {
            mover.velocity = rng.direction() * rng.range(0.0..60.0).powi(2);
            mover.slide(&cave, &[], DT);
            assert!(!cave.overlaps(mover.rect().grown(-0.1)), "{mover:?}");
        }
    }
}

#[test]
fn shapes_drawn_on_tiles_are_slopes_for_movers_and_colliders_for_bodies() {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    let slope = r#"<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile></tileset>"#;
    let down = 2 | 1u32 << 31;
    let cells = format!("0,0,0,2,1,{down},0,0,0, 0,0,2,1,1,1,{down},0,0, 1,1,1,1,1,1,1,1,1");
    let body = maps::TILESET.replace("</tileset>", slope) + &maps::csv_layer("ground", "", &cells);
    folder.write("a.tmx", maps::tmx(r#"width="9" height="3""#, &body));
    let mut harness = folder.harness();
    let map = harness.context().assets.map("a.tmx").unwrap();
    let hill = Terrain::new(map, &[("ground", Solid)]).unwrap();
    let mut mover = Mover::new(vec2(4.0, 13.0), vec2(4.0, 6.0));
    for _ in 0..64 {
        step(&mut mover, &hill, 60.0);
        let Rect { min, max } = mover.rect();
        assert!(mover.on_ground, "{mover:?}");
        assert!(!mover.on_wall, "{mover:?}");
        let ground = (32.0 - max.x).max(min.x - 40.0).clamp(0.0, 16.0);
        assert_near(max.y, ground, 0.1);
        if ground > 0.5 && ground < 15.5 && (ground - 8.0).abs() > 0.5 {
            let slant = vec2((mover.center.x - 36.0).signum(), -1.0).normalize();
            assert!(
                mover.ground.unwrap().normal.abs_diff_eq(slant, 0.01),
                "{mover:?}"
            );
        }
    }
    assert_near(mover.center.x, 68.0, 0.01);
    let mut physics = Physics::new(8.0, Vec2::ZERO);
    physics.step(harness.context(), &hill);
    for (x, y, slant) in [(18.0, 14.0, -1.0), (46.0, 6.0, 1.0)] {
        let hit = physics
            .raycast(vec2(x, -10.0), vec2(x, 30.0), u32::MAX)
            .unwrap();
        assert!(hit.point.abs_diff_eq(vec2(x, y), 0.01), "{hit:?}");
        assert!(
            hit.normal.abs_diff_eq(vec2(slant, -1.0).normalize(), 0.01),
            "{hit:?}"
        );
    }
}
