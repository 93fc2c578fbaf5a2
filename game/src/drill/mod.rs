//! The drill game: one run, with its pause menu and its game-over screen.

mod board;
mod hud;
mod machine;
mod over;
mod sim;
mod tuning;
mod view;

pub use over::draw_scores;

use crate::common::{
    goto::{Goto, Page},
    kit::Kit,
    pause::{Pause, PauseChoice},
    seed::Seed,
};
use over::GameOver;
use shortfuse::prelude::*;
use sim::Run;
use std::rc::Rc;
use tuning::DrillTuning;
use view::View;

#[derive(Clone)]
pub struct Session {
    kit: Rc<Kit>,
    tuning: Tuning<DrillTuning>,
    seed: Seed,
    first_level: u32,
    run: Run,
    view: View,
    pause: Option<Pause>,
    over: Option<GameOver>,
}

impl Session {
    pub fn new(seed: Seed, first_level: u32, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<DrillTuning>("tuning/drill.toml")?;
        let run = Run::new(seed.value(), first_level, tuning.get());
        let view = View::new(kit, &mut ctx.assets)?;
        Ok(Self {
            kit: kit.clone(),
            tuning,
            seed,
            first_level,
            run,
            view,
            pause: None,
            over: None,
        })
    }

    /// Enters the run in the top ten, unless its end has done so.
    fn finish_run(&self, ctx: &mut Context) -> Option<usize> {
        if self.over.is_some() {
            return None;
        }
        over::enter(&self.run, false, ctx)
    }

    /// Keeps the score so far, since a game isn't told when its window closes.
    fn save_unfinished_run(&self, ctx: &mut Context) {
        over::enter(&self.run, true, ctx);
    }

    fn go_again(&mut self, ctx: &mut Context) {
        self.finish_run(ctx);
        if let Seed::Fresh(_) = self.seed {
            self.seed = Seed::fresh(ctx);
        }
        self.run = Run::new(self.seed.value(), self.first_level, self.tuning.get());
        self.pause = None;
        self.over = None;
        self.view.begin_level();
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        let music = if self.run.is_over() {
            None
        } else {
            Some(self.kit.drill_music)
        };
        ctx.audio.music(music);
        if let Some(pause) = &mut self.pause {
            match pause.update(ctx) {
                Some(PauseChoice::Resume) => self.pause = None,
                Some(PauseChoice::Restart) => self.go_again(ctx),
                Some(PauseChoice::Leave) => {
                    self.finish_run(ctx);
                    return Some(Goto::Menu(Page::Drill));
                }
                None => {}
            }
            return None;
        }
        if ctx.input.pressed("restart") {
            self.go_again(ctx);
        } else if self.run.is_over() {
            ctx.name_screen("menu");
            ctx.input
                .touch_controls(&[])
                .small(&["pause", "restart"])
                .without_stick();
            if ctx.input.pressed("pause") || ctx.input.pressed("menu_back") {
                return Some(Goto::Menu(Page::Drill));
            }
        } else {
            ctx.name_screen("play");
            ctx.input
                .touch_controls(&["drill", "dash"])
                .small(&["pause"]);
            self.pause = Pause::if_wanted(ctx, "Restart run");
            if self.pause.is_some() {
                self.save_unfinished_run(ctx);
            }
        }
        if self.pause.is_none() {
            self.step(ctx);
        }
        None
    }

    fn step(&mut self, ctx: &mut Context) {
        self.run.tuning = self.tuning.get();
        let level = self.run.level;
        self.run.step(ctx);
        if self.run.level > level {
            self.save_unfinished_run(ctx);
        }
        self.view.update(&self.run, ctx);
        if self.run.is_over() && self.over.is_none() {
            self.over = Some(GameOver::new(self.finish_run(ctx), ctx));
        }
        if let Some(over) = &mut self.over {
            over.update();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.view
            .draw(&self.run, &mut canvas.paused(self.pause.is_some()));
        if let Some(pause) = &self.pause {
            pause.draw(canvas);
        }
        if let Some(over) = &self.over {
            over.draw(&self.run, canvas);
        }
    }

    pub fn state(&self) -> Value {
        let mut state = self.run.state();
        state["paused"] = json!(self.pause.is_some());
        state
    }
}
