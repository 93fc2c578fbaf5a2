//! The pause menu of both modes.

use super::{
    kit::{SCREEN, layer},
    menu::{heading, options, shade},
};
use shortfuse::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum PauseChoice {
    Resume,
    Restart,
    Leave,
}

pub struct Pause {
    restart_label: &'static str,
    menu: Menu,
    options: Option<OptionsScreen>,
}

impl Pause {
    /// A pause, if the player asks for one or has looked away.
    pub fn if_wanted(ctx: &mut Context, restart_label: &'static str) -> Option<Self> {
        (ctx.input.pressed("pause") || ctx.input.interrupted()).then(|| {
            let mut pause = Self {
                restart_label,
                menu: Menu::new(vec2(SCREEN.x / 2.0, 108.0), 128.0),
                options: None,
            };
            pause.rows(ctx);
            ctx.theme
                .sounds
                .into_iter()
                .for_each(|[.., back]| _ = ctx.audio.play(back));
            pause
        })
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<PauseChoice> {
        if self.options.is_some() {
            self.options.take_if(|options| options.update(ctx));
            return None;
        }
        let choice = self.rows(ctx);
        // Whatever pause is bound to, the menu's own keys must still do their own jobs.
        let is_steering = ["menu_accept", "menu_up", "menu_down", "click"]
            .iter()
            .any(|action| ctx.input.pressed(action));
        choice.or((ctx.input.pressed("pause") && !is_steering).then_some(PauseChoice::Resume))
    }

    fn rows(&mut self, ctx: &mut Context) -> Option<PauseChoice> {
        ctx.name_screen("menu");
        let mut ui = self.menu.update(ctx);
        let resume = (ui.button("Resume") || ui.back()).then_some(PauseChoice::Resume);
        let restart = ui
            .button(self.restart_label)
            .then_some(PauseChoice::Restart);
        let wants_options = ui.button("Options");
        let leave = ui.button("Quit to menu").then_some(PauseChoice::Leave);
        self.options = wants_options.then(|| options(ctx));
        resume.or(restart).or(leave)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut canvas = canvas.layer(layer::MENU);
        shade(&mut canvas, 0.65);
        if let Some(options) = &self.options {
            heading(&mut canvas, "Options", 12.0);
            options.draw(&mut canvas);
        } else {
            heading(&mut canvas, "Paused", 68.0);
            canvas.menu(&self.menu);
        }
    }
}
