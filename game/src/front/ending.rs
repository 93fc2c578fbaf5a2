//! The end of the campaign: fireworks, a few last words, and the totals.

use super::Front;
use crate::common::{
    campaign::CAMPAIGN,
    goto::{Goto, Page},
    kit::{Icon, SCREEN, Time, color, label},
    progress::Medal,
};
use shortfuse::prelude::*;

const MIDDLE: f32 = SCREEN.x / 2.0;
const STORY: [&str; 3] = [
    "The Boiler coughs, rattles, and goes cold.",
    "The smoke lifts from the forge, the caves, and what is left of the hills.",
    "You have three bombs left, and can think of only one thing to do with them.",
];
/// Seconds for each line of the story, and letters a second.
const LINE_TIME: f32 = 2.0;
const TYPING_SPEED: f32 = 50.0;
const STORY_TIME: f32 = LINE_TIME * STORY.len() as f32;
const PANEL: Rect = Rect::new(130.0, 104.0, 220.0, 84.0);

impl Front {
    pub(super) fn ending_menu() -> Menu {
        Menu::new(vec2(MIDDLE, 196.0), 104.0).after(STORY_TIME)
    }

    pub(super) fn update_ending(&mut self, ctx: &mut Context) -> Option<Goto> {
        self.backdrop.is_celebrating = self.seconds_on_page >= STORY_TIME - 0.5;
        let mut ui = self.menu.update(ctx);
        let mut next = None;
        if ui.button("Credits") {
            next = Some(Goto::Menu(Page::Credits));
        }
        if ui.button("Level select") || ui.back() {
            next = Some(Goto::Menu(Page::Levels));
        }
        next
    }

    pub(super) fn draw_ending(&self, canvas: &mut Canvas) {
        for (line, words) in STORY.into_iter().enumerate() {
            let seconds = self.seconds_on_page - line as f32 * LINE_TIME;
            let at = vec2(MIDDLE, 48.0 + line as f32 * 16.0);
            label(canvas, words, at, Align::Center).reveal((seconds * TYPING_SPEED) as usize);
        }
        if self.seconds_on_page >= STORY_TIME {
            self.draw_totals(canvas);
        }
    }

    fn draw_totals(&self, canvas: &mut Canvas) {
        let totals = self.progress.totals();
        canvas.panel(PANEL, &Theme::default());
        let rows: [(Icon, &str, &dyn std::fmt::Display); 3] = [
            (
                Icon::Tick,
                "Levels won",
                &format_args!("{} / {}", totals.levels, CAMPAIGN.len()),
            ),
            (Icon::Clock, "Best times", &Time(totals.seconds)),
            (Icon::Star, "Best scores", &totals.score),
        ];
        for (row, (icon, name, value)) in rows.into_iter().enumerate() {
            let at = PANEL.min + vec2(28.0, 7.0 + row as f32 * 15.0);
            canvas.sprite(self.kit.icon(icon), at + vec2(-11.0, 5.0));
            canvas.text(name, at).tint(color::GREY);
            canvas
                .text(value, at.with_x(PANEL.max.x - 16.0))
                .align(Align::Right)
                .tint(color::CREAM);
        }
        let medals = [
            (Medal::Gold, totals.gold),
            (Medal::Silver, totals.silver),
            (Medal::Bronze, totals.bronze),
        ];
        for (column, (medal, count)) in medals.into_iter().enumerate() {
            let at = PANEL.min + vec2(38.0 + column as f32 * 62.0, 67.0);
            canvas.sprite(self.kit.art.medals.frame(medal as u32), at);
            canvas
                .text(format_args!("×{count}"), at + vec2(14.0, -5.0))
                .tint(color::CREAM);
        }
    }
}
