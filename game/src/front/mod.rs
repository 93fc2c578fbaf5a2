//! The menus before play, over one backdrop.

mod backdrop;
mod pages;
use crate::common::{
    goto::{Goto, Page},
    kit::{Kit, SCREEN, color, label, layer},
    menu::{heading, options, shade},
    progress::{Progress, Scores},
};
use backdrop::Backdrop;
use shortfuse::prelude::*;
use std::rc::Rc;

pub struct Front {
    kit: Rc<Kit>,
    backdrop: Backdrop,
    logo: Sprite,
    cards: [Sprite; 2],
    page: Page,
    menu: Menu,
    options: OptionsScreen,
    progress: Progress,
    scores: Scores,
    typed_seed: String,
    entrance: Tween,
    hint: String,
}

impl Front {
    pub fn new(page: Page, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Self> {
        let mut front = Self {
            kit: kit.clone(),
            backdrop: Backdrop::load(kit, ctx)?,
            logo: ctx.assets.sprite("sprites/logo.png")?,
            cards: [
                ctx.assets.sprite("sprites/mode-bomb.png")?,
                ctx.assets.sprite("sprites/mode-drill.png")?,
            ],
            page,
            menu: Menu::new(Vec2::ZERO, 0.0),
            options: options(ctx),
            progress: ctx.saves.load(),
            scores: ctx.saves.load(),
            typed_seed: String::new(),
            entrance: Tween::default(),
            hint: String::new(),
        };
        front.turn_to(page, ctx);
        Ok(front)
    }

    fn turn_to(&mut self, page: Page, ctx: &Context) {
        let from = std::mem::replace(&mut self.page, page);
        self.menu = self.menu_for(page, from);
        self.options = options(ctx);
        self.entrance = Tween::new(
            1.0,
            0.0,
            if page == Page::Title { 0.6 } else { 0.25 },
            Ease::Back,
        );
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        use std::fmt::Write;
        ctx.audio.music(self.kit.title_music);
        self.backdrop.update(ctx);
        self.entrance.update(DT);
        self.hint.clear();
        let _ = write!(
            self.hint,
            "[{}] choose      [{}] back",
            ctx.input.prompt("menu_accept"),
            ctx.input.prompt("menu_back")
        );
        let mut next = self.run_page(ctx);
        if let Some(Goto::Menu(page)) = next {
            self.turn_to(page, ctx);
            next = self.run_page(ctx);
        }
        ctx.name_screen(if self.page == Page::Title {
            "title"
        } else {
            "menu"
        });
        next
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.backdrop.draw(canvas);
        let mut canvas = canvas.layer(layer::MENU);
        if self.page == Page::Title {
            let drop = self.entrance.value() * 120.0 + (self.backdrop.seconds * 2.0).sin() * 2.0;
            canvas.sprite(self.logo, vec2(SCREEN.x / 2.0, 66.0 - drop));
            label(
                &mut canvas,
                env!("CARGO_PKG_VERSION"),
                SCREEN - vec2(4.0, 13.0),
                Align::Right,
            )
            .tint(color::GREY);
        } else {
            shade(&mut canvas, 0.55);
            heading(
                &mut canvas,
                self.page.name(),
                12.0 - self.entrance.value() * 16.0,
            );
            label(
                &mut canvas,
                &self.hint,
                vec2(SCREEN.x / 2.0, SCREEN.y - 17.0),
                Align::Center,
            )
            .tint(color::GREY);
        }
        self.draw_page(&mut canvas);
    }

    pub fn state(&self) -> Value {
        json!({ "screen": self.page.name(), "focus": self.menu.focus, "progress": self.progress, "scores": self.scores })
    }
}
