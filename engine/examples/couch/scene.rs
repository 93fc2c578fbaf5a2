//! Draws the course and the racers as one player sees them.

use super::{
    art::{self, Art, INK, PLAYER_COLORS, TILE},
    race::Race,
    racer::{self, Racer},
};
use shortfuse::prelude::*;

const BLINK_TICKS: u32 = 8;
const PISTON: Color = Color::hex(0x8d93ad);
const ANGRY: Color = Color::hex(0xff9088);

pub fn draw(world: &mut Canvas, art: &Art, race: &Race, viewer: &Racer) {
    let course = &race.course;
    let seconds = race.clock as f32 * DT;
    world.map(course.terrain.map());
    draw_machines(world, art, race);

    let flag = art.looped(art::FLAG, 4.0, seconds);
    for &checkpoint in &course.checkpoints {
        let is_reached = checkpoint.x <= viewer.checkpoint.x;
        world
            .sprite(flag, checkpoint)
            .opacity(if is_reached { 1.0 } else { 0.5 });
    }
    world
        .sprite(flag, course.goal + Vec2::Y * TILE / 2.0)
        .pivot(0.25, 1.0)
        .scale(3.0);

    for (&gem, &is_taken) in course.gems.iter().zip(&viewer.has_taken) {
        if !is_taken {
            let at = gem + Vec2::Y * direction(seconds * 3.0 + gem.x).y * 1.5;
            world.glow(at, 12.0, Color::WHITE.faded(0.3));
            world.sprite(art.looped(art::GEM, 8.0, seconds), at);
        }
    }
    for racer in &race.racers {
        if racer.player != viewer.player {
            draw_racer(world, art, racer, seconds);
        }
    }
    // Last, so that nobody is hidden in their own view.
    draw_racer(world, art, viewer, seconds);
}

fn draw_machines(world: &mut Canvas, art: &Art, race: &Race) {
    for (machine, platform) in race.course.machines.iter().zip(&race.platforms) {
        let center = world.lerp(platform.previous, platform.center);
        if machine.is_crusher {
            let ceiling = machine.home - Vec2::Y * TILE;
            world.line(ceiling, center, 8.0, INK);
            world.line(ceiling, center, 6.0, PISTON);
            let tint = if machine.is_about_to_slam(race.clock) {
                ANGRY
            } else {
                Color::WHITE
            };
            world
                .sprite(art.frame(art::CRUSHER), center)
                .size(platform.size)
                .tint(tint);
        } else {
            world.repeat(art.frame(art::METAL), Rect::centered(center, platform.size));
        }
    }
}

fn draw_racer(world: &mut Canvas, art: &Art, racer: &Racer, seconds: f32) {
    if racer.respawn_in > 0 {
        return;
    }
    let mover = &racer.body.mover;
    let pose = if !mover.on_ground {
        art.frame(if mover.velocity.y < 0.0 {
            art::JUMP
        } else {
            art::FALL
        })
    } else if mover.velocity.x == 0.0 {
        art.looped(art::IDLE, 2.0, seconds)
    } else {
        art.looped(art::RUN, 12.0, seconds)
    };
    let is_blinking = racer.safe_for / BLINK_TICKS % 2 == 1;
    let feet = world.lerp(mover.previous, mover.center) + Vec2::Y * racer::SIZE.y / 2.0;
    world
        .sprite(pose, feet)
        .pivot(0.5, 1.0)
        .flip_x(racer.body.facing < 0.0)
        .tint(PLAYER_COLORS[racer.player])
        .flash(if is_blinking { 0.6 } else { 0.0 });
}
