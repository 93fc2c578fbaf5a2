//! Plays a level from a written route, to make the replays that prove each level winnable.
//! `docs/levels.md` describes routes.

mod search;

use crate::{
    bomb::sim::{Controls, Enemy, POOL_SIZE, World},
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
    let played = player.play(name, route);
    player.harness.finish()?;
    if let Err(error) = played {
        let picture = surroundings(player.world()?);
        return Err(Error::new(format!("{error}\n{picture}")));
    }
    Ok(player.harness.state())
}

/// The cells round the hero as text, to see why a route failed.
fn surroundings(world: &World) -> String {
    let hero = world.stage.terrain.cell_at(world.hero.center());
    let first = hero - ivec2(24, 12);
    let last = hero + ivec2(24, 12);
    let mut text = format!(
        "tick {}, hero in cell {hero}; the first column is {}\n",
        world.now, first.x
    );
    for y in first.y..=last.y {
        let row: String = (first.x..=last.x)
            .map(|x| letter(world, ivec2(x, y)))
            .collect();
        text += &format!("{y:4} {row}\n");
    }
    text
}

fn letter(world: &World, cell: IVec2) -> char {
    let terrain = &world.stage.terrain;
    if cell == terrain.cell_at(world.hero.center()) {
        return '@';
    }
    let is_here = |enemy: &Enemy| enemy.is_alive && terrain.cell_at(enemy.mover.center) == cell;
    if world.stage.enemies.iter().any(is_here) {
        return 'e';
    }
    if !terrain.map().area.contains(cell) {
        return ' ';
    }
    let middle = cell.as_vec2() + 0.5;
    match terrain.material(cell) {
        Material::Empty if world.solids.iter().any(|solid| solid.contains(middle)) => 'B',
        Material::Empty if world.is_on_spikes(terrain.cell_rect(cell)) => '^',
        Material::Empty => '.',
        Material::OneWay => '-',
        Material::Breakable => '+',
        Material::Solid => '#',
    }
}

/// The index of the living enemy that is nearest to a place.
fn nearest_enemy(world: &World, to: Vec2) -> Result<usize> {
    let enemies = &world.stage.enemies;
    let hundredths_away =
        |index: &usize| (enemies[*index].mover.center.distance(to) * 100.0) as u32;
    (0..enemies.len())
        .filter(|&index| enemies[index].is_alive)
        .min_by_key(hundredths_away)
        .ok_or_else(|| Error::new("no enemy is left"))
}

impl Player {
    fn play(&mut self, name: &str, route: &str) -> Result<()> {
        self.idle(2)?;
        for (index, line) in route.trim_start_matches('\u{feff}').lines().enumerate() {
            self.play_line(line)
                .at(format_args!("{name}:{}: `{}`", index + 1, line.trim()))?;
        }
        self.idle(2)?;
        if !self.world()?.is_won {
            return Err(Error::at(name, "the route ends before the exit"));
        }
        Ok(())
    }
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
        for (index, action) in ACTIONS.into_iter().enumerate() {
            if wanted[index] && !self.held[index] {
                self.harness.press(action);
            } else if !wanted[index] && self.held[index] {
                self.harness.release(action);
            }
        }
        self.held = wanted;
        self.harness.step(1);
        if self.world()?.deaths > 0 {
            return Err(Error::new("the hero died"));
        }
        Ok(())
    }

    fn idle(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            self.tick(Controls::default())?;
        }
        Ok(())
    }

    fn play_plan(&mut self, plan: &[Controls]) -> Result<()> {
        for &controls in plan {
            self.tick(controls)?;
        }
        Ok(())
    }

    fn play_line(&mut self, line: &str) -> Result<()> {
        let before_comment = line.split('#').next().unwrap_or_default();
        let mut words = before_comment.split_whitespace();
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
                let index = nearest_enemy(self.world()?, middle(x, y))?;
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
        self.play_plan(&plan)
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
        self.play_plan(&plan)?;
        self.wait_for_quiet()
    }

    fn wait_for_quiet(&mut self) -> Result<()> {
        let mut quiet = 0;
        while quiet < AFTERMATH {
            self.idle(1)?;
            let world = self.world()?;
            let is_burning = world
                .stage
                .loose
                .iter()
                .any(|loose| loose.exists && loose.fuse.is_some());
            let has_live_bomb = world.pool() < POOL_SIZE;
            if !world.is_won && (is_burning || has_live_bomb) {
                quiet = 0;
            } else {
                quiet += 1;
            }
        }
        Ok(())
    }
}
