#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod level;

use level::Level;
use shortfuse::prelude::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Best {
    seconds: Option<f32>,
}

impl Save for Best {
    const NAME: &str = "best";
}

struct Jam {
    level: Level,
    /// The heading of the menu, while it is open.
    heading: Option<&'static str>,
    menu: Menu,
    options: Option<OptionsScreen>,
    best: Best,
}

impl Jam {
    fn load(ctx: &mut Context) -> Result<Self> {
        let (level, menu) = (Level::load(ctx)?, Menu::new(vec2(160.0, 70.0), 100.0));
        Ok(Self { level, heading: Some("{{title}}"), menu, options: None, best: ctx.saves.load() })
    }
}

impl Game for Jam {
    fn update(&mut self, ctx: &mut Context) {
        ctx.name_screen(if self.heading.is_some() { "menu" } else { "play" });
        if self.options.is_some() {
            self.options.take_if(|options| options.update(ctx));
        } else if self.heading.is_some() {
            let mut ui = self.menu.update(ctx);
            self.heading = self.heading.filter(|_| !(ui.button("Play") || ui.back()));
            self.options = ui.button("Options").then(|| OptionsScreen::new(vec2(160.0, 14.0), 176.0, ctx));
            if ui.button("Quit") {
                ctx.quit();
            }
        } else if ctx.input.pressed("pause") || ctx.input.interrupted() {
            self.heading = Some("Paused");
        } else if self.level.update(ctx) {
            self.best.seconds = Some(self.level.seconds.min(self.best.seconds.unwrap_or(f32::MAX)));
            ctx.saves.store(&self.best);
            self.heading = Some("You win!");
            self.reload(ctx).err().into_iter().for_each(|error| ctx.notify(error));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.level.draw(&mut canvas.paused(self.heading.is_some()));
        let (seconds, best) = (self.level.seconds, self.best.seconds.unwrap_or(0.0));
        canvas.text(format_args!("Time {seconds:.1}   Best {best:.1}"), vec2(4.0, 2.0)).outline(Color::BLACK);
        if let Some(options) = &self.options {
            options.draw(canvas);
        } else if let Some(heading) = self.heading {
            canvas.text(heading, vec2(160.0, 30.0)).align(Align::Center).scale(2.0).outline(Color::BLACK);
            canvas.menu(&self.menu);
        }
    }

    fn state(&self) -> Value {
        json!({ "heading": self.heading, "hero": self.level.hero.center })
    }

    fn reload(&mut self, ctx: &mut Context) -> Result<bool> {
        self.level = Level::load(ctx)?;
        Ok(true)
    }
}

fn app() -> App {
    let app = App::new("{{title}}").resolution(320, 180).assets(embed_assets!());
    app.action("jump", &[Button::Space, Button::PadSouth]).action("pause", &[Button::Escape, Button::PadStart])
}

fn main() -> Result<()> {
    app().run(Jam::load)
}

#[test]
fn the_replay_wins() -> Result<()> {
    let mut game = Harness::new(app().args(["--replay", "tests/win.replay"]), Jam::load)?;
    game.run_to_end()?;
    assert_eq!(game.state()["heading"], "You win!");
    Ok(())
}
