//! Maps that a game fills itself, and points and sprites among their cells.

use crate::support::{assert_says, error_of, maps::*, scene::*};
use shortfuse::prelude::*;

fn load(stage: &mut Stage, attributes: &str, body: &str) -> Map {
    stage.folder.write("a.tmx", tmx(attributes, body));
    stage.assets().map("a.tmx").unwrap()
}

#[test]
fn a_tile_by_its_id_is_the_one_that_tiled_would_put() {
    let mut stage = Stage::new(8, 8);
    write_tiles(&stage.folder, "tiles.png");
    let map = load(
        &mut stage,
        "",
        &(TILESET.to_owned() + &csv_layer("a", "", "3,0,0,0")),
    );
    assert_eq!(
        map.tile("T", 2).unwrap(),
        map.layers[0].tiles().unwrap().get(IVec2::ZERO)
    );
    assert_says(&error_of(map.tile("t", 4)), &["\"t\"", "no tile 4"]);
    assert_says(&error_of(map.tile("rock", 0)), &["\"rock\"", "[\"t\"]"]);
}

#[test]
fn autotiled_ground_has_a_rim_just_where_it_ends() {
    // Sixteen frames of 4x4, red along each side that they don't join.
    let rimmed = |x: u32, y: u32| {
        let joins = x / 4;
        let on_side = [y == 0, x % 4 == 3, y == 3, x.is_multiple_of(4)];
        if (0..4).any(|side| on_side[side] && joins & (1 << side) == 0) {
            RED
        } else {
            GREEN
        }
    };
    let mut stage = Stage::new(48, 48);
    stage.folder.image("rim.png", 64, 4, rimmed);
    let wang_tile = |id: u32| {
        format!(
            r#"<wangtile tileid="{id}" wangid="{},0,{},0,{},0,{},0"/>"#,
            id & 1,
            id >> 1 & 1,
            id >> 2 & 1,
            id >> 3
        )
    };
    let wang_tiles: String = (0..16).map(wang_tile).collect();
    let body = format!(
        r##"<tileset firstgid="1" name="rim" tilewidth="4" tileheight="4"><image source="rim.png"/><wangsets><wangset name="Grass" type="edge" tile="-1">
        <wangcolor name="a" color="#00ff00" tile="-1" probability="1"/>{wang_tiles}</wangset></wangsets></tileset>{}"##,
        csv_layer("ground", "", "1,1,1,1")
    );
    let mut map = load(&mut stage, "tilewidth=\"4\" tileheight=\"4\"", &body);
    let noise = Noise::new(2, 7.0);
    let is_ground = |cell: IVec2| noise.at(cell.as_vec2()) > -0.1;
    let area = Area::at(IVec2::ZERO, ivec2(12, 12));
    map.autotile("ground", "grass", area, is_ground).unwrap();
    assert_says(
        &error_of(map.autotile("ground", "sand", area, is_ground)),
        &["\"sand\"", "Grass"],
    );
    assert_says(
        &error_of(map.autotile("sky", "grass", area, is_ground)),
        &["\"sky\""],
    );

    let picture = stage.picture(move |canvas| canvas.map(&map));
    for at in Area::at(IVec2::ZERO, ivec2(48, 48)).cells() {
        let is_on_ground = |step: IVec2| is_ground((at + step).div_euclid(IVec2::splat(4)));
        let is_inner = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .into_iter()
            .all(is_on_ground);
        let ground = if is_inner { GREEN } else { RED };
        assert_pixel(
            &picture,
            at.x as u32,
            at.y as u32,
            if is_on_ground(IVec2::ZERO) {
                ground
            } else {
                BLACK
            },
        );
    }
    assert!(count(&picture, RED) > 200 && count(&picture, BLACK) > 200);

    let mut grid = Grid::default();
    grid.autotile(
        area,
        stage.assets().sheet("rim.png", 4, 4).unwrap(),
        is_ground,
    );
    assert_eq!(
        stage.picture(move |canvas| canvas.tiles(&grid, Vec2::splat(4.0), WHITE)),
        picture
    );
}

#[test]
fn a_points_cell_is_the_one_whose_shape_holds_it_in_every_orientation() {
    let diamond = [
        vec2(16.0, 0.0),
        vec2(32.0, 12.0),
        vec2(16.0, 24.0),
        vec2(0.0, 12.0),
    ]
    .to_vec();
    let pointed = [
        vec2(16.0, 0.0),
        vec2(32.0, 7.0),
        vec2(32.0, 17.0),
        vec2(16.0, 24.0),
        vec2(0.0, 17.0),
        vec2(0.0, 7.0),
    ]
    .to_vec();
    let flat = [
        vec2(11.0, 0.0),
        vec2(21.0, 0.0),
        vec2(32.0, 12.0),
        vec2(21.0, 24.0),
        vec2(11.0, 24.0),
        vec2(0.0, 12.0),
    ]
    .to_vec();
    let mut stage = Stage::new(8, 8);
    let mut rng = Rng::new(1);
    for (attributes, shape) in [
        (
            r#"orientation="orthogonal""#,
            Rect::new(0.0, 0.0, 32.0, 24.0).corners().to_vec(),
        ),
        (r#"orientation="isometric""#, diamond.clone()),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
            diamond.clone(),
        ),
        (
            r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
            diamond,
        ),
        (
            r#"orientation="hexagonal" hexsidelength="10" staggeraxis="y" staggerindex="even""#,
            pointed,
        ),
        (
            r#"orientation="hexagonal" hexsidelength="10" staggeraxis="x" staggerindex="odd""#,
            flat,
        ),
    ] {
        let map = load(
            &mut stage,
            &format!(r#"{attributes} tilewidth="32" tileheight="24""#),
            "",
        );
        for _ in 0..2000 {
            let point = rng.direction() * rng.range(0.0..200.0);
            let inside = point - map.cell_rect(map.cell_at(point)).min;
            let mut edges = shape.iter().zip(shape.iter().cycle().skip(1));
            assert!(
                edges.all(|(&from, &to)| (to - from).perp_dot(inside - from) > -0.01),
                "{attributes}: {point}"
            );
        }
    }
}

#[test]
fn the_tiles_and_objects_of_a_sorted_layer_stand_among_sprites() {
    let mut stage = Stage::new(16, 16);
    write_tiles(&stage.folder, "tiles.png");
    let sorted = r#"<properties><property name="y_sort" type="bool" value="true"/></properties>"#;
    let body = format!(
        r#"{TILESET}<group>{sorted}{}<objectgroup><object gid="2" x="8" y="8"/><object gid="2" x="8" y="16"/></objectgroup></group>"#,
        csv_layer("trees", "", "1,0,1,0")
    );
    let map = load(&mut stage, "", &body);
    let picture = stage.picture(move |canvas| {
        canvas
            .sprite(Sprite::WHITE, vec2(8.0, 12.0))
            .size(vec2(16.0, 12.0))
            .pivot(0.5, 1.0)
            .y_sort();
        canvas.map(&map);
    });
    for (x, y, color) in [(2, 4, WHITE), (12, 4, WHITE), (2, 10, RED), (12, 10, GREEN)] {
        assert_pixel(&picture, x, y, color);
    }
}
