//! The bomb mode's HUD.

use crate::{
    bomb::sim::{POOL_SIZE, World},
    common::{
        kit::{Icon, Kit, SCREEN, Time, label},
        menu::heading,
    },
};
use shortfuse::prelude::*;

/// Seconds for which the level's title shows.
const TITLE_TIME: f32 = 2.4;

/// `refusal` fades from 1 after a bomb was asked of an empty pool.
pub fn draw(world: &World, kit: &Kit, refusal: f32, seconds: f32, canvas: &mut Canvas) {
    for slot in 0..POOL_SIZE {
        let icon = if slot < world.pool() {
            Icon::Bomb
        } else {
            Icon::NoBomb
        };
        let shake = (refusal * 30.0).sin() * 2.0;
        let at = vec2(12.0 + slot as f32 * 12.0 + shake, 12.0);
        canvas.sprite(kit.icon(icon), at).flash(refusal);
    }

    let mut counter = |x: f32, icon, value: std::fmt::Arguments| {
        canvas.sprite(kit.icon(icon), vec2(x, 12.0));
        label(canvas, value, vec2(x + 9.0, 7.0), Align::Left);
    };
    let tokens = world.level.tokens.len();
    if tokens > 0 {
        let taken = world.stage.tokens();
        counter(62.0, Icon::Token, format_args!("{taken}/{tokens}"));
    }
    if world.deaths > 0 {
        counter(116.0, Icon::Skull, format_args!("{}", world.deaths));
    }
    let time = Time(world.seconds());
    let score = world.stage.score;
    counter(SCREEN.x - 108.0, Icon::Clock, format_args!("{time}"));
    counter(SCREEN.x - 48.0, Icon::Star, format_args!("{score:05}"));

    let shown = Ease::Out.at(seconds.min(TITLE_TIME - seconds) * 3.0);
    if shown > 0.0 {
        heading(canvas, &world.level.title, -26.0 + 56.0 * shown);
    }
}
