//! How often `shortfuse compare` is right on this machine:
//! `cargo build && cargo bench --profile dev --bench compare`.
//!
//! This program is also the two builds: our game with one more scope, which does 20 % more work in the
//! copy that is named `slower`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;
use std::{
    env::{self, consts::EXE_SUFFIX},
    process::Command,
};

const TRIALS: usize = 20;
const REPLAY: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/replays/chain-gang.replay"
);

struct Planted {
    game: BombMassacre,
    sorts: usize,
    numbers: Vec<u32>,
}

impl Game for Planted {
    fn update(&mut self, ctx: &mut Context) {
        self.game.update(ctx);
        let _scope = ctx.profiler.scope("planted");
        let mut rng = Rng::new(ctx.tick);
        for _ in 0..self.sorts {
            self.numbers.fill_with(|| rng.bits());
            self.numbers.sort_unstable();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn state(&self) -> Value {
        self.game.state()
    }
}

fn play(is_slower: bool) -> Result<()> {
    bomb_massacre::app().run(move |ctx| {
        Ok(Planted {
            game: BombMassacre::load(ctx)?,
            sorts: if is_slower { 12 } else { 10 },
            numbers: vec![0; 500],
        })
    })
}

fn main() -> Result<()> {
    let program = env::current_exe().at("this program")?;
    if env::args().any(|arg| arg == "--headless") {
        return play(program.file_stem().is_some_and(|name| name == "slower"));
    }
    let tool = program
        .ancestors()
        .map(|folder| folder.join(format!("shortfuse{EXE_SUFFIX}")))
        .find(|tool| tool.is_file())
        .ok_or(Error::new("build the tool first, in this profile"))?;
    let folder = tempfile::tempdir().at("a temporary folder")?;
    let slower = folder.path().join(format!("slower{EXE_SUFFIX}"));
    std::fs::copy(&program, &slower).at(slower.display())?;

    // Gives what it complains of, if anything.
    let compare = |other| -> Result<Option<String>> {
        let output = Command::new(&tool)
            .arg("compare")
            .args([&program, other])
            .args([
                "--replay", REPLAY, "--", "--from", "400", "--ticks", "460", "--window", "480x270",
            ])
            .current_dir(folder.path())
            .output()
            .at(tool.display())?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let last_line = complaint.lines().last().unwrap_or_default().to_owned();
        Ok((!output.status.success()).then_some(last_line))
    };
    let mut passed = 0;
    let mut caught = 0;
    for _ in 0..TRIALS {
        let of_itself = compare(&program)?;
        let of_slower = compare(&slower)?;
        println!("itself: {of_itself:?}; slower: {of_slower:?}");
        passed += usize::from(of_itself.is_none());
        caught += usize::from(of_slower.is_some_and(|words| words.contains("planted")));
    }
    println!("A build passed against itself {passed} times in {TRIALS}.");
    println!("A scope that is 20 % slower was caught {caught} times in {TRIALS}.");
    Ok(())
}
