//! Which screen is showing, and the way from one to the next.

use crate::{
    bomb,
    common::{
        campaign::Source,
        goto::{Goto, Page},
        kit::{Kit, color, layer},
        seed::Seed,
    },
    drill,
    front::Front,
};
use shortfuse::prelude::*;
use std::rc::Rc;

enum Screen {
    Front(Box<Front>),
    Bomb(Box<bomb::Session>),
    Drill(Box<drill::Session>),
}

/// The whole game.
pub struct BombMassacre {
    kit: Rc<Kit>,
    screen: Screen,
    /// What led to this screen, to open it again.
    place: Goto,
    wipe: Transition<Goto>,
}

fn first_screen(ctx: &Context) -> Result<Goto> {
    let level = ctx.flag("level");
    match ctx.flag("mode").map(str::to_lowercase).as_deref() {
        None if level.is_none() => Ok(Goto::Menu(Page::Title)),
        None | Some("bomb") => Source::parse(level.unwrap_or("1")).map(Goto::Bomb),
        Some("drill") => match level.unwrap_or("1").trim().parse() {
            Ok(level @ 1..=9999) => Ok(Goto::Drill {
                seed: Seed::Chosen(ctx.seed),
                level,
            }),
            _ => Err(Error::at(
                "--level",
                "in drill mode it is a number from 1 to 9999",
            )),
        },
        Some(other) => Err(Error::at(
            "--mode",
            format_args!("expected bomb or drill, found `{other}`"),
        )),
    }
}

fn open(place: &Goto, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Screen> {
    Ok(match place {
        Goto::Menu(page) => Screen::Front(Box::new(Front::new(*page, kit, ctx)?)),
        Goto::Bomb(source) => Screen::Bomb(Box::new(bomb::Session::new(source, kit, ctx)?)),
        Goto::Drill { seed, level } => {
            Screen::Drill(Box::new(drill::Session::new(*seed, *level, kit, ctx)?))
        }
    })
}

impl BombMassacre {
    /// Loads the game, and opens the screen that the flags ask for.
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let (kit, place) = (Rc::new(Kit::load(ctx)?), first_screen(ctx)?);
        Ok(Self {
            screen: open(&place, &kit, ctx)?,
            kit,
            place,
            wipe: Transition::default(),
        })
    }

    #[cfg(feature = "route-bot")]
    pub(crate) fn bomb_world(&self) -> Option<&bomb::World> {
        if let Screen::Bomb(session) = &self.screen {
            Some(&session.world)
        } else {
            None
        }
    }
}

impl Game for BombMassacre {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(place) = self.wipe.update() {
            match open(&place, &self.kit, ctx) {
                Ok(screen) => (self.screen, self.place) = (screen, place),
                Err(error) => ctx.notify(error),
            }
        }
        if self.wipe.is_leaving() {
            return;
        }
        let next = match &mut self.screen {
            Screen::Front(front) => front.update(ctx),
            Screen::Bomb(session) => session.update(ctx),
            Screen::Drill(session) => session.update(ctx),
        };
        next.into_iter().for_each(|place| self.wipe.start(place));
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.screen {
            Screen::Front(front) => front.draw(canvas),
            Screen::Bomb(session) => session.draw(canvas),
            Screen::Drill(session) => session.draw(canvas),
        }
        self.wipe.draw(&mut canvas.layer(layer::WIPE), color::INK);
    }

    fn state(&self) -> Value {
        match &self.screen {
            Screen::Front(front) => front.state(),
            Screen::Bomb(session) => session.state(),
            Screen::Drill(session) => session.state(),
        }
    }

    /// A level that was saved in Tiled opens again with the hero where it was.
    fn reload(&mut self, ctx: &mut Context) -> Result<bool> {
        match (&mut self.screen, open(&self.place, &self.kit, ctx)?) {
            (Screen::Bomb(old), Screen::Bomb(mut new)) => {
                new.world.start_near(old.world.hero.center());
                *old = new;
            }
            (screen @ Screen::Front(_), new) => *screen = new,
            _ => {}
        }
        Ok(true)
    }
}
