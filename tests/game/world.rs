//! Enemies, blocks, loose bodies, tokens and hazards.

use crate::support::{assert_near, game::*};
use shortfuse::prelude::*;

#[test]
fn a_block_takes_one_hit_from_a_blast_of_any_size_and_sets_a_bomb_off() {
    for held in [2, 120] {
        let mut play = bomb_field(&["S.....B.", "#"]);
        let blast = play.cook_and_throw(held).next_blast();
        assert!(
            place(&blast).y < 8.7,
            "it went off on the block, not on the floor"
        );
        play.step(30);
        assert_eq!(play.get("blocks"), json!([{ "x": 6.5, "y": 8.5, "hp": 1 }]));
        play.press("right").step(90);
        assert!(play.player().x < 6.0);
        play.release("right").press("left").step(90);
        play.release("left")
            .tap("right")
            .cook_and_throw(held)
            .next_blast();
        assert_eq!(play.get("blocks"), json!([]));
        play.press("right").step(90);
        assert!(play.player().x > 8.0);
    }
}

#[test]
fn a_bomb_goes_off_on_an_enemy_and_kills_all_within_its_radius() {
    let mut play = bomb_field(&["....f.", "S..k......w.", "#"]);
    let blast = play.cook_and_throw(60).next_blast();
    assert!(place(&blast).x < 4.1);
    assert_eq!(
        play.get("enemies"),
        json!([{ "x": 10.5, "y": 9.600000381469727, "kind": "walker" }])
    );
    assert_eq!(play.get("score"), 200);
}

#[test]
fn kills_score_double_from_three_seconds_and_triple_from_four() {
    for (held, score) in [(179, 100), (180, 200), (239, 200), (240, 300)] {
        let mut play = bomb_field(&["S.......w.", "#"]);
        play.cook_and_throw(held).next_blast();
        assert_eq!(play.get("score"), score);
    }
}

#[test]
fn blasts_push_crates_and_debris_and_barrels_explode_in_turn() {
    let mut play = bomb_field(&["S.......c.", "#+++++++#", "#+", "#"]);
    play.cook_and_throw(90).next_blast();
    let crate_before = place(&play.get("crates")[0]);
    let state = play.step(12).state();
    assert!(
        place(&state["crates"][0]).x > crate_before.x + 0.5,
        "{state}"
    );
    assert!(
        list(&state["debris"])
            .iter()
            .any(|piece| place(piece).y < 8.5),
        "{state}"
    );

    let mut play = bomb_field(&["S......b.b.b......b.", "#"]);
    let blasts = play.cook_and_throw(30).step(120).get("blasts");
    let ticks: Vec<_> = list(&blasts)
        .iter()
        .map(|blast| number(&blast["tick"]))
        .collect();
    assert_eq!(ticks.len(), 4, "{blasts}");
    assert!(ticks.is_sorted_by(|a, b| a < b), "{blasts}");
    assert_eq!(list(&play.get("barrels")).len(), 1);
}

#[test]
fn the_hero_pushes_a_crate_and_stands_on_it() {
    let mut play = bomb_field(&["S.c.", "#"]);
    let floor = play.player().y;
    play.press("right").step(90);
    assert!(place(&play.get("crates")[0]).x > 4.0);
    play.tap("jump").step(12).release("right").step(40);
    assert_near(play.player().y, floor - 0.875, 0.02);
}

#[test]
fn a_barrel_or_crate_that_falls_on_the_hero_rests_on_its_head_until_it_walks_off() {
    for (row, key) in [(".b.", "barrels"), (".c.", "crates")] {
        let mut play = bomb_field(&[row, ".", ".", ".", ".S.", "#"]);
        for _ in 0..120 {
            let state = play.step(1).state();
            assert!(place(&state[key][0]).y < place(&state["player"]).y - 0.8);
        }
        play.press("right").step(120);
        assert!(play.player().x > 8.0);
        assert_near(place(&play.get(key)[0]).y, play.player().y, 0.05);
    }
}

#[test]
fn enemies_patrol_their_paths_and_one_with_none_stands_still() {
    let paths = r#"<object id="900" type="enemy" x="44" y="32"><polyline points="0,0 32,0"/></object>
        <object id="901" type="enemy" x="100" y="4"><properties><property name="kind" value="Flyer"/></properties><polygon points="0,0 16,0 16,16"/></object>"#;
    let mut play = bomb_with(&[".", ".", ".", "S.w", "################"], paths);
    let mut seen = Vec::new();
    for _ in 0..600 {
        play.step(1);
        seen.push(play.get("enemies"));
    }
    let reach = |enemy: usize| {
        Rect::around(seen[300..].iter().map(|enemies| place(&enemies[enemy]))).unwrap()
    };
    let reaches = [
        Rect::new(2.5, 3.6, 0.0, 0.0),
        Rect::new(5.5, 3.6, 4.0, 0.0),
        Rect::new(12.5, 0.5, 2.0, 2.0),
    ];
    for (enemy, expected) in reaches.into_iter().enumerate() {
        let actual = reach(enemy);
        assert!(actual.min.abs_diff_eq(expected.min, 0.01), "{actual:?}");
        assert!(actual.max.abs_diff_eq(expected.max, 0.01), "{actual:?}");
    }
}

#[test]
fn an_enemy_falls_when_its_floor_is_blown_away() {
    let mut play = bomb(&[".....", ".k", ".+", ".", ".", "S", "#"]);
    play.press("up").cook_and_throw(10).next_blast();
    assert_eq!(
        list(&play.get("enemies")).len(),
        1,
        "the blast itself missed it"
    );
    assert_eq!(play.get("deaths"), 0, "the blast itself missed it");
    play.until(|state| list(&state["enemies"]).is_empty());
    assert_eq!(play.get("score"), 100);
}

#[test]
fn landing_on_an_enemy_kills_it_and_bounces_unless_it_is_spiky() {
    for (enemy, is_stomped) in [("w", true), ("f", true), ("k", false)] {
        let mut play = bomb(&["S", ".", ".", enemy, "#"]);
        play.until(|state| state["deaths"] == 1 || list(&state["enemies"]).is_empty());
        let survives = play.get("deaths") == 0;
        let bounces = number(&play.get("player")["vy"]) < -10.0;
        assert_eq!(survives, is_stomped, "{enemy}");
        assert_eq!(bounces, is_stomped, "{enemy}");
    }
}

#[test]
fn enemies_from_the_side_spikes_and_pits_kill() {
    for rows in [["S..w.", "#"], ["S..^.", "#"], ["S.", "##."]] {
        let mut play = bomb_field(&rows);
        play.press("right")
            .until(|state| state["player"]["alive"] == false);
        play.step(20);
        assert_eq!(play.get("deaths"), 1);
    }
}

#[test]
fn a_token_is_taken_once_and_the_exit_wins() {
    let mut play = bomb_field(&["S.o..E.", "#"]);
    play.press("right").until(|state| state["won"] == true);
    let won = play.state();
    assert_eq!(won["score"], 50);
    assert_eq!(won["tokens"], 1);
    play.step(200);
    assert_eq!(play.get("time"), won["time"]);
    assert_eq!(play.player(), place(&won["player"]));
    assert_eq!(play.screen_name(), "menu");
}
