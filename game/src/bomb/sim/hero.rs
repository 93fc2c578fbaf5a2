//! How the hero runs and jumps. It reads top to bottom, in the order in which things happen.

use crate::bomb::tuning::HeroTuning;
use shortfuse::prelude::*;

/// Ticks for which platforms let the hero through, once it drops.
const DROP_TICKS: u32 = 5;
/// A corner is tried this many times, further out each time.
const NUDGE_STEPS: u32 = 6;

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
    pub mover: Mover,
    /// -1 for left, 1 for right.
    pub facing: f32,
    pub is_alive: bool,
    /// Whether it jumped on the latest tick.
    pub jumped: bool,
    /// The speed at which it landed on the latest tick.
    pub landed: Option<f32>,
    /// Ticks that are left of each kind of forgiveness.
    coyote: u32,
    buffered_jump: u32,
    dropping: u32,
    /// Whether letting go of jump still cuts its rise short.
    can_cut: bool,
}

fn speed_to_rise(height: f32, tuning: &HeroTuning) -> f32 {
    (2.0 * tuning.gravity * height).sqrt()
}

impl Hero {
    pub fn new(at: Vec2, tuning: &HeroTuning) -> Self {
        let mover = Mover::new(at, tuning.size);
        Self {
            mover,
            facing: 1.0,
            is_alive: true,
            jumped: false,
            landed: None,
            coyote: 0,
            buffered_jump: 0,
            dropping: 0,
            can_cut: false,
        }
    }

    pub fn center(&self) -> Vec2 {
        self.mover.center
    }

    pub fn hurt_box(&self, tuning: &HeroTuning) -> Rect {
        Rect::centered(self.center(), tuning.hurt_size)
    }

    pub fn stop(&mut self) {
        self.mover = Mover::new(self.center(), self.mover.size);
        self.jumped = false;
        self.landed = None;
    }

    pub fn bounce(&mut self, tuning: &HeroTuning) {
        self.mover.velocity.y = -speed_to_rise(tuning.stomp_height, tuning);
        self.can_cut = false;
        self.coyote = 0;
    }

    pub fn step(
        &mut self,
        controls: Controls,
        terrain: &Terrain,
        solids: &[Rect],
        tuning: &HeroTuning,
    ) {
        let was_on_ground = self.mover.on_ground;
        self.run(controls.run, tuning);
        self.fall(controls.jump_held, tuning);
        self.count_down(controls.jump_pressed, tuning);
        self.drop_through(controls, terrain, solids);
        self.jump(tuning);
        let before = self.center();
        self.round_corners(terrain, solids, tuning);
        let speed = self.mover.velocity.y;
        self.mover.slide(terrain, solids, DT);
        self.mover.previous = before;
        let has_landed = self.mover.on_ground && !was_on_ground;
        self.landed = if has_landed { Some(speed) } else { None };
    }

    fn run(&mut self, run: f32, tuning: &HeroTuning) {
        let grip = if self.mover.on_ground {
            tuning.acceleration
        } else {
            tuning.air_acceleration
        };
        self.mover.velocity.x = approach(self.mover.velocity.x, run * tuning.run_speed, grip * DT);
        if run != 0.0 {
            self.facing = run;
        }
    }

    fn fall(&mut self, jump_held: bool, tuning: &HeroTuning) {
        let velocity = &mut self.mover.velocity;
        if self.can_cut && !jump_held {
            velocity.y = velocity.y.max(-speed_to_rise(tuning.hop_height, tuning));
        }
        let is_at_apex = self.can_cut && jump_held && velocity.y.abs() < tuning.apex_speed;
        let gravity = tuning.gravity * if is_at_apex { tuning.apex_gravity } else { 1.0 };
        velocity.y = (velocity.y + gravity * DT).min(tuning.fall_speed);
    }

    /// Runs the timers that forgive a jump pressed a little late or a little early.
    fn count_down(&mut self, jump_pressed: bool, tuning: &HeroTuning) {
        let on_ground = self.mover.on_ground;
        if on_ground {
            self.can_cut = false;
        }
        self.coyote = if on_ground {
            ticks(tuning.coyote_time) + 1
        } else {
            self.coyote.saturating_sub(1)
        };
        self.buffered_jump = if jump_pressed {
            ticks(tuning.jump_buffer) + 1
        } else {
            self.buffered_jump.saturating_sub(1)
        };
        self.dropping = self.dropping.saturating_sub(1);
    }

    fn drop_through(&mut self, controls: Controls, terrain: &Terrain, solids: &[Rect]) {
        let wants_down = controls.down_pressed || (controls.aim > 0.0 && controls.jump_pressed);
        if self.mover.on_ground && wants_down {
            let mut probe = self.mover;
            probe.drops_through = true;
            let is_on_platform = probe.shift(terrain, solids, vec2(0.0, 0.1));
            if is_on_platform {
                self.dropping = DROP_TICKS;
                self.coyote = 0;
                self.buffered_jump = 0;
            }
        }
        self.mover.drops_through = self.dropping > 0;
    }

    fn jump(&mut self, tuning: &HeroTuning) {
        self.jumped = self.coyote > 0 && self.buffered_jump > 0;
        if self.jumped {
            self.mover.velocity.y = -speed_to_rise(tuning.jump_height, tuning);
            self.coyote = 0;
            self.buffered_jump = 0;
            self.can_cut = true;
        }
    }

    /// Slips past a ceiling's corner on the way up, and onto a ledge that it nearly made.
    fn round_corners(&mut self, terrain: &Terrain, solids: &[Rect], tuning: &HeroTuning) {
        let step = self.mover.velocity * DT;
        if step.y < 0.0 {
            // Never against the way that it is running.
            let right = if step.x >= 0.0 { Vec2::X } else { Vec2::ZERO };
            let left = if step.x <= 0.0 {
                Vec2::NEG_X
            } else {
                Vec2::ZERO
            };
            self.nudge(step.with_x(0.0), &[right, left], terrain, solids, tuning);
        }
        if step.y > -0.1 {
            self.nudge(step.with_y(0.0), &[Vec2::NEG_Y], terrain, solids, tuning);
        }
    }

    /// If the move `ahead` is blocked, steps aside along one of `ways` by the least that frees it.
    fn nudge(
        &mut self,
        ahead: Vec2,
        ways: &[Vec2],
        terrain: &Terrain,
        solids: &[Rect],
        tuning: &HeroTuning,
    ) {
        let fits = |mut probe: Mover| probe.shift(terrain, solids, ahead);
        if fits(self.mover) {
            return;
        }
        for step in 1..=NUDGE_STEPS {
            let reach = tuning.corner_nudge * step as f32 / NUDGE_STEPS as f32;
            for way in ways {
                let mut nudged = self.mover;
                nudged.shift(terrain, solids, way * reach);
                if fits(nudged) {
                    self.mover = nudged;
                    return;
                }
            }
        }
    }
}
