//! The hero's animation, with its dust, footsteps, squash and stretch.

use super::pixels;
use crate::{
    bomb::{
        ghost::Pose,
        sim::{Controls, Event, World},
    },
    common::{
        effects::Effects,
        kit::{Kit, TILE, color},
    },
};
use shortfuse::prelude::*;

/// The ways that it can move, with empty hands or with a bomb.
#[derive(Clone)]
struct Gait {
    idle: Clip,
    run: Clip,
    rise: Clip,
    fall: Clip,
}

impl Gait {
    /// From three rows of `hero.png`, which has eight frames to a row.
    fn new(sheet: Sheet, row: u32) -> Self {
        let first = row * 8;
        // The blink is frame 4, and comes on one breath in three.
        let breaths = [0, 1, 2, 3, 3, 5, 0, 1, 2, 3, 3, 5, 0, 1, 2, 3, 4, 5];
        Self {
            idle: sheet.clip(breaths.map(|frame| first + frame), 7.0),
            run: sheet
                .clip(first + 8..first + 16, 15.0)
                .event(1, "step")
                .event(5, "step"),
            rise: sheet.clip(first + 16..first + 18, 10.0),
            fall: sheet.clip(first + 18..first + 20, 10.0),
        }
    }
}

#[derive(Clone)]
pub struct HeroView {
    empty_handed: Gait,
    carrying: Gait,
    throw: Clip,
    die: Clip,
    cheer: Clip,
    animator: Animator,
    /// Above 0 it is tall and thin, and below 0 flat and wide.
    stretch: Tween,
    /// -1 while up is held, and 1 for down.
    pub aim: f32,
}

impl HeroView {
    pub fn new(kit: &Kit) -> Self {
        let sheet = kit.art.hero;
        let empty_handed = Gait::new(sheet, 0);
        Self {
            animator: Animator::new(&empty_handed.idle),
            empty_handed,
            carrying: Gait::new(sheet, 3),
            throw: sheet.clip(48..51, 16.0).once(),
            die: sheet.clip(56..62, 12.0).once(),
            cheer: sheet.clip(64..68, 8.0),
            stretch: Tween::default(),
            aim: 0.0,
        }
    }

    pub fn update(
        &mut self,
        world: &World,
        controls: Controls,
        kit: &Kit,
        effects: &mut Effects,
        ctx: &mut Context,
    ) {
        let hero = &world.hero;
        let feet = (hero.center() + Vec2::Y * hero.body.mover.size.y / 2.0) * TILE;
        self.aim = controls.aim;
        self.stretch.update(DT);
        if hero.body.jumped {
            self.start_stretch(0.3, kit);
            effects.dust(feet, 3);
            effects.sound(ctx, kit.sounds.jump, feet);
        } else if let Some(speed) = hero.body.landed
            && speed > 4.0
        {
            self.start_stretch(-0.4 * speed / world.tuning.hero.fall_speed.max(speed), kit);
            effects.dust(feet, (speed / 3.0) as u32);
            effects.sound(ctx, kit.sounds.land, feet);
        }

        if hero.is_thrown && hero.body.mover.velocity.y < 0.0 {
            effects.dust(feet, 1);
        }

        self.choose_clip(world, controls);
        for _step in self.animator.update(DT) {
            effects.dust(feet - Vec2::X * hero.body.facing * 3.0, 1);
            effects.sound(ctx, kit.sounds.step, feet).vary(0.15);
        }
    }

    fn start_stretch(&mut self, amount: f32, kit: &Kit) {
        if kit.has_effects {
            self.stretch = Tween::new(amount, 0.0, 0.22, Ease::Out);
        }
    }

    fn choose_clip(&mut self, world: &World, controls: Controls) {
        let hero = &world.hero;
        let velocity = hero.body.mover.velocity;
        let is_in_air = !hero.body.mover.on_ground;
        let has_bomb = world.held_bomb().is_some();
        let gait = if has_bomb {
            &self.carrying
        } else {
            &self.empty_handed
        };
        let just_threw = world
            .events
            .iter()
            .any(|event| matches!(event, Event::Threw));
        let is_throwing =
            self.animator.is_playing(&self.throw) && !self.animator.is_done() && !has_bomb;
        let clip = if !hero.is_alive {
            &self.die
        } else if world.is_won {
            &self.cheer
        } else if just_threw || is_throwing {
            &self.throw
        } else if is_in_air && velocity.y > 2.0 {
            &gait.fall
        } else if is_in_air && (velocity.y < 0.0 || self.animator.is_playing(&gait.rise)) {
            &gait.rise
        } else if velocity.x.abs() > 0.5 || controls.run != 0.0 {
            &gait.run
        } else {
            &gait.idle
        };
        self.animator.play(clip);
    }

    pub fn draw_ghost(&self, ghost: Pose, world: &World, canvas: &mut Canvas) {
        let gait = &self.empty_handed;
        let clip = match ghost.velocity {
            Vec2 { y: ..-2.0, .. } => &gait.rise,
            Vec2 { y: 2.0.., .. } => &gait.fall,
            Vec2 { x: 0.0, .. } => &gait.idle,
            _ => &gait.run,
        };
        let center = pixels(canvas, ghost.at - ghost.velocity * DT, ghost.at);
        let feet = center + Vec2::Y * world.tuning.hero.size.y / 2.0 * TILE;
        canvas
            .sprite(clip.at(world.seconds()), feet)
            .pivot(0.5, 1.0)
            .flip_x(ghost.velocity.x < 0.0)
            .flash(0.5)
            .tint(color::SKY)
            .opacity(0.55);
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let mover = &world.hero.body.mover;
        let stretch = self.stretch.value();
        let feet =
            pixels(canvas, mover.previous, mover.center) + Vec2::Y * mover.size.y / 2.0 * TILE;
        let blinks = world.now < world.safe_until && world.now % 8 < 4;
        canvas.light(feet - Vec2::Y * 8.0, 90.0, Color::hex(0xffe0b8).faded(0.4));
        canvas
            .sprite(self.animator.sprite(), feet)
            .pivot(0.5, 1.0)
            .scale(vec2(1.0 - stretch, 1.0 + stretch))
            .flip_x(world.hero.body.facing < 0.0)
            .flash(if blinks { 0.5 } else { 0.0 });
    }
}
