//! How the bomb mode looks and sounds. It reads the world and its events, and never writes to it.

mod actors;
mod daylight;
mod enemies;
mod fights;
mod ground;
mod guides;
mod hero;
mod hud;
mod scenery;
mod signs;

use super::{
    ghost::Pose,
    sim::{BLOCK_HIT_POINTS, Bomb, Controls, Enemy, Event, World},
};
use crate::common::{
    effects::{Effects, Note},
    kit::{Kit, TILE, color, layer},
};
use enemies::Corpse;
use hero::HeroView;
use scenery::Scenery;
use shortfuse::prelude::*;
use signs::Signs;
use std::rc::Rc;

/// How far ahead of the hero the camera looks, and how far below it when it falls or aims down.
const LOOK: Vec2 = vec2(44.0, 60.0);

/// Otherwise it looks this far above the hero, where the throws go.
const HEADROOM: f32 = 12.0;

/// From this far away the boss and the hero no longer fit on the screen together.
const BOSS_DISTANCE: f32 = 28.0 * TILE;

/// How far the camera strays towards a chain of barrels.
const CHAIN_LOOK: Vec2 = vec2(140.0, 40.0);

/// Seconds for each half of the wipe that hides a respawn.
const WIPE_TIME: f32 = 0.2;

#[derive(Clone)]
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
    /// The latest barrel that was lit, and how much the camera still minds it.
    chain_at: Vec2,
    chain_pull: Tween,
    /// Ticks until sand or lava is next heard.
    rustle_tick: u32,
}

