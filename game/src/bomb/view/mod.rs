//! How the bomb mode looks and sounds. It reads the world and its events, and never writes to it.

mod actors;
mod guides;
mod hero;
mod hud;
mod scenery;

use super::sim::{Event, Phase, World};
use crate::common::{
    effects::{Effects, Note},
    kit::{Kit, TILE, color, layer},
};
use actors::Corpse;
use guides::Signs;
use hero::HeroView;
use scenery::Scenery;
use shortfuse::prelude::*;
use std::rc::Rc;

/// How far ahead of the hero the camera looks, and how far below it when it falls or aims down.
const LOOK: Vec2 = vec2(44.0, 60.0);

/// Otherwise it looks this far above the hero, where the throws go.
const HEADROOM: f32 = 12.0;

pub struct View {
    kit: Rc<Kit>,
    effects: Effects,
    scenery: Scenery,
    hero: HeroView,
    signs: Signs,
    corpses: Vec<Corpse>,
    look: Vec2,
    /// Seconds since the level began, and since the hero last died or spawned.
    seconds: f32,
    since_life_changed: f32,
    /// Ticks until the fuse is next heard.
    fuse_tick: u32,
    /// From 1 down to 0, after the blast's radius has grown by a step.
    growth_flash: Tween,
    refusal: Tween,
}

/// Where something is drawn, in pixels. At rest it sits on a whole pixel, as the terrain does.
fn pixels(canvas: &Canvas, previous: Vec2, latest: Vec2) -> Vec2 {
    let at = canvas.lerp(previous, latest) * TILE;
    Vec2::select(
        (latest - previous).abs().cmplt(Vec2::splat(1e-4)),
        at.round(),
        at,
    )
}

impl View {
    pub fn new(world: &World, kit: &Rc<Kit>, assets: &mut Assets) -> Result<Self> {
        let mut view = Self {
            kit: kit.clone(),
            effects: Effects::new(kit),
            scenery: Scenery::new(&world.level, assets)?,
            hero: HeroView::new(kit),
            signs: Signs::default(),
            corpses: Vec::new(),
            look: Vec2::ZERO,
            seconds: 0.0,
            since_life_changed: 0.0,
            fuse_tick: 0,
            growth_flash: Tween::default(),
            refusal: Tween::default(),
        };
        let camera = &mut view.effects.camera;
        camera.bounds = Some(world.level.terrain.bounds().scaled(TILE));
        (camera.lag, camera.slack) = (vec2(0.1, 0.14), vec2(0.0, 14.0));
        view.recentre(world);
        Ok(view)
    }

    pub fn camera(&self) -> &Camera {
        &self.effects.camera
    }

    fn recentre(&mut self, world: &World) {
        self.look = vec2(LOOK.x, -HEADROOM);
        self.effects
            .camera
            .jump_to(world.hero.center() * TILE + self.look);
    }

    pub fn update(&mut self, world: &World, ctx: &mut Context) {
        self.seconds += DT;
        self.since_life_changed += DT;
        self.refusal.update(DT);
        self.effects.update(ctx);
        self.corpses.retain_mut(Corpse::update);
        world
            .events
            .iter()
            .for_each(|event| self.react(*event, world, ctx));
        self.hero.update(world, &self.kit, &mut self.effects, ctx);
        self.signs.update(world, &ctx.input);
        self.burn_fuses(world, ctx);

        let hero = &world.hero;
        let looks_down = hero.mover.velocity.y > 14.0 || (ctx.input.held("down") && hero.is_alive);
        self.look.x = approach(self.look.x, hero.facing * LOOK.x, 110.0 * DT);
        self.look.y = approach(
            self.look.y,
            if looks_down { LOOK.y } else { -HEADROOM },
            200.0 * DT,
        );
        self.effects.camera.follow(hero.center() * TILE + self.look);
    }

