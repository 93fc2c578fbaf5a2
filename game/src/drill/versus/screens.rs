//! Draws the lobby and the results of a versus.

use super::{Versus, hud::SEAT_COLORS};
use crate::{
    common::{
        kit::{SCREEN, color, label, layer},
        menu::{heading, shade},
    },
    drill::view::{BOARD, drill_sprite, frame},
};
use shortfuse::prelude::*;

const RULES: [(u32, &str); 3] = [
    (
        frame::KEY,
        "Drill keys as they appear. Whoever\nhas the most at the end wins.",
    ),
    (
        frame::SAFE,
        "Dash into a safe for its key,\nor into a rival to steal one.",
    ),
    (
        frame::SAW,
        "Saws, blasts and dashes stun.\nBots drive the empty seats.",
    ),
];
const TABLE: Rect = Rect::new(110.0, 58.0, 260.0, 130.0);
/// The right edges of the columns of keys, points and wins.
const COLUMNS: [f32; 3] = [156.0, 210.0, 250.0];
const ROW_HEIGHT: f32 = 27.0;

impl Versus {
    pub(super) fn draw_lobby(&self, menu: &Menu, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::MENU);
        canvas.rect(BOARD, color::INK.faded(0.88));
        heading(&mut canvas, "Versus", 24.0);
        for (row, (frame, rule)) in RULES.into_iter().enumerate() {
            let at = vec2(BOARD.min.x + 46.0, 60.0 + 34.0 * row as f32);
            canvas.sprite(
                self.kit.art.drill_tiles.frame(frame),
                at + vec2(-16.0, 12.0),
            );
            label(&mut canvas, rule, at, Align::Left);
        }
        canvas.menu(menu);
    }

    pub(super) fn draw_results(&self, menu: &Menu, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::MENU);
        shade(&mut canvas, 0.85);
        if let Some(winner) = self.round.leader() {
            let title = format_args!("{} {} wins!", self.title(winner), winner + 1);
            label(
                &mut canvas,
                title,
                vec2(SCREEN.x / 2.0, 12.0),
                Align::Center,
            )
            .scale(3.0)
            .tint(SEAT_COLORS[winner]);
        } else {
            heading(&mut canvas, "A draw!", 20.0);
        }
        canvas.panel(TABLE, &Theme::default());
        for (name, x) in ["Keys", "Points", "Wins"].into_iter().zip(COLUMNS) {
            label(&mut canvas, name, TABLE.min + vec2(x, 4.0), Align::Right).tint(color::AMBER);
        }
        let mut at = TABLE.min + Vec2::Y * 25.0;
        let seats = 0..self.seats.len();
        for place in seats.clone() {
            for seat in seats
                .clone()
                .filter(|&seat| self.round.place(seat) == place)
            {
                self.draw_result(seat, at, &mut canvas);
                at.y += ROW_HEIGHT;
            }
        }
        canvas.menu(menu);
    }

    fn draw_result(&self, seat: usize, at: Vec2, canvas: &mut Canvas) {
        let driller = &self.round.field.drillers[seat];
        let place = format_args!("{}.", self.round.place(seat) + 1);
        label(canvas, place, at + Vec2::X * 10.0, Align::Left);
        canvas.sprite(drill_sprite(&self.kit, seat, 0), at + vec2(40.0, 6.0));
        let name = format_args!("{} {}", self.title(seat), seat + 1);
        label(canvas, name, at + Vec2::X * 58.0, Align::Left).tint(SEAT_COLORS[seat]);
        let [keys_x, points_x, wins_x] = COLUMNS;
        label(canvas, driller.keys, at + vec2(keys_x, -7.0), Align::Right).scale(2.0);
        label(canvas, driller.score, at + Vec2::X * points_x, Align::Right).tint(color::GREY);
        label(
            canvas,
            self.seats[seat].wins,
            at + Vec2::X * wins_x,
            Align::Right,
        );
    }
}
