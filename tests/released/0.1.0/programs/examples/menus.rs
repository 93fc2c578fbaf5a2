//! A menu for keyboard, mouse and gamepad, and the ready-made options screen.

use shortfuse::prelude::*;

struct Setup {
    menu: Menu,
    options: Option<OptionsScreen>,
    name: String,
    difficulty: usize,
    hints: bool,
    luck: f32,
}

impl Game for Setup {
    fn update(&mut self, ctx: &mut Context) {
        if self.options.is_some() {
            self.options.take_if(|options| options.update(ctx));
            return;
        }
        let mut ui = self.menu.update(ctx);
        ui.entry("Name", &mut self.name, 8, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        ui.choice("Difficulty", &mut self.difficulty, &["Gentle", "Fair", "Cruel"]);
        ui.toggle("Hints", &mut self.hints);
        ui.slider("Luck", &mut self.luck, 0.0..=1.0, 0.1);
        self.options = ui.button("Options").then(|| OptionsScreen::new(vec2(160.0, 14.0), 176.0, ctx));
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
    App::new("Menus").resolution(320, 180).run(|_| {
        let menu = Menu::new(vec2(160.0, 42.0), 200.0);
        Ok(Setup { menu, options: None, name: "PIP".into(), difficulty: 1, hints: true, luck: 0.6 })
    })
}
