//! The drill mode's HUD, on the two sides of the board.

use super::{
    lessons::Lessons,
    sim::Run,
    view::{BOARD, frame},
};
use crate::common::kit::{Icon, Kit, SCREEN, color, label, layer};
use shortfuse::prelude::*;

/// With fewer seconds than this, the timer grows urgent.
pub const URGENT: f32 = 10.0;
/// The middles of the two columns.
pub const LEFT: f32 = 52.0;
pub const RIGHT: f32 = SCREEN.x - 52.0;

fn caption(canvas: &mut Canvas, icon: Sprite, text: &str, at: Vec2) {
    let width = canvas
        .text(text, at + Vec2::X * 7.0)
        .align(Align::Center)
        .tint(color::GREY)
        .size()
        .x;
    canvas.sprite(icon, at + vec2((-width / 2.0).round() - 2.0, 5.0));
}

fn figure(canvas: &mut Canvas, text: impl std::fmt::Display, at: Vec2, scale: f32, tint: Color) {
    label(canvas, text, at + Vec2::Y * 12.0, Align::Center)
        .scale(scale)
        .tint(tint);
}

pub fn meter(canvas: &mut Canvas, at: Vec2, full: f32, tint: Color) {
    let bar = Rect::new(at.x - 34.0, at.y, 68.0, 4.0);
    canvas.rect(bar.grown(1.0), color::INK);
    canvas.rect(bar, Color::hex(0x3a2c4d));
    canvas.rect(
        Rect::at(bar.min, bar.size() * vec2(full.clamp(0.0, 1.0), 1.0)),
        tint,
    );
}

/// A line of text on the wall above or below the board, where it hides nothing.
pub fn ribbon(canvas: &mut Canvas, text: impl std::fmt::Display, y: f32, tint: Color) {
    let strip = Rect::new(BOARD.min.x, y, BOARD.size().x, 16.0);
    canvas.rect(strip, color::INK);
    canvas.border(strip, 1.0, color::SLATE);
    label(canvas, text, vec2(SCREEN.x / 2.0, y + 2.0), Align::Center).tint(tint);
}

/// A frame round the board that beats in the last seconds.
pub fn draw_urgency(seconds_left: f32, canvas: &mut Canvas) {
    if seconds_left < URGENT {
        let tint = color::FIRE.faded(seconds_left.fract());
        canvas.border(BOARD.grown(2.0), 2.0, tint);
    }
}

pub fn draw(run: &Run, lessons: &Lessons, kit: &Kit, canvas: &mut Canvas) {
    let canvas = &mut canvas.layer(layer::HUD);
    draw_score(run, kit, canvas);
    draw_level(run, canvas);
    lessons.draw_notes(kit, vec2(6.0, 144.0), canvas);
    draw_time(run, kit, canvas);
    draw_quota(run, kit, canvas);
    draw_keys(run, kit, canvas);
    draw_dash(run, kit, canvas);
    draw_urgency(run.seconds_left(), canvas);
    draw_hint(canvas);
    lessons.draw_card(kit, canvas);
    if run.ready > 0 {
        draw_level_start(run, canvas);
    }
}

fn draw_level_start(run: &Run, canvas: &mut Canvas) {
    let title = format_args!("Level {}: pick your route", run.level);
    ribbon(canvas, title, BOARD.min.y, color::YELLOW);
    if let Some(bonus) = run.last_bonus {
        let sum = format_args!(
            "{} s to spare at ×{}:  +{}",
            bonus.seconds, bonus.multiplier, bonus.points
        );
        ribbon(canvas, sum, BOARD.max.y - 16.0, color::GREEN);
    }
}

fn draw_hint(canvas: &mut Canvas) {
    // The touch buttons lie there, and have their names on them.
    if canvas.input().is_touch() {
        return;
    }
    let [drill, dash] = ["drill", "dash"].map(|action| canvas.input().prompt(action));
    let hint = format_args!("[{drill}] drill\n[{dash}] dash");
    canvas
        .text(hint, vec2(RIGHT, 210.0))
        .align(Align::Center)
        .tint(color::GREY);
}

