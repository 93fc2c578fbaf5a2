//! Draws what stands and moves in a level, other than the hero.

use super::{pixels, scenery::Scenery};
use crate::{
    bomb::sim::{BLOCK_HIT_POINTS, DEBRIS_SIZE, Enemy, Phase, Species, World},
    common::kit::{Kit, TILE, color, layer},
};
use shortfuse::prelude::*;

/// A held bomb is drawn this many pixels above its place, clear of the hero's hat.
const LIFT: f32 = 4.0;

fn looped(sheet: Sheet, first: u32, frames: f32) -> Sprite {
    sheet.frame(first + frames as u32 % (sheet.count() - first).max(1))
}

pub fn draw_props(world: &World, scenery: &Scenery, kit: &Kit, seconds: f32, canvas: &mut Canvas) {
    let (art, level) = (&kit.art, &world.level);
    for &foot in &scenery.exits {
        canvas
            .sprite(looped(art.exit, 0, seconds * 7.0), foot)
            .pivot(0.5, 1.0);
        canvas.light(foot - Vec2::Y * 14.0, 80.0, color::YELLOW.faded(0.7));
    }
    for (&foot, &is_lit) in scenery.checkpoints.iter().zip(&world.checkpoints_touched) {
        canvas
            .sprite(
                if is_lit {
                    looped(art.checkpoint, 1, seconds * 10.0)
                } else {
                    art.checkpoint.frame(0)
                },
                foot,
            )
            .pivot(0.5, 1.0);
        canvas.light(
            foot - Vec2::Y * 22.0,
            56.0,
            color::GREEN.faded(if is_lit { 0.6 } else { 0.2 }),
        );
    }
    for &foot in &scenery.signs {
        canvas.sprite(art.sign.frame(0), foot).pivot(0.5, 1.0);
    }
    let seen = canvas.visible().grown(TILE);
    for hazard in level
        .hazards
        .iter()
        .map(|hazard| hazard.scaled(TILE))
        .filter(|hazard| hazard.overlaps(seen))
    {
        let counts = (hazard.size() / TILE).round().max(Vec2::ONE);
        let size = hazard.size() / counts;
        let all = Area::at(IVec2::ZERO, counts.as_ivec2());
        for place in Area::covering(seen.moved(-hazard.min), size)
            .intersection(all)
            .cells()
        {
            canvas
                .sprite(art.spikes.frame(0), hazard.min + place.as_vec2() * size)
                .pivot(0.0, 0.0)
                .size(size);
        }
    }
    for (&at, &left) in level
        .blocks
        .iter()
        .zip(&world.stage.block_hit_points)
        .filter(|(_, left)| **left > 0)
    {
        canvas.sprite(art.block.frame((BLOCK_HIT_POINTS - left).into()), at * TILE);
    }
    for (&at, _) in level
        .tokens
        .iter()
        .zip(&world.stage.tokens_taken)
        .filter(|(_, taken)| !**taken)
    {
        // One that is buried stays a secret until it is dug out.
        if !world
            .stage
            .terrain
            .material(world.stage.terrain.cell_at(at))
            .blocks()
        {
            let bob = Vec2::Y * ((seconds * 3.0 + at.x).sin() * 1.5).round();
            canvas.sprite(
                looped(art.token, 0, seconds * 10.0 + at.x.abs()),
                at * TILE + bob,
            );
            canvas.light(at * TILE, 26.0, color::YELLOW.faded(0.6));
        }
    }
}

pub fn draw_loose(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for (loose, &body) in world
        .stage
        .loose
        .iter()
        .zip(&world.bodies.loose)
        .filter(|(loose, _)| loose.exists)
    {
        let at = pixels(canvas, world.physics.pose(body, 0.0).0, loose.at);
        let sprite = if loose.is_barrel {
            kit.art.barrel.frame(0)
        } else {
            kit.wooden_crate
        };
        canvas
            .sprite(sprite, at)
            .flash(if loose.fuse.is_some() { 0.8 } else { 0.0 });
        if loose.is_barrel {
            canvas.light(at, 22.0, color::FIRE.faded(0.4));
        }
    }
    for debris in &world.debris {
        let (at, angle) = world.physics.pose(debris.body, canvas.between());
        let size =
            DEBRIS_SIZE * TILE * ((debris.until.saturating_sub(world.now)) as f32 / 20.0).min(1.0);
        canvas
            .rect(
                Rect::centered(at * TILE, Vec2::splat(size * 1.3)),
                color::INK,
            )
            .rotate(angle);
        canvas
            .sprite(debris.tile.sprite(), at * TILE)
            .crop(Area::at(ivec2(5, 3), ivec2(5, 5)))
            .size(Vec2::splat(size))
            .rotate(angle);
    }
}

fn sheet_of(species: Species, kit: &Kit) -> Sheet {
    [kit.art.walker, kit.art.spiky, kit.art.flyer][species as usize]
}

pub fn draw_enemies(world: &World, kit: &Kit, canvas: &mut Canvas) {
    for (
        index,
        Enemy {
            species,
            mover,
            facing,
            ..
        },
    ) in world
        .stage
        .enemies
        .iter()
        .enumerate()
        .filter(|(_, enemy)| enemy.is_alive)
    {
        let center = pixels(canvas, mover.previous, mover.center);
        let sprite = looped(
            sheet_of(*species, kit),
            0,
            world.seconds() * 10.0 + index as f32,
        );
        let to_feet = if *species == Species::Flyer {
            0.0
        } else {
            (mover.size.y * TILE - sprite.size().y) / 2.0
        };
        canvas
            .sprite(sprite, center + Vec2::Y * to_feet)
            .flip_x(*facing < 0.0);
        canvas.light(center, 28.0, color::CREAM.faded(0.3));
    }
}

pub fn draw_bombs(world: &World, kit: &Kit, canvas: &mut Canvas) {
    let (sheet, tuning) = (kit.art.bomb, &world.tuning.bomb);
    for bomb in world
        .bombs
        .iter()
        .filter(|bomb| bomb.phase != Phase::Pooled)
    {
        let (at, angle) = match bomb.phase {
            Phase::Flying(flown) => (
                world.physics.pose(bomb.body, canvas.between()).0 * TILE,
                flown as f32 * 0.03 * world.physics.velocity(bomb.body).x,
            ),
            Phase::Held => (
                pixels(canvas, world.hero.mover.previous, world.hero.center())
                    + ((world.hands() - world.hero.center()) * TILE).round()
                    - Vec2::Y * LIFT,
                0.0,
            ),
            _ => (world.bomb_position(bomb) * TILE, 0.0),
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
        canvas.light(
            at,
            60.0 + 50.0 * burnt + (world.now as f32 * 0.9).sin() * 3.0,
            color::AMBER.faded(0.5),
        );
    }
}

/// A dead enemy, tumbling off the screen.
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
