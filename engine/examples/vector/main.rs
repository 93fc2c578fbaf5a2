//! Vector: shoot every rock in a cave, and then land. All of its art is lines, and its sound is synthesised.

mod cave;
mod effects;
mod hud;
mod letters;
mod level;
mod rock;
mod ship;
#[cfg(test)]
mod tests;

use effects::Effects;
use level::Level;
use shortfuse::prelude::*;

const CAVES: u32 = 3;
/// A player who is still firing mustn't skip the next screen.
const SECONDS_BEFORE_INPUT: f32 = 0.8;
const GLOW: Bloom = Bloom {
    strength: 3.2,
    threshold: 0.15,
    radius: 26.0,
};

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Flying,
    Landed,
    Won,
    Lost,
}

impl Screen {
    fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Flying => "flying",
            Self::Landed => "landed",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

#[derive(Clone)]
struct Vector {
    screen: Screen,
    takes_input_at: f32,
    level: Level,
    effects: Effects,
    rng: Rng,
    shows_physics: bool,
}

impl Vector {
    fn load(ctx: &mut Context) -> Result<Self> {
        let mut rng = Rng::new(ctx.seed);
        Ok(Self {
            screen: Screen::Title,
            takes_input_at: 0.0,
            level: Level::new(1, 0, &mut rng)?,
            effects: Effects::load(ctx)?,
            rng,
            shows_physics: false,
        })
    }

    fn show(&mut self, ctx: &Context, screen: Screen) {
        self.screen = screen;
        self.takes_input_at = ctx.time() + SECONDS_BEFORE_INPUT;
    }

    fn start(&mut self, ctx: &mut Context, cave: u32, score: u32) -> Result<()> {
        self.level = Level::new(cave, score, &mut self.rng)?;
        self.level.launch()?;
        self.effects.start_hum(ctx);
        self.show(ctx, Screen::Flying);
        Ok(())
    }

    fn play(&mut self, ctx: &mut Context) -> Result<()> {
        let wants_next = ctx.input.pressed("fire") || ctx.input.pressed("click");
        let is_ready = wants_next && ctx.time() >= self.takes_input_at;
        match self.screen {
            _ if ctx.input.pressed("restart") => self.start(ctx, 1, 0)?,
            Screen::Title | Screen::Won | Screen::Lost if is_ready => self.start(ctx, 1, 0)?,
            Screen::Landed if is_ready => {
                self.start(ctx, self.level.number + 1, self.level.score)?;
            }
            Screen::Flying if self.level.ship.is_none() => self.show(ctx, Screen::Lost),
            Screen::Flying if self.level.has_landed => {
                let is_last = self.level.number == CAVES;
                self.show(ctx, if is_last { Screen::Won } else { Screen::Landed });
            }
            Screen::Flying => {
                ctx.input.touch_controls(&["fire", "thrust"]);
            }
            _ => {}
        }
        self.level.update(ctx, &mut self.effects, &mut self.rng)
    }
}

impl Game for Vector {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.pressed("physics") {
            self.shows_physics = !self.shows_physics;
        }
        if let Err(error) = self.play(ctx) {
            ctx.notify(error);
        }
        self.effects.particles.update(ctx.dt);
        ctx.name_screen(self.screen.name());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x02020a));
        let mut world = canvas.camera(&self.effects.camera);
        if self.shows_physics {
            world.physics(&self.level.physics, 1.5);
        } else {
            self.level.draw(&mut world);
        }
        world.particles(&self.effects.particles);
        hud::draw(canvas, self);
        canvas.bloom(GLOW);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> Value {
        let ship = self.level.ship.as_ref();
        json!({
            "screen": self.screen.name(),
            "cave": self.level.number,
            "score": self.level.score,
            "rocks": self.level.rocks.len(),
            "hull": ship.map(|ship| ship.hull),
            "ship": ship.map(|ship| self.level.physics.center(ship.body).to_array()),
        })
    }
}

fn app() -> App {
    use Button::*;
    App::new("Vector")
        .resolution(1280, 720)
        .smooth()
        .action("thrust", &[W, ArrowUp, PadRightTrigger])
        .action("fire", &[Space, PadSouth])
        .action("restart", &[R, PadNorth])
        .action("physics", &[F1, PadSelect])
}

fn main() -> Result<()> {
    app().run(Vector::load)
}
