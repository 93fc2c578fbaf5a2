//! Carries out one step of a route: plans it, follows the plan, and plans again when things go otherwise.

use super::{
    forecast::Forecast,
    keys::Keys,
    player::Player,
    rehearsal::Rehearsal,
    route::Step,
    search::{Goal, Search, THROW_RANGE},
    throws::{ACCURACY, Target},
};
use crate::bomb::sim::{Event, POOL_SIZE, Weakness, World};
use shortfuse::prelude::*;

/// Ticks between two looks at whether a plan still holds.
const GLANCE: usize = 4;
/// A step fails after so many searches that find nothing, or so many plans in all.
const MAX_FAILURES: u32 = 2;
const MAX_PLANS: u32 = 80;
const MAX_THROWS: u32 = 6;
const MAX_BOSS_THROWS: u32 = 14;
/// Ticks of quiet that it waits for after a blast, and the most that it waits for anything.
const AFTERMATH: u64 = 12;
const PATIENCE: u64 = 40 * 60;
/// Ticks that a trap may take to hurt the boss.
const TRAP_TICKS: usize = 150;
/// Ticks into a jump at which the bomb of a bomb jump is thrown.
const SLAM_TICKS: usize = 8;

/// Whether the hero has reached a goal, on the tick that the world has just made.
fn is_reached(goal: Goal, world: &World) -> bool {
    let mover = &world.hero.body.mover;
    let is_near = |at: Vec2, reach: f32| (mover.center - at).abs().max_element() <= reach;
    let has = |wanted: &dyn Fn(Event) -> bool| world.events.iter().any(|&event| wanted(event));
    let has_blast = |place: Vec2, reach: Option<f32>| {
        has(
            &|event| matches!(event, Event::Blast { at, radius } if at.distance(place) <= reach.unwrap_or(radius)),
        )
    };
    world.is_won
        || match goal {
            Goal::Stand(at) => mover.on_ground && is_near(at, 0.6),
            Goal::Approach(at) => mover.on_ground && is_near(at, THROW_RANGE + 1.0),
            Goal::Touch(at) => is_near(at, 0.7),
            Goal::Throw(Target::Place(at), _) => has_blast(at, Some(ACCURACY + 0.2)),
            Goal::Throw(Target::Cell(at), _) => has_blast(at, None),
            Goal::Throw(Target::Enemy(index), _) => !world.stage.actors.enemies[index].is_alive,
            Goal::Throw(Target::Boss | Target::Trap(..), _) => {
                has(&|event| matches!(event, Event::BossHurt { .. }))
            }
            Goal::Throw(Target::Anywhere, _) => world.held_bomb().is_none(),
        }
}

/// Where the hero is after each tick of a plan, if it reaches the goal and can get away.
fn rehearse(from: &Rehearsal, plan: &[Keys], goal: Goal, ctx: &Context) -> Option<Vec<Vec2>> {
    let mut future = from.clone();
    let mut trace = Vec::with_capacity(plan.len());
    let mut has_reached = false;
    for &keys in plan {
        if !future.step(keys, ctx) {
            return None;
        }
        trace.push(future.world.hero.center());
        has_reached |= is_reached(goal, &future.world);
    }
    if !has_reached && matches!(goal, Goal::Throw(Target::Trap(..), _)) {
        let mut later = future.clone();
        for _ in 0..TRAP_TICKS {
            later.step(Keys::NONE, ctx);
            has_reached |= is_reached(goal, &later.world);
        }
    }
    // From a touch in mid-air, the next step finds the way down.
    let goes_on = matches!(goal, Goal::Touch(_));
    (has_reached && (goes_on || future.escape(ctx).is_some())).then_some(trace)
}

fn is_quiet(world: &World) -> bool {
    let stage = &world.stage;
    world.pool() == POOL_SIZE && !world.is_burning() && stage.sand.is_still()
}

/// The enemy that starts nearest to a place, dead or alive.
fn enemy_from(world: &World, place: Vec2) -> Result<usize> {
    let patrols = &world.level.patrols;
    (0..patrols.len())
        .min_by_key(|&index| (patrols[index].start.distance(place) * 100.0) as u32)
        .ok_or_else(|| Error::new("the level has no enemy"))
}

fn is_clear(world: &World, at: Vec2) -> bool {
    let terrain = &world.stage.terrain;
    !terrain.material(terrain.cell_at(at)).blocks()
        && !world.solids.iter().any(|solid| solid.contains(at))
}

