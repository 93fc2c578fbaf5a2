//! Draws what stands and moves in a level, other than the hero.

use super::{pixels, scenery::Scenery};
use crate::{
    bomb::sim::{BLOCK_HIT_POINTS, Bomb, DEBRIS_SIZE, Enemy, LooseKind, Phase, Species, World},
    common::kit::{Kit, TILE, color, layer},
};
use shortfuse::prelude::*;

/// A held bomb is drawn this many pixels above its place, clear of the hero's hat.
const LIFT: f32 = 4.0;

/// The sprite after this many `frames` of a loop that runs from `first` to the sheet's end.
fn looped(sheet: Sheet, first: u32, frames: f32) -> Sprite {
    let length = (sheet.count() - first).max(1);
    sheet.frame(first + frames as u32 % length)
}

pub fn draw_props(world: &World, scenery: &Scenery, kit: &Kit, seconds: f32, canvas: &mut Canvas) {
    let art = &kit.art;
    for &foot in &scenery.exits {
        canvas
            .sprite(looped(art.exit, 0, seconds * 7.0), foot)
            .pivot(0.5, 1.0);
        canvas.light(foot - Vec2::Y * 14.0, 80.0, color::YELLOW.faded(0.7));
    }
    for (&foot, &is_lit) in scenery.checkpoints.iter().zip(&world.checkpoints_touched) {
        let sprite = if is_lit {
            looped(art.checkpoint, 1, seconds * 10.0)
        } else {
            art.checkpoint.frame(0)
        };
        let brightness = if is_lit { 0.6 } else { 0.2 };
        canvas.sprite(sprite, foot).pivot(0.5, 1.0);
        canvas.light(foot - Vec2::Y * 22.0, 56.0, color::GREEN.faded(brightness));
    }
    for &foot in &scenery.signs {
        canvas.sprite(art.sign.frame(0), foot).pivot(0.5, 1.0);
    }
    for hazard in &world.level.hazards {
        draw_spikes(hazard.scaled(TILE), art.spikes.frame(0), canvas);
    }
    for (&at, &hit_points) in world.level.blocks.iter().zip(&world.stage.block_hit_points) {
        if hit_points > 0 {
            let damage = BLOCK_HIT_POINTS - hit_points;
            canvas.sprite(art.block.frame(damage.into()), at * TILE);
        }
    }
    draw_tokens(world, art.token, seconds, canvas);
}

/// Fills what is in view of a hazard with spikes, each of about a tile.
fn draw_spikes(hazard: Rect, sprite: Sprite, canvas: &mut Canvas) {
    let seen = canvas.visible().grown(TILE);
    if !hazard.overlaps(seen) {
        return;
    }
    let counts = (hazard.size() / TILE).round().max(Vec2::ONE);
    let size = hazard.size() / counts;
    let all = Area::at(IVec2::ZERO, counts.as_ivec2());
    let in_view = Area::covering(seen.moved(-hazard.min), size).intersection(all);
    for place in in_view.cells() {
        let corner = hazard.min + place.as_vec2() * size;
        canvas.sprite(sprite, corner).pivot(0.0, 0.0).size(size);
    }
}

fn draw_tokens(world: &World, sheet: Sheet, seconds: f32, canvas: &mut Canvas) {
    let terrain = &world.stage.terrain;
    for (&at, &is_taken) in world.level.tokens.iter().zip(&world.stage.tokens_taken) {
        // One that is buried stays a secret until it is dug out.
        if is_taken || terrain.material(terrain.cell_at(at)).blocks() {
            continue;
        }
        let sprite = looped(sheet, 0, seconds * 10.0 + at.x.abs());
        let bob = Vec2::Y * ((seconds * 3.0 + at.x).sin() * 1.5).round();
        canvas.sprite(sprite, at * TILE + bob);
        canvas.light(at * TILE, 26.0, color::YELLOW.faded(0.6));
    }
}

pub fn draw_loose(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for (loose, &body) in world.stage.loose.iter().zip(&world.bodies.loose) {
        if !loose.exists {
            continue;
        }
        let (previous, _) = world.physics.pose(body, 0.0);
        let at = pixels(canvas, previous, loose.at);
        match loose.kind {
            LooseKind::Crate => {
                canvas.sprite(kit.wooden_crate, at);
            }
            LooseKind::Barrel => {
                let flash = if loose.fuse.is_some() { 0.8 } else { 0.0 };
                canvas.sprite(kit.art.barrel.frame(0), at).flash(flash);
                canvas.light(at, 22.0, color::FIRE.faded(0.4));
            }
        }
    }
}

