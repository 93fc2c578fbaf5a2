//! What a tick of the `horde` example costs once all 5,000 ghouls are about: `cargo bench --bench horde`.

#[path = "../examples/horde/game/mod.rs"]
#[allow(unused, reason = "its tests come along, without their harness")]
mod game;

use shortfuse::prelude::*;
use std::time::{Duration, Instant};

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/horde/play.replay");
const RUNS: usize = 5;

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!(
        "{name}: median {:.2} ms, p99 {:.2} ms, over {} ticks",
        at(50),
        at(99),
        times.len()
    );
}

fn main() -> Result<()> {
    let mut updates = Vec::new();
    let mut frames = Vec::new();
    for _ in 0..RUNS {
        let mut horde = Harness::new(game::app().args(["--replay", REPLAY]), game::Horde::load)?;
        while !horde.is_done() {
            let is_full = horde.state()["enemies"] == 5000;
            let start = Instant::now();
            horde.step(1);
            let update = start.elapsed();
            horde.frame(Duration::ZERO);
            if is_full {
                updates.push(update);
                frames.push(start.elapsed());
            }
        }
        assert!(horde.messages().is_empty(), "{:?}", horde.messages());
    }
    report("a tick", updates);
    report("a tick and its draw list", frames);
    Ok(())
}
