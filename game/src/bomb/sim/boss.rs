//! The boss. It paces, warns and attacks. In each phase one thing alone hurts it.

use super::{Event, Mood, Shot, Surroundings, Temper, leg::Leg};
use crate::bomb::{level::Level, tuning::BombTuning};
use shortfuse::prelude::*;

/// Seconds for which it stands after it has fired.
const RECOIL: f32 = 0.5;
const LEAP_TIME: f32 = 1.4;
const LEAP_HEIGHT: f32 = 3.0;
/// The widest hole that it hops over.
const MAX_HOP: u32 = 16;
/// The most that it steps up or down.
const STEP: f32 = 1.05;
/// From a hole this deep, it leaps out.
const DEEP_HOLE: f32 = 1.6;
/// The radius of the hole that it knocks in ground that it walks into. It spares the floor.
pub const SMASH_RADIUS: f32 = 1.7;
/// Between the pellets of a fan, in radians, and between the shells of a volley, in tiles.
const FAN: f32 = 0.45;
const VOLLEY_GAP: f32 = 5.5;

/// What hurts it, which is also the phase of the fight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weakness {
    Heat = 1,
    Sand,
    Lava,
}

impl Weakness {
    pub const ALL: [Self; 3] = [Self::Heat, Self::Sand, Self::Lava];

    /// How many hits end this phase.
    pub fn hits(self, tuning: &BombTuning) -> u32 {
        tuning.boss.hits[self as usize - 1].get().into()
    }
}

#[derive(Clone, Copy)]
pub struct Boss {
    /// Into the level's posts.
    pub post: usize,
    pub weakness: Weakness,
    /// Taken in this phase.
    pub hits: u32,
    pub mover: Mover,
    pub facing: f32,
    /// It rests only while it leaps.
    pub temper: Temper,
    /// Whether a hit began its leap.
    pub is_reeling: bool,
    leap: [Vec2; 2],
    attacks: u32,
    leg: Leg,
}

impl Boss {
    /// As it is when the phase at this post begins. None past the last one.
    pub fn at_post(post: usize, level: &Level, tuning: &BombTuning) -> Option<Self> {
        let place = level.posts.get(post)?;
        Some(Self {
            post,
            weakness: place.weakness,
            hits: 0,
            mover: Mover::new(place.ends[0], tuning.boss.size),
            facing: -1.0,
            temper: Temper::default(),
            is_reeling: false,
            leap: [Vec2::ZERO; 2],
            attacks: 0,
            leg: Leg::default(),
        })
    }

    /// In a leap it neither hurts nor is hurt.
    pub fn is_leaping(&self) -> bool {
        self.temper.mood == Mood::Resting
    }

    fn leap_to(&mut self, place: Vec2) {
        self.leap = [self.mover.center, place];
        self.mover = Mover::new(self.mover.center, self.mover.size);
        self.temper.turn(Mood::Resting);
    }

    /// Leaps to the end of its beat that is further from the hero.
    pub fn retreat(&mut self, around: Surroundings) {
        let hero = around.hero.unwrap_or(self.mover.center);
        let [first, last] = around.level.posts[self.post].ends;
        let is_first_further = first.distance(hero) > last.distance(hero);
        self.leap_to(if is_first_further { first } else { last });
    }

    /// What it is after a hit: on its way to this post or the next, or beaten.
    pub fn hurt(mut self, around: Surroundings) -> Option<Self> {
        self.hits += 1;
        self.is_reeling = true;
        if self.hits < self.weakness.hits(around.tuning) {
            self.retreat(around);
            return Some(self);
        }
        let mut next = Self::at_post(self.post + 1, around.level, around.tuning)?;
        let post = next.mover.center;
        next.mover.center = self.mover.center;
        next.is_reeling = true;
        next.leap_to(post);
        Some(next)
    }

    pub fn step(&mut self, around: Surroundings, shots: &mut Vec<Shot>, events: &mut Vec<Event>) {
        let tuning = around.tuning.boss;
        let at = self.mover.center;
        let hero = around.hero_near(at, tuning.sight);
        self.temper.ticks += 1;
        match (self.temper.mood, hero) {
            (Mood::Resting, _) => return self.go_on_leaping(events),
            // The pause before its first attack begins when the hero comes.
            (Mood::Calm, None) => self.temper.ticks = 0,
            (Mood::Calm, Some(hero)) if self.temper.has_lasted(tuning.pacing) => {
                self.facing = (hero.x - at.x).signum();
                self.temper.turn(Mood::Warning);
                events.push(Event::Warned { at });
            }
            (Mood::Warning, _) if self.temper.has_lasted(tuning.warning) => {
                self.temper.turn(Mood::Acting);
                if let Some(hero) = hero {
                    self.attack(hero, around.tuning, shots);
                    events.push(Event::Fired { at });
                }
            }
            (Mood::Acting, _) if self.temper.has_lasted(RECOIL) => self.temper.turn(Mood::Calm),
            _ => {}
        }
        self.pace(around, events);
    }

