//! The keys and buttons that actions are bound to.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! buttons {
    ($($device:ident: $($name:ident $($label:literal)?),+;)+) => {
        /// A key, mouse button, gamepad button or stick direction.
        ///
        /// Keys are places on the keyboard, named as on a US layout: `W` is above `S` everywhere.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Button {
            $($(#[doc = concat!("`", stringify!($name), "`.")] $name,)+)+
        }

        impl Button {
            pub(crate) const ALL: &[Self] = &[$($(Self::$name,)+)+];
            pub(crate) const COUNT: usize = Self::ALL.len();

            /// Its name in replays and settings.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)+)+ }
            }

            /// What a player would call it.
            pub(crate) fn label(self) -> &'static str {
                // The first of the list: its label if it has one, or else its name.
                match self { $($(Self::$name => [$($label,)? stringify!($name)][0],)+)+ }
            }

            /// What it is on.
            pub fn device(self) -> Device {
                match self { $($(Self::$name)|+ => Device::$device,)+ }
            }
        }
    };
}

buttons! {
    Keyboard: A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6",
        Digit7 "7", Digit8 "8", Digit9 "9", F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        ArrowLeft "←", ArrowRight "→", ArrowUp "↑", ArrowDown "↓", Space, Enter, Escape "Esc", Tab,
        Backspace, Delete, Insert, Home, End, PageUp, PageDown, CapsLock, ShiftLeft "Shift",
        ShiftRight "Right Shift", ControlLeft "Ctrl", ControlRight "Right Ctrl", AltLeft "Alt",
        AltRight "Right Alt", Backquote "`", Minus "-", Equal "=", BracketLeft "[",
        BracketRight "]", Backslash "\\", IntlBackslash "<", Semicolon ";", Quote "'", Comma ",",
        Period ".", Slash "/", Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6,
        Numpad7, Numpad8, Numpad9, NumpadEnter, NumpadAdd, NumpadSubtract,
        MouseLeft "Left click", MouseRight "Right click", MouseMiddle "Middle click";
    Gamepad: PadSouth "A", PadEast "B", PadWest "X", PadNorth "Y", PadLeftBumper "LB",
        PadRightBumper "RB", PadLeftTrigger "LT", PadRightTrigger "RT", PadSelect "Select",
        PadStart "Start", PadLeft "Pad ←", PadRight "Pad →", PadUp "Pad ↑", PadDown "Pad ↓",
        StickLeft "Stick ←", StickRight "Stick →", StickUp "Stick ↑", StickDown "Stick ↓",
        PadLeftStick "L3", PadRightStick "R3";
}

impl Button {
    /// The button with this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// Any gamepad.
    Gamepad,
}

/// What is printed on the keys that the player has pressed, where it differs from a US layout.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct KeyCaps(pub BTreeMap<Button, String>);
