//! Plays at random across both modes and level changes, drawing every tick, and fails if memory
//! or the renderer's textures grow, but for the tape of its input. `scripts/soak` runs it: `soak TICKS`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;

const ACTIONS: [&str; 9] = [
    "left", "right", "right", "up", "down", "jump", "bomb", "drill", "dash",
];
const LEVELS: usize = 8;
/// Ticks of random play between two changes of screen.
const STRETCH: u64 = 200;
/// What the tape takes for each press or release.
const BYTES_AN_EVENT: usize = 48;

fn resident_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status").at("/proc/self/status")?;
    for line in status.lines() {
        if let Some(amount) = line.strip_prefix("VmRSS:") {
            let kilobytes: f64 = amount.trim_end_matches("kB").trim().parse().at("VmRSS")?;
            return Ok(kilobytes / 1024.0);
        }
    }
    Err(Error::new("no VmRSS in /proc/self/status"))
}

/// What was in use in one visit to every level.
struct Round {
    megabytes: f64,
    max_textures: u32,
}

struct Soak {
    play: Harness<BombMassacre>,
    rng: Rng,
    max_textures: u32,
}

impl Soak {
    fn tick(&mut self) -> Result<()> {
        let stats = self.play.step(1).render()?;
        self.max_textures = self.max_textures.max(stats.textures);
        Ok(())
    }

    fn wait(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            self.tick()?;
        }
        Ok(())
    }

    fn tap(&mut self, action: &str, then_wait: u32) -> Result<()> {
        self.play.press(action).release(action);
        self.wait(then_wait)
    }

    /// From the title into a level or a drill run, and back out through the pause menu.
    fn visit(&mut self, place: usize) -> Result<()> {
        let is_drill = place >= LEVELS;
        let rows = if is_drill { [0, 1, 0] } else { [0, 0, place] };
        for row in rows {
            while self.play.state()["focus"] != row {
                self.tap("menu_down", 2)?;
            }
            self.tap("menu_accept", 2)?;
        }
        self.wait(12)?;
        assert_eq!(
            self.play.state()["mode"],
            if is_drill { "drill" } else { "bomb" }
        );
        for _ in 0..STRETCH {
            let action = ACTIONS[self.rng.int(0..ACTIONS.len() as i32) as usize];
            if self.rng.chance(0.2) {
                if self.rng.chance(0.5) {
                    self.play.press(action);
                } else {
                    self.play.release(action);
                }
            }
            self.tick()?;
        }
        for action in ACTIONS {
            self.play.release(action);
        }
        self.tap("pause", 3)?;
        self.tap("menu_up", 2)?;
        self.tap("menu_accept", 14)?;
        self.tap("menu_back", 2)?;
        self.tap("menu_back", 2)
    }
}

/// Writes a save in which every level is won, so that all are open.
fn unlock_levels(data_dir: &std::path::Path) -> Result<()> {
    let mut won = json!({});
    for level in std::fs::read_dir("assets/levels")
        .at("assets/levels")?
        .flatten()
    {
        if let Some(name) = level.path().file_stem().and_then(|stem| stem.to_str()) {
            won[name] = json!({ "medal": "bronze", "seconds": 1, "score": 0 });
        }
    }
    let save = json!({ "version": 1, "data": { "levels": won } });
    std::fs::write(data_dir.join("progress.json"), save.to_string()).at("the save")
}

fn main() -> Result<()> {
    let ticks: u64 = std::env::args()
        .nth(1)
        .unwrap_or_default()
        .parse()
        .at("the number of ticks")?;
    let folder = tempfile::tempdir().at("a temporary folder")?;
    unlock_levels(folder.path())?;
    let app = bomb_massacre::app().args(["--data-dir".as_ref(), folder.path().as_os_str()]);
    let mut soak = Soak {
        play: Harness::new(app, BombMassacre::load)?,
        rng: Rng::new(1),
        max_textures: 0,
    };

    // Each round visits every level, so the first has loaded all that there is.
    let mut rounds = Vec::new();
    soak.tick()?;
    while soak.play.context().tick < ticks || rounds.len() < 3 {
        soak.max_textures = 0;
        for place in 0..LEVELS + 2 {
            soak.visit(place)?;
        }
        rounds.push(Round {
            megabytes: resident_megabytes()?,
            max_textures: soak.max_textures,
        });
    }
    let warm = &rounds[1];
    let last = &rounds[rounds.len() - 1];
    let max_textures = rounds
        .iter()
        .map(|round| round.max_textures)
        .max()
        .unwrap_or(0);
    let tape = (soak.play.replay().lines().count() * BYTES_AN_EVENT) as f64 / (1024.0 * 1024.0);
    println!(
        "{} ticks: {:.1} MB after the second round and {:.1} MB at the end, with {tape:.1} MB of tape; at most {max_textures} textures",
        soak.play.context().tick,
        warm.megabytes,
        last.megabytes
    );
    if last.megabytes - tape > warm.megabytes * 1.05 + 2.0 || max_textures > warm.max_textures + 2 {
        Err(Error::new("memory or textures grew"))
    } else {
        Ok(())
    }
}
