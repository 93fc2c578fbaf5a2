//! What helps the player aim and learn: the blast's ring, the throw's arc, and signs.

use super::pixels;
use crate::{
    bomb::{
        sim::{Bomb, World, flight},
        tuning::FuseTuning,
    },
    common::kit::{TILE, color, label},
};
use shortfuse::prelude::*;

/// Ticks of flight that the arc shows.
const ARC_TICKS: usize = 26;
const TICKS_PER_DOT: usize = 3;
/// A sign is read from this many tiles away.
const READING_DISTANCE: f32 = 2.6;
const SIGN_WIDTH: f32 = 170.0;
const ACTIONS: [&str; 8] = [
    "left", "right", "up", "down", "jump", "bomb", "restart", "pause",
];

pub fn draw_aim(world: &World, aim: f32, growth_flash: f32, canvas: &mut Canvas) {
    let Some(bomb) = world.held_bomb() else {
        return;
    };
    let hero = &world.hero;
    // The guides follow the hero to where it is drawn, between two ticks.
    let offset = pixels(canvas, hero.body.mover.previous, hero.center()) - hero.center() * TILE;
    let hands = world.hands();
    draw_ring(
        bomb,
        &world.tuning.bomb,
        hands * TILE + offset,
        growth_flash,
        canvas,
    );
    draw_arc(world, hands, aim, offset, canvas);
}

fn draw_ring(
    bomb: &Bomb,
    tuning: &FuseTuning,
    center: Vec2,
    growth_flash: f32,
    canvas: &mut Canvas,
) {
    let radius = tuning.radius(bomb.held) * TILE;
    let multiplier = tuning.multiplier(bomb.held);
    let blinks = bomb.held % 8 < 4;
    let tint = match multiplier {
        1 => color::CREAM,
        2 => color::AMBER,
        _ if blinks => color::CREAM,
        _ => color::RED,
    };
    canvas.circle(center, radius, tint.faded(0.07));
    canvas.ring(center, radius + 1.0, 1.0, color::INK.faded(0.45));
    canvas.ring(center, radius, 1.0, tint.faded(0.85));
    if growth_flash > 0.0 {
        // It lies inside the ring, which stays true.
        let tint = color::YELLOW.faded(0.9 * growth_flash);
        canvas.ring(center, radius, 1.0 + 7.0 * growth_flash, tint);
    }
    if multiplier > 1 {
        let at = center - Vec2::Y * 28.0;
        label(canvas, format_args!("×{multiplier}"), at, Align::Center).tint(color::YELLOW);
    }
}

fn draw_arc(world: &World, hands: Vec2, aim: f32, offset: Vec2, canvas: &mut Canvas) {
    let tuning = &world.tuning.bomb;
    let velocity = tuning.launch(world.hero.body.facing, aim);
    let path = flight(hands, velocity, &world.stage.terrain, &world.solids, tuning);
    for (tick, at) in path.take(ARC_TICKS).enumerate() {
        if tick == 0 || tick % TICKS_PER_DOT != 0 {
            continue;
        }
        let dot = Rect::centered(at * TILE + offset, Vec2::splat(2.0));
        let fade = 1.1 - tick as f32 / ARC_TICKS as f32 * 0.7;
        canvas.rect(dot.moved(Vec2::ONE), color::INK.faded(fade * 0.7));
        canvas.rect(dot, color::CREAM.faded(fade));
    }
}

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
    pub fn update(&mut self, world: &World, input: &Input) {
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
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let Some(sign) = self.reading else {
            return;
        };
        if self.text.is_empty() {
            return;
        }
        let size = canvas
            .text(&self.text, Vec2::ZERO)
            .wrap(SIGN_WIDTH)
            .measure()
            + vec2(10.0, 6.0);
        let wanted = world.level.signs[sign].at * TILE
            - Vec2::Y * (52.0 + size.y / 2.0 - self.opening.value());
        let room = canvas.visible().grown(-6.0);
        let center = wanted
            .max(room.min + size / 2.0 + Vec2::Y * 18.0)
            .min(room.max - size / 2.0);
        let panel = Rect::at((center - size / 2.0).round(), size);
        canvas.panel(panel, &Theme::default());
        canvas
            .text(&self.text, panel.min + vec2((size.x / 2.0).round(), 3.0))
            .wrap(SIGN_WIDTH)
            .align(Align::Center)
            .tint(color::CREAM);
    }
}
