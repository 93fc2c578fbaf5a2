//! The debug view: colliders, triggers and paths, with single steps and edits under the cursor.

use super::{World, sim::BLOCK_HIT_POINTS};
use crate::common::kit::{SCREEN, TILE, color, label, layer};
use shortfuse::prelude::*;

const CARVE_RADIUS: f32 = 1.0;
/// One pixel, in tiles.
const LINE_WIDTH: f32 = 1.0 / TILE;

#[derive(Clone, Default)]
pub struct Debug {
    is_on: bool,
    is_frozen: bool,
    /// In tiles.
    cursor: Vec2,
}

impl Debug {
    /// Says whether the world steps on this tick.
    pub fn update(&mut self, world: &mut World, camera: &Camera, ctx: &mut Context) -> bool {
        if ctx.input.pressed("debug") {
            self.is_on = !self.is_on;
        }
        if !self.is_on {
            self.is_frozen = false;
        } else if ctx.input.pressed("debug_freeze") {
            self.is_frozen = !self.is_frozen;
        }
        self.cursor = camera.to_world(ctx.input.pointer()) / TILE;
        if self.is_on {
            self.edit(world, ctx);
        }
        // With time stopped at will, a par means nothing.
        world.is_edited |= self.is_frozen;
        !self.is_frozen || ctx.input.pressed("debug_step")
    }

    fn edit(&self, world: &mut World, ctx: &mut Context) {
        let hits = ctx.input.pressed("click");
        let resets = ctx.input.pressed("debug_reset");
        if !hits && !resets {
            return;
        }
        world.is_edited = true;
        ctx.end_recording("the level was edited in the debug view");
        let is_under_cursor = |at: &Vec2| Rect::centered(*at, Vec2::ONE).contains(self.cursor);
        match world.level.blocks.iter().position(is_under_cursor) {
            Some(block) if resets => world.set_block(block, BLOCK_HIT_POINTS),
            Some(block) if world.stage.block_hit_points[block] > 0 => world.damage_block(block),
            _ if hits => world.carve(self.cursor, CARVE_RADIUS),
            _ => {}
        }
    }

    pub fn draw(&self, world: &World, camera: &Camera, canvas: &mut Canvas) {
        if !self.is_on {
            return;
        }
        let mut canvas = canvas.layer(layer::HUD);
        let help = format_args!(
            "tick {}   F5 freeze   F6 step   click: damage or carve   right click: reset block",
            world.now
        );
        let tint = if self.is_frozen {
            color::AMBER
        } else {
            color::CREAM
        };
        label(&mut canvas, help, vec2(4.0, SCREEN.y - 14.0), Align::Left).tint(tint);

        let mut pixels = canvas.camera(camera);
        let mut tiles = pixels.transformed(Vec2::ZERO, TILE);
        draw_cells(&world.stage.terrain, &mut tiles);
        tiles.physics(&world.physics, LINE_WIDTH);
        draw_hurt_boxes(world, &mut tiles);
        draw_patrols(world, &mut tiles);
        tiles.ring(self.cursor, CARVE_RADIUS, LINE_WIDTH, color::CREAM);
    }
}

fn draw_cells(terrain: &Terrain, canvas: &mut Canvas) {
    for cell in Area::covering(canvas.visible(), Vec2::ONE).cells() {
        let tint = match terrain.material(cell) {
            Material::Empty => Color::CLEAR,
            Material::OneWay => color::SKY,
            Material::Breakable => color::AMBER,
            Material::Solid => color::GREY,
        };
        canvas.border(terrain.cell_rect(cell), LINE_WIDTH, tint.faded(0.35));
    }
}

fn draw_hurt_boxes(world: &World, canvas: &mut Canvas) {
    for &hazard in &world.level.hazards {
        canvas.border(hazard, LINE_WIDTH, color::RED);
    }
    let hero = world.hero.hurt_box(&world.tuning.hero);
    canvas.border(hero, LINE_WIDTH, color::RED);
}

fn draw_patrols(world: &World, canvas: &mut Canvas) {
    for patrol in &world.level.patrols {
        for [from, to] in patrol.path.legs() {
            canvas.line(from, to, LINE_WIDTH, color::FIRE);
            canvas.circle(to, 2.0 * LINE_WIDTH, color::FIRE);
        }
    }
}
