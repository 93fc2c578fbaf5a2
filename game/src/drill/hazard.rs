//! What moves about the board and hurts: saws on rails, and bats.

use super::board::center_of;
use shortfuse::prelude::*;

/// Seconds between one bat's waking and the next one's, so that they don't come as one.
const BAT_INTERVAL: f32 = 2.0;

/// A straight line of cells.
#[derive(Clone, Copy)]
pub struct Rail {
    pub from: IVec2,
    pub way: IVec2,
    pub steps: i32,
}

impl Rail {
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..=self.steps).map(move |step| self.from + self.way * step)
    }

    /// Where a saw is that has run this far, there and back again.
    fn point(self, travelled: f32) -> Vec2 {
        let length = self.steps as f32;
        let along = length - (travelled % (2.0 * length) - length).abs();
        center_of(self.from) + self.way.as_vec2() * along
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Saw {
        rail: Rail,
        travelled: f32,
    },
    /// It flies at a drill, over everything.
    Bat {
        roost: IVec2,
    },
}

#[derive(Clone)]
pub struct Hazard {
    pub kind: Kind,
    pub at: Vec2,
    pub previous: Vec2,
    speed: f32,
    /// For this many more ticks it is still and harmless.
    pub rest: u32,
}

impl Hazard {
    pub fn saw(rail: Rail, speed: f32) -> Self {
        let kind = Kind::Saw {
            rail,
            travelled: 0.0,
        };
        Self::new(kind, rail.from, speed, 0)
    }

    /// `order` counts a level's bats from 0.
    pub fn bat(roost: IVec2, speed: f32, order: usize) -> Self {
        let rest = ticks(BAT_INTERVAL * (order + 1) as f32);
        Self::new(Kind::Bat { roost }, roost, speed, rest)
    }

    fn new(kind: Kind, cell: IVec2, speed: f32, rest: u32) -> Self {
        Self {
            kind,
            at: center_of(cell),
            previous: center_of(cell),
            speed,
            rest,
        }
    }

    pub fn is_bat(&self) -> bool {
        matches!(self.kind, Kind::Bat { .. })
    }

    pub fn rail(&self) -> Option<Rail> {
        match self.kind {
            Kind::Saw { rail, .. } => Some(rail),
            Kind::Bat { .. } => None,
        }
    }

    pub fn step(&mut self, prey: Vec2) {
        self.previous = self.at;
        if self.rest > 0 {
            self.rest -= 1;
            return;
        }
        let distance = self.speed * DT;
        match &mut self.kind {
            Kind::Saw { rail, travelled } => {
                *travelled += distance;
                self.at = rail.point(*travelled);
            }
            Kind::Bat { .. } => self.at = self.at.move_towards(prey, distance),
        }
    }

    /// A saw rests where it is, and a bat at its roost.
    pub fn knock_out(&mut self, seconds: f32) {
        self.rest = ticks(seconds);
        if let Kind::Bat { roost } = self.kind {
            self.at = center_of(roost);
            self.previous = self.at;
        }
    }
}
