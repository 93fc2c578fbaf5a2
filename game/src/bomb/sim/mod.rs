//! The bomb mode's rules, in tiles. Nothing here knows how anything looks or sounds.

mod actors;
mod blasts;
mod bombs;
mod boss;
mod checkpoint;
mod enemies;
mod event;
mod fights;
mod hero;
mod lava;
mod leg;
mod lifts;
mod sand;
mod shots;
mod stage;
mod state;
mod tally;
mod temper;

pub use actors::{Actors, Surroundings};
pub use blasts::{BLOCK_HIT_POINTS, DEBRIS_SIZE};
pub use bombs::{Bomb, POOL_SIZE, Phase};
#[cfg(feature = "route-bot")]
pub use bombs::{flight, hands};
pub use boss::{Boss, Weakness};
pub use enemies::{Enemy, Species};
pub use event::Event;
pub use hero::{Controls, Hero};
pub use sand::grains;
pub use shots::{Shot, ShotKind};
pub use stage::LooseKind;
pub use temper::{Mood, Temper};

use super::{
    level::{Level, nearest_free},
    tuning::BombTuning,
};
use crate::common::blast::Blasts;
use blasts::{Debris, Origin};
use lava::Lava;
use lifts::Lifts;
use sand::Sand;
use shortfuse::prelude::*;
use stage::{Bodies, Stage};
use std::{collections::VecDeque, rc::Rc};
use tally::Tally;

/// How far under the map a pit kills.
const PIT_DEPTH: f32 = 1.5;
/// A token is taken when its middle is this near the hero's body.
const TOKEN_REACH: f32 = 0.4;
/// The top of a hazard is harmless by this much, as spikes don't fill their cell.
const SPIKE_LEEWAY: f32 = 0.4;
/// A restart counts as a death if one would come within this many seconds, or before the hero lands.
const DOOM_TIME: f32 = 1.0;
const LONGEST_FALL: f32 = 6.0;

/// What waits on the event queue.
#[derive(Clone, Copy)]
struct Spawn;

#[derive(Clone)]
pub struct World {
    pub level: Rc<Level>,
    pub tuning: BombTuning,
    pub stage: Stage,
    pub hero: Hero,
    pub bombs: [Bomb; POOL_SIZE],
    pub debris: VecDeque<Debris>,
    pub physics: Physics,
    pub bodies: Bodies,
    /// Blocks, crates, barrels, shut gates and the map's two sides.
    pub solids: Vec<Rect>,
    pub checkpoints_touched: Vec<bool>,
    pub events: Vec<Event>,
    /// Ticks played. It stands still in a pause and after a win.
    pub now: u64,
    /// Enemies are harmless until this tick.
    pub safe_until: u64,
    pub deaths: u32,
    pub is_won: bool,
    /// Whether anything but play has changed the run, which then earns no medal.
    pub is_edited: bool,
    pub tally: Tally,
    saved: Stage,
    /// Where the next spawn is, just once, after the level's file was edited.
    resume_at: Option<Vec2>,
    spawns: Schedule<Spawn>,
    blasts: Blasts<Origin>,
}

impl World {
    pub fn new(level: Rc<Level>, tuning: BombTuning) -> Self {
        let stage = Stage::new(&level, &tuning);
        let mut physics = Physics::new(1.0, Vec2::Y * tuning.bomb.gravity);
        let bodies = Bodies::new(&mut physics, &level, &stage, &tuning);
        let bomb = Body::new(
            Motion::Dynamic,
            Shape::Circle(tuning.bomb.size),
            level.spawn,
        );
        let bombs = std::array::from_fn(|_| Bomb {
            body: physics.add(bomb),
            phase: Phase::Pooled,
            held: 0,
        });
        let mut world = Self {
            hero: Hero::new(level.spawn, &tuning.hero),
            bombs,
            debris: VecDeque::new(),
            solids: Vec::new(),
            checkpoints_touched: vec![false; level.checkpoints.len()],
            events: Vec::new(),
            now: 0,
            safe_until: 0,
            deaths: 0,
            is_won: false,
            is_edited: false,
            tally: Tally::default(),
            saved: stage.clone(),
            resume_at: None,
            spawns: Schedule::default(),
            blasts: Blasts::default(),
            level,
            tuning,
            stage,
            physics,
            bodies,
        };
        world.spawns.add(0, Spawn);
        world
    }

