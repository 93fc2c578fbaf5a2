//! The platformer: one level being played, with its pause menu and its results.

mod debug;
mod ghost;
mod level;
mod reminder;
mod results;
mod show;
pub mod sim;
pub mod tuning;
mod view;

pub use level::Goals;
pub use show::Show;
pub use sim::World;

use crate::common::{
    campaign::Source,
    goto::{Goto, Page},
    kit::Kit,
    pause::{Pause, PauseChoice},
    state::placed,
};
use debug::Debug;
use ghost::Race;
use level::Level;
use reminder::Reminder;
use results::{Choice, Results};
use shortfuse::prelude::*;
use sim::Controls;
use std::rc::Rc;
use tuning::{BombTuning, TUNING_FILE};
use view::View;

/// Room for this many ticks is made at once, so that a steady frame allocates nothing.
const TAPE_TICKS: usize = 5 * 60 * 60;

#[derive(Clone)]
pub struct Session {
    kit: Rc<Kit>,
    tuning: Tuning<BombTuning>,
    pub world: World,
    view: View,
    debug: Debug,
    pause: Option<Pause>,
    results: Option<Results>,
    reminder: Reminder,
    race: Race,
    /// The controls of each tick so far, and their replay while it is watched.
    tape: Vec<Controls>,
    replay: Option<Box<Show>>,
    /// Whether the pause menu has asked for what the restart key does.
    goes_back: bool,
    /// Whether the latest tick moved the world, so that drawing may run ahead of it.
    is_running: bool,
}

impl Session {
    pub fn new(source: &Source, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<BombTuning>(TUNING_FILE)?;
        let level = Level::load(&mut ctx.assets, source, &tuning.get())?;
        let world = World::new(Rc::new(level), tuning.get());
        let view = View::new(&world, kit, &mut ctx.assets)?;
        Ok(Self {
            kit: kit.clone(),
            tuning,
            world,
            view,
            debug: Debug::default(),
            pause: None,
            results: None,
            reminder: Reminder::default(),
            race: Race::new(source, ctx),
            tape: Vec::with_capacity(TAPE_TICKS),
            replay: None,
            goes_back: false,
            is_running: false,
        })
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        ctx.audio.music(self.kit.music_of(&self.world.level.source));
        self.is_running = false;
        if let Some(replay) = &mut self.replay {
            if !replay.update(ctx) {
                self.replay = None;
            }
            return None;
        }
        if let Some(pause) = &mut self.pause {
            match pause.update(ctx) {
                Some(PauseChoice::Resume) => self.pause = None,
                Some(PauseChoice::Restart) => {
                    return Some(Goto::Bomb(self.world.level.source.clone()));
                }
                Some(PauseChoice::Checkpoint) => {
                    self.pause = None;
                    self.goes_back = true;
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
            self.pause = Pause::if_wanted(ctx, "Restart level", true);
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
        let mut controls = Controls::read(&ctx.input);
        controls.restart_pressed |= std::mem::take(&mut self.goes_back);
        self.step_world(controls, ctx);
        self.update_view(controls, ctx);
        let next = self.update_results(ctx);
        self.is_running = next.is_none();
        next
    }

    fn step_world(&mut self, controls: Controls, ctx: &Context) {
        if self.world.is_won {
            return;
        }
        let _scope = ctx.profiler.scope("rules");
        self.tape.push(controls);
        self.race.follow(&self.world);
        self.world.step(controls, ctx);
        self.reminder.update(&self.world);
    }

    fn update_view(&mut self, controls: Controls, ctx: &mut Context) {
        let _scope = ctx.profiler.scope("view");
        self.view.update(&self.world, controls, ctx);
        let is_stuck = self.reminder.is_due(&self.world);
        self.view.read_signs(&self.world, is_stuck, &ctx.input);
    }

    fn update_results(&mut self, ctx: &mut Context) -> Option<Goto> {
        let world = &self.world;
        if !world.is_won {
            return None;
        }
        if self.results.is_none() && !world.is_edited {
            self.race.finish(world, ctx);
        }
        let results = self.results.get_or_insert_with(|| Results::new(world, ctx));
        match results.update(world, ctx)? {
            Choice::Go(place) => return Some(place),
            Choice::Watch => match Show::replay(world, &self.tape, &self.kit, ctx) {
                Ok(replay) => self.replay = Some(Box::new(replay)),
                Err(error) => ctx.notify(error),
            },
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some(replay) = &self.replay {
            return replay.draw(canvas);
        }
        let mut scene = canvas.paused(!self.is_running);
        let ghost = self.race.ghost(self.world.now);
        self.view.draw(&self.world, ghost, &mut scene);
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
        state["reminder"] = json!(self.reminder.is_due(&self.world));
        state["medal"] = json!(self.results.as_ref().and_then(Results::medal));
        let ghost = self.race.ghost(self.world.now);
        state["ghost"] = json!(ghost.map(|ghost| placed(ghost.at, Value::Null)));
        state["replay"] = json!(self.replay.as_ref().map(|replay| replay.state()));
        state
    }
}
