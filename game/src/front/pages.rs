//! What each of the front menus offers and shows.

use super::Front;
use crate::{
    common::{
        campaign::{CAMPAIGN, Source},
        goto::{Goto, Page},
        kit::{Icon, SCREEN, Time, color, label},
        seed::Seed,
    },
    drill,
};
use shortfuse::prelude::*;

const MIDDLE: f32 = SCREEN.x / 2.0;
const LEVEL_PANEL: Rect = Rect::new(272.0, 58.0, 132.0, 152.0);
const MODES: [(&str, &str); 2] = [
    (
        "Bomb Massacre",
        "Cook bombs, carve craters, and mind the ring. Eight levels.",
    ),
    (
        "Drill",
        "Break boxes for points, and reach the exit before time runs out.",
    ),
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

fn level_tile(level: usize) -> Rect {
    let center = LEVEL_PANEL.min
        + vec2(
            21.0 + (level % 4) as f32 * 30.0,
            20.0 + (level / 4) as f32 * 30.0,
        );
    Rect::centered(center, Vec2::splat(28.0))
}

impl Front {
    fn is_won(&self, level: usize) -> bool {
        self.progress.levels.contains_key(CAMPAIGN[level].0)
    }

    fn is_open(&self, level: usize) -> bool {
        level == 0 || self.is_won(level) || self.is_won(level - 1)
    }

    /// A page's menu, with the focus on the way back to `from`, or on the next level to win.
    pub(super) fn menu_for(&self, page: Page, from: Page) -> Menu {
        let (top, width, focus) = match page {
            Page::Title => (
                vec2(MIDDLE, 146.0),
                104.0,
                usize::from(from == Page::Options) + 2 * usize::from(from == Page::Credits),
            ),
            Page::Modes => (vec2(MIDDLE, 186.0), 140.0, usize::from(from == Page::Drill)),
            Page::Levels => (
                vec2(168.0, 62.0),
                176.0,
                (0..CAMPAIGN.len())
                    .find(|&level| !self.is_won(level))
                    .unwrap_or(0),
            ),
            Page::Drill => (vec2(136.0, 66.0), 168.0, 0),
            Page::Options | Page::Credits => (vec2(MIDDLE, 216.0), 104.0, 0),
        };
        let mut menu = Menu::new(top, width);
        menu.focus = focus;
        menu
    }

    pub(super) fn run_page(&mut self, ctx: &mut Context) -> Option<Goto> {
        if self.page == Page::Options {
            return self.options.update(ctx).then_some(Goto::Menu(Page::Title));
        }
        let is_open: [bool; CAMPAIGN.len()] = std::array::from_fn(|level| self.is_open(level));
        let (mut ui, mut next) = (self.menu.update(ctx), None);
        let mut on = |chosen: bool, place: Goto| _ = chosen.then(|| next = Some(place));
        let parent = match self.page {
            Page::Title => {
                on(ui.button("Play"), Goto::Menu(Page::Modes));
                on(ui.button("Options"), Goto::Menu(Page::Options));
                on(ui.button("Credits"), Goto::Menu(Page::Credits));
                if ui.button("Quit") {
                    ctx.quit();
                }
                return next;
            }
            Page::Modes => {
                for (mode, page) in [Page::Levels, Page::Drill].into_iter().enumerate() {
                    on(ui.button(MODES[mode].0), Goto::Menu(page));
                    ui.also_at(
                        Rect::centered(card_center(mode), self.cards[mode].size()).grown(4.0),
                    );
                }
                Page::Title
            }
            Page::Levels => {
                for (level, (file, title)) in CAMPAIGN.iter().enumerate() {
                    let name = format_args!("{}  {title}", level + 1);
                    match self.progress.levels.get(*file) {
                        Some(best) => on(
                            ui.item(name, Time(best.seconds)),
                            Goto::Bomb(Source::Campaign(level)),
                        ),
                        None if is_open[level] => {
                            on(ui.item(name, "New"), Goto::Bomb(Source::Campaign(level)))
                        }
                        None => ui.locked(name, "Locked"),
                    }
                    ui.also_at(level_tile(level));
                }
                Page::Modes
            }
            Page::Drill => {
                let (daily, run) = (Seed::daily(ctx.day), |seed| Goto::Drill { seed, level: 1 });
                on(ui.item("New run", "→"), run(Seed::fresh(ctx)));
                on(ui.item("Daily run", daily.value()), run(daily));
                let confirmed = ui.entry("Type a seed", &mut self.typed_seed, 10, "0123456789");
                self.typed_seed
                    .parse()
                    .into_iter()
                    .for_each(|seed| on(confirmed, run(Seed::Chosen(seed))));
                Page::Modes
            }
            Page::Options | Page::Credits => Page::Title,
        };
        on(ui.button("Back") || ui.back(), Goto::Menu(parent));
        next
    }

    pub(super) fn draw_page(&self, canvas: &mut Canvas) {
        match self.page {
            Page::Title => {}
            Page::Options => return self.options.draw(canvas),
            Page::Modes => self.draw_modes(canvas),
            Page::Levels => self.draw_level_card(canvas),
            Page::Drill => {
                drill::draw_scores(canvas, &self.scores, None, vec2(244.0, 62.0));
                let panel = Rect::new(48.0, 146.0, 176.0, 70.0);
                canvas.panel(panel, &Theme::default());
                let rules = "Break enough boxes to open the exit. Quick breaks multiply your score. Each level has less time. One seed always gives the same levels.";
                canvas
                    .text(rules, panel.min + 6.0)
                    .wrap(panel.size().x - 12.0)
                    .tint(color::GREY);
            }
            Page::Credits => {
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
        }
        canvas.menu(&self.menu);
    }

    fn draw_modes(&self, canvas: &mut Canvas) {
        for (mode, card) in self.cards.into_iter().enumerate() {
            let is_chosen = self.menu.focus == mode;
            let at = card_center(mode) + Vec2::Y * if is_chosen { -2.0 } else { 2.0 };
            let theme = Theme {
                dim: if is_chosen {
                    color::AMBER
                } else {
                    color::SLATE
                },
                ..Theme::default()
            };
            canvas.panel(Rect::centered(at, card.size()).grown(1.0), &theme);
            canvas.sprite(card, at).tint(if is_chosen {
                Color::WHITE
            } else {
                Color::hex(0x7d7696)
            });
            if is_chosen {
                label(canvas, MODES[mode].1, vec2(MIDDLE, 159.0), Align::Center);
            }
        }
    }

    fn draw_level_card(&self, canvas: &mut Canvas) {
        let medal = |level: usize| {
            self.kit.art.medals.frame(
                self.progress
                    .levels
                    .get(CAMPAIGN[level].0)
                    .map_or(0, |best| best.medal as u32),
            )
        };
        let panel = LEVEL_PANEL;
        canvas.panel(panel, &Theme::default());
        for level in 0..CAMPAIGN.len() {
            let tile = level_tile(level);
            if level == self.menu.focus {
                canvas.border(tile, 1.0, color::AMBER);
            }
            canvas.sprite(
                if self.is_open(level) {
                    medal(level)
                } else {
                    self.kit.icon(Icon::Lock)
                },
                tile.center(),
            );
        }
        let Some((file, title)) = CAMPAIGN.get(self.menu.focus) else {
            return;
        };
        let at = vec2(panel.center().x, panel.min.y + 74.0);
        canvas
            .text(title, at)
            .align(Align::Center)
            .tint(color::YELLOW);
        let mut write = |text: std::fmt::Arguments| {
            _ = canvas
                .text(text, at + vec2(0.0, 18.0))
                .align(Align::Center)
                .wrap(120.0)
                .tint(color::GREY)
        };
        match self.progress.levels.get(*file) {
            Some(best) => write(format_args!(
                "Best time  {}\nBest score  {}",
                Time(best.seconds),
                best.score
            )),
            None if self.is_open(self.menu.focus) => write(format_args!(
                "For gold: beat the par time, take every token, and never die."
            )),
            None => write(format_args!("Win the level before it to open this one.")),
        }
    }
}
