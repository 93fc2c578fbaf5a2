//! The debug view: colliders, triggers and paths, with single steps and edits under the cursor.

use super::{World, sim::BLOCK_HIT_POINTS};
use crate::common::kit::{SCREEN, TILE, color, label, layer};
use shortfuse::prelude::*;

const CARVE_RADIUS: f32 = 1.0;

#[derive(Default)]
pub struct Debug {
    is_on: bool,
    is_frozen: bool,
    /// In tiles.
    cursor: Vec2,
}

impl Debug {
    /// Says whether the world steps on this tick.
    pub fn update(&mut self, world: &mut World, camera: &Camera, ctx: &mut Context) -> bool {
        self.is_on ^= ctx.input.pressed("debug");
        self.is_frozen = self.is_on && self.is_frozen != ctx.input.pressed("debug_freeze");
        self.cursor = camera.to_world(ctx.input.pointer()) / TILE;
        let (hits, resets) = (ctx.input.pressed("click"), ctx.input.pressed("debug_reset"));
        if self.is_on && (hits || resets) {
            ctx.end_recording("the level was edited in the debug view");
            let block = world
                .level
                .blocks
                .iter()
                .position(|&at| Rect::centered(at, Vec2::ONE).contains(self.cursor));
            match block {
                Some(block) if resets => world.set_block(block, BLOCK_HIT_POINTS),
                Some(block) if world.stage.block_hit_points[block] > 0 => world.damage_block(block),
                _ if hits => world.carve(self.cursor, CARVE_RADIUS),
                _ => {}
            }
        }
        !self.is_frozen || ctx.input.pressed("debug_step")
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
        label(&mut canvas, help, vec2(4.0, SCREEN.y - 14.0), Align::Left).tint(if self.is_frozen {
            color::AMBER
        } else {
            color::CREAM
        });

        let mut pixels = canvas.camera(camera);
        let (mut tiles, thin) = (pixels.transformed(Vec2::ZERO, TILE), 1.0 / TILE);
        let terrain = &world.stage.terrain;
        for cell in Area::covering(tiles.visible(), Vec2::ONE).cells() {
            let tint = [Color::CLEAR, color::SKY, color::AMBER, color::GREY]
                [terrain.material(cell) as usize];
            tiles.border(terrain.cell_rect(cell), thin, tint.faded(0.35));
        }
        for (body, shape) in world.physics.bodies() {
            let is_trigger =
                world.bodies.checkpoints.contains(&body) || world.bodies.exits.contains(&body);
            let (at, tint) = (
                world.physics.center(body),
                if is_trigger {
                    color::YELLOW
                } else {
                    color::GREEN
                },
            );
            match shape {
                Shape::Circle(radius) => _ = tiles.ring(at, radius, thin, tint),
                Shape::Box(size) => tiles.border(Rect::centered(at, size), thin, tint),
            }
        }
        for deadly in world
            .level
            .hazards
            .iter()
            .copied()
            .chain([world.hero.hurt_box(&world.tuning.hero)])
        {
            tiles.border(deadly, thin, color::RED);
        }
        for patrol in &world.level.patrols {
            let closing = patrol.path.first().filter(|_| patrol.is_loop);
            for (from, to) in patrol
                .path
                .iter()
                .zip(patrol.path.iter().skip(1).chain(closing))
            {
                tiles.line(*from, *to, thin, color::FIRE);
                tiles.circle(*to, 2.0 * thin, color::FIRE);
            }
        }
        tiles.ring(self.cursor, CARVE_RADIUS, thin, color::CREAM);
    }
}
