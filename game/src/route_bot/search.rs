//! A best-first search over the hero's real moves, among enemies whose future is known.

use crate::bomb::sim::{Controls, Enemy, Hero, World, flight, hands};
use shortfuse::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashSet, VecDeque},
};

/// Ticks for which the controls stay the same.
const STRIDE: usize = 4;
const HORIZON: usize = 40 * 60;
const MAX_NODES: usize = 600_000;
/// Room kept round enemies and blasts, in tiles.
const MARGIN: f32 = 0.3;
/// How near a throw must land to its target.
const ACCURACY: f32 = 0.95;
/// Ticks after a throw's blast, and after arriving, that must be safe too.
const LINGER: usize = 24;
/// What a change of controls costs, in ticks, so that the play looks calm.
const FIDGET: usize = 5;

#[derive(Clone, Copy)]
pub enum Target {
    Place(Vec2),
    Enemy(usize),
}

#[derive(Clone, Copy)]
pub enum Goal {
    Stand(Vec2),
    Touch(Vec2),
    Throw { target: Target, radius: f32 },
}

#[derive(Clone, Copy)]
struct Node {
    hero: Hero,
    tick: usize,
    cost: usize,
    controls: Controls,
    parent: Option<usize>,
}

pub struct Forecast<'w> {
    world: &'w World,
    /// The enemies after each tick from now.
    enemies: Vec<Vec<Enemy>>,
}

/// The controls on one tick of a stride, given those before it.
fn on_tick(controls: Controls, before: Controls, tick: usize) -> Controls {
    Controls {
        jump_pressed: tick == 0 && controls.jump_held && !before.jump_held,
        ..controls
    }
}

impl<'w> Forecast<'w> {
    pub fn new(world: &'w World) -> Self {
        let advance = |enemies: &Vec<Enemy>| {
            let mut enemies = enemies.clone();
            for (enemy, patrol) in enemies
                .iter_mut()
                .zip(&world.level.patrols)
                .filter(|(enemy, _)| enemy.is_alive)
            {
                enemy.step(patrol, &world.stage.terrain, &world.solids, &world.tuning);
                enemy.is_alive =
                    !world.is_on_spikes(enemy.mover.rect()) && !world.is_in_pit(enemy.mover.center);
            }
            Some(enemies)
        };
        Self {
            world,
            enemies: std::iter::successors(Some(world.stage.enemies.clone()), advance)
                .take(HORIZON)
                .collect(),
        }
    }

    fn enemy_in(&self, rect: Rect, tick: usize) -> bool {
        self.enemies.get(tick).is_none_or(|enemies| {
            enemies
                .iter()
                .any(|enemy| enemy.is_alive && enemy.mover.rect().overlaps(rect))
        })
    }

    /// One tick, unless it is deadly or pushes a crate, which the forecast doesn't follow.
    fn step(&self, mut hero: Hero, controls: Controls, tick: usize) -> Option<Hero> {
        let World {
            stage,
            solids,
            tuning,
            ..
        } = self.world;
        hero.step(controls, &stage.terrain, solids, &tuning.hero);
        let body = hero.mover.rect();
        let ahead = body.grown(-0.05).moved(Vec2::X * controls.run * 0.2);
        let pushes = controls.run != 0.0
            && hero.mover.on_ground
            && stage
                .loose
                .iter()
                .any(|loose| loose.exists && loose.rect().overlaps(ahead));
        let is_deadly = self.world.is_in_pit(hero.center())
            || self.world.is_on_spikes(body)
            || self.enemy_in(body.grown(MARGIN), tick + 1);
        (!pushes && !is_deadly).then_some(hero)
    }

    fn idle(&self, hero: Hero, from: usize, ticks: usize) -> Option<Hero> {
        (from..from + ticks).try_fold(hero, |hero, tick| {
            self.step(hero, Controls::default(), tick)
        })
    }

    fn place(&self, target: Target, tick: usize) -> Vec2 {
        match target {
            Target::Place(at) => at,
            Target::Enemy(index) => self.enemies[tick.min(HORIZON - 1)][index].mover.center,
        }
    }

    /// The controls of a tick that throws well from here.
    fn throw(&self, node: &Node, target: Target, radius: f32) -> Option<Controls> {
        let World {
            stage,
            solids,
            tuning,
            ..
        } = self.world;
        let distance = node.hero.center().distance(self.place(target, node.tick));
        [0.0, -1.0, 1.0]
            .into_iter()
            .filter(|_| distance < 30.0)
            .find_map(|aim| {
                let controls = Controls {
                    aim,
                    bomb_pressed: true,
                    ..Controls::default()
                };
                let hero = self.step(node.hero, controls, node.tick)?;
                let from = hands(hero.center(), &stage.terrain, solids, &tuning.bomb);
                let mut landing = None;
                for (flown, at) in flight(
                    from,
                    tuning.bomb.launch(hero.facing, aim),
                    &stage.terrain,
                    solids,
                    &tuning.bomb,
                )
                .enumerate()
                .take(150)
                {
                    landing = Some((flown, at));
                    if self.enemy_in(
                        Rect::centered(at, Vec2::splat(tuning.bomb.size * 1.8)),
                        node.tick + 1 + flown,
                    ) {
                        break;
                    }
                }
                let (flown, at) = landing?;
                let accuracy = if let Target::Enemy(_) = target {
                    radius - 0.25
                } else {
                    ACCURACY
                };
                (at.distance(self.place(target, node.tick + flown + 2)) <= accuracy)
                    .then_some(())?;
                let before = self.idle(hero, node.tick + 1, flown.saturating_sub(1))?;
                let after = self.idle(before, node.tick + flown, 4)?;
                let rests = self
                    .idle(after, node.tick + flown + 4, LINGER)?
                    .mover
                    .on_ground
                    || aim > 0.0;
                (rests
                    && [before, after]
                        .iter()
                        .all(|hero| hero.center().distance(at) > radius + MARGIN))
                .then_some(controls)
            })
    }

