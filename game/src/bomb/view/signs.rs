//! What signs say. It shows at the screen's edge, where it hides nothing that it speaks of.

use crate::{
    bomb::sim::World,
    common::kit::{SCREEN, color},
};
use shortfuse::prelude::*;

/// A sign is read from this many tiles away.
const READING_DISTANCE: f32 = 2.6;
/// It fits between the touch controls.
const WIDTH: f32 = 300.0;
/// With the hero below this height on the screen, the words go to the top.
const LOW: f32 = SCREEN.y - 76.0;
const REMINDER: &str = "Stuck? {restart} goes back to the checkpoint, and mends the way ahead.";
const ACTIONS: [&str; 8] = [
    "left", "right", "up", "down", "jump", "bomb", "restart", "pause",
];

#[derive(Clone, Default)]
pub struct Signs {
    reading: Option<usize>,
    /// Its text, with the player's buttons in it.
    text: String,
    opening: Tween,
}

/// The nearest sign that the hero can read.
fn sign_in_reach(world: &World) -> Option<usize> {
    if !world.hero.is_alive || world.is_won {
        return None;
    }
    let mut nearest = None;
    let mut nearest_distance = READING_DISTANCE;
    for (index, sign) in world.level.signs.iter().enumerate() {
        let distance = sign.at.distance(world.hero.center());
        if distance < nearest_distance {
            nearest = Some(index);
            nearest_distance = distance;
        }
    }
    nearest
}

/// Appends `template`, with each `{action}` as that action's button in square brackets.
fn write_with_prompts(text: &mut String, template: &str, input: &Input) {
    let is_action = |name: &str| {
        ACTIONS
            .iter()
            .any(|action| action.eq_ignore_ascii_case(name))
    };
    let mut rest = template;
    while let Some((before, after_open)) = rest.split_once('{') {
        text.push_str(before);
        if let Some((name, after_close)) = after_open.split_once('}')
            && is_action(name)
        {
            text.extend(["[", input.prompt(name), "]"]);
            rest = after_close;
        } else {
            text.push('{');
            rest = after_open;
        }
    }
    text.push_str(rest);
}

impl Signs {
    /// `is_stuck` shows the way back to the checkpoint too.
    pub fn update(&mut self, world: &World, is_stuck: bool, input: &Input) {
        let reading = sign_in_reach(world);
        if reading != self.reading {
            self.reading = reading;
            self.opening = Tween::new(6.0, 0.0, 0.18, Ease::Back);
        }
        self.opening.update(DT);
        // Written anew on each tick, since the device or the bindings can change at any time.
        self.text.clear();
        if let Some(sign) = reading {
            write_with_prompts(&mut self.text, &world.level.signs[sign].text, input);
        }
        if is_stuck {
            if !self.text.is_empty() {
                self.text.push('\n');
            }
            write_with_prompts(&mut self.text, REMINDER, input);
        }
    }

    /// `hero` is where that is on the screen.
    pub fn draw(&self, hero: Vec2, canvas: &mut Canvas) {
        if self.text.is_empty() {
            return;
        }
        let size = canvas.text(&self.text, Vec2::ZERO).wrap(WIDTH).measure() + vec2(10.0, 6.0);
        let top = if hero.y > LOW {
            34.0 - self.opening.value()
        } else {
            SCREEN.y - 4.0 - size.y + self.opening.value()
        };
        let panel = Rect::at(vec2((SCREEN.x - size.x) / 2.0, top).round(), size);
        canvas.panel(panel, &Theme::default());
        canvas
            .text(&self.text, panel.min + vec2((size.x / 2.0).round(), 3.0))
            .wrap(WIDTH)
            .align(Align::Center)
            .tint(color::CREAM);
    }
}
