//! Sand, lava, lifts and daylight.

use crate::support::{Folder, assert_near, assert_says, error_of, game::*, maps};
use shortfuse::prelude::*;

fn cells(state: &Value, key: &str) -> Vec<IVec2> {
    let cells = list(&state[key]).iter();
    cells.map(|cell| place(cell).as_ivec2()).collect()
}

/// A hopper whose plug a lob from the spawn opens, over an enemy in a pit.
fn hopper(filling: char) -> Play {
    let full = format!("...#{filling}{filling}{filling}#.");
    bomb_field(&[
        &full,
        &full,
        "...#+++#.",
        ".",
        ".",
        ".",
        ".S.",
        "###.....#",
        "###..k..#",
        "#",
    ])
}

#[test]
fn sand_stands_until_it_is_undercut_then_warns_falls_and_buries() {
    let mut play = hopper(':');
    let made = cells(&play.state(), "sand");
    assert_eq!(cells(&play.step(300).state(), "sand"), made);
    play.press("up").cook_and_throw(70).next_blast();
    let left = cells(&play.state(), "sand");
    assert!(play.until(|state| cells(state, "sand") != left) >= 20);
    let fallen = cells(&play.step(200).state(), "sand");
    assert_eq!(fallen.len(), left.len());
    assert!(fallen.iter().any(|cell| cell.y == 16), "{fallen:?}");
    assert_eq!([play.get("score"), play.get("deaths")], [100, 0]);
    assert_eq!(cells(&play.tap("restart").state(), "sand"), made);
}

#[test]
fn sand_and_lava_kill_a_hero_who_walks_under_them() {
    for filling in [':', '~'] {
        let full = format!("...#{filling}{filling}{filling}#.");
        let mut play = bomb_field(&[&full, &full, &full, "...#+++#.", ".", ".", ".", ".S.", "#"]);
        play.press("up").cook_and_throw(70).next_blast();
        play.press("right")
            .until(|state| number(&state["player"]["x"]) > 4.0);
        play.release("right").step(200);
        assert_eq!(play.get("deaths"), 1, "{filling}");
    }
}

#[test]
fn lava_pours_through_a_crater_and_burns_what_is_under_it() {
    let mut play = hopper('~');
    let made = cells(&play.state(), "lava");
    assert_eq!(cells(&play.step(300).state(), "lava"), made);
    play.press("up").cook_and_throw(70).next_blast();
    let poured = cells(&play.step(400).state(), "lava");
    assert_eq!(poured.len(), made.len());
    assert_eq!(poured.iter().filter(|cell| cell.y == 16).count(), 5);
    assert_eq!([play.get("score"), play.get("deaths")], [100, 0]);
    assert_eq!(cells(&play.tap("restart").state(), "lava"), made);
}

#[test]
fn lava_sets_off_bombs_and_barrels_and_sand_fills_it_in() {
    let mut play = bomb_field(&["S.", "####~~~~~~#", "####~~~~~~#", "####~~~~~~#", "#"]);
    assert!(place(&play.cook_and_throw(2).next_blast()).y < 9.5);

    let mut play = bomb_field(&["..........b.", "S.", "#########~~~#", "#"]);
    assert_eq!(list(&play.step(90).get("blasts")).len(), 1);

    let mut play = bomb_field(&[".........~.", "S.", "#########.b#", "#"]);
    assert_eq!(list(&play.step(90).get("blasts")).len(), 1);

    let rows = [
        "...#:::#.",
        "...#:::#.",
        "...#+++#.",
        ".",
        ".",
        ".",
        ".S.",
        "###~~~~~#",
        "#",
    ];
    let mut play = bomb_field(&rows);
    play.press("up").cook_and_throw(70).step(300);
    assert!(cells(&play.state(), "lava").len() < 5);
}

