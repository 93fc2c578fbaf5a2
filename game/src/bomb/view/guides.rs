//! What helps the player aim and learn: the blast's ring, the throw's arc, and signs.

use super::pixels;
use crate::{
    bomb::sim::{World, flight},
    common::kit::{TILE, color, label},
};
use shortfuse::prelude::*;

/// Ticks of flight that the arc shows, and ticks from one of its dots to the next.
const ARC: (usize, usize) = (26, 3);
/// A sign is read from this many tiles away.
const READING_DISTANCE: f32 = 2.6;
const SIGN_WIDTH: f32 = 170.0;
const ACTIONS: [&str; 8] = [
    "left", "right", "up", "down", "jump", "bomb", "restart", "pause",
];

pub fn draw_aim(world: &World, aim: f32, growth_flash: f32, canvas: &mut Canvas) {
    let (Some(bomb), tuning) = (world.held_bomb(), &world.tuning.bomb) else {
        return;
    };
    let (hero, hands) = (&world.hero, world.hands());
    let to_screen = pixels(canvas, hero.mover.previous, hero.center()) - hero.center() * TILE;
    let (center, radius) = (hands * TILE + to_screen, tuning.radius(bomb.held) * TILE);
    let multiplier = tuning.multiplier(bomb.held);
    let is_urgent = multiplier == 3 && bomb.held % 8 < 4;
    let tint = if is_urgent {
        color::CREAM
    } else {
        [color::CREAM, color::AMBER, color::RED][multiplier as usize - 1]
    };
    canvas.circle(center, radius, tint.faded(0.07));
    canvas.ring(center, radius + 1.0, 1.0, color::INK.faded(0.45));
    canvas.ring(center, radius, 1.0, tint.faded(0.85));
    if growth_flash > 0.0 {
        // It lies inside the ring, which stays true.
        canvas.ring(
            center,
            radius,
            1.0 + 7.0 * growth_flash,
            color::YELLOW.faded(0.9 * growth_flash),
        );
    }
    if multiplier > 1 {
        label(
            canvas,
            format_args!("×{multiplier}"),
            center - Vec2::Y * 28.0,
            Align::Center,
        )
        .tint(color::YELLOW);
    }
    let path = flight(
        hands,
        tuning.launch(hero.facing, aim),
        &world.stage.terrain,
        &world.solids,
        tuning,
    );
    for (tick, at) in path.enumerate().take(ARC.0).skip(ARC.1).step_by(ARC.1) {
        let (dot, fade) = (
            Rect::centered(at * TILE + to_screen, Vec2::splat(2.0)),
            1.1 - tick as f32 / ARC.0 as f32 * 0.7,
        );
        canvas.rect(dot.moved(Vec2::ONE), color::INK.faded(fade * 0.7));
        canvas.rect(dot, color::CREAM.faded(fade));
    }
}

#[derive(Default)]
pub struct Signs {
    reading: Option<usize>,
    /// Its text, with the player's buttons in it.
    text: String,
    opening: Tween,
}

impl Signs {
    pub fn update(&mut self, world: &World, input: &Input) {
        let distances = world
            .level
            .signs
            .iter()
            .map(|(at, _)| at.distance(world.hero.center()))
            .enumerate();
        let nearest = distances
            .filter(|(_, distance)| *distance < READING_DISTANCE)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let reading = nearest
            .filter(|_| world.hero.is_alive && !world.is_won)
            .map(|(sign, _)| sign);
        if std::mem::replace(&mut self.reading, reading) != reading {
            self.opening = Tween::new(6.0, 0.0, 0.18, Ease::Back);
        }
        self.opening.update(DT);
        // Written anew on each tick, since the device or the bindings can change at any time.
        self.text.clear();
        let mut rest = reading.map_or("", |sign| &world.level.signs[sign].1);
        while let Some((before, after)) = rest.split_once('{') {
            let named = after.split_once('}').filter(|(name, _)| {
                ACTIONS
                    .iter()
                    .any(|action| action.eq_ignore_ascii_case(name))
            });
            self.text.push_str(before);
            self.text.extend(named.map_or(["{", "", ""], |(action, _)| {
                ["[", input.prompt(action), "]"]
            }));
            rest = named.map_or(after, |(_, rest)| rest);
        }
        self.text.push_str(rest);
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let Some(sign) = self.reading.filter(|_| !self.text.is_empty()) else {
            return;
        };
        let size = canvas
            .text(&self.text, Vec2::ZERO)
            .wrap(SIGN_WIDTH)
            .measure()
            + vec2(10.0, 6.0);
        let wanted = world.level.signs[sign].0 * TILE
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
