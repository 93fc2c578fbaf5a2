//! Maps are drawn as Tiled draws them.

use crate::support::{maps::*, rgba, scene::*};
use image::RgbaImage;
use shortfuse::prelude::*;

const YELLOW: Color = COLORS[3];
const BLACK: Color = Color::BLACK;

/// A picture of 48x48 pixels with its top left here in the map.
fn picture_at(corner: Vec2, milliseconds: u64, attributes: &str, body: &str) -> RgbaImage {
    let mut stage = Stage::new(48, 48);
    write_tiles(&stage.folder, "tiles.png");
    stage.folder.image("spaced.png", 22, 12, |x, y| {
        if (2..10).contains(&y) && (2..10).contains(&(x % 10)) {
            COLORS[x as usize / 10]
        } else {
            Color::WHITE
        }
    });
    stage.folder.write("a.tmx", tmx(attributes, body));
    let map = stage.assets().map("a.tmx").unwrap();
    stage.picture(move |canvas| {
        canvas.animate_tiles_at(milliseconds);
        canvas.transformed(-corner, 1.0).map(&map);
    })
}

#[track_caller]
fn check(attributes: &str, body: &str, expected: &[(u32, u32, Color)]) {
    let picture = picture_at(Vec2::ZERO, 0, attributes, body);
    for &(x, y, color) in expected {
        assert_pixel(&picture, x, y, color);
    }
}

/// A tileset whose one tile is all of `tiles.png`.
const BIG: &str =
    r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;

#[test]
fn several_tilesets_with_margins_and_collections() {
    let spaced = r#"<tileset firstgid="5" tilewidth="8" tileheight="8" margin="2" spacing="2"><image source="spaced.png"/></tileset>"#;
    let collection = r#"<tileset firstgid="20"><tile id="3" x="8" y="8" width="8" height="8"><image source="tiles.png"/></tile></tileset>"#;
    let layer = csv_layer("", "", "3,5,6,23");
    let body = format!("{collection}{TILESET}{spaced}{layer}");
    let picture = picture_at(Vec2::ZERO, 0, "", &body);
    assert_eq!(
        [BLUE, RED, GREEN, YELLOW].map(|color| count(&picture, color)),
        [64; 4]
    );
    assert_pixel(&picture, 8, 8, YELLOW);
}

#[test]
fn big_tiles_stand_on_their_cell_and_overlap_in_render_order() {
    let body = BIG.to_owned() + &csv_layer("", "", "0,0,1,1");
    check(
        "",
        &body,
        &[(0, 0, RED), (8, 0, RED), (16, 8, YELLOW), (0, 16, BLACK)],
    );
    check("renderorder=\"left-up\"", &body, &[(8, 0, GREEN)]);
    check(
        "",
        &body.replace("<image", "<tileoffset x=\"3\" y=\"5\"/><image"),
        &[(2, 5, BLACK), (3, 4, BLACK), (3, 5, RED)],
    );
    check(
        "",
        &body.replace("firstgid", "tilerendersize=\"grid\" firstgid"),
        &[(0, 7, BLACK), (0, 8, RED), (7, 15, YELLOW)],
    );
}

#[test]
fn big_tiles_flip_as_those_of_the_grid_do() {
    for flags in 0..8u32 {
        let cells = csv_layer("", "", &format!("0,0,{},0", 1 | flags << 29));
        let body = BIG.to_owned() + &cells;
        let loose = picture_at(Vec2::ZERO, 0, "", &body);
        let big_cells = r#"tilewidth="16" tileheight="16""#;
        let on_the_grid = picture_at(vec2(0.0, 16.0), 0, big_cells, &body);
        assert_eq!(loose, on_the_grid, "flags {flags}");
    }
}

#[test]
fn animated_tiles_show_the_frame_of_their_time() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>"#;
    let body = TILESET.replace("</tileset>", frames)
        + &csv_layer("", "", "1,0,0,0")
        + r#"<objectgroup><object gid="1" x="16" y="8"/></objectgroup>"#;
    for (milliseconds, color) in [(0, GREEN), (99, GREEN), (120, BLUE), (160, GREEN)] {
        let picture = picture_at(Vec2::ZERO, milliseconds, "", &body);
        assert_eq!(count(&picture, color), 128, "at {milliseconds} ms");
    }
}

#[test]
fn animated_tiles_stand_still_in_a_pause_and_go_on_from_there() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="9000"/></animation></tile></tileset>"#;
    let body = TILESET.replace("</tileset>", frames) + &csv_layer("", "", "1,0,0,0");
    let mut stage = Stage::new(8, 8);
    write_tiles(&stage.folder, "tiles.png");
    stage.folder.write("a.tmx", tmx("", &body));
    let map = stage.assets().map("a.tmx").unwrap();
    stage.show(move |canvas| {
        let is_paused = (5..=20).contains(&canvas.tick());
        canvas.paused(is_paused).map(&map);
    });
    for tick in 1..=22 {
        stage.harness.step(1);
        assert_pixel(
            &stage.picture_again(),
            0,
            0,
            if tick < 22 { GREEN } else { BLUE },
        );
    }
}

