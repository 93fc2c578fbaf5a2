//! The screen that ends a level.

use super::World;
use crate::common::{
    campaign::{CAMPAIGN, Source},
    goto::{Goto, Page},
    kit::{Icon, Kit, SCREEN, Time, color, layer},
    menu::{heading, shade},
    progress::{Best, Medal, Progress},
};
use shortfuse::prelude::*;

/// Ticks for which the hero cheers before the results come.
const CHEER: u32 = 60;

pub struct Results {
    menu: Menu,
    /// In time, never died, and every token.
    goals: [bool; 3],
    medal: Medal,
    age: u32,
}

impl Results {
    /// Judges the run, and saves it at once.
    pub fn new(world: &World, ctx: &mut Context) -> Self {
        let in_time = world.level.par.is_none_or(|par| world.seconds() <= par);
        let goals = [
            in_time,
            world.deaths == 0,
            world.stage.tokens() == world.level.tokens.len(),
        ];
        let medal = [Medal::Bronze, Medal::Bronze, Medal::Silver, Medal::Gold]
            [goals.iter().filter(|met| **met).count()];
        if let Source::Campaign(level) = world.level.source {
            let mut progress: Progress = ctx.saves.load();
            progress.record(
                CAMPAIGN[level].0,
                Best {
                    medal,
                    seconds: world.seconds(),
                    score: world.stage.score,
                },
            );
            ctx.saves.store(&progress);
        }
        Self {
            menu: Menu::new(vec2(SCREEN.x / 2.0, 188.0), 128.0),
            goals,
            medal,
            age: 0,
        }
    }

    pub fn update(&mut self, world: &World, ctx: &mut Context) -> Option<Goto> {
        self.age += 1;
        if self.age < CHEER {
            return None;
        }
        ctx.name_screen("menu");
        let (source, restarts) = (&world.level.source, ctx.input.pressed("restart"));
        let mut ui = self.menu.update(ctx);
        let onward = match *source {
            Source::Campaign(level) if level + 1 < CAMPAIGN.len() => ui
                .button("Next level")
                .then_some(Goto::Bomb(Source::Campaign(level + 1))),
            Source::Campaign(_) => ui.button("Credits").then_some(Goto::Menu(Page::Credits)),
            Source::File(_) => None,
        };
        let again = (ui.button("Play again") || restarts).then(|| Goto::Bomb(source.clone()));
        onward
            .or(again)
            .or((ui.button("Level select") || ui.back()).then_some(Goto::Menu(Page::Levels)))
    }

    pub fn draw(&self, world: &World, kit: &Kit, canvas: &mut Canvas) {
        let Some(shown) = self.age.checked_sub(CHEER).map(|ticks| ticks as f32 * DT) else {
            return;
        };
        let mut canvas = canvas.layer(layer::MENU);
        shade(&mut canvas, (shown * 4.0).min(0.65));
        let is_last = world.level.source == Source::Campaign(CAMPAIGN.len() - 1);
        if is_last {
            heading(&mut canvas, "You blew it all up!", 34.0)
        } else {
            heading(
                &mut canvas,
                format_args!("{} clear!", world.level.title),
                34.0,
            )
        }
        canvas.menu(&self.menu);

        let panel = Rect::new(
            100.0,
            72.0 - 30.0 * (1.0 - Ease::Back.at(shown * 4.0)),
            280.0,
            98.0,
        );
        canvas.panel(panel, &Theme::default());
        let mut row =
            |index: usize, icon, name: std::fmt::Arguments, value: std::fmt::Arguments| {
                let (at, is_met) = (
                    panel.min + vec2(26.0, 10.0 + index as f32 * 22.0),
                    self.goals.get(index) == Some(&true),
                );
                if shown > index as f32 * 0.12 {
                    canvas.sprite(kit.icon(icon), at + vec2(-11.0, 5.0));
                    canvas.text(name, at).tint(color::GREY);
                    canvas
                        .text(value, at + vec2(146.0, 0.0))
                        .align(Align::Right)
                        .tint(if is_met { color::GREEN } else { color::CREAM });
                    canvas.sprite(
                        if is_met {
                            kit.icon(Icon::Tick)
                        } else {
                            Sprite::default()
                        },
                        at + vec2(157.0, 5.0),
                    );
                }
            };
        match world.level.par {
            Some(par) => row(
                0,
                Icon::Clock,
                format_args!("Time (par {})", Time(par)),
                format_args!("{}", Time(world.seconds())),
            ),
            None => row(
                0,
                Icon::Clock,
                format_args!("Time"),
                format_args!("{}", Time(world.seconds())),
            ),
        }
        row(
            1,
            Icon::Skull,
            format_args!("Deaths"),
            format_args!("{}", world.deaths),
        );
        row(
            2,
            Icon::Token,
            format_args!("Tokens"),
            format_args!("{} / {}", world.stage.tokens(), world.level.tokens.len()),
        );
        row(
            3,
            Icon::Star,
            format_args!("Score"),
            format_args!("{}", world.stage.score),
        );
        let (at, pop) = (
            panel.min + vec2(236.0, 42.0),
            Ease::Back.at((shown - 0.5) * 3.0),
        );
        canvas.glow(
            at,
            42.0 * pop,
            color::AMBER.faded(0.15 * self.medal as u32 as f32),
        );
        canvas
            .sprite(kit.art.medals.frame(self.medal as u32), at)
            .scale(2.0 * pop);
        canvas
            .text(
                ["Bronze", "Silver", "Gold"][self.medal as usize - 1],
                at + vec2(0.0, 32.0),
            )
            .align(Align::Center)
            .tint(color::YELLOW.faded(pop.min(1.0)));
    }
}