#[test]
fn in_any_cave_both_come_to_rest_and_neither_is_made_or_left_inside_anything() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let mut rows = vec![".".repeat(20); 4];
        rows.push("S#".to_owned());
        rows.push("##".to_owned());
        for _ in 0..12 {
            let letters =
                (0..18).map(|_| *rng.pick(&['.', '.', '.', '+', '#', ':', ':', '~']).unwrap());
            rows.push(format!("##{}", letters.collect::<String>()));
        }
        rows.push("#".repeat(20));
        let mut play = bomb(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let lava = cells(&play.state(), "lava").len();
        play.press("up").cook_and_throw(130).next_blast();
        let sand = cells(&play.state(), "sand").len();
        let state = play.step(900).state();
        assert_eq!(state["deaths"], 0, "seed {seed}");
        assert_eq!(cells(&state, "sand").len(), sand, "seed {seed}");
        assert!(cells(&state, "lava").len() <= lava, "seed {seed}");
        for at in cells(&state, "lava") {
            assert_eq!(cell(&state, at), '.', "seed {seed}: {at}");
            let below = at + IVec2::Y;
            let rests = cell(&state, below) != '.' || cells(&state, "lava").contains(&below);
            assert!(rests, "seed {seed}: {at}");
        }
        let later = play.step(100).state();
        assert_eq!(
            [&later["sand"], &later["lava"]],
            [&state["sand"], &state["lava"]]
        );
    }
}

const LIFT: &str = r#"<object type="lift" x="12" y="84"><polyline points="0,0 128,0"/></object>"#;

#[test]
fn a_lift_carries_the_hero_and_turns_at_ground_until_that_is_blasted_away() {
    let mut rows = vec!["...................."; 9];
    rows.extend([".S........+", "..........+", "#", "#"]);
    let mut play = bomb_with(&rows, LIFT);
    let furthest = |play: &mut Play| {
        (0..700)
            .map(|_| play.step(1).player().x)
            .fold(0.0, f32::max)
    };
    assert_near(furthest(&mut play), 8.5, 0.1);
    play.tap("bomb").step(10);
    play.tap("restart").step(2).tap("bomb").step(85).tap("bomb");
    assert_near(furthest(&mut play), 17.5, 0.1);
    assert_eq!(play.get("deaths"), 0);
}

#[test]
fn a_lift_with_a_bad_number_is_refused_by_name() {
    let folder = Folder::new();
    let wide = r#"<object id="7" type="lift" x="4" y="4"><properties><property name="width" value="wide"/></properties></object>"#;
    let level = write_level(&folder, &["S", "#"], wide);
    let error = error_of(start(&["--level", &level]));
    assert_says(&error, &["test.tmx", "object 7", "`width`", "1 to 16"]);
}

#[test]
fn a_hole_in_the_roof_lets_daylight_into_a_dark_cave() {
    let brightness_after = |aim: &str| {
        let folder = Folder::new();
        maps::write_tiles(&folder, "tiles.png");
        let roof = "+".repeat(30);
        let floor = "#".repeat(30);
        let rows = [&roof, ".", ".", ".", ".", "..S", &floor, &floor];
        let dark = r##"<properties><property name="ambient" type="color" value="#101010"/><property name="daylight" type="color" value="#ffffff"/></properties><tileset"##;
        let level = maps::level(&rows, "").replacen("<tileset", dark, 1);
        let mut play = start(&["--level", &folder.write("a.tmx", level)]).unwrap();
        play.step(5)
            .press(aim)
            .cook_and_throw(70)
            .release(aim)
            .step(300);
        let picture = play.picture().unwrap();
        let far_side = picture
            .enumerate_pixels()
            .filter(|(x, y, _)| *x > 360 && *y > 80);
        far_side
            .map(|(_, _, pixel)| u64::from(pixel[0] / 3 + pixel[1] / 3 + pixel[2] / 3))
            .sum::<u64>()
    };
    let dark = brightness_after("menu_up");
    let lit = brightness_after("up");
    assert!(lit > dark * 3 / 2, "{dark} to {lit}");
}
