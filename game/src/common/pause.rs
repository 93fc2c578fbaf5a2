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
    Checkpoint,
    Leave,
}

#[derive(Clone)]
pub struct Pause {
    restart_label: &'static str,
    has_checkpoints: bool,
    menu: Menu,
    options: Option<OptionsScreen>,
}

impl Pause {
    /// A pause, if the player asks for one or has looked away.
    pub fn if_wanted(
        ctx: &mut Context,
        restart_label: &'static str,
        has_checkpoints: bool,
    ) -> Option<Self> {
        if !ctx.input.pressed("pause") && !ctx.input.interrupted() {
            return None;
        }
        let mut pause = Self {
            restart_label,
            has_checkpoints,
            menu: Menu::new(vec2(SCREEN.x / 2.0, 108.0), 140.0),
            options: None,
        };
        // Lays the rows out, so that there is something to draw on this tick.
        pause.update_menu(ctx);
        if let Some([_, _, back_sound]) = ctx.theme.sounds {
            ctx.audio.play(back_sound);
        }
        Some(pause)
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<PauseChoice> {
        if let Some(options) = &mut self.options {
            let is_closed = options.update(ctx);
            if is_closed {
                self.options = None;
            }
            return None;
        }
        if let Some(choice) = self.update_menu(ctx) {
            return Some(choice);
        }
        // Whatever pause is bound to, the menu's own keys must still do their own jobs.
        let is_steering = ["menu_accept", "menu_up", "menu_down", "click"]
            .iter()
            .any(|action| ctx.input.pressed(action));
        if ctx.input.pressed("pause") && !is_steering {
            return Some(PauseChoice::Resume);
        }
        None
    }

    fn update_menu(&mut self, ctx: &mut Context) -> Option<PauseChoice> {
        ctx.name_screen("menu");
        let mut ui = self.menu.update(ctx);
        let resume = ui.button("Resume") || ui.back();
        let restart = ui.button(self.restart_label);
        let go_back = self.has_checkpoints && ui.button("Back to checkpoint");
        if ui.button("Options") {
            self.options = Some(options(ctx));
        }
        let leave = ui.button("Quit to menu");
        if resume {
            Some(PauseChoice::Resume)
        } else if restart {
            Some(PauseChoice::Restart)
        } else if go_back {
            Some(PauseChoice::Checkpoint)
        } else if leave {
            Some(PauseChoice::Leave)
        } else {
            None
        }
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
