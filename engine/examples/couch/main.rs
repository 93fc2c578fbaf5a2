//! Couch: a race for gems, for two to four players on one split screen.

mod art;
mod course;
mod effects;
mod lobby;
mod machine;
mod podium;
mod race;
mod racer;
mod scene;
mod split_screen;
#[cfg(test)]
mod tests;

use art::{Art, INK, PLAYER_NAMES, SCREEN};
use course::Course;
use effects::Effects;
use lobby::Lobby;
use race::Race;
use shortfuse::prelude::*;
use split_screen::SplitScreen;

const MAX_PLAYERS: usize = 4;
const MENU_WIDTH: f32 = 120.0;
/// Jump is also a pad's "accept", so the podium's menu waits for thumbs to stop.
const PODIUM_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Lobby,
    Race,
    Pause,
    Podium { age: u32 },
}

#[derive(Clone)]
struct Couch {
    screen: Screen,
    art: Art,
    effects: Effects,
    lobby: Lobby,
    race: Race,
    split_screen: SplitScreen,
    menu: Menu,
    unplugged_player: Option<usize>,
}

fn main() -> Result<()> {
    app().run(Couch::load)
}

fn app() -> App {
    use Button::*;
    let keys = |left, right, down, jump| {
        [
            ("left", left),
            ("right", right),
            ("down", down),
            ("jump", jump),
        ]
    };
    App::new("Couch")
        .resolution(SCREEN.x as u16, SCREEN.y as u16)
        .subpixel()
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/couch/assets"))
        .action("jump", &[PadSouth])
        .action("pause", &[Escape, PadStart])
        .players(MAX_PLAYERS)
        .keyboard_part(&keys(A, D, S, W))
        .keyboard_part(&keys(ArrowLeft, ArrowRight, ArrowDown, ArrowUp))
        .keyboard_part(&keys(J, L, K, I))
}

impl Couch {
    fn load(ctx: &mut Context) -> Result<Self> {
        let art = Art::load(ctx)?;
        Ok(Self {
            screen: Screen::Lobby,
            effects: Effects::load(ctx)?,
            lobby: Lobby::default(),
            race: Race::new(Course::load(&art)?),
            split_screen: SplitScreen::default(),
            menu: Menu::new(Vec2::ZERO, MENU_WIDTH),
            unplugged_player: None,
            art,
        })
    }

    fn start_race(&mut self, ctx: &Context) {
        self.race
            .start(ctx.input.players().map(PlayerInput::number));
        self.split_screen = SplitScreen::new(&self.race);
        self.effects.particles.clear();
        self.screen = Screen::Race;
    }

    fn open_lobby(&mut self) {
        self.lobby = Lobby::default();
        self.screen = Screen::Lobby;
    }

    fn update_race(&mut self, ctx: &mut Context) {
        if ctx.input.interrupted() || ctx.input.pressed("pause") || self.unplugged_player.is_some()
        {
            self.menu = Menu::new(vec2(SCREEN.x / 2.0, 140.0), MENU_WIDTH);
            self.screen = Screen::Pause;
            return;
        }
        self.race.update(&ctx.input);
        self.effects.update_race(ctx, &self.race);
        self.split_screen.update(&self.race);
        if self.race.is_over() {
            self.effects.start_podium(ctx);
            self.menu = Menu::new(vec2(SCREEN.x / 2.0, 226.0), MENU_WIDTH).after(PODIUM_SECONDS);
            self.screen = Screen::Podium { age: 0 };
        }
    }

    fn update_pause(&mut self, ctx: &mut Context) {
        let pressed_pause = ctx.input.pressed("pause");
        let mut ui = self.menu.update(ctx);
        if self.unplugged_player.is_some() {
            ui.locked("Resume", "no pad");
        } else if ui.button("Resume") || ui.back() || pressed_pause {
            self.screen = Screen::Race;
        }
        if ui.button("Lobby") {
            self.open_lobby();
        }
    }

    fn update_podium(&mut self, ctx: &mut Context, age: u32) {
        self.screen = Screen::Podium { age: age + 1 };
        self.effects.update_podium(age);
        let mut ui = self.menu.update(ctx);
        let wants_rematch = ui.button("Rematch");
        let wants_lobby = ui.button("Lobby");
        if wants_rematch {
            self.start_race(ctx);
        } else if wants_lobby {
            self.open_lobby();
        }
    }

    fn draw_pause(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::at(Vec2::ZERO, SCREEN), INK.faded(0.7));
        art::label(
            canvas,
            "Paused",
            vec2(SCREEN.x / 2.0, 76.0),
            3.0,
            Color::WHITE,
        );
        if let Some(player) = self.unplugged_player {
            let advice = format!(
                "{}'s pad is unplugged. Plug it in, or press on another.",
                PLAYER_NAMES[player]
            );
            art::label(
                canvas,
                advice,
                vec2(SCREEN.x / 2.0, 118.0),
                1.0,
                art::PLAYER_COLORS[player],
            );
        }
        canvas.menu(&self.menu);
    }
}

impl Game for Couch {
    fn update(&mut self, ctx: &mut Context) {
        self.unplugged_player = ctx
            .input
            .players()
            .find(|player| player.is_unplugged())
            .map(PlayerInput::number);
        match self.screen {
            Screen::Lobby => {
                self.lobby.update(ctx, &self.effects);
                if self.lobby.is_everyone_ready() {
                    self.start_race(ctx);
                }
            }
            Screen::Race => self.update_race(ctx),
            Screen::Pause => self.update_pause(ctx),
            Screen::Podium { age } => self.update_podium(ctx, age),
        }
        ctx.name_screen(match self.screen {
            Screen::Lobby => "lobby",
            Screen::Race => "race",
            Screen::Pause => "pause",
            Screen::Podium { .. } => "podium",
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        let particles = &self.effects.particles;
        match self.screen {
            Screen::Lobby => self.lobby.draw(canvas, &self.art),
            Screen::Race => self
                .split_screen
                .draw(canvas, &self.art, &self.race, particles),
            Screen::Pause => {
                self.split_screen
                    .draw(&mut canvas.paused(true), &self.art, &self.race, particles);
                self.draw_pause(canvas);
            }
            Screen::Podium { .. } => {
                podium::draw(canvas, &self.art, &self.race.standings());
                canvas.particles(particles);
                canvas.menu(&self.menu);
            }
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        let racers: Vec<Value> = self.race.racers.iter().map(racer::Racer::state).collect();
        let winner = self.race.is_over().then(|| self.race.standings()[0].player);
        json!({ "clock": self.race.clock, "racers": racers, "winner": winner })
    }
}
