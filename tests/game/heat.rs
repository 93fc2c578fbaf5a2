//! What holding on buys: bomb jumps, scores and gold. And the ring that tells the truth about the risk.

use crate::support::{Folder, assert_near, game::*, maps};
use shortfuse::prelude::*;

/// How far back and how high a blast throws a hero who stands so far from a wall that it hits.
fn thrown(held: u64, gap: usize) -> Vec2 {
    let row = format!("{}S{}#.", ".".repeat(24), ".".repeat(gap));
    let wall = format!("{}#.", ".".repeat(25 + gap));
    let mut play = bomb_field(&[&wall, &wall, &wall, &row, "#"]);
    let from = play.player();
    play.cook_and_throw(held).next_blast();
    let mut furthest = Vec2::ZERO;
    for _ in 0..120 {
        furthest = furthest.max(from - play.step(1).player());
    }
    assert_eq!(play.get("deaths"), 0);
    furthest
}

#[test]
fn a_blast_throws_a_hero_just_outside_it_and_the_hotter_the_further() {
    let throws = [170, 185, 220, 255, 290].map(|held| thrown(held, 3));
    assert!(throws[0].length() < 0.5, "{throws:?}");
    assert!(throws[1].x > 2.0, "{throws:?}");
    for pair in throws.windows(2) {
        assert!(pair[1].cmpgt(pair[0] + 0.1).all(), "{throws:?}");
    }
    assert_eq!(thrown(290, 5), Vec2::ZERO);
}

#[test]
fn a_bomb_jump_forgives_a_fifth_of_a_second_and_goes_twice_as_high_as_a_jump() {
    for ticks_in_the_air in 5..18 {
        let mut play = bomb_field(&["..S.", "#"]);
        let floor = play.player().y;
        play.tap("bomb")
            .step(230)
            .press("jump")
            .step(ticks_in_the_air);
        play.press("down").tap("bomb").next_blast();
        let mut height = 0.0_f32;
        for _ in 0..60 {
            height = height.max(floor - play.step(1).player().y);
        }
        assert_eq!(play.get("deaths"), 0, "{ticks_in_the_air}");
        assert!(height > 6.2, "{ticks_in_the_air}: {height}");
    }
}

#[test]
fn from_its_third_kill_a_chain_pays_more_and_a_fall_pays_as_its_blast_would() {
    let mut play = bomb_field(&["S......wwww.", "#"]);
    play.cook_and_throw(240).next_blast();
    assert_eq!(list(&play.get("enemies")).len(), 1);
    assert_eq!(play.get("score"), 3 * 300 + 50);

    let walker = r#"<object type="enemy" x="196" y="28"><polyline points="0,0 -160,0"/></object>"#;
    let mut play = bomb_with(
        &[".", ".", ".", "S", &format!("##{}", "+".repeat(28))],
        walker,
    );
    play.cook_and_throw(240).next_blast();
    assert_eq!(play.get("score"), 0);
    play.until(|state| list(&state["enemies"]).is_empty());
    assert_eq!(play.get("score"), 300);
}

#[test]
fn gold_asks_for_the_score_too() {
    for (held, medal) in [(130, "silver"), (190, "gold")] {
        let folder = Folder::new();
        maps::write_tiles(&folder, "tiles.png");
        let rows = field(&["S.......w...E.", "#"]);
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let goals = r#"<properties><property name="par" type="int" value="20"/><property name="gold" type="int" value="200"/></properties><tileset"#;
        let level = maps::level(&rows, "").replacen("<tileset", goals, 1);
        let mut play = start(&["--level", &folder.write("a.tmx", level)]).unwrap();
        play.step(5).cook_and_throw(held).next_blast();
        play.press("right").until(|state| state["won"] == true);
        assert_eq!(play.get("medal"), medal);
    }
}

/// Where the picture differs once a bomb has been held for a second, and how many of those pixels are red.
fn guides(rows: &[&str]) -> (Rect, usize) {
    let mut play = bomb_field(rows);
    let plain = play.step(300).picture().unwrap();
    let cooking = play.tap("bomb").step(90).picture().unwrap();
    let changed: Vec<_> = cooking
        .enumerate_pixels()
        .filter(|(x, y, pixel)| *y > 80 && plain[(*x, *y)] != **pixel)
        .collect();
    let is_red = |[red, green, blue, _]: [u8; 4]| red > 160 && green < 70 && blue < 80;
    let red = changed
        .iter()
        .filter(|(_, _, pixel)| is_red(pixel.0))
        .count();
    let places = changed.iter().map(|&(x, y, _)| vec2(x as f32, y as f32));
    (Rect::around(places).unwrap().scaled(1.0 / 32.0), red)
}

#[test]
fn the_ring_is_where_the_bomb_will_go_off_and_red_when_it_covers_the_hero() {
    let open = ["..S.", "#"];
    let blast = bomb_field(&open).cook_and_throw(90).next_blast();
    let (bounds, red) = guides(&open);
    assert_near(bounds.max.x, number(&blast["x"]) + 2.0, 0.25);
    assert!(red < 200, "{red}");
    let (_, red) = guides(&["....#.", "....#.", "..S.#.", "#"]);
    assert!(red > 1500, "{red}");
}
