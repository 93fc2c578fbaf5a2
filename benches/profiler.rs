//! What the profiler costs: `cargo bench --bench profiler`. It leaves an hour's capture to be opened.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_nanos(16_666_667);
const REPLAY: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/replays/chain-gang.replay"
);
/// The profiler's work repeats after this many frames.
const CYCLE: usize = 16;

/// Our game, which draws only when it is asked to.
struct Shy {
    game: BombMassacre,
    draws: bool,
}

impl Game for Shy {
    fn update(&mut self, ctx: &mut Context) {
        self.game.update(ctx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.draws {
            self.game.draw(canvas);
        }
    }
}

/// `Harness::frame` collects as a window does, and `step` collects nothing.
fn microseconds_a_frame(play: &mut Harness<Shy>, collects: bool) -> Result<f64> {
    // For the GPU, and so that caches are as cold as in a real frame.
    std::thread::sleep(FRAME);
    let start = Instant::now();
    play.game_mut().draws = false;
    if collects {
        play.frame(FRAME);
    } else {
        play.step(1);
    }
    play.game_mut().draws = true;
    play.submit()?;
    Ok(start.elapsed().as_secs_f64() * 1e6)
}

fn always_on() -> Result<()> {
    let start = || {
        let input = std::fs::read_to_string(REPLAY).at(REPLAY)?;
        let lines: Vec<_> = input
            .lines()
            .filter(|line| !line.contains(" hash "))
            .collect();
        let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-hashes.replay");
        std::fs::write(file, lines.join("\n")).at(file)?;
        let app = bomb_massacre::app().args(["--replay", file, "--window", "480x270"]);
        Harness::new(app, |ctx| {
            let game = BombMassacre::load(ctx)?;
            Ok(Shy { game, draws: false })
        })
    };
    let mut with = start()?;
    let mut without = start()?;
    let mut extras: [Vec<f64>; CYCLE] = Default::default();
    for frame in 0..2400 {
        let extra =
            microseconds_a_frame(&mut with, true)? - microseconds_a_frame(&mut without, false)?;
        extras[frame % CYCLE].push(extra);
    }
    let medians = extras.map(|mut extras| {
        extras.sort_by(f64::total_cmp);
        extras[extras.len() / 2]
    });
    let mean = medians.iter().sum::<f64>() / CYCLE as f64;
    println!("Always on: {mean:.1} µs a frame, from {medians:.0?}");
    Ok(())
}

fn an_hour() -> Result<()> {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/hour");
    let app =
        bomb_massacre::app().args(["--level", "12", "--window", "480x270", "--profile", folder]);
    let mut play = Harness::new(app, BombMassacre::load)?;
    for action in ["right", "jump", "bomb", "left", "bomb"]
        .iter()
        .cycle()
        .take(7200)
    {
        play.press(action);
        for _ in 0..30 {
            play.frame(FRAME);
        }
        play.release(action).submit()?;
    }
    let start = Instant::now();
    play.finish()?;
    println!(
        "An hour took {:.0?} to write, with its pictures: {folder}/report.html",
        start.elapsed()
    );
    Ok(())
}

fn main() -> Result<()> {
    always_on()?;
    an_hour()
}