pub fn draw_debris(world: &World, canvas: &mut Canvas) {
    for debris in &world.debris {
        let (at, angle) = world.physics.pose(debris.body, canvas.between());
        let ticks_left = debris.until.saturating_sub(world.now);
        let size = DEBRIS_SIZE * TILE * (ticks_left as f32 / 20.0).min(1.0);
        let outline = Rect::centered(at * TILE, Vec2::splat(size * 1.3));
        canvas.rect(outline, color::INK).rotate(angle);
        canvas
            .sprite(debris.tile.sprite(), at * TILE)
            .crop(Area::at(ivec2(5, 3), ivec2(5, 5)))
            .size(Vec2::splat(size))
            .rotate(angle);
    }
}

fn sheet_of(species: Species, kit: &Kit) -> Sheet {
    match species {
        Species::Walker => kit.art.walker,
        Species::Spiky => kit.art.spiky,
        Species::Flyer => kit.art.flyer,
    }
}

pub fn draw_enemies(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for (index, enemy) in world.stage.enemies.iter().enumerate() {
        if !enemy.is_alive {
            continue;
        }
        let mover = &enemy.mover;
        let center = pixels(canvas, mover.previous, mover.center);
        // The index keeps them out of step with each other.
        let frames = world.seconds() * 10.0 + index as f32;
        let sprite = looped(sheet_of(enemy.species, kit), 0, frames);
        let to_feet = if enemy.species == Species::Flyer {
            0.0
        } else {
            (mover.size.y * TILE - sprite.size().y) / 2.0
        };
        canvas
            .sprite(sprite, center + Vec2::Y * to_feet)
            .flip_x(enemy.facing < 0.0);
        canvas.light(center, 28.0, color::CREAM.faded(0.3));
    }
}

fn bomb_pixels(bomb: &Bomb, world: &World, canvas: &Canvas) -> Vec2 {
    match bomb.phase {
        Phase::Flying(_) => {
            let (at, _) = world.physics.pose(bomb.body, canvas.between());
            at * TILE
        }
        Phase::Held => {
            let hero = &world.hero;
            let to_hands = ((world.hands() - hero.center()) * TILE).round();
            pixels(canvas, hero.body.mover.previous, hero.center()) + to_hands - Vec2::Y * LIFT
        }
        _ => world.bomb_position(bomb) * TILE,
    }
}

pub fn draw_bombs(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let sheet = kit.art.bomb;
    let tuning = &world.tuning.bomb;
    for bomb in world.live_bombs() {
        let at = bomb_pixels(bomb, world, canvas);
        let angle = match bomb.phase {
            Phase::Flying(flown) => flown as f32 * 0.03 * world.physics.velocity(bomb.body).x,
            _ => 0.0,
        };
        let burnt = (bomb.held as f32 * DT / tuning.fuse).min(1.0);
        let throb = if burnt > 0.6 && bomb.phase == Phase::Held {
            (bomb.held as f32 * 0.6).sin().max(0.0) * burnt
        } else {
            0.0
        };
        let sprite = sheet.frame(tuning.fuse_frame(bomb.held, sheet.count()));
        canvas
            .sprite(sprite, at)
            .pivot(0.5, 0.625)
            .rotate(angle)
            .scale(1.0 + throb * 0.25)
            .flash(throb * 0.4);
        canvas
            .glow(at, 12.0 + 8.0 * burnt, color::FIRE.faded(0.2 + 0.3 * burnt))
            .layer(layer::FIRE);
        let flicker = (world.now as f32 * 0.9).sin() * 3.0;
        canvas.light(at, 60.0 + 50.0 * burnt + flicker, color::AMBER.faded(0.5));
    }
}

/// A dead enemy, tumbling off the screen.
#[derive(Clone)]
pub struct Corpse {
    sprite: Sprite,
    from: Vec2,
    heading: f32,
    age: f32,
}

impl Corpse {
    pub fn new(enemy: &Enemy, heading: f32, kit: &Kit) -> Self {
        Self {
            sprite: sheet_of(enemy.species, kit).frame(0),
            from: enemy.mover.center * TILE,
            heading,
            age: 0.0,
        }
    }

    /// False once it is gone.
    pub fn update(&mut self) -> bool {
        self.age += DT;
        self.age < 1.3
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let age = self.age + canvas.between() * DT;
        let at = self.from + vec2(self.heading * 50.0, -170.0 + 380.0 * age) * age;
        canvas
            .sprite(self.sprite, at)
            .flip_y(true)
            .rotate(self.heading * age * 4.0)
            .flash(1.0 - age * 6.0);
    }
}
