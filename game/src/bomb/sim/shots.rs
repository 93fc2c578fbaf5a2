//! What enemies and the boss fire.

use super::{Event, Surroundings};
use crate::bomb::tuning::BombTuning;
use shortfuse::prelude::*;

const SIZE: Vec2 = vec2(0.3, 0.3);
/// Seconds after which one that has met nothing is gone.
const LIFETIME: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ShotKind {
    /// Flies straight.
    Pellet,
    /// Falls, and explodes where it lands.
    Shell,
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub kind: ShotKind,
    pub mover: Mover,
    age: u32,
}

/// The velocity at which something that falls covers this way in this time.
pub fn arc_to(way: Vec2, seconds: f32, gravity: f32) -> Vec2 {
    let seconds = seconds.max(DT);
    way / seconds - Vec2::Y * gravity * seconds / 2.0
}

impl Shot {
    fn new(kind: ShotKind, at: Vec2, velocity: Vec2) -> Self {
        let mover = Mover {
            velocity,
            drops_through: true,
            ..Mover::new(at, SIZE)
        };
        Self {
            kind,
            mover,
            age: 0,
        }
    }

    pub fn pellet(at: Vec2, heading: Vec2, tuning: &BombTuning) -> Self {
        let velocity = heading.normalize_or(Vec2::X) * tuning.enemy.shot_speed;
        Self::new(ShotKind::Pellet, at, velocity)
    }

    pub fn shell(at: Vec2, target: Vec2, tuning: &BombTuning) -> Self {
        let boss = tuning.boss;
        let velocity = arc_to(target - at, boss.shell_flight, boss.shell_gravity);
        Self::new(ShotKind::Shell, at, velocity)
    }

    pub fn rect(&self) -> Rect {
        self.mover.rect()
    }

    /// One tick of flight. False once it is over.
    fn fly(&mut self, around: Surroundings) -> bool {
        let mover = &mut self.mover;
        if self.kind == ShotKind::Shell {
            mover.velocity.y += around.tuning.boss.shell_gravity * DT;
        }
        mover.slide(around.terrain, around.solids, DT);
        self.age += 1;
        !(mover.on_ground || mover.on_wall || mover.on_ceiling) && self.age < ticks(LIFETIME)
    }

    /// False once it is gone.
    pub fn step(&mut self, around: Surroundings, events: &mut Vec<Event>) -> bool {
        let flies_on = self.fly(around);
        if !flies_on {
            let at = self.mover.center;
            events.push(match self.kind {
                ShotKind::Pellet => Event::Fizzled { at },
                ShotKind::Shell => Event::ShellLanded { at },
            });
        }
        flies_on
    }

    /// Where it will end, as things stand.
    pub fn landing(mut self, around: Surroundings) -> Vec2 {
        while self.fly(around) {}
        self.mover.center
    }
}
