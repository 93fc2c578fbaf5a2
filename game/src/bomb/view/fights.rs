//! The sights and sounds of enemies' attacks and of the boss's fight.

use crate::{
    bomb::sim::{Event, Weakness},
    common::{
        effects::{Effects, Note},
        kit::{Kit, TILE, color},
    },
};
use shortfuse::prelude::*;

pub fn react(event: Event, kit: &Kit, effects: &mut Effects, ctx: &mut Context) {
    let sounds = &kit.sounds;
    match event {
        Event::Warned { at } => {
            effects.sound(ctx, sounds.alert, at * TILE);
        }
        Event::Fired { at } => {
            effects.dust(at * TILE, 3);
            effects.sound(ctx, sounds.fire, at * TILE);
        }
        Event::Fizzled { at } => effects.sparkle(at * TILE, 3, color::FIRE),
        Event::Batted { at } => {
            effects.sparkle(at * TILE, 10, color::SKY);
            effects.jolt(ctx, 2.0, 4);
            effects.sound(ctx, sounds.bat, at * TILE);
        }
        Event::Smashed { at } => {
            effects.dust(at * TILE, 8);
            effects.jolt(ctx, 3.0, 0);
            effects.sound(ctx, sounds.stomp, at * TILE).pitch(0.5);
        }
        Event::Shrugged { at, weakness } => {
            let words = match weakness {
                Weakness::Heat => "Not hot enough!",
                Weakness::Sand => "Choke it with sand!",
                Weakness::Lava => "Drop it in the lava!",
            };
            effects.pop_up(Note::Words(words), (at - Vec2::Y * 2.5) * TILE);
            effects.sound(ctx, sounds.shrug, at * TILE);
        }
        Event::BossHurt {
            at,
            points,
            multiplier,
        } => {
            effects.pop_up(Note::Points { points, multiplier }, at * TILE);
            effects.sparkle(at * TILE, 24, color::YELLOW);
            effects.jolt(ctx, 7.0, 8);
            effects.sound(ctx, sounds.roar, at * TILE);
        }
        Event::PhaseWon { at, is_beaten } => {
            let bursts = if is_beaten { 7 } else { 3 };
            for burst in 0..bursts {
                let place = at * TILE + direction(burst as f32 * 2.4) * 7.0 * burst as f32;
                effects.blast(ctx, place, 32.0);
            }
            effects.flash(color::CREAM, 0.6);
            ctx.audio.play(sounds.checkpoint);
        }
        _ => {}
    }
}
