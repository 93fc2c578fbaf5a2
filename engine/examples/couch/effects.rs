//! Sounds, sparks and rumble. None of it changes a race.

use super::{
    art::{GOLD, PLAYER_COLORS, SCREEN, TILE},
    race::{COUNTDOWN_TICKS, Race, TICKS_PER_COUNT},
    racer::{Event, Racer},
};
use shortfuse::prelude::*;
use std::f32::consts::FRAC_PI_2;

const EARSHOT: f32 = 14.0 * TILE;
const SPARKS: Burst = Burst {
    gravity: vec2(0.0, 200.0),
    ..Burst::DEFAULT
};
const CONFETTI: Burst = Burst {
    count: 1,
    area: vec2(SCREEN.x, 0.0),
    direction: FRAC_PI_2,
    spread: 0.5,
    speed: 50.0..90.0,
    life: 3.0..4.0,
    size: [4.0, 2.0],
    spin: -6.0..6.0,
    ..Burst::DEFAULT
};

#[derive(Clone)]
pub struct Effects {
    pub particles: Particles,
    pub chime: Sound,
    pub jump: Sound,
    beep: Sound,
    gem: Sound,
    spring: Sound,
    crash: Sound,
    fanfare: Sound,
}

impl Effects {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let mut synth = |voice| ctx.assets.synth(&[voice]);
        let soft = || Voice {
            volume: 0.15,
            ..Voice::DEFAULT
        };
        Ok(Self {
            particles: Particles::default(),
            beep: synth(soft())?,
            jump: synth(Voice {
                from: 260.0,
                to: Some(560.0),
                ..soft()
            })?,
            gem: synth(Voice {
                from: 990.0,
                notes: vec![0.0, 7.0],
                ..soft()
            })?,
            chime: synth(Voice {
                notes: vec![0.0, 4.0, 7.0],
                decay: 0.3,
                ..soft()
            })?,
            spring: synth(Voice {
                from: 150.0,
                to: Some(800.0),
                vibrato: 2.0,
                decay: 0.4,
                ..soft()
            })?,
            crash: synth(Voice {
                wave: Wave::Noise,
                to: Some(60.0),
                decay: 0.3,
                ..Voice::DEFAULT
            })?,
            fanfare: synth(Voice {
                notes: vec![0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 12.0],
                hold: 0.6,
                decay: 0.3,
                ..soft()
            })?,
        })
    }

    pub fn update_race(&mut self, ctx: &mut Context, race: &Race) {
        if race.clock == COUNTDOWN_TICKS {
            ctx.audio.play(self.beep).pitch(2.0);
        } else if race.clock < COUNTDOWN_TICKS && race.clock % TICKS_PER_COUNT == 1 {
            ctx.audio.play(self.beep);
        }
        for racer in &race.racers {
            ctx.audio.listen_from(racer.center(), EARSHOT);
            for &event in &racer.events {
                self.react(ctx, racer, event);
            }
        }
        for machine in &race.course.machines {
            if machine.just_slammed(race.clock) {
                let floor = machine.center(race.clock) + Vec2::Y * TILE;
                self.sparkle(floor, 14, Color::WHITE);
                ctx.audio.play(self.crash).pitch(0.6).volume(0.5).at(floor);
            }
        }
        self.particles.update(DT);
    }

    fn react(&mut self, ctx: &mut Context, racer: &Racer, event: Event) {
        let color = PLAYER_COLORS[racer.player];
        let (sound, spark_count, spark_color, rumble) = match event {
            Event::Jumped => (self.jump, 3, Color::WHITE, None),
            Event::TookGem => (self.gem, 8, Color::CYAN, None),
            Event::ReachedCheckpoint => (self.chime, 12, color, None),
            Event::Sprang => (self.spring, 10, GOLD, Some(0.3)),
            Event::WasStomped => (self.beep, 12, Color::CYAN, Some(0.5)),
            Event::WipedOut => (self.crash, 40, color, Some(1.0)),
            Event::Finished => (self.chime, 60, GOLD, Some(0.6)),
        };
        // A pitch for each player lets them pick their own sounds out.
        ctx.audio.play(sound).pitch(1.0 + racer.player as f32 / 8.0);
        let feet = racer.center() + Vec2::Y * TILE / 2.0;
        self.sparkle(feet, spark_count, spark_color);
        if let Some(strength) = rumble {
            ctx.input.rumble_player(racer.player, strength, 0.2);
        }
    }

    fn sparkle(&mut self, at: Vec2, count: u32, color: Color) {
        self.particles.emit(
            &Burst {
                count,
                color: [color; 2],
                ..SPARKS
            },
            at,
        );
    }

    pub fn start_podium(&mut self, ctx: &mut Context) {
        self.particles.clear();
        ctx.audio.play(self.fanfare);
    }

    pub fn update_podium(&mut self, age: u32) {
        let color = [PLAYER_COLORS[age as usize % PLAYER_COLORS.len()]; 2];
        self.particles
            .emit(&Burst { color, ..CONFETTI }, vec2(SCREEN.x / 2.0, 0.0));
        self.particles.update(DT);
    }
}
