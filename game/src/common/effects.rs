//! What both modes use to make things felt: explosions, particles, pop-ups, flashes and shockwaves.
//! All of it is in pixels, and none of it is read by a simulation.

use crate::common::kit::{Kit, SCREEN, color, label, layer};
use shortfuse::prelude::*;
use std::{f32::consts::PI, rc::Rc};

/// Seconds for which the circle that stands in for explosion art fades.
const CIRCLE_FADE: f32 = 0.25;
const EXPLOSION_TIME: f32 = 0.48;
const SHOCKWAVE_TIME: f32 = 0.36;
const POP_UP_TIME: f32 = 0.9;
/// A chain of blasts gets one hit-stop in this many seconds, and one sound in this many.
const CHAIN_PACE: (f32, f32) = (0.6, 0.05);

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

struct PopUp {
    at: Vec2,
    note: Note,
    age: f32,
}

pub struct Effects {
    kit: Rc<Kit>,
    pub camera: Camera,
    particles: Particles,
    explosions: Vec<Explosion>,
    pop_ups: Vec<PopUp>,
    flash: (Color, Tween),
    /// Seconds since the latest hit-stop and the latest blast that was heard.
    since: (f32, f32),
}

impl Effects {
    pub fn new(kit: &Rc<Kit>) -> Self {
        Self {
            kit: kit.clone(),
            camera: Camera::new(SCREEN),
            particles: Particles::default(),
            explosions: Vec::new(),
            pop_ups: Vec::new(),
            flash: (Color::CLEAR, Tween::default()),
            since: CHAIN_PACE,
        }
    }

    pub fn clear(&mut self) {
        self.particles.clear();
        self.explosions.clear();
        self.pop_ups.clear();
    }

    pub fn update(&mut self, ctx: &Context) {
        self.particles.update(DT);
        self.explosions
            .iter_mut()
            .for_each(|explosion| explosion.age += DT);
        self.explosions
            .retain(|explosion| explosion.age < EXPLOSION_TIME);
        self.pop_ups.iter_mut().for_each(|pop_up| pop_up.age += DT);
        self.pop_ups.retain(|pop_up| pop_up.age < POP_UP_TIME);
        self.flash.1.update(DT);
        self.since = (self.since.0 + DT, self.since.1 + DT);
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
        let off_middle = (at - self.camera.center()) / SCREEN.x;
        ctx.audio
            .play(sound)
            .vary(0.05)
            .pan(off_middle.x * 1.2)
            .volume((1.6 - off_middle.length()).clamp(0.0, 1.0))
    }

    pub fn emit(&mut self, burst: &Burst, at: Vec2) {
        if self.kit.has_effects {
            self.particles.emit(burst, at);
        }
    }

    pub fn pop_up(&mut self, note: Note, at: Vec2) {
        self.pop_ups
            .extend(self.kit.has_effects.then_some(PopUp { at, note, age: 0.0 }));
    }

    /// A shake of this many pixels, and a hit-stop of this many ticks.
    pub fn jolt(&mut self, ctx: &mut Context, pixels: f32, ticks: u32) {
        if self.kit.has_effects {
            self.camera.shake(pixels);
            if ticks > 0 && self.since.0 >= CHAIN_PACE.0 {
                ctx.hit_stop(ticks);
            }
            self.since.0 *= f32::from(ticks == 0);
        }
    }

    pub fn flash(&mut self, color: Color, strength: f32) {
        if self.kit.has_effects {
            self.flash = (color, Tween::new(strength, 0.0, 0.18, Ease::Out));
        }
    }

