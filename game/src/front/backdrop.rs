//! The little scene behind the front menus.

use crate::common::{
    effects::Effects,
    kit::{Kit, SCREEN, color},
};
use shortfuse::prelude::*;
use std::rc::Rc;

/// The first frame of `hero.png` in which the hero stands with a bomb.
const HOLDING_A_BOMB: u32 = 24;
/// The blink comes this many frames after that one.
const BLINK: u32 = 4;
/// The first of the four frames in which it cheers.
const CHEERING: u32 = 64;
const TICKS_PER_FIREWORK: u64 = 40;

#[derive(Clone)]
pub struct Backdrop {
    kit: Rc<Kit>,
    map: Map,
    effects: Effects,
    pub seconds: f32,
    /// With fireworks, and no enemy left.
    pub is_celebrating: bool,
    fireworks: Rng,
}

impl Backdrop {
    pub fn load(kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            kit: kit.clone(),
            map: ctx.assets.map("title.tmx")?,
            effects: Effects::new(kit),
            seconds: 0.0,
            is_celebrating: false,
            fireworks: Rng::new(0),
        })
    }

    /// Where the objects of a class stand: on the floor of their cell.
    fn feet(&self, class: &'static str) -> impl Iterator<Item = Vec2> {
        self.map
            .objects
            .iter()
            .filter(move |object| object.is(class))
            .map(|object| object.center() + vec2(0.0, 8.0))
    }

    pub fn update(&mut self, ctx: &mut Context) {
        self.seconds += DT;
        self.effects.update(ctx);
        // The clouds and the far hills drift.
        for layer in &mut self.map.layers {
            if layer.parallax.x > 0.0 && layer.parallax.x < 1.0 {
                layer.offset.x = (layer.offset.x - layer.parallax.x * 12.0 * DT) % SCREEN.x;
            }
        }
        if self.is_celebrating {
            return self.let_off_fireworks(ctx);
        }
        let hero_feet = self.feet("spawn").next();
        if let Some(feet) = hero_feet
            && ctx.tick.is_multiple_of(4)
        {
            self.effects.fuse_spark(feet + vec2(3.0, -30.0));
        }
    }

    fn let_off_fireworks(&mut self, ctx: &mut Context) {
        if !ctx.tick.is_multiple_of(TICKS_PER_FIREWORK) {
            return;
        }
        // To either side of the totals in turn.
        let is_left = ctx.tick.is_multiple_of(2 * TICKS_PER_FIREWORK);
        let rng = &mut self.fireworks;
        let from_edge = rng.range(24.0..110.0);
        let x = if is_left {
            from_edge
        } else {
            SCREEN.x - from_edge
        };
        let at = vec2(x, rng.range(90.0..160.0));
        let colors = [color::YELLOW, color::SKY, color::GREEN, color::RED];
        self.effects.sparkle(at, 40, colors[rng.int(0..4) as usize]);
        self.effects
            .sound(ctx, self.kit.sounds.blast, at)
            .pitch(1.8)
            .volume(0.3);
        self.effects.emit_sparks_and_smoke(at, 30.0, 0.6);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let art = &self.kit.art;
        let beat = (self.seconds * 7.0) as u32;
        let pose = if beat % 24 == BLINK { BLINK } else { beat % 4 };
        canvas.map(&self.map);
        if self.is_celebrating {
            for feet in self.feet("spawn") {
                canvas
                    .sprite(art.hero.frame(CHEERING + beat % 4), feet)
                    .pivot(0.5, 1.0);
            }
            return self.effects.draw(canvas, Color::WHITE);
        }
        for feet in self.feet("spawn") {
            canvas
                .sprite(art.hero.frame(HOLDING_A_BOMB + pose), feet)
                .pivot(0.5, 1.0);
            canvas.sprite(art.bomb.frame(0), feet + vec2(0.0, -24.0));
        }
        for feet in self.feet("enemy") {
            canvas
                .sprite(art.walker.frame(beat % art.walker.count()), feet)
                .pivot(0.5, 1.0)
                .flip_x(true);
        }
        self.effects.draw(canvas, Color::WHITE);
    }
}
