//! The parts that every menu is made of.

use super::kit::{SCREEN, color, label};
use shortfuse::prelude::*;

/// The options, where both the front menus and the pause menu have them.
pub fn options(ctx: &Context) -> OptionsScreen {
    OptionsScreen::new(vec2(SCREEN.x / 2.0, 40.0), SCREEN.y - 22.0, ctx)
}

/// Whether any key, button or finger that the game has a use for went down.
pub fn is_touched(input: &Input) -> bool {
    const ACTIONS: [&str; 13] = [
        "menu_accept",
        "menu_back",
        "menu_up",
        "menu_down",
        "menu_left",
        "menu_right",
        "click",
        "jump",
        "bomb",
        "drill",
        "dash",
        "restart",
        "pause",
    ];
    ACTIONS.iter().any(|action| input.pressed(action))
}

/// A screen's name, large, with its top here.
pub fn heading(canvas: &mut Canvas, text: impl std::fmt::Display, y: f32) {
    label(canvas, text, vec2(SCREEN.x / 2.0, y), Align::Center)
        .scale(2.0)
        .tint(color::YELLOW);
}

/// Darkens all that is behind a menu.
pub fn shade(canvas: &mut Canvas, strength: f32) {
    canvas.rect(Rect::at(Vec2::ZERO, SCREEN), color::INK.faded(strength));
}
