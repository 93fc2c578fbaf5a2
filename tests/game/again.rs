//! Reasons to go again: the ghost, the replay after a win, the demo and the ending.

use super::campaign::LEVELS;
use crate::support::{Folder, assert_near, game::*, maps};
use shortfuse::prelude::*;

/// The game's assets, in which this level of the campaign is a short walk.
fn with_a_walk(name: &str) -> Folder {
    let folder = Folder::with_assets();
    maps::write_tiles(&folder, "levels/tiles.png");
    let rows = [".", ".", ".", "S.....w.....E.", "##############"];
    folder.write(&format!("levels/{name}.tmx"), maps::level(&rows, ""));
    folder
}

fn open(folder: &Folder, level: &str) -> Play {
    let (assets, data) = (folder.path(""), folder.path("data"));
    start(&["--level", level, "--assets", &assets, "--data-dir", &data]).unwrap()
}

/// Gives where the hero was after each tick.
fn win(play: &mut Play, dawdle: u64) -> Vec<Vec2> {
    let mut places = Vec::new();
    for tick in 0..1000 {
        match tick {
            2 | 4 => _ = play.press("bomb").release("bomb"),
            _ if tick == 60 + dawdle => _ = play.press("right"),
            _ => {}
        }
        places.push(play.step(1).player());
        if play.get("won") == true {
            play.release("right").step(70);
            return places;
        }
    }
    panic!("it wasn't won: {}", play.state());
}

#[test]
fn the_ghost_runs_as_the_fastest_win_did_in_a_later_run_of_the_game() {
    let folder = with_a_walk("first-spark");
    let mut first = open(&folder, "1");
    assert_eq!(first.get("ghost"), Value::Null);
    win(&mut first, 40);
    let fastest = win(&mut open(&folder, "1"), 0);
    win(&mut open(&folder, "1"), 80);

    let mut play = open(&folder, "1");
    for &then in &fastest[..fastest.len() - 8] {
        let ghost = place(&play.step(1).get("ghost"));
        assert!(ghost.distance(then) < 0.1, "{ghost}, {then}");
    }
    let mut alone = open(&with_a_walk("first-spark"), "1");
    alone.step(fastest.len() as u64 - 8);
    assert_ne!(play.picture().unwrap(), alone.picture().unwrap());
    assert_eq!(play.step(20).get("ghost"), Value::Null);
}

#[test]
fn a_damaged_ghost_runs_as_far_as_it_is_whole() {
    let folder = with_a_walk("first-spark");
    let ghost = json!({ "ticks": 5, "moves": "16,16 16,0 x 1,1 1,1" });
    let save = json!({ "version": 1, "data": { "levels": { "first-spark": ghost } } });
    folder.write("data/ghosts.json", save.to_string());
    let mut play = open(&folder, "1");
    assert_eq!(place(&play.step(2).get("ghost")), vec2(1.5, 1.0));
    assert_eq!(play.step(2).get("ghost"), Value::Null);
}

#[test]
fn the_replay_after_a_win_is_the_same_run_with_its_deaths_and_pauses() {
    let folder = with_a_walk("first-spark");
    let mut play = open(&folder, "1");
    play.press("right").until(|state| state["deaths"] == 1);
    play.step(60)
        .tap("pause")
        .release("right")
        .choose("down down accept");
    win(&mut play, 0);
    let won = play.state();
    let saved = folder.read("data/progress.json");
    play.choose("down down accept");
    assert_eq!(play.screen_name(), "replay");
    play.until(|state| state["replay"]["won"] == true);
    for key in ["player", "time", "score", "deaths", "terrain"] {
        assert_eq!(play.get("replay")[key], won[key], "{key}");
    }
    play.step(200);
    assert_eq!(play.screen_name(), "menu");
    assert_eq!(folder.read("data/progress.json"), saved);
}

#[test]
fn the_title_plays_a_demo_when_left_alone_until_it_ends_or_a_key_is_pressed() {
    let folder = Folder::new();
    let mut play = start(&["--data-dir", &folder.path("")]).unwrap();
    play.step(800).tap("menu_down").step(800);
    assert_eq!(play.screen_name(), "title");
    play.step(200);
    assert_eq!(play.screen_name(), "demo");
    play.tap("jump").step(60);
    assert_eq!(play.screen_name(), "title");

    play.step(1000);
    while play.screen_name() == "demo" && play.get("demo")["won"] == false {
        play.step(30);
    }
    assert_eq!(play.get("demo")["won"], true, "run scripts/remake-replays");
    assert_eq!(play.get("demo")["deaths"], 0);
    assert_eq!(play.step(200).screen_name(), "title");
    assert_eq!(play.get("progress")["levels"], json!({}));
}

#[test]
fn the_last_win_leads_to_an_ending_with_the_campaigns_totals() {
    let folder = with_a_walk("the-boiler");
    let mut levels = json!({});
    for (index, name) in LEVELS[..12].iter().enumerate() {
        let medal = ["gold", "silver", "bronze"][index % 3];
        levels[name] = json!({ "medal": medal, "seconds": 50.0, "score": 1000 });
    }
    let save = json!({ "version": 1, "data": { "levels": levels } });
    folder.write("data/progress.json", save.to_string());
    let mut play = open(&folder, "13");
    win(&mut play, 0);
    let seconds = number(&play.get("time"));
    let totals = play.choose("accept").step(400).get("totals");
    assert_eq!(play.get("screen"), "You blew it all up!");
    let counts = ["levels", "gold", "silver", "bronze", "score"].map(|key| totals[key].clone());
    assert_eq!(counts, [13, 5, 4, 4, 12_100]);
    assert_near(number(&totals["seconds"]), 600.0 + seconds, 0.01);
    assert_eq!(play.choose("accept").get("screen"), "Credits");
}

#[test]
fn a_medal_that_was_won_stays_after_a_worse_run() {
    let folder = with_a_walk("first-spark");
    let best = json!({ "medal": "gold", "seconds": 1.0, "score": 9000 });
    let save = json!({ "version": 1, "data": { "levels": { "first-spark": best } } });
    folder.write("data/progress.json", save.to_string());
    let mut play = open(&folder, "1");
    play.tap("bomb").step(360);
    win(&mut play, 0);
    assert_eq!(play.get("medal"), "silver");
    assert_eq!(folder.json("data/progress.json"), save);
}
