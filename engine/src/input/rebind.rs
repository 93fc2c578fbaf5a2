//! Gives an action another button, without harm to the others.

use super::{Action, Bindings, Button, Device};

/// What an action is moved to when its button is taken and no swap is safe.
const SPARE_KEYS: &[Button] = {
    use Button::*;
    &[
        T, F, G, Q, C, V, X, Z, Y, H, U, I, O, P, J, K, L, N, M, Digit1, Digit2, Digit3, Digit4,
        Digit5, Digit6, Digit7, Digit8, Digit9,
    ]
};
const SPARE_PAD_BUTTONS: &[Button] = {
    use Button::*;
    &[
        PadNorth,
        PadWest,
        PadEast,
        PadSouth,
        PadLeftBumper,
        PadRightBumper,
        PadLeftTrigger,
        PadRightTrigger,
        PadSelect,
    ]
};

impl Bindings {
    /// Whether one button for both would set off both.
    fn are_rivals(&self, a: &Action, b: &Action) -> bool {
        if a.name == b.name || a.is_fixed || b.is_fixed {
            return false;
        }
        let has = |set: &[&str], action: &Action| {
            set.iter()
                .any(|name| name.eq_ignore_ascii_case(action.name))
        };
        let is_in_a_set = |action| self.sets.iter().any(|set| has(set, action));
        if is_in_a_set(a) && is_in_a_set(b) {
            self.sets.iter().any(|set| has(set, a) && has(set, b))
        } else {
            // The game itself wouldn't have given rivals one button.
            !a.defaults.iter().any(|button| b.defaults.contains(button))
        }
    }

    fn is_free_for(&self, action: &Action, button: Button) -> bool {
        !self
            .actions
            .iter()
            .any(|other| other.buttons.contains(&button) && self.are_rivals(action, other))
    }

    /// These bindings, with a button as an action's only one on its device.
    ///
    /// Its rivals give that button up. One that is left with none gets a button that none of its
    /// own rivals has: the action's old one if it can. If there is no such button, this gives
    /// that rival's name.
    pub fn rebound(
        &self,
        action: &str,
        button: Button,
        is_available: impl Fn(Button) -> bool,
    ) -> Result<Self, &'static str> {
        let is_on_device = |other: &Button| other.device() == button.device();
        let index = self.index(action);
        let old: Vec<_> = self.actions[index]
            .buttons
            .iter()
            .copied()
            .filter(is_on_device)
            .collect();
        let mut new = self.clone();
        new.actions[index]
            .buttons
            .retain(|other| !is_on_device(other));
        new.actions[index].buttons.insert(0, button);
        for (place, rival) in self.actions.iter().enumerate() {
            if !rival.buttons.contains(&button) || !self.are_rivals(&self.actions[index], rival) {
                continue;
            }
            new.actions[place].buttons.retain(|other| *other != button);
            if !new.actions[place].buttons.iter().any(is_on_device) {
                let spares = if button.device() == Device::Gamepad {
                    SPARE_PAD_BUTTONS
                } else {
                    SPARE_KEYS
                };
                let mut choices = old
                    .iter()
                    .chain(&rival.defaults)
                    .chain(spares)
                    .copied()
                    .filter(is_on_device);
                let choice = choices
                    .find(|choice| is_available(*choice) && new.is_free_for(rival, *choice))
                    .ok_or(rival.name)?;
                new.actions[place].buttons.insert(0, choice);
            }
        }
        Ok(new)
    }
}
