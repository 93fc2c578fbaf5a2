//! The score, the hull's gauge and each screen's words.

use super::cave::PAD_COLOR;
use super::letters::write;
use super::level::Level;
use super::{CAVES, Screen, Vector, ship};
use shortfuse::prelude::*;

const MIDDLE: f32 = 640.0;
const TOP: f32 = 32.0;
const PALE: Color = Color::hex(0xa8bce0);
const DANGER: Color = Color::hex(0xff5060);
const SHADE: Color = Color::BLACK.faded(0.45);
const LOW_HULL: f32 = 35.0;
const GAUGE_BARS: u32 = 20;

pub fn draw(canvas: &mut Canvas, game: &Vector) {
    if game.screen != Screen::Title {
        draw_status(canvas, &game.level);
    }
    let (heading, color, next) = match game.screen {
        Screen::Flying => return,
        Screen::Title => ("vector", ship::COLOR, "launch"),
        Screen::Landed => ("landed", PAD_COLOR, "go deeper"),
        Screen::Won => ("all clear", PAD_COLOR, "play again"),
        Screen::Lost => ("wrecked", DANGER, "try again"),
    };
    canvas.rect(Rect::at(Vec2::ZERO, canvas.size()), SHADE);
    let input = canvas.input();
    let mut row = |text: &str, y: f32, height: f32, color: Color| {
        write(canvas, text, vec2(MIDDLE, y), height, color);
    };
    for echo in [4.0, 3.0, 2.0, 1.0, 0.0] {
        let faded = color.faded(1.0 / (1.0 + 6.0 * echo));
        row(heading, 270.0 + 5.0 * echo, 100.0 - 3.0 * echo, faded);
    }
    let fire = input.prompt("fire");
    let go_on = if input.is_touch() { "tap" } else { fire };
    row(&format!("{go_on} to {next}"), 455.0, 22.0, Color::WHITE);
    if game.screen == Screen::Title {
        let thrust = input.prompt("thrust");
        let keys = format!("left right turn   {thrust} thrust   {fire} fire");
        row("shoot every rock - then land", 385.0, 22.0, PALE);
        row(&keys, 520.0, 14.0, PALE);
        row("R restart   F1 physics", 548.0, 14.0, PALE);
    } else {
        row(&format!("score {}", game.level.score), 385.0, 22.0, PALE);
    }
}

fn draw_status(canvas: &mut Canvas, level: &Level) {
    let score = format!("{:06}", level.score);
    write(canvas, &score, vec2(100.0, TOP), 24.0, Color::WHITE);
    let middle = vec2(MIDDLE, TOP);
    if level.rocks.is_empty() && !level.has_landed {
        write(canvas, "land on the pad", middle, 20.0, PAD_COLOR);
    } else {
        let progress = format!("cave {} of {CAVES}", level.number);
        write(canvas, &progress, middle, 16.0, PALE);
    }
    let hull = level.ship.as_ref().map_or(0.0, |ship| ship.hull);
    let color = if hull < LOW_HULL { DANGER } else { ship::COLOR };
    write(canvas, "hull", vec2(1020.0, TOP), 16.0, color);
    for bar in 0..GAUGE_BARS {
        let is_lit = (bar as f32) < hull / ship::FULL_HULL * GAUGE_BARS as f32;
        let opacity = if is_lit { 1.0 } else { 0.2 };
        let at = vec2(1072.0 + 9.0 * bar as f32, TOP);
        let slant = vec2(3.0, -9.0);
        canvas.line(at - slant, at + slant, 2.5, color.faded(opacity));
    }
}
