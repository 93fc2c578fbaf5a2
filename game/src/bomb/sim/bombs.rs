//! The pool of bombs: taking, cooking, throwing, and noticing what one touches.

use super::{Controls, Event, Origin, World};
use crate::{
    bomb::tuning::{FuseTuning, layer},
    common::blast::Blast,
};
use shortfuse::prelude::*;

pub const POOL_SIZE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Pooled,
    Held,
    /// For this many ticks.
    Flying(u32),
    /// Its blast is queued for the next tick, at this place.
    Marked {
        at: Vec2,
        in_hand: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Bomb {
    pub body: BodyId,
    pub phase: Phase,
    /// Ticks in the hands.
    pub held: u32,
}

impl Bomb {
    pub fn is_in_hand(&self) -> bool {
        matches!(
            self.phase,
            Phase::Held | Phase::Marked { in_hand: true, .. }
        )
    }
}

/// Where a carried bomb is: overhead, or as far up as the ceiling allows.
pub fn hands(center: Vec2, terrain: &Terrain, solids: &[Rect], tuning: &FuseTuning) -> Vec2 {
    // With a little room to spare, so that a throw doesn't start out touching.
    let mut bomb = Mover::new(center, Vec2::splat(tuning.size * 2.0 + 0.12));
    bomb.shift(terrain, solids, vec2(0.0, -tuning.hand_height));
    bomb.center
}

/// Where a thrown bomb is after each tick, up to and including where it first touches something.
pub fn flight<'a>(
    from: Vec2,
    velocity: Vec2,
    terrain: &'a Terrain,
    solids: &'a [Rect],
    tuning: &FuseTuning,
) -> impl Iterator<Item = Vec2> + use<'a> {
    // A box a little smaller than the ball meets corners about where the ball does.
    let mut bomb = Mover {
        velocity,
        ..Mover::new(from, Vec2::splat(tuning.size * 1.8))
    };
    let half_pull = tuning.gravity * DT / 2.0;
    (0..ticks(tuning.fuse)).map_while(move |_| {
        if bomb.on_ground || bomb.on_wall || bomb.on_ceiling {
            return None;
        }
        bomb.velocity.y += half_pull;
        bomb.slide(terrain, solids, DT);
        bomb.velocity.y += half_pull;
        Some(bomb.center)
    })
}

impl World {
    pub fn bomb_position(&self, bomb: &Bomb) -> Vec2 {
        if let Phase::Marked { at, .. } = bomb.phase {
            at
        } else {
            self.physics.center(bomb.body)
        }
    }

    /// Those that are out of the pool.
    pub fn live_bombs(&self) -> impl Iterator<Item = &Bomb> {
        self.bombs.iter().filter(|bomb| bomb.phase != Phase::Pooled)
    }

    pub fn held_bomb(&self) -> Option<&Bomb> {
        self.bombs.iter().find(|bomb| bomb.is_in_hand())
    }

    pub fn pool(&self) -> usize {
        self.bombs
            .iter()
            .filter(|bomb| bomb.phase == Phase::Pooled)
            .count()
    }

    pub fn hands(&self) -> Vec2 {
        hands(
            self.hero.center(),
            &self.stage.terrain,
            &self.solids,
            &self.tuning.bomb,
        )
    }

    pub fn is_in_lava(&self, point: Vec2) -> bool {
        self.stage.lava.cells.get(point.floor().as_ivec2())
    }

    /// The way of a bomb that flies from here to where it goes off, if nothing else moves.
    pub fn way_of_bomb(&self, from: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
        let tuning = &self.tuning.bomb;
        let mut is_over = false;
        flight(from, velocity, &self.stage.terrain, &self.solids, tuning).take_while(move |&at| {
            let was_over = is_over;
            let bomb = Rect::centered(at, Vec2::splat(tuning.size * 1.8));
            is_over = self.stage.actors.stop_bomb(bomb) || self.is_in_lava(at);
            !was_over
        })
    }

