//! A best-first search over the hero's real moves, among actors that react to them.

use super::{
    forecast::{Forecast, Frame},
    keys::Keys,
    throws::{Stance, Target},
};
use crate::bomb::sim::Hero;
use shortfuse::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    rc::Rc,
};

/// Ticks for which the keys stay the same.
const STRIDE: usize = 4;
const MAX_NODES: usize = 30_000;
/// A careful way that is hard to find isn't worth the wait.
const MAX_CAREFUL_NODES: usize = 6_000;
/// So many plans may fail their rehearsal before the search gives up.
const MAX_REJECTIONS: usize = 24;
/// States that differ only in time count as one within each era of this many ticks.
const ERA: usize = 20;
/// What a change of keys costs, in ticks, so that the play looks calm.
const CHANGE_COST: usize = 5;
/// What a careful player gives to keep off an edge for a stride.
const EDGE_COST: usize = 24;
/// The last cells of the way to a target are the bomb's to cover.
pub const THROW_RANGE: f32 = 7.0;
const TICKS_PER_CELL: f32 = 12.0;
/// A bomb is thrown at least this many ticks before its fuse ends.
const FUSE_MARGIN: u32 = 6;

#[derive(Clone, Copy)]
pub enum Goal {
    Stand(Vec2),
    Touch(Vec2),
    /// Stand within a throw of it.
    Approach(Vec2),
    /// With a bomb that was held for this many ticks.
    Throw(Target, u32),
}

struct Node {
    hero: Hero,
    /// Until the node has been searched.
    frame: Option<Rc<Frame>>,
    tick: usize,
    cost: usize,
    keys: Keys,
    parent: Option<usize>,
}

/// Nodes that agree in all of this are searched only once.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    position: IVec2,
    velocity: IVec2,
    jump: bool,
    faces_right: bool,
    era: usize,
    cooking: usize,
}

impl Node {
    fn likeness(&self, at_least: usize, minds_time: bool) -> Likeness {
        let mover = &self.hero.body.mover;
        let is_resting = mover.on_ground && mover.velocity == Vec2::ZERO;
        // At rest each stride counts, so that the bot can stand and wait.
        let cooking = match (is_resting, minds_time) {
            (true, true) => self.tick,
            (true, false) => self.tick.min(at_least + STRIDE),
            (false, _) => usize::from(self.tick >= at_least),
        };
        // Time multiplies the states, so places are coarser then.
        let grain = if minds_time { 2.0 } else { 4.0 };
        Likeness {
            position: (mover.center * grain).as_ivec2(),
            velocity: (mover.velocity / 4.0).round().as_ivec2(),
            jump: self.keys.jump,
            faces_right: self.hero.body.facing > 0.0,
            era: if minds_time { self.tick / ERA } else { 0 },
            cooking,
        }
    }
}

/// What the hero can do for a stride, in the order in which it is tried.
const MOVES: [Keys; 7] = [
    Keys::NONE,
    Keys::running(1.0, false),
    Keys::running(-1.0, false),
    Keys::running(1.0, true),
    Keys::running(-1.0, true),
    Keys::running(0.0, true),
    // Down by itself drops through a platform too, but only with empty hands.
    Keys {
        aim: 1.0,
        ..Keys::running(0.0, true)
    },
];

pub struct Search<'w> {
    forecast: Forecast<'w>,
    goal: Goal,
    /// Where the goal is, and the ways there.
    to: Vec2,
    paths: Option<Paths>,
    /// The keys that are down as the plan begins.
    keys: Keys,
    /// For how long the bomb that is already in the hands has been there.
    held: Option<u32>,
}

impl<'w> Search<'w> {
    pub fn new(forecast: Forecast<'w>, goal: Goal, keys: Keys) -> Self {
        let world = forecast.world;
        let to = match goal {
            Goal::Stand(at) | Goal::Touch(at) | Goal::Approach(at) => at,
            Goal::Throw(target, _) => {
                let everyone = Frame::of(world.stage.actors.clone());
                target.place(&everyone).unwrap_or(world.hero.center())
            }
        };
        let mut paths = Paths::of(&world.stage.terrain).ok();
        if let Some(paths) = &mut paths {
            let cell = to.floor().as_ivec2();
            paths.set(cell, 1);
            paths.lead_to(&[cell]);
        }
        Self {
            held: world.held_bomb().map(|bomb| bomb.held),
            forecast,
            goal,
            to,
            paths,
            keys,
        }
    }

    /// The keys for each tick of the first plan that passes its rehearsal.
    pub fn plan(&self, mut passes: impl FnMut(&[Keys]) -> bool) -> Option<Vec<Keys>> {
        if self.is_walled_off() {
            return None;
        }
        let plan = self.plan_with(false, &mut passes);
        let actors = self.forecast.first_frame(self.to).actors;
        let nothing_moves =
            actors.enemies.is_empty() && actors.lifts.platforms.is_empty() && actors.boss.is_none();
        if plan.is_some() || nothing_moves {
            return plan;
        }
        self.plan_with(true, &mut passes)
    }

    fn is_walled_off(&self) -> bool {
        let world = self.forecast.world;
        let cell = world.hero.center().floor().as_ivec2();
        let has_no_way = |paths: &Paths| paths.cost(cell) > 0 && paths.distance(cell).is_none();
        !matches!(self.goal, Goal::Throw(..)) && self.paths.as_ref().is_some_and(has_no_way)
    }

