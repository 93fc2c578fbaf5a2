//! The game-over screen, and the top ten.

use super::sim::Run;
use crate::common::{
    kit::{SCREEN, color, label, layer},
    menu::{heading, shade},
    progress::{DrillRun, Scores, TOP_SCORES},
};
use shortfuse::prelude::*;
use std::fmt::Write;

const TABLE: Vec2 = vec2(188.0, 154.0);

/// The top ten with its top left here, and with one place lit.
pub fn draw_scores(canvas: &mut Canvas, scores: &Scores, lit: Option<usize>, at: Vec2) {
    canvas.panel(Rect::at(at, TABLE), &Theme::default());
    let mut row = |line: usize, tint, cells: [std::fmt::Arguments; 4]| {
        for (cell, x) in cells.into_iter().zip([20.0, 72.0, 112.0, 180.0]) {
            canvas
                .text(
                    cell,
                    at + vec2(x, 5.0 + line as f32 * 13.0 + f32::from(line > 0) * 2.0),
                )
                .align(Align::Right)
                .tint(tint);
        }
    };
    row(
        0,
        color::AMBER,
        [
            format_args!("#"),
            format_args!("Score"),
            format_args!("Level"),
            format_args!("Seed"),
        ],
    );
    for place in 0..TOP_SCORES {
        let tint = if lit == Some(place) {
            color::GREEN
        } else {
            color::CREAM
        };
        match scores.runs.get(place) {
            Some(DrillRun { score, level, seed }) => row(
                place + 1,
                tint,
                [
                    format_args!("{}", place + 1),
                    format_args!("{score}"),
                    format_args!("{level}"),
                    format_args!("{seed}"),
                ],
            ),
            None => row(
                place + 1,
                color::SLATE,
                [
                    format_args!("{}", place + 1),
                    format_args!("–"),
                    format_args!("–"),
                    format_args!("–"),
                ],
            ),
        }
    }
}

pub struct GameOver {
    scores: Scores,
    place: Option<usize>,
    entrance: Tween,
    hint: String,
}

impl GameOver {
    /// Enters the run in the top ten, and saves that at once.
    pub fn new(run: &Run, ctx: &mut Context) -> Self {
        let mut scores: Scores = ctx.saves.load();
        let place = scores.record(DrillRun {
            score: run.score,
            level: run.level,
            seed: run.seed,
        });
        if place.is_some() {
            ctx.saves.store(&scores);
        }
        Self {
            scores,
            place,
            entrance: Tween::new(0.0, 1.0, 0.5, Ease::Back),
            hint: String::new(),
        }
    }

    pub fn update(&mut self, input: &Input) {
        self.entrance.update(DT);
        self.hint.clear();
        let _ = write!(
            self.hint,
            "[{}] go again      [{}] menu",
            input.prompt("restart"),
            input.prompt("pause")
        );
    }

    pub fn draw(&self, run: &Run, canvas: &mut Canvas) {
        let (mut canvas, shown, middle) = (
            canvas.layer(layer::MENU),
            self.entrance.value(),
            SCREEN.x / 2.0,
        );
        shade(&mut canvas, 0.78 * shown.min(1.0));
        heading(
            &mut canvas,
            if self.place == Some(0) {
                "New best!"
            } else {
                "Time's up!"
            },
            22.0 * shown,
        );
        label(
            &mut canvas,
            format_args!("{} points, level {}", run.score, run.level),
            vec2(middle, 52.0),
            Align::Center,
        );
        draw_scores(
            &mut canvas,
            &self.scores,
            self.place,
            vec2(middle - TABLE.x / 2.0, 74.0 + 200.0 * (1.0 - shown)),
        );
        label(&mut canvas, &self.hint, vec2(middle, 242.0), Align::Center).tint(color::GREY);
    }
}
