//! The drill mode's HUD, on the two sides of the board.

use super::sim::Run;
use crate::common::kit::{Icon, Kit, SCREEN, color, label};
use shortfuse::prelude::*;

/// With fewer seconds than this, the timer grows urgent.
pub const URGENT: f32 = 10.0;
const COLUMNS: [f32; 2] = [52.0, SCREEN.x - 52.0];

fn caption(canvas: &mut Canvas, icon: Sprite, text: &str, at: Vec2) {
    let width = canvas
        .text(text, at + Vec2::X * 7.0)
        .align(Align::Center)
        .tint(color::GREY)
        .size()
        .x;
    canvas.sprite(icon, at + vec2((-width / 2.0).round() - 2.0, 5.0));
}

fn figure(canvas: &mut Canvas, text: std::fmt::Arguments, at: Vec2, scale: f32, tint: Color) {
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

/// `buttons` names the drill and dash buttons.
pub fn draw(run: &Run, kit: &Kit, buttons: &[String; 2], canvas: &mut Canvas) {
    let [left, right] = COLUMNS.map(|x| move |y: f32| vec2(x, y));
    caption(canvas, kit.icon(Icon::Star), "Score", left(40.0));
    figure(
        canvas,
        format_args!("{}", run.score),
        left(40.0),
        2.0,
        color::CREAM,
    );
    let multiplier = run.multiplier();
    let heat = [
        color::SLATE,
        color::YELLOW,
        color::YELLOW,
        color::AMBER,
        color::AMBER,
        color::FIRE,
    ][multiplier.min(6) as usize - 1];
    figure(canvas, format_args!("×{multiplier}"), left(72.0), 3.0, heat);
    meter(
        canvas,
        left(120.0),
        run.combo.1 as f32 * DT / run.tuning.score.combo_window,
        color::AMBER,
    );
    canvas
        .text("Level", left(148.0))
        .align(Align::Center)
        .tint(color::GREY);
    figure(
        canvas,
        format_args!("{}", run.level),
        left(148.0),
        2.0,
        color::CREAM,
    );
    canvas
        .text(format_args!("Seed\n{}", run.seed), left(204.0))
        .align(Align::Center)
        .wrap(88.0)
        .tint(color::GREY);

    let seconds = run.seconds_left();
    caption(canvas, kit.icon(Icon::Clock), "Time", right(40.0));
    if seconds < URGENT {
        let is_beat = seconds.fract() > 0.8;
        let shiver = Vec2::X * (run.now % 2) as f32 * f32::from(is_beat) * 2.0;
        figure(
            canvas,
            format_args!("{seconds:.1}"),
            right(40.0) + shiver,
            3.0,
            if is_beat { color::CREAM } else { color::FIRE },
        );
    } else {
        figure(
            canvas,
            format_args!("{:.0}", seconds.ceil()),
            right(40.0),
            3.0,
            color::CREAM,
        );
    }
    meter(
        canvas,
        right(88.0),
        seconds / run.tuning.run.seconds(run.level),
        if seconds < URGENT {
            color::FIRE
        } else {
            color::SKY
        },
    );

    let is_open = run.is_exit_open();
    caption(
        canvas,
        kit.icon(if is_open { Icon::Tick } else { Icon::Box }),
        if is_open { "Exit open" } else { "Quota" },
        right(112.0),
    );
    figure(
        canvas,
        format_args!("{}/{}", run.broken, run.quota()),
        right(112.0),
        2.0,
        if is_open { color::GREEN } else { color::CREAM },
    );
    meter(
        canvas,
        right(150.0),
        run.broken as f32 / run.quota() as f32,
        color::GREEN,
    );

    let charge = 1.0 - run.machine.cooldown as f32 * DT / run.tuning.drill.dash_cooldown.max(DT);
    caption(canvas, kit.icon(Icon::Dash), "Dash", right(172.0));
    meter(
        canvas,
        right(187.0),
        charge,
        if charge >= 1.0 {
            color::YELLOW
        } else {
            color::GREY
        },
    );
    canvas
        .text(
            format_args!("[{}] drill\n[{}] dash", buttons[0], buttons[1]),
            right(204.0),
        )
        .align(Align::Center)
        .tint(color::GREY);
}
