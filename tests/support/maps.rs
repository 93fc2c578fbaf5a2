//! Small maps of our own.

use super::Folder;
use shortfuse::prelude::*;

/// The colour of each tile in `tiles.png`, which has two rows of two.
pub const COLORS: [Color; 4] = [
    Color::hex(0xff0000),
    Color::hex(0x00ff00),
    Color::hex(0x0000ff),
    Color::hex(0xffff00),
];
pub const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="tiles.png" width="16" height="16"/></tileset>"#;

pub fn write_tiles(folder: &Folder, name: &str) {
    folder.image(name, 16, 16, |x, y| COLORS[(y / 8 * 2 + x / 8) as usize]);
}

pub fn tmx(attributes: &str, body: &str) -> String {
    let defaults = [
        ("orientation", "orthogonal"),
        ("width", "2"),
        ("height", "2"),
        ("tilewidth", "8"),
        ("tileheight", "8"),
    ];
    let given = format!(" {attributes}");
    let mut missing = String::new();
    for (name, value) in defaults {
        if !given.contains(&format!(" {name}=")) {
            missing += &format!(" {name}=\"{value}\"");
        }
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map {attributes}{missing}>\n{body}\n</map>\n"
    )
}

pub fn csv_layer(name: &str, attributes: &str, cells: &str) -> String {
    format!(
        "<layer name=\"{name}\" {attributes}>\n<data encoding=\"csv\">\n{cells}\n</data>\n</layer>"
    )
}

/// A bomb level from rows of letters, with tiles of 8 pixels and any further objects.
///
/// `#` bedrock, `+` ground, `-` platform, `S` spawn, `E` exit, `C` checkpoint, `B` block, `o` token,
/// `^` hazard, `c` crate, `b` barrel, and enemies that stand: `w` walker, `k` spiky, `f` flyer.
pub fn level(rows: &[&str], objects: &str) -> String {
    let width = rows.iter().map(|row| row.len()).max().unwrap();
    let height = rows.len();
    let letter_at = |x: usize, y: usize| *rows[y].as_bytes().get(x).unwrap_or(&b'.');
    let layer = |name, letter, gid| {
        let mut cells = Vec::new();
        for y in 0..height {
            for x in 0..width {
                cells.push(if letter_at(x, y) == letter { gid } else { "0" });
            }
        }
        csv_layer(name, "", &cells.join(","))
    };
    let classes = [
        (b'S', "spawn", ""),
        (b'E', "exit", ""),
        (b'C', "checkpoint", ""),
        (b'B', "block", ""),
        (b'o', "token", ""),
        (b'^', "hazard", ""),
        (b'c', "crate", ""),
        (b'b', "barrel", ""),
        (b'w', "enemy", "walker"),
        (b'k', "enemy", "spiky"),
        (b'f', "enemy", "flyer"),
        (b'r', "enemy", "charger"),
        (b'g', "enemy", "gunner"),
        (b't', "enemy", "batter"),
    ];
    let mut placed = Vec::new();
    for row in 0..height {
        for column in 0..width {
            let letter = letter_at(column, row);
            let Some((_, class, kind)) = classes.iter().find(|(known, ..)| *known == letter) else {
                continue;
            };
            let id = 1 + row * width + column;
            let x = column * 8 + 4;
            let y = row * 8 + 4;
            placed.push(format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}"><properties><property name="kind" value="{kind}"/></properties><point/></object>"#));
        }
    }
    let layers = [
        layer("bedrock", b'#', "3"),
        layer("ground", b'+', "2"),
        layer("platforms", b'-', "4"),
        layer("falling sand", b':', "2"),
        layer("flowing lava", b'~', "1"),
    ]
    .join("\n");
    let body = format!(
        "{TILESET}\n{layers}\n<objectgroup>\n{}\n{objects}</objectgroup>",
        placed.join("\n")
    );
    tmx(&format!("width=\"{width}\" height=\"{height}\""), &body)
}

/// Terrain of this many cells of 16 pixels, made in code.
pub fn terrain(
    assets: &mut Assets,
    size: IVec2,
    material_at: impl Fn(IVec2) -> Material,
) -> Terrain {
    let kinds = [
        ("bedrock", Material::Solid),
        ("ground", Material::Breakable),
        ("platforms", Material::OneWay),
    ];
    let mut map = Map::new(size, Vec2::splat(16.0));
    let colors = [COLORS[2], COLORS[1], COLORS[3]];
    for ((name, material), color) in kinds.into_iter().zip(colors) {
        let tile = Tile::from(assets.paint(16, 16, |_| color).unwrap());
        let mut grid = Grid::default();
        grid.fill(map.area, |cell| {
            if material_at(cell) == material {
                tile
            } else {
                Tile::EMPTY
            }
        });
        map.layers.push(Layer::new(name, LayerContent::Tiles(grid)));
    }
    Terrain::new(map, &kinds).unwrap()
}
