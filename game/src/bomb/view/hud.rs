//! The bomb mode's HUD.

use crate::{
    bomb::sim::{POOL_SIZE, World},
    common::{
        campaign::BOSS_NAME,
        kit::{Icon, Kit, SCREEN, Time, color, label},
        menu::heading,
    },
};
use shortfuse::prelude::*;

/// Seconds for which the level's title shows.
const TITLE_TIME: f32 = 3.0;
const CLOCK_X: f32 = SCREEN.x - 124.0;
const SCORE_X: f32 = SCREEN.x - 58.0;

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
    counter(CLOCK_X, Icon::Clock, format_args!("{time}"));
    counter(SCORE_X, Icon::Star, format_args!("{score:05}"));
    draw_goals(world, canvas);
    if seconds < TITLE_TIME {
        draw_title(world, seconds, canvas);
    } else {
        draw_boss_health(world, canvas);
    }
}

/// The par and the score for gold, under the time and the score.
fn draw_goals(world: &World, canvas: &mut Canvas) {
    if let Some(par) = world.level.goals.par {
        let tint = if world.seconds() > par {
            color::FIRE
        } else {
            color::GREY
        };
        let at = vec2(CLOCK_X - 6.0, 19.0);
        label(canvas, format_args!("par {}", Time(par)), at, Align::Left).tint(tint);
    }
    if let Some(gold) = world.level.goals.gold {
        let tint = if world.stage.score >= gold {
            color::GREEN
        } else {
            color::GREY
        };
        let at = vec2(SCORE_X - 6.0, 19.0);
        label(canvas, format_args!("gold {gold}"), at, Align::Left).tint(tint);
    }
    if let Some(kills) = world.tally.chain(world.now) {
        let at = vec2(SCORE_X - 6.0, 31.0);
        label(canvas, format_args!("Chain {kills}"), at, Align::Left).tint(color::YELLOW);
    }
}

fn draw_title(world: &World, seconds: f32, canvas: &mut Canvas) {
    let level = &world.level;
    let top = -42.0 + 90.0 * Ease::Out.at(seconds.min(TITLE_TIME - seconds) * 3.0);
    heading(canvas, &level.title, top);
    if let (Some(par), Some(gold)) = (level.goals.par, level.goals.gold) {
        let goals = format_args!("Par {}      Gold {gold}", Time(par));
        label(
            canvas,
            goals,
            vec2(SCREEN.x / 2.0, top + 26.0),
            Align::Center,
        );
    }
}

/// A notch for each hit that is left in each phase.
fn draw_boss_health(world: &World, canvas: &mut Canvas) {
    const NOTCH: Vec2 = vec2(16.0, 5.0);
    const STEP: f32 = NOTCH.x + 3.0;
    let Some(boss) = world.stage.actors.boss else {
        return;
    };
    let hits_of = |post: usize| world.level.posts[post].weakness.hits(&world.tuning);
    let all: u32 = (0..world.level.posts.len()).map(hits_of).sum();
    let taken = (0..boss.post).map(hits_of).sum::<u32>() + boss.hits;
    let left = (SCREEN.x - all as f32 * STEP) / 2.0;
    label(canvas, BOSS_NAME, vec2(SCREEN.x / 2.0, 5.0), Align::Center).tint(color::AMBER);
    for notch in 0..all {
        let rect = Rect::at(vec2(left + notch as f32 * STEP, 20.0).round(), NOTCH);
        let is_left = notch + taken < all;
        canvas.rect(rect.grown(1.0), color::INK);
        canvas.rect(rect, if is_left { color::FIRE } else { color::SLATE });
    }
}
