//! The hero: the engine's platformer, with our tuning and controls.

use crate::bomb::tuning::{BombTuning, HeroTuning};
use shortfuse::prelude::*;

/// What the player asks of the hero on one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// -1 for left, 1 for right.
    pub run: f32,
    /// -1 for up, 1 for down.
    pub aim: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
    pub down_pressed: bool,
    pub bomb_pressed: bool,
    pub restart_pressed: bool,
}

impl Controls {
    pub fn read(input: &Input) -> Self {
        Self {
            run: input.axis("left", "right"),
            aim: input.axis("up", "down"),
            jump_pressed: input.pressed("jump"),
            jump_held: input.held("jump"),
            down_pressed: input.pressed("down"),
            bomb_pressed: input.pressed("bomb"),
            restart_pressed: input.pressed("restart"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Hero {
    pub body: Platformer,
    pub is_alive: bool,
    /// From a hot blast until it lands. It keeps most of its speed meanwhile.
    pub is_thrown: bool,
}

impl Hero {
    pub fn new(at: Vec2, tuning: &HeroTuning) -> Self {
        Self {
            body: Platformer::new(at, tuning.size),
            is_alive: true,
            is_thrown: false,
        }
    }

    pub fn center(&self) -> Vec2 {
        self.body.mover.center
    }

    /// Its middle, while it lives.
    pub fn place(&self) -> Option<Vec2> {
        self.is_alive.then_some(self.center())
    }

    pub fn hurt_box(&self, tuning: &HeroTuning) -> Rect {
        Rect::centered(self.center(), tuning.hurt_size)
    }

    pub fn stop(&mut self) {
        self.body.mover = Mover::new(self.center(), self.body.mover.size);
        self.is_thrown = false;
        self.body.jumped = false;
        self.body.landed = None;
    }

    pub fn bounce(&mut self, tuning: &HeroTuning) {
        self.body.bounce(tuning.stomp_height, &tuning.feel());
    }

    /// Away from a blast and upward: a little for a cool one, and the further the more heat it had.
    pub fn throw_from(&mut self, blast: Vec2, heat: Option<f32>, tuning: &BombTuning) {
        let jump = tuning.bomb_jump;
        let speed = match heat {
            Some(heat) => jump.hot_speed + (jump.hottest_speed - jump.hot_speed) * heat,
            None => jump.cool_speed,
        };
        let away = (self.center() - blast).normalize_or_zero();
        let push = (away - Vec2::Y * jump.lift).normalize_or_zero() * speed;
        let velocity = &mut self.body.mover.velocity;
        velocity.x += push.x;
        if push.y < velocity.y.min(0.0) {
            let height = push.y * push.y / (2.0 * tuning.hero.gravity).max(1.0);
            self.body.bounce(height, &tuning.hero.feel());
        }
        self.is_thrown |= heat.is_some();
    }

    pub fn step(&mut self, controls: Controls, obstacles: Obstacles, tuning: &BombTuning) {
        let input = PlatformerInput {
            run: controls.run,
            jump_pressed: controls.jump_pressed,
            jump_held: controls.jump_held,
            drop_pressed: controls.down_pressed || (controls.aim > 0.0 && controls.jump_pressed),
        };
        let mut feel = tuning.hero.feel();
        if self.is_thrown {
            feel.air_acceleration = tuning.bomb_jump.steering;
        }
        self.body.step(obstacles, input, &feel);
        if self.body.mover.on_ground {
            self.is_thrown = false;
        }
    }
}
