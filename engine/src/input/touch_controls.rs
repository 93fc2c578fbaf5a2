//! The stick and buttons on a touch screen, and where they lie.

use super::{Button, Input};
use crate::base::geometry::{Rect, direction};
use glam::{Vec2, vec2};

/// Sizes are shares of the window's shorter side.
const STICK_RADIUS: f32 = 0.13;
const BUTTON_RADIUS: f32 = 0.1;
const SMALL_RADIUS: f32 = 0.06;
/// A thumb that misses a button by this share of its radius still presses it.
const FORGIVENESS: f32 = 1.3;

/// The controls on a touch screen. Chain options onto [`Input::touch_controls`].
pub struct TouchControls<'i> {
    input: &'i mut Input,
}

impl TouchControls<'_> {
    /// Adds small buttons at the top, out of the thumbs' way, as for the pause.
    #[track_caller]
    pub fn small(self, actions: &[&str]) -> Self {
        for action in actions {
            self.input
                .touch
                .small
                .push(self.input.bindings.index(action));
        }
        self
    }

    /// Leaves the stick out, so that the left of the screen takes taps.
    pub fn without_stick(self) -> Self {
        self.input.touch.has_stick = false;
        self
    }
}

impl Input {
    /// Until the next tick, a touch screen has a stick on the left and a button for each of these
    /// actions on the right. Call it on every tick of play. They show only after a touch.
    ///
    /// The stick is the left stick, and presses `left`, `right`, `up` and `down`.
    #[track_caller]
    pub fn touch_controls(&mut self, actions: &[&str]) -> TouchControls<'_> {
        self.touch.begin_tick();
        self.touch.has_stick = true;
        for action in actions {
            self.touch.large.push(self.bindings.index(action));
        }
        TouchControls { input: self }
    }

    /// Where an action's button is on a touch screen, in the game's screen pixels, for tests.
    #[track_caller]
    pub fn touch_button(&self, action: &str) -> Option<Vec2> {
        let action = self.bindings.index(action);
        let button = self
            .touch
            .buttons()
            .find(|button| button.action == action)?;
        Some(button.center)
    }

    /// What to tell a player who has only a touch screen.
    #[track_caller]
    pub(super) fn touch_prompt(&self, action: &str) -> &str {
        let has_button = self.touch_button(action).is_some();
        match action {
            "left" => "←",
            "right" => "→",
            "up" => "↑",
            "down" => "↓",
            "menu_accept" => "Tap",
            "menu_back" => "Back",
            _ if !has_button && self.buttons(action).contains(&Button::MouseLeft) => "Tap",
            _ => self.action_label(action),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TouchButton {
    pub action: usize,
    pub center: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Thumb {
    /// The stick's middle.
    pub origin: Vec2,
    pub at: Vec2,
}

/// All in the game's screen pixels.
#[derive(Clone, Default)]
pub(crate) struct TouchLayout {
    /// With the bars round the screen, where thumbs hide nothing.
    pub window: Rect,
    pub has_stick: bool,
    /// The finger on the stick.
    pub thumb: Option<Thumb>,
    large: Vec<usize>,
    small: Vec<usize>,
}

impl TouchLayout {
    pub fn begin_tick(&mut self) {
        self.has_stick = false;
        self.large.clear();
        self.small.clear();
    }

    fn unit(&self) -> f32 {
        self.window.size().min_element()
    }

    pub fn stick_radius(&self) -> f32 {
        STICK_RADIUS * self.unit()
    }

    /// Where the stick shows while no one holds it.
    pub fn stick_home(&self) -> Vec2 {
        vec2(self.window.min.x, self.window.max.y) + vec2(1.6, -1.6) * self.stick_radius()
    }

    /// The stick comes to a thumb that lands anywhere low on the left.
    pub fn is_for_stick(&self, at: Vec2) -> bool {
        let share = (at - self.window.min) / self.window.size();
        self.has_stick && share.x < 0.45 && share.y > 0.3
    }

    /// The first lies in the corner, the next three round it, and any more in arcs further out.
    fn large_center(&self, place: usize) -> Vec2 {
        const ANGLES: [f32; 3] = [3.05, 4.8, 3.93];
        const REACHES: [f32; 3] = [2.4, 2.4, 3.5];
        let radius = BUTTON_RADIUS * self.unit();
        let corner = self.window.max - vec2(1.6, 1.7) * radius;
        let Some(later) = place.checked_sub(1) else {
            return corner;
        };
        let reach = REACHES[later % 3] + 2.3 * (later / 3) as f32;
        corner + direction(ANGLES[later % 3]) * reach * radius
    }

    pub fn buttons(&self) -> impl Iterator<Item = TouchButton> {
        let large = self
            .large
            .iter()
            .enumerate()
            .map(|(place, &action)| TouchButton {
                action,
                center: self.large_center(place),
                radius: BUTTON_RADIUS * self.unit(),
            });
        let small = self.small.iter().enumerate().map(|(place, &action)| {
            let radius = SMALL_RADIUS * self.unit();
            // Below the top edge, where most games have their score.
            let from_corner = vec2(-1.4 - 2.5 * place as f32, 2.8) * radius;
            TouchButton {
                action,
                center: vec2(self.window.max.x, self.window.min.y) + from_corner,
                radius,
            }
        });
        large.chain(small)
    }

    /// The action of the button under a finger.
    pub fn action_at(&self, at: Vec2) -> Option<usize> {
        let miss = |button: &TouchButton| button.center.distance(at) / button.radius;
        let nearest = self.buttons().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        (miss(&nearest) <= FORGIVENESS).then_some(nearest.action)
    }
}