/// Where something is drawn, in pixels. At rest it sits on a whole pixel, as the terrain does.
fn pixels(canvas: &Canvas, previous: Vec2, latest: Vec2) -> Vec2 {
    let at = canvas.lerp(previous, latest) * TILE;
    let is_resting = (latest - previous).abs().cmplt(Vec2::splat(1e-4));
    Vec2::select(is_resting, at.round(), at)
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
            chain_at: Vec2::ZERO,
            chain_pull: Tween::default(),
            rustle_tick: 0,
        };
        let camera = &mut view.effects.camera;
        camera.bounds = Some(world.level.terrain.bounds().scaled(TILE));
        camera.lag = vec2(0.1, 0.14);
        camera.slack = vec2(0.0, 14.0);
        view.recenter(world);
        Ok(view)
    }

    pub fn camera(&self) -> &Camera {
        &self.effects.camera
    }

    fn recenter(&mut self, world: &World) {
        self.look = vec2(LOOK.x, -HEADROOM);
        self.chain_pull = Tween::default();
        self.effects
            .camera
            .jump_to(world.hero.center() * TILE + self.look);
    }

    pub fn update(&mut self, world: &World, controls: Controls, ctx: &mut Context) {
        self.seconds += DT;
        self.since_life_changed += DT;
        self.refusal.update(DT);
        self.rustle_tick = self.rustle_tick.saturating_sub(1);
        self.effects.update(ctx);
        self.corpses.retain_mut(Corpse::update);
        for &event in &world.events {
            self.react(event, world, ctx);
        }
        self.hero
            .update(world, controls, &self.kit, &mut self.effects, ctx);
        self.burn_fuses(world, ctx);

        self.move_camera(world, controls);
    }

    /// Only a player reads signs: a replay shows none.
    pub fn read_signs(&mut self, world: &World, is_stuck: bool, input: &Input) {
        self.signs.update(world, is_stuck, input);
    }

    fn move_camera(&mut self, world: &World, controls: Controls) {
        let hero = &world.hero;
        let looks_down = hero.body.mover.velocity.y > 14.0 || (controls.aim > 0.0 && hero.is_alive);
        let wanted_y = if looks_down { LOOK.y } else { -HEADROOM };
        self.look.x = approach(self.look.x, hero.body.facing * LOOK.x, 110.0 * DT);
        self.look.y = approach(self.look.y, wanted_y, 200.0 * DT);
        let mut focus = hero.center() * TILE + self.look;
        if let Some(boss) = world.stage.actors.boss {
            // Half way to the boss, and less and less as it gets too far away to show.
            let way = (boss.mover.center - hero.center()).x * TILE;
            let interest = ((BOSS_DISTANCE - way.abs()) / TILE / 6.0).clamp(0.0, 1.0);
            focus.x += (way / 2.0 - self.look.x) * interest;
        }
        // A chain of barrels draws the eye along, as far as the hero stays in view.
        self.chain_pull.update(DT);
        focus += (self.chain_at - focus).clamp(-CHAIN_LOOK, CHAIN_LOOK) * self.chain_pull.value();
        self.effects.camera.follow(focus);
    }

    fn react(&mut self, event: Event, world: &World, ctx: &mut Context) {
        let sounds = &self.kit.sounds;
        let effects = &mut self.effects;
        let hero = world.hero.center() * TILE;
        match event {
            Event::Spawned => self.show_spawn(world, ctx),
            Event::Took => {
                self.fuse_tick = 8;
                self.growth_flash = Tween::default();
                effects.sound(ctx, sounds.take, hero);
            }
            Event::Threw => {
                effects.sound(ctx, sounds.throw, hero);
            }
            Event::Refused => {
                self.refusal = Tween::new(1.0, 0.0, 0.35, Ease::Linear);
                effects.sound(ctx, sounds.refuse, hero);
            }
            Event::Blast { at, radius } => effects.blast(ctx, at * TILE, radius * TILE),
            Event::Carved { cell, tile } => {
                effects.shatter(&ctx.assets, tile, (cell.as_vec2() + 0.5) * TILE);
            }
            Event::BlockHit { at, hit_points } => self.show_block_hit(at * TILE, hit_points, ctx),
            Event::Killed {
                enemy,
                points,
                multiplier,
            } => self.show_kill(&enemy, Note::Points { points, multiplier }, hero, ctx),
            Event::Stomped => {
                effects.jolt(ctx, 2.0, 3);
                effects.sound(ctx, sounds.stomp, hero);
            }
            Event::Token { at } => {
                let note = Note::Points {
                    points: world.tuning.score.token.into(),
                    multiplier: 1,
                };
                effects.sparkle(at * TILE, 7, color::YELLOW);
                effects.pop_up(note, at * TILE);
                effects.sound(ctx, sounds.token, at * TILE);
            }
            Event::Checkpoint { at } => {
                let flag = (at - Vec2::Y) * TILE;
                effects.sparkle(flag, 16, color::GREEN);
                effects.pop_up(Note::Words("Checkpoint"), flag);
                effects.sound(ctx, sounds.checkpoint, at * TILE);
            }
            Event::Died => {
                self.since_life_changed = 0.0;
                effects.jolt(ctx, 5.0, 5);
                effects.flash(color::RED, 0.35);
                effects.dust(hero, 8);
                effects.sound(ctx, sounds.die, hero);
            }
            Event::Won => {
                for color in [color::YELLOW, color::SKY, color::GREEN] {
                    effects.sparkle(hero, 14, color);
                }
                ctx.audio.play(sounds.win);
            }
            Event::Thrown { heat } => {
                effects.sparkle(hero, 12, color::SKY);
                effects
                    .sound(ctx, sounds.launch, hero)
                    .pitch(0.8 + heat / 2.0);
            }
            Event::SandMoved { from, to } => {
                effects.dust((from + to + 1).as_vec2() / 2.0 * TILE, 1);
                self.rustle(self.kit.sounds.sand, to.as_vec2() * TILE, ctx);
            }
            Event::Poured { at } => {
                effects.fuse_spark(at * TILE);
                self.rustle(self.kit.sounds.lava, at * TILE, ctx);
            }
            _ => fights::react(event, &self.kit, effects, ctx),
        }
    }

    /// Many cells move at once, and make one sound between them.
    fn rustle(&mut self, sound: Sound, at: Vec2, ctx: &mut Context) {
        if self.rustle_tick == 0 {
            self.rustle_tick = 10;
            self.effects.sound(ctx, sound, at).vary(0.2);
        }
    }

    fn show_spawn(&mut self, world: &World, ctx: &mut Context) {
        self.effects.clear();
        self.corpses.clear();
        // The first spawn is already hidden by the wipe between screens.
        self.since_life_changed = if world.now > 1 { 0.0 } else { 1.0 };
        self.recenter(world);
        let hero = world.hero.center() * TILE;
        self.effects.sparkle(hero, 10, color::SKY);
        self.effects.sound(ctx, self.kit.sounds.spawn, hero);
    }

    fn show_block_hit(&mut self, at: Vec2, hit_points: u8, ctx: &mut Context) {
        let damage = BLOCK_HIT_POINTS - hit_points;
        for _ in 0..damage {
            self.effects
                .shatter(&ctx.assets, self.kit.art.block.frame(0), at);
        }
        let sound = if hit_points > 0 {
            self.kit.sounds.crack
        } else {
            self.kit.sounds.shatter
        };
        self.effects.sound(ctx, sound, at);
    }

    fn show_kill(&mut self, enemy: &Enemy, points: Note, hero: Vec2, ctx: &mut Context) {
        let at = enemy.mover.center * TILE;
        // An enemy that fell into a pit dies below the screen.
        let screen_bottom = self.effects.camera.visible().max.y;
        self.effects
            .pop_up(points, at.with_y(at.y.min(screen_bottom)));
        self.effects.sparkle(at, 6, color::YELLOW);
        let heading = (at.x - hero.x).signum();
        self.corpses.push(Corpse::new(enemy, heading, &self.kit));
        self.effects.sound(ctx, self.kit.sounds.kill, at);
    }

    fn burn_fuses(&mut self, world: &World, ctx: &mut Context) {
        for bomb in world.live_bombs() {
            let tip = vec2(2.0, if bomb.is_in_hand() { -10.0 } else { -3.0 });
            self.effects
                .fuse_spark(world.bomb_position(bomb) * TILE + tip);
        }
        let mut barrels = world.stage.loose.iter();
        if let Some(lit) = barrels.rfind(|barrel| barrel.exists && barrel.fuse.is_some()) {
            self.chain_at = lit.at * TILE;
            self.chain_pull = Tween::new(1.0, 0.0, 1.0, Ease::In);
        }
        self.growth_flash.update(DT);
        if let Some(bomb) = world.held_bomb() {
            self.cook(bomb, world, ctx);
        }
    }

    /// A tick that quickens as the held bomb burns, and a chime each time that it grows stronger.
    fn cook(&mut self, bomb: &Bomb, world: &World, ctx: &mut Context) {
        let tuning = &world.tuning.bomb;
        let sounds = &self.kit.sounds;
        let at = world.bomb_position(bomb) * TILE;
        let held_before = bomb.held.saturating_sub(1);

        let radius = tuning.radius(bomb.held);
        if radius > tuning.radius(held_before) {
            self.growth_flash = Tween::new(1.0, 0.0, 0.3, Ease::Out);
            ctx.audio.play(sounds.grow).pitch(radius / 2.0);
            self.effects.sparkle(at, 6, color::CREAM);
        }

        let burnt = bomb.held as f32 * DT / tuning.fuse;
        self.fuse_tick = self.fuse_tick.saturating_sub(1);
        if self.fuse_tick == 0 {
            self.fuse_tick = (4.0 + 24.0 * (1.0 - burnt).max(0.0).powf(1.5)) as u32;
            ctx.audio
                .play(sounds.fuse)
                .pitch(1.0 + burnt * 0.6)
                .volume(1.0 + burnt);
        }

        let multiplier = tuning.multiplier(bomb.held);
        if multiplier > tuning.multiplier(held_before) {
            ctx.audio
                .play(sounds.bonus)
                .pitch(0.5 + 0.25 * multiplier as f32);
            self.effects.sparkle(at, 8, color::YELLOW);
        }
    }

    pub fn draw(&self, world: &World, ghost: Option<Pose>, canvas: &mut Canvas) {
        canvas.clear(world.level.terrain.map().background.unwrap_or(color::NIGHT));
        self.draw_scene(world, ghost, &mut canvas.camera(self.camera()));

        let mut canvas = canvas.layer(layer::HUD);
        let refusal = self.refusal.value();
        hud::draw(world, &self.kit, refusal, self.seconds, &mut canvas);
        let hero = self.camera().to_screen(world.hero.center() * TILE);
        self.signs.draw(hero, &mut canvas);
        self.draw_respawn_wipe(world, &mut canvas);
    }

    fn draw_scene(&self, world: &World, ghost: Option<Pose>, scene: &mut Canvas) {
        self.scenery.draw(world, scene);
        let mut props = scene.layer(layer::PROPS);
        ground::draw_lava(world, &self.kit, self.seconds, &mut props);
        ground::draw_gates(world, &self.kit, &mut props);
        actors::draw_props(world, &self.scenery, &self.kit, self.seconds, &mut props);
        ground::draw_sand(world, &self.kit, &mut props);

        // Once the level is won the world stands still, but the effects go on.
        let mut still = scene.paused(world.is_won);
        let mut moving = still.layer(layer::ACTORS);
        ground::draw_lifts(world, &self.kit, &mut moving);
        actors::draw_loose(world, &self.kit, &mut moving);
        actors::draw_debris(world, &mut moving);
        enemies::draw_boss(world, &self.kit, &mut moving);
        enemies::draw_enemies(world, &self.kit, &mut moving);
        enemies::draw_shots(world, &self.kit, &mut moving);
        if let Some(ghost) = ghost {
            self.hero.draw_ghost(ghost, world, &mut moving);
        }
        self.hero.draw(world, &mut moving);
        actors::draw_bombs(world, &self.kit, &mut moving);

        for corpse in &self.corpses {
            corpse.draw(&mut scene.layer(layer::ACTORS));
        }
        self.effects.draw(scene, self.scenery.ambient);

        let mut overlay = scene.layer(layer::GUIDES);
        let growth_flash = self.growth_flash.value();
        guides::draw(world, self.hero.aim, growth_flash, &mut overlay);
    }

    /// It closes from 0 to 1 just before a respawn, and opens from 1 to 2 just after.
    fn draw_respawn_wipe(&self, world: &World, canvas: &mut Canvas) {
        let cover = if world.hero.is_alive {
            1.0 + self.since_life_changed / WIPE_TIME
        } else {
            let until_respawn = world.tuning.hero.respawn_delay - self.since_life_changed;
            (1.0 - until_respawn / WIPE_TIME).min(1.0)
        };
        if (0.0..2.0).contains(&cover) && world.now > 0 {
            canvas.wipe(cover, color::INK);
        }
    }
}
