//! What helps the player aim: the throw's arc, and the ring where each bomb will go off.

use super::pixels;
use crate::{
    bomb::sim::{Bomb, Phase, World},
    common::kit::{TILE, color, label},
};
use shortfuse::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

const TICKS_PER_DOT: usize = 3;
/// The dots of the ring that shows how far a hot blast throws.
const JUMP_DOTS: u32 = 36;
/// For its last half second, a held bomb shows what it will do in the hands too.
const LAST_MOMENT: f32 = 0.5;

pub fn draw(world: &World, aim: f32, growth_flash: f32, canvas: &mut Canvas) {
    for bomb in world.live_bombs() {
        match bomb.phase {
            Phase::Held => draw_aim(world, bomb, aim, growth_flash, canvas),
            Phase::Flying(_) => {
                let from = world.bomb_position(bomb);
                let way = world.way_of_bomb(from, world.physics.velocity(bomb.body));
                draw_ring(world, bomb, way.last().unwrap_or(from), canvas);
            }
            _ => {}
        }
    }
}

fn draw_aim(world: &World, bomb: &Bomb, aim: f32, growth_flash: f32, canvas: &mut Canvas) {
    let hero = &world.hero;
    let tuning = &world.tuning.bomb;
    // The guides follow the hero to where it is drawn, between two ticks.
    let offset = pixels(canvas, hero.body.mover.previous, hero.center()) / TILE - hero.center();
    let offset = offset.with_y(0.0);
    let hands = world.hands();
    let mut landing = hands;
    let way = world.way_of_bomb(hands, tuning.launch(hero.body.facing, aim));
    for (tick, at) in way.enumerate() {
        landing = at;
        if tick > 0 && tick % TICKS_PER_DOT == 0 {
            draw_dot((at + offset) * TILE, color::CREAM, canvas);
        }
    }
    landing += offset;
    draw_ring(world, bomb, landing, canvas);
    if growth_flash > 0.0 {
        // It lies inside the ring, which stays true.
        let tint = color::YELLOW.faded(0.9 * growth_flash);
        let radius = tuning.radius(bomb.held) * TILE;
        canvas.ring(landing * TILE, radius, 1.0 + 7.0 * growth_flash, tint);
    }
    if bomb.held + ticks(LAST_MOMENT) >= ticks(tuning.fuse) {
        let radius = tuning.radius(bomb.held);
        draw_reach(world, hands + offset, radius, color::RED, canvas);
    }
    draw_fuse(world, bomb, (hands + offset) * TILE - Vec2::Y * 4.0, canvas);
}

fn draw_dot(at: Vec2, tint: Color, canvas: &mut Canvas) {
    let dot = Rect::centered(at, Vec2::splat(2.0));
    canvas.rect(dot.moved(Vec2::ONE), color::INK.faded(0.6));
    canvas.rect(dot, tint.faded(0.85));
}

/// A hot bomb's dial, which empties as the fuse burns, and what its kills are worth.
fn draw_fuse(world: &World, bomb: &Bomb, center: Vec2, canvas: &mut Canvas) {
    let tuning = &world.tuning.bomb;
    if let Some(heat) = tuning.heat(bomb.held) {
        let left = -FRAC_PI_2..-FRAC_PI_2 + TAU * (1.0 - heat);
        canvas.arc(center, 12.0, left.clone(), 4.0, color::INK);
        canvas.arc(
            center,
            11.0,
            left,
            2.0,
            color::YELLOW.lerp(color::RED, heat),
        );
    }
    let multiplier = tuning.multiplier(bomb.held);
    if multiplier > 1 {
        let at = center - Vec2::Y * 26.0;
        label(canvas, format_args!("×{multiplier}"), at, Align::Center).tint(color::YELLOW);
    }
}

fn draw_ring(world: &World, bomb: &Bomb, landing: Vec2, canvas: &mut Canvas) {
    let tuning = &world.tuning;
    let radius = tuning.bomb.radius(bomb.held);
    if tuning.bomb.heat(bomb.held).is_none() {
        return draw_reach(world, landing, radius, color::CREAM, canvas);
    }
    draw_reach(world, landing, radius, color::YELLOW, canvas);
    for dot in 0..JUMP_DOTS {
        let out = direction(TAU * dot as f32 / JUMP_DOTS as f32);
        let at = landing + out * (radius + tuning.bomb_jump.reach);
        draw_dot(at * TILE, color::SKY, canvas);
    }
}

/// A blast to come, in tiles. Where it covers the hero it is red, and bolder for those who can't see red.
pub fn draw_reach(world: &World, at: Vec2, radius: f32, tint: Color, canvas: &mut Canvas) {
    let covers_hero = world
        .hero
        .place()
        .is_some_and(|hero| hero.distance(at) <= radius);
    let (tint, width, fill) = if covers_hero {
        (color::RED, 3.0, 0.3)
    } else {
        (tint, 1.0, 0.07)
    };
    let center = at * TILE;
    let radius = radius * TILE;
    canvas.circle(center, radius, tint.faded(fill));
    canvas.ring(center, radius + 1.0, 1.0, color::INK.faded(0.45));
    canvas.ring(center, radius, width, tint.faded(0.9));
    if covers_hero {
        // The forge's sky is red too.
        canvas.ring(center, radius - width, 1.0, color::CREAM);
    }
}
