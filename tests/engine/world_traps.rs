//! What a newcomer expects of terrain and movers.

use crate::support::{Folder, assert_near, maps};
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

const TICK: f32 = 1.0 / 60.0;

/// A mover with its feet at this height.
fn hero(feet: f32) -> Mover {
    Mover::new(vec2(12.0, feet - 7.0), vec2(10.0, 14.0))
}

fn fall(hero: &mut Mover, terrain: Option<&Terrain>, solid: Rect) {
    hero.velocity.y += 900.0 * TICK;
    hero.slide(terrain, &[solid], TICK);
}

#[test]
fn a_rising_box_carries_a_mover_that_stands_or_lands_on_it() {
    for speed in [1.0, 5.0, 60.0, 400.0] {
        for feet in [100.0, 70.0] {
            let mut hero = hero(feet);
            let mut lift = Rect::new(0.0, 100.0, 24.0, 4.0);
            for tick in 0..90 {
                lift = lift.moved(vec2(0.0, -speed * TICK));
                fall(&mut hero, None, lift);
                if tick >= 30 {
                    assert!(hero.on_ground, "at {speed} px/s, on tick {tick}");
                    assert_near(hero.rect().max.y, lift.min.y, 0.01);
                }
            }
        }
    }
}

#[test]
fn a_rising_box_never_pushes_a_mover_into_a_ceiling() {
    let terrain = garden("", NOTHING, "1,1,1, 0,0,0, 0,0,0", NOTHING);
    for speed in [1.0, 5.0, 200.0] {
        let mut hero = hero(23.0);
        let mut lift = Rect::new(0.0, 23.0, 24.0, 4.0);
        let mut highest = f32::INFINITY;
        for _ in 0..240 {
            lift = lift.moved(vec2(0.0, -speed * TICK));
            fall(&mut hero, Some(&terrain), lift);
            highest = highest.min(hero.rect().min.y);
        }
        assert_near(highest, 8.0, 0.01);
    }
}

#[test]
fn a_box_that_a_mover_is_deep_inside_does_not_hold_it() {
    let mut hero = hero(110.0);
    fall(&mut hero, None, Rect::new(0.0, 100.0, 24.0, 24.0));
    assert!(!hero.on_ground);
    assert!(hero.rect().max.y > 110.0);
}

#[test]
fn a_box_that_falls_on_a_mover_does_not_lift_it() {
    let terrain = garden("", NOTHING, FLOOR, NOTHING);
    for height in [4.0, 16.0] {
        let mut hero = hero(16.0);
        for bottom in -5..=16 {
            let falling = Rect::new(4.0, bottom as f32 - height, 16.0, height);
            fall(&mut hero, Some(&terrain), falling);
            assert_near(hero.rect().max.y, 16.0, 0.01);
        }
    }
}

#[test]
fn a_box_that_drops_past_the_toes_of_a_standing_mover_does_not_lift_it() {
    let terrain = garden("", NOTHING, FLOOR, NOTHING);
    let mut hero = hero(16.0);
    for top in 0..20 {
        fall(
            &mut hero,
            Some(&terrain),
            Rect::new(15.0, top as f32, 16.0, 16.0),
        );
        assert_near(hero.rect().max.y, 16.0, 0.01);
    }
}

/// The scenery that is left once the middle of the floor is carved.
fn left_after_carving(mut terrain: Terrain) -> Vec<IVec2> {
    assert_eq!(terrain.carve(vec2(12.0, 20.0), 1.0).len(), 1);
    scenery(&terrain)
}

#[test]
fn a_crown_goes_with_its_trunk_whatever_the_order_of_its_tiles() {
    let terrain = garden("", "4,1,3, 0,2,0, 0,0,0", FLOOR, NOTHING);
    assert!(left_after_carving(terrain).is_empty());
}

#[test]
fn neighbours_that_stand_or_hang_by_themselves_stay() {
    let tufts = garden("", "0,0,0, 1,2,3, 0,0,0", FLOOR, NOTHING);
    assert_eq!(left_after_carving(tufts), [ivec2(0, 1), ivec2(2, 1)]);
    let vine = garden("", "0,0,0, 1,2,0, 0,0,0", "1,0,0, 0,0,0, 0,1,0", NOTHING);
    assert_eq!(left_after_carving(vine), [ivec2(0, 1)]);
}

#[test]
fn tiles_of_one_class_go_together_and_leave_the_others() {
    let classes =
        r#"<tile id="0" type="bush"/><tile id="1" type="bush"/><tile id="2" type="sign"/>"#;
    let terrain = garden(classes, "4,1,0, 0,2,1, 0,0,0", FLOOR, NOTHING);
    assert_eq!(left_after_carving(terrain), [ivec2(0, 0)]);
    let terrain = garden(classes, "0,0,0, 1,2,3, 0,0,0", FLOOR, NOTHING);
    assert_eq!(left_after_carving(terrain), [ivec2(2, 1)]);
}
