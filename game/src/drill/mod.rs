//! The drill game: one run, with its pause menu and its game-over screen.

mod board;
mod combo;
mod controls;
mod event;
mod field;
mod hazard;
mod hud;
mod lessons;
mod level;
mod machine;
mod over;
mod route;
mod sim;
mod tuning;
mod versus;
mod view;

pub use over::draw_scores;
pub use versus::Versus;

use crate::common::{
    goto::{Goto, Page},
    kit::Kit,
    pause::{Pause, PauseChoice},
    seed::Seed,
};
use controls::Controls;
use lessons::Lessons;
use over::GameOver;
use shortfuse::prelude::*;
use sim::Run;
use std::rc::Rc;
use tuning::DrillTuning;
use view::View;

const LEVELS_PER_LOOK: u32 = 3;

#[derive(Clone)]
pub struct Session {
    kit: Rc<Kit>,
    tuning: Tuning<DrillTuning>,
    seed: Seed,
    first_level: u32,
    run: Run,
    view: View,
    lessons: Lessons,
    pause: Option<Pause>,
    over: Option<GameOver>,
}

impl Session {
    pub fn new(seed: Seed, first_level: u32, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let tuning = ctx.assets.tuning::<DrillTuning>("tuning/drill.toml")?;
        let mut run = Run::new(seed.value(), first_level, tuning.get());
        let view = View::new(kit, &mut ctx.assets)?;
        let mut lessons = Lessons::default();
        lessons.begin_level(&run.field);
        // Under `--mode drill`, play starts on tick 0, and the notes do the explaining.
        if ctx.tick > 0 {
            lessons.open_card(0.0);
            run.get_ready();
        }
        Ok(Self {
            kit: kit.clone(),
            tuning,
            seed,
            first_level,
            run,
            view,
            lessons,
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
        if let Some(place) = self.finish_run(ctx) {
            let score = self.run.driller().score;
            ctx.notify(format_args!(
                "{score} points: number {} in the top ten.",
                place + 1
            ));
        }
        if let Seed::Fresh(_) = self.seed {
            self.seed = Seed::fresh(ctx);
        }
        self.run = Run::new(self.seed.value(), self.first_level, self.tuning.get());
        self.pause = None;
        self.over = None;
        self.view.begin_board();
        self.lessons.begin_level(&self.run.field);
        self.lessons.open_card(0.0);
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
                Some(PauseChoice::Resume | PauseChoice::Checkpoint) => self.pause = None,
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
            self.pause = Pause::if_wanted(ctx, "Restart run", false);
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
        let controls = Controls::read((&ctx.input).into());
        let is_accepted = ctx.input.pressed("menu_accept") || ctx.input.pressed("click");
        self.lessons.update(&controls, is_accepted);
        self.run.field.tuning = self.tuning.get();
        let level = self.run.level;
        if self.lessons.is_card_open() {
            self.run.field.stand_still();
        } else {
            self.run.step(controls, ctx.tick);
        }
        if self.run.level > level {
            self.save_unfinished_run(ctx);
            self.lessons.begin_level(&self.run.field);
            self.lessons.open_card(lessons::STRAY_PRESS_TIME);
        }
        let is_clock_running =
            !self.run.is_over() && self.run.ready == 0 && !self.lessons.is_card_open();
        let clock = is_clock_running.then_some(self.run.ticks_left);
        self.view.update(&self.run.field, clock, ctx);
        if self.run.is_over() && self.over.is_none() {
            self.over = Some(GameOver::new(self.finish_run(ctx), ctx));
        }
        if let Some(over) = &mut self.over {
            over.update();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut world = canvas.paused(self.pause.is_some());
        let look = (self.run.level - 1) / LEVELS_PER_LOOK;
        self.view.draw(&self.run.field, look, &mut world);
        self.view.draw_exit(&self.run, &mut world);
        hud::draw(&self.run, &self.lessons, &self.kit, &mut world);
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
        state["lessons"] = self.lessons.state();
        state
    }
}
