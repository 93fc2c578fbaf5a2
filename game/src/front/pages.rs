//! What each of the front menus offers and shows.

use super::Front;
use crate::common::{
    goto::{Goto, Page},
    kit::{SCREEN, color, label},
};
use shortfuse::prelude::*;

const MIDDLE: f32 = SCREEN.x / 2.0;

#[derive(Clone)]
struct Mode {
    name: &'static str,
    summary: &'static str,
    page: Page,
}

const MODES: [Mode; 2] = [
    Mode {
        name: "Bomb Massacre",
        summary: "Cook bombs, carve craters, and mind the ring. Twelve levels and a boss.",
        page: Page::Levels,
    },
    Mode {
        name: "Drill",
        summary: "Break boxes for points, and reach the exit before time runs out.",
        page: Page::Drill,
    },
];
const CREDITS: [(&str, &str); 4] = [
    ("Game, art, music and levels", "The shortfuse contributors"),
    ("Engine", "shortfuse"),
    (
        "Built on",
        "wgpu, winit, rapier, kira, gilrs, tiled, glam and image",
    ),
    ("Licence", "MIT or Apache 2.0"),
];

fn card_center(mode: usize) -> Vec2 {
    vec2(MIDDLE + (mode as f32 - 0.5) * 152.0, 100.0)
}

impl Front {
    /// A page's menu, with the focus on the way back to `from`.
    pub(super) fn menu_for(&self, page: Page, from: Page) -> Menu {
        let mut menu = match page {
            Page::Title => Menu::new(vec2(MIDDLE, 146.0), 104.0),
            Page::Modes => Menu::new(vec2(MIDDLE, 186.0), 140.0),
            Page::Levels => return self.levels_menu(),
            Page::Ending => return Self::ending_menu(),
            Page::Drill => Menu::new(vec2(136.0, 66.0), 168.0),
            Page::Options | Page::Credits => Menu::new(vec2(MIDDLE, 216.0), 104.0),
        };
        menu.focus = match (page, from) {
            (Page::Title, Page::Options) => 1,
            (Page::Title, Page::Credits) => 2,
            (Page::Modes, Page::Drill) => 1,
            _ => 0,
        };
        menu
    }

    pub(super) fn update_page(&mut self, ctx: &mut Context) -> Option<Goto> {
        match self.page {
            Page::Title => self.update_title(ctx),
            Page::Modes => self.update_modes(ctx),
            Page::Levels => self.update_levels(ctx),
            Page::Drill => self.update_drill(ctx),
            Page::Options => self.update_options(ctx),
            Page::Credits => self.update_credits(ctx),
            Page::Ending => self.update_ending(ctx),
        }
    }

    fn update_title(&mut self, ctx: &mut Context) -> Option<Goto> {
        let mut ui = self.menu.update(ctx);
        let mut next = None;
        if ui.button("Play") {
            next = Some(Goto::Menu(Page::Modes));
        }
        if ui.button("Options") {
            next = Some(Goto::Menu(Page::Options));
        }
        if ui.button("Credits") {
            next = Some(Goto::Menu(Page::Credits));
        }
        if ui.button("Quit") {
            ctx.quit();
        }
        next
    }

    fn update_modes(&mut self, ctx: &mut Context) -> Option<Goto> {
        let mut ui = self.menu.update(ctx);
        let mut next = None;
        for (index, mode) in MODES.iter().enumerate() {
            if ui.button(mode.name) {
                next = Some(Goto::Menu(mode.page));
            }
            let card = Rect::centered(card_center(index), self.cards[index].size());
            ui.also_at(card.grown(4.0));
        }
        if ui.button("Back") || ui.back() {
            next = Some(Goto::Menu(Page::Title));
        }
        next
    }

    fn update_options(&mut self, ctx: &mut Context) -> Option<Goto> {
        let is_closed = self.options.update(ctx);
        if is_closed {
            return Some(Goto::Menu(Page::Title));
        }
        None
    }

    fn update_credits(&mut self, ctx: &mut Context) -> Option<Goto> {
        let mut ui = self.menu.update(ctx);
        if ui.button("Back") || ui.back() {
            return Some(Goto::Menu(Page::Title));
        }
        None
    }

    pub(super) fn draw_page(&self, canvas: &mut Canvas) {
        match self.page {
            Page::Title => {}
            Page::Modes => self.draw_modes(canvas),
            Page::Levels => self.draw_levels(canvas),
            Page::Ending => self.draw_ending(canvas),
            Page::Drill => self.draw_drill(canvas),
            Page::Options => self.options.draw(canvas),
            Page::Credits => draw_credits(canvas),
        }
        // The options have a menu of their own.
        if self.page != Page::Options {
            canvas.menu(&self.menu);
        }
    }

    fn draw_modes(&self, canvas: &mut Canvas) {
        for (mode, card) in self.cards.into_iter().enumerate() {
            let is_chosen = self.menu.focus == mode;
            let offset = if is_chosen { -2.0 } else { 2.0 };
            let edge = if is_chosen {
                color::AMBER
            } else {
                color::SLATE
            };
            let tint = if is_chosen {
                Color::WHITE
            } else {
                Color::hex(0x7d7696)
            };
            let at = card_center(mode) + Vec2::Y * offset;
            let theme = Theme {
                dim: edge,
                ..Theme::default()
            };
            canvas.panel(Rect::centered(at, card.size()).grown(1.0), &theme);
            canvas.sprite(card, at).tint(tint);
            if is_chosen {
                label(
                    canvas,
                    MODES[mode].summary,
                    vec2(MIDDLE, 159.0),
                    Align::Center,
                );
            }
        }
    }
}

fn draw_credits(canvas: &mut Canvas) {
    canvas.panel(Rect::new(80.0, 52.0, 320.0, 148.0), &Theme::default());
    for (row, (role, names)) in CREDITS.iter().enumerate() {
        let at = vec2(MIDDLE, 62.0 + row as f32 * 34.0);
        canvas
            .text(role, at)
            .align(Align::Center)
            .tint(color::AMBER);
        canvas
            .text(names, at + vec2(0.0, 12.0))
            .align(Align::Center)
            .tint(color::CREAM);
    }
}
