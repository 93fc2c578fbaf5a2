//! Enemies: how they patrol, and how the three that attack go about it.

use super::{Event, Mood, Shot, Surroundings, Temper, leg::Leg, shots::arc_to};
use crate::bomb::{
    level::Level,
    tuning::{BombTuning, Tactic},
};
use shortfuse::prelude::*;

/// A charger minds only what is about as high as itself.
const CHARGE_HEIGHT: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Species {
    Walker,
    /// Can't be stomped.
    Spiky,
    Flyer,
    /// Runs at the hero.
    Charger,
    /// Shoots at the hero.
    Gunner,
    /// Knocks bombs back.
    Batter,
}

impl Species {
    const ALL: [Self; 6] = [
        Self::Walker,
        Self::Spiky,
        Self::Flyer,
        Self::Charger,
        Self::Gunner,
        Self::Batter,
    ];

    /// From an enemy's `kind` property. With none, it walks.
    pub fn named(kind: &str) -> Result<Self> {
        if kind.trim().is_empty() {
            return Ok(Self::Walker);
        }
        let is_named = |species: &Self| species.name().eq_ignore_ascii_case(kind.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::new(format!("its kind `{kind}` is unknown (known: {known})"))
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Walker => "walker",
            Self::Spiky => "spiky",
            Self::Flyer => "flyer",
            Self::Charger => "charger",
            Self::Gunner => "gunner",
            Self::Batter => "batter",
        }
    }

    pub fn attacks(self) -> bool {
        matches!(self, Self::Charger | Self::Gunner | Self::Batter)
    }

    fn speed(self, tuning: &BombTuning) -> f32 {
        match self {
            Self::Walker => tuning.enemy.walker_speed,
            Self::Spiky => tuning.enemy.spiky_speed,
            Self::Flyer => tuning.enemy.flyer_speed,
            Self::Charger | Self::Gunner | Self::Batter => tuning.enemy.attacker_speed,
        }
    }

    fn tactic(self, tuning: &BombTuning) -> Option<Tactic> {
        match self {
            Self::Walker | Self::Spiky | Self::Flyer => None,
            Self::Charger => Some(tuning.enemy.charger),
            Self::Gunner => Some(tuning.enemy.gunner),
            Self::Batter => Some(tuning.enemy.batter),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Enemy {
    /// Into the level's patrols.
    pub index: usize,
    pub species: Species,
    pub mover: Mover,
    pub facing: f32,
    pub is_alive: bool,
    pub temper: Temper,
    /// Where the hero was as the warning began. A gunner shoots there.
    pub target: Vec2,
    leg: Leg,
}

impl Enemy {
    pub fn new(index: usize, level: &Level, tuning: &BombTuning) -> Self {
        let patrol = &level.patrols[index];
        Self {
            index,
            species: patrol.species,
            mover: Mover::new(patrol.start, tuning.enemy.size),
            facing: -1.0,
            is_alive: true,
            temper: Temper::default(),
            target: patrol.start,
            leg: Leg::default(),
        }
    }

    pub fn step(&mut self, around: Surroundings, shots: &mut Vec<Shot>, events: &mut Vec<Event>) {
        if let Some(tactic) = self.species.tactic(around.tuning) {
            self.think(tactic, around, shots, events);
        }
        if self.species == Species::Flyer {
            self.fly(around);
        } else {
            self.walk(around);
        }
        let moved = self.mover.center.x - self.mover.previous.x;
        if moved.abs() > 0.001 {
            self.facing = moved.signum();
        }
    }

    fn fly(&mut self, around: Surroundings) {
        let path = &around.level.patrols[self.index].path;
        let speed = self.species.speed(around.tuning);
        let way = self.leg.way(path, self.mover.center);
        self.mover.velocity = (way / DT).clamp_length_max(speed);
        self.mover.drops_through = true;
        self.mover.slide(around.terrain, around.solids, DT);
        if way.length() <= speed * DT {
            self.leg.go_on(path);
        } else if self.mover.center.distance(self.mover.previous) < speed * DT * 0.2 {
            self.leg.turn_back(path);
        }
    }

    fn walk(&mut self, around: Surroundings) {
        let tuning = around.tuning;
        self.mover.velocity.x = match (self.species, self.temper.mood) {
            (Species::Charger, Mood::Acting) => {
                let toward = around.hero.unwrap_or(self.target).x - self.mover.center.x;
                let wanted = toward.signum() * tuning.enemy.charge_speed;
                approach(self.mover.velocity.x, wanted, tuning.enemy.charge_grip * DT)
            }
            (_, Mood::Calm) if self.mover.on_ground => {
                let path = &around.level.patrols[self.index].path;
                self.leg.walk(path, &self.mover, self.species.speed(tuning))
            }
            // In the air a walker drops straight down, so taking its floor is enough.
            _ => 0.0,
        };
        self.mover.velocity.y = around.falling(self.mover.velocity.y);
        self.mover.slide(around.terrain, around.solids, DT);
    }

    /// Where the hero is, if this one has a mind to attack it.
    fn prey(&self, tactic: Tactic, around: Surroundings) -> Option<Vec2> {
        let at = self.mover.center;
        let hero = around.hero_near(at, tactic.sight)?;
        let is_exposed = match self.species {
            // A bomb can come over a wall.
            Species::Batter => true,
            Species::Charger if (hero.y - at.y).abs() > CHARGE_HEIGHT => false,
            _ => around.is_clear_between(at, hero),
        };
        is_exposed.then_some(hero)
    }

    fn think(
        &mut self,
        tactic: Tactic,
        around: Surroundings,
        shots: &mut Vec<Shot>,
        events: &mut Vec<Event>,
    ) {
        let at = self.mover.center;
        self.temper.ticks += 1;
        match self.temper.mood {
            Mood::Calm => {
                if let Some(hero) = self.prey(tactic, around) {
                    self.target = hero;
                    self.facing = (hero.x - at.x).signum();
                    self.temper.turn(Mood::Warning);
                    events.push(Event::Warned { at });
                }
            }
            Mood::Warning if self.temper.has_lasted(tactic.warning) => {
                self.temper.turn(Mood::Acting);
                if self.species == Species::Gunner {
                    shots.push(Shot::pellet(at, self.target - at, around.tuning));
                    events.push(Event::Fired { at });
                }
            }
            // A batter stays ready for as long as the hero is near.
            Mood::Acting if self.species == Species::Batter => match self.prey(tactic, around) {
                Some(hero) => self.facing = (hero.x - at.x).signum(),
                None => self.temper.turn(Mood::Calm),
            },
            Mood::Acting if self.temper.has_lasted(tactic.acting) || self.mover.on_wall => {
                self.temper.turn(Mood::Resting);
            }
            Mood::Resting if self.temper.has_lasted(tactic.resting) => {
                self.temper.turn(Mood::Calm);
            }
            _ => {}
        }
    }

    /// Whether it would knock back a bomb that flies here.
    pub fn can_bat(&self, bomb: Vec2, tuning: &BombTuning) -> bool {
        self.is_alive
            && self.species == Species::Batter
            && self.temper.mood == Mood::Acting
            && self.mover.center.distance(bomb) <= tuning.enemy.bat_reach
    }

    /// Swings, and gives the velocity that takes the bomb to the hero.
    pub fn bat(&mut self, bomb: Vec2, hero: Vec2, tuning: &BombTuning) -> Vec2 {
        self.temper.turn(Mood::Resting);
        arc_to(hero - bomb, tuning.enemy.batted_flight, tuning.bomb.gravity)
    }
}
