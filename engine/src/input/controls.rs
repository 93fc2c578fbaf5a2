//! The actions, sticks and triggers of one seat.

use super::{Control, State};
use glam::Vec2;

#[derive(Clone, Default)]
pub(super) struct Controls {
    /// By action.
    pub states: Vec<State>,
    pub analog: Analog,
    pub has_joined: bool,
    pub just_joined: bool,
    pub is_unplugged: bool,
}

/// Left, then right.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Analog {
    pub sticks: [Vec2; 2],
    pub triggers: [f32; 2],
}

impl Analog {
    /// Takes each stick and trigger from whichever has it further, so that an idle pad undoes nothing.
    pub fn furthest(mut self, other: Self) -> Self {
        for side in 0..2 {
            if other.sticks[side].length_squared() > self.sticks[side].length_squared() {
                self.sticks[side] = other.sticks[side];
            }
            self.triggers[side] = self.triggers[side].max(other.triggers[side]);
        }
        self
    }
}

impl Controls {
    pub fn new(actions: usize) -> Self {
        Self {
            states: vec![State::default(); actions],
            ..Self::default()
        }
    }

    pub fn begin_tick(&mut self) {
        for state in &mut self.states {
            state.begin_tick();
        }
        self.just_joined = false;
    }

    /// False if it has to wait for the next tick.
    pub fn take(&mut self, control: Control) -> bool {
        match control {
            Control::Press(action) => {
                // So that a test or a written replay can leave the joining out.
                self.join();
                return self.states[action].change(true);
            }
            Control::Release(action) => return self.states[action].change(false),
            Control::Stick(side, tilt) => self.analog.sticks[side] = tilt,
            Control::Trigger(side, pull) => self.analog.triggers[side] = pull,
            Control::Join => self.join(),
            Control::Unplug => self.is_unplugged = true,
            Control::Reconnect => self.is_unplugged = false,
        }
        true
    }

    fn join(&mut self) {
        if !self.has_joined {
            self.has_joined = true;
            self.just_joined = true;
        }
    }

    /// Becomes all of these together.
    pub fn combine(&mut self, seats: &[Self]) {
        self.states.fill(State::default());
        self.analog = Analog::default();
        for seat in seats {
            self.analog = self.analog.furthest(seat.analog);
            if !seat.has_joined {
                continue;
            }
            for (all, own) in self.states.iter_mut().zip(&seat.states) {
                all.held |= own.held;
                all.pressed |= own.pressed;
                all.released |= own.released;
            }
        }
    }
}
