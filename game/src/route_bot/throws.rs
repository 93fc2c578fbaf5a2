//! Whether a bomb thrown from a place would do what is wanted, and leave the hero alive.

use super::{
    forecast::{Forecast, Frame},
    keys::Keys,
};
use crate::bomb::sim::{Boss, Hero, Weakness, flight, grains, hands};
use shortfuse::prelude::*;

/// How near a throw must land to a place.
pub const ACCURACY: f32 = 0.95;
const MAX_FLIGHT_TICKS: usize = 110;
/// No throw goes further sideways, and nothing that is aimed at moves further meanwhile.
const MAX_RANGE: f32 = 18.0;
const MAX_DRIFT: f32 = 5.0;
/// Ticks from a bomb's touch until its blast is surely over.
const BLAST_TICKS: usize = 4;
/// From a lob until its sand is down, and from a throw until its blast.
const SAND_TICKS: usize = 64;
const THROW_TICKS: usize = 25;
const MAX_TRAP_HEIGHT: i32 = 14;
const TRAP_HORIZON: usize = 900;

#[derive(Clone, Copy)]
pub enum Target {
    /// The bomb lands here.
    Place(Vec2),
    /// Its blast takes this cell.
    Cell(Vec2),
    /// By its index in the level.
    Enemy(usize),
    Boss,
    /// Its blast takes this cell, and the boss pays for it.
    /// It is thrown no sooner than this tick of the world.
    Trap(Vec2, u64),
    /// It only has to go.
    Anywhere,
}

impl Target {
    pub fn place(self, frame: &Frame) -> Option<Vec2> {
        let actors = &frame.actors;
        match self {
            Self::Place(at) | Self::Cell(at) | Self::Trap(at, _) => Some(at),
            Self::Enemy(index) => {
                let enemy = actors.enemies.iter().find(|enemy| enemy.index == index)?;
                Some(enemy.mover.center)
            }
            Self::Boss => Some(actors.boss?.mover.center),
            Self::Anywhere => None,
        }
    }

    /// How far from that place a bomb may land.
    fn tolerance(self, radius: f32, slack: f32) -> f32 {
        match self {
            Self::Place(_) => ACCURACY,
            Self::Cell(_) | Self::Trap(..) | Self::Enemy(_) => (radius - 0.2 - slack).max(0.9),
            Self::Boss => radius + 0.8 - slack,
            Self::Anywhere => f32::INFINITY,
        }
    }

    fn moves(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Boss)
    }
}

/// Where a throw is made from.
#[derive(Clone, Copy)]
pub struct Stance<'f> {
    pub hero: Hero,
    pub keys: Keys,
    pub frame: &'f Frame,
}

