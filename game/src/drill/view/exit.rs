//! Draws a run's exit, so that no one has to look for it.

use super::{View, frame, middle, place};
use crate::{
    common::kit::{color, layer},
    drill::sim::Run,
};
use shortfuse::prelude::*;

const SIGN_SIZE: Vec2 = vec2(27.0, 11.0);

fn draw_sign(at: Vec2, ground: Color, letters: Color, canvas: &mut Canvas) {
    let sign = Rect::centered(at, SIGN_SIZE);
    canvas.rect(sign.grown(1.0), letters);
    canvas.rect(sign, ground);
    let text_at = vec2(at.x, sign.min.y - 1.0);
    canvas
        .text("EXIT", text_at)
        .align(Align::Center)
        .tint(letters);
}

/// An arrowhead beside the drill, where the player is looking.
fn draw_pointer(drill: Vec2, exit: Vec2, canvas: &mut Canvas) {
    if drill.distance(exit) < 36.0 {
        return;
    }
    let way = (exit - drill).normalize();
    let base = drill + way * 17.0;
    let corners = [
        base + way * 8.0,
        base + way.perp() * 5.0,
        base - way.perp() * 5.0,
    ];
    canvas.polygon(&corners, color::INK).outline(3.0);
    canvas.polygon(&corners, color::CREAM);
}

impl View {
    pub fn draw_exit(&self, run: &Run, canvas: &mut Canvas) {
        let mut scene = self.scene(canvas);
        let tiles = self.kit.art.drill_tiles;
        let at = middle(run.exit);
        let sign_at = at - Vec2::Y * 15.0;
        if !run.is_exit_open() {
            scene.sprite(tiles.frame(frame::EXIT), at);
            draw_sign(
                sign_at,
                color::INK,
                color::CREAM,
                &mut scene.layer(layer::PROPS),
            );
            return;
        }
        scene.sprite(tiles.frame(frame::OPEN_EXIT), at);
        let mut guides = scene.layer(layer::GUIDES);
        guides.glow(at, 34.0, color::GREEN.faded(0.2));
        for offset in [0.0, 0.5] {
            let closing = (self.seconds * 1.2 + offset).fract();
            guides.ring(at, 40.0 - 28.0 * closing, 2.0, color::CREAM.faded(closing));
        }
        let hop = (self.seconds * 6.0).sin().abs() * 3.0;
        draw_sign(
            sign_at - Vec2::Y * hop,
            color::GREEN,
            color::INK,
            &mut guides,
        );
        let machine = &run.driller().machine;
        let drill = place(guides.lerp(machine.previous, machine.center()));
        draw_pointer(drill, at, &mut guides);
    }
}
