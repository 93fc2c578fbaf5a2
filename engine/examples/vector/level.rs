//! The rules within one cave: shots, splitting rocks, the crash and the landing.

use super::cave::{self, Cave};
use super::effects::Effects;
use super::rock::{Rock, SIZES};
use super::ship::{self, Ship};
use shortfuse::prelude::*;

const GRAVITY: Vec2 = vec2(0.0, 60.0);
const ROCK_SPACING: f32 = 150.0;
const ROCK_SPEED: f32 = 40.0;
const ROCK_SPEED_PER_CAVE: f32 = 15.0;
const SPLIT_SPEED: f32 = 55.0;
const SHOT_SPEED: f32 = 900.0;
const SHOT_LENGTH: f32 = 26.0;
const RELOAD_TICKS: u64 = 11;
const POINTS_PER_HULL: f32 = 10.0;

#[derive(Clone)]
struct Shot {
    at: Vec2,
    heading: Vec2,
}

#[derive(Clone)]
pub struct Level {
    /// From 1.
    pub number: u32,
    pub score: u32,
    pub physics: Physics,
    /// There is none behind the title, or after a crash.
    pub ship: Option<Ship>,
    pub rocks: Vec<Rock>,
    pub has_landed: bool,
    cave: Cave,
    shots: Vec<Shot>,
    reloaded_at: u64,
}

impl Level {
    pub fn new(number: u32, score: u32, rng: &mut Rng) -> Result<Self> {
        let mut physics = Physics::new(16.0, GRAVITY);
        let cave = Cave::new(number, rng);
        physics.add(Body::new(
            Motion::Fixed,
            Collider::chain(&cave.wall)?,
            Vec2::ZERO,
        ));
        let mut rocks = Vec::new();
        let count = number + 2;
        for place in 0..count {
            let x = (place as f32 - (count - 1) as f32 / 2.0) * ROCK_SPACING;
            let at = cave::MIDDLE + vec2(x, rng.range(-90.0..0.0));
            let velocity = rng.direction() * (ROCK_SPEED + ROCK_SPEED_PER_CAVE * number as f32);
            rocks.push(Rock::new(&mut physics, rng, 0, at, velocity)?);
        }
        Ok(Self {
            number,
            score,
            physics,
            ship: None,
            rocks,
            has_landed: false,
            cave,
            shots: Vec::new(),
            reloaded_at: 0,
        })
    }

    pub fn launch(&mut self) -> Result<()> {
        self.ship = Some(Ship::on_pad(&mut self.physics)?);
        Ok(())
    }

    pub fn update(
        &mut self,
        ctx: &mut Context,
        effects: &mut Effects,
        rng: &mut Rng,
    ) -> Result<()> {
        self.update_ship(ctx, effects);
        self.move_shots(ctx, effects, rng)?;
        for rock in &self.rocks {
            rock.drift(&mut self.physics);
        }
        self.physics.step(ctx, None);
        Ok(())
    }

    fn update_ship(&mut self, ctx: &mut Context, effects: &mut Effects) {
        let Some(ship) = &mut self.ship else { return };
        if self.has_landed {
            return;
        }
        ship.take_knocks(ctx, &self.physics, effects);
        ship.fly(ctx, &mut self.physics, effects);
        let at = self.physics.center(ship.body);
        if ship.hull <= 0.0 {
            effects.crash(ctx, at);
            self.physics.remove(ship.body);
            self.ship = None;
        } else if self.rocks.is_empty() && ship.rests_on_pad(&self.physics) {
            effects.land(ctx, at);
            self.score += (ship.hull * POINTS_PER_HULL) as u32;
            self.has_landed = true;
        } else if ctx.input.held("fire") && ctx.tick >= self.reloaded_at {
            effects.shoot(ctx, at);
            let heading = direction(self.physics.angle(ship.body));
            self.shots.push(Shot { at, heading });
            self.reloaded_at = ctx.tick + RELOAD_TICKS;
        }
    }

    fn move_shots(
        &mut self,
        ctx: &mut Context,
        effects: &mut Effects,
        rng: &mut Rng,
    ) -> Result<()> {
        for mut shot in std::mem::take(&mut self.shots) {
            let next = shot.at + shot.heading * SHOT_SPEED * ctx.dt;
            let Some(hit) = self.physics.raycast(shot.at, next, !ship::LAYER) else {
                shot.at = next;
                self.shots.push(shot);
                continue;
            };
            effects.spark(hit.point);
            if let Some(index) = self.rocks.iter().position(|rock| rock.body == hit.body) {
                let rock = self.rocks.remove(index);
                effects.shatter(ctx, self.physics.center(rock.body), &SIZES[rock.size]);
                self.split(&rock, shot.heading.perp(), rng)?;
            }
        }
        Ok(())
    }

    fn split(&mut self, rock: &Rock, sideways: Vec2, rng: &mut Rng) -> Result<()> {
        self.score += SIZES[rock.size].points;
        let smaller = rock.size + 1;
        if smaller < SIZES.len() {
            for side in [sideways, -sideways] {
                // Any further out, and a half could start beyond the wall.
                let at = self.physics.center(rock.body) + side * SIZES[rock.size].radius * 0.45;
                let velocity = self.physics.velocity(rock.body) + side * SPLIT_SPEED;
                self.rocks
                    .push(Rock::new(&mut self.physics, rng, smaller, at, velocity)?);
            }
        }
        self.physics.remove(rock.body);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.cave
            .draw(canvas, self.rocks.is_empty() && !self.has_landed);
        for rock in &self.rocks {
            rock.draw(canvas, &self.physics);
        }
        for shot in &self.shots {
            let tail = canvas.lerp(shot.at - shot.heading * SHOT_SPEED * DT, shot.at);
            canvas.line(tail, tail + shot.heading * SHOT_LENGTH, 2.5, Color::WHITE);
        }
        if let Some(ship) = &self.ship {
            if !self.has_landed {
                ship.draw_trail(canvas);
            }
            ship.draw(canvas, &self.physics);
        }
    }
}
