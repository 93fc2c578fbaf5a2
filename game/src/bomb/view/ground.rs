//! Draws the ground that moves: sand, lava, lifts and gates.

use super::pixels;
use crate::{
    bomb::sim::{World, grains},
    common::kit::{Kit, TILE, color, layer},
};
use shortfuse::prelude::*;

/// In the order of the bits of a frame of `sand.png`.
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const LAVA_FRAMES: u32 = 4;
const LAVA_GLOW: f32 = 44.0;

fn middle(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * TILE
}

pub fn draw_sand(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let terrain = &world.stage.terrain;
    let Some(grains) = grains(terrain) else {
        return;
    };
    for (cell, _) in grains.filled(Area::covering(canvas.visible(), Vec2::splat(TILE))) {
        let mut frame = 0;
        for (bit, side) in SIDES.into_iter().enumerate() {
            if !grains.get(cell + side).is_empty() {
                frame |= 1 << bit;
            }
        }
        let trembles = world.stage.sand.is_loose(cell) && world.now % 6 < 3;
        let shake = if trembles { Vec2::X } else { Vec2::ZERO };
        canvas.sprite(kit.art.sand.frame(frame), middle(cell) + shake);
    }
}

pub fn draw_lava(world: &World, kit: &Kit, seconds: f32, canvas: &mut Canvas) {
    let lava = &world.stage.lava.cells;
    let near = Area::covering(canvas.visible().grown(LAVA_GLOW), Vec2::splat(TILE));
    let beat = (seconds * 6.0) as u32 % LAVA_FRAMES;
    for (cell, _) in lava.filled(near) {
        let is_surface = !lava.get(cell - IVec2::Y);
        let row = if is_surface { 0 } else { 1 };
        canvas
            .sprite(kit.art.lava.frame(row * LAVA_FRAMES + beat), middle(cell))
            .layer(layer::FIRE);
        if SIDES.into_iter().any(|side| !lava.get(cell + side)) {
            canvas.light(middle(cell), LAVA_GLOW, color::FIRE.faded(0.25));
        }
    }
}

pub fn draw_lifts(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let sheet = kit.art.lift;
    for (lift, track) in world
        .stage
        .actors
        .lifts
        .platforms
        .iter()
        .zip(&world.level.tracks)
    {
        for leg in track.path.legs() {
            draw_rail(leg, world, canvas);
        }
        let corner = pixels(canvas, lift.previous, lift.center) - lift.size * TILE / 2.0;
        let pieces = lift.size.x.round().max(2.0) as u32;
        let width = lift.size.x * TILE / pieces as f32;
        for piece in 0..pieces {
            let frame = match piece {
                0 => 0,
                _ if piece == pieces - 1 => 2,
                _ => 1,
            };
            canvas
                .sprite(sheet.frame(frame), corner + Vec2::X * width * piece as f32)
                .pivot(0.0, 0.0)
                .size(vec2(width, TILE));
        }
    }
}

/// Studs along a lift's way. Where ground is in that way, they are red.
fn draw_rail([from, to]: [Vec2; 2], world: &World, canvas: &mut Canvas) {
    const STUDS_PER_TILE: f32 = 2.0;
    const MAX_STUDS: u32 = 2048;
    let terrain = &world.stage.terrain;
    let count = ((from.distance(to) * STUDS_PER_TILE) as u32).clamp(1, MAX_STUDS);
    for stud in 0..=count {
        let at = from.lerp(to, stud as f32 / count as f32) - Vec2::Y * 0.3;
        let is_buried = terrain.material(terrain.cell_at(at)).blocks();
        let tint = if is_buried { color::RED } else { color::GREY };
        let stud = Rect::centered((at * TILE).round(), Vec2::splat(2.0));
        canvas.rect(stud.grown(1.0), color::INK);
        canvas.rect(stud, tint);
    }
}

pub fn draw_gates(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for gate in &world.level.gates {
        if world.stage.is_shut(gate) {
            super::actors::fill_with(gate.rect.scaled(TILE), kit.art.gate.frame(0), canvas);
        }
    }
}
