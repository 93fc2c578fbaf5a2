//! Sounds, sparks and the camera. Nothing here changes a run.

use shortfuse::prelude::*;

use super::{
    SCREEN,
    crypt::Crypt,
    hud::BAR_HEIGHT,
    plan::{AREA, CELL_SIZE},
};

const EARSHOT: f32 = 360.0;
const GROAN_INTERVAL: u64 = 50;
const FLASH_SECONDS: f32 = 0.45;

const FIRE: Burst = Burst {
    count: 45,
    radius: 14.0,
    speed: 80.0..320.0,
    drag: 6.0,
    size: [9.0, 1.0],
    color: [Color::hex(0xffa840), Color::hex(0xc02808)],
    additive: true,
    ..Burst::DEFAULT
};
const SHARDS: Burst = Burst {
    count: 10,
    radius: 8.0,
    speed: 40.0..150.0,
    drag: 3.0,
    size: [4.0, 2.0],
    color: [Color::hex(0xc8845c), Color::hex(0x54302c)],
    ..Burst::DEFAULT
};
const SLIME: Burst = Burst {
    count: 4,
    color: [Color::hex(0xa8f070), Color::hex(0x24502c)],
    ..Burst::DEFAULT
};
const BLOOD: Burst = Burst {
    count: 40,
    speed: 60.0..130.0,
    color: [Color::WHITE, Color::RED],
    ..Burst::DEFAULT
};
const GLITTER: Burst = Burst {
    count: 50,
    life: 0.5..1.0,
    color: [Color::WHITE, Color::CYAN],
    additive: true,
    ..Burst::DEFAULT
};

/// The light of a blast.
#[derive(Clone)]
pub struct Flash {
    pub at: Vec2,
    /// From 1 down to 0.
    pub strength: f32,
}

#[derive(Clone)]
pub struct Effects {
    pub camera: Camera,
    pub particles: Particles,
    pub flashes: Vec<Flash>,
    pub bolt: Sound,
    pub throw: Sound,
    pub won: Sound,
    pub lost: Sound,
    blast: Sound,
    groan: Sound,
    bite: Sound,
    gem: Sound,
}

impl Effects {
    pub fn load(ctx: &mut Context, hero: Vec2) -> Result<Self> {
        let sounds = ctx.assets.sound_bank("sounds.toml")?;
        let mut camera = Camera::new(SCREEN);
        // With a margin, so that the status bar never hides the hero.
        camera.bounds = Some(AREA.rect(Vec2::splat(CELL_SIZE)).grown(BAR_HEIGHT));
        camera.jump_to(hero);
        Ok(Self {
            camera,
            particles: Particles::default(),
            flashes: Vec::new(),
            bolt: sounds.get("bolt")?,
            throw: sounds.get("throw")?,
            won: sounds.get("won")?,
            lost: sounds.get("lost")?,
            blast: sounds.get("blast")?,
            groan: sounds.get("groan")?,
            bite: sounds.get("bite")?,
            gem: sounds.get("gem")?,
        })
    }

    pub fn reset(&mut self, hero: Vec2) {
        self.camera.jump_to(hero);
        self.particles.clear();
        self.flashes.clear();
    }

    pub fn update(&mut self, ctx: &mut Context, hero: Vec2) {
        ctx.audio.listen_from(hero, EARSHOT);
        self.camera.follow(hero);
        self.particles.update(ctx.dt);
        for flash in &mut self.flashes {
            flash.strength -= ctx.dt / FLASH_SECONDS;
        }
        self.flashes.retain(|flash| flash.strength > 0.0);
    }

    /// Now and then the nearest ghoul gives away where it is.
    pub fn groan(&self, ctx: &mut Context, crypt: &Crypt, hero: Vec2) {
        if ctx.tick.is_multiple_of(GROAN_INTERVAL)
            && let Some((_, ghoul)) = crypt.crowd.nearest(hero, EARSHOT)
        {
            ctx.audio.play(self.groan).vary(0.25).at(ghoul);
        }
    }

    pub fn blast(&mut self, ctx: &mut Context, at: Vec2) {
        ctx.audio.play(self.blast).vary(0.1).at(at);
        ctx.input.rumble(0.6, 0.2);
        self.camera.shake(5.0);
        self.particles.emit(&FIRE, at);
        self.flashes.push(Flash { at, strength: 1.0 });
    }

    pub fn bite(&mut self, ctx: &mut Context, at: Vec2) {
        ctx.audio.play(self.bite).at(at);
        ctx.hit_stop(4);
        self.camera.shake(4.0);
        self.particles.emit(&BLOOD, at);
    }

    pub fn gem(&mut self, ctx: &mut Context, at: Vec2) {
        ctx.audio.play(self.gem).at(at);
        self.particles.emit(&GLITTER, at);
    }

    pub fn shatter_brick(&mut self, at: Vec2) {
        self.particles.emit(&SHARDS, at);
    }

    pub fn splatter(&mut self, at: Vec2) {
        self.particles.emit(&SLIME, at);
    }
}