    /// The controls of a last tick that completes the goal.
    fn completes(&self, node: &Node, goal: Goal) -> Option<Controls> {
        let is_near = |at: Vec2, reach: f32| (node.hero.center() - at).abs().max_element() <= reach;
        match goal {
            Goal::Stand(at) => (node.hero.mover.on_ground
                && is_near(at, 0.45)
                && self.idle(node.hero, node.tick, LINGER)?.mover.on_ground)
                .then_some(Controls::default()),
            Goal::Touch(at) => (is_near(at, 0.6) && self.idle(node.hero, node.tick, 4).is_some())
                .then_some(Controls {
                    jump_pressed: false,
                    ..node.controls
                }),
            Goal::Throw { target, radius } => self.throw(node, target, radius),
        }
    }

    /// Steps through open cells from the goal, which guides the search round walls.
    fn distances(&self, to: Vec2) -> BTreeMap<(i32, i32), usize> {
        let terrain = &self.world.stage.terrain;
        let world = Area::covering(terrain.bounds().grown(6.0), Vec2::ONE);
        let mut distances = BTreeMap::new();
        let mut frontier = VecDeque::from([(terrain.cell_at(to), 0)]);
        while let Some((cell, distance)) = frontier.pop_front() {
            let is_open = distance <= 1 || !terrain.material(cell).blocks();
            if is_open && world.contains(cell) && !distances.contains_key(&cell.into()) {
                distances.insert(cell.into(), distance);
                frontier.extend(
                    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                        .map(|step| (cell + step, distance + 1)),
                );
            }
        }
        distances
    }

    /// The controls for each tick of a plan that takes more than `at_least` ticks.
    pub fn search(&self, goal: Goal, at_least: usize) -> Option<Vec<Controls>> {
        // Waiting for an enemy to pass multiplies the states, so first try without.
        [HORIZON, 20]
            .into_iter()
            .find_map(|era| self.search_with(goal, at_least, era))
    }

    /// States that differ only in time count as one within each `era` ticks.
    fn search_with(&self, goal: Goal, at_least: usize, era: usize) -> Option<Vec<Controls>> {
        let (to, slack) = match goal {
            Goal::Stand(at) | Goal::Touch(at) => (at, 0),
            Goal::Throw { target, .. } => (self.place(target, at_least), 7),
        };
        let distances = self.distances(to);
        let held = Controls {
            jump_held: self.world.hero.mover.velocity.y < 0.0,
            ..Controls::default()
        };
        let mut nodes = vec![Node {
            hero: self.world.hero,
            tick: 0,
            cost: 0,
            controls: held,
            parent: None,
        }];
        let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
        while let Some(Reverse((_, index))) = open.pop().filter(|_| nodes.len() < MAX_NODES) {
            let node = nodes[index];
            if let Some(last) = (node.tick >= at_least)
                .then(|| self.completes(&node, goal))
                .flatten()
            {
                return Some(plan(&nodes, index, last));
            }
            for (run, aim, jump_held) in [
                (0., 0., false),
                (1., 0., false),
                (-1., 0., false),
                (1., 0., true),
                (-1., 0., true),
                (0., 0., true),
                (0., 1., true),
            ] {
                // Down by itself drops through a platform too, but only with empty hands.
                if aim > 0.0 && (node.controls.jump_held || !node.hero.mover.on_ground) {
                    continue;
                }
                let controls = Controls {
                    run,
                    aim,
                    jump_held,
                    ..Controls::default()
                };
                let stride = |hero, tick| {
                    self.step(
                        hero,
                        on_tick(controls, node.controls, tick),
                        node.tick + tick,
                    )
                };
                let Some(hero) = (0..STRIDE).try_fold(node.hero, stride) else {
                    continue;
                };
                let tick = node.tick + STRIDE;
                let is_resting = hero.mover.on_ground && hero.mover.velocity == Vec2::ZERO;
                let cooking = if is_resting {
                    tick.min(at_least + STRIDE)
                } else {
                    usize::from(tick >= at_least)
                };
                let shape = (
                    (hero.center() * 4.0).as_ivec2(),
                    (hero.mover.velocity / 4.0).round().as_ivec2(),
                    jump_held,
                    hero.facing > 0.0,
                );
                if let Some(distance) =
                    distances.get(&self.world.stage.terrain.cell_at(hero.center()).into())
                    && seen.insert((shape, tick / era, cooking))
                {
                    let cost = node.cost + STRIDE + FIDGET * usize::from(controls != node.controls);
                    let ahead =
                        (distance.saturating_sub(slack) * 12).max(at_least.saturating_sub(tick));
                    open.push(Reverse((cost + ahead, nodes.len())));
                    nodes.push(Node {
                        hero,
                        tick,
                        cost,
                        controls,
                        parent: Some(index),
                    });
                }
            }
        }
        None
    }
}

fn plan(nodes: &[Node], end: usize, last: Controls) -> Vec<Controls> {
    let mut strides: Vec<_> =
        std::iter::successors(Some(&nodes[end]), |node| Some(&nodes[node.parent?])).collect();
    strides.pop();
    strides
        .iter()
        .rev()
        .flat_map(|node| [node.controls; STRIDE])
        .chain([last])
        .collect()
}
