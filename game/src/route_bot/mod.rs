//! Plays a level from a written route, to make the replays that prove each level winnable, and to
//! show that it is fair. `docs/levels.md` describes routes.

mod forecast;
mod keys;
mod picture;
mod pilot;
mod player;
mod rehearsal;
mod route;
mod search;
mod throws;

use crate::bomb::World;
use keys::Keys;
use player::Player;
use route::Line;
use shortfuse::prelude::*;

/// With a person's limits, it gives up after this many deaths and restarts.
const MAX_SETBACKS: usize = 10;
/// A wrecker leaves one crater for this many cells, and then mashes keys for this many strides.
const CELLS_PER_CRATER: i32 = 40;
const MASHING: usize = 50;

/// Who plays a route.
#[derive(Clone, Copy)]
pub enum Style {
    /// Takes the way to gold, with perfect timing.
    Gold,
    /// Takes the plain way, sees the game 150 ms late, and presses keys a few ticks off.
    Human {
        /// Of its mistakes.
        seed: u64,
    },
    /// Takes the plain way. It reaches each checkpoint with the whole level bombed at random, bombs on, and restarts.
    Wrecker {
        /// Of the ruin.
        seed: u64,
    },
}

/// How a level was won.
pub struct Outcome {
    /// The game's final state.
    pub state: Value,
    /// Where and why it died or had to restart.
    pub setbacks: Vec<String>,
    /// Its input, as the title's demo is kept.
    pub recording: Recording,
}

/// Plays the game that `app` starts along a route. With `--record`, that leaves a replay,
/// which after a failure ends where the route went wrong.
pub fn play_route(app: App, name: &str, route: &str, style: Style) -> Result<Outcome> {
    let lines = route::parse(name, route, matches!(style, Style::Gold))?;
    let slop = match style {
        Style::Human { seed } => Some(Rng::new(seed)),
        _ => None,
    };
    let mut run = Run {
        player: Player::new(app, slop)?,
        style,
        setbacks: Vec::new(),
    };
    let played = run.play(&lines);
    run.player.harness.step(2).finish()?;
    let world = run.player.truth();
    if !world.is_won {
        let error = played.err();
        let error = error.unwrap_or(Error::at(name, "the route ends before the exit"));
        run.setbacks.push(error.to_string());
        run.setbacks.push(picture::surroundings(world));
        return Err(Error::new(run.setbacks.join("\n")));
    }
    Ok(Outcome {
        state: run.player.harness.state(),
        setbacks: run.setbacks,
        recording: run.player.recording,
    })
}

struct Run {
    player: Player,
    style: Style,
    setbacks: Vec<String>,
}

fn checkpoints(world: &World) -> usize {
    let touched = world.checkpoints_touched.iter();
    touched.filter(|is_touched| **is_touched).count()
}

impl Run {
    fn play(&mut self, lines: &[Line]) -> Result<()> {
        self.player.play(&[Keys::NONE; 2])?;
        let mut next = 0;
        // The line on which the latest checkpoint was touched.
        let mut resume_at = 0;
        let mut touched = 0;
        while let Some(line) = lines.get(next) {
            let mut taken = self.player.take(line.step);
            if taken.is_ok() && next + 1 == lines.len() {
                taken = self.walk_into_exit(line);
            }
            if self.player.truth().is_won {
                break;
            }
            let is_new_checkpoint = checkpoints(self.player.truth()) > touched;
            if is_new_checkpoint {
                touched = checkpoints(self.player.truth());
                resume_at = next;
            }
            next += 1;
            if let Err(error) = taken.at(&line.place) {
                if !self.player.has_limits() || self.setbacks.len() == MAX_SETBACKS {
                    return Err(error);
                }
                self.setbacks.push(error.to_string());
                self.restart();
                next = resume_at;
            } else if let Style::Wrecker { seed } = self.style
                && is_new_checkpoint
            {
                self.wreck(&mut Rng::stream(seed, touched as u64));
                self.restart();
                next = resume_at;
            }
        }
        Ok(())
    }

    /// It may have thought that it was there a moment too soon.
    fn walk_into_exit(&mut self, last: &Line) -> Result<()> {
        self.player.play(&[Keys::NONE; 20])?;
        self.player.take(last.step)?;
        self.player.play(&[Keys::NONE; 20])
    }

    fn restart(&mut self) {
        if self.player.seen().hero.is_alive {
            self.player.press(Keys {
                restart: true,
                ..Keys::NONE
            });
        }
        // Long enough to see what came of it.
        for _ in 0..20 {
            self.player.press(Keys::NONE);
        }
        while !self.player.seen().hero.is_alive {
            self.player.press(Keys::NONE);
        }
    }

    fn wreck(&mut self, rng: &mut Rng) {
        if let Some(world) = self.player.harness.game_mut().bomb_world_mut() {
            let area = world.level.terrain.map().area;
            let bounds = world.level.terrain.bounds();
            for _ in 0..area.size().element_product() / CELLS_PER_CRATER {
                let share = vec2(rng.range(0.0..1.0), rng.range(0.0..1.0));
                world.carve(bounds.min + bounds.size() * share, rng.int(1..4) as f32);
            }
            for block in 0..world.level.blocks.len() {
                world.damage_block(block);
                if rng.chance(0.5) {
                    world.damage_block(block);
                }
            }
            world.save_at(world.stage.spawn);
        }
        for _ in 0..MASHING {
            let keys = Keys {
                aim: rng.int(-1..2) as f32,
                bomb: rng.chance(0.3),
                ..Keys::running(rng.int(-1..2) as f32, rng.chance(0.4))
            };
            for _ in 0..6 {
                self.player.press(keys);
            }
        }
    }
}
