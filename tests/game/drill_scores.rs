//! How a drill run gets into the top ten.

use crate::support::{Folder, game::*};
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
