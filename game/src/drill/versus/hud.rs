//! What a versus shows beside and over its board: a card and a tag for each seat, and the clock.

use super::{
    Versus,
    seats::{self, MAX_SEATS, Person},
};
use crate::{
    common::kit::{Icon, SCREEN, color, label, layer},
    drill::{
        hud::{LEFT, RIGHT, URGENT, draw_urgency, meter, ribbon},
        view::{BOARD, drill_sprite, frame, place},
    },
};
use shortfuse::prelude::*;

/// As the drills of `drill.png`.
pub const SEAT_COLORS: [Color; MAX_SEATS] =
    [color::FIRE, color::SKY, color::YELLOW, Color::hex(0xffa9a3)];
/// The middle of each card's top edge. They lie as the seats' corners do, clear of the thumbs.
const CARD_TOPS: [Vec2; MAX_SEATS] = [
    vec2(LEFT, 15.0),
    vec2(RIGHT, 108.0),
    vec2(RIGHT, 15.0),
    vec2(LEFT, 108.0),
];
const CARD_SIZE: Vec2 = vec2(94.0, 90.0);

/// A seat's number on its colour. A bot's is hollow, so that people find their own at a glance.
fn draw_tag(seat: usize, is_bot: bool, at: Vec2, canvas: &mut Canvas) {
    let (ground, digit) = if is_bot {
        (color::INK, SEAT_COLORS[seat])
    } else {
        (SEAT_COLORS[seat], color::INK)
    };
    let tag = Rect::centered(at, vec2(9.0, 9.0));
    if !is_bot {
        canvas.rect(tag.grown(2.0), color::INK);
        canvas.rect(tag.grown(1.0), color::CREAM);
    }
    canvas.rect(tag, ground);
    canvas
        .text(seat + 1, vec2(at.x, tag.min.y - 2.0))
        .align(Align::Center)
        .tint(digit);
}

impl Versus {
    /// "Player" or "Bot", to go before a seat's number.
    pub(super) fn title(&self, seat: usize) -> &'static str {
        if self.seats[seat].person.is_some() {
            "Player"
        } else {
            "Bot"
        }
    }

    pub(super) fn draw_seat_cards(&self, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::HUD);
        for seat in 0..self.seats.len() {
            self.draw_seat_card(seat, &mut canvas);
        }
    }

    fn draw_seat_card(&self, seat: usize, canvas: &mut Canvas) {
        let field = &self.round.field;
        let driller = &field.drillers[seat];
        let top = CARD_TOPS[seat];
        let card = Rect::at(top - Vec2::X * CARD_SIZE.x / 2.0, CARD_SIZE);
        let has_person = self.seats[seat].person.is_some();
        canvas.rect(card, color::NIGHT);
        canvas.border(
            card,
            1.0,
            if has_person {
                SEAT_COLORS[seat]
            } else {
                color::SLATE
            },
        );
        let name = format_args!("{} {}", self.title(seat), seat + 1);
        label(canvas, name, top + Vec2::Y * 2.0, Align::Center).tint(SEAT_COLORS[seat]);
        if self.round.leader() == Some(seat) {
            canvas.sprite(self.kit.icon(Icon::Star), card.min + 9.0);
        }
        canvas.sprite(drill_sprite(&self.kit, seat, 0), top + vec2(29.0, 28.0));
        canvas.sprite(
            self.kit.art.drill_tiles.frame(frame::LOOSE_KEY),
            top + vec2(-30.0, 29.0),
        );
        label(canvas, driller.keys, top + vec2(-18.0, 16.0), Align::Left).scale(2.0);
        let charge = driller.machine.dash_charge(&field.tuning.drill);
        let tint = if charge >= 1.0 {
            color::YELLOW
        } else {
            color::GREY
        };
        meter(canvas, top + Vec2::Y * 44.0, charge, tint);
        self.draw_controls(seat, top + Vec2::Y * 52.0, canvas);
    }

    /// A person's buttons, or how to take the seat from its bot.
    fn draw_controls(&self, seat: usize, at: Vec2, canvas: &mut Canvas) {
        let input = canvas.input();
        let is_next_free = seats::count_people(&self.seats) == seat;
        let mut write = |text: std::fmt::Arguments, tint| {
            canvas.text(text, at).align(Align::Center).tint(tint);
        };
        match self.seats[seat].person {
            Some(Person::Player(number)) => {
                let [drill, dash] =
                    ["drill", "dash"].map(|action| input.player(number).prompt(action));
                write(format_args!("[{drill}] drill\n[{dash}] dash"), color::GREY);
            }
            Some(Person::Half(half)) => {
                let [drill, dash] = [half.drill, half.dash].map(|key| input.label(key));
                write(
                    format_args!("{}\n[{drill}] drill\n[{dash}] dash", half.name),
                    color::GREY,
                );
            }
            None if !is_next_free => {}
            None if seats::can_share_keyboard(&self.seats, input) => {
                let share = input.prompt("share_keyboard");
                write(
                    format_args!("Join by pad, or\n[{share}] for arrows"),
                    color::GREEN,
                );
            }
            None if seat > 0 => write(format_args!("Press a button\nto join"), color::GREEN),
            None => write(
                format_args!("[{}]\nto join", input.prompt("drill")),
                color::GREEN,
            ),
        }
    }

    pub(super) fn draw_round_hud(&self, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::HUD);
        self.draw_clock(&mut canvas);
        for (seat, driller) in self.round.field.drillers.iter().enumerate() {
            let machine = &driller.machine;
            let at = place(canvas.lerp(machine.previous, machine.center()));
            let is_bot = self.seats[seat].person.is_none();
            draw_tag(seat, is_bot, at.round() + vec2(0.5, -15.5), &mut canvas);
        }
        if self.round.countdown > 0 {
            let count = self.round.countdown.div_ceil(ticks(1.0));
            label(
                &mut canvas,
                count,
                SCREEN / 2.0 - Vec2::Y * 72.0,
                Align::Center,
            )
            .scale(5.0);
            let goal = "Most keys wins. Dash into rivals to steal.";
            ribbon(&mut canvas, goal, BOARD.max.y - 16.0, color::YELLOW);
        }
    }

    fn draw_clock(&self, canvas: &mut Canvas) {
        let seconds = self.round.seconds_left();
        draw_urgency(seconds, canvas);
        let plate = Rect::new(SCREEN.x / 2.0 - 22.0, 5.0, 44.0, 25.0);
        canvas.rect(plate, color::INK);
        canvas.border(plate, 1.0, color::SLATE);
        let tint = if seconds < URGENT {
            color::FIRE
        } else {
            color::CREAM
        };
        let at = vec2(SCREEN.x / 2.0, plate.min.y);
        label(canvas, seconds.ceil(), at, Align::Center)
            .scale(2.0)
            .tint(tint);
    }
}
