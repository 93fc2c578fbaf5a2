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

#[derive(Clone)]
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
        let level = Level::load(&mut ctx.assets, source, &tuning.get())?;
        let world = World::new(level, tuning.get());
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
        ctx.audio.music(self.kit.hills_music);
        self.is_running = false;
        if let Some(pause) = &mut self.pause {
            match pause.update(ctx) {
                Some(PauseChoice::Resume) => self.pause = None,
                Some(PauseChoice::Restart) => {
                    return Some(Goto::Bomb(self.world.level.source.clone()));
                }
                Some(PauseChoice::Leave) => return Some(Goto::Menu(Page::Levels)),
                None => {}
            }
            return None;
        }
        if !self.world.is_won {
            ctx.name_screen("play");
            ctx.input
                .touch_controls(&["jump", "bomb"])
                .small(&["pause", "restart"]);
            self.pause = Pause::if_wanted(ctx, "Restart level");
        }
        self.world.events.clear();
        self.world.tuning = self.tuning.get();
        if self.pause.is_some() {
            return None;
        }
        let may_step = self.debug.update(&mut self.world, self.view.camera(), ctx);
        if !may_step {
            return None;
        }
        self.step_world(ctx);
        self.update_view(ctx);
        let mut next = None;
        if self.world.is_won {
            let results = self
                .results
                .get_or_insert_with(|| Results::new(&self.world, ctx));
            next = results.update(&self.world, ctx);
        }
        self.is_running = next.is_none();
        next
    }

    fn step_world(&mut self, ctx: &Context) {
        let _scope = ctx.profiler.scope("rules");
        self.world.step(Controls::read(&ctx.input), ctx);
    }

    fn update_view(&mut self, ctx: &mut Context) {
        let _scope = ctx.profiler.scope("view");
        self.view.update(&self.world, ctx);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut scene = canvas.paused(!self.is_running);
        self.view.draw(&self.world, &mut scene);
        self.debug.draw(&self.world, self.view.camera(), &mut scene);
        if let Some(pause) = &self.pause {
            pause.draw(canvas);
        }
        if let Some(results) = &self.results {
            results.draw(&self.world, &self.kit, canvas);
        }
    }

    pub fn state(&self) -> Value {
        let mut state = self.world.state();
        state["paused"] = json!(self.pause.is_some());
        state
    }
}
