//! Plays a level from a written route, to make the replays that prove each level winnable.
//! `docs/levels.md` describes routes.

mod search;

use crate::{
    bomb::sim::{Controls, POOL_SIZE, World},
    shell::BombMassacre,
};
use search::{Forecast, Goal, Target};
use shortfuse::prelude::*;

const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "jump", "bomb"];
/// Ticks to wait after a blast, for chains to run out and bodies to land.
const AFTERMATH: u32 = 14;

struct Player {
    harness: Harness<BombMassacre>,
    held: [bool; ACTIONS.len()],
}

/// Plays the game that `app` starts along a route. With `--record`, that leaves a replay,
/// which after a failure ends where the route went wrong. Gives the final state.
pub fn play_route(app: App, name: &str, route: &str) -> Result<Value> {
    let mut player = Player {
        harness: Harness::new(app, BombMassacre::load)?,
        held: [false; _],
    };
    let mut lines = (1..).zip(route.trim_start_matches('\u{feff}').lines());
    let played = player.idle(2).and_then(|()| {
        lines.try_for_each(|(number, line)| {
            player
                .obey(line)
                .at(format_args!("{name}:{number}: `{}`", line.trim()))
        })
    });
    let played = played
        .and_then(|()| player.idle(2))
        .and_then(|()| match player.world()?.is_won {
            true => Ok(()),
            false => Err(Error::at(name, "the route ends before the exit")),
        });
    player.harness.finish()?;
    match played {
        Ok(()) => Ok(player.harness.state()),
        Err(error) => Err(Error::new(format!(
            "{error}\n{}",
            surroundings(player.world()?)
        ))),
    }
}

/// The cells round the hero as text, to see why a route failed.
fn surroundings(world: &World) -> String {
    let cell_of = |at: Vec2| world.stage.terrain.cell_at(at);
    let (hero, reach) = (cell_of(world.hero.center()), ivec2(24, 12));
    let letter = |cell: IVec2| match world.stage.terrain.material(cell) {
        _ if cell == hero => '@',
        _ if world
            .stage
            .enemies
            .iter()
            .any(|enemy| enemy.is_alive && cell_of(enemy.mover.center) == cell) =>
        {
            'e'
        }
        _ if !world.stage.terrain.map().area.contains(cell) => ' ',
        Material::Empty
            if world
                .solids
                .iter()
                .any(|solid| solid.contains(cell.as_vec2() + 0.5)) =>
        {
            'B'
        }
        Material::Empty if world.is_on_spikes(world.stage.terrain.cell_rect(cell)) => '^',
        material => ['.', '-', '+', '#'][material as usize],
    };
    let row = |y| {
        format!(
            "{y:4} {}\n",
            (hero.x - reach.x..=hero.x + reach.x)
                .map(|x| letter(ivec2(x, y)))
                .collect::<String>()
        )
    };
    let rows: String = (hero.y - reach.y..=hero.y + reach.y).map(row).collect();
    format!(
        "tick {}, hero in cell {hero}; the first column is {}\n{rows}",
        world.now,
        hero.x - reach.x
    )
}

impl Player {
    fn world(&mut self) -> Result<&World> {
        self.harness
            .game()
            .bomb_world()
            .ok_or_else(|| Error::new("a route needs --mode bomb"))
    }

    fn tick(&mut self, controls: Controls) -> Result<()> {
        let wanted = [
            controls.run < 0.0,
            controls.run > 0.0,
            controls.aim < 0.0,
            controls.aim > 0.0,
            controls.jump_held,
            controls.bomb_pressed,
        ];
        for ((action, held), wanted) in ACTIONS.iter().zip(&mut self.held).zip(wanted) {
            match (std::mem::replace(held, wanted), wanted) {
                (false, true) => self.harness.press(action),
                (true, false) => self.harness.release(action),
                _ => continue,
            };
        }
        self.harness.step(1);
        if self.world()?.deaths > 0 {
            Err(Error::new("the hero died"))
        } else {
            Ok(())
        }
    }

    fn idle(&mut self, ticks: u32) -> Result<()> {
        (0..ticks).try_for_each(|_| self.tick(Controls::default()))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let mut words = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let Some(verb) = words.next() else {
            return Ok(());
        };
        let numbers: Vec<f32> = words
            .map(|word| word.parse().at(word))
            .collect::<Result<_>>()?;
        if self.world()?.is_won {
            return Err(Error::new("the hero has already walked into the exit"));
        }
        let middle = |x, y| vec2(x, y) + 0.5;
        match (verb.to_lowercase().as_str(), numbers.as_slice()) {
            ("wait", &[seconds]) => self.idle(ticks(seconds)),
            ("go", &[x, y]) => self.follow(Goal::Stand(middle(x, y))),
            ("touch", &[x, y]) => self.follow(Goal::Touch(middle(x, y))),
            ("blast", &[x, y, cook]) => self.bomb(Target::Place(middle(x, y)), ticks(cook)),
            ("kill", &[x, y, cook]) => {
                let enemies = self
                    .world()?
                    .stage
                    .enemies
                    .iter()
                    .enumerate()
                    .filter(|(_, enemy)| enemy.is_alive);
                let nearest = enemies.min_by_key(|(_, enemy)| {
                    (enemy.mover.center.distance(middle(x, y)) * 100.0) as u32
                });
                let (index, _) = nearest.ok_or_else(|| Error::new("no enemy is left"))?;
                self.bomb(Target::Enemy(index), ticks(cook))
            }
            _ => Err(Error::new(
                "expected `go X Y`, `touch X Y`, `blast X Y SECONDS`, `kill X Y SECONDS` or `wait SECONDS`",
            )),
        }
    }

    fn follow(&mut self, goal: Goal) -> Result<()> {
        let plan = Forecast::new(self.world()?)
            .search(goal, 0)
            .ok_or_else(|| Error::new("found no safe way there"))?;
        plan.into_iter()
            .try_for_each(|controls| self.tick(controls))
    }

    /// Takes a bomb so long before the plan's last tick, which throws it, that it is cooked.
    fn bomb(&mut self, target: Target, cook: u32) -> Result<()> {
        let cook = cook.max(2) as usize;
        let world = self.world()?;
        let goal = Goal::Throw {
            target,
            radius: world.tuning.bomb.radius(cook as u32),
        };
        let mut plan = Forecast::new(world)
            .search(goal, cook)
            .ok_or_else(|| Error::new("found no safe throw that lands there"))?;
        let take_at = plan.len() - 1 - cook;
        plan[take_at].bomb_pressed = true;
        plan.into_iter()
            .try_for_each(|controls| self.tick(controls))?;
        let mut quiet = 0;
        while quiet < AFTERMATH {
            self.idle(1)?;
            let world = self.world()?;
            let is_burning = world
                .stage
                .loose
                .iter()
                .any(|loose| loose.exists && loose.fuse.is_some());
            quiet = if !world.is_won && (is_burning || world.pool() < POOL_SIZE) {
                0
            } else {
                quiet + 1
            };
        }
        Ok(())
    }
}
