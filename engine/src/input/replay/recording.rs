//! A stretch of input as a value of the game's own.

use super::{Player, Replay, lines};
use crate::{
    base::error::Result,
    input::{Control, Event, Input, Seating, State},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A stretch of input that a game keeps for itself, for a ghost or an attract mode. It can be a
/// field of a [`Save`](crate::Save), and names its actions, so it outlives a change of bindings.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn race(ctx: &Context, lap: &mut Recording, ghost: &mut Playback, cars: &mut [Vec2; 2]) {
///     cars[0] += ctx.input.movement();
///     lap.add(&ctx.input);
///     if let Some(input) = ghost.advance() {
///         cars[1] += input.movement();
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    ticks: u64,
    /// As a replay file. Its tick 0 has what was down already, and the first real tick is 1.
    text: String,
}

/// A [`Recording`] that is being played.
#[derive(Clone)]
pub struct Playback {
    player: Player,
    pub(crate) input: Input,
    ticks: u64,
}

fn was_held(state: State) -> bool {
    state.released || (state.held && !state.pressed)
}

/// What leads from nothing to how things were as this tick began.
fn already_down(input: &Input) -> Vec<Event> {
    let mut events = vec![Event::Pointer(input.pointer)];
    for (seat, controls) in input.all_seats() {
        let mut add = |control| events.push(Event::Control(seat, control));
        if seat.is_some() && controls.has_joined && !controls.just_joined {
            add(Control::Join);
        }
        for (action, _) in controls
            .states
            .iter()
            .enumerate()
            .filter(|(_, state)| was_held(**state))
        {
            add(Control::Press(action));
        }
        for side in 0..2 {
            if controls.analog.sticks[side] != Vec2::ZERO {
                add(Control::Stick(side, controls.analog.sticks[side]));
            }
            if controls.analog.triggers[side] != 0.0 {
                add(Control::Trigger(side, controls.analog.triggers[side]));
            }
        }
    }
    let keys = asked_keys(input).filter(|(_, state)| was_held(*state));
    events.extend(keys.map(|(button, _)| Event::Key {
        button,
        is_down: true,
    }));
    let fingers = input.fingers().iter().filter(|finger| !finger.pressed);
    events.extend(fingers.map(|finger| Event::Finger(finger.id, finger.previous)));
    events
}

fn asked_keys(input: &Input) -> impl Iterator<Item = (crate::input::Button, State)> {
    input
        .keys
        .states()
        .filter(|(button, _)| input.keys.was_asked(*button))
}

impl Recording {
    /// Adds this tick's input. Call it once on every tick of the stretch, after the game has read it.
    pub fn add(&mut self, input: &Input) {
        let bindings = &input.bindings;
        if self.ticks == 0 {
            self.text = lines::header(&Replay::default());
            self.text.extend(
                already_down(input)
                    .iter()
                    .map(|event| lines::event(0, event, bindings)),
            );
        }
        self.ticks += 1;
        let key_changes = asked_keys(input).flat_map(|(button, state)| {
            let edges = [(state.released, false), (state.pressed, true)];
            edges
                .into_iter()
                .filter(|(has_come, _)| *has_come)
                .map(move |(_, is_down)| Event::Key { button, is_down })
        });
        for event in input.taken.iter().cloned().chain(key_changes) {
            self.text += &lines::event(self.ticks, &event, bindings);
        }
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Starts to play it, with the actions of the game's own input. Those that the game no longer
    /// has are left out.
    pub fn play(&self, like: &Input) -> Result<Playback> {
        let players = like.players.count();
        let mut replay =
            Replay::parse("a recording", self.text.as_bytes(), &like.bindings, players)?;
        replay.end = Some(self.ticks);
        let seating = Seating {
            players,
            ..Seating::default()
        };
        let mut playback = Playback {
            player: Player::of(replay),
            input: Input::new(like.bindings.clone(), &seating, Vec2::ZERO),
            ticks: 0,
        };
        playback.take_tick();
        Ok(playback)
    }
}

impl Playback {
    fn take_tick(&mut self) {
        self.player.feed(self.ticks, &mut self.input.queue);
        self.input.begin_tick(self.ticks);
        self.input.rumbles.clear();
    }

    /// The input of its next tick, until there is none.
    pub fn advance(&mut self) -> Option<&Input> {
        if self.ticks >= self.player.replay.length() {
            return None;
        }
        self.ticks += 1;
        self.take_tick();
        Some(&self.input)
    }
}