impl Forecast<'_> {
    /// The keys from a good throw until its blast.
    pub fn throw(&self, stance: Stance, target: Target, radius: f32) -> Option<Vec<Keys>> {
        let place = target.place(stance.frame).unwrap_or(stance.hero.center());
        if (place.x - stance.hero.center().x).abs() > MAX_RANGE {
            return None;
        }
        let next = self.frames(stance.frame, stance.hero.center(), 1).pop()?;
        [0.0, -1.0, 1.0].into_iter().find_map(|aim| {
            let keys = Keys {
                aim,
                bomb: true,
                ..Keys::running(0.0, stance.keys.jump)
            };
            let mut controls = keys.after(stance.keys);
            // With a bomb in hand, down only aims.
            controls.down_pressed = false;
            let thrown = Stance {
                hero: self.step(stance.hero, controls, &next)?,
                keys,
                frame: &next,
            };
            self.follow_throw(thrown, target, radius)
        })
    }

    fn follow_throw(&self, thrown: Stance, target: Target, radius: f32) -> Option<Vec<Keys>> {
        let world = self.world;
        let terrain = &world.stage.terrain;
        let tuning = &world.tuning.bomb;
        let from = hands(thrown.hero.center(), terrain, &world.solids, tuning);
        let velocity = tuning.launch(thrown.hero.body.facing, thrown.keys.aim);
        let way: Vec<_> = flight(from, velocity, terrain, &world.solids, tuning)
            .take(MAX_FLIGHT_TICKS)
            .collect();

        // Following the actors is slow, so a throw that can't be near is dropped first.
        let slack = if self.is_careful { 0.3 } else { 0.0 };
        let tolerance = target.tolerance(radius, slack);
        let place = target.place(thrown.frame).unwrap_or(from);
        let may_hit = if target.moves() {
            way.iter()
                .any(|at| at.distance(place) <= tolerance + MAX_DRIFT)
        } else {
            way.last()?.distance(place) <= tolerance
        };
        if !may_hit {
            return None;
        }

        let frames = self.frames(thrown.frame, thrown.hero.center(), way.len() + BLAST_TICKS);
        let flown = self.ticks_of_flight(&way, &frames)?;
        let landing = way[flown];
        let then = &frames[flown + 1];
        if landing.distance(target.place(then).unwrap_or(landing)) > tolerance {
            return None;
        }
        let frames = &frames[..flown + BLAST_TICKS];
        self.get_clear(thrown, frames, landing, radius)
    }

    /// Whether a cell is ground that sand rests on.
    fn is_plug(&self, cell: IVec2) -> bool {
        let terrain = &self.world.stage.terrain;
        let is_sand = |cell| grains(terrain).is_some_and(|sand| !sand.get(cell).is_empty());
        terrain.material(cell) == Material::Breakable && !is_sand(cell) && is_sand(cell - IVec2::Y)
    }

    /// The cell to blast, for sand to fall on the boss where it is, or for it to fall.
    fn trap_for(&self, boss: &Boss) -> Option<IVec2> {
        let terrain = &self.world.stage.terrain;
        let floor = terrain.cell_at(boss.under_feet());
        if boss.weakness == Weakness::Sand {
            let mut over = (1..MAX_TRAP_HEIGHT).map(|up| floor - IVec2::Y * up);
            return over.find(|&cell| self.is_plug(cell));
        }
        let is_ground = |side| terrain.material(floor + IVec2::X * side) == Material::Breakable;
        (-1..=1).all(is_ground).then_some(floor)
    }

    /// The next trap that the boss walks into and that there is time to spring, and the tick for that throw.
    pub fn next_trap(&self, cook: usize) -> Option<(Vec2, usize)> {
        let hero = self.world.hero.center();
        let frames = self.frames(&self.first_frame(hero), hero, TRAP_HORIZON);
        frames.iter().enumerate().find_map(|(tick, frame)| {
            let boss = frame.actors.boss.filter(|boss| !boss.is_leaping())?;
            let at = self.trap_for(&boss)?.as_vec2() + 0.5;
            let lead = if boss.weakness == Weakness::Sand {
                SAND_TICKS
            } else {
                THROW_TICKS
            };
            let throw_at = tick.checked_sub(lead)?;
            let walk = (at.x - hero.x).abs() / self.world.tuning.hero.run_speed;
            (throw_at >= cook.max(ticks(walk) as usize)).then_some((at, throw_at))
        })
    }

    /// Until it goes off. None if it is knocked back.
    fn ticks_of_flight(&self, way: &[Vec2], frames: &[Frame]) -> Option<usize> {
        let tuning = &self.world.tuning;
        for (tick, (&at, frame)) in way.iter().zip(frames).enumerate() {
            let mut enemies = frame.actors.enemies.iter();
            if enemies.any(|enemy| enemy.can_bat(at, tuning)) {
                return None;
            }
            let bomb = Rect::centered(at, Vec2::splat(tuning.bomb.size * 1.8));
            if frame.actors.stop_bomb(bomb) || self.world.is_in_lava(at) {
                return Some(tick);
            }
        }
        way.len().checked_sub(1)
    }

    /// Keys that have the hero out of the blast when it comes, the throw's own first.
    fn get_clear(
        &self,
        thrown: Stance,
        frames: &[Frame],
        blast: Vec2,
        radius: f32,
    ) -> Option<Vec<Keys>> {
        let away = (thrown.hero.center().x - blast.x).signum();
        let jump = thrown.keys.jump;
        let is_safe = |keys: &Keys| {
            let mut hero = thrown.hero;
            let mut before = thrown.keys;
            for (tick, frame) in frames.iter().enumerate() {
                let Some(next) = self.step(hero, keys.after(before), frame) else {
                    return false;
                };
                hero = next;
                before = *keys;
                let is_due = tick + BLAST_TICKS + 1 >= frames.len();
                if is_due && hero.center().distance(blast) <= radius + self.margin {
                    return false;
                }
            }
            true
        };
        let choices = [(0.0, jump), (away, jump), (0.0, true), (away, true)];
        let keys = choices
            .into_iter()
            .map(|(run, jump)| Keys::running(run, jump))
            .find(is_safe)?;
        let mut plan = vec![thrown.keys];
        plan.resize(1 + frames.len(), keys);
        Some(plan)
    }
}
