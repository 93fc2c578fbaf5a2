//! However a map was saved, it loads as the same map.

use crate::support::{Folder, as_people_save, assert_says, maps::*};
use base64::{Engine, prelude::BASE64_STANDARD};
use shortfuse::{Property, prelude::*};
use std::io::Write;

const GIDS: [u32; 4] = [1, 0, 4, 3];
const EXPECTED: [Option<Color>; 4] = [Some(COLORS[0]), None, Some(COLORS[3]), Some(COLORS[2])];

fn folder() -> Folder {
    let folder = Folder::new();
    write_tiles(&folder, "tiles.png");
    folder
}

/// The colour of each of the four cells.
#[track_caller]
fn colors(folder: &Folder, name: &str, text: &str) -> [Option<Color>; 4] {
    folder.write(name, text);
    let mut harness = folder.harness();
    let assets = &mut harness.context().assets;
    let map = assets.map(name).unwrap();
    let grid = map.layers[0].tiles().unwrap();
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| assets.pixel(grid.get(cell.into()), ivec2(4, 4)))
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let level = flate2::Compression::fast();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level)
            .write_all(bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level)
            .write_all(bytes)
            .unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(
                bytes,
                &mut out,
                ruzstd::encoding::CompressionLevel::Fastest,
            );
        }
        _ => out.extend(bytes),
    }
    BASE64_STANDARD.encode(out)
}

fn json_map(tileset: Value, layer: Value) -> String {
    let map = json!({
        "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [tileset],
        "layers": [layer],
    });
    format!("{map:#}\n")
}

fn json_tileset() -> Value {
    json!({ "firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png" })
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let folder = folder();
    let bytes = GIDS.map(u32::to_le_bytes).concat();
    let xml = |data: &str| {
        let body = format!("{TILESET}<layer width=\"2\" height=\"2\">{data}</layer>");
        colors(&folder, "a.tmx", &tmx("", &body))
    };
    assert_eq!(
        xml("<data encoding=\"csv\">\n1,0,\n4,3,\n</data>"),
        EXPECTED
    );
    assert_eq!(
        xml(r#"<data><tile gid="1"/><tile/><tile gid="4"/><tile gid="3"></tile></data>"#),
        EXPECTED
    );
    let plain = json_map(json_tileset(), json!({ "type": "tilelayer", "data": GIDS }));
    assert_eq!(colors(&folder, "a.tmj", &plain), EXPECTED);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &bytes);
        let wrapped = format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n {}\n</data>",
            &data[..8],
            &data[8..]
        );
        assert_eq!(xml(&wrapped), EXPECTED);
        let layer = json!({ "type": "tilelayer", "encoding": "base64", "compression": compression, "data": data });
        assert_eq!(
            colors(&folder, "a.json", &json_map(json_tileset(), layer)),
            EXPECTED
        );
    }
}

#[test]
fn a_map_as_people_save_it_is_the_same_map() {
    let folder = folder();
    let clean = [
        tmx("", &(TILESET.to_owned() + &csv_layer("a", "", "1,0,\n4,3"))),
        json_map(
            json_tileset(),
            json!({ "data": GIDS.map(f64::from), "width": 2.0 }),
        ),
    ];
    for text in clean {
        for saved in as_people_save(&text) {
            assert_eq!(colors(&folder, "A.TMX", &saved), EXPECTED);
        }
    }
}

#[test]
fn the_real_image_decides_over_missing_and_stale_sizes() {
    let layer = csv_layer("a", "", "1,0,4,3");
    for (set, image) in [
        ("", ""),
        (
            r#"tilecount="4000000000" columns="0""#,
            r#"width="8" height="4096""#,
        ),
    ] {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="8" tileheight="8" {set}><image source="tiles.png" {image}/><terraintypes/></tileset>"#
        );
        assert_eq!(
            colors(&folder(), "a.tmx", &tmx("", &(tileset + &layer))),
            EXPECTED
        );
    }
}

