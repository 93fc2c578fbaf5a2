//! The engine's parts, each at its usual size and at ten times that: `cargo bench`.
//!
//! A "frame" here is one tick and the draw list, on the CPU. What the GPU adds is in `../peers`.

mod drawing;
mod game;
#[path = "../../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;
mod ticking;
mod world;

use criterion::Criterion;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let bench = &mut quick.configure_from_args();
    drawing::run(bench);
    ticking::run(bench);
    world::run(bench);
    game::run(bench);
    bench.final_summary();
}
