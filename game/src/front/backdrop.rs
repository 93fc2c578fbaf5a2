//! The little scene behind the front menus.

use crate::common::{
    effects::Effects,
    kit::{Kit, SCREEN},
};
use shortfuse::prelude::*;
use std::rc::Rc;

/// The first frame of `hero.png` in which the hero stands with a bomb.
const HOLDING_A_BOMB: u32 = 24;
/// The blink comes this many frames after that one.
const BLINK: u32 = 4;

#[derive(Clone)]
pub struct Backdrop {
    kit: Rc<Kit>,
    map: Map,
    effects: Effects,
    pub seconds: f32,
}

impl Backdrop {
    pub fn load(kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            kit: kit.clone(),
            map: ctx.assets.map("title.tmx")?,
            effects: Effects::new(kit),
            seconds: 0.0,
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

    pub fn update(&mut self, ctx: &Context) {
        self.seconds += DT;
        self.effects.update(ctx);
        // The clouds and the far hills drift.
        for layer in &mut self.map.layers {
            if layer.parallax.x > 0.0 && layer.parallax.x < 1.0 {
                layer.offset.x = (layer.offset.x - layer.parallax.x * 12.0 * DT) % SCREEN.x;
            }
        }
        let hero_feet = self.feet("spawn").next();
        if let Some(feet) = hero_feet
            && ctx.tick.is_multiple_of(4)
        {
            self.effects.fuse_spark(feet + vec2(3.0, -30.0));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let art = &self.kit.art;
        let beat = (self.seconds * 7.0) as u32;
        let pose = if beat % 24 == BLINK { BLINK } else { beat % 4 };
        canvas.map(&self.map);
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
