//! What both modes use to make things felt: explosions, particles, pop-ups, flashes and shockwaves.
//! All of it is in pixels, and none of it is read by a simulation.

use crate::common::kit::{Kit, SCREEN, color, label, layer};
use shortfuse::prelude::*;
use std::{f32::consts::PI, rc::Rc};

/// How far away a sound falls silent.
const EARSHOT: f32 = 1.6 * SCREEN.x;
/// Seconds for which the circle that stands in for explosion art fades.
const CIRCLE_FADE: f32 = 0.25;
const EXPLOSION_TIME: f32 = 0.48;
const SHOCKWAVE_TIME: f32 = 0.36;
const POP_UP_TIME: f32 = 0.9;
/// No other pop-up starts within this box round one.
const POP_UP_ROOM: Vec2 = vec2(88.0, 19.0);
/// A chain of blasts gets one hit-stop in this many seconds.
const HIT_STOP_INTERVAL: f32 = 0.6;
/// A chain of blasts gets one sound in this many seconds.
const BLAST_SOUND_INTERVAL: f32 = 0.05;
/// The strength of a blast's sound, shake and particles is measured against this radius.
const FULL_BLAST_RADIUS: f32 = 48.0;
/// As many rings as `shockwave.wgsl` takes.
const MAX_SHOCKWAVES: usize = 3;

#[derive(Clone)]
struct Explosion {
    at: Vec2,
    radius: f32,
    age: f32,
}

/// What rises from a kill or a pickup.
#[derive(Clone, Copy)]
pub enum Note {
    Points { points: u32, multiplier: u32 },
    Seconds(f32),
    Words(&'static str),
}

#[derive(Clone)]
struct PopUp {
    at: Vec2,
    note: Note,
    age: f32,
}

#[derive(Clone)]
pub struct Effects {
    kit: Rc<Kit>,
    pub camera: Camera,
    particles: Particles,
    explosions: Vec<Explosion>,
    pop_ups: Vec<PopUp>,
    flash_color: Color,
    flash_strength: Tween,
    /// Seconds since a hit-stop was last asked for.
    since_hit_stop: f32,
    since_blast_sound: f32,
}

impl Effects {
    pub fn new(kit: &Rc<Kit>) -> Self {
        Self {
            kit: kit.clone(),
            camera: Camera::new(SCREEN),
            particles: Particles::default(),
            explosions: Vec::new(),
            pop_ups: Vec::new(),
            flash_color: Color::CLEAR,
            flash_strength: Tween::default(),
            since_hit_stop: HIT_STOP_INTERVAL,
            since_blast_sound: BLAST_SOUND_INTERVAL,
        }
    }

    pub fn clear(&mut self) {
        self.particles.clear();
        self.explosions.clear();
        self.pop_ups.clear();
    }

    pub fn update(&mut self, ctx: &Context) {
        self.particles.update(DT);
        for explosion in &mut self.explosions {
            explosion.age += DT;
        }
        self.explosions
            .retain(|explosion| explosion.age < EXPLOSION_TIME);
        for pop_up in &mut self.pop_ups {
            pop_up.age += DT;
        }
        self.pop_ups.retain(|pop_up| pop_up.age < POP_UP_TIME);
        self.flash_strength.update(DT);
        self.since_hit_stop += DT;
        self.since_blast_sound += DT;
        ctx.profiler
            .count("explosions", self.explosions.len() as f64);
    }