#[test]
fn an_infinite_map_has_negative_chunks() {
    let body = format!(
        r#"{TILESET}<layer><data encoding="csv"><chunk x="-1" y="-1" width="2" height="2">1,2,3,4</chunk></data></layer>"#
    );
    let picture = picture_at(vec2(-8.0, -8.0), 0, "infinite=\"1\"", &body);
    for (x, y, color) in [(7, 7, RED), (8, 7, GREEN), (7, 8, BLUE), (8, 8, YELLOW)] {
        assert_pixel(&picture, x, y, color);
    }
}

#[test]
fn groups_pass_on_offset_opacity_tint_visibility_and_parallax() {
    let layer = csv_layer("", r#"offsetx="2" opacity="0.5""#, "4,0,0,0");
    let group = |attributes| {
        format!("{TILESET}<group {attributes}><group offsety=\"1\">{layer}</group></group>")
    };
    check(
        "",
        &group(r##"offsetx="3" opacity="0.5" tintcolor="#ff8000""##),
        &[(4, 1, BLACK), (5, 0, BLACK), (5, 1, Color::hex(0x402000))],
    );
    check("", &group("visible=\"0\""), &[(4, 4, BLACK)]);
    // The view's middle is 24 from the origin, so a factor of a half moves it by 12.
    check(
        "",
        &group("parallaxx=\"0.5\""),
        &[(13, 1, BLACK), (14, 1, Color::hex(0x808000))],
    );
    check(
        "parallaxoriginx=\"24\"",
        &group("parallaxx=\"0.5\""),
        &[(2, 1, Color::hex(0x808000))],
    );
}

#[test]
fn image_layers_repeat() {
    let body = r#"<imagelayer offsetx="4" offsety="8" repeatx="1"><image source="tiles.png"/></imagelayer><imagelayer repeaty="1"><image source=""/></imagelayer>"#;
    check(
        "",
        body,
        &[
            (3, 8, GREEN),
            (4, 8, RED),
            (47, 23, YELLOW),
            (4, 7, BLACK),
            (4, 24, BLACK),
        ],
    );
}

#[test]
fn tile_objects_are_scaled_turned_flipped_aligned_and_sorted() {
    let with =
        |tileset: &str, objects: &str| format!("{tileset}<objectgroup>{objects}</objectgroup>");
    check(
        "",
        &with(
            BIG,
            r#"<object gid="1" x="0" y="8" width="32" height="8"/>"#,
        ),
        &[(15, 3, RED), (16, 4, YELLOW), (0, 8, BLACK)],
    );
    check(
        "",
        &with(BIG, r#"<object gid="1" x="8" y="8" rotation="90"/>"#),
        &[(8, 8, BLUE), (23, 8, RED), (23, 23, GREEN)],
    );
    check(
        "",
        &with(
            BIG,
            &format!(r#"<object gid="{}" x="0" y="16"/>"#, 1 | 1 << 29),
        ),
        &[(0, 0, RED), (15, 0, BLUE)],
    );
    check(
        "",
        &with(
            &BIG.replace("firstgid", "objectalignment=\"center\" firstgid"),
            r#"<object gid="1" x="20" y="20"/>"#,
        ),
        &[(19, 19, RED), (20, 20, YELLOW)],
    );
    let two = with(
        TILESET,
        r#"<object gid="1" x="0" y="10"/><object gid="2" x="0" y="8"/>"#,
    );
    check("", &two, &[(4, 4, RED)]);
    check(
        "",
        &two.replace("<objectgroup", "<objectgroup draworder=\"index\""),
        &[(4, 4, GREEN)],
    );
}

#[test]
fn isometric_staggered_and_hexagonal_cells_lie_where_tiled_puts_them() {
    let body = TILESET.to_owned() + &csv_layer("", "", "1,2,3,4");
    let top_lefts = |attributes: &str| {
        let picture = picture_at(Vec2::ZERO, 0, attributes, &body);
        COLORS.map(|color| {
            let (x, y, _) = picture
                .enumerate_pixels()
                .find(|(.., pixel)| pixel.0 == rgba(color))
                .unwrap();
            (x, y)
        })
    };
    assert_eq!(
        top_lefts(r#"orientation="isometric" tilewidth="16""#),
        [(8, 0), (16, 4), (0, 4), (8, 8)]
    );
    assert_eq!(
        top_lefts(r#"orientation="staggered" tilewidth="16" staggeraxis="y" staggerindex="even""#),
        [(8, 0), (24, 0), (0, 4), (16, 4)]
    );
    assert_eq!(
        top_lefts(
            r#"orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd""#
        ),
        [(0, 0), (6, 4), (0, 8), (6, 12)]
    );
    // With both flags a hexagon is turned by 60 and 120 degrees, and so is upside down.
    let turned = BIG.to_owned() + &csv_layer("", "", &format!("{},0,0,0", 1 | 3 << 28));
    check(
        r#"orientation="hexagonal" hexsidelength="8" tilewidth="16" tileheight="16""#,
        &turned,
        &[(2, 2, YELLOW), (13, 13, RED)],
    );
}
