//! Files as other programs write them.

use crate::support::{
    Folder, assert_near, assert_says, error_of, game::*, maps, repo, rgba, scene::Stage,
};
use shortfuse::prelude::*;
use std::{io::Write, time::Duration};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn file(name: &str) -> String {
    repo(&format!("tests/files/{name}"))
}

fn pixels(assets: &Assets, sprite: Sprite) -> Vec<[u8; 4]> {
    let all = Area::at(IVec2::ZERO, sprite.size().as_ivec2());
    all.cells()
        .map(|at| rgba(assets.pixel(sprite, at).unwrap()))
        .collect()
}

#[test]
fn an_aseprite_file_looks_as_it_exports() {
    let expected = [
        ("hidden-group", RED),
        ("reference-layer", RED),
        ("z-index", RED),
        ("opacity-flag-unset", RED),
        ("indexed-background", RED),
        ("empty-tilemap-under-art", RED),
        ("cel-opacity", [255, 0, 0, 128]),
        ("group-opacity", [255, 0, 0, 128]),
        ("blend-color", [255, 74, 74, 255]),
        ("blend-luminosity", [255, 74, 74, 255]),
        ("blend-saturation", [76, 76, 76, 255]),
        ("blend-softlight", [128, 128, 128, 255]),
        ("tilemap", GREEN),
    ];
    let mut harness = Folder::new().harness();
    let assets = &mut harness.context().assets;
    for (name, color) in expected {
        let path = file(&format!("aseprite/{name}.aseprite"));
        let frame = assets.aseprite(&path).unwrap().all_frames().at(0.0);
        assert_eq!(pixels(assets, frame), [color], "{name}");
    }
}

#[test]
fn a_tag_plays_as_often_as_it_says() {
    let mut harness = Folder::new().harness();
    let assets = &mut harness.context().assets;
    let tags = assets.aseprite(&file("aseprite/tags.aseprite")).unwrap();
    let seconds = tags.all_frames().duration() / 3.0;
    let expected = [
        ("pp", "rgbgrgbg"),
        ("twice", "rgbrgbbb"),
        ("once", "rgbbbbbb"),
        ("pp1", "rgbbbbbb"),
        ("rev", "bgrbgrbg"),
    ];
    for (tag, expected) in expected {
        let clip = tags.clip(tag).unwrap();
        let mut shown = String::new();
        for frame in 0..8u8 {
            let sprite = clip.at((f32::from(frame) + 0.5) * seconds);
            shown.push(match pixels(assets, sprite)[0] {
                RED => 'r',
                GREEN => 'g',
                _ => 'b',
            });
        }
        assert_eq!(shown, expected, "{tag}");
    }
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

/// These parts after their size, as an Aseprite file has its frames and chunks.
pub fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// An Aseprite file of this size and depth, from each frame's chunks.
fn document(size: [u16; 2], depth: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let frame = |chunks: &Vec<Vec<u8>>| {
        sized(&[
            words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]),
            chunks.concat(),
        ])
    };
    let header = words(&[0xa5e0, frames.len() as u16, size[0], size[1], depth, 1]);
    sized(&[
        header,
        vec![0; 112],
        frames.iter().flat_map(frame).collect(),
    ])
}

fn layer(kind: u16, blend_mode: u16) -> Vec<u8> {
    sized(&[
        words(&[0x2004, 1, kind, 0, 0, 0, blend_mode, 255, 0, 0]),
        dwords(&[0]),
    ])
}

fn cel(layer: u16, kind: u16, body: Vec<u8>) -> Vec<u8> {
    sized(&[
        words(&[0x2005, layer, 0, 0]),
        vec![255],
        words(&[kind]),
        vec![0; 7],
        body,
    ])
}

fn one_pixel(layer: u16, pixel: &[u8]) -> Vec<u8> {
    cel(layer, 2, [words(&[1, 1]), zlib(pixel)].concat())
}

fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors
        .iter()
        .flat_map(|color| [&[0, 0], &color[..]].concat())
        .collect();
    sized(&[
        words(&[0x2019]),
        dwords(&[300, first, first + colors.len() as u32 - 1, 0, 0]),
        entries,
    ])
}

/// The pixels of each frame.
fn frames_of(document: Vec<u8>) -> Result<Vec<Vec<[u8; 4]>>> {
    let folder = Folder::new();
    let mut harness = folder.harness();
    let assets = &mut harness.context().assets;
    let clip = assets
        .aseprite(&folder.write("a.aseprite", document))?
        .all_frames();
    let count = (clip.duration() * 10.0).round() as u8;
    Ok((0..count)
        .map(|frame| pixels(assets, clip.at(f32::from(frame) * 0.1 + 0.05)))
        .collect())
}

