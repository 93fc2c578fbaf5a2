//! A best-first search over the hero's real moves, among enemies whose future is known.

use crate::bomb::sim::{Controls, Enemy, Hero, World, flight, hands};
use shortfuse::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet, VecDeque},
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
const CHANGE_COST: usize = 5;
/// No throw is tried from this many tiles away, or followed for more than this many ticks.
const MAX_THROW_DISTANCE: f32 = 30.0;
const MAX_FLIGHT_TICKS: usize = 150;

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

/// Nodes that agree in all of this are searched only once.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    position: IVec2,
    velocity: IVec2,
    jump_held: bool,
    faces_right: bool,
    era: usize,
    cooking: usize,
}

impl Node {
    fn key(&self, at_least: usize, era_ticks: usize) -> Key {
        let mover = &self.hero.body.mover;
        let is_resting = mover.on_ground && mover.velocity == Vec2::ZERO;
        // At rest each stride of cooking counts, so that the bot can stand and wait for its bomb.
        let cooking = if is_resting {
            self.tick.min(at_least + STRIDE)
        } else if self.tick >= at_least {
            1
        } else {
            0
        };
        Key {
            position: (mover.center * 4.0).as_ivec2(),
            velocity: (mover.velocity / 4.0).round().as_ivec2(),
            jump_held: self.controls.jump_held,
            faces_right: self.hero.body.facing > 0.0,
            era: self.tick / era_ticks,
            cooking,
        }
    }
}

/// A node that waits to be searched. They sort by the estimate of their whole plan's cost.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: usize,
    index: usize,
}

/// Where a thrown bomb goes off, and after how many ticks.
struct Landing {
    at: Vec2,
    flown: usize,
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

/// What the hero can do for a stride, in the order in which it is tried.
fn moves() -> [Controls; 7] {
    let walk = |run| Controls {
        run,
        ..Controls::default()
    };
    let jump = |run| Controls {
        jump_held: true,
        ..walk(run)
    };
    // Down by itself drops through a platform too, but only with empty hands.
    let drop_through = Controls {
        aim: 1.0,
        ..jump(0.0)
    };
    [
        walk(0.0),
        walk(1.0),
        walk(-1.0),
        jump(1.0),
        jump(-1.0),
        jump(0.0),
        drop_through,
    ]
}

impl<'w> Forecast<'w> {
    pub fn new(world: &'w World) -> Self {
        let mut future = Vec::with_capacity(HORIZON);
        let mut enemies = world.stage.enemies.clone();
        for _ in 0..HORIZON {
            future.push(enemies.clone());
            for (enemy, patrol) in enemies.iter_mut().zip(&world.level.patrols) {
                if enemy.is_alive {
                    enemy.step(patrol, &world.stage.terrain, &world.solids, &world.tuning);
                    enemy.is_alive = !world.is_on_spikes(enemy.mover.rect())
                        && !world.is_in_pit(enemy.mover.center);
                }
            }
        }
        Self {
            world,
            enemies: future,
        }
    }

    /// Past the horizon, nowhere counts as safe.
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
        let body = hero.body.mover.rect();
        let ahead = body.grown(-0.05).moved(Vec2::X * controls.run * 0.2);
        let pushes = controls.run != 0.0
            && hero.body.mover.on_ground
            && stage
                .loose
                .iter()
                .any(|loose| loose.exists && loose.rect().overlaps(ahead));
        let is_deadly = self.world.is_in_pit(hero.center())
            || self.world.is_on_spikes(body)
            || self.enemy_in(body.grown(MARGIN), tick + 1);
        if pushes || is_deadly {
            None
        } else {
            Some(hero)
        }
    }

    fn idle(&self, mut hero: Hero, from: usize, ticks: usize) -> Option<Hero> {
        for tick in from..from + ticks {
            hero = self.step(hero, Controls::default(), tick)?;
        }
        Some(hero)
    }

