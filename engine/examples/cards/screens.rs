//! The screens round the fights: the title, the endings and the choice of a reward.

use super::art::{Art, CARD_SIZE, CREAM, GOLD};
use super::card::Card::{self, *};
use shortfuse::prelude::*;

const DECK_PANEL: Rect = Rect::new(1300.0, 330.0, 500.0, 620.0);
const OFFER_SCALE: f32 = 1.3;
const OFFERS: [Card; 3] = [Toadstool, Moon, Pumpkin];

pub fn offer_at(index: usize) -> Vec2 {
    vec2(300.0 + index as f32 * 370.0, 620.0)
}

#[derive(Clone, Default)]
pub struct Reward {
    focused: Option<usize>,
}

impl Reward {
    /// True once the deck has gained or lost a card.
    pub fn update(&mut self, ui: &mut WidgetUi, art: &Art, deck: &mut Vec<Card>) -> bool {
        let size_before = deck.len();
        self.focused = None;
        for (index, card) in OFFERS.into_iter().enumerate() {
            let place = Rect::centered(offer_at(index), CARD_SIZE * OFFER_SCALE);
            let offer = ui.area(place).tooltip(card.face().tip);
            if offer.has_focus() {
                self.focused = Some(index);
            }
            if offer.chosen() {
                deck.push(card);
            }
        }
        ui.panel(DECK_PANEL);
        ui.list(DECK_PANEL.grown(-24.0), 10.0, |ui, rows| {
            deck.retain(|&card| {
                let row = ui.button(rows.take(88.0), card.face().name);
                !row.icon(art.pictures.frame(card as u32)).chosen()
            });
        });
        deck.len() != size_before
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.label(canvas, "Plant a new card", vec2(670.0, 280.0), 64.0, GOLD);
        art.label(canvas, "or compost one", vec2(1550.0, 280.0), 48.0, GOLD);
        for (index, card) in OFFERS.into_iter().enumerate() {
            let bob = (canvas.time() * 2.0 + index as f32).sin() * 8.0;
            let at = offer_at(index) + vec2(0.0, bob);
            if self.focused == Some(index) {
                canvas.glow(at, 400.0, GOLD);
            }
            art.card(&mut canvas.transformed(at, OFFER_SCALE), card);
        }
    }
}

/// The witch before a fan of cards, under two lines.
pub fn draw_poster(canvas: &mut Canvas, art: &Art, title: &str, line: &str) {
    let middle = vec2(960.0, 530.0);
    for (card, side) in [(Whip, -2.0), (Bees, -1.1), (Moon, 1.1), (Hedge, 2.0)] {
        let sway = (canvas.time() + side).sin() * 0.03;
        let at = middle + vec2(side * 290.0, side * side * 20.0);
        art.card(&mut canvas.turned(at, side * 0.12 + sway), card);
    }
    canvas.glow(middle, 320.0, GOLD.faded(0.4));
    canvas.sprite(art.witch, middle).scale(1.7);
    art.label(canvas, title, vec2(960.0, 150.0), 125.0, GOLD);
    art.label(canvas, line, vec2(960.0, 270.0), 38.0, CREAM);
}
