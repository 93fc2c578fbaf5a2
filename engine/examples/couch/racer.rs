//! One player's runner: moving, collecting and getting hurt.

use super::{art::TILE, course::Course};
use shortfuse::prelude::*;

pub const FEEL: PlatformerFeel = PlatformerFeel::DEFAULT;
pub const SIZE: Vec2 = vec2(10.0, 14.0);
pub const GEMS_LOST_IN_A_WIPEOUT: u32 = 2;
const SPRING_HEIGHT: f32 = 7.5 * TILE;
const REACH: f32 = 13.0;
const RESPAWN_TICKS: u32 = 45;
const START_GAP: f32 = 14.0;

/// What happened to a racer on the latest tick, for sounds, sparks and the camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Jumped,
    Sprang,
    TookGem,
    ReachedCheckpoint,
    WasStomped,
    WipedOut,
    Finished,
}

#[derive(Clone)]
pub struct Racer {
    pub player: usize,
    pub body: Platformer,
    pub gems: u32,
    /// Everyone has their own copy of each gem, so the leader can't strip the course.
    pub has_taken: Vec<bool>,
    pub checkpoint: Vec2,
    pub respawn_in: u32,
    /// Ticks for which it can't be stomped again.
    pub safe_for: u32,
    pub finish_bonus: Option<u32>,
    pub events: Vec<Event>,
}

impl Racer {
    pub fn new(player: usize, course: &Course) -> Self {
        let start = course.start + Vec2::X * START_GAP * player as f32;
        Self {
            player,
            body: Platformer::new(start, SIZE),
            gems: 0,
            has_taken: vec![false; course.gems.len()],
            checkpoint: start,
            respawn_in: 0,
            safe_for: 0,
            finish_bonus: None,
            events: Vec::new(),
        }
    }

    pub fn center(&self) -> Vec2 {
        self.body.mover.center
    }

    pub fn score(&self) -> u32 {
        self.gems + self.finish_bonus.unwrap_or(0)
    }

    pub fn is_racing(&self) -> bool {
        self.respawn_in == 0 && self.finish_bonus.is_none()
    }

    pub fn update(&mut self, input: PlatformerInput, course: &Course, platforms: &[Platform]) {
        self.events.clear();
        self.safe_for = self.safe_for.saturating_sub(1);
        if self.respawn_in > 0 {
            self.respawn_in -= 1;
            if self.respawn_in == 0 {
                self.body = Platformer::new(self.checkpoint, SIZE);
            }
            return;
        }
        let obstacles = Obstacles {
            platforms,
            ..(&course.terrain).into()
        };
        self.body.step(obstacles, input, &FEEL);
        if self.body.jumped {
            self.events.push(Event::Jumped);
        }
        self.touch_things(course);
        if self.is_racing() && self.is_hurt(course) {
            self.gems = self.gems.saturating_sub(GEMS_LOST_IN_A_WIPEOUT);
            self.respawn_in = RESPAWN_TICKS;
            self.events.push(Event::WipedOut);
        }
    }

    fn touch_things(&mut self, course: &Course) {
        let center = self.center();
        let is_near = |thing: &Vec2| thing.distance(center) < REACH;
        for (gem, is_taken) in course.gems.iter().zip(&mut self.has_taken) {
            if !*is_taken && is_near(gem) {
                *is_taken = true;
                self.gems += 1;
                self.events.push(Event::TookGem);
            }
        }
        if self.body.mover.velocity.y >= 0.0 && course.springs.iter().any(is_near) {
            self.body.bounce(SPRING_HEIGHT, &FEEL);
            self.events.push(Event::Sprang);
        }
        for &flag in &course.checkpoints {
            if flag.x > self.checkpoint.x && center.x >= flag.x && center.y < flag.y + TILE {
                self.checkpoint = flag;
                self.events.push(Event::ReachedCheckpoint);
            }
        }
    }

    fn is_hurt(&self, course: &Course) -> bool {
        let mover = &self.body.mover;
        let has_fallen = mover.center.y > course.terrain.bounds().max.y + TILE;
        let is_on_spikes = course
            .spikes
            .iter()
            .any(|spikes| spikes.overlaps(mover.rect()));
        mover.is_crushed || has_fallen || is_on_spikes
    }

    /// Whether its feet came down on the other's head on this tick.
    pub fn lands_on(&self, other: &Self) -> bool {
        let mine = &self.body.mover;
        let theirs = &other.body.mover;
        let was_above = mine.previous.y + SIZE.y <= theirs.previous.y;
        let is_fair = self.is_racing() && other.is_racing() && other.safe_for == 0;
        is_fair && was_above && mine.rect().overlaps(theirs.rect())
    }

    pub fn state(&self) -> Value {
        json!({
            "player": self.player,
            "center": self.center().to_array(),
            "gems": self.gems,
            "respawn_in": self.respawn_in,
            "finish_bonus": self.finish_bonus,
        })
    }
}