    /// The node that one more stride leads to, if that is safe.
    fn stride(&self, nodes: &[Node], parent: usize, controls: Controls) -> Option<Node> {
        let from = &nodes[parent];
        let can_drop = from.hero.body.mover.on_ground && !from.controls.jump_held;
        if controls.aim > 0.0 && !can_drop {
            return None;
        }
        let mut hero = from.hero;
        for tick in 0..STRIDE {
            hero = self.step(
                hero,
                on_tick(controls, from.controls, tick),
                from.tick + tick,
            )?;
        }
        let mut cost = from.cost + STRIDE;
        if controls != from.controls {
            cost += CHANGE_COST;
        }
        Some(Node {
            hero,
            tick: from.tick + STRIDE,
            cost,
            controls,
            parent: Some(parent),
        })
    }

    fn place(&self, target: Target, tick: usize) -> Vec2 {
        match target {
            Target::Place(at) => at,
            Target::Enemy(index) => self.enemies[tick.min(HORIZON - 1)][index].mover.center,
        }
    }

    /// Follows a bomb that the hero throws on this tick, to the terrain or to an enemy.
    fn landing(&self, hero: &Hero, aim: f32, tick: usize) -> Option<Landing> {
        let terrain = &self.world.stage.terrain;
        let solids = &self.world.solids;
        let tuning = &self.world.tuning.bomb;
        let from = hands(hero.center(), terrain, solids, tuning);
        let velocity = tuning.launch(hero.body.facing, aim);
        let path = flight(from, velocity, terrain, solids, tuning);
        let mut landing = None;
        for (flown, at) in path.take(MAX_FLIGHT_TICKS).enumerate() {
            landing = Some(Landing { at, flown });
            let bomb = Rect::centered(at, Vec2::splat(tuning.size * 1.8));
            if self.enemy_in(bomb, tick + 1 + flown) {
                break;
            }
        }
        landing
    }

    /// The controls of a tick that throws well from here.
    fn throw(&self, node: &Node, target: Target, radius: f32) -> Option<Controls> {
        let distance = node.hero.center().distance(self.place(target, node.tick));
        if distance >= MAX_THROW_DISTANCE {
            return None;
        }
        [0.0, -1.0, 1.0]
            .into_iter()
            .find_map(|aim| self.throw_with_aim(node, target, radius, aim))
    }

    fn throw_with_aim(
        &self,
        node: &Node,
        target: Target,
        radius: f32,
        aim: f32,
    ) -> Option<Controls> {
        let controls = Controls {
            aim,
            bomb_pressed: true,
            ..Controls::default()
        };
        let hero = self.step(node.hero, controls, node.tick)?;
        let Landing { at, flown } = self.landing(&hero, aim, node.tick)?;
        let accuracy = match target {
            Target::Enemy(_) => radius - 0.25,
            Target::Place(_) => ACCURACY,
        };
        if at.distance(self.place(target, node.tick + flown + 2)) > accuracy {
            return None;
        }
        let before_blast = self.idle(hero, node.tick + 1, flown.saturating_sub(1))?;
        let after_blast = self.idle(before_blast, node.tick + flown, 4)?;
        let later = self.idle(after_blast, node.tick + flown + 4, LINGER)?;
        let rests = later.body.mover.on_ground || aim > 0.0;
        let is_clear = |hero: Hero| hero.center().distance(at) > radius + MARGIN;
        if rests && is_clear(before_blast) && is_clear(after_blast) {
            Some(controls)
        } else {
            None
        }
    }

    /// The controls of a last tick that completes the goal.
    fn completes(&self, node: &Node, goal: Goal) -> Option<Controls> {
        let is_near = |at: Vec2, reach: f32| (node.hero.center() - at).abs().max_element() <= reach;
        match goal {
            Goal::Stand(at) => {
                if !node.hero.body.mover.on_ground || !is_near(at, 0.45) {
                    return None;
                }
                let later = self.idle(node.hero, node.tick, LINGER)?;
                if !later.body.mover.on_ground {
                    return None;
                }
                Some(Controls::default())
            }
            Goal::Touch(at) => {
                if !is_near(at, 0.6) || self.idle(node.hero, node.tick, 4).is_none() {
                    return None;
                }
                Some(Controls {
                    jump_pressed: false,
                    ..node.controls
                })
            }
            Goal::Throw { target, radius } => self.throw(node, target, radius),
        }
    }

