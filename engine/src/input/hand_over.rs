//! Passes the input between a tape and live devices.

use super::{Control, Event, Input, Seat};
use glam::Vec2;

impl Input {
    /// Each player's number, then none for the devices that no player has.
    pub(super) fn all_seats(&self) -> impl Iterator<Item = (Seat, &super::Controls)> {
        (0..self.players.count())
            .map(Some)
            .chain([None])
            .zip(&self.seats)
    }

    /// Becomes what it was on another tick, but for what belongs to the devices and the window.
    pub(crate) fn return_to(&mut self, then: &Self) {
        let now = std::mem::replace(self, then.clone());
        self.players.take_sources_of(&now.players);
        self.key_caps = now.key_caps;
        self.latest_source = now.latest_source;
        self.touch.window = now.touch.window;
        self.touch.thumb = None;
        self.queue.clear();
        self.rumbles.clear();
    }

    /// Lets go of all that a tape has left down, since no device ever will.
    pub(crate) fn hand_over(&mut self) {
        let mut releases = Vec::new();
        for (seat, controls) in self.all_seats() {
            let held = controls
                .states
                .iter()
                .enumerate()
                .filter(|(_, state)| state.held);
            releases.extend(held.map(|(action, _)| Event::Control(seat, Control::Release(action))));
            for side in 0..2 {
                if controls.analog.sticks[side] != Vec2::ZERO {
                    releases.push(Event::Control(seat, Control::Stick(side, Vec2::ZERO)));
                }
                if controls.analog.triggers[side] != 0.0 {
                    releases.push(Event::Control(seat, Control::Trigger(side, 0.0)));
                }
            }
        }
        let held_keys = self.keys.states().filter(|(_, state)| state.held);
        releases.extend(held_keys.map(|(button, _)| Event::Key {
            button,
            is_down: false,
        }));
        releases.extend(self.fingers().iter().map(|finger| Event::Lift(finger.id)));
        self.queue = releases;
        self.touch.thumb = None;
        self.players.fit(&self.seats);
    }
}
