//! What a newcomer expects of terrain and movers.

use crate::support::{Folder, maps};
use Material::*;
use shortfuse::prelude::*;

/// Three by three cells of 8 pixels. `tiles` are the tileset's `<tile>` elements.
fn garden(tiles: &str, scenery: &str, ground: &str, bedrock: &str) -> Terrain {
    let folder = Folder::new();
    maps::write_tiles(&folder, "tiles.png");
    let body = [
        maps::TILESET.replace("</tileset>", &format!("{tiles}</tileset>")),
        maps::csv_layer("scenery", "", scenery),
        maps::csv_layer("ground", "", ground),
        maps::csv_layer("bedrock", "", bedrock),
    ];
    folder.write(
        "a.tmx",
        maps::tmx(r#"width="3" height="3""#, &body.concat()),
    );
    let map = folder.harness().context().assets.map("a.tmx").unwrap();
    let materials = [
        ("scenery", Empty),
        ("ground", Breakable),
        ("bedrock", Solid),
    ];
    Terrain::new(map, &materials).unwrap()
}

const NOTHING: &str = "0,0,0, 0,0,0, 0,0,0";
const FLOOR: &str = "0,0,0, 0,0,0, 1,1,1";

fn scenery(terrain: &Terrain) -> Vec<IVec2> {
    let grid = terrain.map().layer("scenery").unwrap().tiles().unwrap();
    grid.filled(Area::ALL).map(|(cell, _)| cell).collect()
}

#[test]
fn setting_a_cell_to_empty_clears_every_layer_that_collides() {
    let mut terrain = garden("", "0,0,0, 0,0,0, 2,0,0", FLOOR, FLOOR);
    assert!(terrain.set(ivec2(0, 2), Empty, Tile::EMPTY));
    assert_eq!(terrain.material(ivec2(0, 2)), Empty);
    assert_eq!(terrain.material(ivec2(1, 2)), Solid);
    assert_eq!(scenery(&terrain), [ivec2(0, 2)]);
}

#[test]
fn a_tile_that_is_set_as_empty_becomes_scenery() {
    let mut terrain = garden("", NOTHING, FLOOR, NOTHING);
    let ground = terrain.map().layer("ground").unwrap().tiles().unwrap();
    let tile = ground.get(ivec2(1, 2));
    assert!(terrain.set(ivec2(1, 2), Empty, tile));
    assert_eq!(terrain.material(ivec2(1, 2)), Empty);
    assert_eq!(scenery(&terrain), [ivec2(1, 2)]);
}