impl Player {
    pub fn take(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Go(at) => self.pursue(Goal::Stand(at)),
            Step::Touch(at) => self.pursue(Goal::Touch(at)),
            Step::Blast(at, cook) => self.bomb(Target::Place(at), cook),
            Step::Clear(at, cook) => {
                self.bomb_until(Target::Cell(at), cook, |world| is_clear(world, at))
            }
            Step::Kill(at, cook) => {
                let index = enemy_from(self.seen(), at)?;
                let is_dead = |world: &World| !world.stage.actors.enemies[index].is_alive;
                self.bomb_until(Target::Enemy(index), cook, is_dead)
            }
            Step::Boss(weakness, cook) => self.fight(weakness, cook),
            Step::Launch(cook) => self.launch(cook),
            Step::Lift(at) => self.wait_until(|world| {
                let mut lifts = world.stage.actors.lifts.platforms.iter();
                lifts.any(|lift| lift.center.distance(at) < 0.8)
            }),
            Step::Wait(ticks) => {
                let end = self.belief().world.now + u64::from(ticks);
                self.wait_until(|world| world.now >= end)
            }
        }
    }

    /// Presses keys for a tick each, unless it sees the hero die.
    pub fn play(&mut self, keys: &[Keys]) -> Result<()> {
        for &keys in keys {
            if self.truth().is_won {
                break;
            }
            self.press(keys);
            if !self.seen().hero.is_alive {
                return Err(Error::new("the hero died"));
            }
        }
        Ok(())
    }

    fn pursue(&mut self, goal: Goal) -> Result<()> {
        let mut failures = 0;
        for _ in 0..MAX_PLANS {
            if self.truth().is_won {
                return Ok(());
            }
            if let Some(plan) = self.find_plan(goal) {
                if self.follow(&plan, goal)? {
                    return Ok(());
                }
                if matches!(goal, Goal::Throw(..)) && self.has_thrown() {
                    return Ok(());
                }
                continue;
            }
            failures += 1;
            self.bide_time()?;
            // A trap's moment doesn't come again.
            if failures > MAX_FAILURES || matches!(goal, Goal::Throw(Target::Trap(..), _)) {
                break;
            }
        }
        Err(Error::new(match goal {
            Goal::Throw(..) => "found no safe throw that does it",
            _ => "found no safe way there",
        }))
    }

    fn has_thrown(&mut self) -> bool {
        let world = self.belief().world;
        world.held_bomb().is_none() && world.pool() < POOL_SIZE
    }

    /// Gets rid of any bomb, and lets things change.
    fn bide_time(&mut self) -> Result<()> {
        let goal = Goal::Throw(Target::Anywhere, 0);
        if self.belief().world.held_bomb().is_some()
            && let Some(plan) = self.find_plan(goal)
        {
            self.play(&plan)?;
        }
        let end = self.belief().world.now + 40;
        self.wait_until(|world| world.now >= end)
    }

    fn find_plan(&mut self, goal: Goal) -> Option<Vec<Keys>> {
        let belief = self.belief();
        let has_limits = self.has_limits();
        let ctx = self.harness.context();
        let plan = |is_careful| {
            Search::new(Forecast::new(&belief.world, is_careful), goal, belief.keys)
                .plan(|plan| rehearse(&belief, plan, goal, ctx).is_some())
        };
        if has_limits {
            plan(true).or_else(|| plan(false))
        } else {
            plan(false)
        }
    }

    /// False if it gave the plan up on the way.
    fn follow(&mut self, plan: &[Keys], goal: Goal) -> Result<bool> {
        if !self.has_limits() {
            return self.play(plan).map(|()| true);
        }
        // Where the hero should be at each glance from the next one on.
        let mut expected = Vec::new();
        for (index, keys) in plan.chunks(GLANCE).enumerate() {
            let rest = &plan[index * GLANCE..];
            let belief = self.belief();
            let at = belief.world.hero.center();
            if expected
                .pop()
                .is_none_or(|place: Vec2| place.distance(at) > 0.02)
            {
                let Some(trace) = rehearse(&belief, rest, goal, self.harness.context()) else {
                    return Ok(is_reached(goal, &belief.world));
                };
                expected = trace.into_iter().skip(GLANCE - 1).step_by(GLANCE).collect();
                expected.reverse();
            }
            self.play(keys)?;
        }
        Ok(true)
    }

    /// Keeps out of harm's way meanwhile.
    pub fn wait_until(&mut self, mut is_over: impl FnMut(&World) -> bool) -> Result<()> {
        for _ in 0..PATIENCE / GLANCE as u64 {
            let belief = self.belief();
            if belief.world.is_won || is_over(&belief.world) {
                return Ok(());
            }
            let mut escape = belief.escape(self.harness.context()).unwrap_or_default();
            let length = if self.has_limits() {
                escape.len().min(4 * GLANCE)
            } else {
                escape.len()
            };
            escape.resize(length.max(GLANCE), Keys::NONE);
            self.play(&escape)?;
        }
        Err(Error::new("it never came"))
    }

    fn bomb(&mut self, target: Target, cook: u32) -> Result<()> {
        // One whose timing is loose leaves room on both sides of the second that it wants.
        let cook = if self.has_limits() {
            (cook + 8).min(ticks(4.5))
        } else {
            cook.max(2)
        };
        self.pursue(Goal::Throw(target, cook))?;
        let mut noisy_at = self.belief().world.now;
        // Sand that leans on the hero never comes to rest.
        let late = noisy_at + u64::from(ticks(10.0));
        self.wait_until(|world| {
            if !is_quiet(world) && world.held_bomb().is_none() && world.now < late {
                noisy_at = world.now;
            }
            world.now >= noisy_at + AFTERMATH
        })
    }

    fn bomb_until(
        &mut self,
        target: Target,
        cook: u32,
        is_done: impl Fn(&World) -> bool,
    ) -> Result<()> {
        for _ in 0..MAX_THROWS {
            if is_done(&self.belief().world) {
                return Ok(());
            }
            let thrown = self.bomb(target, cook);
            // An enemy may meet its end some other way while the bot looks for a throw.
            if !self.seen().hero.is_alive || !is_done(&self.belief().world) {
                thrown?;
            }
        }
        Err(Error::new("no throw did it"))
    }

    /// Fights the phase that the boss is in to its end.
    fn fight(&mut self, weakness: Weakness, cook: u32) -> Result<()> {
        let is_over = |world: &World| {
            world
                .stage
                .actors
                .boss
                .is_none_or(|boss| boss.weakness > weakness)
        };
        let is_up = |world: &World| {
            world
                .stage
                .actors
                .boss
                .is_some_and(|boss| boss.is_leaping())
        };
        for _ in 0..MAX_BOSS_THROWS {
            self.wait_until(|world| is_over(world) || !is_up(world))?;
            if is_over(self.seen()) {
                return Ok(());
            }
            if is_over(&self.belief().world) {
                self.play(&[Keys::NONE; 3 * GLANCE])?;
                continue;
            }
            let thrown = match weakness {
                Weakness::Heat => self.bomb(Target::Boss, cook),
                Weakness::Sand | Weakness::Lava => self.spring_trap(cook),
            };
            // After a miss there is another chance.
            if !self.seen().hero.is_alive {
                return thrown;
            }
            let fallen_by = self.belief().world.now + 24;
            self.wait_until(|world| world.now >= fallen_by)?;
        }
        Err(Error::new("the boss outlasted it"))
    }

    /// Waits until it is time to cook for the boss's next walk into a trap, and then throws.
    fn spring_trap(&mut self, cook: u32) -> Result<()> {
        // From afar it can't foresee the boss, which stops to attack once the hero is near.
        let world = self.belief().world;
        if let Some(boss) = world.stage.actors.boss
            && boss.mover.center.distance(world.hero.center()) > 2.0 * THROW_RANGE
        {
            self.pursue(Goal::Approach(boss.mover.center))?;
        }
        let world = self.belief().world;
        let (trap, throw_in) = Forecast::new(&world, false)
            .next_trap(cook as usize)
            .ok_or_else(|| Error::new("the boss walks into no trap"))?;
        let throw_at = world.now + throw_in as u64;
        let walk = (trap.x - world.hero.center().x).abs() / world.tuning.hero.run_speed;
        let set_out_at = throw_at.saturating_sub(u64::from(cook + ticks(walk)));
        self.wait_until(|world| world.now >= set_out_at)?;
        self.bomb(Target::Trap(trap, throw_at), cook)
    }

    /// Cooks where it stands, jumps, and throws straight down. It ends as the blast throws the hero.
    fn launch(&mut self, cook: u32) -> Result<()> {
        let jump = Keys::running(0.0, true);
        let with_bomb = |keys| Keys { bomb: true, ..keys };
        let mut plan = vec![with_bomb(Keys::NONE)];
        plan.resize((cook as usize).saturating_sub(SLAM_TICKS), Keys::NONE);
        plan.extend([jump; SLAM_TICKS]);
        plan.push(with_bomb(Keys { aim: 1.0, ..jump }));
        self.play(&plan)?;
        for _ in 0..ticks(1.0) {
            self.play(&[jump])?;
            if self.seen().hero.is_thrown {
                return Ok(());
            }
        }
        Err(Error::new("the blast didn't throw the hero"))
    }
}
