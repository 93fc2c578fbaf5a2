//! A menu for keyboard, mouse and gamepad, and the ready-made options screen.

use shortfuse::prelude::*;

const DIFFICULTIES: &[&str] = &["Gentle", "Fair", "Cruel"];

struct Setup {
    menu: Menu,
    /// The options screen, while it is open.
    options: Option<OptionsScreen>,
    name: String,
    difficulty: usize,
    hints: bool,
    luck: f32,
}

impl Setup {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self {
            menu: Menu::new(vec2(160.0, 42.0), 200.0),
            options: None,
            name: "PIP".to_owned(),
            difficulty: 1,
            hints: true,
            luck: 0.6,
        })
    }
}

impl Game for Setup {
    fn update(&mut self, ctx: &mut Context) {
        if let Some(options) = &mut self.options {
            let is_done = options.update(ctx);
            if is_done {
                self.options = None;
            }
            return;
        }
        let mut ui = self.menu.update(ctx);
        ui.entry("Name", &mut self.name, 8, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        ui.choice("Difficulty", &mut self.difficulty, DIFFICULTIES);
        ui.toggle("Hints", &mut self.hints);
        ui.slider("Luck", &mut self.luck, 0.0..=1.0, 0.1);
        if ui.button("Options") {
            self.options = Some(OptionsScreen::new(vec2(160.0, 14.0), 176.0, ctx));
        }
        if ui.button("Quit") {
            ctx.quit();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1b2a5c));
        match &self.options {
            Some(options) => options.draw(canvas),
            None => canvas.menu(&self.menu),
        }
    }
}

fn main() -> Result<()> {
    App::new("Menus").resolution(320, 180).run(Setup::load)
}
