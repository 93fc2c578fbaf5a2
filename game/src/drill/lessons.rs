//! Explains each thing on the board when it first appears: on a card before the level, and in notes
//! beside it.

use super::{board::Cell, controls::Controls, field::Field, view::frame};
use crate::common::{
    kit::{Kit, SCREEN, color, label, layer},
    menu::shade,
};
use shortfuse::prelude::*;

/// Seconds for which a card stays if nothing is pressed.
const CARD_TIME: f32 = 12.0;
/// After an exit, the presses of this many seconds were meant for the last level.
pub const STRAY_PRESS_TIME: f32 = 0.7;
const CARD_WIDTH: f32 = 232.0;
const CARD_ROW_HEIGHT: f32 = 42.0;
const NOTE_HEIGHT: f32 = 37.0;
/// More lessons than this take turns, for `PAGE_TIME` seconds each.
const PER_PAGE: usize = 3;
const PAGE_TIME: f32 = 4.0;

struct Lesson {
    name: &'static str,
    frame: u32,
    /// Two lines of the card.
    text: &'static str,
    /// Two lines beside the board.
    note: &'static str,
    is_on: fn(&Field) -> bool,
}

static LESSONS: [Lesson; 8] = [
    Lesson {
        name: "Key",
        frame: frame::KEY,
        text: "Drill every key, and your quota\nof boxes, to open the exit.",
        note: "Keys and boxes\nopen the exit.",
        is_on: |field| field.board.has(Cell::Key),
    },
    Lesson {
        name: "Exit",
        frame: frame::OPEN_EXIT,
        text: "It pays for each second to spare,\ntimes your multiplier, which you keep.",
        note: "It pays for\nspare time.",
        is_on: |_| true,
    },
    Lesson {
        name: "Saw",
        frame: frame::SAW,
        text: "A hit costs time and your multiplier.\nDash into it to knock it out.",
        note: "Dodge it, or\ndash into it.",
        is_on: |field| field.hazards.iter().any(|hazard| !hazard.is_bat()),
    },
    Lesson {
        name: "Hard box",
        frame: frame::HARD,
        text: "It takes two hits of the drill,\nor one dash.",
        note: "Two hits, or\none dash.",
        is_on: |field| field.board.has(Cell::Hard),
    },
    Lesson {
        name: "Charge",
        frame: frame::CHARGE,
        text: "Hit it and get out of its ring.\nIts blast breaks boxes for you.",
        note: "Hit it, and\nget clear.",
        is_on: |field| field.board.has(Cell::Charge),
    },
    Lesson {
        name: "Hourglass",
        frame: frame::TIME,
        text: "Break it to put seconds back\non the clock.",
        note: "Break it for\nmore time.",
        is_on: |field| field.board.has(Cell::Time),
    },
    Lesson {
        name: "Safe",
        frame: frame::SAFE,
        text: "It holds a key, and no drill bites it.\nDash into it, or blast it.",
        note: "Dash into it\nfor its key.",
        is_on: |field| field.board.has(Cell::Safe),
    },
    Lesson {
        name: "Bat",
        frame: frame::BAT,
        text: "It flies at you, over everything.\nKeep moving, or dash into it.",
        note: "It hunts you.\nDash into it.",
        is_on: |field| field.hazards.iter().any(|hazard| hazard.is_bat()),
    },
];

#[derive(Clone)]
struct Card {
    seconds: f32,
    deaf_time: f32,
}

#[derive(Clone, Default)]
pub struct Lessons {
    is_taught: [bool; LESSONS.len()],
    /// Those that are new on this level.
    new: Vec<&'static Lesson>,
    card: Option<Card>,
    /// Since the level began.
    seconds: f32,
}

impl Lessons {
    /// Finds what is new on a level.
    pub fn begin_level(&mut self, field: &Field) {
        self.new.clear();
        self.card = None;
        self.seconds = 0.0;
        for (lesson, is_taught) in LESSONS.iter().zip(&mut self.is_taught) {
            if !*is_taught && (lesson.is_on)(field) {
                *is_taught = true;
                self.new.push(lesson);
            }
        }
    }

    /// Shows the card, if anything is new. No press closes it in its first `deaf_time` seconds.
    pub fn open_card(&mut self, deaf_time: f32) {
        if !self.new.is_empty() {
            self.card = Some(Card {
                seconds: 0.0,
                deaf_time,
            });
        }
    }

    pub fn is_card_open(&self) -> bool {
        self.card.is_some()
    }

    pub fn update(&mut self, controls: &Controls, is_accepted: bool) {
        self.seconds += DT;
        if let Some(card) = &mut self.card {
            card.seconds += DT;
            let is_pressed = is_accepted || controls.has_any_press();
            if (is_pressed && card.seconds > card.deaf_time) || card.seconds > CARD_TIME {
                self.card = None;
            }
        }
    }

    fn page(&self) -> &[&'static Lesson] {
        let turn = (self.seconds / PAGE_TIME) as usize;
        let mut pages = self.new.chunks(PER_PAGE).cycle();
        pages.nth(turn).unwrap_or_default()
    }

    /// The notes, with their top left here.
    pub fn draw_notes(&self, kit: &Kit, at: Vec2, canvas: &mut Canvas) {
        for (row, lesson) in self.page().iter().enumerate() {
            let at = at + Vec2::Y * NOTE_HEIGHT * row as f32;
            let ground = Rect::at(at - vec2(3.0, 1.0), vec2(100.0, NOTE_HEIGHT - 1.0));
            canvas.rect(ground, color::NIGHT);
            canvas.sprite(
                kit.art.drill_tiles.frame(lesson.frame),
                at + vec2(8.0, 17.0),
            );
            let name_at = at + Vec2::X * 20.0;
            label(canvas, lesson.name, name_at, Align::Left).tint(color::YELLOW);
            label(canvas, lesson.note, name_at + Vec2::Y * 11.0, Align::Left).tint(color::GREY);
        }
    }

    pub fn draw_card(&self, kit: &Kit, canvas: &mut Canvas) {
        let Some(card) = &self.card else {
            return;
        };
        let mut canvas = canvas.layer(layer::HUD);
        shade(&mut canvas, 0.35);
        let height = self.page().len() as f32 * CARD_ROW_HEIGHT + 26.0;
        let panel = Rect::centered(SCREEN / 2.0, vec2(CARD_WIDTH, height));
        canvas.panel(panel, &Theme::default());
        for (row, lesson) in self.page().iter().enumerate() {
            let at = panel.min + vec2(44.0, 6.0 + CARD_ROW_HEIGHT * row as f32);
            let picture = kit.art.drill_tiles.frame(lesson.frame);
            canvas.sprite(picture, at + vec2(-21.0, 18.0)).scale(2.0);
            canvas.text(lesson.name, at).tint(color::YELLOW);
            canvas
                .text(lesson.text, at + Vec2::Y * 12.0)
                .tint(color::CREAM);
        }
        if card.seconds > card.deaf_time {
            let drill = canvas.input().prompt("drill");
            let at = vec2(SCREEN.x / 2.0, panel.max.y - 17.0);
            label(&mut canvas, format_args!("[{drill}] go"), at, Align::Center).tint(color::GREEN);
        }
    }

    pub fn state(&self) -> Value {
        let names: Vec<_> = self.new.iter().map(|lesson| lesson.name).collect();
        json!({ "new": names, "card": self.is_card_open() })
    }
}
