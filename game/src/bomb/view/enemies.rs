//! Draws enemies, the boss and what they fire, with the warnings that they give.

use super::{guides::draw_reach, pixels};
use crate::{
    bomb::sim::{Boss, Enemy, Mood, ShotKind, Species, Temper, World},
    common::kit::{Kit, TILE, color, label, layer},
};
use shortfuse::prelude::*;

/// An attacker's sheet has a row of this many frames for each mood.
const COLUMNS: u32 = 4;
const TICKS_PER_FRAME: u32 = 6;

fn sheet_of(species: Species, kit: &Kit) -> Sheet {
    match species {
        Species::Walker => kit.art.walker,
        Species::Spiky => kit.art.spiky,
        Species::Flyer => kit.art.flyer,
        Species::Charger => kit.art.charger,
        Species::Gunner => kit.art.gunner,
        Species::Batter => kit.art.batter,
    }
}

fn frame_in_row(row: u32, temper: Temper) -> u32 {
    row * COLUMNS + temper.ticks / TICKS_PER_FRAME % COLUMNS
}

fn sprite_of(enemy: &Enemy, world: &World, kit: &Kit) -> Sprite {
    let sheet = sheet_of(enemy.species, kit);
    let temper = enemy.temper;
    if !enemy.species.attacks() {
        // The index keeps them out of step with each other.
        let frames = world.now as u32 / TICKS_PER_FRAME + enemy.index as u32;
        return sheet.frame(frames % sheet.count());
    }
    // A batter waits with its bat raised, and has swung once it rests.
    let is_swinging = temper.ticks < COLUMNS * TICKS_PER_FRAME;
    let shown = match (enemy.species, temper.mood) {
        (Species::Batter, Mood::Acting) => Mood::Warning,
        (Species::Batter, Mood::Resting) if is_swinging => Mood::Acting,
        (_, mood) => mood,
    };
    sheet.frame(frame_in_row(shown as u32, temper))
}

fn draw_warning(temper: Temper, head: Vec2, canvas: &mut Canvas) {
    if temper.mood == Mood::Warning {
        let rise = Ease::Back.at(temper.ticks as f32 / 10.0) * 6.0;
        let at = head - Vec2::Y * (20.0 + rise);
        label(&mut canvas.layer(layer::GUIDES), "!", at, Align::Center)
            .scale(2.0)
            .tint(color::YELLOW);
    }
}

/// The line along which a gunner is about to shoot, and the reach of a raised bat.
fn draw_threat(enemy: &Enemy, world: &World, center: Vec2, canvas: &mut Canvas) {
    let mut canvas = canvas.layer(layer::GUIDES);
    match (enemy.species, enemy.temper.mood) {
        (Species::Gunner, Mood::Warning) => {
            let way = enemy.target * TILE - center;
            for dot in (12..way.length() as u32).step_by(8) {
                let at = center + way.normalize_or_zero() * dot as f32;
                canvas.rect(Rect::centered(at, Vec2::splat(3.0)), color::INK.faded(0.5));
                canvas.rect(Rect::centered(at, Vec2::splat(2.0)), color::FIRE);
            }
        }
        (Species::Batter, Mood::Acting) if world.pool() < world.bombs.len() => {
            let reach = world.tuning.enemy.bat_reach * TILE;
            canvas.ring(center, reach, 1.0, color::SKY.faded(0.7));
        }
        _ => {}
    }
}

pub fn draw_enemies(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for enemy in &world.stage.actors.enemies {
        if !enemy.is_alive {
            continue;
        }
        let mover = &enemy.mover;
        let center = pixels(canvas, mover.previous, mover.center);
        let sprite = sprite_of(enemy, world, kit);
        let to_feet = if enemy.species == Species::Flyer {
            0.0
        } else {
            (mover.size.y * TILE - sprite.size().y) / 2.0
        };
        canvas
            .sprite(sprite, center + Vec2::Y * to_feet)
            .flip_x(enemy.facing < 0.0);
        canvas.light(center, 28.0, color::CREAM.faded(0.45));
        draw_warning(enemy.temper, center - Vec2::Y * 10.0, canvas);
        draw_threat(enemy, world, center, canvas);
    }
}

fn boss_sprite(boss: &Boss, kit: &Kit) -> Sprite {
    let first_row = (boss.weakness as u32 - 1) * 4;
    let is_hopping = boss.is_leaping() && !boss.is_reeling;
    let mood = if is_hopping {
        Mood::Calm
    } else {
        boss.temper.mood
    };
    let row = first_row + mood as u32;
    kit.art.boss.frame(frame_in_row(row, boss.temper))
}

pub fn draw_boss(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let Some(boss) = &world.stage.actors.boss else {
        return;
    };
    let center = pixels(canvas, boss.mover.previous, boss.mover.center);
    let half_height = Vec2::Y * boss.mover.size.y / 2.0 * TILE;
    let flash = if boss.is_reeling {
        1.0 - boss.temper.ticks as f32 / 20.0
    } else {
        0.0
    };
    canvas
        .sprite(boss_sprite(boss, kit), center + half_height)
        .pivot(0.5, 1.0)
        .flip_x(boss.facing < 0.0)
        .flash(flash);
    canvas.light(center, 110.0, color::AMBER.faded(0.6));
    draw_warning(boss.temper, center - half_height * 1.5, canvas);
}

pub fn draw_shots(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for shot in &world.stage.actors.shots {
        let at = pixels(canvas, shot.mover.previous, shot.mover.center);
        let sheet = match shot.kind {
            ShotKind::Pellet => kit.art.shot,
            ShotKind::Shell => kit.art.shell,
        };
        let frame = world.now as u32 / 4 % sheet.count();
        canvas.sprite(sheet.frame(frame), at).layer(layer::FIRE);
        canvas.light(at, 30.0, color::FIRE.faded(0.6));
        if shot.kind == ShotKind::Shell {
            let landing = shot.landing(world.surroundings());
            let radius = world.tuning.boss.shell_radius;
            let mut guides = canvas.layer(layer::GUIDES);
            draw_reach(world, landing, radius, color::FIRE, &mut guides);
        }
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
