//! The pests, and the nights on which they come.

use super::card::Effect::{self, Block, Heal, Hit};

#[derive(Clone)]
pub struct Pest {
    pub name: &'static str,
    pub frame: u32,
    pub health: i32,
    /// One a turn, round and round.
    pub moves: &'static [(Effect, i32)],
}

#[rustfmt::skip]
const PESTS: [Pest; 4] = [
    Pest { name: "Slug", frame: 0, health: 16, moves: &[(Hit, 5), (Hit, 6), (Heal, 5)] },
    Pest { name: "Crow", frame: 1, health: 12, moves: &[(Hit, 3), (Hit, 8)] },
    Pest { name: "Mole", frame: 2, health: 28, moves: &[(Block, 8), (Hit, 11)] },
    Pest { name: "Toad King", frame: 3, health: 54, moves: &[(Hit, 7), (Block, 10), (Hit, 16)] },
];

#[derive(Clone)]
pub struct Night {
    /// The first of them speaks.
    pub pests: &'static [&'static Pest],
    pub taunt: &'static str,
}

pub const NIGHTS: [Night; 3] = [
    Night {
        pests: &[&PESTS[0], &PESTS[1]],
        taunt: "Lovely lettuces. What will you do about it? Drag a card onto me?",
    },
    Night {
        pests: &[&PESTS[2], &PESTS[0], &PESTS[1]],
        taunt: "I have a permit to dig up this whole garden. The crow signed it.",
    },
    Night {
        pests: &[&PESTS[3], &PESTS[1]],
        taunt: "Kneel! By sunrise your cabbage patch shall be the royal pond.",
    },
];
