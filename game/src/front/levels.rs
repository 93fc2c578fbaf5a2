//! The page on which a level is chosen.

use super::Front;
use crate::{
    bomb::Goals,
    common::{
        campaign::{CAMPAIGN, LEVELS_PER_WORLD, Source, WORLDS},
        goto::{Goto, Page},
        kit::{Icon, Time, color},
        progress::{Best, Progress},
    },
};
use shortfuse::prelude::*;

const PANEL: Rect = Rect::new(240.0, 44.0, 200.0, 200.0);
const GOLD_RULES: &str = "For gold: beat both, take every token, and never die.";

/// A row for each world. The boss is at the end of the last one.
fn tile_of(level: usize) -> Rect {
    let row = (level / LEVELS_PER_WORLD).min(WORLDS.len() - 1);
    let column = level - row * LEVELS_PER_WORLD;
    let center = PANEL.min + vec2(60.0 + column as f32 * 29.0, 20.0 + row as f32 * 30.0);
    Rect::centered(center, Vec2::splat(28.0))
}

/// A level's records, if it was ever won.
fn best(progress: &Progress, level: usize) -> Option<&Best> {
    progress.levels.get(CAMPAIGN[level].file)
}

/// Every level is open up to the one after the furthest that was won.
fn is_unlocked(progress: &Progress, level: usize) -> bool {
    level == 0 || (level - 1..CAMPAIGN.len()).any(|other| best(progress, other).is_some())
}

impl Front {
    /// With the focus on the next level to win.
    pub(super) fn levels_menu(&self) -> Menu {
        let mut menu = Menu::new(vec2(134.0, PANEL.min.y + 4.0), 180.0);
        let is_new = |level: &usize| best(&self.progress, *level).is_none();
        menu.focus = (0..CAMPAIGN.len()).find(is_new).unwrap_or(0);
        menu
    }

    pub(super) fn update_levels(&mut self, ctx: &mut Context) -> Option<Goto> {
        let mut ui = self.menu.update(ctx);
        let mut next = None;
        for (index, level) in CAMPAIGN.iter().enumerate() {
            let name = format_args!("{}  {}", index + 1, level.title);
            let is_chosen = if let Some(best) = best(&self.progress, index) {
                ui.item(name, Time(best.seconds))
            } else if is_unlocked(&self.progress, index) {
                ui.item(name, "New")
            } else {
                ui.locked(name, "Locked");
                false
            };
            if is_chosen {
                next = Some(Goto::Bomb(Source::Campaign(index)));
            }
            ui.also_at(tile_of(index));
        }
        if best(&self.progress, CAMPAIGN.len() - 1).is_some() && ui.button("Ending") {
            next = Some(Goto::Menu(Page::Ending));
        }
        if ui.button("Back") || ui.back() {
            next = Some(Goto::Menu(Page::Modes));
        }
        // A level is read only once it has the focus. If it is broken, choosing it will say so.
        let focus = self.menu.focus;
        if let Some(goals @ None) = self.goals.get_mut(focus) {
            *goals = Some(Goals::of(&Source::Campaign(focus), &mut ctx.assets).unwrap_or_default());
        }
        next
    }

    pub(super) fn draw_levels(&self, canvas: &mut Canvas) {
        canvas.panel(PANEL, &Theme::default());
        for (world, name) in WORLDS.into_iter().enumerate() {
            let y = tile_of(world * LEVELS_PER_WORLD).center().y - 5.0;
            canvas
                .text(name, vec2(PANEL.min.x + 8.0, y))
                .tint(color::GREY);
        }
        let medals = self.kit.art.medals;
        for level in 0..CAMPAIGN.len() {
            let tile = tile_of(level);
            if level == self.menu.focus {
                canvas.border(tile, 1.0, color::AMBER);
                self.draw_level_details(level, canvas);
            }
            let sprite = match best(&self.progress, level) {
                Some(best) => medals.frame(best.medal as u32),
                None if is_unlocked(&self.progress, level) => medals.frame(0),
                None => self.kit.icon(Icon::Lock),
            };
            canvas.sprite(sprite, tile.center());
        }
    }

    fn draw_level_details(&self, level: usize, canvas: &mut Canvas) {
        let mut write = |y: f32, text: std::fmt::Arguments, tint| {
            canvas
                .text(text, vec2(PANEL.center().x, PANEL.min.y + y))
                .align(Align::Center)
                .wrap(PANEL.size().x - 20.0)
                .tint(tint);
        };
        write(
            104.0,
            format_args!("{}", CAMPAIGN[level].title),
            color::YELLOW,
        );
        if !is_unlocked(&self.progress, level) {
            let words = format_args!("Win the level before it to open this one.");
            return write(122.0, words, color::GREY);
        }
        if let Some(Goals {
            par: Some(par),
            gold: Some(gold),
        }) = self.goals[level]
        {
            let goals = format_args!("Par {}      Gold {gold}", Time(par));
            write(122.0, goals, color::CREAM);
        }
        write(138.0, format_args!("{GOLD_RULES}"), color::GREY);
        if let Some(best) = best(&self.progress, level) {
            let records = format_args!("Your best: {} and {}", Time(best.seconds), best.score);
            write(176.0, records, color::GREEN);
        }
    }
}
