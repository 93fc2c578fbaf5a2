//! A bad file gets one message with the file, the place and the cause, and never a panic.

use super::formats::{dwords, sized, words};
use super::map_formats::packed;
use crate::support::{FONT, Folder, assert_says, error_of, maps::*, rgba, scene::Stage};
use shortfuse::prelude::*;

const SHADER: &str = "fn effect(at: vec2f) -> vec4f {\n    return scene(at) * param(0u);\n}\n";

#[track_caller]
fn refuses(text: &str, parts: &[&str]) {
    let folder = Folder::new();
    write_tiles(&folder, "tiles.png");
    folder.write(
        "self.tx",
        r#"<template><object template="./self.tx"/></template>"#,
    );
    folder.write(
        "loop.tx",
        r#"<template><tileset firstgid="1" source="loop.tsx"/><object gid="1"/></template>"#,
    );
    let looping_tile =
        r#"<tile id="0"><objectgroup><object template="loop.tx"/></objectgroup></tile></tileset>"#;
    folder.write("loop.tsx", TILESET.replace("</tileset>", looping_tile));
    folder.write("bad.tmx", text);
    let mut harness = folder.harness();
    let mut message = String::new();
    let used = allocation_counter::measure(|| {
        message = error_of(harness.context().assets.map("bad.tmx"));
    });
    assert_says(&message, parts);
    assert!(used.bytes_max < 20 << 20, "{used:?}");
}

#[test]
fn malformed_maps_say_where_and_why() {
    let whole = tmx(
        "",
        &(TILESET.to_owned() + "\n" + &csv_layer("walls", "", "1,2,3,4")),
    );
    refuses(&whole[..whole.len() - 18], &["bad.tmx:7", "end of input"]);
    refuses(
        &whole.replace("1,2,3,4", "1,2,3"),
        &["bad.tmx:5", "\"walls\"", "only 3 cells"],
    );
    refuses(
        &whole.replace("1,2,3,4", "1,2,x,4"),
        &["bad.tmx:5", "cell 3", "`x`"],
    );
    refuses(
        &whole.replace("\"csv\"", "\"base64\""),
        &["bad.tmx:5", "damaged"],
    );
    refuses(
        &whole.replace("tiles.png", "gone.png"),
        &["bad.tmx:3", "gone.png"],
    );
    refuses(
        &whole.replace("tiles.png", "self.tx"),
        &["bad.tmx:3", "self.tx", "not a PNG"],
    );
    refuses(
        &whole.replace("\"t\" tilewidth=\"8\"", "\"t\" tilewidth=\"0\""),
        &["bad.tmx:3", "tilewidth"],
    );
    refuses(
        &tmx("width=\"wide\"", ""),
        &["bad.tmx:2", "`width`", "`wide`"],
    );
    refuses(
        &tmx("", "<tileset firstgid=\"1\" source=\"gone.tsx\"/>"),
        &["bad.tmx:3", "gone.tsx"],
    );
    refuses(
        &tmx(
            "",
            "<properties><property name=\"hp\" type=\"float\" value=\"1,5\"/></properties>",
        ),
        &["bad.tmx:3", "`hp`", "`1,5`"],
    );
    refuses("", &["bad.tmx:1", "neither"]);
    refuses(TILESET, &["bad.tmx:1", "expected a Tiled map"]);
    refuses("{\n\"layers\": [", &["bad.tmx:2"]);
    refuses(
        r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"data":[1]}]}"#,
        &["bad.tmx: layers[0]", "only 1"],
    );
}

