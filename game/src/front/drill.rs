//! The Drill page of the front menus.

use super::Front;
use crate::{
    common::{
        goto::{Goto, Page},
        kit::color,
        seed::Seed,
    },
    drill,
};
use shortfuse::prelude::*;

const DRILL_RULES: &str = "Take the keys and break your quota to open the exit. Spare time pays. \
    One seed always gives the same levels.";

impl Front {
    pub(super) fn update_drill(&mut self, ctx: &mut Context) -> Option<Goto> {
        let mut ui = self.menu.update(ctx);
        let mut next = None;
        let start = |seed| Goto::Drill { seed, level: 1 };
        if ui.item("New run", "→") {
            next = Some(start(Seed::fresh(ctx)));
        }
        let daily = Seed::daily(ctx.day);
        if ui.item("Daily run", daily.value()) {
            next = Some(start(daily));
        }
        let is_entered = ui.entry("Type a seed", &mut self.typed_seed, 10, "0123456789");
        if is_entered && let Ok(seed) = self.typed_seed.parse() {
            next = Some(start(Seed::Chosen(seed)));
        }
        if ui.item("Versus", "2 to 4 drills") {
            next = Some(Goto::Versus);
        }
        if ui.button("Back") || ui.back() {
            next = Some(Goto::Menu(Page::Modes));
        }
        next
    }

    pub(super) fn draw_drill(&self, canvas: &mut Canvas) {
        drill::draw_scores(canvas, &self.scores, None, vec2(244.0, 62.0));
        let panel = Rect::new(48.0, 156.0, 176.0, 60.0);
        canvas.panel(panel, &Theme::default());
        canvas
            .text(DRILL_RULES, panel.min + 6.0)
            .wrap(panel.size().x - 12.0)
            .tint(color::GREY);
    }
}
