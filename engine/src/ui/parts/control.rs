//! Buttons, switches, sliders and choices: what each holds, and what it does when asked.

use crate::{base::geometry::Rect, content::Assets, draw::Sprite, ui::Theme};
use glam::Vec2;
use std::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Button,
    Toggle(bool),
    /// How full it is, from 0 to 1.
    Slider(f32),
    Choice,
    Entry,
}

/// What the player asks of one control on this tick.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub accept: bool,
    /// -1, 0 or 1.
    pub nudge: i32,
    /// Where a slider is dragged to, from 0 to 1.
    pub drag: Option<f32>,
}

impl Intent {
    /// One step left or right. Accepting steps right.
    fn step(self) -> i32 {
        self.nudge + i32::from(self.accept)
    }
}

#[derive(Clone, Default)]
pub struct Control {
    pub kind: Kind,
    pub label: String,
    pub value: String,
    pub icon: Option<Sprite>,
    pub is_locked: bool,
}

impl Control {
    /// Describes it anew, in the memory that it has.
    pub fn set(&mut self, kind: Kind, label: impl Display, value: impl Display) {
        self.kind = kind;
        self.icon = None;
        self.is_locked = false;
        self.label.clear();
        self.value.clear();
        // Writing to a String fails only if the value itself does.
        let _ = write!(self.label, "{label}");
        let _ = write!(self.value, "{value}");
    }

    /// True if it changes, as with the two below.
    pub fn toggle(&mut self, intent: Intent, label: impl Display, on: &mut bool) -> bool {
        let changed = intent.step() != 0;
        if changed {
            *on = !*on;
        }
        self.set(Kind::Toggle(*on), label, if *on { "On" } else { "Off" });
        changed
    }

    pub fn slider<Shown: Display>(
        &mut self,
        intent: Intent,
        label: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        show: impl FnOnce(f32) -> Shown,
    ) -> bool {
        let before = *value;
        let (low, high) = range.into_inner();
        let wanted = match intent.drag {
            Some(along) => Some(low + along * (high - low)),
            None if intent.nudge != 0 => Some(before + intent.nudge as f32 * step),
            None => None,
        };
        if let Some(wanted) = wanted {
            // Dividing by 10 gives exactly 0.7, where multiplying by 0.1 doesn't.
            let on_a_step = (wanted / step).round() / step.recip();
            *value = on_a_step.max(low).min(high);
        }
        self.set(
            Kind::Slider((*value - low) / (high - low)),
            label,
            show(*value),
        );
        *value != before
    }

    pub fn choice(
        &mut self,
        intent: Intent,
        label: impl Display,
        chosen: &mut usize,
        options: &[&str],
    ) -> bool {
        let before = *chosen;
        *chosen = (before as i32 + intent.step()).rem_euclid(options.len().max(1) as i32) as usize;
        self.set(Kind::Choice, label, options.get(*chosen).unwrap_or(&""));
        *chosen != before
    }
}

/// How a slider shows its value unless it is told otherwise.
pub fn slider_label(value: f32, range: &RangeInclusive<f32>, step: f32) -> impl Display {
    fmt::from_fn(move |f| write_value(f, value, range, step))
}

/// Writes a slider's value as a percentage if it is a share, or else with its step's decimals.
fn write_value(
    f: &mut fmt::Formatter,
    value: f32,
    range: &RangeInclusive<f32>,
    step: f32,
) -> fmt::Result {
    const MAX_DECIMALS: usize = 4;
    if *range.start() >= 0.0 && *range.end() <= 1.0 {
        return write!(f, "{:.0}%", value * 100.0);
    }
    let is_exact_with = |decimals: &usize| {
        let scaled = step * 10f32.powi(*decimals as i32);
        (scaled - scaled.round()).abs() < 1e-3 && scaled.round() != 0.0
    };
    let decimals = (0..MAX_DECIMALS)
        .find(is_exact_with)
        .unwrap_or(MAX_DECIMALS);
    write!(f, "{value:.decimals$}")
}

/// What is kept free for the value, to the right of a slider or a switch. It only grows, so that a
/// bar doesn't move under the pointer as its value changes.
#[derive(Clone, Copy, Default)]
pub struct ValueRoom(f32);

impl ValueRoom {
    pub fn make_room<'c>(
        &mut self,
        controls: impl Iterator<Item = &'c Control>,
        theme: &Theme,
        assets: &mut Assets,
    ) {
        let with_bars =
            controls.filter(|control| matches!(control.kind, Kind::Slider(_) | Kind::Toggle(_)));
        for value in with_bars
            .map(|control| control.value.as_str())
            .chain(["100%"])
        {
            let width = assets.measure(value, theme.font, f32::INFINITY).x;
            self.0 = self.0.max(width + 2.0 * theme.padding());
        }
    }

    /// The part of a control that a slider's bar takes. A switch ends where it does.
    pub fn bar(self, control: Rect, theme: &Theme) -> Rect {
        const MIN_ROOM: f32 = 40.0;
        const MIN_WIDTH: f32 = 16.0;
        let dot = theme.dot();
        let right = control.max.x - self.0.max(MIN_ROOM * dot);
        let left = (control.center().x + 4.0 * dot).min(right - MIN_WIDTH * dot);
        Rect::new(
            left,
            control.center().y - 2.0 * dot,
            right - left,
            4.0 * dot,
        )
    }

    /// Whether a press here takes hold of a slider's bar.
    pub fn grabs(self, control: Rect, theme: &Theme, pointer: Vec2) -> bool {
        let bar = self.bar(control, theme).grown(4.0 * theme.dot());
        (bar.min.x..=bar.max.x).contains(&pointer.x)
    }

    /// How far along the bar the pointer is, from 0 to 1.
    pub fn along(self, control: Rect, theme: &Theme, pointer: Vec2) -> f32 {
        let bar = self.bar(control, theme);
        ((pointer.x - bar.min.x) / bar.size().x).clamp(0.0, 1.0)
    }
}