    /// Steps through open cells from the goal, which guides the search round walls.
    fn distances(&self, to: Vec2) -> HashMap<IVec2, usize> {
        let terrain = &self.world.stage.terrain;
        let world = Area::covering(terrain.bounds().grown(6.0), Vec2::ONE);
        let mut distances = HashMap::new();
        let mut frontier = VecDeque::from([(terrain.cell_at(to), 0)]);
        while let Some((cell, distance)) = frontier.pop_front() {
            let is_open = distance <= 1 || !terrain.material(cell).blocks();
            if is_open && world.contains(cell) && !distances.contains_key(&cell) {
                distances.insert(cell, distance);
                for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                    frontier.push_back((cell + step, distance + 1));
                }
            }
        }
        distances
    }

    /// The controls for each tick of a plan that takes more than `at_least` ticks.
    pub fn search(&self, goal: Goal, at_least: usize) -> Option<Vec<Controls>> {
        // Waiting for an enemy to pass multiplies the states, so first try without.
        self.search_with(goal, at_least, HORIZON)
            .or_else(|| self.search_with(goal, at_least, 20))
    }

    /// States that differ only in time count as one within each era of `era_ticks`.
    fn search_with(&self, goal: Goal, at_least: usize, era_ticks: usize) -> Option<Vec<Controls>> {
        let to = match goal {
            Goal::Stand(at) | Goal::Touch(at) => at,
            Goal::Throw { target, .. } => self.place(target, at_least),
        };
        // The last cells of the way are the bomb's to cover.
        let slack = if matches!(goal, Goal::Throw { .. }) {
            7
        } else {
            0
        };
        let distances = self.distances(to);
        let held = Controls {
            jump_held: self.world.hero.body.mover.velocity.y < 0.0,
            ..Controls::default()
        };
        let mut nodes = vec![Node {
            hero: self.world.hero,
            tick: 0,
            cost: 0,
            controls: held,
            parent: None,
        }];
        let mut open = BinaryHeap::from([Reverse(Candidate {
            estimate: 0,
            index: 0,
        })]);
        let mut seen = HashSet::new();
        while nodes.len() < MAX_NODES {
            let Reverse(Candidate { index, .. }) = open.pop()?;
            if nodes[index].tick >= at_least
                && let Some(last) = self.completes(&nodes[index], goal)
            {
                return Some(plan(&nodes, index, last));
            }
            for controls in moves() {
                let Some(node) = self.stride(&nodes, index, controls) else {
                    continue;
                };
                let cell = self.world.stage.terrain.cell_at(node.hero.center());
                let Some(distance) = distances.get(&cell) else {
                    continue;
                };
                let is_new = seen.insert(node.key(at_least, era_ticks));
                if is_new {
                    let ticks_to_walk = distance.saturating_sub(slack) * 12;
                    let ticks_to_cook = at_least.saturating_sub(node.tick);
                    open.push(Reverse(Candidate {
                        estimate: node.cost + ticks_to_walk.max(ticks_to_cook),
                        index: nodes.len(),
                    }));
                    nodes.push(node);
                }
            }
        }
        None
    }
}

/// The controls of each tick from the first node to the node at `end`, and then `last`.
fn plan(nodes: &[Node], end: usize, last: Controls) -> Vec<Controls> {
    let mut plan = vec![last];
    let mut node = &nodes[end];
    while let Some(parent) = node.parent {
        plan.extend([node.controls; STRIDE]);
        node = &nodes[parent];
    }
    plan.reverse();
    plan
}