    /// Starts here in place of the spawn, if there is room.
    pub fn start_near(&mut self, place: Vec2) {
        let size = self.tuning.hero.size;
        let is_safe = |at: &Vec2| !self.is_deadly(Rect::centered(*at, size));
        self.resume_at = nearest_free(&self.stage.terrain, place, size).filter(is_safe);
        self.is_edited = true;
    }

    pub fn seconds(&self) -> f32 {
        self.now as f32 / ticks(1.0) as f32
    }

    pub fn step(&mut self, controls: Controls, ctx: &Context) {
        if self.is_won {
            return;
        }
        if controls.restart_pressed && self.is_doomed(controls, ctx) {
            self.deaths += 1;
        }
        if self.spawns.pop(self.now).is_some() || controls.restart_pressed {
            self.spawn();
        }
        self.physics.set_gravity(Vec2::Y * self.tuning.bomb.gravity);
        self.set_off_blasts(ctx.tick);
        self.gather_solids();
        self.move_sand();
        self.move_lava();
        let stage = &mut self.stage;
        stage.actors.lifts.step(&self.level, &stage.terrain);
        if self.hero.is_alive {
            self.control_hero(controls);
        }
        self.move_actors();
        self.physics.step(ctx, &self.stage.terrain);
        self.check_bombs();
        self.check_loose();
        if self.hero.is_alive {
            self.meet_dangers();
        }
        if self.hero.is_alive {
            self.take_tokens();
            self.touch_triggers();
        }
        if self.is_won {
            self.hero.stop();
            self.return_all_bombs();
        }
        self.now += 1;
    }

