//! The game-over screen, and the top ten.

use super::sim::Run;
use crate::common::{
    kit::{SCREEN, color, label, layer},
    menu::{heading, shade},
    progress::{DrillRun, Scores, TOP_SCORES},
};
use shortfuse::prelude::*;
use std::fmt::Display;

const TABLE_SIZE: Vec2 = vec2(188.0, 154.0);
/// The right edge of each of the table's columns.
const COLUMNS: [f32; 4] = [20.0, 72.0, 112.0, 180.0];
const ROW_HEIGHT: f32 = 13.0;

/// The top ten with its top left here, and with one place lit.
pub fn draw_scores(canvas: &mut Canvas, scores: &Scores, lit: Option<usize>, at: Vec2) {
    canvas.panel(Rect::at(at, TABLE_SIZE), &Theme::default());
    let mut draw_row = |y: f32, tint, cells: [&dyn Display; 4]| {
        for (cell, x) in cells.into_iter().zip(COLUMNS) {
            canvas
                .text(cell, at + vec2(x, y))
                .align(Align::Right)
                .tint(tint);
        }
    };
    draw_row(5.0, color::AMBER, [&"#", &"Score", &"Level", &"Seed"]);
    for place in 0..TOP_SCORES {
        let y = 20.0 + place as f32 * ROW_HEIGHT;
        let rank = place + 1;
        let tint = if lit == Some(place) {
            color::GREEN
        } else {
            color::CREAM
        };
        match scores.runs.get(place) {
            Some(run) => draw_row(y, tint, [&rank, &run.score, &run.level, &run.seed]),
            None => draw_row(y, color::SLATE, [&rank, &"–", &"–", &"–"]),
        }
    }
}

/// Saves the run in the top ten, and gives its place, from 0, if it earned one.
pub fn enter(run: &Run, unfinished: bool, ctx: &mut Context) -> Option<usize> {
    let mut scores: Scores = ctx.saves.load();
    let place = scores.record(DrillRun {
        score: run.driller().score,
        level: run.level,
        seed: run.seed,
        unfinished,
    });
    if place.is_some() {
        ctx.saves.store(&scores);
    }
    place
}

#[derive(Clone)]
pub struct GameOver {
    scores: Scores,
    place: Option<usize>,
    entrance: Tween,
}

impl GameOver {
    pub fn new(place: Option<usize>, ctx: &mut Context) -> Self {
        Self {
            scores: ctx.saves.load(),
            place,
            entrance: Tween::new(0.0, 1.0, 0.5, Ease::Back),
        }
    }

    pub fn update(&mut self) {
        self.entrance.update(DT);
    }

    pub fn draw(&self, run: &Run, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::MENU);
        let shown = self.entrance.value();
        let middle = SCREEN.x / 2.0;
        shade(&mut canvas, 0.78 * shown.min(1.0));
        let title = if self.place == Some(0) {
            "New best!"
        } else {
            "Time's up!"
        };
        heading(&mut canvas, title, 22.0 * shown);
        let summary = format_args!("{} points, level {}", run.driller().score, run.level);
        label(&mut canvas, summary, vec2(middle, 52.0), Align::Center);
        let table_at = vec2(middle - TABLE_SIZE.x / 2.0, 74.0 + 200.0 * (1.0 - shown));
        draw_scores(&mut canvas, &self.scores, self.place, table_at);
        let [again, menu] = ["restart", "pause"].map(|action| canvas.input().prompt(action));
        let hint = format_args!("[{again}] go again      [{menu}] menu");
        label(&mut canvas, hint, vec2(middle, 242.0), Align::Center).tint(color::GREY);
    }
}
