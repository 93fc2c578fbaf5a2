//! A quick look ahead, for the search: the hero and the actors near it, on terrain that stays as it is.

use crate::bomb::{
    sim::{Actors, Controls, Event, Hero, Surroundings, World},
    tuning::BombTuning,
};
use shortfuse::prelude::*;

/// Enemies further than this from both the hero and its goal are left out.
const NEAR: f32 = 16.0;

/// The actors after one tick.
#[derive(Clone)]
pub struct Frame {
    pub actors: Actors,
    /// Where a shell landed on it.
    shell: Option<Vec2>,
}

impl Frame {
    pub fn of(actors: Actors) -> Self {
        Self {
            actors,
            shell: None,
        }
    }
}

pub struct Forecast<'w> {
    pub world: &'w World,
    /// The world's, less what a careful player doesn't count on.
    tuning: BombTuning,
    /// Room kept round enemies, shots and blasts, in tiles.
    pub margin: f32,
    pub is_careful: bool,
}

impl<'w> Forecast<'w> {
    pub fn new(world: &'w World, is_careful: bool) -> Self {
        let mut tuning = world.tuning;
        if is_careful {
            tuning.hero.coyote_time = 0.0;
        }
        Self {
            world,
            tuning,
            margin: if is_careful { 0.65 } else { 0.25 },
            is_careful,
        }
    }

    pub fn first_frame(&self, goal: Vec2) -> Frame {
        let ends = [self.world.hero.center(), goal];
        let way = Rect::around(ends).unwrap_or_default();
        let mut actors = self.world.stage.actors.clone();
        actors
            .enemies
            .retain(|enemy| enemy.is_alive && way.distance(enemy.mover.center) < NEAR);
        Frame::of(actors)
    }

    /// This many frames after one, with the hero staying here.
    pub fn frames(&self, first: &Frame, hero: Vec2, count: usize) -> Vec<Frame> {
        let around = Surroundings {
            hero: Some(hero),
            ..self.world.surroundings()
        };
        let mut frames: Vec<Frame> = Vec::with_capacity(count);
        let mut events = Vec::new();
        for _ in 0..count {
            let mut actors = frames.last().unwrap_or(first).actors.clone();
            actors.lifts.step(around.level, around.terrain);
            actors.step(around, &mut events);
            let shell = events.drain(..).find_map(|event| match event {
                Event::ShellLanded { at } => Some(at),
                _ => None,
            });
            frames.push(Frame { actors, shell });
        }
        frames
    }

    /// One tick, unless it is deadly or pushes a crate, which the forecast doesn't follow.
    pub fn step(&self, mut hero: Hero, controls: Controls, frame: &Frame) -> Option<Hero> {
        let World { stage, solids, .. } = self.world;
        let obstacles = Obstacles {
            solids,
            platforms: &frame.actors.lifts.platforms,
            ..(&stage.terrain).into()
        };
        hero.step(controls, obstacles, &self.tuning);
        let body = hero.body.mover.rect();
        let ahead = body.grown(-0.05).moved(Vec2::X * controls.run * 0.2);
        let pushes = controls.run != 0.0
            && hero.body.mover.on_ground
            && stage
                .loose
                .iter()
                .any(|loose| loose.exists && loose.rect().overlaps(ahead));
        let room = hero.hurt_box(&self.tuning.hero).grown(self.margin);
        let shell_reach = self.tuning.boss.shell_radius + 2.0 * self.margin;
        let is_deadly = self.world.is_deadly(body)
            || frame.actors.stop_bomb(room)
            || frame.actors.shot_in(room)
            || frame
                .shell
                .is_some_and(|shell| shell.distance(hero.center()) < shell_reach);
        (!pushes && !is_deadly).then_some(hero)
    }

    /// Whether the hero stands where a slip of a few ticks would have it fall.
    pub fn is_on_an_edge(&self, hero: &Hero, frame: &Frame) -> bool {
        let mover = &hero.body.mover;
        let terrain = &self.world.stage.terrain;
        let is_floor = |side: f32| {
            let under = vec2(mover.center.x + side, mover.rect().max.y + 0.1);
            let mut lifts = frame.actors.lifts.platforms.iter();
            terrain.material(terrain.cell_at(under)) != Material::Empty
                || self.world.solids.iter().any(|solid| solid.contains(under))
                || lifts.any(|lift| lift.rect().contains(under))
        };
        mover.on_ground && !(is_floor(-0.25) && is_floor(0.25))
    }
}