    fn react(&mut self, event: Event, world: &World, ctx: &mut Context) {
        let kit = self.kit.clone();
        let (sounds, effects, hero) = (&kit.sounds, &mut self.effects, world.hero.center() * TILE);
        let (sound, at) = match event {
            Event::Blast { at, radius } => return effects.blast(ctx, at * TILE, radius * TILE),
            Event::Carved { cell, tile } => {
                return effects.shatter(&ctx.assets, tile, (cell.as_vec2() + 0.5) * TILE);
            }
            Event::Spawned => {
                effects.clear();
                self.corpses.clear();
                // The first spawn is already hidden by the wipe between screens.
                self.since_life_changed = if world.now > 1 { 0.0 } else { 1.0 };
                self.recentre(world);
                self.effects.sparkle(hero, 10, color::SKY);
                (sounds.spawn, hero)
            }
            Event::Took => {
                self.fuse_tick = 8;
                self.growth_flash = Tween::default();
                (sounds.take, hero)
            }
            Event::Threw => (sounds.throw, hero),
            Event::Refused => {
                self.refusal = Tween::new(1.0, 0.0, 0.35, Ease::Linear);
                (sounds.refuse, hero)
            }
            Event::BlockHit { at, left } => {
                (0..2 - left)
                    .for_each(|_| effects.shatter(&ctx.assets, kit.art.block.frame(0), at * TILE));
                (
                    if left > 0 {
                        sounds.crack
                    } else {
                        sounds.shatter
                    },
                    at * TILE,
                )
            }
            Event::Killed {
                enemy,
                points,
                multiplier,
            } => {
                let at = enemy.mover.center * TILE;
                effects.pop_up(
                    Note::Points { points, multiplier },
                    at.with_y(at.y.min(effects.camera.visible().max.y)),
                );
                effects.sparkle(at, 6, color::YELLOW);
                self.corpses
                    .push(Corpse::new(&enemy, (at.x - hero.x).signum(), &kit));
                (sounds.kill, at)
            }
            Event::Stomped => {
                effects.jolt(ctx, 2.0, 3);
                (sounds.stomp, hero)
            }
            Event::Token { at } => {
                effects.sparkle(at * TILE, 7, color::YELLOW);
                effects.pop_up(
                    Note::Points {
                        points: world.tuning.score.token.into(),
                        multiplier: 1,
                    },
                    at * TILE,
                );
                (sounds.token, at * TILE)
            }
            Event::Checkpoint { at } => {
                effects.sparkle((at - Vec2::Y) * TILE, 16, color::GREEN);
                effects.pop_up(Note::Words("Checkpoint"), (at - Vec2::Y) * TILE);
                (sounds.checkpoint, at * TILE)
            }
            Event::Died => {
                self.since_life_changed = 0.0;
                effects.jolt(ctx, 5.0, 5);
                effects.flash(color::RED, 0.35);
                effects.dust(hero, 8);
                (sounds.die, hero)
            }
            Event::Won => {
                [color::YELLOW, color::SKY, color::GREEN]
                    .into_iter()
                    .for_each(|color| effects.sparkle(hero, 14, color));
                ctx.audio.play(sounds.win);
                return;
            }
        };
        self.effects.sound(ctx, sound, at);
    }

    /// Sparks on every live bomb, a tick that quickens as the held one burns, and a chime at each step.
    fn burn_fuses(&mut self, world: &World, ctx: &mut Context) {
        for bomb in world
            .bombs
            .iter()
            .filter(|bomb| bomb.phase != Phase::Pooled)
        {
            self.effects.fuse_spark(
                world.bomb_position(bomb) * TILE
                    + vec2(2.0, if bomb.is_in_hand() { -10.0 } else { -3.0 }),
            );
        }
        self.growth_flash.update(DT);
        let (Some(bomb), tuning) = (world.held_bomb(), &world.tuning.bomb) else {
            return;
        };
        let radius = tuning.radius(bomb.held);
        if radius > tuning.radius(bomb.held.saturating_sub(1)) {
            self.growth_flash = Tween::new(1.0, 0.0, 0.3, Ease::Out);
            ctx.audio.play(self.kit.sounds.grow).pitch(radius / 2.0);
            self.effects
                .sparkle(world.bomb_position(bomb) * TILE, 6, color::CREAM);
        }
        let burnt = bomb.held as f32 * DT / tuning.fuse;
        self.fuse_tick = self.fuse_tick.saturating_sub(1);
        if self.fuse_tick == 0 {
            self.fuse_tick = (4.0 + 24.0 * (1.0 - burnt).max(0.0).powf(1.5)) as u32;
            ctx.audio
                .play(self.kit.sounds.fuse)
                .pitch(1.0 + burnt * 0.6)
                .volume(1.0 + burnt);
        }
        if tuning.multiplier(bomb.held) > tuning.multiplier(bomb.held.saturating_sub(1)) {
            ctx.audio
                .play(self.kit.sounds.bonus)
                .pitch(0.5 + 0.25 * tuning.multiplier(bomb.held) as f32);
            self.effects
                .sparkle(world.bomb_position(bomb) * TILE, 8, color::YELLOW);
        }
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.clear(world.level.terrain.map().background.unwrap_or(color::NIGHT));
        let mut scene = canvas.camera(self.camera());
        self.scenery.draw(world, &mut scene);
        actors::draw_props(
            world,
            &self.scenery,
            &self.kit,
            self.seconds,
            &mut scene.layer(layer::PROPS),
        );
        // Once the level is won the world stands still, but the effects go on.
        let mut still = scene.paused(world.is_won);
        let mut moving = still.layer(layer::ACTORS);
        actors::draw_loose(world, &self.kit, &mut moving);
        actors::draw_enemies(world, &self.kit, &mut moving);
        self.hero.draw(world, &mut moving);
        actors::draw_bombs(world, &self.kit, &mut moving);
        self.corpses
            .iter()
            .for_each(|corpse| corpse.draw(&mut scene.layer(layer::ACTORS)));
        self.effects.draw(&mut scene, self.scenery.ambient);
        guides::draw_aim(
            world,
            self.hero.aim,
            self.growth_flash.value(),
            &mut scene.layer(layer::GUIDES),
        );
        self.signs.draw(world, &mut scene.layer(layer::GUIDES));

        let mut canvas = canvas.layer(layer::HUD);
        hud::draw(
            world,
            &self.kit,
            self.refusal.value(),
            self.seconds,
            &mut canvas,
        );
        let cover = match world.hero.is_alive {
            true => 1.0 + self.since_life_changed / 0.2,
            false => {
                (1.0 - (world.tuning.hero.respawn_delay - self.since_life_changed) / 0.2).min(1.0)
            }
        };
        if (0.0..2.0).contains(&cover) && world.now > 0 {
            canvas.wipe(cover, color::INK);
        }
    }
}