#[test]
fn maps_past_the_limits_are_refused_before_they_cost_memory() {
    for compression in ["zlib", "gzip", "zstd"] {
        let endless = packed(compression, &vec![0; 32 << 20]);
        let layer = format!(
            "<layer><data encoding=\"base64\" compression=\"{compression}\">{endless}</data></layer>"
        );
        refuses(&tmx("", &layer), &["bad.tmx:3", "more than 4 cells"]);
    }
    refuses(
        &tmx("", &csv_layer("", r#"width="60000" height="60000""#, "1")),
        &["bad.tmx:3", "limit"],
    );
    refuses(
        &tmx(
            r#"width="4096" height="4096""#,
            &csv_layer("", "", "1").repeat(9),
        ),
        &["bad.tmx:", "limit"],
    );
    refuses(
        &tmx("", &("<group>".repeat(50_000) + &"</group>".repeat(50_000))),
        &["bad.tmx:3", "nested"],
    );
    refuses(
        &format!("{}{}", "{\"layers\":[".repeat(50_000), "]}".repeat(50_000)),
        &["bad.tmx:1", "recursion limit"],
    );
    refuses(
        &tmx(
            "",
            "<objectgroup><object template=\"self.tx\"/></objectgroup>",
        ),
        &["self.tx", "refers to itself"],
    );
    refuses(
        &tmx(
            "",
            "<objectgroup><object template=\"loop.tx\"/></objectgroup>",
        ),
        &["loop.tx", "refers to itself"],
    );
}

/// A tenth of a second of 16-bit mono.
pub fn wav() -> Vec<u8> {
    let samples: Vec<u8> = (0..800i16)
        .flat_map(|index| (index % 20 * 900).to_le_bytes())
        .collect();

    [
        &b"RIFF"[..],
        &dwords(&[1636]),
        b"WAVEfmt ",
        &dwords(&[16, 0x1_0001, 8000, 16_000, 0x10_0002]),
        b"data",
        &dwords(&[1600]),
        &samples,
    ]
    .concat()
}

/// Frames of 2x1 pixels in these colours, lasting 100 ms, 200 ms and so on, under a ping-pong tag `Walk`.
pub fn aseprite(colors: &[Color]) -> Vec<u8> {
    let frame_count = colors.len() as u16;
    let layer = sized(&[words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 1]), b"L".to_vec()]);
    let tags = sized(&[
        words(&[0x2018, 1, 0, 0, 0, 0, 0, frame_count - 1]),
        vec![2],
        vec![0; 12],
        words(&[4]),
        b"Walk".to_vec(),
    ]);
    let mut frames = Vec::new();
    for (number, color) in (1..).zip(colors) {
        let cel = sized(&[
            words(&[0x2005, 0, 0, 0]),
            vec![255],
            vec![0; 9],
            words(&[2, 1]),
            rgba(*color).repeat(2),
        ]);
        let chunks = if number == 1 {
            vec![layer.clone(), tags.clone(), cel]
        } else {
            vec![cel]
        };
        let chunk_count = chunks.len() as u16;
        let header = words(&[0xf1fa, chunk_count, number * 100, 0, chunk_count, 0]);
        frames.extend(sized(&[header, chunks.concat()]));
    }
    let header = words(&[0xa5e0, frame_count, 2, 1, 32, 1]);
    sized(&[header, vec![0; 112], frames])
}

type Draw = Box<dyn Fn(&mut Canvas)>;
/// Loads a file, and gives what draws it.
type Load = fn(&mut Assets, &str) -> Result<Draw>;

fn picture(assets: &mut Assets, path: &str) -> Result<Draw> {
    let sprite = assets.sprite(path)?;
    Ok(Box::new(move |canvas| {
        canvas.sprite(sprite, Vec2::ZERO);
    }))
}

fn map(assets: &mut Assets, path: &str) -> Result<Draw> {
    let map = assets.map(path)?;
    Ok(Box::new(move |canvas| canvas.map(&map)))
}

fn font(assets: &mut Assets, path: &str) -> Result<Draw> {
    let font = assets.font(path, 16.0)?;
    Ok(Box::new(move |canvas| {
        canvas
            .text("Hé ∑g AV fi e\u{301} سلام", Vec2::ZERO)
            .font(font);
    }))
}

fn shader(assets: &mut Assets, path: &str) -> Result<Draw> {
    let shader = assets.shader(path)?;
    Ok(Box::new(move |canvas| canvas.effect(shader, &[])))
}

fn sound(assets: &mut Assets, path: &str) -> Result<Draw> {
    assets.sound(path)?;
    Ok(Box::new(|_| {}))
}

fn music(assets: &mut Assets, path: &str) -> Result<Draw> {
    assets.music(path)?;
    Ok(Box::new(|_| {}))
}

fn sound_bank(assets: &mut Assets, path: &str) -> Result<Draw> {
    assets.sound_bank(path)?;
    Ok(Box::new(|_| {}))
}

fn aseprite_file(assets: &mut Assets, path: &str) -> Result<Draw> {
    assets.aseprite(path)?;
    Ok(Box::new(|_| {}))
}

