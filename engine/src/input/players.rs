//! Which device is which player's, and the bindings that are their own.

use super::{
    Bindings, Button, Control, Device, Event, Input, PlayerInput, Seat, controls::Controls,
};
use crate::base::error::{Error, Result};
use std::collections::BTreeMap;

pub(crate) const MAX_PLAYERS: usize = 8;

/// Where a press comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// With the mouse, and without the keys of its parts.
    Keyboard,
    KeyboardPart(usize),
    Pad(usize),
    Touch,
}

impl Source {
    pub fn device(self) -> Device {
        match self {
            Self::Pad(_) => Device::Gamepad,
            _ => Device::Keyboard,
        }
    }
}

/// One set of bindings that can be changed by itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Shared,
    KeyboardPart(usize),
    /// On top of the shared one.
    PadOfPlayer(usize),
}

impl Layout {
    /// An action's key among the bindings in the settings.
    pub fn setting(self, action: &str) -> String {
        match self {
            Self::Shared => action.to_owned(),
            Self::KeyboardPart(part) => format!("keyboard {}/{action}", part + 1),
            Self::PadOfPlayer(player) => format!("player {}/{action}", player + 1),
        }
    }
}

/// What an `App` says about players.
#[derive(Clone, Default)]
pub(crate) struct Seating {
    pub players: usize,
    pub keyboard_parts: Vec<Vec<(&'static str, Button)>>,
}

impl Seating {
    pub fn check(&self, bindings: &Bindings) -> Result<()> {
        if self.players > MAX_PLAYERS {
            let players = self.players;
            return Err(Error::at(
                "App::players",
                format_args!("{players} is past the limit of {MAX_PLAYERS}"),
            ));
        }
        for (index, part) in self.keyboard_parts.iter().enumerate() {
            for &(action, button) in part {
                let mut earlier = self.keyboard_parts[..index].iter().flatten();
                let fault = if self.players == 0 {
                    "it needs `App::players` too".to_owned()
                } else if bindings.find(action).is_none() {
                    bindings.unknown(action)
                } else if button.device() != Device::Keyboard {
                    format!("{} is no key", button.name())
                } else if earlier.any(|(_, taken)| *taken == button) {
                    format!("two parts have {}", button.name())
                } else {
                    continue;
                };
                return Err(Error::at("App::keyboard_part", fault));
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Place {
    /// Not in the tape, so no tick may depend on it.
    source: Option<Source>,
    is_unplugged: bool,
    /// Whether the player came from a replay, and waits for a device.
    is_orphan: bool,
    pad: Bindings,
}

#[derive(Clone)]
pub(crate) struct Players {
    places: Vec<Place>,
    keyboard_parts: Vec<Bindings>,
    pub(super) may_join: bool,
}

impl Players {
    pub(super) fn new(seating: &Seating, shared: &Bindings) -> Self {
        let place = |_| Place {
            source: None,
            is_unplugged: false,
            is_orphan: false,
            pad: shared.clone(),
        };
        Self {
            places: (0..seating.players).map(place).collect(),
            keyboard_parts: seating
                .keyboard_parts
                .iter()
                .map(|keys| shared.with_only(keys))
                .collect(),
            may_join: false,
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn keyboard_parts(&self) -> usize {
        self.keyboard_parts.len()
    }

    pub(super) fn source(&self, seat: Seat) -> Option<Source> {
        self.places.get(seat?)?.source
    }

    pub(super) fn seat_of(&self, source: Source) -> Seat {
        self.places
            .iter()
            .position(|place| place.source == Some(source))
    }

    pub(super) fn take_sources_of(&mut self, other: &Self) {
        for (place, other) in self.places.iter_mut().zip(&other.places) {
            place.source = other.source;
            place.is_unplugged = other.is_unplugged;
        }
    }

    /// Makes the devices fit the players that a replay has left.
    pub(super) fn fit(&mut self, seats: &[Controls]) {
        for (place, seat) in self.places.iter_mut().zip(seats) {
            place.source = place.source.filter(|_| seat.has_joined);
            place.is_unplugged = seat.is_unplugged;
            place.is_orphan = seat.has_joined && !seat.is_unplugged && place.source.is_none();
        }
    }

    /// The part of the keyboard that has this key.
    pub fn part_with(&self, button: Button) -> Option<usize> {
        self.keyboard_parts
            .iter()
            .position(|part| part.has_for_play(button))
    }
}

impl Input {
    /// The input of the player with this number, from 0. Until someone joins there, nothing is down.
    #[track_caller]
    pub fn player(&self, number: usize) -> PlayerInput<'_> {
        self.check_player(number);
        PlayerInput {
            input: self,
            controls: &self.seats[number],
            seat: Some(number),
        }
    }

    #[track_caller]
    pub(super) fn check_player(&self, number: usize) {
        let count = self.players.count();
        assert!(
            number < count,
            "there is no player {number}: App::players made room for {count}, counted from 0"
        );
    }

    /// The players who have joined, in order of their numbers.
    pub fn players(&self) -> impl Iterator<Item = PlayerInput<'_>> {
        (0..self.players.count())
            .map(|number| self.player(number))
            .filter(|player| player.has_joined())
    }

    /// Until the next tick, a press on a device that no one has makes it the next free player's.
    /// That press does nothing else. Call it on every tick of a lobby, or always for drop-in play.
    pub fn allow_joining(&mut self) {
        self.players.may_join = true;
    }

    /// The key for an action on each part of the keyboard that no one has, to say what joins. It is
    /// not in replays: use it only for what is shown.
    #[track_caller]
    pub fn free_keys(&self, action: &str) -> impl Iterator<Item = &str> {
        let action = self.bindings.index(action);
        let parts = self.players.keyboard_parts.iter().enumerate();
        parts
            .filter(|(part, _)| self.players.seat_of(Source::KeyboardPart(*part)).is_none())
            .filter_map(move |(_, part)| Some(self.label(*part.actions[action].buttons.first()?)))
    }

    /// Frees a player's number and device. The others keep theirs.
    #[track_caller]
    pub fn remove_player(&mut self, number: usize) {
        self.check_player(number);
        self.seats[number] = Controls::new(self.bindings.actions.len());
        self.players.places[number].source = None;
        self.players.places[number].is_unplugged = false;
        self.players.places[number].is_orphan = false;
        self.queue
            .retain(|event| !matches!(event, Event::Control(seat, _) if *seat == Some(number)));
    }

    /// Gives a device that no one has to a player who lost a pad, or to a new one. False if it stays free.
    pub(super) fn offer(&mut self, source: Source) -> bool {
        let players = &mut self.players;
        let is_leftover = source == Source::Keyboard && !players.keyboard_parts.is_empty();
        if is_leftover || players.seat_of(source).is_some() {
            return false;
        }
        if source.device() == Device::Gamepad
            && let Some(place) = players.places.iter_mut().find(|place| place.is_unplugged)
        {
            place.source = Some(source);
            self.note_plugged(source, true);
            return true;
        }
        if let Some(place) = players.places.iter_mut().find(|place| place.is_orphan) {
            place.source = Some(source);
            place.is_orphan = false;
            return true;
        }
        let is_free = |number: &usize| {
            players.places[*number].source.is_none() && !self.seats[*number].has_joined
        };
        if players.may_join
            && let Some(number) = (0..players.count()).find(is_free)
        {
            players.places[number].source = Some(source);
            self.queue.push(Event::Control(Some(number), Control::Join));
            return true;
        }
        false
    }

    pub(super) fn note_plugged(&mut self, source: Source, is_plugged: bool) {
        let Some(number) = self.players.seat_of(source) else {
            return;
        };
        let place = &mut self.players.places[number];
        if place.is_unplugged == is_plugged {
            place.is_unplugged = !is_plugged;
            let control = if is_plugged {
                Control::Reconnect
            } else {
                Control::Unplug
            };
            self.queue.push(Event::Control(Some(number), control));
        }
    }

    pub(crate) fn layout(&self, layout: Layout) -> &Bindings {
        match layout {
            Layout::Shared => &self.bindings,
            Layout::KeyboardPart(part) => &self.players.keyboard_parts[part],
            Layout::PadOfPlayer(player) => &self.players.places[player].pad,
        }
    }

    pub(super) fn bindings_of(&self, source: Source) -> &Bindings {
        self.layout(match (source, self.players.seat_of(source)) {
            (Source::KeyboardPart(part), _) => Layout::KeyboardPart(part),
            (Source::Pad(_), Some(player)) => Layout::PadOfPlayer(player),
            _ => Layout::Shared,
        })
    }

    /// Goes back to the defaults, then applies the players' own choices.
    pub(crate) fn apply_bindings(&mut self, chosen: &BTreeMap<String, Vec<Button>>) {
        self.bindings.apply(Layout::Shared, chosen);
        for (part, bindings) in self.players.keyboard_parts.iter_mut().enumerate() {
            bindings.apply(Layout::KeyboardPart(part), chosen);
        }
        for (player, place) in self.players.places.iter_mut().enumerate() {
            for (own, shared) in place.pad.actions.iter_mut().zip(&self.bindings.actions) {
                own.defaults.clone_from(&shared.buttons);
            }
            place.pad.apply(Layout::PadOfPlayer(player), chosen);
        }
    }
}