    /// Plays a sound from where this point is on the screen.
    pub fn sound<'c>(
        &self,
        ctx: &'c mut Context,
        sound: Sound,
        at: Vec2,
    ) -> &'c mut shortfuse::Cue {
        ctx.audio.listen_from(self.camera.center(), EARSHOT);
        ctx.audio.play(sound).vary(0.05).at(at)
    }

    pub fn emit(&mut self, burst: &Burst, at: Vec2) {
        if self.kit.has_effects {
            self.particles.emit(burst, at);
        }
    }

    pub fn pop_up(&mut self, note: Note, mut at: Vec2) {
        if !self.kit.has_effects {
            return;
        }
        // Those of one blast stack up, so that each can be read.
        let is_taken = |at: Vec2| {
            let room = Rect::centered(at, POP_UP_ROOM);
            let mut young = self.pop_ups.iter().filter(|other| other.age < 0.2);
            young.any(|other| room.contains(other.at))
        };
        while is_taken(at) {
            at.y -= 2.0;
        }
        self.pop_ups.push(PopUp { at, note, age: 0.0 });
    }

    /// A shake of this many pixels, and a hit-stop of this many ticks.
    pub fn jolt(&mut self, ctx: &mut Context, pixels: f32, ticks: u32) {
        if !self.kit.has_effects {
            return;
        }
        self.camera.shake(pixels);
        if ticks > 0 {
            if self.since_hit_stop >= HIT_STOP_INTERVAL {
                ctx.hit_stop(ticks);
            }
            self.since_hit_stop = 0.0;
        }
    }

    pub fn flash(&mut self, color: Color, strength: f32) {
        if self.kit.has_effects {
            self.flash_color = color;
            self.flash_strength = Tween::new(strength, 0.0, 0.18, Ease::Out);
        }
    }

    pub fn dust(&mut self, at: Vec2, count: u32) {
        let dust = Burst {
            count,
            sheet: Some(self.kit.art.puff),
            color: [color::CREAM, color::GREY],
            spread: PI / 2.0,
            speed: 10.0..45.0,
            drag: 5.0,
            life: 0.2..0.4,
            size: [8.0; 2],
            layer: layer::ACTORS,
            ..Burst::DEFAULT
        };
        self.emit(&dust, at);
    }

    pub fn sparkle(&mut self, at: Vec2, count: u32, color: Color) {
        let sparkles = Burst {
            count,
            sheet: Some(self.kit.art.spark),
            color: [color::CREAM, color],
            speed: 30.0..110.0,
            drag: 5.0,
            size: [8.0; 2],
            layer: layer::FIRE,
            ..Burst::DEFAULT
        };
        self.emit(&sparkles, at);
    }

    pub fn fuse_spark(&mut self, at: Vec2) {
        let spark = Burst {
            count: 1,
            color: [color::YELLOW, color::FIRE],
            spread: 1.2,
            speed: 20.0..60.0,
            gravity: vec2(0.0, 120.0),
            life: 0.15..0.4,
            size: [2.0, 1.0],
            layer: layer::FIRE,
            ..Burst::DEFAULT
        };
        self.emit(&spark, at);
    }

    /// Chips in the colours of the tile or sprite that broke.
    pub fn shatter(&mut self, assets: &Assets, broken: impl Into<Tile>, at: Vec2) {
        let broken = broken.into();
        for pixel in [ivec2(4, 3), ivec2(8, 8), ivec2(11, 12)] {
            if let Some(color) = assets.pixel(broken, pixel)
                && color.a > 0
            {
                let chips = Burst {
                    count: 2,
                    color: [color; 2],
                    radius: 6.0,
                    spread: 1.3,
                    speed: 50.0..170.0,
                    life: 0.35..0.8,
                    gravity: vec2(0.0, 480.0),
                    size: [3.6, 1.4],
                    layer: layer::ACTORS,
                    ..Burst::DEFAULT
                };
                self.emit(&chips, at);
            }
        }
    }

    pub fn blast(&mut self, ctx: &mut Context, at: Vec2, radius: f32) {
        let size = radius / FULL_BLAST_RADIUS;
        self.explosions.push(Explosion {
            at,
            radius,
            age: 0.0,
        });
        if self.since_blast_sound >= BLAST_SOUND_INTERVAL {
            self.since_blast_sound = 0.0;
            self.sound(ctx, self.kit.sounds.blast, at)
                .pitch(1.45 - 0.55 * size.min(1.0));
        }
        if self.camera.visible().distance(at) < radius {
            self.jolt(ctx, 1.5 + 5.0 * size, 1 + (3.0 * size) as u32);
            self.flash(color::AMBER, 0.05 + 0.12 * size);
        }
        self.emit_sparks_and_smoke(at, radius, size);
    }

    pub fn emit_sparks_and_smoke(&mut self, at: Vec2, radius: f32, size: f32) {
        let count = |usual: f32| (usual * size).min(usual * 2.0) as u32;
        let sparks = Burst {
            count: count(46.0),
            color: [color::YELLOW, color::FIRE],
            speed: radius * 2.0..radius * 7.0,
            drag: 3.5,
            gravity: vec2(0.0, 160.0),
            life: 0.25..0.8,
            size: [2.8, 1.0],
            layer: layer::FIRE,
            ..Burst::DEFAULT
        };
        let smoke = Burst {
            count: count(18.0),
            sheet: Some(self.kit.art.puff),
            color: [color::SLATE, color::NIGHT],
            radius: radius * 0.7,
            speed: 8.0..40.0,
            drag: 2.0,
            gravity: vec2(0.0, -45.0),
            life: 0.6..1.3,
            size: [16.0; 2],
            layer: layer::ACTORS,
            ..Burst::DEFAULT
        };
        self.emit(&sparks, at);
        self.emit(&smoke, at);
    }

    /// Draws it all into the world, and lights that with `ambient`.
    pub fn draw(&self, world: &mut Canvas, ambient: Color) {
        let behind = (1.0 - world.between()) * DT;
        world.particles(&self.particles);
        let mut rings = [[0.0; 4]; MAX_SHOCKWAVES];
        let mut ring_count = 0;
        for explosion in &self.explosions {
            let Explosion { at, radius, age } = *explosion;
            let age = (age - behind).max(0.0);
            self.draw_explosion(&mut world.layer(layer::FIRE), at, radius, age);
            let glow = color::AMBER.faded(1.0 - age / EXPLOSION_TIME);
            world.light(at, radius * 3.5 + 30.0, glow);
            if age < SHOCKWAVE_TIME && world.visible().distance(at) < radius * 3.0 {
                // Later rings take the places of earlier ones.
                rings[ring_count % MAX_SHOCKWAVES] =
                    shockwave_ring(world.to_screen(at), radius, age);
                ring_count += 1;
            }
        }
        if self.kit.has_effects && ambient != Color::WHITE {
            world.layer(layer::LIGHTING).lighting(ambient);
        }
        if self.kit.has_effects && ring_count > 0 {
            world
                .layer(layer::SHOCKWAVE)
                .effect(self.kit.shockwave, rings.as_flattened());
        }
        let mut guides = world.layer(layer::GUIDES);
        guides.flash(self.flash_color.faded(self.flash_strength.value()));
        for pop_up in &self.pop_ups {
            pop_up.draw(&mut guides);
        }
    }

    fn draw_explosion(&self, canvas: &mut Canvas, at: Vec2, radius: f32, age: f32) {
        let size = Vec2::splat(radius * 2.0);
        let nearest = self
            .kit
            .explosions
            .iter()
            .min_by_key(|sheet| (sheet.frame(0).size().x - size.x).abs() as u32);
        if let Some(sheet) = nearest {
            let frame = (age / EXPLOSION_TIME * sheet.count() as f32) as u32;
            canvas.sprite(sheet.frame(frame), at).size(size);
        } else if let Some(circle) = self.kit.circle
            && age < CIRCLE_FADE
        {
            canvas
                .sprite(circle, at)
                .size(size)
                .tint(color::YELLOW)
                .opacity(1.0 - age / CIRCLE_FADE);
        }
    }
}