    pub fn dust(&mut self, at: Vec2, count: u32) {
        let (sheet, color) = (Some(self.kit.art.puff), [color::CREAM, color::GREY]);
        let dust = Burst {
            count,
            sheet,
            color,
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
        let sheet = Some(self.kit.art.spark);
        self.emit(
            &Burst {
                count,
                sheet,
                color: [color::CREAM, color],
                speed: 30.0..110.0,
                drag: 5.0,
                size: [8.0; 2],
                layer: layer::FIRE,
                ..Burst::DEFAULT
            },
            at,
        );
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
            if let Some(color) = assets.pixel(broken, pixel).filter(|color| color.a > 0) {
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
        let size = radius / 48.0;
        self.explosions.push(Explosion {
            at,
            radius,
            age: 0.0,
        });
        if self.since.1 >= CHAIN_PACE.1 {
            self.since.1 = 0.0;
            self.sound(ctx, self.kit.sounds.blast, at)
                .pitch(1.45 - 0.55 * size.min(1.0));
        }
        if self.camera.visible().distance(at) < radius {
            self.jolt(ctx, 1.5 + 5.0 * size, 1 + (3.0 * size) as u32);
            self.flash(color::AMBER, 0.05 + 0.12 * size);
        }
        let count = |most: f32| (most * size).min(most * 2.0) as u32;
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
        let (sheet, grey) = (Some(self.kit.art.puff), [color::SLATE, color::NIGHT]);
        let smoke = Burst {
            count: count(18.0),
            sheet,
            color: grey,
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
        let (mut rings, mut ring_count) = ([0.0; 12], 0);
        for Explosion { at, radius, age } in &self.explosions {
            let age = (age - behind).max(0.0);
            self.draw_explosion(&mut world.layer(layer::FIRE), *at, *radius, age);
            world.light(
                *at,
                radius * 3.5 + 30.0,
                color::AMBER.faded(1.0 - age / EXPLOSION_TIME),
            );
            if age < SHOCKWAVE_TIME && world.visible().distance(*at) < radius * 3.0 {
                let (center, spent) = (world.to_screen(*at), age / SHOCKWAVE_TIME);
                let ring = [
                    center.x,
                    center.y,
                    radius * (0.6 + 2.4 * Ease::Out.at(spent)),
                    radius / 8.0 * (1.0 - spent),
                ];
                rings[ring_count % 3 * 4..][..4].copy_from_slice(&ring);
                ring_count += 1;
            }
        }
        if self.kit.has_effects && ambient != Color::WHITE {
            world.layer(layer::LIGHTING).lighting(ambient);
        }
        if self.kit.has_effects && ring_count > 0 {
            world
                .layer(layer::SHOCKWAVE)
                .effect(self.kit.shockwave, &rings);
        }
        let mut guides = world.layer(layer::GUIDES);
        guides.flash(self.flash.0.faded(self.flash.1.value()));
        self.pop_ups
            .iter()
            .for_each(|pop_up| pop_up.draw(&mut guides));
    }

    fn draw_explosion(&self, canvas: &mut Canvas, at: Vec2, radius: f32, age: f32) {
        let size = Vec2::splat(radius * 2.0);
        let nearest = self
            .kit
            .explosions
            .iter()
            .min_by_key(|sheet| (sheet.frame(0).size().x - size.x).abs() as u32);
        if let Some(sheet) = nearest {
            canvas
                .sprite(
                    sheet.frame((age / EXPLOSION_TIME * sheet.count() as f32) as u32),
                    at,
                )
                .size(size);
        } else if let Some(circle) = self.kit.circle.filter(|_| age < CIRCLE_FADE) {
            canvas
                .sprite(circle, at)
                .size(size)
                .tint(color::YELLOW)
                .opacity(1.0 - age / CIRCLE_FADE);
        }
    }
}

impl PopUp {
    fn draw(&self, canvas: &mut Canvas) {
        let spent = self.age / POP_UP_TIME;
        if spent > 0.75 && (self.age * 20.0) as u32 % 2 == 1 {
            return;
        }
        let at = self.at - Vec2::Y * (10.0 + 16.0 * Ease::Out.at(spent));
        let mut write = |text: std::fmt::Arguments, color| {
            _ = label(canvas, text, at, Align::Center).tint(color)
        };
        match self.note {
            Note::Points {
                points,
                multiplier: 1,
            } => write(format_args!("{points}"), color::CREAM),
            Note::Points { points, multiplier } => {
                write(format_args!("{points} (×{multiplier})"), color::YELLOW)
            }
            Note::Seconds(seconds) => write(
                format_args!("{seconds:+} s"),
                if seconds > 0.0 {
                    color::SKY
                } else {
                    color::FIRE
                },
            ),
            Note::Words(words) => write(format_args!("{words}"), color::GREEN),
        }
    }
}
