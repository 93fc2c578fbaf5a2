//! The rules of one fight.

use super::card::{Card, Effect};
use super::pests::Pest;
use shortfuse::prelude::*;

/// Her place among the fighters. The pests follow.
pub const WITCH: usize = 0;
pub const WITCH_HEALTH: i32 = 30;
pub const SUN_PER_TURN: i32 = 3;
const HAND_SIZE: i32 = 5;

#[derive(Clone, Default, serde::Serialize)]
pub struct Fighter {
    pub health: i32,
    pub block: i32,
    pub poison: i32,
    /// What it has just felt, until the table has shown that.
    #[serde(skip)]
    pub news: Option<(Effect, i32)>,
    #[serde(skip)]
    pub pest: Option<&'static Pest>,
}

impl Fighter {
    pub fn max_health(&self) -> i32 {
        self.pest.map_or(WITCH_HEALTH, |pest| pest.health)
    }
}

#[derive(Clone, Default, serde::Serialize)]
pub struct Fight {
    pub fighters: Vec<Fighter>,
    pub deck: Vec<Card>,
    /// The hand and the piles hold places in the deck.
    pub hand: Vec<usize>,
    draw_pile: Vec<usize>,
    discards: Vec<usize>,
    pub sun: i32,
    turn: usize,
    /// Those that have yet to move. On the witch's turn there are none.
    pub waiting_pests: Vec<usize>,
    #[serde(skip)]
    rng: Rng,
}

impl Fight {
    pub fn new(deck: Vec<Card>, health: i32, pests: &[&'static Pest], rng: Rng) -> Self {
        let mut fight = Self {
            discards: (0..deck.len()).collect(),
            deck,
            rng,
            ..Self::default()
        };
        for pest in [None].into_iter().chain(pests.iter().copied().map(Some)) {
            fight.fighters.push(Fighter {
                health: pest.map_or(health, |pest| pest.health),
                pest,
                ..Fighter::default()
            });
        }
        fight
    }

    pub fn is_alive(&self, who: usize) -> bool {
        self.fighters[who].health > 0
    }

    pub fn living_pests(&self) -> Vec<usize> {
        let pests = WITCH + 1..self.fighters.len();
        pests.filter(|&who| self.is_alive(who)).collect()
    }

    pub fn is_over(&self) -> bool {
        !self.is_alive(WITCH) || self.living_pests().is_empty()
    }

    /// What a pest will do next.
    pub fn intent(&self, who: usize) -> Option<(Effect, i32)> {
        let moves = self.fighters[who].pest?.moves;
        Some(moves[self.turn % moves.len()])
    }

    pub fn can_afford(&self, card: usize) -> bool {
        self.deck[card].face().cost <= self.sun
    }

    pub fn can_play(&self, card: usize, target: usize) -> bool {
        let (first_effect, _) = self.deck[card].face().effects[0];
        let suits = first_effect.is_harmful() == (target != WITCH);
        suits && self.is_alive(target) && self.can_afford(card)
    }

    pub fn play(&mut self, card: usize, target: usize) {
        let face = self.deck[card].face();
        self.sun -= face.cost;
        self.hand.retain(|&held| held != card);
        for &(effect, amount) in face.effects {
            if effect == Effect::HitAll {
                for who in self.living_pests() {
                    self.apply(who, effect, amount);
                }
            } else {
                let who = if effect.is_harmful() { target } else { WITCH };
                self.apply(who, effect, amount);
            }
        }
        self.discards.push(card);
    }

    pub fn start_turn(&mut self) {
        self.fighters[WITCH].block = 0;
        self.sun = SUN_PER_TURN;
        self.draw(HAND_SIZE);
    }

    pub fn end_turn(&mut self) {
        self.discards.append(&mut self.hand);
        self.waiting_pests = self.living_pests();
    }

    pub fn move_next_pest(&mut self) {
        let who = self.waiting_pests.remove(0);
        let pest = &mut self.fighters[who];
        pest.block = 0;
        if pest.poison > 0 {
            let harm = pest.poison;
            pest.poison -= 1;
            self.apply(who, Effect::Hit, harm);
        }
        if self.is_alive(who)
            && let Some((effect, amount)) = self.intent(who)
        {
            let target = if effect.is_harmful() { WITCH } else { who };
            self.apply(target, effect, amount);
        }
        if self.waiting_pests.is_empty() {
            self.turn += 1;
            self.start_turn();
        }
    }

    fn apply(&mut self, who: usize, effect: Effect, amount: i32) {
        let fighter = &mut self.fighters[who];
        fighter.news.get_or_insert((effect, amount));
        match effect {
            Effect::Hit | Effect::HitAll => {
                let blocked = amount.min(fighter.block);
                fighter.block -= blocked;
                fighter.health = (fighter.health - amount + blocked).max(0);
            }
            Effect::Poison => fighter.poison += amount,
            Effect::Block => fighter.block += amount,
            Effect::Heal => fighter.health = (fighter.health + amount).min(fighter.max_health()),
            Effect::Draw => self.draw(amount),
            Effect::Sun => self.sun += amount,
        }
    }

    fn draw(&mut self, count: i32) {
        for _ in 0..count {
            if self.draw_pile.is_empty() {
                self.draw_pile.append(&mut self.discards);
                self.rng.shuffle(&mut self.draw_pile);
            }
            self.hand.extend(self.draw_pile.pop());
        }
    }
}
