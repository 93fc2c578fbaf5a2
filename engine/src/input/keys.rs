//! Keys and buttons that a game reads directly, with no action.

use super::{Button, Event, State, flag::Flag};

/// A key's state at any tick follows from this many of its latest changes.
const CHANGES_KEPT: usize = 3;

#[derive(Clone)]
struct Change {
    tick: u64,
    is_down: bool,
}

#[derive(Clone)]
struct Key {
    button: Button,
    state: State,
    unrecorded: Vec<Change>,
}

/// A recording holds only the keys that the game asks about, and not all else that was typed.
#[derive(Clone)]
pub(super) struct Keys {
    /// Those that have ever been pressed.
    keys: Vec<Key>,
    /// By button.
    was_asked: [Flag; Button::COUNT],
}

impl Keys {
    pub fn new() -> Self {
        Self {
            keys: Vec::new(),
            was_asked: std::array::from_fn(|_| Flag::default()),
        }
    }

    pub fn begin_tick(&mut self) {
        for key in &mut self.keys {
            key.state.begin_tick();
        }
    }

    /// False if the change has to wait for the next tick.
    pub fn change(&mut self, button: Button, is_down: bool, tick: u64) -> bool {
        let index = self
            .keys
            .iter()
            .position(|key| key.button == button)
            .unwrap_or(self.keys.len());
        if index == self.keys.len() {
            self.keys.push(Key {
                button,
                state: State::default(),
                unrecorded: Vec::new(),
            });
        }
        let key = &mut self.keys[index];
        if !key.state.change(is_down) {
            return false;
        }
        if key.unrecorded.len() == CHANGES_KEPT {
            key.unrecorded.remove(0);
        }
        key.unrecorded.push(Change { tick, is_down });
        true
    }

    pub fn ask(&self, button: Button) -> State {
        self.was_asked[button as usize].raise();
        let key = self.keys.iter().find(|key| key.button == button);
        key.map(|key| key.state).unwrap_or_default()
    }

    pub fn was_asked(&self, button: Button) -> bool {
        self.was_asked[button as usize].is_raised()
    }

    /// Each key that has ever been pressed, as it is now.
    pub fn states(&self) -> impl Iterator<Item = (Button, State)> {
        self.keys.iter().map(|key| (key.button, key.state))
    }

    /// Hands over the changes of the keys that were asked about, each with its tick. When a key
    /// is first asked about, those lie in the past.
    pub fn take_unrecorded(&mut self) -> Vec<(u64, Event)> {
        let mut events = Vec::new();
        for key in &mut self.keys {
            if self.was_asked[key.button as usize].is_raised() {
                for Change { tick, is_down } in key.unrecorded.drain(..) {
                    events.push((
                        tick,
                        Event::Key {
                            button: key.button,
                            is_down,
                        },
                    ));
                }
            }
        }
        events
    }
}
