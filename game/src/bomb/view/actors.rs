//! Draws what stands and moves in a level, other than the hero, its enemies and the ground.

use super::{pixels, scenery::Scenery};
use crate::{
    bomb::sim::{BLOCK_HIT_POINTS, Bomb, DEBRIS_SIZE, LooseKind, Phase, World},
    common::kit::{Kit, TILE, color, layer},
};
use shortfuse::prelude::*;

/// A held bomb is drawn this many pixels above its place, clear of the hero's hat.
const LIFT: f32 = 4.0;

/// The sprite after this many `frames` of a loop that runs from `first` to the sheet's end.
fn looped(sheet: Sheet, first: u32, frames: f32) -> Sprite {
    let length = (sheet.count() - first).max(1);
    sheet.frame(first + frames as u32 % length)
}

pub fn draw_props(world: &World, scenery: &Scenery, kit: &Kit, seconds: f32, canvas: &mut Canvas) {
    let art = &kit.art;
    for &foot in &scenery.exits {
        canvas
            .sprite(looped(art.exit, 0, seconds * 7.0), foot)
            .pivot(0.5, 1.0);
        canvas.light(foot - Vec2::Y * 14.0, 80.0, color::YELLOW.faded(0.7));
    }
    for (&foot, &is_lit) in scenery.checkpoints.iter().zip(&world.checkpoints_touched) {
        let sprite = if is_lit {
            looped(art.checkpoint, 1, seconds * 10.0)
        } else {
            art.checkpoint.frame(0)
        };
        let brightness = if is_lit { 0.6 } else { 0.2 };
        canvas.sprite(sprite, foot).pivot(0.5, 1.0);
        canvas.light(foot - Vec2::Y * 22.0, 56.0, color::GREEN.faded(brightness));
    }
    for &foot in &scenery.signs {
        canvas.sprite(art.sign.frame(0), foot).pivot(0.5, 1.0);
    }
    for hazard in &world.level.hazards {
        fill_with(hazard.scaled(TILE), art.spikes.frame(0), canvas);
    }
    for (&at, &hit_points) in world.level.blocks.iter().zip(&world.stage.block_hit_points) {
        if hit_points > 0 {
            let damage = BLOCK_HIT_POINTS - hit_points;
            canvas.sprite(art.block.frame(damage.into()), at * TILE);
        }
    }
    draw_tokens(world, art.token, seconds, canvas);
}

/// Fills what is in view of a rectangle with a sprite, about once a tile.
pub fn fill_with(rect: Rect, sprite: Sprite, canvas: &mut Canvas) {
    let seen = canvas.visible().grown(TILE);
    if !rect.overlaps(seen) {
        return;
    }
    let counts = (rect.size() / TILE).round().max(Vec2::ONE);
    let size = rect.size() / counts;
    let all = Area::at(IVec2::ZERO, counts.as_ivec2());
    let in_view = Area::covering(seen.moved(-rect.min), size).intersection(all);
    for place in in_view.cells() {
        let corner = rect.min + place.as_vec2() * size;
        canvas.sprite(sprite, corner).pivot(0.0, 0.0).size(size);
    }
}

fn draw_tokens(world: &World, sheet: Sheet, seconds: f32, canvas: &mut Canvas) {
    let terrain = &world.stage.terrain;
    for (&at, &is_taken) in world.level.tokens.iter().zip(&world.stage.tokens_taken) {
        // One that is buried stays a secret until it is dug out.
        if is_taken || terrain.material(terrain.cell_at(at)).blocks() {
            continue;
        }
        let sprite = looped(sheet, 0, seconds * 10.0 + at.x.abs());
        let bob = Vec2::Y * ((seconds * 3.0 + at.x).sin() * 1.5).round();
        canvas.sprite(sprite, at * TILE + bob);
        canvas.light(at * TILE, 26.0, color::YELLOW.faded(0.6));
    }
}

pub fn draw_loose(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for (loose, &body) in world.stage.loose.iter().zip(&world.bodies.loose) {
        if !loose.exists {
            continue;
        }
        let (previous, _) = world.physics.pose(body, 0.0);
        let at = pixels(canvas, previous, loose.at);
        match loose.kind {
            LooseKind::Crate => {
                canvas.sprite(kit.wooden_crate, at);
            }
            LooseKind::Barrel => {
                let flash = if loose.fuse.is_some() { 0.8 } else { 0.0 };
                canvas.sprite(kit.art.barrel.frame(0), at).flash(flash);
                canvas.light(at, 22.0, color::FIRE.faded(0.4));
            }
        }
    }
}

pub fn draw_debris(world: &World, canvas: &mut Canvas) {
    for debris in &world.debris {
        let (at, angle) = world.physics.pose(debris.body, canvas.between());
        let ticks_left = debris.until.saturating_sub(world.now);
        let size = DEBRIS_SIZE * TILE * (ticks_left as f32 / 20.0).min(1.0);
        let outline = Rect::centered(at * TILE, Vec2::splat(size * 1.3));
        canvas.rect(outline, color::INK).rotate(angle);
        canvas
            .sprite(debris.tile.sprite(), at * TILE)
            .crop(Area::at(ivec2(5, 3), ivec2(5, 5)))
            .size(Vec2::splat(size))
            .rotate(angle);
    }
}

fn bomb_pixels(bomb: &Bomb, world: &World, canvas: &Canvas) -> Vec2 {
    match bomb.phase {
        Phase::Flying(_) => {
            let (at, _) = world.physics.pose(bomb.body, canvas.between());
            at * TILE
        }
        Phase::Held => {
            let hero = &world.hero;
            let to_hands = ((world.hands() - hero.center()) * TILE).round();
            pixels(canvas, hero.body.mover.previous, hero.center()) + to_hands - Vec2::Y * LIFT
        }
        _ => world.bomb_position(bomb) * TILE,
    }
}

pub fn draw_bombs(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let sheet = kit.art.bomb;
    let tuning = &world.tuning.bomb;
    for bomb in world.live_bombs() {
        let at = bomb_pixels(bomb, world, canvas);
        let angle = match bomb.phase {
            Phase::Flying(flown) => flown as f32 * 0.03 * world.physics.velocity(bomb.body).x,
            _ => 0.0,
        };
        let burnt = (bomb.held as f32 * DT / tuning.fuse).min(1.0);
        let throb = if burnt > 0.6 && bomb.phase == Phase::Held {
            (bomb.held as f32 * 0.6).sin().max(0.0) * burnt
        } else {
            0.0
        };
        let sprite = sheet.frame(tuning.fuse_frame(bomb.held, sheet.count()));
        canvas
            .sprite(sprite, at)
            .pivot(0.5, 0.625)
            .rotate(angle)
            .scale(1.0 + throb * 0.25)
            .flash(throb * 0.4);
        canvas
            .glow(at, 12.0 + 8.0 * burnt, color::FIRE.faded(0.2 + 0.3 * burnt))
            .layer(layer::FIRE);
        let flicker = (world.now as f32 * 0.9).sin() * 3.0;
        canvas.light(at, 60.0 + 50.0 * burnt + flicker, color::AMBER.faded(0.5));
    }
}
