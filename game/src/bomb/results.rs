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
use std::fmt::Display;

/// Ticks for which the hero cheers before the results come.
const CHEER: u32 = 60;

/// What a medal is judged by.
#[derive(Clone)]
struct Marks {
    in_time: bool,
    never_died: bool,
    every_token: bool,
    high_score: bool,
    /// A run that was edited earns nothing.
    is_fair: bool,
}

impl Marks {
    fn medal(&self) -> Option<Medal> {
        let marks = [self.in_time, self.never_died, self.every_token];
        let medal = match marks.into_iter().filter(|&is_met| is_met).count() {
            3 if self.high_score => Medal::Gold,
            2 | 3 => Medal::Silver,
            _ => Medal::Bronze,
        };
        self.is_fair.then_some(medal)
    }
}

pub enum Choice {
    Go(Goto),
    /// The run's replay.
    Watch,
}

#[derive(Clone)]
pub struct Results {
    menu: Menu,
    marks: Marks,
    age: u32,
}

impl Results {
    /// Judges the run, and saves it at once.
    pub fn new(world: &World, ctx: &mut Context) -> Self {
        let marks = Marks {
            in_time: world
                .level
                .goals
                .par
                .is_none_or(|par| world.seconds() <= par),
            never_died: world.deaths == 0,
            every_token: world.stage.tokens() == world.level.tokens.len(),
            high_score: world.stage.score >= world.level.goals.gold.unwrap_or(0),
            is_fair: !world.is_edited,
        };
        if let Source::Campaign(level) = world.level.source
            && let Some(medal) = marks.medal()
        {
            let run = Best {
                medal,
                seconds: world.seconds(),
                score: world.stage.score,
            };
            let mut progress: Progress = ctx.saves.load();
            progress.record(CAMPAIGN[level].file, run);
            ctx.saves.store(&progress);
        }
        Self {
            menu: Menu::new(vec2(SCREEN.x / 2.0, 180.0), 128.0),
            marks,
            age: 0,
        }
    }

    pub fn medal(&self) -> Option<Medal> {
        self.marks.medal()
    }

    pub fn update(&mut self, world: &World, ctx: &mut Context) -> Option<Choice> {
        self.age += 1;
        if self.age < CHEER {
            return None;
        }
        ctx.name_screen("menu");
        let source = &world.level.source;
        let restart_pressed = ctx.input.pressed("restart");
        let mut ui = self.menu.update(ctx);
        let onward = match *source {
            Source::Campaign(level) if level + 1 < CAMPAIGN.len() => {
                Some(("Next level", Goto::Bomb(Source::Campaign(level + 1))))
            }
            Source::Campaign(_) => Some(("The end", Goto::Menu(Page::Ending))),
            Source::File(_) => None,
        };
        let mut next = None;
        if let Some((name, place)) = onward
            && ui.button(name)
        {
            next = Some(place);
        }
        let again = ui.button("Play again") || restart_pressed;
        // An edit isn't on the tape.
        let watch = self.marks.is_fair && ui.button("Watch replay");
        let leave = ui.button("Level select") || ui.back();
        if next.is_some() {
            next.map(Choice::Go)
        } else if again {
            Some(Choice::Go(Goto::Bomb(source.clone())))
        } else if watch {
            Some(Choice::Watch)
        } else if leave {
            Some(Choice::Go(Goto::Menu(Page::Levels)))
        } else {
            None
        }
    }

    pub fn draw(&self, world: &World, kit: &Kit, canvas: &mut Canvas) {
        if self.age < CHEER {
            return;
        }
        let seconds = (self.age - CHEER) as f32 * DT;
        let mut canvas = canvas.layer(layer::MENU);
        shade(&mut canvas, (seconds * 4.0).min(0.65));
        let title = &world.level.title;
        heading(&mut canvas, format_args!("{title} clear!"), 38.0);
        canvas.menu(&self.menu);

        let top = 72.0 - 30.0 * (1.0 - Ease::Back.at(seconds * 4.0));
        let panel = Rect::new(100.0, top, 280.0, 98.0);
        canvas.panel(panel, &Theme::default());
        self.draw_rows(world, kit, panel.min, seconds, &mut canvas);
        self.draw_medal(kit, panel.min + vec2(236.0, 42.0), seconds, &mut canvas);
    }

    /// The rows appear one after another, as `seconds` go by.
    fn draw_rows(&self, world: &World, kit: &Kit, corner: Vec2, seconds: f32, canvas: &mut Canvas) {
        let par = Time(world.level.goals.par.unwrap_or_default());
        let time_with_par = format_args!("Time (par {par})");
        let gold = world.level.goals.gold.unwrap_or_default();
        let score_with_gold = format_args!("Score (gold {gold})");
        let rows = [
            Row {
                icon: Icon::Clock,
                name: if world.level.goals.par.is_some() {
                    &time_with_par
                } else {
                    &"Time"
                },
                value: &Time(world.seconds()),
                is_met: self.marks.in_time,
            },
            Row {
                icon: Icon::Skull,
                name: &"Deaths",
                value: &world.deaths,
                is_met: self.marks.never_died,
            },
            Row {
                icon: Icon::Token,
                name: &"Tokens",
                value: &format_args!("{} / {}", world.stage.tokens(), world.level.tokens.len()),
                is_met: self.marks.every_token,
            },
            Row {
                icon: Icon::Star,
                name: if gold > 0 { &score_with_gold } else { &"Score" },
                value: &world.stage.score,
                is_met: gold > 0 && self.marks.high_score,
            },
        ];
        for (index, row) in rows.iter().enumerate() {
            if seconds > index as f32 * 0.12 {
                row.draw(kit, corner + vec2(26.0, 10.0 + index as f32 * 22.0), canvas);
            }
        }
    }

    fn draw_medal(&self, kit: &Kit, at: Vec2, seconds: f32, canvas: &mut Canvas) {
        let medal = self.marks.medal();
        let rank = medal.map_or(0, |medal| medal as u32);
        let pop = Ease::Back.at((seconds - 0.5) * 3.0);
        canvas.glow(at, 42.0 * pop, color::AMBER.faded(0.15 * rank as f32));
        canvas
            .sprite(kit.art.medals.frame(rank), at)
            .scale(2.0 * pop);
        canvas
            .text(medal.map_or("Edited", Medal::name), at + vec2(0.0, 32.0))
            .align(Align::Center)
            .tint(color::YELLOW.faded(pop.min(1.0)));
    }
}

struct Row<'a> {
    icon: Icon,
    name: &'a dyn Display,
    value: &'a dyn Display,
    is_met: bool,
}

impl Row<'_> {
    fn draw(&self, kit: &Kit, at: Vec2, canvas: &mut Canvas) {
        let tint = if self.is_met {
            color::GREEN
        } else {
            color::CREAM
        };
        canvas.sprite(kit.icon(self.icon), at + vec2(-11.0, 5.0));
        canvas.text(self.name, at).tint(color::GREY);
        canvas
            .text(self.value, at + vec2(146.0, 0.0))
            .align(Align::Right)
            .tint(tint);
        if self.is_met {
            canvas.sprite(kit.icon(Icon::Tick), at + vec2(157.0, 5.0));
        }
    }
}
