//! The game's own saves: those of earlier releases, and those of two copies at once.

use crate::support::{Folder, game::*, repo};
use shortfuse::prelude::*;

const NAMES: [&str; 3] = ["progress.json", "scores.json", "settings.json"];

fn released() -> Folder {
    let folder = Folder::new();
    for name in NAMES {
        let path = repo(&format!("tests/released/0.1.0/{name}"));
        folder.write(name, std::fs::read(path).unwrap());
    }
    folder
}

#[test]
fn the_saves_of_the_first_release_open_whole() {
    let folder = released();
    let original = released();
    let mut play = start(&["--data-dir", &folder.path("")]).unwrap();
    let as_written = |value: Value| serde_json::from_str::<Value>(&value.to_string()).unwrap();
    let levels = play.step(1).get("progress")["levels"].take();
    let progress = original.json("progress.json");
    for (name, best) in progress["data"]["levels"].as_object().unwrap() {
        assert_eq!(levels[name]["medal"], best["medal"]);
        assert_eq!(levels[name]["score"], best["score"]);
        assert_eq!(number(&levels[name]["seconds"]), number(&best["seconds"]));
    }
    assert_eq!(
        as_written(play.get("scores")),
        original.json("scores.json")["data"]
    );
    assert_eq!(play.context().settings.volume, 0.6);
    assert_eq!(play.context().input.prompt("jump"), "K");
    play.finish().unwrap();
    assert_eq!(play.messages(), [""; 0]);
    assert_eq!(
        NAMES.map(|name| folder.read(name)),
        NAMES.map(|name| original.read(name))
    );
}

#[test]
fn a_win_that_the_first_release_left_in_a_second_file_comes_back() {
    let folder = released();
    let stranded = json!({ "version": 1, "data": { "levels": {
        "first-spark": { "medal": "bronze", "seconds": 40.0, "score": 1 },
        "trapdoor": { "medal": "silver", "seconds": 99.0, "score": 2 },
    } } });
    folder.write("progress.2.json", stranded.to_string());
    let mut play = start(&["--data-dir", &folder.path("")]).unwrap();
    let shown = play.step(1).get("progress");
    for levels in [
        &shown["levels"],
        &folder.json("progress.json")["data"]["levels"],
    ] {
        assert_eq!(levels.as_object().unwrap().len(), 4);
        assert_eq!(
            levels["first-spark"],
            json!({ "medal": "gold", "seconds": 40.0, "score": 1400 })
        );
    }
}

#[test]
fn two_copies_share_one_top_ten() {
    let folder = Folder::new();
    let runs: Vec<_> = (0..10)
        .map(|place| json!({ "score": 10 - place, "level": 1, "seed": place }))
        .collect();
    folder.write(
        "scores.json",
        json!({ "version": 1, "data": { "runs": runs } }).to_string(),
    );
    let mut copies =
        ["55", "66"].map(|seed| start(&["--seed", seed, "--data-dir", &folder.path("")]).unwrap());
    for play in &mut copies {
        play.step(1);
        play.choose("accept down accept accept")
            .press("right")
            .press("drill");
        play.step(5000);
        assert_eq!(play.get("over"), true);
    }
    let runs = folder.json("scores.json")["data"]["runs"].take();
    let scores: Vec<_> = list(&runs)
        .iter()
        .map(|run| number(&run["score"]) as u32)
        .collect();
    assert!(scores[0] >= scores[1], "{scores:?}");
    assert!(scores[1] >= 50, "{scores:?}");
    assert_eq!(scores[2..], [10, 9, 8, 7, 6, 5, 4, 3], "{scores:?}");
}