    /// The ticks that must go by before a throw.
    fn ticks_to_cook(&self) -> usize {
        let Goal::Throw(target, cook) = self.goal else {
            return 0;
        };
        let cooking = cook.saturating_sub(self.held.unwrap_or(0)) as usize;
        match target {
            Target::Trap(_, tick) => {
                cooking.max(tick.saturating_sub(self.forecast.world.now) as usize)
            }
            _ => cooking,
        }
    }

    /// A guess at the ticks that are still needed.
    fn estimate(&self, node: &Node) -> usize {
        let at = node.hero.center();
        let by_paths = |paths: &Paths| paths.distance(at.floor().as_ivec2());
        let walked = self.paths.as_ref().and_then(by_paths);
        let mut distance = walked.unwrap_or(at.distance(self.to));
        if matches!(self.goal, Goal::Throw(..)) {
            distance = (distance - THROW_RANGE).max(0.0);
        }
        // Each tick of cooking is made to count double, or every way to fidget through it would be tried.
        let cooking = 2 * self.ticks_to_cook().saturating_sub(node.tick);
        (distance * TICKS_PER_CELL) as usize + cooking
    }

    fn plan_with(
        &self,
        minds_time: bool,
        passes: &mut impl FnMut(&[Keys]) -> bool,
    ) -> Option<Vec<Keys>> {
        let mut nodes = vec![Node {
            hero: self.forecast.world.hero,
            frame: Some(Rc::new(self.forecast.first_frame(self.to))),
            tick: 0,
            cost: 0,
            keys: self.keys,
            parent: None,
        }];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut seen = HashSet::new();
        let mut rejections = 0;
        let max_nodes = if self.forecast.is_careful {
            MAX_CAREFUL_NODES
        } else {
            MAX_NODES
        };
        while nodes.len() < max_nodes && rejections < MAX_REJECTIONS {
            let Reverse((_, index)) = open.pop()?;
            let frame = nodes[index].frame.take()?;
            if let Some(ending) = self.ending(&nodes[index], &frame) {
                let plan = self.keys_to(&nodes, index, ending);
                if passes(&plan) {
                    return Some(plan);
                }
                rejections += 1;
                // Its neighbours would mostly fail in the same way.
                if index > 0 {
                    continue;
                }
            }
            for node in self.strides(&nodes[index], index, &frame) {
                if seen.insert(node.likeness(self.ticks_to_cook(), minds_time)) {
                    open.push(Reverse((node.cost + self.estimate(&node), nodes.len())));
                    nodes.push(node);
                }
            }
        }
        None
    }

    /// The nodes that one more safe stride leads to.
    fn strides(&self, from: &Node, parent: usize, frame: &Frame) -> Vec<Node> {
        let forecast = &self.forecast;
        let fuse = ticks(forecast.world.tuning.bomb.fuse);
        if self
            .held
            .is_some_and(|held| held + (from.tick + STRIDE) as u32 + FUSE_MARGIN > fuse)
        {
            return Vec::new();
        }
        let frames = forecast.frames(frame, from.hero.center(), STRIDE);
        let last = Rc::new(frames[STRIDE - 1].clone());
        let stride = |keys: Keys| {
            let can_drop = from.hero.body.mover.on_ground && !from.keys.jump;
            if keys.aim > 0.0 && !can_drop {
                return None;
            }
            let mut hero = from.hero;
            let mut before = from.keys;
            for frame in &frames {
                hero = forecast.step(hero, keys.after(before), frame)?;
                before = keys;
            }
            let mut cost = from.cost + STRIDE;
            if keys != from.keys {
                cost += CHANGE_COST;
            }
            if forecast.is_careful && forecast.is_on_an_edge(&hero, &last) {
                cost += EDGE_COST;
            }
            Some(Node {
                hero,
                frame: Some(last.clone()),
                tick: from.tick + STRIDE,
                cost,
                keys,
                parent: Some(parent),
            })
        };
        MOVES.into_iter().filter_map(stride).collect()
    }

    /// The last keys of a plan that reaches the goal from this node.
    fn ending(&self, node: &Node, frame: &Frame) -> Option<Vec<Keys>> {
        let mover = &node.hero.body.mover;
        let is_near = |at: Vec2, reach: f32| (mover.center - at).abs().max_element() <= reach;
        match self.goal {
            Goal::Stand(at) => (mover.on_ground && is_near(at, 0.45)).then(|| vec![Keys::NONE]),
            Goal::Approach(at) => {
                (mover.on_ground && is_near(at, THROW_RANGE)).then(|| vec![Keys::NONE])
            }
            Goal::Touch(at) => is_near(at, 0.6).then(|| vec![node.keys]),
            Goal::Throw(_, _) if node.tick < self.ticks_to_cook() => None,
            Goal::Throw(target, cook) => {
                let held = self.held.map_or(cook, |held| held + node.tick as u32 + 1);
                let stance = Stance {
                    hero: node.hero,
                    keys: node.keys,
                    frame,
                };
                let radius = self.forecast.world.tuning.bomb.radius(held);
                self.forecast.throw(stance, target, radius)
            }
        }
    }

    /// The keys of each tick up to the node at `end`, and then `ending`.
    fn keys_to(&self, nodes: &[Node], end: usize, ending: Vec<Keys>) -> Vec<Keys> {
        let mut plan = Vec::new();
        let mut node = &nodes[end];
        while let Some(parent) = node.parent {
            plan.extend([node.keys; STRIDE]);
            node = &nodes[parent];
        }
        plan.reverse();
        // The bomb is taken just so long before the throw that it is cooked.
        if let Goal::Throw(_, cook) = self.goal
            && self.held.is_none()
        {
            let take_at = plan.len() - cook as usize;
            plan[take_at].bomb = true;
        }
        plan.extend(ending);
        plan
    }
}
