//! How a drill run gets into the top ten.

use crate::support::{Folder, game::*, repo};
use shortfuse::prelude::*;

#[test]
fn the_top_ten_keeps_the_best_ten_in_order() {
    let folder = Folder::new();
    let runs: Vec<_> = (0..10)
        .map(|place| json!({ "score": if place < 3 { 90_000 } else { 1 }, "level": 1, "seed": place }))
        .collect();
    folder.write(
        "scores.json",
        json!({ "version": 1, "data": { "runs": runs } }).to_string(),
    );
    let mut play = start(&[
        "--mode",
        "drill",
        "--level",
        "13",
        "--seed",
        "55",
        "--data-dir",
        &folder.path(""),
    ])
    .unwrap();
    play.press("right").press("drill").step(3000);
    let seeds: Vec<_> = list(&folder.json("scores.json")["data"]["runs"])
        .iter()
        .map(|run| number(&run["seed"]) as u32)
        .collect();
    assert_eq!(seeds, [0, 1, 2, 55, 3, 4, 5, 6, 7, 8]);
}

/// A run of seed 1 that has broken a box, and saves in this folder.
fn scoring_run(folder: &Folder) -> Play {
    let data = folder.path("");
    let mut play = start(&["--mode", "drill", "--seed", "1", "--data-dir", &data]).unwrap();
    play.press("right").press("drill");
    play.until(|state| state["score"] == 50);
    play
}

fn saved_runs(folder: &Folder) -> Value {
    folder.json("scores.json")["data"]["runs"].take()
}

#[test]
fn a_run_is_entered_once_however_it_is_left() {
    let ways: [fn(&mut Play) -> &mut Play; 3] = [
        |play| play.send(DeviceEvent::Down(Button::R)).step(2),
        |play| play.tap("pause").choose("down accept"),
        |play| play.tap("pause").choose("up accept"),
    ];
    for leave in ways {
        let folder = Folder::new();
        let mut play = scoring_run(&folder);
        leave(play.release("drill"));
        assert_ne!(play.get("score"), 50);
        let run = json!({ "score": 50, "level": 1, "seed": 1 });
        assert_eq!(saved_runs(&folder), json!([run]));
    }
}

#[test]
fn going_again_after_the_end_does_not_enter_the_run_twice() {
    let folder = Folder::new();
    let mut play = scoring_run(&folder);
    play.release("drill").until(|state| state["over"] == true);
    play.tap("restart").step(5).tap("restart");
    assert_eq!(list(&saved_runs(&folder)).len(), 1);
}

#[test]
fn a_paused_run_is_kept_if_the_game_is_closed_and_replaced_if_it_goes_on() {
    let folder = Folder::new();
    let mut play = scoring_run(&folder);
    play.tap("pause").step(1);
    assert_eq!(saved_runs(&folder)[0]["score"], 50);
    play.tap("pause").until(|state| state["score"] == 100);
    play.tap("restart");
    let run = json!({ "score": 100, "level": 1, "seed": 1 });
    assert_eq!(saved_runs(&folder), json!([run]));
}

#[test]
fn the_scores_of_the_first_release_stay_whole() {
    let folder = Folder::new();
    let released = std::fs::read(repo("tests/released/0.1.0/scores.json")).unwrap();
    folder.write("scores.json", released);
    scoring_run(&folder).tap("restart");
    assert_eq!(
        saved_runs(&folder),
        json!([{ "score": 20100, "level": 7, "seed": 7 }, { "score": 50, "level": 1, "seed": 1 }])
    );
}
