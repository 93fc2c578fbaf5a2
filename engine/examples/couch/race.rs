//! The rules of a race: the countdown, stomps, the finish and the score.

use super::{
    MAX_PLAYERS,
    art::TILE,
    course::Course,
    machine::Machine,
    racer::{Event, FEEL, Racer},
};
use shortfuse::prelude::*;
use std::cmp::Reverse;

pub const TICKS_PER_COUNT: u32 = 40;
pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_COUNT;
pub const FINISH_BONUSES: [u32; MAX_PLAYERS] = [10, 6, 3, 1];
/// How long the others have once someone has finished.
const LAST_CALL_TICKS: u32 = 600;
const CHEER_TICKS: u32 = 50;
const SAFE_TICKS: u32 = 90;
const STOMP_BOUNCE: f32 = 2.5 * TILE;

#[derive(Clone)]
pub struct Race {
    pub course: Course,
    /// One for each of the course's machines.
    pub platforms: Vec<Platform>,
    pub racers: Vec<Racer>,
    /// Ticks since the countdown began, without pauses.
    pub clock: u32,
    pub ticks_left: Option<u32>,
}

impl Race {
    pub fn new(course: Course) -> Self {
        Self {
            course,
            platforms: Vec::new(),
            racers: Vec::new(),
            clock: 0,
            ticks_left: None,
        }
    }

    pub fn start(&mut self, players: impl Iterator<Item = usize>) {
        self.platforms = self.course.machines.iter().map(Machine::platform).collect();
        self.racers = players
            .map(|player| Racer::new(player, &self.course))
            .collect();
        self.clock = 0;
        self.ticks_left = None;
    }

    pub fn is_over(&self) -> bool {
        self.ticks_left == Some(0)
    }

    /// Best first. A tie goes to the earlier finisher.
    pub fn standings(&self) -> Vec<&Racer> {
        let mut standings: Vec<&Racer> = self.racers.iter().collect();
        standings.sort_by_key(|racer| Reverse((racer.score(), racer.finish_bonus)));
        standings
    }

    pub fn update(&mut self, input: &Input) {
        self.clock += 1;
        if let Some(ticks_left) = &mut self.ticks_left {
            *ticks_left -= 1;
        }
        for (platform, machine) in self.platforms.iter_mut().zip(&self.course.machines) {
            platform.move_to(machine.center(self.clock));
        }
        for racer in &mut self.racers {
            let controls = if self.clock > COUNTDOWN_TICKS && racer.is_racing() {
                PlatformerInput::read(input.player(racer.player), "jump")
            } else {
                PlatformerInput::default()
            };
            racer.update(controls, &self.course, &self.platforms);
        }
        self.settle_stomps();
        self.settle_finishes();
    }

    fn settle_stomps(&mut self) {
        for thief in 0..self.racers.len() {
            for victim in 0..self.racers.len() {
                if thief != victim && self.racers[thief].lands_on(&self.racers[victim]) {
                    let loot = self.racers[victim].gems.min(1);
                    self.racers[victim].gems -= loot;
                    self.racers[victim].safe_for = SAFE_TICKS;
                    self.racers[victim].events.push(Event::WasStomped);
                    self.racers[thief].gems += loot;
                    self.racers[thief].body.bounce(STOMP_BOUNCE, &FEEL);
                }
            }
        }
    }

    fn settle_finishes(&mut self) {
        let goal = self.course.goal;
        let mut finishers = self
            .racers
            .iter()
            .filter(|racer| racer.finish_bonus.is_some())
            .count();
        let racer_count = self.racers.len();
        for racer in &mut self.racers {
            if racer.is_racing() && racer.center().x >= goal.x && racer.center().y < goal.y + TILE {
                racer.finish_bonus = Some(FINISH_BONUSES[finishers]);
                racer.events.push(Event::Finished);
                finishers += 1;
                if finishers == racer_count {
                    self.ticks_left = Some(CHEER_TICKS);
                } else if finishers == 1 {
                    self.ticks_left = Some(LAST_CALL_TICKS);
                }
            }
        }
    }
}