/// One ring's numbers, as the shader takes them.
fn shockwave_ring(center: Vec2, blast_radius: f32, age: f32) -> [f32; 4] {
    let spent = age / SHOCKWAVE_TIME;
    let radius = blast_radius * (0.6 + 2.4 * Ease::Out.at(spent));
    let strength = blast_radius / 8.0 * (1.0 - spent);
    [center.x, center.y, radius, strength]
}

impl PopUp {
    fn draw(&self, canvas: &mut Canvas) {
        let spent = self.age / POP_UP_TIME;
        let is_blinked_out = spent > 0.75 && (self.age * 20.0) as u32 % 2 == 1;
        if is_blinked_out {
            return;
        }
        let at = self.at - Vec2::Y * (10.0 + 16.0 * Ease::Out.at(spent));
        let mut write = |text: std::fmt::Arguments, color| {
            label(canvas, text, at, Align::Center).tint(color);
        };
        match self.note {
            Note::Points {
                points,
                multiplier: 1,
            } => write(format_args!("{points}"), color::CREAM),
            Note::Points { points, multiplier } => {
                write(format_args!("{points} (×{multiplier})"), color::YELLOW);
            }
            Note::Seconds(seconds) => {
                let tint = if seconds > 0.0 {
                    color::SKY
                } else {
                    color::FIRE
                };
                write(format_args!("{seconds:+} s"), tint);
            }
            Note::Words(words) => write(format_args!("{words}"), color::GREEN),
        }
    }
}
