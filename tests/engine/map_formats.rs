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
            ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out.extend(bytes),
    }
    BASE64_STANDARD.encode(out)
}

fn json_map(tileset: Value, layer: Value) -> String {
    format!(
        "{:#}\n",
        json!({ "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset], "layers": [layer] })
    )
}

fn json_tileset() -> Value {
    json!({ "firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png" })
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let (folder, bytes) = (folder(), GIDS.map(u32::to_le_bytes).concat());
    let xml = |data: &str| {
        colors(
            &folder,
            "a.tmx",
            &tmx(
                "",
                &format!("{TILESET}<layer width=\"2\" height=\"2\">{data}</layer>"),
            ),
        )
    };
    assert_eq!(
        xml("<data encoding=\"csv\">\n1,0,\n4,3,\n</data>"),
        EXPECTED
    );
    assert_eq!(
        xml(r#"<data><tile gid="1"/><tile/><tile gid="4"/><tile gid="3"></tile></data>"#),
        EXPECTED
    );
    assert_eq!(
        colors(
            &folder,
            "a.tmj",
            &json_map(json_tileset(), json!({ "type": "tilelayer", "data": GIDS }))
        ),
        EXPECTED
    );
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &bytes);
        assert_eq!(
            xml(&format!(
                "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n {}\n</data>",
                &data[..8],
                &data[8..]
            )),
            EXPECTED
        );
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
    clean
        .iter()
        .flat_map(|text| as_people_save(text))
        .for_each(|text| assert_eq!(colors(&folder, "A.TMX", &text), EXPECTED));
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
        colors(
            &folder,
            "a.tmx",
            &tmx(
                "",
                &(TILESET.replace("\"tiles.png\"", source) + &csv_layer("a", "", "1,0,4,3")),
            ),
        )
    };
    ["tiles.bmp", "tiles.jpg"]
        .into_iter()
        .for_each(|name| write_tiles(&folder, name));
    assert_eq!(
        load("\"tiles.bmp\" trans=\"ffff00\""),
        [Some(COLORS[0]), None, Some(Color::CLEAR), Some(COLORS[2])]
    );
    let red = load("\"tiles.jpg\"")[0].unwrap();
    assert!(red.r > 240 && red.g < 16 && red.b < 16);
}

#[test]
fn a_tile_past_its_tileset_is_empty_with_a_message() {
    let folder = folder();
    assert_eq!(
        colors(
            &folder,
            "a.tmx",
            &tmx(
                "",
                &(TILESET.to_owned() + &csv_layer("walls", "", "1,77,4,3"))
            )
        ),
        EXPECTED
    );
    let mut harness = folder.harness();
    harness.context().assets.map("a.tmx").unwrap();
    assert_says(
        &harness.step(1).messages()[0],
        &["a.tmx", "\"walls\"", "(1, 0)", "77"],
    );
}

#[test]
fn tiles_far_apart_cost_memory_for_the_tiles_and_not_for_the_gap() {
    let folder = folder();
    let chunk =
        |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="2" height="2">1,0,4,3</chunk>"#);
    folder.write(
        "a.tmx",
        tmx(
            "infinite=\"1\"",
            &format!(
                "{TILESET}<layer><data encoding=\"csv\">{}{}</data></layer>",
                chunk(-100_000_000),
                chunk(100_000_000)
            ),
        ),
    );
    let mut harness = folder.harness();
    let used = allocation_counter::measure(|| {
        let map = harness.context().assets.map("a.tmx").unwrap();
        assert_eq!(
            map.layers[0]
                .tiles()
                .unwrap()
                .filled(Area::ALL)
                .map(|(cell, _)| cell.x)
                .collect::<Vec<_>>()[2..4],
            [-99_999_999, 100_000_000]
        );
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
    folder.write("t/zone.tj", json!({ "type": "template", "object": { "type": "zone", "ellipse": true, "width": 10, "height": 4, "properties": [
        { "name": "stats", "type": "class", "value": { "speed": 1.5 } }, { "name": "tint", "type": "color", "value": "" }] } }).to_string());
    let objects = r##"<object id="1" template="t/coin.tx" x="0" y="16"><properties><property name="note">two&#10;lines</property>
        <property name="none" type="float" value=""/><property name="glow" type="color" value="#80ff0000"/></properties></object>
        <object id="2" template="t/zone.tj" x="20" y="20"/>
        <object id="3" class=" Path " x="5" y="5" rotation="90"><polyline points="0,0 10,0"/></object>
        <object id="4" x="1" y="2"><point/></object><object id="5" x="0" y="0" width="8" height="2"><text>Hi &lt;3</text></object>
        <object id="6" x="0" y="0"><polygon points="0,0 4,0 4,4"/></object><object id="7" width="8" height="2"><capsule/></object>"##;
    folder.write(
        "a.tmx",
        tmx(
            "",
            &format!(
                r#"<group offsetx="100"><objectgroup draworder="index" offsety="10">{objects}</objectgroup></group>"#
            ),
        ),
    );
    let map = folder.harness().context().assets.map("a.tmx").unwrap();
    let [coin, zone, path, point, text, polygon, capsule] = &map.objects[..] else {
        panic!("{:?}", map.objects)
    };
    let own = &coin.properties;
    assert_eq!(
        (coin.class.as_str(), coin.name.as_str(), coin.center()),
        ("coin", "gold", vec2(108.0, 18.0))
    );
    assert_eq!(
        (
            own.number("Value"),
            own.bool("shiny"),
            own.text("art"),
            own.number("none")
        ),
        (Some(7.0), Some(true), Some("a.png"), Some(0.0))
    );
    assert_eq!(
        (own.text("note"), own.color("glow")),
        (
            Some("two\nlines"),
            Some(Color {
                a: 0x80,
                ..COLORS[0]
            })
        )
    );
    assert!(
        zone.is("zone")
            && zone.shape == ObjectShape::Ellipse
            && zone.center().abs_diff_eq(vec2(125.0, 32.0), 1e-3)
    );
    assert!(
        matches!(zone.properties.get("stats"), Some(Property::Class(stats)) if stats.number("speed") == Some(1.5))
            && zone.properties.get("tint").is_none()
    );
    assert!(
        path.is("path")
            && path.shape == ObjectShape::Polyline
            && path.outline[1].abs_diff_eq(vec2(105.0, 25.0), 1e-3)
    );
    assert_eq!(
        (
            point.center(),
            &text.shape,
            polygon.outline.len(),
            &capsule.shape
        ),
        (
            vec2(101.0, 12.0),
            &ObjectShape::Text("Hi <3".into()),
            3,
            &ObjectShape::Capsule
        )
    );
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let (folder, mut tileset) = (folder(), json_tileset());
    (tileset["tileproperties"], tileset["tiles"]) = (
        json!({ "0": { "hurts": true } }),
        json!({ "0": { "type": "lava" } }),
    );
    folder.write(
        "a.json",
        json_map(tileset, json!({ "data": GIDS, "properties": { "depth": "3" }, "propertytypes": { "depth": "int" } })),
    );
    let map = folder.harness().context().assets.map("a.json").unwrap();
    let lava = map
        .tile_info(map.layers[0].tiles().unwrap().get(IVec2::ZERO))
        .unwrap();
    assert_eq!(
        (
            lava.class.as_str(),
            lava.properties.bool("hurts"),
            map.layers[0].properties.get("depth")
        ),
        ("lava", Some(true), Some(&Property::Int(3)))
    );
}