fn draw_score(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(LEFT, 20.0);
    caption(canvas, kit.icon(Icon::Star), "Score", at);
    figure(canvas, run.driller().score, at, 2.0, color::CREAM);

    let multiplier = run.multiplier();
    let heat = match multiplier {
        0 | 1 => color::SLATE,
        2 | 3 => color::YELLOW,
        4 | 5 => color::AMBER,
        _ => color::FIRE,
    };
    let text = format_args!("×{multiplier}");
    figure(canvas, text, vec2(LEFT, 47.0), 3.0, heat);
    let combo_left =
        run.driller().combo.ticks_left as f32 * DT / run.field.tuning.score.combo_window;
    meter(canvas, vec2(LEFT, 95.0), combo_left, color::AMBER);
}

fn draw_level(run: &Run, canvas: &mut Canvas) {
    let level = format_args!("Level {}", run.level);
    label(canvas, level, vec2(LEFT, 107.0), Align::Center);
    canvas
        .text(format_args!("Seed {}", run.seed), vec2(LEFT, 119.0))
        .align(Align::Center)
        .wrap(104.0)
        .tint(color::GREY);
}

fn draw_time(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(RIGHT, 20.0);
    let seconds = run.seconds_left();
    let is_urgent = seconds < URGENT;
    caption(canvas, kit.icon(Icon::Clock), "Time", at);
    if is_urgent {
        let is_beat = seconds.fract() > 0.8;
        let shiver = if is_beat && run.field.now % 2 == 1 {
            2.0
        } else {
            0.0
        };
        let tint = if is_beat { color::CREAM } else { color::FIRE };
        let text = format_args!("{seconds:.1}");
        figure(canvas, text, at + Vec2::X * shiver, 3.0, tint);
    } else {
        let text = format_args!("{:.0}", seconds.ceil());
        figure(canvas, text, at, 3.0, color::CREAM);
    }
    let share_left = seconds / run.field.tuning.run.seconds(run.level);
    let tint = if is_urgent { color::FIRE } else { color::SKY };
    meter(canvas, vec2(RIGHT, 68.0), share_left, tint);
    let bonus = format_args!("Exit pays {}", run.bonus().points);
    label(canvas, bonus, vec2(RIGHT, 76.0), Align::Center).tint(color::SKY);
}

fn draw_quota(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(RIGHT, 100.0);
    let broken = run.driller().broken;
    let (icon, tint) = if broken >= run.quota {
        (Icon::Tick, color::GREEN)
    } else {
        (Icon::Box, color::CREAM)
    };
    caption(canvas, kit.icon(icon), "Quota", at);
    figure(
        canvas,
        format_args!("{broken}/{}", run.quota),
        at,
        2.0,
        tint,
    );
    let share_broken = broken as f32 / run.quota.max(1) as f32;
    meter(canvas, vec2(RIGHT, 137.0), share_broken, color::GREEN);
}

/// A slot for each of the level's keys, which fills when it is taken.
fn draw_keys(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let key = kit.art.drill_tiles.frame(frame::LOOSE_KEY);
    for slot in 0..run.keys_needed {
        let from_middle = slot as f32 - (run.keys_needed - 1) as f32 / 2.0;
        let at = vec2(RIGHT + from_middle * 22.0, 159.0);
        let frame = Rect::centered(at, Vec2::splat(20.0));
        if slot < run.driller().keys {
            canvas.border(frame, 1.0, color::YELLOW);
            canvas.sprite(key, at);
        } else {
            canvas.border(frame, 1.0, color::SLATE);
            canvas.sprite(key, at).flash(1.0).opacity(0.2);
        }
    }
}

fn draw_dash(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let charge = run.driller().machine.dash_charge(&run.field.tuning.drill);
    let tint = if charge >= 1.0 {
        color::YELLOW
    } else {
        color::GREY
    };
    caption(canvas, kit.icon(Icon::Dash), "Dash", vec2(RIGHT, 175.0));
    meter(canvas, vec2(RIGHT, 190.0), charge, tint);
}
