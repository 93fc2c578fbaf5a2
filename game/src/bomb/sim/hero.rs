//! The hero: the engine's platformer, with our tuning and controls.

use crate::bomb::tuning::HeroTuning;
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
}

impl Hero {
    pub fn new(at: Vec2, tuning: &HeroTuning) -> Self {
        Self {
            body: Platformer::new(at, tuning.size),
            is_alive: true,
        }
    }

    pub fn center(&self) -> Vec2 {
        self.body.mover.center
    }

    pub fn hurt_box(&self, tuning: &HeroTuning) -> Rect {
        Rect::centered(self.center(), tuning.hurt_size)
    }

    pub fn stop(&mut self) {
        self.body.mover = Mover::new(self.center(), self.body.mover.size);
        self.body.jumped = false;
        self.body.landed = None;
    }

    pub fn bounce(&mut self, tuning: &HeroTuning) {
        self.body.bounce(tuning.stomp_height, &tuning.feel());
    }

    pub fn step(
        &mut self,
        controls: Controls,
        terrain: &Terrain,
        solids: &[Rect],
        tuning: &HeroTuning,
    ) {
        let input = PlatformerInput {
            run: controls.run,
            jump_pressed: controls.jump_pressed,
            jump_held: controls.jump_held,
            drop_pressed: controls.down_pressed || (controls.aim > 0.0 && controls.jump_pressed),
        };
        self.body.step(
            Obstacles {
                solids,
                ..terrain.into()
            },
            input,
            &tuning.feel(),
        );
    }
}
