//! The platformer: one level being played, with its pause menu and its results.

mod debug;
mod level;
mod results;
pub mod sim;
mod tuning;
mod view;

pub use sim::World;

use crate::common::{
    campaign::Source,
    goto::{Goto, Page},
    kit::Kit,
    pause::{Pause, PauseChoice},
};
use debug::Debug;
use level::Level;
use results::Results;
use shortfuse::prelude::*;
use sim::Controls;
use std::rc::Rc;
use tuning::BombTuning;
use view::View;

pub struct Session {
    kit: Rc<Kit>,
    tuning: Tuning<BombTuning>,
    pub world: World,
    view: View,
    debug: Debug,
    pause: Option<Pause>,
    results: Option<Results>,
    /// Whether the latest tick moved the world, so that drawing may run ahead of it.
    is_running: bool,
}

impl Session {
    pub fn new(source: &Source, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<BombTuning>("tuning/bomb.toml")?;
        let world = World::new(
            Level::load(&mut ctx.assets, source, &tuning.get())?,
            tuning.get(),
        );
        let view = View::new(&world, kit, &mut ctx.assets)?;
        Ok(Self {
            kit: kit.clone(),
            tuning,
            world,
            view,
            debug: Debug::default(),
            pause: None,
            results: None,
            is_running: false,
        })
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        ctx.audio.music(self.kit.bomb_music);
        self.is_running = false;
        if let Some(pause) = &mut self.pause {
            return match pause.update(ctx)? {
                PauseChoice::Resume => self.pause.take().and(None),
                PauseChoice::Restart => Some(Goto::Bomb(self.world.level.source.clone())),
                PauseChoice::Leave => Some(Goto::Menu(Page::Levels)),
            };
        }
        if !self.world.is_won {
            ctx.name_screen("play");
            self.pause = Pause::if_wanted(ctx, "Restart level");
        }
        self.world.events.clear();
        self.world.tuning = self.tuning.get();
        if self.pause.is_some() || !self.debug.update(&mut self.world, self.view.camera(), ctx) {
            return None;
        }
        let scope = ctx.profiler.scope("rules");
        self.world.step(Controls::read(&ctx.input), ctx);
        drop(scope);
        let scope = ctx.profiler.scope("view");
        self.view.update(&self.world, ctx);
        drop(scope);
        if self.world.is_won {
            let next = self
                .results
                .get_or_insert_with(|| Results::new(&self.world, ctx))
                .update(&self.world, ctx);
            self.is_running = next.is_none();
            return next;
        }
        self.is_running = true;
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut scene = canvas.paused(!self.is_running);
        self.view.draw(&self.world, &mut scene);
        self.debug.draw(&self.world, self.view.camera(), &mut scene);
        self.pause.iter().for_each(|pause| pause.draw(canvas));
        self.results
            .iter()
            .for_each(|results| results.draw(&self.world, &self.kit, canvas));
    }

    pub fn state(&self) -> Value {
        let mut state = self.world.state();
        state["paused"] = json!(self.pause.is_some());
        state
    }
}
