//! The eight cards, and what they do.

use Card::*;
use Effect::*;

pub const STARTING_DECK: [Card; 10] =
    [Whip, Whip, Whip, Whip, Hedge, Hedge, Hedge, Beam, Can, Bees];
pub const RARE: [Card; 2] = [Bees, Moon];

/// What a card or a pest does.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Hit,
    HitAll,
    Poison,
    Block,
    Heal,
    Draw,
    Sun,
}

impl Effect {
    /// The words before and after its amount on a card.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Hit => ["Deal ", " to one pest.\n"],
            HitAll => ["Deal ", " to every pest.\n"],
            Poison => ["Poison ", " on one pest.\n"],
            Block => ["Block ", ".\n"],
            Heal => ["Heal ", ".\n"],
            Draw => ["Draw ", ".\n"],
            Sun => ["Gain ", ".\n"],
        }
    }

    pub fn is_harmful(self) -> bool {
        matches!(self, Hit | HitAll | Poison)
    }
}

/// In the order of their pictures.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Card {
    Whip,
    Beam,
    Can,
    Hedge,
    Toadstool,
    Bees,
    Pumpkin,
    Moon,
}

#[derive(Clone)]
pub struct Face {
    pub name: &'static str,
    pub cost: i32,
    pub effects: &'static [(Effect, i32)],
    pub tip: &'static str,
}

#[rustfmt::skip]
const FACES: [Face; 8] = [
    Face { name: "Thorn Whip", cost: 1, effects: &[(Hit, 6)], tip: "Drop it on a pest." },
    Face { name: "Sun Beam", cost: 2, effects: &[(Hit, 13), (Draw, 1)], tip: "Drop it on a big pest." },
    Face { name: "Watering Can", cost: 1, effects: &[(Heal, 4), (Draw, 1)], tip: "Witches need watering too." },
    Face { name: "Hedge Wall", cost: 1, effects: &[(Block, 6)], tip: "Guards the witch for a turn." },
    Face { name: "Toadstool", cost: 1, effects: &[(Poison, 5)], tip: "Poison hurts on each turn, and fades by 1." },
    Face { name: "Bee Swarm", cost: 1, effects: &[(HitAll, 5)], tip: "Rare. Drop it on any pest to sting them all." },
    Face { name: "Pumpkin", cost: 2, effects: &[(Hit, 10), (Block, 8)], tip: "Throw half, and hide behind the rest." },
    Face { name: "Moon Flower", cost: 0, effects: &[(Sun, 1), (Draw, 2)], tip: "Rare. Drop it on the witch for a longer turn." },
];

impl Card {
    pub fn face(self) -> &'static Face {
        &FACES[self as usize]
    }
}
