//! The screens, and the ways from one to another.

mod crypt;
mod effects;
mod ghouls;
mod hud;
mod plan;
mod run;
mod scene;
#[cfg(test)]
mod tests;
mod weapons;

use shortfuse::prelude::*;

use self::{crypt::Crypt, effects::Effects, run::Run};

const SCREEN: Vec2 = vec2(640.0, 360.0);
const SAVE_SLOT: u32 = 1;
/// The bomb's button also accepts, so a last frantic press would skip the ending.
const ENDING_SECONDS: f32 = 1.0;

/// The window, the assets and the controls.
pub fn app() -> App {
    App::new("Horde")
        .resolution(SCREEN.x as u16, SCREEN.y as u16)
        .assets(embed_assets!("$CARGO_MANIFEST_DIR/examples/horde/assets"))
        .action("bomb", &[Button::Space, Button::PadSouth])
        .action("pause", &[Button::Escape, Button::PadStart])
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Paused,
    Won,
    Lost,
}

impl Screen {
    fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// The whole game.
#[derive(Clone)]
pub struct Horde {
    art: Sheet,
    screen: Screen,
    screen_ticks: u32,
    menu: Menu,
    has_save: bool,
    run: Run,
    crypt: Crypt,
    effects: Effects,
}

impl Horde {
    /// Opens on the title, behind which a horde gathers.
    pub fn load(ctx: &mut Context) -> Result<Self> {
        ctx.theme.panel = Color::hex(0x1c1630);
        ctx.theme.accent = hud::GOLD;
        ctx.theme.row_height = 18.0;
        let art = ctx.assets.sheet("art.png", 16, 16)?;
        let run = Run::new(Rng::new(ctx.seed));
        Ok(Self {
            art,
            screen: Screen::Title,
            screen_ticks: 0,
            menu: new_menu(),
            has_save: ctx.saves.load_slot::<Run>(SAVE_SLOT).is_some(),
            crypt: Crypt::new(&run.plan, art)?,
            effects: Effects::load(ctx, run.hero_at())?,
            run,
        })
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.screen_ticks = 0;
        self.menu = match screen {
            Screen::Won | Screen::Lost => new_menu().after(ENDING_SECONDS),
            _ => new_menu(),
        };
    }

    fn play(&mut self, ctx: &mut Context, run: Run) {
        match Crypt::new(&run.plan, self.art) {
            Ok(crypt) => {
                self.effects.reset(run.hero_at());
                self.crypt = crypt;
                self.run = run;
                self.show(Screen::Playing);
            }
            Err(error) => ctx.notify(error),
        }
    }

    fn play_new_run(&mut self, ctx: &mut Context) {
        // The tick gives each run of one sitting a crypt of its own.
        self.play(ctx, Run::new(Rng::stream(ctx.seed, ctx.tick)));
    }

    fn update_title(&mut self, ctx: &mut Context) {
        self.run.step_horde(&mut self.crypt);
        let mut ui = self.menu.update(ctx);
        let wants_saved_run = self.has_save && ui.button("Continue");
        let wants_new_run = ui.button("New run");
        if ui.button("Quit") {
            ctx.quit();
        }
        if wants_new_run {
            self.play_new_run(ctx);
        } else if wants_saved_run && let Some(run) = ctx.saves.load_slot(SAVE_SLOT) {
            self.play(ctx, run);
        }
    }

    fn update_playing(&mut self, ctx: &mut Context) {
        ctx.input.touch_controls(&["bomb"]).small(&["pause"]);
        if ctx.input.pressed("pause") || ctx.input.interrupted() {
            self.show(Screen::Paused);
            return;
        }
        self.run.step(ctx, &mut self.crypt, &mut self.effects);
        if self.run.gems.is_empty() {
            ctx.audio.play(self.effects.won);
            self.show(Screen::Won);
        } else if self.run.hearts == 0 {
            ctx.audio.play(self.effects.lost);
            self.show(Screen::Lost);
        }
    }

    fn update_paused(&mut self, ctx: &mut Context) {
        let mut ui = self.menu.update(ctx);
        let wants_to_resume = ui.button("Resume") || ui.back() || ctx.input.pressed("pause");
        if ui.button("Save and leave") {
            ctx.saves.store_slot(SAVE_SLOT, &self.run);
            ctx.restart();
        }
        if ui.button("Leave without saving") {
            ctx.restart();
        }
        if wants_to_resume {
            self.show(Screen::Playing);
        }
    }

    fn update_ending(&mut self, ctx: &mut Context) {
        let mut ui = self.menu.update(ctx);
        let wants_new_run = ui.button("New run");
        if ui.button("Title") {
            ctx.restart();
        }
        if wants_new_run {
            self.play_new_run(ctx);
        }
    }
}

fn new_menu() -> Menu {
    Menu::new(vec2(SCREEN.x / 2.0, 212.0), 150.0)
}

impl Game for Horde {
    fn update(&mut self, ctx: &mut Context) {
        self.screen_ticks += 1;
        match self.screen {
            Screen::Title => self.update_title(ctx),
            Screen::Playing => self.update_playing(ctx),
            Screen::Paused => self.update_paused(ctx),
            Screen::Won | Screen::Lost => self.update_ending(ctx),
        }
        if self.screen != Screen::Paused {
            self.effects.update(ctx, self.run.hero_at());
        }
        ctx.name_screen(self.screen.name());
    }

    fn draw(&self, canvas: &mut Canvas) {
        scene::draw(canvas, self);
        hud::draw(canvas, self);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        json!({
            "screen": self.screen.name(),
            "run_ticks": self.run.ticks,
            "hero": self.run.hero_at().to_array(),
            "hearts": self.run.hearts,
            "gems_left": self.run.gems.len(),
            "bombs": self.run.weapons.bombs_in_hand(),
            "bricks_blown": self.run.bricks_blown,
            "kills": self.run.kills,
            "enemies": self.run.ghouls.len(),
            "enemy_checksum": ghouls::checksum(&self.run.ghouls),
        })
    }
}