#[test]
fn a_palette_can_be_long_and_change_from_frame_to_frame_and_cels_can_be_linked() {
    let mut long = vec![BLUE; 300];
    long[7] = RED;
    let first = vec![palette(0, &long), layer(0, 0), one_pixel(0, &[7])];
    let second = vec![palette(7, &[GREEN]), cel(0, 1, words(&[0]))];
    assert_eq!(
        frames_of(document([1, 1], 8, &[first, second])).unwrap(),
        [[RED], [GREEN]]
    );
    let chunks = vec![palette(0, &long), layer(0, 0), one_pixel(0, &[90, 255])];
    let grey = document([1, 1], 16, &[chunks]);
    assert_eq!(frames_of(grey).unwrap(), [[[90, 90, 90, 255]]]);
}

#[test]
fn a_tilemap_flips_its_tiles() {
    const WHITE: [u8; 4] = [255; 4];
    let tiles = zlib(&[[[0; 4]; 4], [RED, GREEN, BLUE, WHITE]].concat().concat());
    let tileset = sized(&[
        words(&[0x2023]),
        dwords(&[0, 6, 2]),
        words(&[2, 2, 1]),
        vec![0; 16],
        dwords(&[tiles.len() as u32]),
        tiles,
    ]);
    let x = 1 << 31;
    let y = 1 << 30;
    let diagonal = 1 << 29;
    let expected = [
        (1, [RED, GREEN, BLUE, WHITE]),
        (1 | x, [GREEN, RED, WHITE, BLUE]),
        (1 | y, [BLUE, WHITE, RED, GREEN]),
        (1 | diagonal, [RED, BLUE, GREEN, WHITE]),
        (1 | diagonal | x, [BLUE, RED, WHITE, GREEN]),
        (0, [[0; 4]; 4]),
    ];
    for (tile, expected) in expected {
        let map = [
            words(&[1, 1, 32]),
            dwords(&[diagonal - 1, x, y, diagonal]),
            vec![0; 10],
            zlib(&dwords(&[tile])),
        ];
        let chunks = vec![tileset.clone(), layer(2, 0), cel(0, 3, map.concat())];
        assert_eq!(
            frames_of(document([2, 2], 32, &[chunks])).unwrap(),
            [expected],
            "{tile:x}"
        );
    }
}

#[test]
fn every_blend_mode_gives_its_own_colour() {
    // For (204, 102, 51) under (51, 153, 255), worked out from each mode's formula.
    let expected = [
        [51, 153, 255],
        [41, 61, 51],
        [214, 194, 255],
        [173, 122, 102],
        [51, 102, 51],
        [204, 153, 255],
        [255, 255, 255],
        [0, 0, 51],
        [82, 133, 255],
        [180, 114, 114],
        [153, 51, 204],
        [173, 133, 204],
        [65, 142, 218],
        [230, 94, 26],
        [44, 146, 248],
        [211, 109, 58],
        [255, 255, 255],
        [153, 0, 0],
        [255, 170, 51],
    ];
    for (mode, [r, g, b]) in (0..).zip(expected) {
        let chunks = vec![
            layer(0, 0),
            layer(0, mode),
            one_pixel(0, &[204, 102, 51, 255]),
            one_pixel(1, &[51, 153, 255, 255]),
        ];
        assert_eq!(
            frames_of(document([1, 1], 32, &[chunks])).unwrap(),
            [[[r, g, b, 255]]],
            "mode {mode}"
        );
    }
}

#[test]
fn an_aseprite_file_that_unpacks_past_its_size_is_refused_cheaply() {
    let bomb = document(
        [1, 1],
        32,
        &[vec![layer(0, 0), one_pixel(0, &vec![0; 40 << 20])]],
    );
    let used = allocation_counter::measure(|| {
        assert_says(&error_of(frames_of(bomb)), &["a.aseprite", "damaged"]);
    });
    assert!(used.bytes_max < 8 << 20, "{used:?}");
}

#[test]
fn gif_and_webp_load_and_a_photo_is_upright() {
    let mut harness = Folder::new().harness();
    let assets = &mut harness.context().assets;
    for name in ["images/a.gif", "images/a.webp"] {
        let sprite = assets.sprite(&file(name)).unwrap();
        assert_eq!(
            pixels(assets, sprite).concat(),
            image::open(file(name)).unwrap().into_rgba8().into_raw()
        );
    }
    let photo = assets.sprite(&file("images/exif6.jpg")).unwrap();
    assert_eq!(photo.size(), vec2(16.0, 32.0));
    let as_stored = image::open(file("images/exif6.jpg")).unwrap();
    assert_eq!(
        pixels(assets, photo).concat(),
        as_stored.rotate90().into_rgba8().into_raw()
    );
}

