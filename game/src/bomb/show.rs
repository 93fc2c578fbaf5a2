//! A run that plays by itself: the replay after a win, and the title's demo.

use super::{
    World,
    level::Level,
    sim::Controls,
    tuning::{BombTuning, TUNING_FILE},
    view::View,
};
use crate::common::{
    campaign::Source,
    kit::{Kit, SCREEN, color, label, layer},
};
use shortfuse::prelude::*;
use std::rc::Rc;

/// The input that wins the demo's level, which `scripts/remake-replays` writes.
const DEMO_FILE: &str = "demo.json";
const DEMO_LEVEL: usize = 1;
/// Ticks for which it goes on after its last input.
const ENCORE: usize = 90;
/// Ticks that go by in one while `right` is held.
const FAST: usize = 4;

#[derive(Clone)]
pub struct Show {
    world: World,
    view: View,
    tape: Rc<[Controls]>,
    played: usize,
    is_demo: bool,
}

impl Show {
    /// From the start of the level that `world` is in.
    pub fn replay(
        world: &World,
        tape: &[Controls],
        kit: &Rc<Kit>,
        ctx: &mut Context,
    ) -> Result<Self> {
        let world = World::new(world.level.clone(), world.tuning);
        Ok(Self {
            view: View::new(&world, kit, &mut ctx.assets)?,
            world,
            tape: tape.into(),
            played: 0,
            is_demo: false,
        })
    }

    pub fn demo(kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<BombTuning>(TUNING_FILE)?.get();
        let level = Level::load(&mut ctx.assets, &Source::Campaign(DEMO_LEVEL), &tuning)?;
        let recording: Recording =
            serde_json::from_slice(&ctx.assets.bytes(DEMO_FILE)?).at(DEMO_FILE)?;
        let mut playback = recording.play(&ctx.input).at(DEMO_FILE)?;
        let tape: Vec<_> = std::iter::from_fn(|| playback.advance().map(Controls::read)).collect();
        let show = Self::replay(&World::new(Rc::new(level), tuning), &tape, kit, ctx)?;
        Ok(Self {
            is_demo: true,
            ..show
        })
    }

    /// False once it is over, or the player has had enough.
    pub fn update(&mut self, ctx: &mut Context) -> bool {
        ctx.name_screen(if self.is_demo { "demo" } else { "replay" });
        let is_hurried = !self.is_demo && ctx.input.held("right");
        for _ in 0..if is_hurried { FAST } else { 1 } {
            let controls = self.tape.get(self.played).copied().unwrap_or_default();
            self.played += 1;
            self.world.events.clear();
            self.world.step(controls, ctx);
            self.view.update(&self.world, controls, ctx);
        }
        let is_stopped = if self.is_demo {
            crate::common::menu::is_touched(&ctx.input)
        } else {
            let stops = ["menu_accept", "menu_back", "pause", "click"];
            stops.iter().any(|action| ctx.input.pressed(action))
        };
        !is_stopped && self.played < self.tape.len() + ENCORE
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(&self.world, None, canvas);
        let mut canvas = canvas.layer(layer::HUD);
        let at = vec2(SCREEN.x / 2.0, SCREEN.y - 17.0);
        let [accept, right] = ["menu_accept", "right"].map(|action| canvas.input().prompt(action));
        let words = if self.is_demo {
            format_args!("Demo      [{accept}] play")
        } else {
            format_args!("Replay      [{right}] faster      [{accept}] stop")
        };
        label(&mut canvas, words, at, Align::Center).tint(color::YELLOW);
    }

    pub fn state(&self) -> Value {
        self.world.state()
    }
}
