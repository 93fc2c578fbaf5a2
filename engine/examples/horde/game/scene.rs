//! Draws the crypt, all who are in it, and its lamps.

use shortfuse::prelude::*;

use super::{
    Horde, Screen,
    ghouls::RISING_TICKS,
    plan::{self, CELL_SIZE, Cell},
    weapons::{BLAST_RADIUS, FUSE_TICKS},
};

const HERO_FRAME: u32 = 0;
const GREEN_GHOUL_FRAME: u32 = 4;
const RED_GHOUL_FRAME: u32 = 6;
const RUBBLE_FRAME: u32 = 15;
pub const BOMB_FRAME: u32 = 16;
const BOLT_FRAME: u32 = 18;
pub const HEART_FRAME: u32 = 19;
pub const GEM_FRAME: u32 = 20;
const BRAZIER_FRAME: u32 = 21;
const GRAVE_FRAME: u32 = 23;

const ACTOR_LAYER: i32 = 1;
/// What shines is above the darkness.
const GLOW_LAYER: i32 = 2;

const DARKNESS: Color = Color::hex(0x2a2e4a);
const LANTERN_LIGHT: Color = Color::hex(0xb8b49c);
const FIRELIGHT: Color = Color::hex(0xff9440);
pub const GEM_LIGHT: Color = Color::hex(0x60e0ff);
const LANTERN_RADIUS: f32 = 210.0;
const BRAZIER_RADIUS: f32 = 130.0;

pub fn draw(canvas: &mut Canvas, game: &Horde) {
    canvas.clear(Color::BLACK);
    let is_still = !matches!(game.screen, Screen::Title | Screen::Playing);
    let mut canvas = canvas.paused(is_still);
    let mut world = canvas.camera(&game.effects.camera);
    world.map(game.crypt.terrain.map());
    draw_furniture(&mut world, game);
    draw_ghouls(&mut world.layer(ACTOR_LAYER), game);
    world.layer(ACTOR_LAYER).lighting(DARKNESS);

    let mut glowing = world.layer(GLOW_LAYER);
    draw_gems(&mut glowing, game);
    draw_weapons(&mut glowing, game);
    glowing.particles(&game.effects.particles);
    draw_hero(&mut glowing, game);
}

/// Flips between 0 and 1, for an animation of two frames.
fn beat(ticks: usize) -> u32 {
    (ticks / 10 % 2) as u32
}

fn draw_furniture(world: &mut Canvas, game: &Horde) {
    // A brazier that is just off the screen still shines onto it.
    let view = game.effects.camera.visible().grown(BRAZIER_RADIUS);
    let cells = Area::covering(view, Vec2::splat(CELL_SIZE));
    for (cell, kind) in game.run.plan.filled(cells) {
        let at = plan::center_of(cell);
        match kind {
            Cell::Rubble => {
                world.sprite(game.art.frame(RUBBLE_FRAME), at);
            }
            Cell::Grave => {
                world.sprite(game.art.frame(GRAVE_FRAME), at);
            }
            Cell::Brazier => draw_brazier(world, game, at),
            _ => {}
        }
    }
}

fn draw_brazier(world: &mut Canvas, game: &Horde, at: Vec2) {
    let flicker = direction(game.run.ticks as f32 * 0.17 + at.x + at.y).x;
    let radius = BRAZIER_RADIUS + flicker * 5.0;
    world
        .lamp(at, radius, FIRELIGHT.faded(0.7))
        .softness(3.0)
        .blocked_by(&game.crypt.terrain);
    let mut glowing = world.layer(GLOW_LAYER);
    glowing.sprite(game.art.frame(BRAZIER_FRAME + beat(game.run.ticks)), at);
    glowing.glow(at, 20.0 + flicker, FIRELIGHT.faded(0.4));
}

fn draw_ghouls(world: &mut Canvas, game: &Horde) {
    let hero = game.run.hero_at();
    for (index, ghoul) in game.run.ghouls.iter().enumerate() {
        let first_frame = if ghoul.is_red {
            RED_GHOUL_FRAME
        } else {
            GREEN_GHOUL_FRAME
        };
        // The index keeps them out of step with each other.
        let sprite = game.art.frame(first_frame + beat(game.run.ticks + index));
        let at = world.lerp(ghoul.previous, ghoul.at);
        let risen = f32::from(ghoul.age) / f32::from(RISING_TICKS);
        world
            .sprite(sprite, at)
            .pivot(0.5, 0.7)
            .flip_x(hero.x < at.x)
            .opacity(risen)
            .y_sort();
    }
}

fn draw_gems(world: &mut Canvas, game: &Horde) {
    let bob = vec2(0.0, direction(game.run.ticks as f32 * 0.08).y * 1.5);
    for &gem in &game.run.gems {
        world.light(gem, 70.0, GEM_LIGHT.faded(0.6));
        world.glow(gem, 18.0, GEM_LIGHT.faded(0.5));
        world.sprite(game.art.frame(GEM_FRAME), gem + bob);
    }
}

fn draw_weapons(world: &mut Canvas, game: &Horde) {
    for bomb in &game.run.weapons.bombs {
        let at = world.lerp(bomb.mover.previous, bomb.mover.center);
        let burnt = 1.0 - bomb.fuse as f32 / FUSE_TICKS as f32;
        world.light(at, 40.0, FIRELIGHT);
        world.ring(at, BLAST_RADIUS, 1.0, FIRELIGHT.faded(burnt * 0.6));
        world.sprite(game.art.frame(BOMB_FRAME + beat(game.run.ticks * 3)), at);
    }
    for bolt in &game.run.weapons.bolts {
        let at = world.lerp(bolt.at - bolt.velocity * DT, bolt.at);
        world.light(at, 30.0, LANTERN_LIGHT.faded(0.6));
        world
            .sprite(game.art.frame(BOLT_FRAME), at)
            .rotate(angle_of(bolt.velocity));
    }
    for flash in &game.effects.flashes {
        let fire = FIRELIGHT.faded(flash.strength);
        let radius = BLAST_RADIUS * (1.0 - flash.strength * flash.strength * 0.6);
        world
            .lamp(flash.at, BLAST_RADIUS * 4.0, fire.faded(0.7))
            .blocked_by(&game.crypt.terrain);
        world.glow(flash.at, BLAST_RADIUS, fire.faded(0.5));
        world.ring(flash.at, radius, 3.0, fire).additive();
    }
}

fn draw_hero(world: &mut Canvas, game: &Horde) {
    let run = &game.run;
    let at = world.lerp(run.hero.mover.previous, run.hero_at());
    world
        .lamp(at, LANTERN_RADIUS, LANTERN_LIGHT)
        .softness(3.0)
        .blocked_by(&game.crypt.terrain);
    let frame = if run.hearts == 0 {
        GRAVE_FRAME
    } else if run.hero.mover.velocity == Vec2::ZERO {
        HERO_FRAME
    } else {
        HERO_FRAME + (run.ticks / 6 % 4) as u32
    };
    let is_blinking = run.safe_ticks % 10 > 5;
    world
        .sprite(game.art.frame(frame), at)
        .pivot(0.5, 0.65)
        .flip_x(run.hero.facing.x < 0.0)
        .flash(f32::from(is_blinking));

    if game.screen == Screen::Playing
        && let Some(gem) = run.nearest_gem()
    {
        let mut compass = world.turned(at, angle_of(gem - at));
        compass.polygon(
            &[vec2(27.0, 0.0), vec2(19.0, 4.0), vec2(19.0, -4.0)],
            GEM_LIGHT,
        );
    }
}