#[test]
fn a_sheet_can_have_gaps_and_one_that_does_not_divide_says_so() {
    let folder = Folder::new();
    let mut harness = folder.harness();
    let assets = &mut harness.context().assets;
    let sheet = assets
        .spaced_sheet(&file("images/spaced.png"), 16, 16, 1, 0)
        .unwrap();
    assert_eq!(sheet.count(), 8);
    for index in 0..8 {
        let frame = pixels(assets, sheet.frame(index));
        assert!(frame.iter().all(|pixel| *pixel == frame[0]));
    }
    folder.image("framed.png", 14, 8, |x, y| {
        if x == 8 && y == 2 {
            Color::WHITE
        } else {
            Color::BLACK
        }
    });
    let framed = assets.spaced_sheet("framed.png", 4, 4, 2, 2).unwrap();
    assert_eq!(framed.count(), 2);
    assert_eq!(
        assets.pixel(framed.frame(1), IVec2::ZERO),
        Some(Color::WHITE)
    );
    harness.step(1);
    assert_eq!(harness.messages(), [""; 0]);
    harness
        .context()
        .assets
        .sheet(&file("images/spaced.png"), 16, 16)
        .unwrap();
    harness.step(1);
    assert_says(
        &harness.messages()[0],
        &["spaced.png", "16x16", "spaced_sheet"],
    );
}

#[test]
fn everyday_sound_files_load_as_effects_and_as_music() {
    for name in [
        "a.mp3",
        "a.flac",
        "ima.wav",
        "piped.wav",
        "riff-size-short.wav",
        "six.ogg",
    ] {
        let path = file(&format!("sounds/{name}"));
        let mut game = Folder::new().harness();
        let assets = &mut game.context().assets;
        assert_eq!(assets.sound(&path).err(), None);
        assert_eq!(assets.music(&path).err(), None);
    }
}

#[test]
fn an_ldtk_file_is_named_as_one() {
    let folder = Folder::new();
    for json in [
        r#"{ "jsonVersion": "1.5.3", "levels": [] }"#,
        r#"{ "identifier": "Level_0", "layerInstances": [] }"#,
    ] {
        let path = folder.write("world.ldtk", json);
        let message = error_of(folder.harness().context().assets.map(&path));
        assert_says(&message, &["world.ldtk", "is an LDtk file", "Tiled files"]);
    }
}

#[test]
fn a_level_in_which_the_hero_would_fall_for_ever_says_why() {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    let level = |layer: &str, objects: &str| {
        let body = format!(
            "{}{}<objectgroup>{objects}</objectgroup>",
            maps::TILESET,
            maps::csv_layer(layer, "", "0,0,1,1")
        );
        start(&["--level", &folder.write("a.tmx", maps::tmx("", &body))])
    };
    let spawn = |x, y| format!(r#"<object id="7" type="spawn" x="{x}" y="{y}"><point/></object>"#);
    assert_says(
        &error_of(level("Tile Layer 1", &spawn(4, 4))),
        &["a.tmx", "\"bedrock\" or \"ground\"", "\"Tile Layer 1\""],
    );
    for (x, y) in [(-20, 4), (40, 4), (4, 40)] {
        assert_says(
            &error_of(level("ground", &spawn(x, y))),
            &["a.tmx", "spawn is outside the map"],
        );
    }
    let mut play = level("ground", &spawn(4, -40)).unwrap();
    play.step(99);
    assert_near(play.player().y, 0.56, 0.01);
    let on_a_block = spawn(4, 4) + r#"<object id="8" type="block" x="4" y="12"><point/></object>"#;
    let mut play = level("Tile Layer 1", &on_a_block).unwrap();
    play.step(99);
    assert_near(play.player().y, 0.56, 0.01);
}

#[test]
fn a_thirteenth_number_for_a_shader_gets_a_message() {
    let mut stage = Stage::new(8, 8);
    let wgsl = "fn effect(at: vec2f) -> vec4f { return scene(at); }";
    let shader = stage.assets().shader_from("plain", wgsl).unwrap();

    let harness = stage.show(move |canvas| canvas.effect(shader, &[0.0; 12]));
    harness.frame(Duration::ZERO).step(1);
    assert_eq!(harness.messages(), [""; 0]);

    let harness = stage.show(move |canvas| canvas.effect(shader, &[0.0; 13]));
    harness.frame(Duration::ZERO).step(1);
    assert_says(&harness.messages()[0], &["canvas.effect", "13"]);
}
