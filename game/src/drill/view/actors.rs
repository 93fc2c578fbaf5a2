//! Draws what moves: the drills and the hazards.

use super::{frame, place};
use crate::{
    common::kit::{Kit, color},
    drill::{field::Field, hazard::Hazard, machine::Action},
};
use shortfuse::prelude::*;

/// Seconds for which a resting hazard blinks before it moves again.
const WAKING_TIME: f32 = 1.0;
/// `drill.png` has this many frames in each of its colours.
const FRAMES_PER_DRILL: u32 = 16;

pub fn drill_sprite(kit: &Kit, driller: usize, frame: u32) -> Sprite {
    kit.art
        .drill
        .frame(driller as u32 * FRAMES_PER_DRILL + frame)
}

pub fn draw(field: &Field, kit: &Kit, canvas: &mut Canvas) {
    for driller in 0..field.drillers.len() {
        draw_drill(field, driller, kit, canvas);
    }
    for hazard in &field.hazards {
        draw_hazard(hazard, field.now, kit, canvas);
    }
}

fn draw_hazard(hazard: &Hazard, now: u64, kit: &Kit, canvas: &mut Canvas) {
    let at = place(canvas.lerp(hazard.previous, hazard.at));
    let (first_frame, ticks_per_frame) = if hazard.is_bat() {
        (frame::BAT, 8)
    } else {
        (frame::SAW, 3)
    };
    let tiles = kit.art.drill_tiles;
    if hazard.rest == 0 {
        let frame = first_frame + (now / ticks_per_frame % 2) as u32;
        canvas.glow(at, 18.0, color::FIRE.faded(0.45));
        canvas
            .sprite(tiles.frame(frame), at)
            .outline(1.0, color::INK);
    } else {
        let blinks = hazard.rest < ticks(WAKING_TIME) && hazard.rest % 12 < 6;
        let opacity = if blinks { 0.9 } else { 0.4 };
        canvas.sprite(tiles.frame(first_frame), at).opacity(opacity);
    }
}

fn draw_drill(field: &Field, index: usize, kit: &Kit, canvas: &mut Canvas) {
    let driller = &field.drillers[index];
    let machine = &driller.machine;
    let ahead = machine.facing.as_vec2();
    let at = place(canvas.lerp(machine.previous, machine.center()));
    let spin = if machine.action == Action::Idle {
        0
    } else {
        field.now as u32 / 2 % 4
    };
    let sprite = drill_sprite(kit, index, machine.heading() * 4 + spin);
    let mut lunge = 0.0;
    let mut stretch = Vec2::ONE;
    match machine.action {
        Action::Drilling(spent) => lunge = 1.0 + (spent % 2) as f32,
        Action::Dashing { .. } if kit.has_effects => {
            stretch += (ahead.abs() - 0.4) * 0.35;
            for ghost in [2.0, 1.0] {
                canvas
                    .sprite(sprite, at - ahead * ghost * 7.0)
                    .tint(color::SKY)
                    .opacity(0.6 / ghost)
                    .additive();
            }
        }
        _ => {}
    }
    canvas.glow(at, 22.0, color::CREAM.faded(0.14));
    let blinks = driller.shield % 8 > 4;
    canvas
        .sprite(sprite, at + ahead * lunge)
        .scale(stretch)
        .flash(if blinks { 1.0 } else { 0.0 });
}
