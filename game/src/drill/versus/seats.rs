//! Who drives each drill of a versus, and how people join.

use super::bot::Bot;
use crate::drill::controls::{Controls, Switch};
use shortfuse::prelude::{Button::*, *};

pub const MIN_SEATS: usize = 2;
pub const MAX_SEATS: usize = 4;

/// The keys of one of two people at a keyboard. The engine's keyboard parts would keep these keys
/// from being rebound in one-player play, so the game reads them itself.
pub struct KeyboardHalf {
    /// In the order of `WAYS`.
    ways: [Button; 4],
    pub drill: Button,
    pub dash: Button,
    pub name: &'static str,
}

static LEFT_HALF: KeyboardHalf = KeyboardHalf {
    ways: [D, S, A, W],
    drill: Space,
    dash: ShiftLeft,
    name: "WASD",
};
static RIGHT_HALF: KeyboardHalf = KeyboardHalf {
    ways: [ArrowRight, ArrowDown, ArrowLeft, ArrowUp],
    drill: M,
    dash: N,
    name: "Arrows",
};

impl KeyboardHalf {
    fn read(&self, input: &Input) -> Controls {
        let switch = |key| Switch {
            held: input.key_held(key),
            pressed: input.key_pressed(key),
        };
        Controls {
            ways: self.ways.map(switch),
            drill: switch(self.drill),
            dash: switch(self.dash),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Person {
    /// One of the engine's players: a pad, the touch screen or the whole keyboard.
    Player(usize),
    Half(&'static KeyboardHalf),
}

#[derive(Clone, Default)]
pub struct Seat {
    /// With none, the bot drives.
    pub person: Option<Person>,
    pub bot: Bot,
    pub wins: u32,
}

impl Seat {
    /// What its person does, unless it has none or their pad is unplugged.
    pub fn read(&self, input: &Input) -> Option<Controls> {
        match self.person? {
            Person::Player(number) if input.player(number).is_unplugged() => None,
            Person::Player(number) => Some(Controls::read(input.player(number))),
            Person::Half(half) => Some(half.read(input)),
        }
    }

    fn has_player(&self, number: usize) -> bool {
        matches!(self.person, Some(Person::Player(own)) if own == number)
    }
}

/// Gives the first free seats to those who press. True if anyone sat down.
pub fn admit(seats: &mut [Seat], input: &mut Input) -> bool {
    let people_before = count_people(seats);
    for number in 0..MAX_SEATS {
        let player = input.player(number);
        if player.just_joined() {
            if !sit(seats, Person::Player(number)) {
                input.remove_player(number);
            }
        } else if player.pressed("share_keyboard")
            && let Some(own) = seats.iter().position(|seat| seat.has_player(number))
            && sit(seats, Person::Half(&RIGHT_HALF))
        {
            // It stays the engine's player too, so that the keyboard can't join once more.
            seats[own].person = Some(Person::Half(&LEFT_HALF));
        }
    }
    count_people(seats) > people_before
}

/// False if there is no free seat.
fn sit(seats: &mut [Seat], person: Person) -> bool {
    let Some(seat) = seats.iter_mut().find(|seat| seat.person.is_none()) else {
        return false;
    };
    seat.person = Some(person);
    seat.wins = 0;
    true
}

pub fn count_people(seats: &[Seat]) -> usize {
    seats.iter().filter(|seat| seat.person.is_some()).count()
}

/// Frees every device, so that one-player play has the shared bindings again.
pub fn dismiss(input: &mut Input) {
    for number in 0..MAX_SEATS {
        input.remove_player(number);
    }
}

/// Whether one person has the whole keyboard. It is only for what is shown.
pub fn can_share_keyboard(seats: &[Seat], input: &Input) -> bool {
    let has_keyboard = |seat: &Seat| match seat.person {
        Some(Person::Player(number)) => input.player(number).device() == Device::Keyboard,
        _ => false,
    };
    !input.is_touch() && seats.iter().any(has_keyboard)
}
