//! Loading, and our game.

use crate::support::{Folder, game::*, maps, repo};
use criterion::Criterion;
use shortfuse::prelude::*;
use std::time::Duration;

fn loading(bench: &mut Criterion) {
    for side in [128, 1024] {
        let folder = Folder::new();
        let mut rng = Rng::new(1);
        maps::write_tiles(&folder, "tiles.png");
        let mut body = maps::TILESET.to_owned();
        for name in ["a", "b"] {
            let cells: Vec<_> = (0..side * side)
                .map(|_| rng.int(0..5).to_string())
                .collect();
            body += &maps::csv_layer(name, "", &cells.join(","));
        }
        let size = format!("width=\"{side}\" height=\"{side}\"");
        folder.write("a.tmx", maps::tmx(&size, &body));
        let mut harness = folder.harness();
        bench.bench_function(&format!("loading a map of two layers/{side}"), |timer| {
            timer.iter(|| harness.context().assets.map("a.tmx").unwrap());
        });
    }
}

fn game(bench: &mut Criterion) {
    // The whole of a chain, from the throw to the last barrel, in rows of 20.
    for count in [200, 2000] {
        let folder = Folder::new();
        let row = format!("#.......{}.", "b".repeat(20));
        let top = format!("S......b{}.", "b".repeat(20));
        let floor = format!("########{}+", "+".repeat(20));
        let rows = [
            vec!["."; 4],
            vec![&top, &floor],
            [row.as_str(), &floor].repeat(count / 20 - 1),
        ]
        .concat();
        let level = write_level(&folder, &rows, "");
        let throw = || {
            let mut play = start(&["--level", &level]).unwrap();
            play.step(60).cook_and_throw(30).step(30);
            play
        };
        let ticks = throw().until(|state| list(&state["barrels"]).len() < count / 10);
        let chain = |play: &mut Play| {
            for _ in 0..ticks {
                play.step(1).frame(Duration::ZERO);
            }
        };
        bench.bench_function(&format!("a chain of {ticks} frames/{count}"), |timer| {
            timer.iter_batched_ref(throw, chain, criterion::BatchSize::PerIteration);
        });
    }
    let finale = || start(&["--replay", &repo("tests/replays/grand-finale.replay")]).unwrap();
    let name = format!("a replay of {} ticks", finale().step(u64::MAX).get("tick"));
    bench.bench_function(&name, |timer| timer.iter(|| finale().run_to_end()));
}

pub fn run(bench: &mut Criterion) {
    loading(bench);
    game(bench);
}
