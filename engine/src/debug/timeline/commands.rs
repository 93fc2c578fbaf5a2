//! What the timeline can be told, with the keys and the buttons that tell it.

use crate::{base::clock::TICK_RATE, input::Button};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Play,
    Step(i64),
    Faster,
    Slower,
    LoopFrom,
    LoopTo,
    EndLoop,
    TakeOver,
    Close,
}

pub(super) struct Control {
    key: Button,
    pub key_name: &'static str,
    pub label: &'static str,
    pub command: Command,
}

const fn control(
    key: Button,
    key_name: &'static str,
    label: &'static str,
    command: Command,
) -> Control {
    Control {
        key,
        key_name,
        label,
        command,
    }
}

pub(super) const CONTROLS: [Control; 10] = [
    control(Button::Space, "Space", "Play", Command::Play),
    control(Button::ArrowLeft, "←", "Back", Command::Step(-1)),
    control(Button::ArrowRight, "→", "On", Command::Step(1)),
    control(Button::ArrowDown, "↓", "Slow", Command::Slower),
    control(Button::ArrowUp, "↑", "Fast", Command::Faster),
    control(Button::I, "I", "In", Command::LoopFrom),
    control(Button::O, "O", "Out", Command::LoopTo),
    control(Button::L, "L", "No loop", Command::EndLoop),
    control(Button::Enter, "Enter", "Take over", Command::TakeOver),
    control(Button::Escape, "Esc", "Close", Command::Close),
];

impl Command {
    pub fn of_key(key: Button) -> Option<Self> {
        let second = i64::from(TICK_RATE);
        match key {
            Button::PageUp => Some(Self::Step(-second)),
            Button::PageDown => Some(Self::Step(second)),
            Button::Home => Some(Self::Step(i64::MIN)),
            Button::End => Some(Self::Step(i64::MAX)),
            _ => CONTROLS
                .iter()
                .find(|control| control.key == key)
                .map(|control| control.command),
        }
    }
}
