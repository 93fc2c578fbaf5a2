//! The drill mode's HUD, on the two sides of the board.

use super::sim::Run;
use crate::common::kit::{Icon, Kit, SCREEN, color, label};
use shortfuse::prelude::*;

/// With fewer seconds than this, the timer grows urgent.
pub const URGENT: f32 = 10.0;
/// The middles of the two columns.
const LEFT: f32 = 52.0;
const RIGHT: f32 = SCREEN.x - 52.0;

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

fn meter(canvas: &mut Canvas, at: Vec2, full: f32, tint: Color) {
    let bar = Rect::new(at.x - 34.0, at.y, 68.0, 4.0);
    canvas.rect(bar.grown(1.0), color::INK);
    canvas.rect(bar, Color::hex(0x3a2c4d));
    canvas.rect(
        Rect::at(bar.min, bar.size() * vec2(full.clamp(0.0, 1.0), 1.0)),
        tint,
    );
}

pub fn draw(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    draw_score(run, kit, canvas);
    draw_level(run, canvas);
    draw_time(run, kit, canvas);
    draw_quota(run, kit, canvas);
    draw_dash(run, kit, canvas);
    // The touch buttons lie there, and have their names on them.
    if canvas.input().is_touch() {
        return;
    }
    let [drill, dash] = ["drill", "dash"].map(|action| canvas.input().prompt(action));
    let hint = format_args!("[{drill}] drill\n[{dash}] dash");
    canvas
        .text(hint, vec2(RIGHT, 204.0))
        .align(Align::Center)
        .tint(color::GREY);
}

fn draw_score(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(LEFT, 40.0);
    caption(canvas, kit.icon(Icon::Star), "Score", at);
    figure(canvas, run.score, at, 2.0, color::CREAM);

    let multiplier = run.multiplier();
    let heat = match multiplier {
        0 | 1 => color::SLATE,
        2 | 3 => color::YELLOW,
        4 | 5 => color::AMBER,
        _ => color::FIRE,
    };
    let text = format_args!("×{multiplier}");
    figure(canvas, text, vec2(LEFT, 72.0), 3.0, heat);
    let combo_left = run.combo.ticks_left as f32 * DT / run.tuning.score.combo_window;
    meter(canvas, vec2(LEFT, 120.0), combo_left, color::AMBER);
}

fn draw_level(run: &Run, canvas: &mut Canvas) {
    let at = vec2(LEFT, 148.0);
    canvas
        .text("Level", at)
        .align(Align::Center)
        .tint(color::GREY);
    figure(canvas, run.level, at, 2.0, color::CREAM);
    canvas
        .text(format_args!("Seed\n{}", run.seed), vec2(LEFT, 204.0))
        .align(Align::Center)
        .wrap(88.0)
        .tint(color::GREY);
}

fn draw_time(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(RIGHT, 40.0);
    let seconds = run.seconds_left();
    let is_urgent = seconds < URGENT;
    caption(canvas, kit.icon(Icon::Clock), "Time", at);
    if is_urgent {
        let is_beat = seconds.fract() > 0.8;
        let shiver = if is_beat && run.now % 2 == 1 {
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
    let share_left = seconds / run.tuning.run.seconds(run.level);
    let tint = if is_urgent { color::FIRE } else { color::SKY };
    meter(canvas, vec2(RIGHT, 88.0), share_left, tint);
}

fn draw_quota(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let at = vec2(RIGHT, 112.0);
    let count = format_args!("{}/{}", run.broken, run.quota());
    if run.is_exit_open() {
        caption(canvas, kit.icon(Icon::Tick), "Exit open", at);
        figure(canvas, count, at, 2.0, color::GREEN);
    } else {
        caption(canvas, kit.icon(Icon::Box), "Quota", at);
        figure(canvas, count, at, 2.0, color::CREAM);
    }
    let share_broken = run.broken as f32 / run.quota() as f32;
    meter(canvas, vec2(RIGHT, 150.0), share_broken, color::GREEN);
}

fn draw_dash(run: &Run, kit: &Kit, canvas: &mut Canvas) {
    let charge = 1.0 - run.machine.cooldown as f32 * DT / run.tuning.drill.dash_cooldown.max(DT);
    let tint = if charge >= 1.0 {
        color::YELLOW
    } else {
        color::GREY
    };
    caption(canvas, kit.icon(Icon::Dash), "Dash", vec2(RIGHT, 172.0));
    meter(canvas, vec2(RIGHT, 187.0), charge, tint);
}
