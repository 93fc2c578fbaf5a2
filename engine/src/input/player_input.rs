//! One player's view of the input.

use super::{Button, Device, Input, Layout, Seat, Source, State, controls::Controls};
use glam::Vec2;

/// One player's input, from [`Input::player`]. Its calls are those of [`Input`], which answers for anyone.
///
/// ```
/// # use shortfuse::prelude::*;
/// fn update(ctx: &mut Context, places: &mut [Vec2; 4]) {
///     ctx.input.allow_joining();
///     for player in ctx.input.players() {
///         places[player.number()] += player.movement() * 90.0 * ctx.dt;
///     }
/// }
/// ```
#[derive(Clone, Copy)]
pub struct PlayerInput<'i> {
    pub(super) input: &'i Input,
    pub(super) controls: &'i Controls,
    /// With none, it is anyone's.
    pub(super) seat: Seat,
}

impl<'i> PlayerInput<'i> {
    /// The player's number, from 0.
    pub fn number(self) -> usize {
        self.seat.unwrap_or(0)
    }

    /// Whether someone has this number.
    pub fn has_joined(self) -> bool {
        self.controls.has_joined
    }

    /// Whether they joined on this tick.
    pub fn just_joined(self) -> bool {
        self.controls.just_joined
    }

    /// Whether their gamepad is gone. They keep their number until it, or another, is back.
    pub fn is_unplugged(self) -> bool {
        self.controls.is_unplugged
    }

    #[track_caller]
    fn state(self, action: &str) -> State {
        self.controls.states[self.input.bindings.index(action)]
    }

    /// Whether the action is down.
    #[track_caller]
    pub fn held(self, action: &str) -> bool {
        self.state(action).held
    }

    /// Whether the action went down on this tick.
    #[track_caller]
    pub fn pressed(self, action: &str) -> bool {
        self.state(action).pressed
    }

    /// Whether the action came up on this tick.
    #[track_caller]
    pub fn released(self, action: &str) -> bool {
        self.state(action).released
    }

    /// From 0 to 1: how far a trigger that the action is bound to is pulled, or else whether it is held.
    #[track_caller]
    pub fn strength(self, action: &str) -> f32 {
        let layout = self.seat.map_or(Layout::Shared, Layout::PadOfPlayer);
        let buttons = self.input.layout(layout).buttons(action);
        let triggers = [Button::PadLeftTrigger, Button::PadRightTrigger];
        let pulls = triggers.iter().zip(self.controls.analog.triggers);
        let bound = pulls.filter(|(trigger, _)| buttons.contains(trigger));
        match bound.fold(0.0, |furthest, (_, pull)| pull.max(furthest)) {
            0.0 if self.held(action) => 1.0,
            pull => pull,
        }
    }

    /// -1, 0 or 1, from two opposite actions.
    #[track_caller]
    pub fn axis(self, negative: &str, positive: &str) -> f32 {
        match (self.held(negative), self.held(positive)) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// `left`, `right`, `up` and `down` as a vector of length 1, or zero.
    pub fn arrows(self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }

    /// The left stick while it is tilted, and otherwise the [`arrows`](Self::arrows). At most 1 long.
    pub fn movement(self) -> Vec2 {
        if self.left_stick() == Vec2::ZERO {
            self.arrows()
        } else {
            self.left_stick().clamp_length_max(1.0)
        }
    }

    /// The tilt of the left stick, y down. Within a fifth of the way, it is zero.
    pub fn left_stick(self) -> Vec2 {
        self.controls.analog.sticks[0]
    }

    /// The tilt of the right stick, y down.
    pub fn right_stick(self) -> Vec2 {
        self.controls.analog.sticks[1]
    }

    /// How far the left trigger is pulled, from 0 to 1.
    pub fn left_trigger(self) -> f32 {
        self.controls.analog.triggers[0]
    }

    /// How far the right trigger is pulled, from 0 to 1.
    pub fn right_trigger(self) -> f32 {
        self.controls.analog.triggers[1]
    }

    fn source(self) -> Source {
        self.input
            .players
            .source(self.seat)
            .unwrap_or(self.input.latest_source)
    }

    /// What they hold. It is not in replays: use it only for what is shown.
    pub fn device(self) -> Device {
        self.source().device()
    }

    /// The buttons that an action is bound to for them.
    #[track_caller]
    pub fn buttons(self, action: &str) -> &'i [Button] {
        let index = self.input.bindings.index(action);
        let own = &self.input.bindings_of(self.source()).actions[index].buttons;
        // A part of the keyboard needn't have all actions, such as the pause.
        if own.is_empty() {
            self.input.buttons(action)
        } else {
            own
        }
    }

    /// What to tell them to press for an action.
    #[track_caller]
    pub fn prompt(self, action: &str) -> &'i str {
        if self.source() == Source::Touch {
            return self.input.touch_prompt(action);
        }
        let buttons = self.buttons(action);
        let button = buttons
            .iter()
            .find(|button| button.device() == self.device())
            .or(buttons.first());
        button.map_or("nothing", |&button| self.input.label(button))
    }
}

impl<'i> From<&'i Input> for PlayerInput<'i> {
    /// Anyone's input, for code that serves one player or several.
    fn from(input: &'i Input) -> Self {
        input.anyone()
    }
}
