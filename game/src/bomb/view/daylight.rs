//! In a dark level, daylight falls straight down through every hole in the roof, and lights the cave from where it lands.

use crate::common::kit::{TILE, layer};
use shortfuse::prelude::*;

/// How far the light spreads from a beam, in pixels.
const SPREAD: f32 = 300.0;
/// A wide beam is drawn as several of this many cells.
const WIDEST_BEAM: i32 = 8;
/// Lamps down a beam are this many cells apart.
const LAMP_GAP: usize = 8;

/// The first row of a column that daylight doesn't reach.
fn depth(terrain: &Terrain, x: i32) -> i32 {
    let area = terrain.map().area;
    (area.min.y..area.max.y)
        .find(|&y| terrain.material(ivec2(x, y)).blocks())
        .unwrap_or(area.max.y)
}

pub fn draw(terrain: &Terrain, tint: Color, canvas: &mut Canvas) {
    let area = terrain.map().area;
    let near = Area::covering(canvas.visible().grown(SPREAD), Vec2::splat(TILE)).intersection(area);
    // Beams start on multiples of their greatest width, so that they hold still as the camera moves.
    let mut left = near.min.x - near.min.x.rem_euclid(WIDEST_BEAM);
    left = left.max(area.min.x);
    while left < near.max.x {
        let floor = depth(terrain, left);
        let mut right = left + 1;
        while right % WIDEST_BEAM != 0 && right < area.max.x && depth(terrain, right) == floor {
            right += 1;
        }
        let beam = Area {
            min: ivec2(left, area.min.y),
            max: ivec2(right, floor),
        };
        draw_beam(beam, near, terrain, tint, canvas);
        left = right;
    }
}

/// Of each of a beam's lamps. Those that are near each other share the light, or open ground would glare.
fn strength(beam: Area, terrain: &Terrain) -> f32 {
    let goes_as_deep = |x: &i32| depth(terrain, *x) >= beam.max.y - LAMP_GAP as i32 / 2;
    let reach = LAMP_GAP as i32;
    let sharing = (beam.min.x - reach..beam.max.x + reach)
        .filter(goes_as_deep)
        .count() as f32;
    let width = beam.size().x as f32;
    (0.4 + 0.1 * sharing).min(0.8) * width / sharing.max(width)
}

fn draw_beam(beam: Area, near: Area, terrain: &Terrain, tint: Color, canvas: &mut Canvas) {
    if beam.is_empty() {
        return;
    }
    let rect = beam.rect(Vec2::splat(TILE));
    canvas
        .rect(rect, tint.faded(0.1))
        .blend(Blend::Add)
        .layer(layer::FIRE);
    // The terrain is in tiles, and so must be the lamps that it blocks.
    let mut tiles = canvas.transformed(Vec2::ZERO, TILE);
    let strength = strength(beam, terrain);
    for y in (beam.min.y..beam.max.y).rev().step_by(LAMP_GAP) {
        if (near.min.y..near.max.y).contains(&y) {
            let at = vec2(rect.center().x / TILE, y as f32 - 0.5);
            tiles
                .lamp(at, SPREAD / TILE, tint.faded(strength))
                .softness(0.3)
                .blocked_by(terrain);
        }
    }
}