/// A valid file of each kind, with how it is loaded and then drawn.
fn samples(folder: &Folder) -> Vec<(&'static str, Vec<u8>, Load)> {
    let read = |path: &str| std::fs::read(path).unwrap();
    for name in ["tiles.png", "tiles.jpg", "tiles.bmp"] {
        write_tiles(folder, name);
    }
    let tile = r#"<tile id="1"><animation><frame tileid="2" duration="9"/></animation><objectgroup><object width="4" height="4"><ellipse/></object></objectgroup></tile></tileset>"#;
    let layers = r#"<group opacity="0.5"><imagelayer repeatx="1"><image source="tiles.png"/></imagelayer><objectgroup><object gid="2" x="3" y="9"/></objectgroup></group>"#;
    let body = TILESET.replace("</tileset>", tile) + &csv_layer("a", "", "1,2,3,4") + layers;
    let tileset = json!({
        "firstgid": 1, "tilewidth": 8, "tileheight": 8, "margin": 0, "spacing": 0,
        "image": "tiles.png",
    });
    let cells = packed("zstd", &[1, 0, 0, 0, 2, 0, 0, 16]);
    let chunk = json!({ "x": -2, "y": 0, "width": 2, "height": 1, "data": cells });
    let json = json!({
        "orientation": "isometric", "infinite": true,
        "width": 2, "height": 2, "tilewidth": 8, "tileheight": 4,
        "tilesets": [tileset],
        "layers": [{ "encoding": "base64", "compression": "zstd", "chunks": [chunk] }],
    });
    let hexagonal = tmx(r#"orientation="hexagonal" hexsidelength="4""#, &body);
    vec![
        ("x.tmx", hexagonal.trim_end().into(), map),
        ("x.tmj", json.to_string().into(), map),
        ("x.png", read(&folder.path("tiles.png")), picture),
        ("x.jpg", read(&folder.path("tiles.jpg")), picture),
        ("x.bmp", read(&folder.path("tiles.bmp")), picture),
        (
            "x.gif",
            include_bytes!("../files/images/a.gif").into(),
            picture,
        ),
        (
            "x.webp",
            include_bytes!("../files/images/a.webp").into(),
            picture,
        ),
        ("x.wav", wav(), sound),
        (
            "x.flac",
            include_bytes!("../files/sounds/a.flac").into(),
            sound,
        ),
        (
            "music.flac",
            include_bytes!("../files/sounds/a.flac").into(),
            music,
        ),
        (
            "x.mp3",
            include_bytes!("../files/sounds/a.mp3").into(),
            sound,
        ),
        (
            "ima.wav",
            include_bytes!("../files/sounds/ima.wav").into(),
            sound,
        ),
        (
            "tiles.ase",
            include_bytes!("../files/aseprite/tilemap.aseprite").into(),
            aseprite_file,
        ),
        (
            "indexed.ase",
            include_bytes!("../files/aseprite/indexed-background.aseprite").into(),
            aseprite_file,
        ),
        ("x.ogg", include_bytes!("beep.ogg").into(), sound),
        ("music.ogg", include_bytes!("beep.ogg").into(), music),
        ("music.wav", wav(), music),
        ("x.ttf", read(FONT), font),
        ("x.wgsl", SHADER.into(), shader),
        ("x.ase", aseprite(&COLORS), aseprite_file),
        (
            "x.toml",
            b"a = [{ from = 200, to = 90.5, hold = 0.1, notes = [1] }]".into(),
            sound_bank,
        ),
    ]
}

fn bitmap_font(assets: &mut Assets, path: &str) -> Result<Draw> {
    let font = assets.bitmap_font(path)?;
    Ok(Box::new(move |canvas| {
        canvas
            .text("AЖ A", Vec2::ZERO)
            .font(font)
            .wrap(8.0)
            .outline(Color::RED);
    }))
}

fn atlas(assets: &mut Assets, path: &str) -> Result<Draw> {
    assets.packed(path)?;
    Ok(Box::new(|_| {}))
}

fn burst(assets: &mut Assets, path: &str) -> Result<Draw> {
    let mut particles = Particles::default();
    particles.emit(&assets.burst(path)?.get(), Vec2::ZERO);
    particles.update(DT);
    Ok(Box::new(move |canvas| canvas.particles(&particles)))
}

/// More of them, of kinds that can be cut short and still be whole.
fn lists(folder: &Folder) -> Vec<(&'static str, Vec<u8>, Load)> {
    for name in ["pages/two.png", "page.png", "art/dot.png"] {
        folder.image(name, 8, 4, |_, _| Color::RED.faded(0.5));
    }
    vec![
        ("x.fnt", super::text_pictures::BMFONT.into(), bitmap_font),
        (
            "xml.fnt",
            super::text_pictures::BMFONT_XML.into(),
            bitmap_font,
        ),
        ("atlas.json", super::texture_pictures::HASH.into(), atlas),
        ("burst.toml", super::particle_pictures::FILE.into(), burst),
        ("paint.wgsl", super::shader_pictures::MIX.into(), shader),
    ]
}

#[test]
fn a_missing_empty_foreign_or_cut_file_of_any_kind_is_named() {
    let folder = Folder::new();
    for (name, bytes, load) in samples(&folder) {
        // An MP3 file has no end to miss: any part of one plays.
        if name == "x.mp3" {
            continue;
        }
        let missing = load(&mut folder.harness().context().assets, name);
        assert_says(&error_of(missing), &[name]);
        let mut bad_contents: Vec<&[u8]> = vec![
            b"not what it should be",
            &bytes[..20],
            &bytes[..bytes.len() * 2 / 3],
            &bytes[..bytes.len() * 19 / 20],
        ];
        // An empty file is valid TOML.
        if name != "x.toml" {
            bad_contents.push(b"");
        }
        for bad in bad_contents {
            folder.write(name, bad);
            let loaded = load(&mut folder.harness().context().assets, name);
            assert!(
                loaded.is_err(),
                "{name} loads from {} of its {} bytes",
                bad.len(),
                bytes.len()
            );
            assert_says(&error_of(loaded), &[name]);
        }
    }
}

#[test]
fn a_bad_shader_is_refused_with_its_line() {
    let mut harness = Folder::new().harness();
    let mut fault = |wgsl: &str| error_of(harness.context().assets.shader_from("glow.wgsl", wgsl));
    assert_says(
        &fault(&SHADER.replace("scene", "scen")),
        &["glow.wgsl:2", "scen"],
    );
    assert_says(
        &fault(&SHADER.replace("effect", "main")),
        &["glow.wgsl", "fn effect"],
    );
    assert_says(
        &fault(&format!(
            "@group(2) @binding(0) var<uniform> x: vec4f;\n{SHADER}"
        )),
        &["bindings"],
    );
}

/// Damages bytes as disks and people do, with a liking for the numbers in a text.
pub fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const NUMBERS: [&str; 9] = [
        "0",
        "-1",
        "65535",
        "2147483647",
        "4294967295",
        "1e38",
        "-2147483648",
        "0.00001",
        "999999999",
    ];
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.int(1..4) {
        let reach = if rng.chance(0.5) {
            bytes.len().min(400)
        } else {
            bytes.len()
        };
        let at = rng.int(0..reach as i32) as usize;
        let end = (at + rng.int(1..20) as usize).min(bytes.len());
        let digit = bytes[at..]
            .iter()
            .position(u8::is_ascii_digit)
            .map_or(at, |offset| at + offset);
        match rng.int(0..6) {
            0 => bytes[at] = rng.bits() as u8,
            1 if end - at < bytes.len() => {
                bytes.drain(at..end);
            }
            2 => bytes[at..end].fill([0, 255][rng.int(0..2) as usize]),
            _ if bytes.is_ascii() => {
                let number = rng.pick(&NUMBERS).unwrap();
                bytes.splice(digit..=digit, number.bytes());
            }
            _ => bytes[at] ^= 1 << rng.int(0..8),
        }
    }
    bytes
}

#[test]
fn mutated_files_of_every_kind_load_or_are_refused_by_name() {
    let rounds = std::env::var("MUTATIONS").map_or(150, |rounds| rounds.parse().unwrap());
    let shared = Folder::new();
    for (name, bytes, load) in samples(&shared).into_iter().chain(lists(&shared)) {
        let mut loaded = 0;
        for seed in 0..rounds {
            let mut stage = Stage::new(64, 64);
            // The first round shows that the file loads while it is whole.
            let contents = if seed == 0 {
                bytes.clone()
            } else {
                mutate(&bytes, &mut Rng::new(seed))
            };
            let path = shared.write(name, contents);
            match load(stage.assets(), &path) {
                Ok(draw) => {
                    stage.show(draw).frame(std::time::Duration::ZERO);
                    loaded += 1;
                }
                Err(error) => {
                    assert!(seed > 0, "{name} is refused though whole: {error}");
                    assert!(
                        error.to_string().contains(name),
                        "{name}, seed {seed}: {error}"
                    );
                }
            }
        }
        assert!(loaded > 0, "{name} never loaded");
        assert!(loaded < rounds, "{name} was never refused");
    }
}
