//! One run, which is all that a save holds, and the rules that move it on.

use serde::{Deserialize, Serialize};
use shortfuse::prelude::*;

use super::{
    crypt::Crypt,
    effects::Effects,
    ghouls::{Ghoul, HORDE_SIZE},
    plan::{self, Cell, GEM_COUNT, Plan},
    weapons::{BLAST_RADIUS, Weapons},
};

pub const MAX_HEARTS: u32 = 5;
const HERO_SIZE: Vec2 = Vec2::splat(10.0);
const RISERS_PER_TICK: usize = 50;
/// Less than the blast's, so that some cover is left.
const CRATER_RADIUS: f32 = 30.0;
const BOLT_RADIUS: f32 = 7.0;
/// Ticks between bolts at first. Each gem takes one off.
const BOLT_INTERVAL: usize = 12;
const BITE_REACH: f32 = 8.0;
/// A bitten hero lashes out this far, to get room to flee.
const LASH_RADIUS: f32 = 30.0;
const SAFE_TICKS_AFTER_BITE: u32 = 75;
const GEM_REACH: f32 = 14.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    rng: Rng,
    pub ticks: usize,
    pub plan: Plan,
    pub hero: TopDown,
    pub hearts: u32,
    pub safe_ticks: u32,
    pub weapons: Weapons,
    pub ghouls: Vec<Ghoul>,
    /// Those that are still to be found.
    pub gems: Vec<Vec2>,
    pub kills: usize,
    pub bricks_blown: u32,
}

impl Save for Run {
    const NAME: &str = "run";
}

impl Run {
    pub fn new(mut rng: Rng) -> Self {
        let plan = plan::generate(&mut rng);
        let tombs = plan::AREA
            .cells()
            .filter(|&cell| plan.get(cell) == Cell::Tomb);
        let gems = tombs.map(plan::center_of).collect();
        Self {
            rng,
            ticks: 0,
            plan,
            hero: TopDown::new(plan::start(), HERO_SIZE),
            hearts: MAX_HEARTS,
            safe_ticks: 0,
            weapons: Weapons::default(),
            ghouls: Vec::with_capacity(HORDE_SIZE),
            gems,
            kills: 0,
            bricks_blown: 0,
        }
    }

    pub fn hero_at(&self) -> Vec2 {
        self.hero.mover.center
    }

    pub fn gems_found(&self) -> usize {
        GEM_COUNT - self.gems.len()
    }

    pub fn nearest_gem(&self) -> Option<Vec2> {
        let distance = |gem: &Vec2| gem.distance(self.hero_at());
        self.gems
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn step(&mut self, ctx: &mut Context, crypt: &mut Crypt, effects: &mut Effects) {
        self.hero
            .step(&crypt.terrain, ctx.input.movement(), &TopDownFeel::DEFAULT);
        self.step_horde(crypt);
        self.attack(ctx, crypt, effects);
        self.step_weapons(ctx, crypt, effects);
        self.suffer_bites(ctx, crypt, effects);
        self.gather_gems(ctx, effects);
        effects.groan(ctx, crypt, self.hero_at());
        self.replace_slain(effects);
    }

    pub fn step_horde(&mut self, crypt: &mut Crypt) {
        self.ticks += 1;
        let hero = self.hero_at();
        while self.ghouls.len() < HORDE_SIZE.min(self.ticks * RISERS_PER_TICK) {
            self.ghouls
                .push(Ghoul::rise(&self.plan, hero, &mut self.rng));
        }
        crypt.paths.follow(&crypt.terrain);
        crypt.paths.lead_to(&[crypt.terrain.cell_at(hero)]);
        crypt.crowd.fill(self.ghouls.iter().map(|ghoul| ghoul.at));
        for ghoul in &mut self.ghouls {
            ghoul.step(crypt, hero);
        }
    }

    fn attack(&mut self, ctx: &mut Context, crypt: &Crypt, effects: &Effects) {
        let hero = self.hero_at();
        if ctx.input.pressed("bomb") && self.weapons.bombs_in_hand() > 0 {
            self.weapons.throw_bomb(&self.hero);
            ctx.audio.play(effects.throw).at(hero);
        }
        let is_bolt_due = self.ticks.is_multiple_of(BOLT_INTERVAL - self.gems_found());
        if is_bolt_due && self.weapons.shoot(crypt, hero) {
            ctx.audio.play(effects.bolt).vary(0.1).at(hero);
        }
    }

    fn step_weapons(&mut self, ctx: &mut Context, crypt: &mut Crypt, effects: &mut Effects) {
        self.weapons.step(crypt);
        for bolt in &mut self.weapons.bolts {
            if let Some((index, _)) = crypt.crowd.nearest(bolt.at, BOLT_RADIUS) {
                self.ghouls[index].is_slain = true;
                bolt.kills_left -= 1;
            }
        }
        while let Some(blast) = self.weapons.take_blast() {
            for (cell, _) in crypt.terrain.carve(blast, CRATER_RADIUS) {
                self.plan.set(cell, Cell::Rubble);
                self.bricks_blown += 1;
                effects.shatter_brick(plan::center_of(cell));
            }
            self.slay_within(crypt, blast, BLAST_RADIUS);
            effects.blast(ctx, blast);
        }
    }

    fn suffer_bites(&mut self, ctx: &mut Context, crypt: &Crypt, effects: &mut Effects) {
        let hero = self.hero_at();
        if self.safe_ticks > 0 {
            self.safe_ticks -= 1;
        } else if crypt.crowd.nearest(hero, BITE_REACH).is_some() {
            self.hearts -= 1;
            self.safe_ticks = SAFE_TICKS_AFTER_BITE;
            self.slay_within(crypt, hero, LASH_RADIUS);
            effects.bite(ctx, hero);
        }
    }

    fn gather_gems(&mut self, ctx: &mut Context, effects: &mut Effects) {
        let hero = self.hero_at();
        for gem in self
            .gems
            .extract_if(.., |gem| gem.distance(hero) < GEM_REACH)
        {
            self.hearts = MAX_HEARTS.min(self.hearts + 1);
            effects.gem(ctx, gem);
        }
    }

    fn slay_within(&mut self, crypt: &Crypt, center: Vec2, radius: f32) {
        for (index, _) in crypt.crowd.within(center, radius) {
            self.ghouls[index].is_slain = true;
        }
    }

    /// For each that falls another rises, far away.
    fn replace_slain(&mut self, effects: &mut Effects) {
        let hero = self.hero_at();
        for ghoul in &mut self.ghouls {
            if ghoul.is_slain {
                self.kills += 1;
                effects.splatter(ghoul.at);
                *ghoul = Ghoul::rise(&self.plan, hero, &mut self.rng);
            }
        }
    }
}