    /// Shells at first. Then fans of pellets too, and in the end two shells at a time.
    fn attack(&mut self, hero: Vec2, tuning: &BombTuning, shots: &mut Vec<Shot>) {
        let at = self.mover.center;
        let chimney = at.with_y(self.mover.rect().min.y + 0.2);
        self.attacks += 1;
        if self.weakness != Weakness::Heat && self.attacks % 2 == 1 {
            for turn in [-FAN, 0.0, FAN] {
                shots.push(Shot::pellet(at, direction(turn).rotate(hero - at), tuning));
            }
            return;
        }
        shots.push(Shot::shell(chimney, hero, tuning));
        if self.weakness == Weakness::Lava {
            let beyond = hero + Vec2::X * self.facing * VOLLEY_GAP;
            shots.push(Shot::shell(chimney, beyond, tuning));
        }
    }

    fn pace(&mut self, around: Surroundings, events: &mut Vec<Event>) {
        let post = &around.level.posts[self.post];
        let depth = self.mover.center.y - post.ends[0].y;
        // It steps out of a crater, but smashes what stands higher than its path, and walks on.
        self.mover.step_height = if depth > 0.5 { STEP } else { 0.0 };
        let wall = self.mover.wall.and_then(MoverHit::cell);
        if wall.is_some_and(|cell| around.terrain.material(cell) == Material::Breakable) {
            self.mover.on_wall = false;
            let at = self.mover.center + vec2(self.facing * self.mover.size.x / 2.0, 0.0);
            events.push(Event::Smashed { at });
        }
        // It is too heavy to stand on the lip of a hole.
        if self.mover.on_ground && !self.has_floor_at(0.0, around.terrain) {
            let at = self.under_feet();
            let is_ground = |side: f32| {
                let cell = around
                    .terrain
                    .cell_at(at + Vec2::X * side * self.mover.size.x / 2.0);
                around.terrain.material(cell) == Material::Breakable
            };
            if [-0.99, -0.5, 0.5, 0.99].into_iter().any(is_ground) {
                events.push(Event::Smashed { at });
            }
        }
        self.mover.velocity.x = if self.temper.mood == Mood::Calm && self.mover.on_ground {
            let speed = around.tuning.boss.speed;
            self.leg.walk(&post.path, &self.mover, speed)
        } else {
            0.0
        };
        if self.mover.velocity.x != 0.0 {
            let heading = self.mover.velocity.x.signum();
            // It walks into no hole, so its floor must be taken from right under it.
            if self.has_floor_at(heading, around.terrain) {
                self.facing = heading;
            } else if let Some(place) = self.floor_beyond(heading, around) {
                return self.leap_to(place);
            } else {
                self.mover.velocity.x = 0.0;
                self.leg.turn_back(&post.path);
            }
        }
        self.mover.velocity.y = around.falling(self.mover.velocity.y);
        self.mover.slide(around.terrain, around.solids, DT);

        let is_lost = self.mover.center.y > around.terrain.bounds().max.y;
        if is_lost || (self.mover.on_ground && depth > DEEP_HOLE) {
            self.retreat(around);
        }
    }

    /// The nearest place on its path, across a hole, where it has floor under all of it.
    fn floor_beyond(&self, heading: f32, around: Surroundings) -> Option<Vec2> {
        let [first, last] = around.level.posts[self.post].ends;
        let beat = first.x.min(last.x)..=first.x.max(last.x);
        let is_sound = |place: &Vec2| {
            let mut there = *self;
            there.mover.center = *place;
            let has_floor = |side| there.has_floor_at(side, around.terrain);
            [-1.0, 0.0, 1.0].into_iter().all(has_floor)
        };
        (2..MAX_HOP)
            .map(|tiles| first.with_x(self.mover.center.x + heading * tiles as f32))
            .take_while(|place| beat.contains(&place.x))
            .find(is_sound)
    }

    /// Half a tile under the middle of its feet.
    pub fn under_feet(&self) -> Vec2 {
        self.mover.center.with_y(self.mover.rect().max.y + 0.5)
    }

    /// Whether there is any within a step down, from -1 for its left side to 1 for its right.
    fn has_floor_at(&self, side: f32, terrain: &Terrain) -> bool {
        let toes = self.mover.center + self.mover.size / 2.0 * vec2(side, 1.0);
        terrain.overlaps(Rect::at(toes, vec2(0.1, STEP + 0.1)))
    }

    fn go_on_leaping(&mut self, events: &mut Vec<Event>) {
        let [from, to] = self.leap;
        let done = self.temper.ticks as f32 / ticks(LEAP_TIME) as f32;
        let height = 4.0 * LEAP_HEIGHT * done * (1.0 - done);
        self.mover.previous = self.mover.center;
        self.mover.center = from.lerp(to, done) - Vec2::Y * height;
        if self.temper.has_lasted(LEAP_TIME) {
            self.temper.turn(Mood::Calm);
            self.is_reeling = false;
            // Sand may have fallen where it lands.
            events.push(Event::Smashed { at: to });
        }
    }
}