    /// Whether a death is coming, both if the player lets go and if they keep on as they are.
    fn is_doomed(&self, controls: Controls, ctx: &Context) -> bool {
        let keeping_on = Controls {
            run: controls.run,
            jump_held: controls.jump_held,
            ..Controls::default()
        };
        let dies_with = |controls| {
            let mut future = self.clone();
            for tick in 0..ticks(LONGEST_FALL) {
                future.step(controls, ctx);
                let is_down = future.hero.body.mover.on_ground && tick >= ticks(DOOM_TIME);
                if is_down || !future.hero.is_alive {
                    break;
                }
            }
            !future.hero.is_alive
        };
        self.hero.is_alive && dies_with(Controls::default()) && dies_with(keeping_on)
    }

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            level: &self.level,
            tuning: &self.tuning,
            terrain: &self.stage.terrain,
            solids: &self.solids,
            hero: self.hero.place(),
        }
    }

    fn control_hero(&mut self, mut controls: Controls) {
        // With a bomb in hand, down aims it.
        if self.held_bomb().is_some() {
            controls.down_pressed = false;
        }
        let obstacles = Obstacles {
            solids: &self.solids,
            platforms: &self.stage.actors.lifts.platforms,
            ..(&self.stage.terrain).into()
        };
        self.hero.step(controls, obstacles, &self.tuning);
        self.physics.move_to(self.bodies.hero, self.hero.center());
        self.push_loose(controls.run);
        self.handle_bombs(controls);
    }

    /// Puts the hero, and all else, back as the latest checkpoint keeps them.
    fn spawn(&mut self) {
        self.spawns.clear();
        self.blasts.cancel_all();
        self.tally = Tally::default();
        self.stage.clone_from(&self.saved);
        self.stage.spawn = self.resume_at.take().unwrap_or(self.saved.spawn);
        self.bodies.restore(&mut self.physics, &self.stage);
        self.return_all_bombs();
        for debris in self.debris.drain(..) {
            self.physics.remove(debris.body);
        }
        self.hero = Hero::new(self.stage.spawn, &self.tuning.hero);
        self.hero.body.mover.slide(&self.stage.terrain, &[], DT);
        // An enemy may start right beside the checkpoint.
        if self.checkpoints_touched.contains(&true) {
            self.safe_until = self.now + u64::from(ticks(self.tuning.hero.respawn_grace));
        }
        self.events.push(Event::Spawned);
    }

    fn kill_hero(&mut self) {
        if !self.hero.is_alive {
            return;
        }
        self.hero.is_alive = false;
        self.deaths += 1;
        self.hero.stop();
        if let Some(index) = self.bombs.iter().position(|bomb| bomb.phase == Phase::Held) {
            self.let_go(index, Vec2::ZERO);
        }
        let delay = ticks(self.tuning.hero.respawn_delay);
        self.spawns.add(self.now + u64::from(delay), Spawn);
        self.events.push(Event::Died);
    }

    fn gather_solids(&mut self) {
        self.solids.clear();
        self.solids.extend(stage::sides(&self.stage.terrain));
        for (gate, &body) in self.level.gates.iter().zip(&self.bodies.gates) {
            let is_shut = self.stage.is_shut(gate);
            self.physics.set_enabled(body, is_shut);
            if is_shut {
                self.solids.push(gate.rect);
            }
        }
        for (&at, &hit_points) in self.level.blocks.iter().zip(&self.stage.block_hit_points) {
            if hit_points > 0 {
                self.solids.push(Rect::centered(at, Vec2::ONE));
            }
        }
        for loose in &self.stage.loose {
            if loose.exists {
                self.solids.push(loose.rect());
            }
        }
    }

    fn push_loose(&mut self, run: f32) {
        if run == 0.0 || !self.hero.body.mover.on_ground {
            return;
        }
        let hero = self.hero.body.mover.rect();
        let reach = hero.grown(-0.1).moved(Vec2::X * run * 0.2);
        let speed = run * self.tuning.hero.push_speed;
        for (loose, &body) in self.stage.loose.iter().zip(&self.bodies.loose) {
            if loose.exists && loose.rect().overlaps(reach) {
                let velocity = self.physics.velocity(body).with_x(speed);
                self.physics.set_velocity(body, velocity);
            }
        }
    }

    pub fn is_in_pit(&self, center: Vec2) -> bool {
        center.y > self.stage.terrain.bounds().max.y + PIT_DEPTH
    }

    /// Whether a body is in a pit, on spikes or in lava.
    pub fn is_deadly(&self, body: Rect) -> bool {
        self.is_in_pit(body.center()) || self.is_on_spikes(body) || self.stage.lava.burns(body)
    }

    pub fn is_on_spikes(&self, body: Rect) -> bool {
        let deadly = |hazard: &Rect| Rect {
            min: hazard.min + Vec2::Y * SPIKE_LEEWAY * hazard.size().y.min(1.0),
            ..*hazard
        };
        self.level
            .hazards
            .iter()
            .any(|hazard| deadly(hazard).overlaps(body))
    }

    fn meet_dangers(&mut self) {
        self.meet_actors();
        if self.is_deadly(self.hero.hurt_box(&self.tuning.hero)) {
            self.kill_hero();
        }
    }

    fn take_tokens(&mut self) {
        let body = self.hero.body.mover.rect();
        for (&at, taken) in self.level.tokens.iter().zip(&mut self.stage.tokens_taken) {
            if !*taken && body.distance(at) <= TOKEN_REACH {
                *taken = true;
                self.stage.score += u32::from(self.tuning.score.token);
                self.events.push(Event::Token { at });
            }
        }
    }

    /// Checkpoints and exits.
    fn touch_triggers(&mut self) {
        let mut reached = None;
        for contact in self.physics.contacts_of(self.bodies.hero) {
            let checkpoint = self
                .bodies
                .checkpoints
                .iter()
                .position(|body| *body == contact.other);
            if let Some(index) = checkpoint
                && !self.checkpoints_touched[index]
            {
                self.checkpoints_touched[index] = true;
                reached = Some(self.level.checkpoints[index]);
            }
            if self.bodies.exits.contains(&contact.other) && !self.is_won {
                self.is_won = true;
                self.events.push(Event::Won);
            }
        }
        if let Some(at) = reached {
            self.save_at(at);
            self.events.push(Event::Checkpoint { at });
        }
    }
}
