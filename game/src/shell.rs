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

#[derive(Clone)]
enum Screen {
    Front(Box<Front>),
    Bomb(Box<bomb::Session>),
    Demo(Box<bomb::Show>),
    Drill(Box<drill::Session>),
    Versus(Box<drill::Versus>),
}

/// The whole game.
#[derive(Clone)]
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
        None | Some("bomb") => Ok(Goto::Bomb(Source::parse(level.unwrap_or("1"))?)),
        Some("drill") => Ok(Goto::Drill {
            seed: Seed::Chosen(ctx.seed),
            level: parse_drill_level(level.unwrap_or("1"))?,
        }),
        Some("versus") => Ok(Goto::Versus),
        Some(other) => Err(Error::at(
            "--mode",
            format_args!("expected bomb, drill or versus, found `{other}`"),
        )),
    }
}

fn parse_drill_level(value: &str) -> Result<u32> {
    match value.trim().parse() {
        Ok(level @ 1..=9999) => Ok(level),
        _ => Err(Error::at(
            "--level",
            "in drill mode it is a number from 1 to 9999",
        )),
    }
}

fn open(place: &Goto, kit: &Rc<Kit>, ctx: &mut Context) -> Result<Screen> {
    Ok(match place {
        Goto::Menu(page) => Screen::Front(Box::new(Front::new(*page, kit, ctx)?)),
        Goto::Bomb(source) => Screen::Bomb(Box::new(bomb::Session::new(source, kit, ctx)?)),
        Goto::Demo => Screen::Demo(Box::new(bomb::Show::demo(kit, ctx)?)),
        Goto::Versus => Screen::Versus(Box::new(drill::Versus::new(kit, ctx)?)),
        Goto::Drill { seed, level } => {
            Screen::Drill(Box::new(drill::Session::new(*seed, *level, kit, ctx)?))
        }
    })
}

impl BombMassacre {
    /// Loads the game, and opens the screen that the flags ask for.
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let kit = Rc::new(Kit::load(ctx)?);
        let place = first_screen(ctx)?;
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

    #[cfg(feature = "route-bot")]
    pub(crate) fn bomb_world_mut(&mut self) -> Option<&mut bomb::World> {
        if let Screen::Bomb(session) = &mut self.screen {
            Some(&mut session.world)
        } else {
            None
        }
    }
}

impl Game for BombMassacre {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(place) = self.wipe.update() {
            match open(&place, &self.kit, ctx) {
                Ok(screen) => {
                    self.screen = screen;
                    self.place = place;
                }
                Err(error) => ctx.notify(error),
            }
        }
        if self.wipe.is_leaving() {
            return;
        }
        let next = match &mut self.screen {
            Screen::Front(front) => front.update(ctx),
            Screen::Bomb(session) => session.update(ctx),
            Screen::Demo(show) => (!show.update(ctx)).then_some(Goto::Menu(Page::Title)),
            Screen::Drill(session) => session.update(ctx),
            Screen::Versus(versus) => versus.update(ctx),
        };
        if let Some(place) = next {
            self.wipe.start(place);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.screen {
            Screen::Front(front) => front.draw(canvas),
            Screen::Bomb(session) => session.draw(canvas),
            Screen::Demo(show) => show.draw(canvas),
            Screen::Drill(session) => session.draw(canvas),
            Screen::Versus(versus) => versus.draw(canvas),
        }
        self.wipe.draw(&mut canvas.layer(layer::WIPE), color::INK);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        match &self.screen {
            Screen::Front(front) => front.state(),
            Screen::Bomb(session) => session.state(),
            Screen::Demo(show) => json!({ "screen": "Demo", "demo": show.state() }),
            Screen::Drill(session) => session.state(),
            Screen::Versus(versus) => versus.state(),
        }
    }

    /// A level that was saved in Tiled opens again with the hero where it was.
    fn reload(&mut self, ctx: &mut Context) -> Result<bool> {
        let mut reopened = open(&self.place, &self.kit, ctx)?;
        // A drill run has no level file, and opening it again would end it.
        if let Screen::Drill(_) | Screen::Versus(_) = self.screen {
            return Ok(true);
        }
        if let Screen::Bomb(old) = &self.screen
            && let Screen::Bomb(new) = &mut reopened
        {
            new.world.start_near(old.world.hero.center());
        }
        self.screen = reopened;
        Ok(true)
    }
}
