//! Seeks to random ticks of an hour's run, with snapshots: `cargo bench --profile dev --bench seek`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;
use std::time::{Duration, Instant};

const HOUR: u64 = 216_000;
const SEEKS: usize = 300;

fn report<G: Game>(name: &str, play: &mut Harness<G>) {
    let mut rng = Rng::new(1);
    let mut times = Vec::new();
    for _ in 0..SEEKS {
        let start = Instant::now();
        play.seek(rng.int(0..HOUR as i32) as u64);
        times.push(start.elapsed());
    }
    times.sort();
    println!(
        "{name}: median {:.0?}, worst {:.0?}",
        times[SEEKS / 2],
        times[SEEKS - 1]
    );
}

/// Each of its ticks takes this long.
#[derive(Clone)]
struct Heavy(Duration);

impl Game for Heavy {
    fn update(&mut self, _: &mut Context) {
        let start = Instant::now();
        while start.elapsed() < self.0 {}
    }

    fn draw(&self, _: &mut Canvas) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn main() -> Result<()> {
    let app = bomb_massacre::app().args(["--level", "12"]);
    let mut play = Harness::new(app, BombMassacre::load)?;
    play.keep_snapshots();
    let actions = ["right", "jump", "bomb", "left", "bomb"];
    for action in actions.iter().cycle().take(HOUR as usize / 30) {
        play.press(action).step(30).release(action);
    }
    report("running, jumping and throwing on Grand Finale", &mut play);

    let tick = Duration::from_micros(500);
    let mut heavy = Harness::new(App::new("Heavy"), move |_| Ok(Heavy(tick)))?;
    report("ticks of 0.5 ms", heavy.keep_snapshots().step(HOUR));
    Ok(())
}
