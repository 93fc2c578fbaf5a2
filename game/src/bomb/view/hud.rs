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
        let icon = kit.icon(if slot < world.pool() {
            Icon::Bomb
        } else {
            Icon::NoBomb
        });
        canvas
            .sprite(
                icon,
                vec2(
                    12.0 + slot as f32 * 12.0 + (refusal * 30.0).sin() * 2.0,
                    12.0,
                ),
            )
            .flash(refusal);
    }
    let mut counter = |x: f32, icon, value: std::fmt::Arguments| {
        canvas.sprite(kit.icon(icon), vec2(x, 12.0));
        label(canvas, value, vec2(x + 9.0, 7.0), Align::Left);
    };
    if !world.level.tokens.is_empty() {
        counter(
            62.0,
            Icon::Token,
            format_args!("{}/{}", world.stage.tokens(), world.level.tokens.len()),
        );
    }
    if world.deaths > 0 {
        counter(116.0, Icon::Skull, format_args!("{}", world.deaths));
    }
    counter(
        SCREEN.x - 108.0,
        Icon::Clock,
        format_args!("{}", Time(world.seconds())),
    );
    counter(
        SCREEN.x - 48.0,
        Icon::Star,
        format_args!("{:05}", world.stage.score),
    );

    let shown = Ease::Out.at(seconds.min(TITLE_TIME - seconds) * 3.0);
    if shown > 0.0 {
        heading(canvas, &world.level.title, -26.0 + 56.0 * shown);
    }
}
