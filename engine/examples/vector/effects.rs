//! What is heard, seen and felt when things happen. None of it changes the run.

use super::{cave, rock, ship};
use shortfuse::prelude::*;
use std::f32::consts::PI;

pub const FLAME: Color = Color::hex(0xffb040);
const SPARKS: Burst = Burst {
    count: 8,
    speed: 60.0..320.0,
    life: 0.2..0.6,
    drag: 1.5,
    size: [2.5, 1.5],
    color: [Color::WHITE, FLAME.faded(0.0)],
    trail: 0.06,
    additive: true,
    ..Burst::DEFAULT
};

pub fn exhaust(ship_angle: f32, ship_velocity: Vec2, throttle: f32) -> Burst {
    Burst {
        rate: 140.0 * throttle,
        direction: ship_angle + PI,
        base_velocity: ship_velocity,
        spread: 0.22,
        speed: 160.0..340.0,
        color: [FLAME, Color::RED.faded(0.0)],
        ..SPARKS
    }
}

fn debris(count: u32, color: Color) -> Burst {
    Burst {
        count,
        life: 0.6..1.4,
        trail: 0.18,
        color: [color, color.faded(0.0)],
        ..SPARKS
    }
}

fn voice(wave: Wave, from: f32, to: f32, decay: f32, volume: f32) -> Voice {
    Voice {
        wave,
        from,
        to: Some(to),
        decay,
        volume,
        ..Voice::DEFAULT
    }
}

/// A second of whole cycles with no swell or fade, so that it loops with no seam.
fn drone(wave: Wave, hertz: f32) -> Voice {
    Voice {
        attack: 0.0,
        hold: 1.0,
        lowpass: Some(700.0),
        ..voice(wave, hertz, hertz, 0.0, 0.3)
    }
}

#[derive(Clone)]
pub struct Effects {
    pub particles: Particles,
    pub camera: Camera,
    hum: SoundHandle,
    engine: Sound,
    zap: Sound,
    boom: Sound,
    clang: Sound,
    fanfare: Sound,
}

impl Effects {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let assets = &mut ctx.assets;
        let notes = vec![0.0, 4.0, 7.0, 12.0, 16.0];
        Ok(Self {
            particles: Particles::default(),
            camera: Camera::new(ctx.screen),
            hum: SoundHandle::default(),
            engine: assets.synth(&[drone(Wave::Saw, 55.0), drone(Wave::Triangle, 110.0)])?,
            zap: assets.synth(&[voice(Wave::Saw, 1300.0, 260.0, 0.12, 0.12)])?,
            boom: assets.synth(&[voice(Wave::Noise, 1800.0, 150.0, 0.5, 0.35)])?,
            clang: assets.synth(&[voice(Wave::Square, 170.0, 60.0, 0.2, 0.35)])?,
            fanfare: assets.synth(&[Voice {
                notes,
                hold: 0.5,
                ..voice(Wave::Triangle, 440.0, 440.0, 0.3, 0.4)
            }])?,
        })
    }

    pub fn start_hum(&mut self, ctx: &mut Context) {
        ctx.audio.cue(self.hum).stop();
        self.hum = ctx.audio.play(self.engine).looping().handle();
    }

    pub fn set_hum(&self, ctx: &mut Context, throttle: f32) {
        ctx.audio
            .cue(self.hum)
            .pitch(1.0 + throttle)
            .volume(0.2 + 0.7 * throttle);
    }

    pub fn shoot(&self, ctx: &mut Context, at: Vec2) {
        ctx.audio.play(self.zap).vary(0.06).at(at);
    }

    pub fn spark(&mut self, at: Vec2) {
        self.particles.emit(&SPARKS, at);
    }

    pub fn shatter(&mut self, ctx: &mut Context, at: Vec2, size: &rock::Size) {
        self.particles
            .emit(&debris(size.radius as u32, size.color), at);
        self.camera.shake(size.radius / 10.0);
        ctx.audio.play(self.boom).pitch(40.0 / size.radius).at(at);
    }

    /// `harm` is the share of the hull that it cost.
    pub fn knock(&mut self, ctx: &mut Context, at: Vec2, harm: f32) {
        let strength = (0.3 + 2.0 * harm).min(1.0);
        self.particles.emit(&debris(20, Color::WHITE), at);
        self.camera.shake(12.0 * strength);
        ctx.audio.play(self.clang).volume(strength).at(at);
        ctx.input.rumble(0.7 * strength, 0.15);
    }

    pub fn crash(&mut self, ctx: &mut Context, at: Vec2) {
        self.particles.emit(&debris(160, ship::COLOR), at);
        self.camera.shake(22.0);
        ctx.audio.cue(self.hum).stop();
        ctx.audio.play(self.boom).pitch(0.4);
        ctx.input.rumble(1.0, 0.6);
        ctx.hit_stop(6);
    }

    pub fn land(&mut self, ctx: &mut Context, at: Vec2) {
        let fountain = Burst {
            spread: 1.0,
            speed: 200.0..700.0,
            ..debris(120, cave::PAD_COLOR)
        };
        self.particles.emit(&fountain, at);
        ctx.audio.cue(self.hum).fade_out(0.5);
        ctx.audio.play(self.fanfare);
    }
}