#[test]
fn paths_may_have_back_slashes_spaces_accents_and_any_case() {
    let folder = Folder::new();
    write_tiles(&folder, "my art/Größe & co.png");
    folder.write(
        "sets/a.tsx",
        r#"<tileset tilewidth="8" tileheight="8"><image source="..\My Art\größe &amp; co.PNG"/></tileset>"#,
    );
    folder.write(
        "sets/b.tsj",
        json!({ "type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "./../my art//Größe & co.png" })
            .to_string(),
    );
    for source in [r"..\sets\a.tsx", "../SETS/b.tsj"] {
        let body = format!(
            "<tileset firstgid=\"1\" source=\"{source}\"></tileset>{}",
            csv_layer("a", "", "1,0,4,3")
        );
        assert_eq!(colors(&folder, "maps/a.tmx", &tmx("", &body)), EXPECTED);
    }
}

#[test]
fn images_may_be_jpeg_or_bmp_and_have_a_colour_key() {
    let folder = folder();
    let load = |source: &str| {
        let body = TILESET.replace("\"tiles.png\"", source) + &csv_layer("a", "", "1,0,4,3");
        colors(&folder, "a.tmx", &tmx("", &body))
    };
    write_tiles(&folder, "tiles.bmp");
    write_tiles(&folder, "tiles.jpg");
    assert_eq!(
        load("\"tiles.bmp\" trans=\"ffff00\""),
        [Some(COLORS[0]), None, Some(Color::CLEAR), Some(COLORS[2])]
    );
    let red = load("\"tiles.jpg\"")[0].unwrap();
    assert!(red.r > 240, "{red:?}");
    assert!(red.g < 16, "{red:?}");
    assert!(red.b < 16, "{red:?}");
}

#[test]
fn a_tile_past_its_tileset_is_empty_with_a_message() {
    let folder = folder();
    let body = TILESET.to_owned() + &csv_layer("walls", "", "1,77,4,3");
    assert_eq!(colors(&folder, "a.tmx", &tmx("", &body)), EXPECTED);
    let mut harness = folder.harness();
    harness.context().assets.map("a.tmx").unwrap();
    harness.step(1);
    assert_says(
        &harness.messages()[0],
        &["a.tmx", "\"walls\"", "(1, 0)", "77"],
    );
}

#[test]
fn tiles_far_apart_cost_memory_for_the_tiles_and_not_for_the_gap() {
    let folder = folder();
    let chunk =
        |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="2" height="2">1,0,4,3</chunk>"#);
    let chunks = chunk(-100_000_000) + &chunk(100_000_000);
    let body = format!("{TILESET}<layer><data encoding=\"csv\">{chunks}</data></layer>");
    folder.write("a.tmx", tmx("infinite=\"1\"", &body));
    let mut harness = folder.harness();
    let used = allocation_counter::measure(|| {
        let map = harness.context().assets.map("a.tmx").unwrap();
        let grid = map.layers[0].tiles().unwrap();
        let columns: Vec<_> = grid.filled(Area::ALL).map(|(cell, _)| cell.x).collect();
        assert_eq!(columns[2..4], [-99_999_999, 100_000_000]);
    });
    assert!(used.bytes_max < 300_000, "{used:?}");
}

#[test]
fn objects_have_their_shapes_classes_and_inherited_properties() {
    let folder = folder();
    let tile = r#"<tile id="1" class="coin"><properties><property name="value" type="int" value="5"/><property name="shiny" type="bool" value="true"/></properties></tile></tileset>"#;
    folder.write("set.tsx", TILESET.replace("</tileset>", tile));
    folder.write("t/coin.tx", r#"<template><tileset firstgid="1" source="../set.tsx"/><object name="gold" gid="2" width="16" height="16">
        <properties><property name="value" type="int" value="7"/><property name="art" type="file" value="..\a.png"/></properties></object></template>"#);
    let zone = json!({
        "type": "zone", "ellipse": true, "width": 10, "height": 4,
        "properties": [
            { "name": "stats", "type": "class", "value": { "speed": 1.5 } },
            { "name": "tint", "type": "color", "value": "" },
        ],
    });
    let template = json!({ "type": "template", "object": zone });
    folder.write("t/zone.tj", template.to_string());
    let objects = r##"<object id="1" template="t/coin.tx" x="0" y="16"><properties><property name="note">two&#10;lines</property>
        <property name="none" type="float" value=""/><property name="glow" type="color" value="#80ff0000"/></properties></object>
        <object id="2" template="t/zone.tj" x="20" y="20"/>
        <object id="3" class=" Path " x="5" y="5" rotation="90"><polyline points="0,0 10,0"/></object>
        <object id="4" x="1" y="2"><point/></object><object id="5" x="0" y="0" width="8" height="2"><text>Hi &lt;3</text></object>
        <object id="6" x="0" y="0"><polygon points="0,0 4,0 4,4"/></object><object id="7" width="8" height="2"><capsule/></object>"##;
    let body = format!(
        r#"<group offsetx="100"><objectgroup draworder="index" offsety="10">{objects}</objectgroup></group>"#
    );
    folder.write("a.tmx", tmx("", &body));
    let map = folder.harness().context().assets.map("a.tmx").unwrap();
    let [coin, zone, path, point, text, polygon, capsule] = &map.objects[..] else {
        panic!("{:?}", map.objects)
    };
    let own = &coin.properties;
    assert_eq!(coin.class, "coin");
    assert_eq!(coin.name, "gold");
    assert_eq!(coin.center(), vec2(108.0, 18.0));
    assert_eq!(own.number("Value"), Some(7.0));
    assert_eq!(own.bool("shiny"), Some(true));
    assert_eq!(own.text("art"), Some("a.png"));
    assert_eq!(own.number("none"), Some(0.0));
    assert_eq!(own.text("note"), Some("two\nlines"));
    assert_eq!(
        own.color("glow"),
        Some(Color {
            a: 0x80,
            ..COLORS[0]
        })
    );
    assert!(zone.is("zone"));
    assert_eq!(zone.shape, ObjectShape::Ellipse);
    assert!(zone.center().abs_diff_eq(vec2(125.0, 32.0), 1e-3));
    let Some(Property::Class(stats)) = zone.properties.get("stats") else {
        panic!("the zone has no class `stats`")
    };
    assert_eq!(stats.number("speed"), Some(1.5));
    assert!(zone.properties.get("tint").is_none());
    assert!(path.is("path"));
    assert_eq!(path.shape, ObjectShape::Polyline);
    assert!(path.outline[1].abs_diff_eq(vec2(105.0, 25.0), 1e-3));
    assert_eq!(point.center(), vec2(101.0, 12.0));
    assert_eq!(text.shape, ObjectShape::Text("Hi <3".into()));
    assert_eq!(polygon.outline.len(), 3);
    assert_eq!(capsule.shape, ObjectShape::Capsule);
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let folder = folder();
    let mut tileset = json_tileset();
    tileset["tileproperties"] = json!({ "0": { "hurts": true } });
    tileset["tiles"] = json!({ "0": { "type": "lava" } });
    let layer = json!({ "data": GIDS, "properties": { "depth": "3" }, "propertytypes": { "depth": "int" } });
    folder.write("a.json", json_map(tileset, layer));
    let map = folder.harness().context().assets.map("a.json").unwrap();
    let tile = map.layers[0].tiles().unwrap().get(IVec2::ZERO);
    let lava = map.tile_info(tile).unwrap();
    assert_eq!(lava.class, "lava");
    assert_eq!(lava.properties.bool("hurts"), Some(true));
    assert_eq!(
        map.layers[0].properties.get("depth"),
        Some(&Property::Int(3))
    );
}
