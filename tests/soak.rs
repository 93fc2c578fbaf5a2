//! Plays at random across both modes and level changes, drawing every tick, and fails if memory
//! or the renderer's textures grow. `scripts/soak` runs it: `soak TICKS`.

use bomb_massacre::BombMassacre;
use shortfuse::prelude::*;

const ACTIONS: [&str; 9] = [
    "left", "right", "right", "up", "down", "jump", "bomb", "drill", "dash",
];
const LEVELS: usize = 8;
/// Ticks of random play between two changes of screen.
const STRETCH: u64 = 200;

fn resident_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status").at("/proc/self/status")?;
    let kilobytes = status
        .split("VmRSS:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
    Ok(kilobytes.ok_or_else(|| Error::new("no VmRSS in /proc/self/status"))? / 1024.0)
}

struct Soak {
    play: Harness<BombMassacre>,
    rng: Rng,
    most_textures: u32,
}

impl Soak {
    fn tick(&mut self) -> Result<()> {
        self.most_textures = self.most_textures.max(self.play.step(1).render()?.textures);
        Ok(())
    }

    fn tap(&mut self, action: &str, then_wait: u32) -> Result<()> {
        self.play.press(action).release(action);
        (0..then_wait).try_for_each(|_| self.tick())
    }

    /// From the title into a level or a drill run, and back out through the pause menu.
    fn visit(&mut self, place: usize) -> Result<()> {
        let is_drill = place >= LEVELS;
        for row in [0, usize::from(is_drill), if is_drill { 0 } else { place }] {
            while self.play.state()["focus"] != row {
                self.tap("menu_down", 2)?;
            }
            self.tap("menu_accept", 2)?;
        }
        (0..12).try_for_each(|_| self.tick())?;
        assert_eq!(
            self.play.state()["mode"],
            if is_drill { "drill" } else { "bomb" }
        );
        for _ in 0..STRETCH {
            let action = ACTIONS[self.rng.int(0..ACTIONS.len() as i32) as usize];
            if self.rng.chance(0.2) {
                if self.rng.chance(0.5) {
                    self.play.press(action)
                } else {
                    self.play.release(action)
                };
            }
            self.tick()?;
        }
        ACTIONS
            .iter()
            .for_each(|action| _ = self.play.release(action));
        [
            ("pause", 3),
            ("menu_up", 2),
            ("menu_accept", 14),
            ("menu_back", 2),
            ("menu_back", 2),
        ]
        .iter()
        .try_for_each(|(action, wait)| self.tap(action, *wait))
    }
}

fn main() -> Result<()> {
    let ticks: u64 = std::env::args()
        .nth(1)
        .unwrap_or_default()
        .parse()
        .at("the number of ticks")?;
    let folder = tempfile::tempdir().at("a temporary folder")?;
    let names = std::fs::read_dir("assets/levels")
        .at("assets/levels")?
        .flatten()
        .filter_map(|level| Some(level.path().file_stem()?.to_str()?.to_owned()));
    let won: Value = names
        .map(|name| (name, json!({ "medal": "bronze", "seconds": 1, "score": 0 })))
        .collect();
    std::fs::write(
        folder.path().join("progress.json"),
        json!({ "version": 1, "data": { "levels": won } }).to_string(),
    )
    .at("the save")?;
    let app = bomb_massacre::app().args(["--data-dir".as_ref(), folder.path().as_os_str()]);
    let mut soak = Soak {
        play: Harness::new(app, BombMassacre::load)?,
        rng: Rng::new(1),
        most_textures: 0,
    };

    // Each round visits every level, so the first has loaded all that there is.
    let mut rounds = Vec::new();
    soak.tick()?;
    while soak.play.context().tick < ticks || rounds.len() < 3 {
        soak.most_textures = 0;
        (0..LEVELS + 2).try_for_each(|place| soak.visit(place))?;
        rounds.push((resident_megabytes()?, soak.most_textures));
    }
    let (warm, last) = (rounds[1], rounds[rounds.len() - 1]);
    let most_textures = rounds.iter().map(|round| round.1).max().unwrap_or(0);
    println!(
        "{} ticks: {:.1} MB after the second round and {:.1} MB at the end; at most {most_textures} textures",
        soak.play.context().tick,
        warm.0,
        last.0
    );
    if last.0 > warm.0 * 1.05 + 2.0 || most_textures > warm.1 + 2 {
        Err(Error::new("memory or textures grew"))
    } else {
        Ok(())
    }
}
