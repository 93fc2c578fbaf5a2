//! Draws the touch controls over a game.

use crate::{
    base::color::Color,
    draw::{Align, Canvas, Font},
    input::{Devices, Input},
};
use glam::Vec2;

const GROUND: Color = Color::hex(0x120d1c).faded(0.4);
const LINE: Color = Color::WHITE.faded(0.55);
const HELD: Color = Color::WHITE.faded(0.4);

fn disc(canvas: &mut Canvas, center: Vec2, radius: f32, fill: Color) {
    canvas.circle(center, radius, fill);
    canvas.ring(center, radius, (radius / 24.0).max(1.0), LINE);
}

/// `window` is in the window's pixels, which the controls cover from edge to edge.
pub(super) fn draw(window: &mut Canvas, input: &Input, devices: &Devices) {
    if !input.is_touch() {
        return;
    }
    let layout = &input.touch;
    let scale = window.size() / layout.window.size();
    let place = |point: Vec2| (point - layout.window.min) * scale;
    if layout.has_stick {
        let radius = layout.stick_radius() * scale.y;
        let origin = layout
            .thumb
            .map_or(layout.stick_home(), |thumb| thumb.origin);
        let knob = layout.thumb.map_or(origin, |thumb| thumb.at);
        disc(window, place(origin), radius, GROUND);
        disc(window, place(knob), radius * 0.45, HELD);
    }
    for button in layout.buttons() {
        let center = place(button.center);
        let radius = button.radius * scale.y;
        disc(
            window,
            center,
            radius,
            if devices.is_touched(button.action) {
                HELD
            } else {
                GROUND
            },
        );

        let label = &input.bindings.actions[button.action].label;
        let line = window.line_height(Font::default());
        let width = window.text(label, center).measure().x;
        let zoom = (1.8 * radius / width.max(3.0 * line)).floor().max(1.0);
        window
            .text(label, center - Vec2::Y * line * zoom / 2.0)
            .align(Align::Center)
            .scale(zoom)
            .opacity(0.9);
    }
}
