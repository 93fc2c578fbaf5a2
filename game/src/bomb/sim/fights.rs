//! What comes of it when the hero, bombs and the terrain meet enemies and the boss.

use super::{Event, Phase, Species, Weakness, World, blasts::Origin, boss::SMASH_RADIUS};
use crate::common::blast::Blast;

/// How far into an enemy the hero's feet may have been on the tick before, and still stomp it.
const STOMP_LEEWAY: f32 = 0.3;

impl World {
    pub(super) fn move_actors(&mut self) {
        let first_event = self.events.len();
        let around = super::Surroundings {
            level: &self.level,
            tuning: &self.tuning,
            terrain: &self.stage.terrain,
            solids: &self.solids,
            hero: self.hero.place(),
        };
        self.stage.actors.step(around, &mut self.events);
        for index in first_event..self.events.len() {
            match self.events[index] {
                Event::ShellLanded { at } => {
                    let radius = self.tuning.boss.shell_radius;
                    let source = Origin::COLD;
                    self.blasts.queue(self.now, 1, Blast { at, radius, source });
                }
                Event::Smashed { at } => self.carve(at, SMASH_RADIUS),
                _ => {}
            }
        }
        self.follow_enemies();
        self.follow_boss();
        self.bat_bombs();
    }

    fn follow_enemies(&mut self) {
        for index in 0..self.stage.actors.enemies.len() {
            let enemy = &self.stage.actors.enemies[index];
            if !enemy.is_alive {
                continue;
            }
            let mover = enemy.mover;
            self.physics
                .move_to(self.bodies.enemies[index], mover.center);
            if self.is_deadly(mover.rect()) {
                self.kill_enemy(index, self.tally.multiplier_of_traps(self.now));
            }
        }
    }

    fn follow_boss(&mut self) {
        let Some(boss) = self.stage.actors.boss else {
            return self.physics.set_enabled(self.bodies.boss, false);
        };
        self.physics
            .set_enabled(self.bodies.boss, !boss.is_leaping());
        self.physics.move_to(self.bodies.boss, boss.mover.center);
        if self.stage.lava.burns(boss.mover.rect()) {
            self.strike_boss(Some(Weakness::Lava), 1);
        }
    }

    fn bat_bombs(&mut self) {
        for bomb in self.bombs {
            if !matches!(bomb.phase, Phase::Flying(_)) {
                continue;
            }
            let at = self.physics.center(bomb.body);
            let mut enemies = self.stage.actors.enemies.iter_mut();
            if let Some(batter) = enemies.find(|enemy| enemy.can_bat(at, &self.tuning)) {
                let velocity = batter.bat(at, self.hero.center(), &self.tuning);
                self.physics.set_velocity(bomb.body, velocity);
                self.events.push(Event::Batted { at });
            }
        }
    }

    pub(super) fn kill_enemy(&mut self, index: usize, multiplier: u32) {
        let points = self.tally.kill(multiplier, self.now, &self.tuning.score);
        let enemy = &mut self.stage.actors.enemies[index];
        enemy.is_alive = false;
        self.stage.score += points;
        self.physics.set_enabled(self.bodies.enemies[index], false);
        self.events.push(Event::Killed {
            enemy: *enemy,
            points,
            multiplier,
        });
    }

    /// Hurts the boss, if this is what hurts it now. A cool blast is none of its weaknesses.
    pub(super) fn strike_boss(&mut self, with: Option<Weakness>, multiplier: u32) {
        let Some(mut boss) = self.stage.actors.boss.filter(|boss| !boss.is_leaping()) else {
            return;
        };
        let at = boss.mover.center;
        if with != Some(boss.weakness) {
            if with == Some(Weakness::Lava) {
                boss.retreat(self.surroundings());
                self.stage.actors.boss = Some(boss);
            }
            let weakness = boss.weakness;
            return self.events.push(Event::Shrugged { at, weakness });
        }
        let after = boss.hurt(self.surroundings());
        let multiplier = multiplier.max(self.tally.multiplier_of_traps(self.now));
        let points = u32::from(self.tuning.score.boss_hit) * multiplier;
        self.stage.score += points;
        self.stage.actors.boss = after;
        self.events.push(Event::BossHurt {
            at,
            points,
            multiplier,
        });
        if after.is_none_or(|after| after.post != boss.post) {
            self.stage.actors.shots.clear();
            let is_beaten = after.is_none();
            self.events.push(Event::PhaseWon { at, is_beaten });
        }
    }

    pub(super) fn meet_actors(&mut self) {
        self.stomp_enemies();
        let actors = &self.stage.actors;
        let body = self.hero.hurt_box(&self.tuning.hero);
        let is_hit = actors.living_enemy_in(body) || actors.boss_in(body) || actors.shot_in(body);
        if is_hit && self.now >= self.safe_until {
            self.kill_hero();
        }
    }

    fn stomp_enemies(&mut self) {
        // As it was before any bounce, so that landing on two at once kills both.
        let hero = self.hero.body.mover;
        let feet_before = hero.previous.y + hero.size.y / 2.0;
        let is_falling = hero.center.y > hero.previous.y;
        for index in 0..self.stage.actors.enemies.len() {
            let enemy = &self.stage.actors.enemies[index];
            let top_before = enemy.mover.previous.y - enemy.mover.size.y / 2.0;
            let is_from_above = is_falling && feet_before <= top_before + STOMP_LEEWAY;
            let is_soft = enemy.is_alive && enemy.species != Species::Spiky;
            if is_soft && is_from_above && hero.rect().overlaps(enemy.mover.rect()) {
                self.kill_enemy(index, 1);
                self.hero.bounce(&self.tuning.hero);
                self.events.push(Event::Stomped);
            }
        }
    }
}