    pub(super) fn handle_bombs(&mut self, controls: Controls) {
        let Some(index) = self.bombs.iter().position(Bomb::is_in_hand) else {
            if controls.bomb_pressed {
                self.take_bomb();
            }
            return;
        };
        // It is too late to throw one that is marked to go off.
        if self.bombs[index].phase != Phase::Held {
            return;
        }
        self.bombs[index].held += 1;
        self.physics.move_to(self.bombs[index].body, self.hands());
        if controls.bomb_pressed {
            let velocity = self.tuning.bomb.launch(self.hero.body.facing, controls.aim);
            self.let_go(index, velocity);
            self.events.push(Event::Threw);
        }
    }

    fn take_bomb(&mut self) {
        let hands = self.hands();
        let is_pooled = |bomb: &&mut Bomb| bomb.phase == Phase::Pooled;
        let Some(bomb) = self.bombs.iter_mut().find(is_pooled) else {
            self.events.push(Event::Refused);
            return;
        };
        bomb.phase = Phase::Held;
        bomb.held = 0;
        self.physics.set_enabled(bomb.body, true);
        self.physics.set_motion(bomb.body, Motion::Kinematic);
        self.physics.set_layers(bomb.body, layer::BOMB, 0);
        self.physics.teleport(bomb.body, hands);
        self.events.push(Event::Took);
    }

    pub(super) fn let_go(&mut self, index: usize, velocity: Vec2) {
        let hands = self.hands();
        let bomb = &mut self.bombs[index];
        bomb.phase = Phase::Flying(0);
        self.physics.set_motion(bomb.body, Motion::Dynamic);
        self.physics
            .set_layers(bomb.body, layer::BOMB, self.tuning.masks.bomb);
        self.physics.teleport(bomb.body, hands);
        self.physics.set_velocity(bomb.body, velocity);
    }

    /// After the physics step: marks the bombs that touched something or whose fuse is at its end.
    pub(super) fn check_bombs(&mut self) {
        let last_tick = ticks(self.tuning.bomb.fuse).saturating_sub(1);
        for index in 0..POOL_SIZE {
            let Bomb { body, phase, held } = self.bombs[index];
            let touch = self
                .physics
                .contacts_of(body)
                .next()
                .map(|contact| contact.point + contact.normal * self.tuning.bomb.size);
            let is_in_lava = self.is_in_lava(self.physics.center(body));
            match (phase, touch) {
                (Phase::Flying(_), Some(at)) => self.mark_bomb(index, at),
                (Phase::Flying(flown), None) if flown < last_tick && !is_in_lava => {
                    self.bombs[index].phase = Phase::Flying(flown + 1);
                }
                (Phase::Flying(_), None) => self.mark_bomb(index, self.physics.center(body)),
                (Phase::Held, _) if held >= last_tick => {
                    self.mark_bomb(index, self.physics.center(body));
                }
                _ => {}
            }
        }
    }

    /// Stops a live bomb here, and queues its blast for the next tick.
    pub(super) fn mark_bomb(&mut self, index: usize, at: Vec2) {
        let bomb = &mut self.bombs[index];
        let tuning = &self.tuning.bomb;
        bomb.phase = Phase::Marked {
            at,
            in_hand: bomb.phase == Phase::Held,
        };
        self.physics.set_enabled(bomb.body, false);
        let source = Origin {
            bomb: Some(index),
            held: bomb.held,
        };
        let blast = Blast {
            at,
            radius: tuning.radius(bomb.held),
            source,
        };
        self.blasts.queue(self.now, 1, blast);
    }

    pub(super) fn return_all_bombs(&mut self) {
        for index in 0..POOL_SIZE {
            self.return_bomb(index);
        }
    }

    pub(super) fn return_bomb(&mut self, index: usize) {
        self.bombs[index].phase = Phase::Pooled;
        self.physics.set_enabled(self.bombs[index].body, false);
    }
}
