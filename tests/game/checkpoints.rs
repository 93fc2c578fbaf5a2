//! Nobody is stuck or cheated: what a checkpoint keeps, what a restart costs, and the reminder.

use crate::support::{Folder, game::*, repo};
use shortfuse::prelude::*;

fn gaps(state: &Value) -> Vec<usize> {
    let floor = state["terrain"][9].as_str().unwrap();
    floor.match_indices('.').map(|(x, _)| x).collect()
}

fn walk_to_checkpoint(play: &mut Play) {
    play.press("right").until(|state| state["checkpoints"] == 1);
    play.release("right");
}

#[test]
fn a_checkpoint_keeps_the_craters_behind_it_and_mends_those_ahead() {
    let mut play = bomb_field(&["S.............C...............E.", "#####+++########+", "#"]);
    play.cook_and_throw(70).next_blast();
    let behind = gaps(&play.state());
    play.press("right")
        .step(25)
        .press("jump")
        .until(|state| number(&state["player"]["x"]) > 11.0);
    play.release("right").release("jump").step(30);
    play.cook_and_throw(70).next_blast();
    assert!(!behind.is_empty() && gaps(&play.state()).len() > behind.len());
    walk_to_checkpoint(&mut play);
    assert_eq!(gaps(&play.tap("restart").state()), behind);
}

#[test]
fn a_block_ahead_comes_back_and_pays_only_once() {
    let mut play = bomb_field(&["S..C..B.....E.", "#"]);
    for _ in 0..2 {
        play.cook_and_throw(2).next_blast();
    }
    assert_eq!(
        [play.get("blocks"), play.get("score")],
        [json!([]), json!(25)]
    );
    walk_to_checkpoint(&mut play);
    play.tap("restart");
    assert_eq!([&play.get("blocks")[0]["hp"], &play.get("score")], [2, 0]);
}

#[test]
fn a_chain_that_is_going_as_a_checkpoint_is_touched_starts_over_whole() {
    let mut play = bomb_field(&[".SC....b.b.b.b.b.b.b.b.b.b.w..E.", "#"]);
    play.cook_and_throw(30).next_blast();
    walk_to_checkpoint(play.step(20));
    assert!((1..10).contains(&list(&play.get("barrels")).len()));
    assert_eq!(play.step(200).get("score"), 100);
    play.tap("restart");
    assert_eq!(list(&play.get("barrels")).len(), 10);
    assert_eq!(
        [list(&play.get("enemies")).len() as u64, 0],
        [1, play.get("score").as_u64().unwrap()]
    );
}

#[test]
fn an_enemy_that_is_falling_as_a_checkpoint_is_touched_starts_over_and_doesnt_pay_again() {
    let mut rows = vec![".....", "...k", "...+", ".", ".", "C.S", "###"];
    rows.extend(["."; 20]);
    let mut play = bomb(&rows);
    play.press("up")
        .cook_and_throw(10)
        .release("up")
        .next_blast();
    play.press("left").until(|state| state["checkpoints"] == 1);
    assert_eq!(play.release("left").get("score"), 0);
    play.until(|state| state["score"] == 100);
    play.tap("restart").step(200);
    assert_eq!(play.get("score"), 0);
    assert_eq!(list(&play.get("enemies")).len(), 1);
}

#[test]
fn a_restart_is_a_death_when_one_was_coming() {
    type Plight = fn(&mut Play);
    let plights: [(&str, Plight, u32); 7] = [
        ("standing", |_| {}, 0),
        ("jumping", |play| _ = play.press("jump").step(10), 0),
        ("a fresh bomb", |play| _ = play.tap("bomb").step(100), 0),
        ("4.9 s of fuse", |play| _ = play.tap("bomb").step(293), 1),
        ("a fall", |play| _ = play.press("right").step(45), 1),
        (
            "a bomb at its feet",
            |play| _ = play.press("down").cook_and_throw(70).release("down"),
            1,
        ),
        ("dead already", |play| _ = play.tap("bomb").step(310), 1),
    ];
    for (name, plight, deaths) in plights {
        for by_menu in [false, true] {
            let mut rows = vec!["###."; 40];
            rows[0] = ".S.";
            let mut play = bomb_field(&rows);
            plight(&mut play);
            if by_menu {
                play.tap("pause").choose("down down accept");
            } else {
                play.tap("restart");
            }
            assert_eq!(play.get("deaths"), deaths, "{name}");
            assert_eq!(play.get("player")["alive"], true, "{name}");
            assert_eq!(play.get("pool"), 3, "{name}");
        }
    }
}

#[test]
fn a_win_after_an_edit_in_the_debug_view_has_no_medal_and_is_not_saved() {
    for (edit, medal) in [
        ("debug", json!("gold")),
        ("click", Value::Null),
        ("debug_freeze", Value::Null),
    ] {
        let folder = Folder::with_assets();
        let level = write_level(&folder, &["S..E", "####"], "");
        std::fs::rename(level, folder.path("levels/first-spark.tmx")).unwrap();
        std::fs::rename(folder.path("tiles.png"), folder.path("levels/tiles.png")).unwrap();
        let (assets, data) = (folder.path(""), folder.path("data"));
        let mut play =
            start(&["--mode", "bomb", "--assets", &assets, "--data-dir", &data]).unwrap();
        play.tap("debug").step(1).tap(edit).step(1).tap("debug");
        play.press("right").until(|state| state["won"] == true);
        assert_eq!(play.get("medal"), medal, "{edit}");
        let is_saved = std::fs::exists(folder.path("data/progress.json")).unwrap();
        assert_eq!(is_saved, !medal.is_null(), "{edit}");
    }
}

#[test]
fn a_player_who_gets_nowhere_is_reminded_until_they_get_somewhere() {
    let mut play = bomb_field(&["S.", "#"]);
    let plain = play.step(500).picture().unwrap();
    assert_eq!(play.get("reminder"), false);
    assert_eq!(play.step(150).get("reminder"), true);
    let reminded = play.picture().unwrap();
    let pixels = plain.pixels().zip(reminded.pixels());
    assert!(pixels.filter(|(before, after)| before != after).count() > 10_000);
    assert_eq!(play.press("right").step(60).get("reminder"), false);
}

#[test]
fn a_player_who_has_ruined_the_cliff_of_level_4_is_told_the_way_back() {
    let replay = repo("tests/files/replays/ruined-cliff.replay");
    let mut play = start(&["--level", "4", "--replay", &replay, "--ticks", "9999"]).unwrap();
    assert!(play.step(604).until(|state| state["reminder"] == true) < 600);
}
