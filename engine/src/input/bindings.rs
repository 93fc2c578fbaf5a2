//! Which buttons drive which action.

use super::{
    Button::{self, *},
    Layout,
};
use crate::base::error::{Error, Result};
use std::collections::BTreeMap;

#[derive(Clone)]
pub(crate) struct Action {
    pub name: &'static str,
    pub label: String,
    pub buttons: Vec<Button>,
    pub defaults: Vec<Button>,
    pub is_fixed: bool,
}

#[derive(Clone)]
pub(crate) struct Bindings {
    pub actions: Vec<Action>,
    /// Each has actions that are used at the same time.
    pub sets: Vec<Vec<&'static str>>,
}

/// "Fire laser" for `fire_laser`.
fn label_of(name: &str) -> String {
    let mut label = name.replace('_', " ");
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    label
}

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self {
            actions: Vec::new(),
            sets: Vec::new(),
        };
        let directions = [
            ("left", "menu_left", [A, ArrowLeft, PadLeft, StickLeft]),
            ("right", "menu_right", [D, ArrowRight, PadRight, StickRight]),
            ("up", "menu_up", [W, ArrowUp, PadUp, StickUp]),
            ("down", "menu_down", [S, ArrowDown, PadDown, StickDown]),
        ];
        // Menus have actions of their own that are never rebound, so no binding locks a player out.
        for (name, in_menus, buttons) in directions {
            bindings.declare(name, &buttons, false);
            bindings.declare(in_menus, &buttons[1..], true);
        }
        bindings.declare("menu_accept", &[Enter, NumpadEnter, Space, PadSouth], true);
        bindings.declare("menu_back", &[Escape, PadEast, MouseRight], true);
        bindings.declare("click", &[MouseLeft], true);
        bindings
    }
}

impl Bindings {
    pub fn declare(&mut self, name: &'static str, buttons: &[Button], is_fixed: bool) {
        let action = Action {
            name,
            label: label_of(name),
            buttons: buttons.to_vec(),
            defaults: buttons.to_vec(),
            is_fixed,
        };
        match self.find(name) {
            Some(index) => self.actions[index] = action,
            None => self.actions.push(action),
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.actions
            .iter()
            .position(|action| action.name.eq_ignore_ascii_case(name))
    }

    #[track_caller]
    pub fn index(&self, name: &str) -> usize {
        match self.find(name) {
            Some(index) => index,
            None => panic!("{}; declare it with App::action", self.unknown(name)),
        }
    }

    pub fn unknown(&self, name: &str) -> String {
        let known: Vec<_> = self.actions.iter().map(|action| action.name).collect();
        format!("there is no action `{name}` (known: {})", known.join(", "))
    }

    pub fn check_sets(&self) -> Result<()> {
        for name in self.sets.iter().flatten() {
            if self.find(name).is_none() {
                return Err(Error::at("App::action_set", self.unknown(name)));
            }
        }
        Ok(())
    }

    /// Gives actions the labels that the game chose.
    pub fn set_labels(&mut self, labels: &[(&str, String)]) -> Result<()> {
        for (name, label) in labels {
            let index = self
                .find(name)
                .ok_or_else(|| Error::at("App::label", self.unknown(name)))?;
            self.actions[index].label.clone_from(label);
        }
        Ok(())
    }

    /// The same actions, with these buttons in place of all but the fixed ones.
    pub fn with_only(&self, buttons: &[(&str, Button)]) -> Self {
        let mut bindings = self.clone();
        for action in &mut bindings.actions {
            if !action.is_fixed {
                action.defaults.clear();
            }
        }
        for &(name, button) in buttons {
            bindings.actions[self.index(name)].defaults.push(button);
        }
        bindings
    }

    /// Whether an action that players can rebind has this button.
    pub fn has_for_play(&self, button: Button) -> bool {
        self.actions
            .iter()
            .any(|action| !action.is_fixed && action.buttons.contains(&button))
    }

    #[track_caller]
    pub fn buttons(&self, action: &str) -> &[Button] {
        &self.actions[self.index(action)].buttons
    }

    pub fn rebindable(&self) -> impl Iterator<Item = &'static str> {
        self.actions
            .iter()
            .filter(|action| !action.is_fixed)
            .map(|action| action.name)
    }

    /// Goes back to the defaults, then applies the player's own choices.
    pub fn apply(&mut self, layout: Layout, chosen: &BTreeMap<String, Vec<Button>>) {
        for action in &mut self.actions {
            let buttons = match chosen.get(&layout.setting(action.name)) {
                Some(own) if !action.is_fixed && !own.is_empty() => own,
                _ => &action.defaults,
            };
            action.buttons.clone_from(buttons);
        }
    }
}
