//! The menus before play, over one backdrop.

mod backdrop;
mod drill;
mod ending;
mod levels;
mod pages;

use crate::bomb::Goals;
use crate::common::{
    campaign::CAMPAIGN,
    goto::{Goto, Page},
    kit::{Kit, SCREEN, color, label, layer},
    menu::{heading, is_touched, options, shade},
    progress::{Progress, Scores},
};
use backdrop::Backdrop;
use shortfuse::prelude::*;
use std::rc::Rc;

/// Seconds for which the title waits before it plays the demo.
const DEMO_AFTER: f32 = 15.0;

#[derive(Clone)]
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
    /// Of each level that has had the focus.
    goals: [Option<Goals>; CAMPAIGN.len()],
    seconds_on_page: f32,
    seconds_left_alone: f32,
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
            goals: [None; _],
            seconds_on_page: 0.0,
            seconds_left_alone: 0.0,
        };
        front.turn_to(page, ctx);
        Ok(front)
    }

    fn turn_to(&mut self, page: Page, ctx: &Context) {
        let from = self.page;
        self.page = page;
        self.seconds_on_page = 0.0;
        self.backdrop.is_celebrating = false;
        self.menu = self.menu_for(page, from);
        self.options = options(ctx);
        let seconds = if page == Page::Title { 0.6 } else { 0.25 };
        self.entrance = Tween::new(1.0, 0.0, seconds, Ease::Back);
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Goto> {
        ctx.audio.music(self.kit.title_music);
        self.backdrop.update(ctx);
        self.entrance.update(DT);
        self.seconds_on_page += DT;
        self.seconds_left_alone += DT;
        if is_touched(&ctx.input) || ctx.input.pointer_moved() {
            self.seconds_left_alone = 0.0;
        }
        if self.page == Page::Title && self.seconds_left_alone >= DEMO_AFTER {
            self.seconds_left_alone = 0.0;
            return Some(Goto::Demo);
        }
        let mut next = self.update_page(ctx);
        if let Some(Goto::Menu(page)) = next {
            self.turn_to(page, ctx);
            // Lays the new page out, so that there is something to draw on this tick.
            next = self.update_page(ctx);
        }
        let screen = if self.page == Page::Title {
            "title"
        } else {
            "menu"
        };
        ctx.name_screen(screen);
        next
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.backdrop.draw(canvas);
        let mut canvas = canvas.layer(layer::MENU);
        if self.page == Page::Title {
            self.draw_logo(&mut canvas);
        } else {
            self.draw_heading_and_hint(&mut canvas);
        }
        self.draw_page(&mut canvas);
    }

    fn draw_logo(&self, canvas: &mut Canvas) {
        let lift = self.entrance.value() * 120.0 + (self.backdrop.seconds * 2.0).sin() * 2.0;
        canvas.sprite(self.logo, vec2(SCREEN.x / 2.0, 66.0 - lift));
        let corner = SCREEN - vec2(4.0, 13.0);
        label(canvas, env!("CARGO_PKG_VERSION"), corner, Align::Right).tint(color::GREY);
    }

    fn draw_heading_and_hint(&self, canvas: &mut Canvas) {
        shade(canvas, if self.page == Page::Ending { 0.2 } else { 0.55 });
        let top = 12.0 - self.entrance.value() * 16.0;
        heading(canvas, self.page.name(), top);
        let hint_at = vec2(SCREEN.x / 2.0, SCREEN.y - 17.0);
        let [accept, back] =
            ["menu_accept", "menu_back"].map(|action| canvas.input().prompt(action));
        let hint = format_args!("[{accept}] choose      [{back}] back");
        label(canvas, hint, hint_at, Align::Center).tint(color::GREY);
    }

    pub fn state(&self) -> Value {
        json!({
            "screen": self.page.name(),
            "focus": self.menu.focus,
            "progress": self.progress,
            "scores": self.scores,
            "totals": self.progress.totals(),
        })
    }
}
