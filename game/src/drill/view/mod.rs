//! How a field looks and sounds. It reads the field and its events, and never writes to it.

mod actors;
mod exit;
pub mod frame;
mod reactions;
mod scenery;

pub use actors::drill_sprite;

use super::{
    board::{SIDE, center_of},
    field::Field,
};
use crate::common::{
    effects::Effects,
    kit::{Kit, SCREEN, TILE, layer},
};
use shortfuse::prelude::*;
use std::rc::Rc;

/// The board on the screen.
pub const BOARD: Rect = Rect::new(
    (SCREEN.x - WIDTH) / 2.0,
    (SCREEN.y - WIDTH) / 2.0,
    WIDTH,
    WIDTH,
);
const WIDTH: f32 = SIDE as f32 * TILE;

#[derive(Clone)]
pub struct View {
    kit: Rc<Kit>,
    backdrop: Sprite,
    effects: Effects,
    /// Since the board was laid.
    seconds: f32,
    /// When a safe last told a drill to dash.
    safe_hint_at: f32,
}

/// Where a point of the board is on the screen.
pub fn place(center: Vec2) -> Vec2 {
    BOARD.min + center * TILE
}

fn middle(cell: IVec2) -> Vec2 {
    place(center_of(cell))
}

impl View {
    pub fn new(kit: &Rc<Kit>, assets: &mut Assets) -> Result<Self> {
        let backdrop = assets.sprite("sprites/drill-backdrop.png")?;
        // The first board is there at once, since its clock may be running.
        Ok(Self {
            kit: kit.clone(),
            backdrop,
            effects: Effects::new(kit),
            seconds: 1.0,
            safe_hint_at: 0.0,
        })
    }

    pub fn begin_board(&mut self) {
        self.effects.clear();
        self.seconds = 0.0;
        self.safe_hint_at = 0.0;
    }

    /// `ticks_left` is the clock, while it runs.
    pub fn update(&mut self, field: &Field, ticks_left: Option<u32>, ctx: &mut Context) {
        self.seconds += DT;
        self.effects.update(ctx);
        self.effects.camera.follow(SCREEN / 2.0);
        for &event in &field.events {
            self.react(event, field, ctx);
        }
        if let Some(ticks_left) = ticks_left {
            for driller in &field.drillers {
                self.show_action(&driller.machine, field, ctx);
            }
            self.warn_of_time(ticks_left, ctx);
        }
    }

    /// A canvas that shakes with the board.
    pub fn scene<'c>(&self, canvas: &'c mut Canvas) -> Canvas<'c> {
        canvas.camera(&self.effects.camera)
    }

    /// `look` picks the colours of the floor and the walls.
    pub fn draw(&self, field: &Field, look: u32, canvas: &mut Canvas) {
        canvas.sprite(self.backdrop, SCREEN / 2.0);
        let mut scene = self.scene(canvas);
        self.draw_ground(field, look, &mut scene);
        self.draw_boxes(field, &mut scene.layer(layer::PROPS));
        actors::draw(field, &self.kit, &mut scene.layer(layer::ACTORS));
        scenery::draw_dangers(field, &mut scene.layer(layer::GUIDES));
        self.effects.draw(&mut scene, Color::WHITE);
    }
}
